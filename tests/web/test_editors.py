"""Boards and decks on the page: nothing that was written is lost, and nothing shown is stale."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.stage import PHONE


@pytest.fixture
def visitor(visit, tmp_path):
    return visit(state=tmp_path / "state", window=PHONE)


def in_use(visitor):
    with visitor.at_the_box() as rig:
        return rig.box.settings.of_game["oddshot"]


def save(visitor, text, name=None):
    visitor.page.locator("textarea").fill(text)
    if name:
        visitor.page.get_by_label("What to call it").fill(name)
    visitor.click("Save and use")


def test_a_deck_opens_on_the_one_in_use_and_a_draft_outlasts_a_reload(visitor):
    page, text = visitor.page, visitor.page.locator("textarea")
    visitor.click("Settings", "Most likely to")
    expect(text).to_have_value("\n".join(in_use(visitor).most_likely.get()))
    save(visitor, "# Ours\nsing", "Mine")
    expect(page.locator(".standing")).to_contain_text("Saved")
    for typed in ("# Ours\nsing", "# Ours\nsing\ndance"):
        page.reload()
        visitor.click("Settings", "Most likely to")
        expect(text).to_have_value(typed)
        text.fill("# Ours\nsing\ndance")
    expect(page.locator(".standing")).to_have_text("Your changes have not been saved.")
    expect(page.locator(".verdict")).to_contain_text("1 line starts with #")
    visitor.click("Discard them", "Discard them")
    expect(text).to_have_value("# Ours\nsing")


def test_a_save_over_another_devices_asks_first_and_an_untouched_draft_follows(visitor, another):
    other = another(visitor)
    visitor.click("Settings", "Most likely to")
    save(visitor, "sing", "Mine")
    expect(visitor.page.locator(".standing")).to_contain_text("Saved")
    other.click("Settings", "Most likely to")
    expect(other.page.locator("textarea")).to_have_value("sing")
    other.page.locator("textarea").fill("nap")
    save(visitor, "dance")
    expect(visitor.page.locator(".standing")).to_contain_text("Saved")
    other.click("Save and use")
    expect(other.page.locator("#question")).to_have_text("Mine has been changed on another device.")
    assert in_use(other).most_likely.get() == ("Who is most likely to dance",)
    other.click("Replace it with mine")
    expect(visitor.page.locator("textarea")).to_have_value("nap")
    expect(visitor.page.locator(".standing")).to_be_empty()


def test_squares_are_reordered_and_a_fault_marks_its_square_in_the_boxs_language(visit, tmp_path):
    visitor = visit(config='language = "de"', state=tmp_path / "state", window=PHONE)
    page, before = visitor.page, in_use(visitor).board.get().squares
    visitor.click("Einstellungen")
    page.locator("#tabs [data-key^='oddshot.board']").click()
    visitor.click("Nummer 1 nach unten")
    page.keyboard.press("Enter")
    page.get_by_label("Feld 5", exact=True).select_option("dare")
    page.locator(".keep input").fill("Unser")
    page.locator(".keep button").click()
    expect(visitor.notice).to_have_text("Nummer 5: Eine Mutprobe braucht deinen eigenen Text.")
    expect(page.locator(".faulty > b")).to_have_text("5")
    page.locator(".faulty .text input").fill("Sing!")
    expect(visitor.notice).to_be_empty()
    expect(page.locator(".faulty")).to_have_count(0)
    page.locator(".keep button").click()
    after = in_use(visitor).board.get().squares
    assert (after[1:4], after[5].text) == ((before[2], before[3], before[1]), "Sing!")


def test_an_open_editor_follows_the_language_and_the_forfeit(visitor, another):
    page, other = visitor.page, another(visitor)
    visitor.click("Settings", "Board")
    expect(page.locator(".verdict")).to_contain_text("24 squares")
    other.click("Settings")
    other.page.get_by_label("Forfeit", exact=True).select_option("points")
    expect(page.locator("#editor")).not_to_contain_text(re.compile(r"drink|\bsip|chug", re.I))
    other.page.get_by_label("Language").select_option("es")
    expect(page.locator(".verdict")).to_contain_text("24 casillas")
    expect(page.locator("#desk")).not_to_contain_text(re.compile("Save|Board|clockwise|Discard"))
