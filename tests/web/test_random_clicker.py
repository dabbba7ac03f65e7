"""Two devices click at random, with double taps, reloads and lost connections.

The whole run is TABLEBOX_CLICKS=2000, which takes minutes. The default is how that begins.
"""

import os
from collections import Counter
from random import Random

import pytest

from firmware_host.rules.answers import Reply
from firmware_host.table.match.match import seat_asked
from tests.web.agreement import wait_to_agree
from tests.web.stage import PHONE

GAMES = ["yacht", "oddshot", "ten_thousand", "pig"]
ACTIONS = int(os.environ.get("TABLEBOX_CLICKS", 320)) // len(GAMES)  # from each
# Both devices still lay the page out and find what is under a finger, but paint nothing.
UNSEEN = "addEventListener('DOMContentLoaded', () => (document.body.style.opacity = 0))"
CONFIG = """players = ["Ann", "Ben", "Cy"]
[spot]
rounds = 1
[oddshot]
forfeit = "points"
[pig]
goal = 20
"""
HABITS = {"tap": 66, "double": 16, "race": 6, "type": 4, "select": 4, "reload": 2, "cut": 2}
NAMES = ["Ann", "ben", "Di", "Ed, Flo", "<b>", " "]
# Most go to the game, or it would never get far. Also gives whose turn the page says it is.
AIM = """([where, which]) => {
    const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
    const places = dialog
        ? [[.25, "[data-closes], #games button"], [.45, "#tabs button"], [1, "button"]]
        : [[.25, "#roll"], [.5, "#faces button"], [.9, ":is(#news, #cards) button"], [1, "button"]];
    const usable = selector => [...(dialog ?? document).querySelectorAll(selector)].filter(
        it => it.checkVisibility() && it.ariaDisabled != "true");
    const all = [places.find(([odds]) => where < odds)[1], "#roll", "button"].map(usable);
    const some = all.find(found => found.length), control = some[Math.floor(which * some.length)];
    const middle = () => (({x, y, width, height}) => [x + width / 2, y + height / 2])(
        control.getBoundingClientRect());
    if (!control.contains(document.elementFromPoint(...middle()))) {
        control.scrollIntoView({block: "center"});
        dispatchEvent(new Event("scroll"));
    }
    return [middle(), document.querySelector("#turn .badge").textContent - 1];
}"""
FILL = """([selector, which, what]) => {
    const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
    const all = [...top.querySelectorAll(selector)].filter(it => it.checkVisibility());
    const it = all[Math.floor(which * all.length)];
    if (!it || it.id == "setting family") return;
    it.value = it.options ? it.options[Math.floor(what * it.options.length)].value : what;
    for (const type of ["input", "change"]) it.dispatchEvent(new Event(type, {bubbles: true}));
    if (!it.options) it.form.requestSubmit();
}"""


def noting_moves(table):
    """The seat of each move that an input makes."""
    seats, handle = [], table.handle

    def handle_and_note(happening, at):
        table.advance(at)
        match = table.referee.match
        before = match and (match.steps_taken, seat_asked(match.game))
        handle(happening, at)
        if match and match.steps_taken > before[0] and isinstance(match.step.answer, Reply):
            seats.append(before[1])

    table.handle = handle_and_note
    return seats


@pytest.mark.parametrize("game", GAMES)
def test_the_page_keeps_up_and_no_move_is_made_for_the_wrong_player(
    visit, another, tmp_path, tireless, game
):
    still = {"reduced_motion": "reduce"}
    laptop = visit(game, "Ann,Ben,Cy", config=CONFIG, state=tmp_path / "state", window=still)
    devices, box, luck = [laptop, another(laptop, PHONE | still)], laptop.box, Random(game)
    moves, tally = noting_moves(box.rig.box.table), Counter()

    for device in devices:
        device.page.add_init_script(UNSEEN)
        device.page.on("filechooser", lambda chooser: None)  # so that none opens
        device.open(box.url)

    def aim(device):
        return device.page.evaluate(AIM, [luck.random(), luck.random()])

    def tap(device, point, meant_for, after_ms=None):
        moves.clear()
        device.tap_at(point, after_ms=after_ms)
        device.round_trip()
        assert set(moves) <= {meant_for}, f"action {tally['actions']}"
        tally["moves"] += len(moves)

    def a_moment_passes(*watching):
        with box.in_hand() as rig:
            rig.wait(0.15)
        for device in watching:
            device.round_trip()

    for habit in luck.choices([*HABITS], [*HABITS.values()], k=max(ACTIONS, 500))[:ACTIONS]:
        tally["actions"] += 1
        device, other = luck.sample(devices, 2)
        if habit == "tap":
            tap(device, *aim(device))
        elif habit in ("double", "race"):
            second = device if habit == "double" else other
            aimed = aim(second)
            with box.paused():
                tap(device, *(aimed if second is device else aim(device)))
                a_moment_passes(second)
                tap(second, *aimed, after_ms=150)
        elif habit == "type":
            device.page.evaluate(FILL, ["input, textarea", luck.random(), luck.choice(NAMES)])
        elif habit == "select":
            device.page.evaluate(FILL, ["select", luck.random(), luck.random()])
        elif habit == "reload":
            device.page.reload()
            device.page.locator("html[lang]").wait_for()
        else:
            device.page.evaluate("way => isCut = way", luck.choice(["in", "out"]))
            device.tap_at(aim(device)[0])
            device.hang_up()
            device.reconnect()
        with box.in_hand() as rig:
            rig.let_it_pass()
            if rig.status["timer"] is not None:
                rig.wait(9)
        for device in devices:
            wait_to_agree(device)
    assert tally["moves"] > ACTIONS / 20, tally
