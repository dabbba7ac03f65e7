import re
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from firmware_host.cli import main
from firmware_host.games.registry import MORE_GAMES
from tests.rig import write_board

CARDS = {
    f"cards-{deck}{page}"
    for deck in ("most-likely", "never-have-i-ever")
    for page in ("", "-2", "-3", "-4")
}
MORE = {f"{sheet}-{name}" for sheet in ("rules", "scores") for name in MORE_GAMES} | {"scores-spot"}
WHOLE_KIT = (
    CARDS | MORE | {"board", "dial", "coasters", "coasters-2", "rules-spot", "rules-oddshot"}
)


@pytest.fixture
def print_kit(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def print_kit(*options, config=""):
        (tmp_path / "box.toml").write_text(config, encoding="utf-8")
        return CliRunner().invoke(main, ["print", "--config", "box.toml", *options])

    return print_kit


@pytest.fixture
def kit(tmp_path):
    return tmp_path / "tablebox-kit"


def words(path):
    return " ".join(text.text for text in ElementTree.parse(path).findall(".//{*}text"))


def names(folder):
    return {path.stem for path in folder.iterdir()}


@pytest.mark.parametrize(
    ("paper", "size"), [("a4", {"210mm", "297mm"}), ("Letter", {"215.9mm", "279.4mm"})]
)
def test_every_sheet_is_the_papers_size_at_a_millimetre_a_unit(print_kit, kit, paper, size):
    result = print_kit("--paper", paper)
    assert (result.exit_code, len(result.stdout.split()), names(kit)) == (
        0,
        len(WHOLE_KIT),
        WHOLE_KIT,
    )
    for path in kit.iterdir():
        svg = ElementTree.parse(path).getroot()
        assert {svg.get("width"), svg.get("height")} == size
        assert svg.get("viewBox") == f"0 0 {svg.get('width')[:-2]} {svg.get('height')[:-2]}"


@pytest.mark.parametrize(
    ("config", "left_out"),
    [
        ("family = true", {"board", "rules-oddshot", *CARDS}),
        ("[oddshot]\nown_board = true", {"board"}),
    ],
)
def test_only_what_the_box_offers_is_printed(print_kit, kit, config, left_out):
    print_kit(config=config)
    assert names(kit) == WHOLE_KIT - left_out


def test_with_points_no_sheet_has_a_word_of_drinking(print_kit, kit, tmp_path):
    board = write_board(tmp_path, 'kind = "drink", sips = 2, text = "Sing"', "chug", size=60)
    for config in ("[oddshot]\n", board, "[oddshot]\nown_board = true\n"):
        assert print_kit(config=config + 'forfeit = "points"').exit_code == 0
        for path in kit.iterdir():
            assert not re.search(r"(?i)drink|\bsip|chug|water", path.read_text("utf-8")), path


def test_the_rules_cards_follow_the_settings_and_give_credit(print_kit, kit):
    print_kit()
    assert "the turn scores 22" in words(kit / "rules-spot.svg")
    assert re.search("Bolinga Games.* our own", words(kit / "rules-oddshot.svg"))
    print_kit(config='[spot]\nscoring = "face"\nrounds = 3')
    assert re.search("lasts 3 rounds.* the turn scores 28", words(kit / "rules-spot.svg"))


def test_markup_in_names_and_house_rules_stays_text(print_kit, kit, tmp_path):
    rule = "</text><script>alert(1)</script> & ]]>"
    config = write_board(tmp_path, f'kind = "drink", text = "{rule}"')
    print_kit("--players", "<b>Ann</b>,B&b", config=config)
    assert rule in words(kit / "house-rules.svg")
    assert re.search("<b>Ann</b>.*B&b", words(kit / "coasters.svg"))
    assert not any(ElementTree.parse(path).findall(".//{*}script") for path in kit.iterdir())


@pytest.mark.parametrize(
    ("options", "config", "seats"),
    [
        (["--players", "3"], "", 12),
        (["--players", "5"], '[pointer]\nlayout = "table"', 5),
        ([], 'players = ["A", "B", "C"]\n[pointer]\nlayout = "table"', 3),
        ([], "[pointer]\nseat_angles = [0, 60, 120, 180]", 4),
    ],
)
def test_the_dial_is_drawn_for_the_seats_that_it_serves(print_kit, kit, options, config, seats):
    print_kit(*options, config=config)
    assert len(ElementTree.parse(kit / "dial.svg").findall(".//*[@class='seat']")) == seats


def test_a_sheet_that_somebody_has_edited_is_not_overwritten(print_kit, kit):
    print_kit()
    board = kit / "board.svg"
    board.write_text(board.read_text("utf-8").replace("GOD", "ZEUS"), "utf-8")
    before = {path: path.read_bytes() for path in kit.iterdir()}
    result = print_kit("--paper", "letter")
    assert (result.exit_code, "board.svg is not as tablebox left it" in result.stderr) == (2, True)
    assert {path: path.read_bytes() for path in kit.iterdir()} == before


@pytest.mark.parametrize(
    ("options", "complaint"),
    [(["--out", "box.toml"], "Give another --out"), (["--players", "13"], "2 to 12 players")],
)
def test_bad_options_name_the_cure(print_kit, options, complaint):
    result = print_kit(*options)
    assert (result.exit_code, complaint in result.stderr) == (2, True)
