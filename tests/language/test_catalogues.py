"""The committed catalogues, and the tool that keeps them. To mend a failure: `make catalogues`."""

import ast
import re

import pytest
from babel.messages.catalog import Catalog
from click.testing import CliRunner

from firmware_host import language
from firmware_host.language import CATALOGUES, languages, speak, tr, trn
from tools import catalogues

each_catalogue = pytest.mark.parametrize(
    "file", sorted(CATALOGUES.glob("*.po")), ids=lambda file: file.stem
)
# What has to be typed, or found on the dial, just as it is.
VERBATIM = r"hw/\S+\.sh|--\w+|\b[a-z]+\.[a-z]+\b|\[\w+\]|tablebox doctor|\bEND\b"


def keys(catalogue):
    return {(message.context, *catalogues.forms(message.id)) for message in catalogue if message.id}


def test_every_language_has_its_source():
    assert {"de", "es"} <= {file.stem for file in CATALOGUES.glob("*.po")} == set(languages()[1:])


@each_catalogue
def test_a_catalogue_is_fresh_complete_and_compiled(file, messages):
    catalogue = catalogues.read(file)
    assert keys(catalogue) == keys(messages)
    assert list(catalogues.faults(catalogue)) == []
    assert file.with_suffix(".mo").read_bytes() == catalogues.compiled(catalogue)


@each_catalogue
def test_commands_and_settings_are_quoted_as_they_are(file):
    for message in filter(lambda message: message.id, catalogues.read(file)):
        for quoted in re.findall(VERBATIM, catalogues.forms(message.id)[0]):
            assert all(quoted in form for form in catalogues.forms(message.string))


def test_no_marked_message_escapes_extraction(messages):
    """As one might that is nested in another, or in an f-string."""
    marked = set()
    for file in catalogues.SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            match node:
                case ast.Call(ast.Name("tr" | "trn" | "translatable"), [ast.Constant(text), *_]):
                    marked.add(text)
                case ast.Call(ast.Name("trc"), [_, ast.Constant(text)]):
                    marked.add(text)
    assert marked == {key[1] for key in keys(messages)}


class Desk:
    """A translator's, with a German catalogue of whatever messages a test gives it."""

    def __init__(self, folder, monkeypatch):
        self.file, self.messages = folder / "de.po", ["{name} rolls", ("{n} die", "{n} dice")]
        monkeypatch.setattr(language, "CATALOGUES", folder)
        monkeypatch.setattr(catalogues, "extract", self._extract)
        assert self.run("de").exit_code == 1
        self.edit('rolls"\nmsgstr ""', 'rolls"\nmsgstr "{name} würfelt"')
        self.edit('[0] ""\nmsgstr[1] ""', '[0] "{n} Würfel"\nmsgstr[1] "{n} Würfel"')

    def _extract(self):
        found = Catalog()
        for message in self.messages:
            found.add(message, locations=[("game.py", 0)])
        return found

    def edit(self, old, new):
        text = self.file.read_text("utf-8")
        assert old in text
        self.file.write_text(text.replace(old, new), "utf-8")

    def run(self, *codes):
        return CliRunner().invoke(catalogues.main, codes)


@pytest.fixture
def desk(tmp_path, monkeypatch):
    return Desk(tmp_path, monkeypatch)


def test_a_finished_catalogue_is_left_as_it_is_and_holds_no_date(desk):
    desk.edit("# tablebox", "# By Erika")
    before = desk.file.read_text("utf-8")
    assert desk.run().exit_code == 0
    assert desk.file.read_text("utf-8") == before
    assert not re.search(rb"\d{4}", desk.file.with_suffix(".mo").read_bytes())
    speak("de")
    assert (tr("{name} rolls", name="Ann"), trn("{n} die", "{n} dice", 2)) == (
        "Ann würfelt",
        "2 Würfel",
    )


@pytest.mark.parametrize(
    ("slip", "complaint"),
    [
        ("", "not translated"),
        ("{Name} würfelt", "slots differ"),
        ("würfelt", "slots differ"),
        ("{name:d} würfelt", "slots differ"),
        ("{name würfelt", "brace"),
    ],
)
def test_a_faulty_translation_is_named_and_said_in_english(desk, slip, complaint):
    desk.edit("{name} würfelt", slip)
    result = desk.run()
    assert result.exit_code == 1
    assert re.match(rf"de.po: '{{name}} rolls': .*{complaint}", result.output)
    speak("de")
    assert tr("{name} rolls", name="Ann") == "Ann rolls"


def test_only_a_singular_may_spell_its_number_out(desk):
    desk.edit('[0] "{n}', '[0] "ein')
    assert desk.run().exit_code == 0
    desk.edit('[1] "{n}', '[1] "viele')
    assert "slots differ" in desk.run().output


def test_a_reworded_message_keeps_its_old_translation_for_checking(desk):
    desk.messages[0] = "{name} rolls!"
    assert "'{name} rolls!': marked fuzzy" in desk.run().output
    assert "{name} würfelt" in desk.file.read_text("utf-8")


def test_a_broken_catalogue_is_not_overwritten(desk):
    desk.edit('msgstr "{name}', 'msgsrt "{name}')
    before = desk.file.read_bytes()
    assert "de.po is left as it was" in desk.run().output
    assert desk.file.read_bytes() == before


@pytest.mark.parametrize("code", ["en", "french", "../fr"])
def test_only_a_new_languages_code_starts_a_catalogue(desk, code):
    assert desk.run(code).exit_code == 2
    assert languages() == ["en", "de"]
