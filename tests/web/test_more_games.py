"""Yacht, Ten Thousand, Shut the Box and Pig on the page."""

from random import Random

import pytest
from playwright.sync_api import expect

from tests.web.looking import STILL, TABLES
from tests.web.stage import PHONE, TV
from tests.web.wire import ANOTHER_DEVICE, until

SHORT = "[ten_thousand]\ngoal = 1000\nopening = 0\n[pig]\ngoal = 20\n"


def dice(visitor, which=""):
    """The faces on show, as their labels."""
    shown = visitor.page.locator(f"#dice > {which or '*'} .die")
    return "".join(shown.evaluate_all("all => all.map(it => it.ariaLabel[0])"))


def test_dice_are_touched_to_keep_them_and_a_box_to_score_it(visit):
    visitor = visit("yacht", window=PHONE)
    page = visitor.page
    visitor.throw(33516)
    assert dice(visitor) == "13356"
    expect(page.get_by_role("button", name="Score 6: Threes")).to_be_visible()
    places = [it.bounding_box() for it in page.locator("#dice button, #cards").all()]
    visitor.pick("die 2", "die 3", "die 5", "die 5")
    assert dice(visitor, "[aria-pressed=true]") == "33"
    assert [it.bounding_box() for it in page.locator("#dice button, #cards").all()] == places
    expect(page.locator("#entered")).to_have_text("_ _ _")
    visitor.throw(344)
    assert dice(visitor) == "33344"
    visitor.click("Score 25: Full house")
    expect(visitor.turn).to_have_text("Ben to roll")
    assert visitor.scores() == {"Ann": ["25"], "Ben": ["0"]}
    expect(page.locator("#cards button")).to_have_count(0)


def test_a_throw_of_fewer_dice_with_none_touched_asks_which_were_kept(visit):
    visitor = visit("yacht")
    visitor.throw(33516)
    visitor.enter(22)
    visitor.click("Those are all the dice thrown")
    expect(visitor.news).to_contain_text("Which dice were kept?")
    visitor.pick("keep 3 3 6")
    assert dice(visitor) == "22336"


def test_only_dice_that_score_can_be_touched_and_those_held_stay_in_view(visit):
    visitor = visit("ten_thousand", config=SHORT)
    visitor.throw(123556)
    assert dice(visitor, "button") == "155"
    visitor.pick("die 1")
    visitor.throw(15334)
    assert (dice(visitor, ".held"), dice(visitor, "button")) == ("1", "15")
    visitor.pick("bank")
    assert visitor.scores()["Ann"] == ["250"]


def test_tiles_are_shown_and_a_throw_says_one_die_or_two(visit):
    visitor = visit("shut_the_box", "Ann")
    for roll, tile in [(45, "9"), (44, "8"), (34, "7")]:
        visitor.throw(roll)
        visitor.pick(tile)
    expect(visitor.page.locator(".tile.shut")).to_have_text(["7", "8", "9"])
    visitor.enter(2)
    with visitor.one_move():
        visitor.click("Those are all the dice thrown")
    visitor.throw(66)
    visitor.pick("1+5+6")
    expect(visitor.page.locator(".tile:not(.shut)")).to_have_text(["3", "4"])


def test_a_throw_is_roll_again(visit):
    visitor = visit("pig")
    visitor.throw(5, 6, 4)
    expect(visitor.news).to_contain_text("15 at stake")


def test_a_tv_shows_everyones_card_and_may_not_score(visit):
    tv = visit("yacht", "Ann,Ben,Cy", config=ANOTHER_DEVICE, window=TV)
    with tv.at_the_box() as rig:
        rig.script("dice 6 6 6 6 6", "choose yacht", "dice 1 2 3 4 6")
    row = tv.page.locator("#cards tbody tr").filter(has_text="Yacht").first
    expect(row.locator("td:visible")).to_have_text(["50", "0", ""])
    tv.click("Score 30: Small straight")
    expect(tv.page.locator("#pair")).to_be_visible()
    assert tv.status["turn"] == "Ben"


@pytest.mark.parametrize("strength", ["easy", "best"])
def test_the_box_takes_a_seat_at_the_strength_chosen(visit, strength):
    visitor = visit(config='players = ["Ann"]')
    visitor.click("Start Pig")
    expect(visitor.notice).to_have_text("Pig needs 2 players. Tick or add someone.")
    visitor.page.get_by_label("With the box").select_option(strength)
    visitor.click("Start OddShot")
    expect(visitor.notice).to_have_text("The box cannot take a seat in OddShot.")
    visitor.click("Start Pig")
    expect(visitor.turn).to_have_text("Ann to roll")
    visitor.throw(1)
    expect(visitor.turn).to_have_text("Box to roll")
    expect(visitor.page.locator("#faces button").first).to_be_disabled()
    with visitor.at_the_box() as rig:
        assert rig.box.table.referee.match.setup.boxes_play_best == (strength == "best")
        rig.let_it_pass()
    expect(visitor.turn).to_have_text("Ann to roll")


@pytest.mark.parametrize(
    ("game", "people", "box", "window", "language"),
    [
        ("yacht", 1, "", PHONE, "de"),
        ("yacht", 1, "best", TV, "es"),
        ("ten_thousand", 1, "", TV, "de"),
        ("ten_thousand", 2, "easy", PHONE, "es"),
        ("shut_the_box", 1, "", PHONE, "de"),
        ("shut_the_box", 2, "easy", TV, "en"),
        ("pig", 1, "easy", PHONE, "en"),
        ("pig", 2, "", TV, "de"),
    ],
    ids=lambda it: str(it["width"]) if isinstance(it, dict) else None,
)
def test_a_game_is_started_and_played_to_its_end(visit, look, game, people, box, window, language):
    config = f'language = "{language}"\nplayers = {TABLES[2][:people]}\n{SHORT}'
    visitor, luck, seen = visit(config=config, window=window | STILL), Random(1), set()
    page, screens = visitor.page, [(window, 14 if window is PHONE else 24)]
    page.locator("#box-seat").select_option(box)
    page.locator(f'#games [data-key="{game}"]').click()
    while True:
        with visitor.at_the_box() as rig:
            rig.let_it_pass()
            status, prompt = rig.status, rig.game.prompt()
        if (kind := (type(prompt), "done" in status["choice_ids"])) not in seen:
            seen.add(kind)
            look(visitor, screens)
        if status["awaiting"] == "over":
            break
        if status["awaiting"] == "roll":
            visitor.button.click()
        else:
            moves = page.locator("[data-id]:not([data-id=menu])")
            moves.first.wait_for(state="attached")  # they are drawn once the dice have settled
            visitor.pick(luck.choice(moves.evaluate_all("all => all.map(it => it.dataset.id)")))
    assert len(status["players"]) == people + bool(box)
    scores = {it["name"]: [str(it["score"])] for it in status["players"]}
    until(lambda: visitor.scores() == scores)
    expect(visitor.turn).to_contain_text(status["winners"][0])


def test_twelve_cards_fit(visit, look):
    visitor = visit("yacht", TABLES[12], config='language = "de"', window=STILL)
    with visitor.at_the_box() as rig:
        rig.script(*["dice 6 6 6 6 6", "choose yacht"] * 11, "dice 2 2 3 4 5")
    look(visitor)
