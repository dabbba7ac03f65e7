"""The page can be read on a phone and on a TV."""

import pytest
from playwright.sync_api import expect

from tests.rig import write_board
from tests.web.looking import SCREENS, STILL, TABLES
from tests.web.stage import TV
from tests.web.wire import ANOTHER_DEVICE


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
    card = ("Say <script>alert(1)</script> &amp; <b>bold</b> " * 7)[:300].strip()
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


def test_every_tab_and_dialog_in_german_with_twelve_long_names(visit, look, tmp_path):
    config = f'language = "de"\nplayers = {TABLES[12]}\n[spot]\nrounds = 1'
    visitor = visit(config=config, state=tmp_path / "state", window=STILL)
    page = visitor.page
    look(visitor)
    page.locator("#games button").first.click()
    with visitor.at_the_box() as rig:
        rig.play_to_the_end()
        rig.script("tap", "choose same_again", "tap")
    page.locator("#open-desk").click()
    page.locator("#groups select").first.wait_for()
    shown = ["#groups select", "#people li", "#champions li", "#download", ".picture svg"]
    shown += ["textarea"] * 2
    for tab, selector in zip(page.locator("#tabs button").all(), shown, strict=True):
        tab.click()
        page.locator(selector).first.wait_for()
        look(visitor)
        assert page.locator("#panels").evaluate("it => it.scrollWidth <= it.clientWidth")
    page.keyboard.press("Escape")
    for button, dialog in [("#new-game", "#starting"), ("#games button", "#confirm")]:
        page.locator(button).first.click()
        page.locator(dialog).wait_for()
        look(visitor)
    page.locator("#decline").click()
    expect(page.locator("#starting")).to_be_hidden()
    visitor.page.locator("#hold").click()
    visitor.pick("rename", "seat 1")
    look(visitor)


def test_a_watchers_dialog_with_a_failure_in_german(visit, look):
    visitor = visit(
        "pig", TABLES[12][:8], config=f'language = "de"\n{ANOTHER_DEVICE}', window=STILL
    )
    visitor.page.locator("#join").click()
    visitor.page.keyboard.type("1\n")
    expect(visitor.notice).not_to_be_empty()
    look(visitor)


def test_what_does_not_fit_inside_the_board_does_not_cover_it(visit, tmp_path):
    config = write_board(tmp_path, "drink", "best_friends")
    visitor = visit("oddshot", TABLES[12], config=config, window=TV)
    before = visitor.page.locator("#board").bounding_box()
    visitor.throw(2)
    assert visitor.page.locator("#board").bounding_box() == before
    assert visitor.news.bounding_box()["x"] >= before["x"] + before["width"]
