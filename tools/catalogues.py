"""Bring each language's .po file in step with the source, and compile it to the .mo that is read.

`python -m tools.catalogues` does them all. Given a new code, such as `fr`, it starts that language.
"""

from collections.abc import Iterable, Iterator
from io import BytesIO
from pathlib import Path
from string import Formatter

import click
from babel import Locale, UnknownLocaleError
from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.frontend import parse_keywords
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po, write_po

from firmware_host import language
from firmware_host.games.registry import MORE_GAMES

SOURCE = Path(language.__file__).parents[1]
MARKERS = parse_keywords(["tr", "trn:1,2", "trc:1c,2", "translatable"])
# Each of the more games carries its own words, as a stranger's does.
FILES = [*((f"games/{name}.py", "ignore") for name in MORE_GAMES), ("**.py", "python")]
NOTE = "Translators:"  # a comment that starts so is copied to the message below it
HEADERS = ("Language", "Plural-Forms", "MIME-Version", "Content-Type", "Content-Transfer-Encoding")


class Undated(Catalog):
    """Without dates or versions, so that a file changes only when its words do."""

    @property
    def mime_headers(self) -> list[tuple[str, str]]:
        return [(name, value) for name, value in super().mime_headers if name in HEADERS]

    @mime_headers.setter
    def mime_headers(self, headers: Iterable[tuple[str, str]]) -> None:
        self._set_mime_headers(headers)


def extract(source: Path = SOURCE) -> Catalog:
    messages = Catalog()
    found = extract_from_dir(
        source, FILES, keywords=MARKERS, comment_tags=[NOTE], strip_comment_tags=True
    )
    for file, _, message, notes, context in found:
        messages.add(message, locations=[(file, 0)], auto_comments=notes, context=context)
    return messages


def read(file: Path) -> Catalog:
    with file.open("rb") as text:
        return read_po(text, locale=file.stem, abort_invalid=True)


def updated(file: Path, messages: Catalog) -> Catalog:
    """A reworded message gets its old translation, marked fuzzy. One that has gone is dropped."""
    catalogue = Undated(file.stem, header_comment="# tablebox", fuzzy=False)
    if file.exists():
        old = read(file)
        catalogue.header_comment, catalogue.mime_headers = old.header_comment, old.mime_headers
        for message in filter(lambda message: message.id, old):
            catalogue[message.id] = message
    catalogue.update(messages)
    return catalogue


def forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text or ""] if text is None or isinstance(text, str) else list(text)


def slots(text: str) -> set[tuple[str | None, ...]]:
    return {(name, *how) for _, name, *how in Formatter().parse(text) if name is not None}


def fault(message: Message) -> str | None:
    if not all(forms(message.string)):
        return "not translated"
    if message.fuzzy:
        return "marked fuzzy"
    wanted = slots(forms(message.id)[-1])
    try:
        given = [slots(form) for form in forms(message.string)]
    except ValueError:
        return "a brace is not paired"
    if given[1:]:  # a singular may spell its number out, which a voice reads better
        given[0] |= wanted & slots("{n}")
    return None if all(form == wanted for form in given) else "its slots differ from the English"


def faults(catalogue: Catalog) -> Iterator[str]:
    for message in catalogue:
        if message.id and (found := fault(message)):
            yield f"{forms(message.id)[0]!r}: {found}"


def compiled(catalogue: Catalog) -> bytes:
    """A message with a fault is left out, so that the box says it in English and plays on."""
    sound = Undated(catalogue.locale, fuzzy=False)
    sound.mime_headers = catalogue.mime_headers
    for message in catalogue:
        if message.id and not fault(message):
            sound[message.id] = message
    write_mo(file := BytesIO(), sound)
    return file.getvalue()


def refresh(file: Path, messages: Catalog) -> list[str]:
    """Rewrites a .po file and its .mo, and returns what is left for a translator to do."""
    catalogue = updated(file, messages)
    write_po(text := BytesIO(), catalogue, width=0, include_lineno=False, ignore_obsolete=True)
    file.write_bytes(text.getvalue().rstrip() + b"\n")
    file.with_suffix(".mo").write_bytes(compiled(catalogue))
    return list(faults(catalogue))


def language_code(code: str) -> str:
    try:
        known = str(Locale.parse(code))
    except (ValueError, UnknownLocaleError):
        raise click.BadParameter(f"{code} is no language code, such as fr or pt_BR.") from None
    if known == language.ENGLISH:
        raise click.BadParameter("English is the source, and needs no catalogue.")
    return known


@click.command(help=__doc__)
@click.argument("codes", nargs=-1, type=language_code)
def main(codes: tuple[str, ...]) -> None:
    folder, messages, to_do = language.CATALOGUES, extract(), []
    for file in [folder / f"{code}.po" for code in codes] or sorted(folder.glob("*.po")):
        try:
            to_do += [f"{file.name}: {found}" for found in refresh(file, messages)]
        except (PoFileError, UnicodeDecodeError) as error:
            raise click.ClickException(f"{file.name} is left as it was: {error}") from None
    if to_do:
        click.echo("\n".join(to_do))
        raise click.ClickException(f"{len(to_do)} to translate. Then run this again.")


if __name__ == "__main__":
    main()
