"""The page in Chromium, against the real command."""

import signal
from math import atan2, degrees

import pytest
from playwright.sync_api import expect

from tests.rig import launch_for, write_board
from tests.web.stage import CHROMIUM, Running, Visitor, chromium
from tests.web.wire import ANOTHER_DEVICE, served_box

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="needs Debian's chromium")

SPOT = ("--game", "spot", "--players", "Ann,Ben", "--seed", "1")
ONE_ROUND = "[spot]\nrounds = 1\n"
IS_LIT = "oled.getContext('2d').getImageData(0, 0, oled.width, oled.height).data.some(Boolean)"


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser, tmp_path):
    """Starts the command, and opens its page. Neither may complain of anything."""
    visitors = []

    def visit(*options, config="", **window):
        running = Running(tmp_path, *options, config=config)
        visitors.append(visitor := Visitor(browser, **window))
        visitor.running = running
        visitor.open(running.url)
        return visitor

    yield visit
    for visitor in visitors:
        visitor.page.context.close()
        status, said = visitor.running.stop()
        assert (status, visitor.complaints) == (0, [])
        assert said in ("", "tablebox: the power is back\n")


def oddshot(players="Ann,Ben"):
    return "--game", "oddshot", "--players", players, "--seed", "1"


def play_to_a_winner(visitor, press):
    for _ in range(30):
        if "win" in visitor.turn.text_content():
            return visitor.turn.text_content()
        with visitor.one_move():
            press()
    raise AssertionError("nobody won")


def test_spot_from_typed_names_to_a_winner_by_keyboard_alone(visit):
    visitor = visit("--seed", "1", config=ONE_ROUND)
    page = visitor.page
    while not page.evaluate("document.activeElement.id == 'players'"):
        page.keyboard.press("Tab")
    page.keyboard.type("Ann Lee, Ben")
    with visitor.one_move():
        page.keyboard.press("Enter")
    expect(visitor.button).to_be_focused()
    verdict = play_to_a_winner(visitor, lambda: page.keyboard.press("Space"))
    scores = visitor.scores()
    assert list(scores) == ["Ann Lee", "Ben"]
    assert all(round_1 == total for round_1, total in scores.values())
    assert verdict == f"{max(scores, key=lambda name: int(scores[name][-1]))} wins!"
    expect(page.get_by_role("status", name="The box's screen")).to_contain_text("wins!")


def test_oddshot_to_a_winner_by_touch_on_a_phone(visit, tmp_path):
    config = write_board(tmp_path, size=8)
    visitor = visit(*oddshot(), config=config, width=390, height=844, has_touch=True)
    expect(visitor.button).to_be_in_viewport(ratio=1)
    winner = play_to_a_winner(visitor, visitor.button.tap).removesuffix(" wins!")
    assert visitor.scores()[winner][0] == "0"
    expect(visitor.words).to_contain_text(f"{winner} wins!")
    expect(visitor.page.locator("#log li").first).to_contain_text(f"{winner} wins!")


def test_the_pointer_and_the_coin_agree_with_the_screen(visit, tmp_path):
    config = write_board(tmp_path, "drink", "spin", "drink", "heads_or_tails")
    visitor = visit(*oddshot("Ann,Ben,Cy"), config=config)
    page = visitor.page
    visitor.throw(2)
    seat, needle = visitor.click_and_watch(r"Seat (\d+)")
    assert needle == pytest.approx(bearing_of_seat(page, int(seat)), abs=1)
    chosen = ("Ann", "Ben", "Cy")[int(seat) - 1]
    expect(page.locator("#news")).to_contain_text(f"{chosen} sips 1")

    sides = set()
    for _ in range(2):
        visitor.throw(4)
        side, _ = visitor.click_and_watch(r"(HEADS|TAILS)\nLED")
        sides.add(side)
        state = "steady" if side == "HEADS" else "blinking"
        expect(page.locator("#led")).to_have_accessible_name(f"Coin LED: {state}")
        for look in ("lit",) if side == "HEADS" else ("lit", "", "lit"):
            page.wait_for_function("look => led.className == look", arg=look)
    assert sides == {"HEADS", "TAILS"}


def bearing_of_seat(page, number):
    """Degrees clockwise from the left, as drawn."""
    hub, badge = (
        found.bounding_box()
        for found in (page.locator("#needle circle"), page.locator(".seat circle").nth(number - 1))
    )
    left = hub["x"] + hub["width"] / 2 - badge["x"] - badge["width"] / 2
    return degrees(atan2(hub["y"] + hub["height"] / 2 - badge["y"] - badge["height"] / 2, left))


def test_the_game_survives_each_plug_being_pulled(visit):
    visitor = visit(*SPOT, config=ONE_ROUND)
    page = visitor.page
    visitor.click("Unplug the OLED")
    page.wait_for_function(f"() => !{IS_LIT}")
    visitor.throw(666, 123)
    visitor.click("Plug in the OLED")
    page.wait_for_function(f"() => {IS_LIT}")

    visitor.click("Unplug the reader")
    expect(visitor.words).to_contain_text("no reader")
    expect(page.get_by_role("button", name="6", exact=True)).to_be_disabled()
    visitor.tap()
    visitor.click("Plug in the reader")
    expect(visitor.words).not_to_contain_text("no reader")
    visitor.tap()
    visitor.throw(555)
    scores, log = visitor.scores(), page.locator("#log").text_content()
    assert int(scores["Ann"][-1]) >= 12

    visitor.click("Unplug the power")
    expect(visitor.turn).to_have_text("No power")
    assert not page.evaluate(IS_LIT)
    visitor.click("Plug in the power")
    expect(page.locator("#news .selected")).to_have_text("Resume")
    visitor.hold()
    expect(visitor.turn).to_have_text("Ben to roll")
    assert (visitor.scores(), page.locator("#log").text_content()) == (scores, log)


def test_a_family_box_offers_oddshot_only_if_the_button_is_held_at_power_on(visit):
    visitor = visit(config="family = true")
    page = visitor.page
    assert "oddshot" not in page.content().lower()
    visitor.click("Unplug the power")
    expect(visitor.turn).to_have_text("No power")
    with visitor.holding():
        page.keyboard.down("Space")
    visitor.click("Plug in the power")
    expect(page.get_by_role("button", name="Start OddShot")).to_be_visible()


def test_the_page_finds_a_restarted_box_by_itself(visit, tmp_path):
    visitor = visit(*SPOT)
    visitor.tap()
    visitor.running.stop()
    expect(visitor.page.get_by_role("alert")).to_contain_text("Trying again")
    visitor.running = Running(tmp_path, port=visitor.running.port)
    expect(visitor.words).to_contain_text("Resume")
    expect(visitor.page.get_by_role("alert")).to_be_empty()
    with visitor.one_move(), visitor.holding():
        visitor.click("Hold pick")
    expect(visitor.turn).to_have_text("Ben to roll")


def test_the_page_notices_a_box_that_falls_silent(visit):
    visitor = visit(*SPOT)
    visitor.running.process.send_signal(signal.SIGSTOP)
    try:
        expect(visitor.page.get_by_role("alert")).to_contain_text("out of reach")
    finally:
        visitor.running.process.send_signal(signal.SIGCONT)
    visitor.tap()
    expect(visitor.turn).to_have_text("Ben to roll")


def test_a_phone_watches_until_it_is_given_the_pin_and_then_stays_paired(browser, tmp_path):
    with served_box(launch_for(tmp_path, "spot", config=ANOTHER_DEVICE)) as (box, address):
        phone = Visitor(browser, width=390, height=844)
        phone.open("http://{}:{}/".format(*address))
        phone.button.click()
        expect(phone.page.get_by_role("alert")).to_contain_text("You are watching")
        assert box.snapshot.recent == ()
        phone.page.get_by_placeholder("PIN").fill(box.launch.phone_help().pin)
        phone.click("Join in")
        expect(phone.page.locator("#pair")).to_be_hidden()
        phone.page.reload()
        expect(phone.page.locator("#tray")).to_be_visible()
        phone.tap()
        expect(phone.turn).to_have_text("Ben to roll")
        phone.page.context.close()


def test_markup_stays_text_and_the_longest_words_fit_every_screen(visit, tmp_path):
    card = ("<script>alert(1)</script> &amp; <b>bold</b> " * 7)[:300].strip()
    (tmp_path / "deck.txt").write_text(card)
    names = [f"<img src=x onerror=alert({seat})>".ljust(60, "W") for seat in range(12)]
    config = write_board(tmp_path, "drink", "never_have_i_ever", size=100)
    config += 'never_have_i_ever = "deck.txt"\n'
    visitor = visit(*oddshot(",".join(names)), config=config, reduced_motion="reduce")
    page = visitor.page
    visitor.throw(2)
    expect(page.locator("#news .card")).to_have_text(card)
    assert list(visitor.scores()) == names
    assert page.locator("img[src=x], #news b, body script").count() == 0
    expect(page.locator(".piece").first).to_have_css("transition-property", "none")
    for width, height in [(390, 844), (820, 1180), (1280, 720), (3840, 2160)]:
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_function("() => news.scrollHeight <= news.clientHeight + 1")
        assert page.evaluate("document.documentElement.scrollWidth") == width
        assert width < height or page.evaluate("document.documentElement.scrollHeight") == height
    visitor.click("New game")
    visitor.click("Start Around the Spot")
    expect(page.locator("#turn p")).to_contain_text("Around the Spot")
    assert page.evaluate("standings.scrollHeight == standings.clientHeight")
