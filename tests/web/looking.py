"""Measures type sizes, cut text and hidden things, as Chromium lays the page out.

Set TABLEBOX_SHOTS to a folder to get a screenshot of each look.
"""

import os
from itertools import count

from playwright.sync_api import expect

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
            const { x, y, width, height } = it.getBoundingClientRect();
            const reach = it.matches(".roster") ? it.scrollHeight : height;  // a list to scroll
            if (isFrame) frames.push(new DOMRect(x, y, width, reach));
        }
        const spills = frame => Math.max(frame.left - ink.left, ink.right - frame.right,
            frame.top - ink.top - ink.height / 6, ink.bottom - frame.bottom - ink.height / 6) > 1;
        if (frames.some(spills)) found.cut.push(words);
    }
    for (const button of document.querySelectorAll("body:not(:has(dialog[open])) nav button")) {
        const { x, y, width, height } = button.getBoundingClientRect();
        const hit = document.elementFromPoint(x + width / 2, y + height / 2);
        if (width && hit && hit != button && !scrollY) found.hidden.push(button.textContent);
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


def looker(test_name):
    """Checks the page on each screen. The button must be where it was the last time."""
    places, shots = {}, count()

    def look(visitor, screens=SCREENS):
        with visitor.at_the_box():
            pass
        for screen, least in screens:
            visitor.page.set_viewport_size({key: screen[key] for key in ("width", "height")})
            found = visitor.page.evaluate(MEASURE)
            if folder := os.environ.get("TABLEBOX_SHOTS"):
                name = f"{test_name}-{screen['width']}-{next(shots):02}"
                visitor.page.screenshot(path=f"{folder}/{name}.png")
            assert min(found["sizes"])[0] >= least, min(found["sizes"])
            assert not found["cut"] + found["hidden"], (screen, found["cut"], found["hidden"])
            visitor.page.evaluate("scrollTo(0, 1e6)")
            expect(visitor.turn).to_be_in_viewport(ratio=1)
            expect(visitor.button).to_be_in_viewport(ratio=1)
            place = visitor.button.bounding_box()
            assert places.setdefault(screen["width"], place) == place
            visitor.page.evaluate("scrollTo(0, 0)")

    return look
