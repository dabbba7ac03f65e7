"""The page can be read on a phone and on a TV."""

import pytest
from playwright.sync_api import expect

from tests.rig import write_board
from tests.web.looking import SCREENS, STILL, TABLES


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
