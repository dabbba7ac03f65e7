"""Playing in Chromium: nothing is lost and nothing misread, on a quick network or a slow one."""

import pytest
from playwright.sync_api import expect

from firmware_host.table.inputs import Meant
from tests.rig import HOARD, PIG, write_board
from tests.web.stage import PHONE
from tests.web.wire import ANOTHER_DEVICE

ONE_ROUND = "[spot]\nrounds = 1\n"
POINTS_AT = """seat => {
    const centre = ({x, y, width, height}) => [x + width / 2, y + height / 2];
    const middle = it => centre(it.getBoundingClientRect());
    const [hubX, hubY] = middle(needle.querySelector("circle"));
    const [x, y] = middle(document.querySelectorAll(".seat circle")[seat]);
    const bearing = Math.atan2(hubY - y, hubX - x) * 180 / Math.PI;
    return Math.abs(bearing - parseFloat(needle.style.rotate)) < 1;
}"""


@pytest.fixture(params=[0, 300], ids=["quick", "slow"])
def delay_ms(request):
    return request.param


def rolls(visitor):
    with visitor.at_the_box() as rig:
        return ["".join(map(str, step.answer.faces)) for step in rig.box.snapshot.recent]


def test_after_a_restart_start_asks_and_resume_comes_first_and_works(visit, rig, tmp_path):
    with_a_move = rig("spot", state=tmp_path / "state")
    with_a_move.dice(253)
    with_a_move.close()
    visitor = visit(state=tmp_path / "state")
    visitor.add("Cy, Di")
    visitor.click("Start Around the Spot")
    expect(visitor.page.locator("#question")).to_contain_text("is not finished")
    visitor.page.keyboard.press("Escape")
    first = visitor.news.get_by_role("button").first
    expect(first).to_contain_text("Resume")
    first.click()
    expect(visitor.turn).to_have_text("Ben to roll")


@pytest.mark.parametrize("title", ["Around the Spot", "OddShot"])
def test_replacing_a_game_asks_first_and_can_be_undone(visit, tmp_path, title):
    visitor = visit("spot", state=tmp_path / "state")
    visitor.throw(253)
    visitor.click("New game")
    visitor.add("Cy, Di")
    visitor.click(f"Start {title}")
    question = visitor.page.locator("#question")
    expect(question).to_have_text("Around the Spot with Ann and Ben is not finished.")
    assert rolls(visitor) == ["253"]
    visitor.click("Start the new game")
    if title == "OddShot":
        visitor.click("Play for points")
    expect(visitor.page.locator("#scores bdi")).to_have_text(["Cy", "Di"])
    visitor.click("Bring back the old game")
    expect(visitor.turn).to_have_text("Ben to roll")
    assert rolls(visitor) == ["253"]


@pytest.mark.parametrize("is_saving", [True, False])
@pytest.mark.parametrize("old", ["spot", "pig"])
def test_an_old_game_is_brought_back_from_a_game_in_a_file(visit, tmp_path, old, is_saving):
    visitor = visit(old, config=PIG, state=tmp_path / "state" if is_saving else None)
    visitor.throw(roll := {"spot": "253", "pig": "5"}[old])
    visitor.click("New game")
    visitor.add("Cy, Di")
    visitor.click("Start Pig", "Start the new game", "Bring back the old game")
    assert rolls(visitor) == [roll]
    expect(visitor.page.locator("#bring-back")).to_be_hidden()


def test_names_added_on_the_page_play_when_the_red_button_starts_the_game(visit):
    visitor = visit()
    visitor.add("Cy, Di, Ed")
    visitor.page.locator("#setup .people > form input").fill("Half-ty")
    with visitor.at_the_box() as rig:
        rig.choose("Around the Spot")
        rig.hold()
    expect(visitor.page.locator("#scores bdi")).to_have_text(["Cy", "Di", "Ed"])


def test_steady_clicks_on_the_tray_are_all_scored_though_a_throw_is_still_being_shown(visit):
    visitor = visit("spot", config=ONE_ROUND)
    visitor.throw(666, 123)
    with visitor.box.paused():
        visitor.enter(444_116)
        expect(visitor.news.locator(".tumbling").first).to_be_visible()
        visitor.enter(312)
    expect(visitor.page.locator("#log li")).to_have_count(5)
    assert rolls(visitor)[2:] == ["444", "116", "312"]


def test_half_entered_dice_go_no_further_than_their_own_throw(visit):
    visitor = visit("spot")
    visitor.enter(66)
    visitor.click("New game")
    visitor.add("Ann, Ben")
    visitor.click("Start Around the Spot")
    expect(visitor.page.locator("#entered")).to_have_text("_ _ _")
    visitor.enter(5)
    with visitor.at_the_box() as rig:
        rig.dice(111)
    expect(visitor.notice).to_contain_text("were not scored")
    visitor.throw(123)
    assert rolls(visitor) == ["111", "123"]


def test_fix_last_roll_takes_its_dice_from_the_tray(visit):
    visitor = visit("spot")
    visitor.throw(253)
    visitor.menu("Fix last roll")
    expect(visitor.news).to_contain_text("under Real dice")
    visitor.throw(661)
    assert rolls(visitor) == ["661"]


def test_hold_is_sent_whole_and_swallows_no_later_click(visit):
    visitor = visit("spot")
    visitor.click("Hold")
    expect(visitor.page.locator(".choices .selected")).to_have_text("Resume")
    visitor.button.click()
    expect(visitor.page.locator(".choices .selected")).to_have_text("Scores")
    visitor.page.keyboard.down("Space")
    visitor.page.evaluate("letTimePass()")
    expect(visitor.news.locator(".rows bdi")).to_have_text(["Ann", "Ben"])
    visitor.page.keyboard.up("Space")
    assert visitor.status["awaiting"] == "next"


def test_a_stale_click_never_answers_a_later_question(visit):
    visitor = visit("spot", "Ann,Ben,Cy")
    visitor.menu()
    end_game = visitor.news.get_by_role("button", name="End game", disabled=False).element_handle()
    with visitor.at_the_box() as rig:
        rig.choose("Resume")
        rig.hold()  # the same list, but asked anew
    expect(visitor.news.get_by_role("button", name="End game")).to_be_enabled()
    end_game.evaluate("button => button.click()")
    assert visitor.status["game"] == "spot"


def test_a_tie_and_undo_are_buttons(visit, tmp_path):
    visitor = visit("oddshot", config=write_board(tmp_path, "drink", "most_likely"), window=PHONE)
    visitor.throw(2)
    visitor.button.tap()
    visitor.click("Tie")
    expect(visitor.news).to_contain_text("All those tied sip 1")
    visitor.menu("Undo")
    expect(visitor.news).to_contain_text("Who got most votes?")


def test_a_phone_is_asked_for_the_pin_where_it_touches_and_then_stays_paired(visit):
    phone = visit("spot", config=ANOTHER_DEVICE, window=PHONE)
    phone.button.tap()
    field = phone.page.get_by_placeholder("PIN")
    expect(field).to_be_focused()
    expect(field).to_be_in_viewport(ratio=1)
    field.fill("no")
    phone.click("Join in")
    expect(phone.page.locator("#pair")).to_contain_text("That is not the PIN")
    assert rolls(phone) == []
    field.fill(phone.box.pin)
    phone.click("Join in")
    expect(field).to_be_hidden()
    phone.page.reload()
    expect(phone.page.locator("#tray")).to_be_visible()
    phone.tap()
    expect(phone.turn).to_have_text("Ben to roll")


class TestOnAnyNetwork:
    @pytest.fixture
    def delay_ms(self):
        return 0

    def test_a_game_from_typed_names_to_a_winner_by_keyboard_alone(self, visit):
        visitor = visit(config=ONE_ROUND)
        page = visitor.page
        while not page.evaluate("document.activeElement.matches('input')"):
            page.keyboard.press("Tab")
        page.keyboard.type("Ann Lee, Ben")
        page.keyboard.press("Enter")
        expect(page.locator("#setup li")).to_have_count(2)
        while not page.evaluate("document.activeElement.matches('#games *')"):
            page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        expect(visitor.button).to_be_focused()
        while not (winners := visitor.status["winners"]):
            visitor.tap()
        expect(visitor.turn).to_have_text(f"{winners[0]} wins!")
        assert list(visitor.scores()) == ["Ann Lee", "Ben"]
        expect(page.get_by_role("status", name="The box's screen")).to_contain_text("wins!")

    def test_a_strangers_question_is_answered_by_touch(self, visit):
        visitor = visit("pig", config=PIG, window=PHONE)
        visitor.throw(5)
        expect(visitor.news.get_by_role("button")).to_have_text(["Roll", "Bank", "Menu"])
        visitor.pick("bank")
        assert visitor.scores() == {"Ann": ["5"], "Ben": ["0"]}

    def test_a_strangers_dice_are_kept_by_touch(self, visit):
        visitor = visit("hoard", config=HOARD, window=PHONE)
        visitor.throw(123456)
        visitor.pick("die 2", "die 6", "done")
        assert visitor.scores() == {"Ann": ["8"], "Ben": ["0"]}

    def test_the_moment_of_pressing_stops_the_clock_and_a_hit_is_told(self, visit, tmp_path):
        visitor = visit("oddshot", config=write_board(tmp_path, "drink", "chug"))
        visitor.throw(2)
        with visitor.at_the_box() as rig:
            rig.tap()
            rig.wait(5 - rig.status["timer"])
        expect(visitor.news).to_contain_text("?.?")
        visitor.page.keyboard.down("Space")
        expect(visitor.news).to_contain_text("Hit at 5.00")
        expect(visitor.news).to_contain_text("The last time")

    def test_the_big_screen_follows_the_oled_past_a_card_and_to_off(self, visit, tmp_path):
        visitor = visit("oddshot", config=write_board(tmp_path, "drink", "never_have_i_ever"))
        visitor.throw(2)
        visitor.tap()
        expect(visitor.page.locator("#told")).to_have_text(f"{visitor.status['turn']} to roll")
        visitor.menu("Off")
        expect(visitor.news).to_contain_text("Goodbye")
        with visitor.at_the_box() as rig:
            rig.wait(6)
        expect(visitor.turn).to_have_text("The box is off")
        expect(visitor.news.get_by_role("button")).to_have_count(0)

    def test_the_pointer_and_the_coin_agree_with_the_game(self, visit, tmp_path):
        config = write_board(tmp_path, "drink", "spin", "drink", "heads_or_tails")
        visitor = visit("oddshot", "Ann,Ben,Cy", config=config)
        with visitor.box.paused(), visitor.at_the_box() as rig:
            rig.dice(2)
            rig.box.post(Meant("tap", rig.box.snapshot.view.scene))
            rig.wait(0)
            rig.wait(rig.box.snapshot.view.picture.lands + 0.5)
            seat = rig.box.snapshot.recent[-1].answer.seat
            visitor.page.wait_for_function(POINTS_AT, arg=seat)
        for _ in range(2):
            visitor.throw(4)
            visitor.tap()
            side, led = {"on": ("HEADS", "steady"), "blink": ("TAILS", "blinking")}[
                visitor.status["led"]
            ]
            expect(visitor.news).to_contain_text(side)
            expect(visitor.page.locator("#led")).to_have_accessible_name(f"Coin LED: {led}")

    def test_the_page_notices_a_box_that_falls_silent_and_finds_it_again(self, visit):
        visitor = visit("spot")
        visitor.page.evaluate("isCut = true; letTimePass('pings'); letTimePass('pings')")
        expect(visitor.notice).to_contain_text("out of reach")
        visitor.page.evaluate("isCut = false; link.close()")
        visitor.tap()
        expect(visitor.turn).to_have_text("Ben to roll")
        expect(visitor.notice).to_be_empty()
