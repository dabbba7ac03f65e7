"""A second tap never lands on something else, and the button means what the box's own does."""

import pytest
from playwright.sync_api import expect

from tests.rig import write_board
from tests.web.stage import PHONE, TV

UNDER = "([x, y]) => document.elementFromPoint(x, y).closest('button')?.outerHTML"
IS_GOLD = "getComputedStyle(roll).backgroundImage.includes('rgb(255, 201, 60)')"


def middle(control):
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def double_tap(visitor, control, gap_ms=150):
    """The box is quick enough to answer between the two. Returns what the second one hit."""
    visitor.tap_at(point := middle(control))
    with visitor.at_the_box():
        pass
    under = visitor.page.evaluate(UNDER, point)
    visitor.tap_at(point, after_ms=gap_ms)
    with visitor.at_the_box():
        return under


def steps(visitor):
    with visitor.at_the_box() as rig:
        return len(rig.box.snapshot.recent)


def test_a_double_tap_on_a_choice_throws_no_die_for_the_next_player(visit, tmp_path):
    config = write_board(tmp_path, "drink", "best_friends")
    visitor = visit("oddshot", "Ann,Ben,Cy", config=config, window=PHONE)
    visitor.throw(2)
    tray, before = visitor.page.locator("#tray").bounding_box(), steps(visitor)
    double_tap(visitor, visitor.news.get_by_role("button").first)
    assert (steps(visitor), visitor.status["awaiting"]) == (before + 1, "roll")
    assert visitor.page.locator("#tray").bounding_box() == tray


@pytest.mark.parametrize("gap_ms", [150, 600])
def test_a_double_tap_does_not_answer_the_next_question(visit, gap_ms):
    visitor = visit("spot", "Ann,Ben,Cy,Di,Ed,Flo,Gus,Hal,Ivy", window=PHONE)
    visitor.menu()
    assert "seat" in double_tap(visitor, visitor.news.locator("[data-id=sit_out]"), gap_ms)
    expect(visitor.news).to_contain_text("Who sits out?")
    assert visitor.status["sitting_out"] == []


def test_a_double_tap_on_a_cross_removes_one_person(visit):
    visitor = visit(config='players = ["Ann", "Ben", "Cy"]', window=PHONE)
    assert "Remove Ben" in double_tap(visitor, visitor.news.get_by_label("Remove Ann"))
    expect(visitor.news.locator("li bdi")).to_have_text(["Ben", "Cy"])
    visitor.tap_at(middle(visitor.news.get_by_label("Remove Ben")))
    expect(visitor.news.locator("li bdi")).to_have_text(["Cy"])


def test_a_double_click_on_hold_leaves_the_winner_in_place(visit):
    visitor = visit("spot", config="[spot]\nrounds = 1")
    with visitor.at_the_box() as rig:
        rig.play_to_the_end()
    double_tap(visitor, visitor.page.locator("#hold"))
    assert visitor.status["winners"]
    assert visitor.status["selected"] == "Same again"


def test_a_double_tap_on_a_die_is_one_throw_where_one_die_is_thrown(visit):
    visitor = visit("pig", window=PHONE)
    double_tap(visitor, visitor.page.locator("#faces button").first)
    assert (steps(visitor), visitor.status["turn"]) == (1, "Ben")


@pytest.mark.parametrize("window", [PHONE, TV], ids=["phone", "tv"])
def test_quick_clicks_on_real_dice_all_count_and_the_tray_stays_put(visit, window):
    visitor = visit("spot", config='language = "de"\n[spot]\nrounds = 2', window=window)
    faces = visitor.page.locator("#faces button").all()
    points, rolls = [middle(face) for face in faces], ["666", "123", "444", "416", "666", "253"]
    for number, face in enumerate("".join(rolls)):
        visitor.tap_at(points[int(face) - 1], after_ms=80 if number else 1000)
    expect(visitor.page.locator("#log li")).to_have_count(len(rolls))
    with visitor.at_the_box() as rig:
        assert ["".join(map(str, it.answer.faces)) for it in rig.box.snapshot.recent] == rolls
    assert [middle(face) for face in faces] == points


def test_a_press_as_another_device_changes_the_page_does_nothing(visit, another):
    visitor = visit("pig")
    phone = another(visitor)
    visitor.throw(5)
    expect(phone.news).to_contain_text("5 at stake")
    aimed_at = middle(phone.page.locator("#faces button").last)
    visitor.pick("bank")
    expect(phone.turn).to_have_text("Ben to roll")
    phone.tap_at(aimed_at, after_ms=100)
    assert steps(phone) == 2


@pytest.mark.parametrize(("timers", "awaiting"), [(1, "roll"), (2, "menu")], ids=["1 s", "3 s"])
def test_at_a_pick_a_hold_picks_as_it_ends_and_a_longer_one_opens_the_menu(visit, timers, awaiting):
    visitor = visit("yacht")
    with visitor.at_the_box() as rig:
        rig.dice(66666)
    visitor.wait_until_heeded()
    visitor.button.hover()
    visitor.page.mouse.down()
    visitor.page.evaluate("letTimePass()")
    assert visitor.status["awaiting"] == "pick"
    for _ in range(timers - 1):
        visitor.page.evaluate("letTimePass()")
    visitor.page.mouse.up()
    assert visitor.status["awaiting"] == awaiting
    assert visitor.scores()["Ann"] == ["50" if awaiting == "roll" else "0"]


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_the_rim_is_gold_only_for_a_hold(visit, motion):
    visitor = visit("spot", window={"reduced_motion": motion})
    visitor.button.hover()
    visitor.page.mouse.down()
    assert not visitor.page.evaluate(IS_GOLD)
    visitor.page.evaluate("letTimePass()")
    assert visitor.page.evaluate(IS_GOLD)
    visitor.page.mouse.up()
    assert not visitor.page.evaluate(IS_GOLD)
