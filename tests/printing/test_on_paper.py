"""The sheets as Chromium lays them out and prints them, with real fonts."""

import re
from typing import get_args

import pytest
from click.testing import CliRunner

from firmware_host.cli import main
from firmware_host.rules.oddshot.board import Kind
from tests.rig import write_board
from tests.web.stage import CHROMIUM, chromium

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="needs Debian's chromium")

PIXELS_A_MM = 96 / 25.4
# Words that come within 8 mm of the paper's edge, or whose middles run into other words.
MISFITS = """() => {
    const paper = document.documentElement.getBoundingClientRect(), edge = 8 * 96 / 25.4;
    const boxes = [...document.querySelectorAll('text')].map(text => {
        const {left, right, top, bottom, height} = text.getBoundingClientRect();
        return {text, left, right, top: top + height / 4, bottom: bottom - height / 4};
    });
    const meet = (a, b) =>
        a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const strays = a =>
        a.left < edge || a.right > paper.width - edge || a.bottom > paper.height - edge;
    const misfits = boxes.filter(a => strays(a) || boxes.some(b => a != b && meet(a, b)));
    return misfits.map(a => a.text.textContent);
}"""


@pytest.fixture(scope="module")
def page():
    with chromium() as browser:
        yield browser.new_page()


def print_kit(folder, config, *options):
    (folder / "box.toml").write_text(config, encoding="utf-8")
    files = ["--config", str(folder / "box.toml"), "--out", str(folder / "kit")]
    result = CliRunner().invoke(main, ["print", *files, *options])
    assert result.exit_code == 0, result.stderr
    return sorted((folder / "kit").iterdir())


@pytest.mark.parametrize(("size", "forfeit"), [(8, "sips"), (38, "sips"), (100, "points")])
def test_the_longest_words_fit_on_the_shortest_paper(page, tmp_path, size, forfeit):
    rules = [f'kind = "drink", sips = 20, text = "{letter * 120}"' for letter in "WЖi" * 9]
    kinds = [kind for kind in get_args(Kind) if kind not in ("start", "cannon")]
    squares = [rules[0], 'kind = "cannon", move = -7', *kinds, *rules][: size - 1]
    config = write_board(tmp_path, *squares, size=size) + f'forfeit = "{forfeit}"'
    options = "--paper", "letter", "--players", f"{'W' * 60},{'Al ' * 20},Maximiliana"
    for path in print_kit(tmp_path, config, *options):
        page.goto(path.as_uri())
        assert page.evaluate(MISFITS) == [], path.name


def test_a_browser_prints_each_sheet_on_one_page_and_true_to_size(page, tmp_path):
    for path in print_kit(tmp_path, ""):
        page.goto(path.as_uri())
        assert page.evaluate(MISFITS) == [], path.name
        ruler = page.evaluate("document.getElementById('ruler').getBoundingClientRect().width")
        assert ruler / PIXELS_A_MM == pytest.approx(100, abs=0.3)
        pdf = page.pdf(prefer_css_page_size=True)
        [points] = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf)
        assert sorted(float(p) * 25.4 / 72 for p in points) == pytest.approx([210, 297], abs=0.5)
