"""Where a sentence cannot simply be glued together from its parts."""

import pytest

from firmware_host.games.oddshot.decks.fragments import made_whole
from firmware_host.language import listed, speak


@pytest.mark.parametrize(
    ("last", "joined"),
    [
        ("Isabel", "e"),
        ("Íñigo", "e"),
        ("Hilda", "e"),
        ("Yvonne", "e"),
        ("Hierro", "y"),
        ("Yago", "y"),
    ],
)
def test_spanish_y_is_e_before_an_i_sound(last, joined):
    speak("es")
    assert listed(["Ana", last]) == f"Ana {joined} {last}"


@pytest.mark.parametrize(
    ("fragment", "opening", "card"),
    [
        ("mich verlaufen.", "Ich hab noch nie", "Ich hab mich noch nie verlaufen."),
        ("…sich verlaufen?", "Wer würde am ehesten", "Wer würde sich am ehesten verlaufen?"),
        ("eine Kuh gegrüßt.", "Ich hab noch nie", "Ich hab noch nie eine Kuh gegrüßt."),
    ],
)
def test_a_german_pronoun_goes_inside_the_opening_words(fragment, opening, card):
    assert made_whole(fragment, opening) == card
