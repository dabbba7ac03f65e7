"""A deck in Markdown: its lists and tables, without the prose around them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.token import Token
from msgspec import Struct

from firmware_host.errors import BadInput
from firmware_host.games.oddshot.decks.card_tables import Row, table_entries
from firmware_host.games.oddshot.decks.fragments import LIST_MARKER, opens_as_a_card
from firmware_host.games.oddshot.decks.labels import names_a_note
from firmware_host.games.oddshot.decks.source import Candidate, Source

MOST_LINES = LONGEST_LINE = 20_000
MOST_MARKS = 50_000  # of links, emphasis and so on, each of which takes time to pair up
DEEPEST = 20
UNSEEN = r"(?m)<!--(?s:.*?)(?:-->|\Z)|^\[\^\w+\]:.*|\[\^\w+\]"  # comments and footnotes
TAG = r"(?i)</?(?:[abipsu]|br|em|strong|span|su[bp]|small|img|div|center|details|summary|h\d)\b"
TASK_BOX = r"^\[[ xX]\]\s+"
ADDRESS = r"(?:https?://|www\.)\S+"

# "aside" is what is no card unless it opens as one: a heading, a group's name, a remark.
Role = Literal["item", "prose", "code", "aside"]


class Block(Struct):
    role: Role
    entries: list[Candidate]

    def cards(self) -> list[Candidate]:
        return [entry for entry in self.entries if opens_as_a_card(entry.text)]

    def is_terse(self) -> bool:
        """Fragments, questions or a list's lines, which no introduction is made of."""
        lines = [entry.text for entry in self.entries]
        return all(t[0].islower() or t[-1] == "?" or re.match(LIST_MARKER, t) for t in lines)


def markdown_entries(
    text: str, source: Source, fenced: Callable[[str], Iterable[Candidate]]
) -> Iterator[Candidate]:
    """`fenced` reads what a code fence holds."""
    tokens = _tokens(text, source)
    blocks = list(_blocks(tokens, source, fenced))
    has_headings = any(token.type == "heading_open" for token in tokens)
    for block in _unmarked_lists(blocks, has_headings=has_headings):
        block.role = "item"
    for block in blocks:
        yield from block.entries if block.role == "item" else block.cards()


def _unmarked_lists(blocks: Sequence[Block], *, has_headings: bool) -> list[Block]:
    """The paragraphs or fences that have a card on each line."""
    prose = [block for block in blocks if block.role == "prose" and block.entries]
    items = sum(len(block.entries) for block in blocks if block.role == "item")
    listed = [at for at, block in enumerate(prose) if block.cards() or block.is_terse()]
    in_lists = sum(len(prose[at].entries) for at in listed)
    if items and 2 * items >= in_lists:
        return [block for block in prose if len(block.cards()) > 1]
    if listed:  # a document has a few words before and after its cards
        is_document = has_headings and 2 * in_lists > sum(len(block.entries) for block in prose)
        return prose[listed[0] : listed[-1] + 1] if is_document else prose
    if any(block.cards() for block in blocks):
        return []
    return [block for block in blocks if block.role == "code"] or prose


def _tokens(text: str, source: Source) -> list[Token]:
    lines, marks = text.split("\n"), sum(map(text.count, "[]*_~`<>&!\\"))
    if len(lines) > MOST_LINES or marks > MOST_MARKS or max(map(len, lines)) > LONGEST_LINE:
        raise BadInput(
            f"{source.name} has too much Markdown. Keep it to {MOST_LINES:,} lines of up to "
            f"{LONGEST_LINE:,} characters, and {MOST_MARKS:,} marks such as * and [."
        )
    for number, line in enumerate(lines, 1):
        if "\x1b" in line:  # a terminal's colour code, which would shift a table's columns
            raise BadInput(f"{source.name} line {number} has a control character. Retype it.")
    parser = MarkdownIt("commonmark", {"maxNesting": 2 * DEEPEST + 2})
    parser.enable(["table", "strikethrough"]).disable(["code", "html_block"])
    tokens = parser.parse(re.sub(UNSEEN, lambda found: "\n" * found[0].count("\n"), text))
    if any(token.level > 2 * DEEPEST for token in tokens):
        raise BadInput(f"{source.name} is nested too deeply. Keep it to {DEEPEST} levels.")
    return tokens


def _blocks(
    tokens: Sequence[Token], source: Source, fenced: Callable[[str], Iterable[Candidate]]
) -> Iterator[Block]:
    notes = ""  # the tag of the heading above a section such as "How to play"
    parents: list[Block] = []  # the list items that are open
    rows: list[Row] = []
    for at, token in enumerate(tokens):
        line, opener = token.map[0] + 1 if token.map else 0, tokens[at - 1]
        match token.type:
            case "tr_open":
                rows.append((line, []))
            case "inline" if opener.type in ("th_open", "td_open"):
                rows[-1][1].append(" ".join(_lines(token)))
            case "table_close":
                if not notes and rows[1:]:
                    yield Block("item", table_entries(rows[0][1], rows[1:], source))
                rows = []
            case "fence":
                inside = list(fenced("\n" * line + token.content))
                is_a_deck = any(opens_as_a_card(entry.text) for entry in inside)
                yield Block("item" if is_a_deck else "code", inside)
            case "list_item_open":
                is_a_remark = any(parent.cards() for parent in parents)
                if parents:
                    parents[-1].role = "aside"
                parents.append(Block("aside" if notes or is_a_remark else "item", []))
                yield parents[-1]
            case "list_item_close":
                parents.pop()
            case "inline" if tokens[at - 2].type == "list_item_open":
                parents[-1].entries += _item(token, line)
                if _is_a_link(token):
                    parents[-1].role = "aside"
            case "inline" if opener.type == "heading_open" and opener.markup != "-":
                title = " ".join(_lines(token))
                if not notes or opener.tag <= notes:
                    notes = opener.tag if names_a_note(title) and opener.tag != "h1" else ""
                yield Block(
                    "aside", [] if opener.tag == "h1" else [Candidate(f"line {line}", title)]
                )
            case "inline":
                lines = enumerate(_lines(token), line)
                entries = [
                    Candidate(f"line {n}", words) for n, words in lines if _is_wording(words)
                ]
                is_aside = notes or parents or _is_a_link(token) or _is_a_label(token)
                yield Block("aside" if is_aside else "prose", entries)


def _item(token: Token, line: int) -> list[Candidate]:
    """Its lines are one wrapped card, unless one of them has only lost its bullet."""
    cards: list[list[str]] = []
    for words in _lines(token):
        if not cards or (opens_as_a_card(words) and words[0].isupper()):
            cards.append([])
        cards[-1].append(words)
    return [Candidate(f"line {line}", re.sub(TASK_BOX, "", " ".join(card))) for card in cards]


def _is_a_link(token: Token) -> bool:
    return bool(re.fullmatch(rf"\[[^]]*\][(\[]\S*[)\]]|<?{ADDRESS}", token.content))


def _is_a_label(token: Token) -> bool:
    return bool(re.fullmatch(r"\*\*[^*\n]+\*\*:?", token.content))


def _is_wording(line: str) -> bool:
    return bool(line) and not (line[0] == "#" or line[-1] == ":" or re.search(ADDRESS, line))


def _lines(token: Token) -> list[str]:
    """Its words, without pictures, tags, addresses or what is struck out."""
    parts, is_hidden, stars = [""], False, 0
    for part in token.children or ():
        if part.markup in ("~~", "autolink"):
            is_hidden = part.nesting > 0
        elif part.type in ("softbreak", "hardbreak"):
            parts.append("\n")
        elif part.type == "html_inline":
            is_tag = re.match(TAG, part.content)  # unlike "<name>"
            parts.append(" " * part.content.startswith("<br") if is_tag else part.content)
        elif part.type in ("text", "code_inline") and not is_hidden:
            parts.append(part.content)
        elif "*" in part.markup and (parts[-1][-1:].isalpha() if part.nesting > 0 else stars):
            parts.append(part.markup)  # as in "d**n it, d**n it"
            stars += part.nesting
    return [line.strip() for line in "".join(parts).split("\n")]
