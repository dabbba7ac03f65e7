"""What a paired browser may set up, and what it may not."""

import base64

import pytest

from tests.rig import launch_for
from tests.web.stage import staged
from tests.web.wire import HERE, address_in, client

DECK, BOARD = "oddshot.most_likely", "oddshot.board"


@pytest.fixture
def connect(tmp_path, opened):
    def connect(config=""):
        box = opened(staged(launch_for(tmp_path, config=config + HERE, state=tmp_path / "state")))
        return box.rig.box, opened(client(address_in(box.url)))

    return connect


def uploaded(page, name, text):
    content = base64.b64encode(text.encode()).decode()
    return page.done("upload", key=DECK, file_name=name, content=content)["draft"]


def own_files(folder):
    return [file.name for file in folder.rglob("*") if file.suffix in (".txt", ".toml")]


@pytest.mark.parametrize(
    ("key", "value"),
    [("games", "pig.py"), ("pins.button", "5"), ("web.host", "::"), (BOARD, "../box.toml")],
)
def test_no_path_pin_or_game_file_can_be_set(connect, key, value):
    box, page = connect()
    page.ask("overview")  # which loads the more games
    before = box.settings
    assert "not on offer" in page.refusal("change", key=key, value=value)
    assert box.settings == before


def test_family_mode_stays_locked_and_its_files_out_of_reach(connect):
    box, page = connect("family = true\n")
    page.ask("change", key="family", value="False")
    page.ask("reset")
    page.ask("overview")
    assert box.settings.family
    assert "takes no file" in page.refusal("open", key=BOARD, name="")
    assert "takes no file" in page.refusal("keep", key=DECK, name="Mine", draft="sing")
    assert "oddshot" not in page.heard.lower()


@pytest.mark.parametrize("name", ["../box", "/tmp/x", "a.b", " ", "x" * 31])
def test_a_files_name_is_never_a_path(connect, tmp_path, name):
    _, page = connect()
    assert "Name it with" in page.refusal("keep", key=DECK, name=name, draft="sing")
    assert "Name it with" in page.refusal("remove", key=DECK, name=name)
    assert "Name it with" in page.refusal("open", key=DECK, name=name)
    assert own_files(tmp_path) == ["box.toml"]


def test_a_file_gets_the_readers_own_checks_and_replaces_no_other(connect, tmp_path):
    box, page = connect()
    assert "has no cards" in page.refusal("keep", key=DECK, name="Mine", draft="# none")
    assert "256 KB" in page.refusal("keep", key=DECK, name="Mine", draft="sing\n" * 60_000)
    assert "8 to 100" in page.refusal("keep", key=BOARD, name="Mine", draft=[{"kind": "start"}])
    assert own_files(tmp_path / "state") == []
    page.ask("keep", key=DECK, name="Mine", draft="sing")
    assert "already one" in page.refusal("keep", key=DECK, name="Mine", draft="dance")
    assert box.settings.of_game["oddshot"].most_likely.get() == ("Who is most likely to sing",)


def test_a_file_that_could_not_be_stored_is_not_called_saved(connect, tmp_path):
    _, page = connect()
    (tmp_path / "state/files").write_text("in the way")
    assert "could not store" in page.refusal("keep", key=DECK, name="Mine", draft="sing")


def test_a_board_comes_back_from_the_editor_as_it_was_uploaded(connect):
    box, page = connect()
    squares = [
        '{ kind = "start" }',
        r'{ kind = "dare", text = "Say \"hi\" \\ to {player} <b>🎲" }',
        '{ kind = "cannon", colour = "red", move = -2 }',
        *['{ kind = "drink", sips = 2 }'] * 5,
    ]
    content = base64.b64encode(f"squares = [{', '.join(squares)}]".encode()).decode()
    draft = page.done("upload", key=BOARD, file_name="../any.toml", content=content)["draft"]
    page.done("keep", key=BOARD, name="Mine", draft=draft)
    board = box.settings.of_game["oddshot"].board.get()
    assert [(square.sips, square.move, square.text) for square in board.squares[1:4]] == [
        (0, 0, 'Say "hi" \\ to {player} <b>🎲'),
        (1, -2, ""),
        (2, 0, ""),
    ]


def test_changes_to_the_players_that_arrive_together_all_count(connect):
    box, page = connect()
    for name, how in [("Ann", "add"), ("Ben", "add"), ("Cy", "add"), ("Cy", "earlier")]:
        page.send("seat", change={"name": name, "how": how})
    page.seat("out", "Ann")
    assert box.snapshot.config.names == ("Cy", "Ben")


@pytest.mark.parametrize(
    ("name", "text", "cards"),
    [
        ("a.yml", "mild:\n  - sing", ["Who is most likely to sing"]),
        ("a.md", "Ours.\n\n- **sing**", ["Who is most likely to sing"]),
        ("a.txt", "x" * 300, ["Who is most likely to " + "x" * 300]),
        ("a.json", '["#1 fans drink", "1. 2. Go", "**Go**"]', ["#1 fans drink", "2. Go", "**Go**"]),
        ("a.json", '["Pay \\u00a35 or \\u20ac6"]', ["Pay £5 or €6"]),
    ],
)
def test_an_uploaded_deck_is_saved_as_the_editor_shows_it(connect, name, text, cards):
    box, page = connect()
    page.done("keep", key=DECK, name="Mine", draft=uploaded(page, name, text))
    assert list(box.settings.of_game["oddshot"].most_likely.get()) == cards
