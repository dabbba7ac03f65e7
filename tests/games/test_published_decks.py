"""Lists of cards in the forms that they are published in."""

import json
from textwrap import dedent

import pytest
import yaml
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from firmware_host.cli import main
from firmware_host.errors import BadInput
from firmware_host.games.oddshot.decks import as_text, cards_in
from firmware_host.games.oddshot.decks.source import Source

NEVER, LIKELY = "Never have I ever", "Who is most likely to"
A, B, C = CARDS = tuple(f"{NEVER} {deed}." for deed in ("lost a shoe", "met a mayor", "rowed"))
GERMAN = ("Ich habe noch nie Schuhe verloren.", "Ich habe noch nie gerudert.")


def read(text, name="ours.txt", language="en", lead_in=NEVER):
    return cards_in(text, Source(name, lead_in, language))


def filled(form):
    return dedent(form).replace("<A>", A).replace("<B>", B).replace("<C>", C)


def written(outline):
    """In each format, under its own ending and under wrong ones."""
    for name in ("a.json", "a.txt", "a.yaml", "a.md"):
        yield json.dumps(outline, indent=2), name
    for name in ("a.yaml", "a.YML", "a.txt", "a.json"):
        yield yaml.safe_dump(outline, sort_keys=False, allow_unicode=True), name


ABOUT = {"name": "Our party deck", "description": "Some cards for a long night in", "version": 2}
OUTLINES = [
    {"mild": [A, B], "bold": [C]},
    {"Food and drink": [A], "it": [B], "names": [C]},
    {**ABOUT, "tags": ["party game", "fun"], "cards": [A, B, C]},
    {**ABOUT, "authors": ["Ann Lee"], "rules": ["Take it in turns."], "mild": [A], "pg13": [B, C]},
    {"blurb": "A text that is longer than any card in this deck.", "mild": [A, B], "bold": [C]},
    {"home": {"flags": {"adult": False}, "questions": [A]}, "away": {"questions": [B, C]}},
    {"categories": [{**ABOUT, "cards": [A]}, {**ABOUT, "cards": []}, {**ABOUT, "cards": [B, C]}]},
    {"categories": ["very mild", "bold"], "cards": [{"text": card} for card in CARDS]},
    {"categories": [{"id": 1, "name": "Very mild"}], "questions": [A, B], "bonus": [C]},
    {"ui": {"start": "Start the game"}, "colours": ["red"], "questions": [A, B, C]},
    [{"category": "Very mild", "lines": [A, B]}, {"category": "Bold", "lines": [C]}],
    [{"question": card, "tags": ["out of doors"], "options": ["I have"]} for card in CARDS],
    [{"line": card, "packs": ["base game"], "seasons": ["all year"]} for card in CARDS],
    [{"name": card, "colours": ["red"]} for card in CARDS],
    [{"title": card, "description": "A remark on it. " * 5} for card in CARDS],
    {"data": {"levels": {"1": [{"id": 1, "text": A}], "2": [{"text": B}, C]}}},
    {"questions": {"q1": {"text": A, "level": "mild"}, "q2": {"text": B}, "q3": {"text": C}}},
    {"meta": {"made": "by all of us"}, "questions": {"1": A, "2": B, "3": C}},
    {"never_have_i_ever": [A, B, C], "most_likely_to": ["sing"]},
    {"rows": [[1, A, "mild"], [2, B, "mild"], [3, C, "bold"]]},
    {"text": "Read these aloud", "data": [A, B, C]},
    {"title": "Our house rules", "rules": ["lost a shoe.", "met a mayor.", "rowed."]},
    [{"question": "rowed." if c == C else c, "hints": ["Think hard first"]} for c in CARDS],
    [{"prompt": NEVER, "endings": ["lost a shoe.", "met a mayor.", "rowed."]}],
    {"rounds": [[A, B], [C]]},
    {"prompt": f"{NEVER}...", "mild": ["lost a shoe.", "...met a mayor."], "cards": ["rowed."]},
]


@pytest.mark.parametrize("outline", OUTLINES)
def test_json_and_yaml_give_their_cards_however_they_are_grouped(outline):
    for text, name in written(outline):
        assert read(text, name) == CARDS, (name, text)


def test_json_lines():
    assert read("\n".join(json.dumps({"text": card}) for card in CARDS), "a.jsonl") == CARDS


BOTH = list(zip(("lost a shoe.", "rowed."), GERMAN, strict=True))
TRANSLATED = [
    [{"category": {"en": "Food", "de": "Essen"}, "line": {"en": e, "de": d}} for e, d in BOTH],
    {"en": [en for en, _ in BOTH], "de": list(GERMAN), "fr": ["Je n'ai jamais ramé."]},
    {"languages": {"German": {"mild": list(GERMAN)}, "English": {"mild": [A, C]}}},
    {"mild": {"de_DE": [GERMAN[0]], "en-US": [A]}, "bold": {"DE": [GERMAN[1]], "EN": [C]}},
    [{"id": "x", "question": {"de": de, "en": en}} for en, de in BOTH],
    [{"id": 1, "level": "mild", "de": de, "en": en} for en, de in BOTH],
    [{"text_de": de, "text_en": en, "textEs": ""} for en, de in BOTH],
    [{"question": en, "translations": {"de": de, "fr": None}} for en, de in BOTH],
    [{"texts": [{"lang": "de", "text": de}, {"lang": "en", "text": en}]} for en, de in BOTH],
    [
        {"lang": code, "text": t}
        for pair in BOTH
        for code, t in zip(("en", "de"), pair, strict=True)
    ],
    [{"language": "de", "cards": list(GERMAN)}, {"language": "en-GB", "cards": [A, C]}],
    {"title": {"en": "Our deck", "de": "Von uns"}, "cards": [{"en": e, "de": d} for e, d in BOTH]},
]


@pytest.mark.parametrize("outline", TRANSLATED)
@pytest.mark.parametrize(("language", "cards"), [("en", (A, C)), ("de", GERMAN), ("es", (A, C))])
def test_the_boxs_language_is_taken_or_else_english_with_its_own_opening(outline, language, cards):
    for text, name in written(outline):
        assert read(text, name, language) == cards, (name, text)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "id,en,de\n" + "".join(f"1,{en},{de}\n" for en, de in BOTH)),
        ("a.csv", "lang;text\n" + "".join(f"en;{en}\nde;{de}\n" for en, de in BOTH)),
        ("a.md", "English|Deutsch\n---|---\n" + "".join(f"{en}|{de}\n" for en, de in BOTH)),
    ],
)
def test_a_table_may_have_several_languages(name, text):
    assert (read(text, name), read(text, name, "de")) == ((A, C), GERMAN)


def test_a_deck_in_one_foreign_language_is_dealt_as_it_is():
    assert read('{"fr": ["mangé un escargot"]}') == ("mangé un escargot",)


@pytest.mark.parametrize("name", ["a.yaml", "a.yml", "a.txt"])
@pytest.mark.parametrize(
    "form",
    [
        '- "<A>"\n- \'<B>\'\n- "<C>"',
        "%YAML 1.1\n---\n# Ours\ncards:\n- <A>  # an old one\n-\n- <B>\n\n- <C>\n...\n",
        "- our line: <A>\n  level: 1\n- our line: <B>\n  level: 1\n- our line: <C>\n  level: 2",
        '---\n- <A>\n- "<B>"\n- <C>',
        "cards:\n\t- <A>\n\t- <B>\n\t- <C>",
        "mild:\n  - <A>\nmild:\n  - <B>\nbold:\n  - <C>",
        "- Very mild:\n    - <A>\n- Bold:\n    - <B>\n    - <C>",
        'mild: ["<A>", <B>]\nbold: [<C>]',
        "- {text: <A>, level: 1}\n- {text: <B>}\n- {text: <C>}",
        "question: <A>\n---\nquestion: <B>\n---\nquestion: <C>\n---\n",
        "---\ntitle: Ours\nmade: on a wet day\n---\ncards:\n  - <A>\n---\n- <B>\n- <C>",
        "---\ntitle: Ours\nmade: on a wet day\n---\n- <A>\n- <B>\n- <C>",
        "- >\n  Never have I ever\n  lost a shoe.\n- |-\n  <B>\n- Never have I ever\n  rowed.",
        "- text: |\n    Never have I ever\n    lost a shoe.\n- text: <B>\n- text: <C>",
        "description: |\n  Ours.\n  For us.\ncards: |\n  <A>\n  <B>\n  <C>\n",
        "defaults: &d\n  level: 1\ncards:\n  - <<: *d\n    text: <A>\n  - text: <B>\n  - text: <C>",
        "mild: &mild\n  - &first <A>\n  - <B>\nall:\n  - *mild\n  - *first\n  - !!str <C>",
        f"{NEVER}:\n  - lost a shoe.\n  - ...met a mayor.\n  - rowed.",
    ],
)
def test_yaml_as_people_write_it(form, name):
    assert read(filled(form), name) == CARDS


@pytest.mark.parametrize(
    "form", ["- {}\n- <A>", "mild:\n  - {}\n  - <A>", "- text: {}\n- text: <A>"]
)
@pytest.mark.parametrize(
    "card",
    [
        *(f"{NEVER} said: one more", f"{NEVER} said: 'no': twice", f"{NEVER} been #1 at chess"),
        *("Truth: who snores?", "{player} sings", "[Rude] Who snores?", '"Hi" is all I say'),
        *("*sigh* Who is late?", "#1 fans drink", "@Ann", "No", "3:00 is late", "It's 1e3 & more"),
    ],
)
def test_a_yaml_card_needs_no_quotes(form, card):
    assert read(filled(form).format(card), "a.yaml") == (card, A)


MARKDOWN = [
    "# Ours\n\nFrom our trip.\n\n## Mild\n\n- <A>\n- <B>\n- <C>",
    "- **<A>**[^1]\n- <B> <https://example.org>\n- <C>\n\n[^1]: twice",
    "- **<A>**\n-\u00a0<B>\n<C>",
    "# Ours\n\nFrom the **cabin**.\n\n<A>\n\nmet a mayor.\n\nrowed.",
    "# Never Have I Ever\n\nA game for all.\nPlay it often.\n\n"
    "## Mild\n- <A>\n## Bold\n* **<B>**\n+ <C>",
    "Never Have I Ever Questions\n===\n\nMild\n---\n\n1. <A>\n1. <B>\n\n   A remark.\n10) <C>",
    "Never have I ever is a party game.\n\n- [ ] <A>\n- [x] <B>\n- [X] <C>",
    "![us](us.png)\n\nhttps://example.org/x\n\n- <A>\n- [<B>](b.md)\n- <C> ![c](c.png)",
    "- Never have I ever *lost* a `shoe`.\n"
    "- Never have I ever\n  __met__ a mayor.\n- ~~No~~ <C>\n<!---->",
    "| # | Question | Level |\n|--:|---|---|\n"
    "| 1 | <A> | mild |\n| 2 | *<B>* | mild |\n| 3 | <C> |",
    "Line | By\n--- | ---\n<A> | Ann\n<B> | Ben\n\nMore:\n\n|Card|\n|---|\n|<C>|",
    "# Ours\n\nFrom the cabin.\n\n> <A>\n\n> <B>\n> <C>\n\nThanks for playing!",
    "<!-- a note\n\n- Never have I ever hidden\n-->\n- <A> <!-- old -->\n- <B>\n- <C>",
    "---\ntitle: Ours\ntags: [party]\n---\n\n<A>\n<B>\n\n**Bold**\n\n<C>",
    "## Contents\n- [Mild](#mild)\n## How to play\n1. Sit down.\n### Then\n- Drink.\n"
    "## Mild\n- <A>\n- <B>\n- <C>\n## Credits\n- Ann",
    "- **Outdoors**\n  - <A>\n    - Ann has\n  - <B>\n- Water\n    - <C>",
    f"## {NEVER}...\n\n- lost a shoe.\n- ...met a mayor.\n- **rowed**.",
    "# Ours\n\nRun it:\n\n```sh\nnpm start\n```\n\n- <A>\n- <B>\n- <C>",
    "Here you are!\n\n```\n<A>\n<B>\n<C>\n```\n\nHave fun.",
    'Here you are!\n\n```json\n["<A>", "<B>",\n"<C>"]\n```',
    "Here you are!\n\n```yaml\ncards:\n  - lost a shoe.\n  - met a mayor.\n  - rowed.\n```",
    "# Ours\n\n## 1. <A>\n\nA **good** one.\n\n## 2. <B>\n\nAnother.\n\n## 3. <C>",
    '<p align="center"><img src="a.png"></p>\n<details><summary>Mild</summary>\n\n'
    "- <A>\n- <B><br>\n- **<C>**\n</details>",
]


@pytest.mark.parametrize("name", ["a.md", "a.markdown", "a.txt"])
@pytest.mark.parametrize("form", MARKDOWN)
def test_markdown_gives_its_cards_without_the_prose(form, name):
    assert read(filled(form), name) == CARDS


@pytest.mark.parametrize(
    "card", ["Who says d**n it, d**n it?", "Kiss <name> & ____", "5 * 3 * 2", "#1 fans drink"]
)
def test_markdown_keeps_marks_that_are_part_of_a_card(card):
    assert read(f"- {card}\n- {A}", "a.md") == (card, A)


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.yaml", "a.json", "a.html", "a"])
@pytest.mark.parametrize(
    "cards",
    [
        CARDS,
        ("Drink if you snore", A, "Truth: who is late?", "Sing (loudly)"),
        ("<name> sings", "E = mc2, or drink", "Let x = 5;", "Import cheese", "Class clowns drink"),
        (f"{NEVER} typed <html> or print('hi')", f"{NEVER} written x = [1];", "Dare = sing"),
    ],
)
def test_a_plain_list_is_one_under_any_ending(cards, name):
    assert read("# Ours\n" + "\n".join(cards), name) == read("\n\n".join(cards), name) == cards


@pytest.mark.parametrize("bullet", ["    ", "- ", "  - ", "\t", "• "])
def test_a_plain_list_under_its_opening_words_is_not_taken_for_yaml(bullet):
    text = f"{NEVER}:\n{bullet}rowed.\n{bullet}@Ann sings\n{bullet}lost a shoe."
    assert read(text) == (C, "@Ann sings", A)


def test_paragraphs_are_all_cards_where_few_stand_out_as_such():
    cards = ("Drink if you snore", A, "Sing a song")
    assert read("# Ours\n\n" + "\n\n".join(cards), "a.md") == cards


def test_a_sheet_with_headings_is_one_under_any_ending():
    assert read("id,text\n" + "\n".join(f"7,{card}" for card in CARDS)) == CARDS


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.json", "a.yaml", "a.js"])
@pytest.mark.parametrize(
    ("form", "kind"),
    [
        ("<!-- saved -->\n<!DOCTYPE html>\n<title>Ours</title>\n<A>\n<B>\n<C>", "a web page"),
        ("<ul>\n  <li><A></li>\n  <li><B></li>\n</ul>", "a web page"),
        ("<A><br>\n<B><br />", "a web page"),
        ('<?xml version="1.0"?>\n<cards><card><A></card></cards>', "XML"),
        ('// Ours\nexport const cards = [\n  "<A>",\n  "<B>",\n];', "source code"),
        ("const cards: string[] = ['<A>', '<B>']", "source code"),
        ('module.exports = {\n  mild: ["<A>"]\n}', "source code"),
        ('import random\n\nCARDS = ["<A>"]\n\ndef deal():\n    return CARDS[0]', "source code"),
        ('class Deck {\n  String[] cards = {\n    "<A>"\n  };\n}', "source code"),
        ("INSERT INTO cards (text) VALUES\n('<A>'),\n('<B>');", "source code"),
    ],
)
def test_what_is_plainly_something_else_is_refused_by_name(form, kind, name):
    with pytest.raises(BadInput, match=f"{name} is {kind}"):
        read(filled(form), name)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.yaml", "mild:\n  - One\n - Two", "a.yaml line 3 is not valid YAML"),
        ("a.yaml", '- One\n- "Two\n- Three\n', "a.yaml line 2 is not valid YAML"),
        ("a.yaml", "- &a [*a]", r"a.yaml uses \*a before it is set"),
        ("a.yaml", "title: Our party deck", "has no cards"),
        ("a.yaml", f"mild:\n- One\n- {'X' * 301}", '"mild" entry 2: the card is 301'),
        ("a.md", "|n|text|\n|-|-|\n\x1b[1m|1|One|", "a.md line 3 has a control character"),
        ("a.md", f"# Ours\n\n- One\n- {'X' * 301}", "a.md line 4: the card is 301"),
        ("a.json", '{"fr": ["Un"], "it": ["Uno"]}', "is in fr, it, but not in the box's language"),
    ],
)
def test_a_fault_is_named_with_its_place(name, text, message):
    with pytest.raises(BadInput, match=message):
        read(text, name)


def test_a_yaml_tag_runs_nothing(tmp_path):
    text = f"- !!python/object/apply:os.mkdir ['{tmp_path}/made']"
    assert (len(read(text, "a.yaml")), list(tmp_path.iterdir())) == (1, [])


PIECES = st.sampled_from(
    [*"#-*•1.:|>\\\"'[]{}, ", "...", "**a**", "sing", "Mild", NEVER, "text", "<ul>", "```", "x = ["]
)


@given(st.lists(st.lists(PIECES, min_size=1, max_size=5).map("".join), min_size=1, max_size=4))
def test_any_cards_read_back_from_the_text_that_the_editor_shows(typed):
    cards = read(json.dumps([A, *typed]))[1:] or (A,)
    assert read(as_text(cards, NEVER, "en")) == cards


@pytest.mark.parametrize("language", ["en", "de", "es"])
def test_opening_words_never_make_a_card_too_long(language):
    [card] = read("x" * 300, lead_in=LIKELY)
    assert read(card, language=language, lead_in=LIKELY) == (f"{LIKELY} {'x' * 300}",)


def test_check_reads_a_deck_in_the_boxs_language(tmp_path):
    (deck := tmp_path / "ours.yml").write_text(yaml.safe_dump(TRANSLATED[0]))
    (config := tmp_path / "box.toml").write_text('language = "de"')

    def cards(*arguments, **env):
        result = CliRunner().invoke(main, ["check", str(deck), "--json", *arguments], env=env)
        return tuple(json.loads(result.stdout)["cards"])

    assert cards() == cards(TABLEBOX_CONFIG="gone.toml") == (A, C)
    assert cards("--config", str(config)) == cards(TABLEBOX_CONFIG=str(config)) == GERMAN
    config.write_text('language = "de"\n[oddshot]\nnever_have_i_ever = "ours.yml"')
    resolved = json.loads(CliRunner().invoke(main, ["check", str(config), "--json"]).stdout)
    assert tuple(resolved["oddshot"]["never_have_i_ever"]) == GERMAN
