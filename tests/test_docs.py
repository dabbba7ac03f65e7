"""The manual's links lead somewhere, and its list of what is public keeps up with the code."""

import re
from pathlib import Path

import pytest

from firmware_host.cli import COMMANDS, main
from firmware_host.doctor.finding import Finding
from firmware_host.readers.camera.scoring import Accuracy

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "hw/README.md", *sorted(ROOT.glob("docs/*.md"))]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links(page):
    def is_broken(link):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        return not target.exists() or bool(anchor and anchor not in anchors(target))

    links = re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text("utf-8"))
    assert list(filter(is_broken, links)) == []


def quoted_in_scripting():
    """The words that the page sets as code."""
    quotes = re.findall(r"`([^`\n]+)`", (ROOT / "docs/scripting.md").read_text("utf-8"))
    return set(" ".join(quotes).split())


def test_scripting_lists_every_command_and_option():
    commands = [main, *(main.get_command(None, name) for name in COMMANDS)]
    spellings = {option for c in commands for param in c.params for option in param.opts}
    options = {spelling for spelling in spellings if spelling.startswith("--")}
    assert {*COMMANDS, *options} - quoted_in_scripting() == set()


@pytest.mark.parametrize("report", [Finding, Accuracy])
def test_scripting_lists_the_keys_of_a_report(report):
    assert set(report.__struct_fields__) - quoted_in_scripting() == set()
