import re

import pytest

from firmware_host.errors import BadInput
from firmware_host.games.oddshot.decks import read_deck
from firmware_host.games.registry import load_settings
from firmware_host.settings.reading.shipped import SHIPPED

DRINK = r"\b(drink|drank|drunk|sip|bars?\b|pubs?\b|beer|wine|shots?\b|booze|hangover|tipsy|chug)"


@pytest.fixture
def deck_of(tmp_path, load):
    def deck_of(text, encoding="utf-8"):
        (tmp_path / "ours.txt").write_text(text, encoding)
        return load('[oddshot]\nmost_likely = "ours.txt"').of_game["oddshot"].most_likely.get()

    return deck_of


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("never_have_i_ever", r"Never have I ever .*\."),
        ("most_likely", r"Who is most likely to .*\?"),
    ],
)
def test_shipped_cards_are_short_sentences_with_no_drink_in_them(name, form):
    cards = getattr(load_settings(None).of_game["oddshot"], name).get()
    assert len(cards) >= 60
    assert [card for card in cards if len(card) > 76 or not re.fullmatch(form, card)] == []
    assert [card for card in cards if re.search(DRINK, card, re.IGNORECASE)] == []


def test_a_deck_from_notepad(deck_of):
    text = "# Ours\r\n\r\n  Who is   late?\t\r\n \r\nWho says “olé”?\r\nwho is LATE?"
    assert deck_of(text, "utf-16") == deck_of(text, "cp1252") == ("Who is late?", "Who says “olé”?")


def test_a_list_pasted_from_word_loses_its_markers(deck_of):
    text = "•\tOne\n- Two\n3.\tThree\n4) Fo\u00adur\n5 socks\n\u200b\n•\n"
    assert deck_of(text) == ("One", "Two", "Three", "Four", "5 socks")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n# only a note\n", "ours.txt has no cards"),
        ("x" * 300 + "\n\n" + "x" * 301, "ours.txt line 3: the card is 301 characters long"),
        ("fine\n\x1b[31mred", "ours.txt line 2: the card has a control character"),
        ("\n".join(f"Card {number}" for number in range(5001)), "Keep it to 5000"),
    ],
    ids=["empty", "long card", "escape code", "too many"],
)
def test_a_bad_deck_is_refused(deck_of, text, message):
    with pytest.raises(BadInput, match=message):
        deck_of(text)


@pytest.mark.parametrize(
    "deck",
    sorted(SHIPPED.glob("decks/**/*.txt")),
    ids=lambda path: f"{path.parent.name}-{path.stem}",
)
def test_our_own_decks_need_no_tidying(deck):
    lines = deck.read_text(encoding="utf-8").splitlines()
    assert read_deck(deck) == tuple(line for line in lines if line and line[0] != "#")
