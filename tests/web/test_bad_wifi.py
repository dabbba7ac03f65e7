"""Each kind of request: with the connection down, lost on its way, and with its reply lost."""

import pytest
from playwright.sync_api import expect

from tests.web.agreement import wait_to_agree
from tests.web.stage import PHONE
from tests.web.wire import ANOTHER_DEVICE, until

PEOPLE = 'players = ["Ann", "Ben"]\n'
PENDING = "[aria-busy]"


def deck(rig):
    return rig.box.settings.of_game["oddshot"].most_likely.get()


def steps(rig):
    return len(rig.box.snapshot.recent)


def write_a_deck(visitor):
    visitor.click("Settings", "Most likely to")
    visitor.page.locator("textarea").fill("sing")
    visitor.page.get_by_label("What to call it").fill("Mine")


# Each gets ready, and gives the asking, what it changes on the box, and any field typed in.


def tap(visitor):
    return visitor.button.tap, steps, None


def hold(visitor):
    return lambda: visitor.click("Hold"), lambda rig: rig.status["awaiting"], None


def choose(visitor):
    visitor.throw(5)
    return lambda: visitor.click("Bank"), lambda rig: rig.column("score"), None


def throw(visitor):
    visitor.hang_up()
    visitor.enter(5)
    visitor.reconnect()
    return lambda: visitor.click("Those are all the dice"), steps, None


def type_a_name(visitor):
    visitor.menu("Rename", "Ann")
    (field := visitor.page.locator("#spelling input")).fill("Anna")
    return lambda: field.press("Enter"), lambda rig: rig.game.seats.names, field


def start(visitor):
    visitor.click("New game")
    return lambda: visitor.click("Start Yacht"), lambda rig: rig.game.name, None


def bring_back(visitor):
    visitor.throw(5)
    visitor.click("New game", "Start Pig", "Start the new game")
    expect(visitor.page.locator("#bring-back")).to_be_visible()
    return lambda: visitor.click("Bring back"), lambda rig: rig.game.at_stake, None


def add(visitor):
    visitor.click("New game")
    (field := visitor.page.locator("#setup .people > form input")).fill("Cy")
    return lambda: field.press("Enter"), lambda rig: rig.config.names, field


def tick(visitor):
    visitor.click("New game")
    return lambda: visitor.click("Ben"), lambda rig: rig.config.names, None


def change(visitor):
    visitor.click("Settings")
    (family := visitor.page.get_by_label("Family mode")).wait_for()
    return lambda: family.select_option("True"), lambda rig: rig.box.settings.family, None


def reset(visitor):
    visitor.click("Settings")
    visitor.page.get_by_label("Forfeit", exact=True).select_option("points")
    asking = lambda: visitor.click("Put all back", "Put all back")  # noqa: E731
    return asking, lambda rig: rig.box.settings.of_game["oddshot"].forfeit, None


def keep(visitor):
    write_a_deck(visitor)
    return lambda: visitor.click("Save and use"), deck, visitor.page.locator("textarea")


def remove(visitor):
    write_a_deck(visitor)
    visitor.click("Save and use")
    expect(visitor.page.locator(".standing")).to_contain_text("Saved")
    return lambda: visitor.click("Remove", "Remove"), deck, None


KINDS = [tap, hold, choose, throw, type_a_name, start, bring_back, add, tick, change, reset]


@pytest.mark.parametrize("ready", [*KINDS, keep, remove])
def test_it_acts_once_or_says_that_it_failed(visit, tmp_path, ready):
    visitor = visit("pig", config=PEOPLE, state=tmp_path / "state", window=PHONE)
    page, (asking, effect, field) = visitor.page, ready(visitor)
    wait_to_agree(visitor)

    def in_the_box():
        with visitor.box.in_hand() as rig:
            return effect(rig)

    before, typed = in_the_box(), field and field.input_value()

    def nothing_has_changed():
        wait_to_agree(visitor)
        assert (in_the_box(), field and field.input_value()) == (before, typed)
        assert ready is remove or "Saved" not in page.locator("body").inner_text()

    visitor.hang_up()
    asking()
    expect(visitor.notice).to_contain_text("nothing was changed")
    expect(visitor.notice).to_be_in_viewport(ratio=1)
    visitor.reconnect()
    expect(visitor.notice).to_be_empty()
    nothing_has_changed()

    page.evaluate("isCut = 'out'")
    asking()
    expect(page.locator(PENDING)).to_have_count(1)
    visitor.hang_up()
    visitor.reconnect()
    expect(visitor.notice).to_contain_text("did not confirm")
    nothing_has_changed()

    page.evaluate("isCut = 'in'")
    asking()
    until(lambda: in_the_box() != before)
    after = in_the_box()
    visitor.hang_up()
    expect(page.locator(PENDING)).to_have_count(1)
    visitor.reconnect()
    wait_to_agree(visitor)
    expect(visitor.notice).to_be_empty()
    assert in_the_box() == after
    if ready is keep:
        expect(page.locator(".standing")).to_contain_text("Saved")


def test_a_pin_that_is_cut_off_stays_typed_and_can_be_sent_again(visit):
    phone = visit("spot", config=ANOTHER_DEVICE, window=PHONE)
    phone.click("Join in")
    phone.page.get_by_placeholder("PIN").fill(phone.box.pin)
    for way in ("out", "in"):
        phone.page.evaluate(f"isCut = '{way}'")
        phone.click("Join in")
        phone.hang_up()
        phone.reconnect()
        expect(phone.notice).to_contain_text("You are watching")
    phone.click("Join in")
    expect(phone.page.locator("#pair")).to_be_hidden()


def test_a_tab_that_was_opened_with_the_connection_down_fills_once_it_is_back(visit, tmp_path):
    visitor = visit(state=tmp_path / "state")
    visitor.click("Settings")
    visitor.page.get_by_role("button", name="Board").wait_for()
    visitor.hang_up()
    visitor.click("Board")
    expect(visitor.page.locator("#desk #notice")).to_contain_text("out of reach")
    visitor.reconnect()
    expect(visitor.page.locator(".verdict")).to_contain_text("24 squares")
