"""OddShot with people's own cards, dares and boards."""

import json
from pathlib import Path
from random import Random
from typing import get_args
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from firmware_host.cli import main
from firmware_host.games.door.odds import OddsRequest
from firmware_host.games.oddshot.boards import load_board
from firmware_host.games.oddshot.duration import expected_minutes
from firmware_host.games.oddshot.odds import OddShotOdds
from firmware_host.games.oddshot.settings import oddshot_options
from firmware_host.games.registry import load_settings
from firmware_host.rules.oddshot.board import Kind
from firmware_host.rules.oddshot.race import OddShot
from tests.rig import write_board


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, **files):
        for name, content in files.items():
            data = content if isinstance(content, bytes) else content.encode()
            Path(name.replace("_", ".")).write_bytes(data)
        return CliRunner().invoke(main, arguments)

    return run


def test_a_list_of_decks_is_mixed_and_fragments_get_their_own_decks_opening(run):
    config = '[oddshot]\nmost_likely = ["most_likely", "ours.txt"]\nnever_have_i_ever = "ours.txt"'
    result = run("check", "box.toml", "--json", box_toml=config, ours_txt="13: ...miss the bus")
    decks = json.loads(result.stdout)["oddshot"]
    shipped = list(load_settings(None).of_game["oddshot"].most_likely.get())
    assert decks["most_likely"] == [*shipped, "Who is most likely to miss the bus"]
    assert decks["never_have_i_ever"] == ["Never have I ever miss the bus"]


@pytest.mark.parametrize(
    ("file", "content", "cards"),
    [
        ("a_txt", "Never have I ever said 1 + 1 = 3", ["Never have I ever said 1 + 1 = 3"]),
        ("a_txt", "E = mc2, or drink", ["E = mc2, or drink"]),
        ("a_txt", "Never have I ever paid £5 – twice", ["Never have I ever paid £5 – twice"]),
        ("a_json", '{"cards": ["flown"]}', ["Never have I ever flown"]),
        ("likely_csv", "id;text\n1;fly", ["Who is most likely to fly"]),
    ],
)
def test_check_takes_a_deck_by_itself(run, file, content, cards):
    result = run("check", file.replace("_", "."), "--json", **{file: content})
    assert json.loads(result.stdout) == {"cards": cards}


def test_settings_that_notepad_saved_as_text_are_still_settings(run):
    assert json.loads(run("check", "box.txt", "--json", box_txt="family = true").stdout)["family"]


@pytest.mark.parametrize("file", ["ours.txt", "box.toml"])
def test_check_names_the_encoding_that_it_assumed(run, file):
    deck = "Nigdy nie jadłem żółtego sera na śniadanie".encode("cp1250")
    result = run("check", file, ours_txt=deck, box_toml='[oddshot]\nmost_likely = "ours.txt"')
    assert "ours.txt was read as Windows-1252: Nigdy nie jad³em" in result.stderr


def test_check_shows_the_misread_line_of_a_file_in_two_encodings(run):
    deck = "Never have I ever met Zoë\n".encode() + "Never have I ever met José".encode("cp1252")
    assert "Windows-1252: Never have I ever met ZoÃ«" in run("check", "a.txt", a_txt=deck).stderr


def test_a_short_utf8_file_that_is_dense_with_symbols_is_never_misread_in_silence(run):
    card = "Never have I ever paid £5 – or €6"
    result = run("check", "a.txt", "--json", a_txt=card)
    assert json.loads(result.stdout)["cards"] == [card] or "as Windows-1252" in result.stderr


def test_check_gives_a_board_as_json_and_a_cure_for_a_named_square(run, tmp_path):
    write_board(tmp_path, 'kind = "dare", text = "Sing"', size=8)
    squares = json.loads(run("check", "board.toml", "--json").stdout)["squares"]
    assert squares[1] == {"kind": "drink", "sips": 0, "text": "Sing"}
    write_board(tmp_path, 'kind = "drink", name = "Sing"')
    assert 'kind = "dare", text =' in run("check", "board.toml").stderr
    write_board(tmp_path, "dare")
    assert "needs text" in run("check", "board.toml").stderr


@pytest.mark.parametrize("square", ['kind = "dare"', 'kind = "drink", sips = 0'])
def test_a_dare_costs_no_sip(rig, tmp_path, square):
    box = rig("oddshot", config=write_board(tmp_path, "life", f'{square}, text = "Hug {{player}}"'))
    other = ({"Ann", "Ben"} - {box.status["turn"]}).pop()
    box.dice(2)
    assert (box.game.story()[1:], box.column("sips")) == (
        ["DARE", f"Hug {other}"],
        {"Ann": 0, "Ben": 0},
    )


def test_player_on_a_card_is_another_who_is_in_and_stays_the_same(rig, tmp_path):
    (tmp_path / "ours.txt").write_text(
        "\n".join(f"Card{n} {{player}} {{Player}}" for n in range(9))
    )
    config = write_board(tmp_path, "life", "most_likely") + 'most_likely = "ours.txt"'
    named = set()
    for seed in range(12):
        box = rig("oddshot", "Ann,Ben,Cat,Dan", config=config, seed=seed)
        box.menu("Sit out", "Dan")
        box.dice(2)
        card = box.game.prompt().text
        assert {*card.split()[1:], box.status["turn"]} == {"Ann", "Ben", "Cat"}
        box.menu("Undo")
        box.dice(2)
        assert box.game.prompt().text == card
        named.add(card.split()[1])
    assert named == {"Ann", "Ben", "Cat"}


def test_print_makes_the_cards_and_leaves_no_stale_sheet_of_its_own(run, tmp_path):
    def words(sheet):
        return " ".join(
            " ".join(ElementTree.parse(f"kit/{sheet}.svg").getroot().itertext()).split()
        )

    config = '[oddshot]\nmost_likely = "ours.txt"'
    run(
        "print",
        "--config",
        "box.toml",
        "--out",
        "kit",
        box_toml=config,
        ours_txt="Hug {player} <b>",
    )
    assert "Hug ______ <b>" in words("cards-most-likely")
    assert load_settings(None).of_game["oddshot"].never_have_i_ever.get()[18] in words(
        "cards-never-have-i-ever-2"
    )
    (tmp_path / "kit/mine.svg").write_text("<svg/>")
    run("print", "--config", "box.toml", "--out", "kit", box_toml="family = true")
    left = {path.stem for path in (tmp_path / "kit").iterdir()}
    assert left >= {"mine", "dial", "rules-spot"}
    assert not [name for name in left if name.startswith(("cards", "board", "rules-oddshot"))]


def test_the_short_board_has_every_special_square():
    board = load_board("short", Path())
    assert (len(board), {square.kind for square in board.squares}) == (16, set(get_args(Kind)))


@pytest.mark.parametrize(
    ("name", "players"), [("short", 8), ("classic", 8), ("classic", 2), ("long", 4)]
)
def test_a_boards_expected_time_agrees_with_playing_it(tmp_path, name, players):
    (tmp_path / "box.toml").write_text(f'[oddshot]\nboard = "{name}"')
    options = oddshot_options(load_settings(tmp_path / "box.toml").of_game["oddshot"])
    report = OddShotOdds().report(OddsRequest(OddShot, options, players, range(200), Random(1)))
    played = report.figures["minutes"]["median"]
    assert expected_minutes(options.board, players) == pytest.approx(played, rel=0.2)
