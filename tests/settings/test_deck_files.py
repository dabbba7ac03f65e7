"""Lists of cards in the forms that people keep them in."""

import csv
import io
import json
import re
from pathlib import Path

import pytest

from firmware_host.errors import BadInput
from firmware_host.games.oddshot.decks import read_deck

NEVER, LIKELY = "Never have I ever", "Who is most likely to"
CARDS = (
    f"{NEVER} lost a shoe.",
    f'{NEVER} said "olé", twice; it\'s true.',
    f"{NEVER} swum, run, and cycled.",
)


@pytest.fixture
def read(tmp_path):
    def read(text, name="ours.txt", *, lead_in=NEVER, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return read_deck(tmp_path / name, lead_in=lead_in)

    return read


@pytest.mark.parametrize("marker", ["13: ", "13:", "13.", "(13) ", "13)", "13 - ", "13\t", "* "])
def test_a_lists_marker_is_dropped(read, marker):
    assert read(f"{marker}{CARDS[0]}\n{marker}…lost a hat") == (
        CARDS[0],
        f"{NEVER} lost a hat",
    )


@pytest.mark.parametrize(
    "card",
    [
        *("5 socks", "3:00 is late", "1.5 litres", "3-legged race", "2 - 3 sips", "-5 degrees"),
        *("never have i ever lost a shoe", "I have never lost a shoe", "i’ve never lost a shoe"),
        *("have you ever lost a shoe?", "who is late?", "iPhone owners sing", "{player} sings"),
        *("Ich habe noch nie getanzt", "ich habe noch nie getanzt", "¿quién llega tarde?"),
        *("я никогда не пел", "…видел море", "ვინ იმღერებს?", "谁会迟到？", "[Rude] Who snores?"),
    ],
)
def test_a_whole_card_stays_as_it_is(read, card):
    assert read(f"{card}\nlost a hat\n") == (card, f"{NEVER} lost a hat")


@pytest.mark.parametrize("typed", ["sing", "...sing", "… sing", "- sing", "2. ...sing", "to sing"])
def test_a_fragment_gets_the_lead_in(read, typed):
    deck = read(f"{LIKELY}...\n{typed}\n{LIKELY} sing\n", lead_in=LIKELY)
    assert deck == (f"{LIKELY} sing",)


def test_with_no_lead_in_a_fragment_stays(read):
    assert read("...sing\ndance", lead_in="") == ("...sing", "dance")


@pytest.mark.parametrize("name", ["ours.json", "ours.txt"])
@pytest.mark.parametrize(
    "deck",
    [
        CARDS,
        {"title": "Ours", "questions": CARDS},
        [{"id": number, "line": card} for number, card in enumerate(CARDS)],
        {"cards": [{"level": "mild", "line": card} for card in CARDS]},
        [{"source": "a book that Gran once had", "Text": card} for card in CARDS],
    ],
)
def test_json_gives_the_cards_of_a_clean_list(read, deck, name):
    assert read(json.dumps(deck), name) == read(json.dumps(deck, indent=2), name) == CARDS


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize(
    ("above", "row"),
    [
        ([], ["{card}"]),
        ([["Question"]], ["{card}"]),
        ([["Spruch"]], ["{card}"]),
        ([], ["7", "{card}"]),
        ([], ["{card}", "", ""]),
        ([["#", "Card"]], ["7", "{card}"]),
        ([["Nr", "Our lines", "Level"]], ["7", "{card}", "mild"]),
        ([["Party list"], [], ["text", "note"], ["", ""]], ["{card}", "from a book of Gran's"]),
    ],
)
def test_csv_gives_the_cards_of_a_clean_list(read, above, row, delimiter, quoting):
    rows = above + [[cell.format(card=card) for cell in row] for card in CARDS]
    csv.writer(saved := io.StringIO(), delimiter=delimiter, quoting=quoting).writerows(rows)
    assert read(saved.getvalue(), "ours.csv", encoding="utf-8-sig") == CARDS


@pytest.mark.parametrize("form", ["```json\n{}\n```\n", "// Ours\n{}", "# Ours\n{}"])
def test_json_may_have_notes_or_a_chats_fence_around_it(read, form):
    assert read(form.format(json.dumps(CARDS)), "ours.json") == CARDS


def test_a_plain_list_named_csv_keeps_its_commas(read):
    assert read("\n".join(CARDS), "ours.csv") == CARDS


def test_a_cell_of_two_lines_is_one_card(read):
    assert read('sep=;\nid;text\n1;"Who is\nlate?"\n', "ours.csv") == ("Who is late?",)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.json", '[\n"One",\n"Two" "Three"]', "a.json line 3 is not valid JSON"),
        ("a.json", '["One", 2]', "entry 2 has no text"),
        ("a.json", '[{"text": "One"}, {"txet": "Two"}]', "entry 2 has no text"),
        ("a.json", '[{"a": "One", "b": "Eins"}]', r'unclear .* \("a" or "b"\)'),
        ("a.json", '["Half an emoji \\ud83d"]', "entry 1: the card has a control"),
        ("a.json", "[]", "has no cards"),
        ("a.csv", "ours,theirs\nWho is late?,Who swims?", 'Name that one "text"'),
        ("a.csv", "id,text\n1,Who is late?\n2,Who swims, runs?", "line 3 has an extra column"),
        ("a.csv", 'text\nWho is late?\n"Who swims?\nWho runs?', "line 3 has a stray quote"),
        ("a.csv", "id,text\n", "has no cards"),
        ("a.csv", "text,level\n,mild\n,rude", "has no cards in its column"),
    ],
)
def test_what_is_unclear_is_refused(read, name, text, message):
    with pytest.raises(BadInput, match=message):
        read(text, name)


def test_the_manuals_examples_read_as_it_says(read):
    manual = (Path(__file__).parents[2] / "docs/cards.md").read_text("utf-8")
    rows = re.findall(r"^\| `([^`]+)` \| (.+) \|$", manual, re.MULTILINE)
    assert len(rows) >= 7
    assert [read(typed) for typed, _ in rows] == [(card,) for _, card in rows]
