"""The shipped languages at the table."""

import json
import re

import pytest
from click.testing import CliRunner

from firmware_host.cli import main
from firmware_host.daemon.announce.calls import call_for
from firmware_host.games.oddshot.decks import read_deck
from firmware_host.games.registry import load_settings
from firmware_host.language import ENGLISH, language_name, languages
from firmware_host.screen.canvas import STAGE, typeset
from firmware_host.screen.facts import LEGIBLE, ROWS
from firmware_host.settings.reading.shipped import SHIPPED
from firmware_host.table.effects import ChangeSetting
from firmware_host.web.big_screen import game_parts
from tests.rig import write_board
from tests.screen import tour

TRANSLATED = languages()[1:]
DECKS = ("never_have_i_ever", "most_likely")
WORDS = ("screen", "choices", "selected")  # the status keys that quote the OLED
DRINKING = {
    "de": r"(?i)tr[iauä]nk|schluck|wasser|\b(bier|wein|schnaps|kneipe|kater|prost)\b",
    "es": r"(?i)\bbeb[aeií]|sorbo|trago|\b(agua|cerveza|vino|copa|bar|resaca|chupito)\b",
}


def spoken(code):
    return f'language = "{code}"\n'


def cards(code, deck="most_likely"):
    return read_deck(SHIPPED / "decks" / ("" if code == ENGLISH else code) / f"{deck}.txt")


def facts(box):
    return {key: value for key, value in box.status.items() if key not in WORDS}


def test_each_language_is_offered_under_its_own_name():
    assert [language_name(code) for code in ("en", "de", "es")] == ["English", "Deutsch", "Español"]


@pytest.mark.parametrize("deck", DECKS)
@pytest.mark.parametrize("code", TRANSLATED)
def test_a_language_has_its_own_cards_which_show_whole_in_legible_type(tmp_path, code, deck):
    (tmp_path / "box.toml").write_text(spoken(code))
    dealt = getattr(load_settings(tmp_path / "box.toml").of_game["oddshot"], deck).get()
    assert dealt == cards(code, deck)
    assert len(dealt) >= 60
    assert [card for card in dealt if not typeset(card, STAGE, LEGIBLE, ROWS).is_whole] == []


@pytest.mark.parametrize(
    ("code", "deck", "fragment", "card"),
    [
        ("de", "never_have_i_ever", "…ein Pferd geküsst.", "Ich hab noch nie ein Pferd geküsst."),
        ("es", "never_have_i_ever", "he visto el mar.", "Yo nunca he visto el mar."),
        ("es", "most_likely", "…se duerma?", "¿Quién es más probable que se duerma?"),
    ],
)
def test_a_fragment_gets_the_languages_lead_in(tmp_path, code, deck, fragment, card):
    (tmp_path / "own.txt").write_text(fragment, "utf-8")
    (tmp_path / "box.toml").write_text(f'{spoken(code)}[oddshot]\n{deck} = "own.txt"')
    assert getattr(load_settings(tmp_path / "box.toml").of_game["oddshot"], deck).get() == (card,)


@pytest.mark.parametrize("game", ["spot", "oddshot"])
def test_a_game_saved_in_one_language_resumes_in_the_next(rig, tmp_path, game):
    box, screens = rig(game, "Ann,Ben,Cy", state=tmp_path / "state"), set()
    for _ in range(3):
        box.play_on()
    while box.status["awaiting"] != "roll":
        box.play_on()
    saved = facts(box)
    for code in [*TRANSLATED, ENGLISH]:
        box = rig(config=spoken(code), state=tmp_path / "state")
        tour.pick(box, "resume")
        assert facts(box) == saved
        screens.add(box.screen)
    assert len(screens) == len(languages())
    box.play_to_the_end()


def test_a_game_resumed_in_another_language_deals_its_cards_and_keeps_ones_own(rig, tmp_path):
    (tmp_path / "own.txt").write_text("Who is late?")
    config = write_board(tmp_path, "life", "most_likely")
    config += 'most_likely = ["most_likely", "own.txt"]'
    box = rig("oddshot", config=config, state=tmp_path / "state")
    box.dice(2)
    [place] = box.game.decks["most_likely"].dealt
    for code in ("de", "es", ENGLISH):
        box = rig(config=spoken(code) + config, state=tmp_path / "state")
        tour.pick(box, "resume")
        assert cards(code)[place] in box.screen
        assert box.game.decks["most_likely"].cards == (*cards(code), "Who is late?")


def test_the_card_on_show_follows_a_change_of_language_from_the_page(rig, tmp_path):
    box = rig("oddshot", config=write_board(tmp_path, "life", "most_likely"))
    box.dice(2)
    before, [place] = facts(box), box.game.decks["most_likely"].dealt
    box.post(ChangeSetting("language", "es"))
    assert cards("es")[place] in box.screen
    assert facts(box) == before


@pytest.mark.parametrize("game", ["spot", "oddshot"])
@pytest.mark.parametrize("code", TRANSLATED)
def test_the_status_and_events_are_the_same_but_for_the_oleds_words(tmp_path, code, game):
    (tmp_path / "script").write_text("tap\n" * 12 + "hold\n" + "tap\n" * 12)

    def report(code, flag):
        (tmp_path / "box.toml").write_text(spoken(code))
        files = ["--config", tmp_path / "box.toml", "--script", tmp_path / "script"]
        options = ["--game", game, "--players", "Ann,Ben", "--seed", "3", flag]
        result = CliRunner().invoke(main, ["sim", *map(str, files), *options])
        lines = [json.loads(line) for line in result.stdout.splitlines()]
        assert len(lines) > 5
        return [{k: bool(v) if k in WORDS else v for k, v in line.items()} for line in lines]

    for flag in ("--json", "--events"):
        assert report(code, flag) == report(ENGLISH, flag)


def test_players_own_words_are_not_translated_even_if_they_are_messages(rig, tmp_path):
    names, rule, card = ["Back", "Tie"], "Nothing happens.", "Roll again!"
    (tmp_path / "own.txt").write_text(card)
    squares = "life", f'kind = "drink", sips = 0, text = "{rule}"', "life", "most_likely"
    config = spoken("de") + write_board(tmp_path, *squares) + 'most_likely = "own.txt"'
    board = tmp_path / "board.toml"
    board.write_text(board.read_text().replace("Test", "Classic"))
    box = rig("oddshot", names, config=config)
    for face, own in ((2, rule), (4, card)):
        box.dice(face)
        snapshot = box.box.snapshot
        assert own in box.screen
        assert own in call_for(snapshot).words
        assert own in str(game_parts(snapshot)["news"])
    assert "Das Brett Classic" in game_parts(snapshot)["board"]
    box.tap()
    assert box.status["choices"] == [*names, "Gleichstand", "Menü"]


@pytest.mark.parametrize("code", DRINKING)
def test_with_points_there_is_no_word_of_drinking(rig, tmp_path, code):
    def shown(forfeit, squares):
        texts = []

        def watch(snapshot):
            texts.append(f"{snapshot.frame.words} {call_for(snapshot)} {game_parts(snapshot)}")

        def make(*args, config=""):
            box = rig(*args, config=spoken(code) + config)
            box.box.watchers.append(watch)
            return box

        names, stakes = ["A", "B", "C", "D", "E"], f'forfeit = "{forfeit}"'
        tour.tour_squares(make, tmp_path, names, stakes, squares)
        box = make("oddshot", names, config=f"[oddshot]\n{stakes}")
        tour.tour_menus(box)
        box.wait(46 * 60)
        box.tap()
        files = ["--config", str(tmp_path / "box.toml"), "--out", str(tmp_path)]
        assert CliRunner().invoke(main, ["print", *files]).exit_code == 0
        return " ".join(texts + [file.read_text("utf-8") for file in tmp_path.glob("*.svg")])

    assert re.search(DRINKING[code], shown("sips", []))
    assert not re.search(DRINKING[code], shown("points", tour.SQUARES))


@pytest.mark.parametrize(
    ("config", "command", "english"),
    [
        ("famly = true", ["check"], "family"),
        ('players = ["Ann", "Ann"]', ["check"], "Two players are called"),
        ("", ["sim", "--game", "spot", "--players", "Ann,Ann"], "Two players are called"),
        ("", ["print", "--players", "Ann,Ann"], "Two players are called"),
        ("", ["odds", "--game", "oddshot"], "Sips each"),
    ],
)
def test_the_command_line_stays_english(tmp_path, config, command, english):
    (tmp_path / "box.toml").write_text(spoken("de") + config)
    result = CliRunner().invoke(main, [*command, "--config", str(tmp_path / "box.toml")])
    assert english in result.output
