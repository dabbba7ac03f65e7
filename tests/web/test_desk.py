"""What a paired browser may set up, and what it may not."""

import base64
import json
import re
from pathlib import Path
from threading import current_thread

import pytest

from firmware_host import games
from firmware_host.games.oddshot import decks
from tests.rig import PIG_FILE, launch_for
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


@pytest.mark.parametrize(
    ("draft", "trouble"),
    [
        ("", "Entwurf hat keine Karten. Schreib in jede Zeile eine."),
        ("\n".join(f"K{n}" for n in range(5001)), "zu viele Karten. Nimm höchstens 5000."),
        ("singen\nTanz" + "en" * 200, "Nimm höchstens 300 normale Zeichen."),
        ("singen\nTanz\aen", '"Tanz?en": Nimm höchstens 300 normale Zeichen.'),
    ],
    ids=["empty", "many", "long", "control"],
)
def test_trouble_with_typed_cards_is_told_in_the_boxs_language(connect, draft, trouble):
    _, page = connect('language = "de"\n')
    assert page.done("preview", key=DECK, draft=draft)["trouble"].endswith(trouble)
    assert page.refusal("keep", key=DECK, name="Meins", draft=draft).endswith(trouble)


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


@pytest.mark.parametrize(
    ("name", "text", "draft"),
    [
        ("a.txt", "# Ours\n\n1. sing\n#1 fans\n", "# Ours\n\n1. sing\n#1 fans\n"),
        ("a.yml", "# Ours\nmild:\n  - sing", "# Ours\nWho is most likely to sing"),
    ],
)
def test_lines_that_start_with_a_hash_outlast_an_upload_and_a_save(connect, name, text, draft):
    _, page = connect()
    assert uploaded(page, name, text) == draft
    page.done("keep", key=DECK, name="Mine", draft=draft)
    assert page.done("open", key=DECK)["draft"] == draft


@pytest.mark.parametrize(
    "row",
    [
        *({"kind": "drink", "sips": sips} for sips in ("", "0", "21", "1.5")),
        *({"kind": "cannon", "move": move} for move in ("", "0", "-8", "2e1")),
        *({"kind": "dare", "text": text} for text in ("", " ", "\u200b", "a\x07", "x" * 121)),
    ],
)
def test_each_fault_that_the_form_allows_is_marked_on_its_square(connect, row):
    _, page = connect()
    draft = [{"kind": "start"}, *[{"kind": "god"}] * 6, row]
    assert list(page.done("preview", key=BOARD, draft=draft)["faults"]) == ["7"]


def test_with_points_only_the_forfeit_itself_speaks_of_drinking(connect):
    _, page = connect('[oddshot]\nforfeit = "points"\n')
    draft = page.done("open", key=BOARD)["draft"]
    shown = [page.done("overview"), page.done("preview", key=BOARD, draft=draft)]
    words = json.dumps([*shown, page.parts["phrases"]])
    assert re.findall(r"\b(?:Drink|DRINK|Sip|CHUG| drink| sip)\w*", words) == ["Sips"]


def test_the_loop_parses_no_deck_for_a_page_however_many_are_kept(connect, monkeypatch, tireless):
    box, page = connect()
    parsing, entries = [], decks.entries

    def noting(text, source):
        parsing.append(current_thread().name)
        return entries(text, source)

    monkeypatch.setattr(decks, "entries", noting)
    for number in range(20):
        page.done("keep", key=DECK, name=f"Deck {number}", draft=f"sing {number} songs")
    page.done("overview")
    page.done("change", key=DECK, value=f"files/{DECK}/Deck 3.txt")
    for number in range(10):
        page.done("preview", key=DECK, draft=f"dance {number} dances")
    page.done("change", key="language", value="de")
    page.done("change", key="oddshot.forfeit", value="points")
    assert {name.partition("_")[0] for name in parsing} == {"asyncio"}
    assert "sing 3 songs" in box.settings.of_game["oddshot"].most_likely.get()[0]


@pytest.mark.parametrize(
    ("method", "slip"),
    [
        ("editors(self)", "raise SystemExit"),
        ("editors(self)", "return 7"),
        ("news(self, play, game)", "return {'dice': [9]}"),
        ("tiles(self, game)", "return 1 / 0"),
        ("progress(self, game)", "return [object()]"),
        ("sheet(self, game)", "return {'1': {0: object()}}"),
        ("board(self, game)", "raise SystemExit"),
    ],
)
def test_a_guests_slip_stops_neither_the_server_nor_the_desk(connect, tmp_path, method, slip):
    (tmp_path / "pig.py").write_text(f"""{PIG_FILE.read_text("utf-8")}
from firmware_host.games.door import Description
from firmware_host.games.door.page import GamePage
class Page(GamePage):
    def {method}: {slip}
GAME = Description(Pig, page=Page)
""")
    _, page = connect('games = ["pig.py"]\nplayers = ["Ann", "Ben"]\n')
    for _ in range(2):
        page.ask("start", game="pig")
        if "editors" not in method:
            page.until("words", lambda words: "pig.py" in " ".join(words))
        assert len(page.done("overview")["editors"]) == 3
    page.done("start", game="spot")
    page.until("turn", lambda turn: turn and turn["about"].startswith("Around the Spot"))


@pytest.mark.parametrize(
    "slip", ["values=lambda: 1 / 0", "unit=lambda n: 1 / 0", "detail=lambda n, players: 1 / 0"]
)
def test_a_slip_in_a_guests_setting_costs_only_that_setting(connect, tmp_path, slip):
    source = (
        Path(games.__file__)
        .with_name("pig.py")
        .read_text("utf-8")
        .replace("1000)]", f"1000), OnBox('A', {slip})]")
    )
    imports = "from firmware_host.settings.fields import OnBox\n"
    (tmp_path / "pig.py").write_text(imports + source, "utf-8")
    _, page = connect('games = ["pig.py"]\n')
    assert "OddShot" in [group["title"] for group in page.done("overview")["groups"]]
    page.done("change", key="oddshot.forfeit", value="points")
    for choice in ("set_up", "settings"):
        page.done("choose", choice=choice, scene=page.parts["scene"])
    assert page.parts["news"]["title"] == "Settings"
