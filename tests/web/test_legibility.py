"""Type sizes, cut text and hidden things, as Chromium lays the page out on a phone and a TV.

Set TABLEBOX_SHOTS to a folder to get a screenshot of each.
"""

import os
from itertools import count

import pytest
from playwright.sync_api import expect

from tests.rig import write_board
from tests.web.stage import PHONE, TV

FIRST_NAMES = ["Ann", "Benjamin", "Charlotte", "Dev", "Eleanor", "Frederick", "Gwen", "Mohammed"]
TABLES = {
    2: FIRST_NAMES[:2],
    8: FIRST_NAMES,
    12: [f"Alexandra Montgomery {letter}{letter.lower()}" for letter in "ABCDEFGHKMNW"],
}
SCREENS = [(TV, 24), (PHONE, 14)]  # and the least type on each, in pixels
STILL = {"reduced_motion": "reduce"}
# Left out are the small print of the drawings, which the news repeats, and the end of the log.
MEASURE = """async () => {
    await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
    const found = { sizes: [], cut: [], hidden: [] };
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const isFixed = getComputedStyle(document.body).display == "grid";
    while (texts.nextNode()) {
        const [words, holder] = [texts.currentNode.data.trim(), texts.currentNode.parentElement];
        if (!words || !holder.checkVisibility() || holder.closest(".unseen, option")) continue;
        if (holder.closest("svg") && !holder.closest(".piece")) continue;
        const scale = holder.getScreenCTM?.().a ?? 1;
        found.sizes.push([parseFloat(getComputedStyle(holder).fontSize) * scale, words]);
        if (holder.closest("#log, dialog")) continue;
        const range = document.createRange();
        range.selectNode(texts.currentNode);
        const ink = range.getBoundingClientRect();
        const frames = [new DOMRect(0, -1e6, innerWidth, 1e6 + (isFixed ? innerHeight : 1e6))];
        for (let it = holder; it; it = it.parentElement) {
            const isFrame = it.matches("button") || getComputedStyle(it).overflow != "visible";
            if (isFrame) frames.push(it.getBoundingClientRect());
        }
        const spills = frame => Math.max(frame.left - ink.left, ink.right - frame.right,
            frame.top - ink.top - ink.height / 6, ink.bottom - frame.bottom - ink.height / 6) > 1;
        if (frames.some(spills)) found.cut.push(words);
    }
    for (const piece of document.querySelectorAll(".piece circle")) {
        const { x, y, width } = piece.getBoundingClientRect();
        for (const name of document.querySelectorAll("#board .name")) {
            const { left, right, top, bottom } = name.getBoundingClientRect();
            const gap = (at, low, high) => Math.max(low - at, at - high, 0);
            const gaps = [gap(x + width / 2, left, right), gap(y + width / 2, top, bottom)];
            if (Math.hypot(...gaps) < width / 2) found.hidden.push(name.textContent);
        }
    }
    return found;
}"""


@pytest.fixture
def look(request):
    """Checks the page on each screen. The button must be where it was the last time."""
    places, shots = {}, count()

    def look(visitor, screens=SCREENS):
        with visitor.at_the_box():
            pass
        for screen, least in screens:
            visitor.page.set_viewport_size({key: screen[key] for key in ("width", "height")})
            found = visitor.page.evaluate(MEASURE)
            if folder := os.environ.get("TABLEBOX_SHOTS"):
                name = f"{request.node.name}-{screen['width']}-{next(shots):02}"
                visitor.page.screenshot(path=f"{folder}/{name}.png")
            assert min(found["sizes"])[0] >= least, min(found["sizes"])
            assert (found["cut"], found["hidden"]) == ([], [])
            visitor.page.evaluate("scrollTo(0, 1e6)")
            expect(visitor.turn).to_be_in_viewport(ratio=1)
            expect(visitor.button).to_be_in_viewport(ratio=1)
            place = visitor.button.bounding_box()
            assert places.setdefault(screen["width"], place) == place
            visitor.page.evaluate("scrollTo(0, 0)")

    return look


@pytest.mark.parametrize(("players", "language"), [(2, "es"), (8, "en"), (12, "de")])
def test_oddshot(visit, look, players, language):
    visitor = visit("oddshot", TABLES[players], config=f'language = "{language}"', window=STILL)
    look(visitor)
    for awaited in ("next", "pick", "roll"):
        with visitor.at_the_box() as rig:
            while rig.status["awaiting"] != awaited:
                rig.play_on()
        look(visitor)
    visitor.page.locator("#hold").click()
    look(visitor)
    assert list(visitor.scores()) == TABLES[players]


@pytest.mark.parametrize("players", TABLES)
def test_spot(visit, look, players):
    visitor = visit("spot", TABLES[players], config="[spot]\nrounds = 6", window=STILL)
    with visitor.at_the_box() as rig:
        while not rig.status["winners"]:
            rig.dice(555 if rig.status["turn"] == TABLES[players][0] else 123)
    look(visitor)
    expect(visitor.turn).to_have_text(f"{TABLES[players][0]} wins!")


def test_markup_stays_text_and_the_longest_words_fit(visit, look, tmp_path):
    card = ("<script>alert(1)</script> &amp; <b>bold</b> " * 7)[:300].strip()
    (tmp_path / "deck.txt").write_text(card)
    names = [f"<img src=x onerror=alert({seat})>".ljust(60, "W") for seat in range(12)]
    config = write_board(tmp_path, "drink", "never_have_i_ever", size=100)
    visitor = visit(
        "oddshot", names, config=config + 'never_have_i_ever = "deck.txt"', window=STILL
    )
    visitor.throw(2)
    expect(visitor.news.locator(".card")).to_have_text(card)
    assert len(visitor.scores()) == len(names)
    assert visitor.page.locator("img[src=x], #news b, body script").count() == 0
    expect(visitor.page.locator(".piece").first).to_have_css("transition-property", "none")
    others = [(820, 1180), (1280, 720), (3840, 2160)]
    look(visitor, [*SCREENS, *(({"width": w, "height": h}, 14) for w, h in others)])


def test_a_name_that_runs_from_right_to_left_keeps_its_place_in_a_list(visit):
    visitor = visit("spot", ["דנה", "ليلى", "Cy"], config="[spot]\nrounds = 1")
    with visitor.at_the_box() as rig:
        rig.dice(666, 123, 123, *[111] * 9)
    expect(visitor.turn).to_contain_text("share the win")
    lefts = visitor.turn.evaluate("""({firstChild: text}) => [..."דلC"].map(letter => {
        const [range, at] = [new Range(), text.data.indexOf(letter)];
        range.setStart(text, at);
        range.setEnd(text, at + 1);
        return range.getBoundingClientRect().left;
    })""")
    assert lefts == sorted(lefts)


def test_the_first_menu_and_setting_up(visit, look, tmp_path):
    config = f"players = {TABLES[8]}"
    visitor = visit(config=config, state=tmp_path / "state", window=STILL)
    look(visitor)
    visitor.click("Settings")
    panels = visitor.page.locator("#panels")
    tabs = {"Settings": "Forfeit", "Players": "Gwen", "Board": "24 squares", "Never": "Type or"}
    for tab, shown in tabs.items():
        visitor.click(tab)
        expect(panels.get_by_text(shown).first).to_be_visible()
        look(visitor)
        assert panels.evaluate("it => it.scrollWidth <= it.clientWidth")
