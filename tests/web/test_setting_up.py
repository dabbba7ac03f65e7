"""Settings, players, champions, cards, boards, languages and the voice, in Chromium."""

import re
from gettext import NullTranslations

import pytest
from playwright.sync_api import expect

from firmware_host import language
from firmware_host.web.phrases import phrases
from tests.rig import PIG
from tests.web.stage import PHONE

LISTEN = """() => {
    window.heard = [];
    speechSynthesis.cancel = () => heard.push("cancel");
    speechSynthesis.speak = ({ text, lang }) => heard.push(`${lang}: ${text}`);
}"""


@pytest.fixture
def delay_ms():
    return 300


def oddshot_settings(visitor):
    with visitor.at_the_box() as rig:
        return rig.box.settings.of_game["oddshot"]


def test_any_games_setting_is_changed_and_put_back(visit):
    visitor = visit(config=PIG, window=PHONE)
    visitor.click("Settings")
    forfeit = visitor.page.get_by_role("combobox", name="Forfeit", exact=True)
    forfeit.select_option(label="Points")
    assert oddshot_settings(visitor).forfeit == "points"
    expect(visitor.page.locator("#groups h3", has_text="Pig")).to_be_attached()
    visitor.click("Put all back", "Put all back")
    expect(forfeit).to_have_value("sips")


def test_players_are_added_ticked_and_ordered_and_then_win(visit, tmp_path):
    visitor = visit(config='players = ["Ann", "Ben"]\n[spot]\nrounds = 1', state=tmp_path / "state")
    page = visitor.page
    visitor.click("Players")
    visitor.add("<b>Cy")
    visitor.click("Move <b>Cy up")
    expect(page.locator("#people bdi")).to_have_text(["Ann", "<b>Cy", "Ben"])
    visitor.click("Ann")
    visitor.click("Champions")
    expect(page.locator("#champions")).to_have_text("No game has been won yet.")
    visitor.click("Done")
    expect(page.locator("#setup .tick[aria-pressed=true]")).to_have_text(["<b>Cy", "Ben"])
    visitor.click("Start Around the Spot")
    with visitor.at_the_box() as rig:
        rig.dice(666, 123, 555, 555, 555, 123, 123, 123)
    visitor.click("Settings")
    expect(page.locator("#champions li").first).to_have_text("<b>Cy1")


def test_the_champions_follow_a_win_and_its_undo_while_they_are_on_show(visit):
    visitor = visit("spot", config="[spot]\nrounds = 1")
    visitor.click("Settings", "Champions")
    champions = visitor.page.locator("#champions")
    expect(champions).to_have_text("No game has been won yet.")
    with visitor.at_the_box() as rig:
        rig.dice(666, 123, 555, 555, 555, 123, 123, 123)
    expect(champions.locator("li").first).to_have_text("Ann1")
    with visitor.at_the_box() as rig:
        rig.menu("Undo")
    expect(champions).to_have_text("No game has been won yet.")


def test_cards_are_pasted_or_uploaded_kept_and_removed(visit, tmp_path):
    visitor = visit(state=tmp_path / "state", window=PHONE)
    page, ours = visitor.page, oddshot_settings(visitor).most_likely.get()
    visitor.click("Settings", "Most likely to")
    page.locator("textarea").fill("1. sing\n2. dance")
    expect(page.locator(".verdict")).to_contain_text("2 cards")
    sheet = {"name": "Our (2).csv", "mimeType": "text/csv", "buffer": b'card\n"cry, loudly"\nnap\n'}
    page.locator("#editor [type=file]").set_input_files(sheet)
    expect(page.locator("#confirm")).to_be_visible()
    visitor.click("Discard them")
    cards = ("Who is most likely to cry, loudly", "Who is most likely to nap")
    expect(page.locator("textarea")).to_have_value("\n".join(cards))
    visitor.click("Save and use")
    expect(page.locator(".standing")).to_contain_text("Saved")
    assert oddshot_settings(visitor).most_likely.get() == cards
    assert [file.name for file in (tmp_path / "state").rglob("*.txt")] == ["Our 2.txt"]
    visitor.click("Remove", "Remove")
    assert oddshot_settings(visitor).most_likely.get() == ours


def test_a_board_is_edited_beside_its_picture_and_its_length(visit, tmp_path):
    visitor = visit(state=tmp_path / "state")
    page = visitor.page
    verdict, picture = page.locator(".verdict"), page.locator(".picture")
    visitor.click("Settings", "Board")
    expect(verdict).to_contain_text(re.compile(r"About \d+ min"))
    before = verdict.locator("p").first.text_content()
    page.get_by_label("Square 1", exact=True).select_option("cannon")
    page.get_by_label("Move 1", exact=True).fill("0")
    expect(page.locator(".faulty")).to_contain_text("Give a move of 1 to 23 squares")
    page.get_by_label("Move 1", exact=True).fill("20")
    visitor.click("Remove number 23")
    expect(picture.get_by_role("img")).to_have_accessible_name("23 squares")
    expect(picture).to_contain_text("+20")
    expect(verdict).not_to_contain_text(before)
    page.get_by_placeholder("What to call it").fill("Quick")
    visitor.click("Save and use")
    expect(page.locator(".standing")).to_contain_text("Saved")
    board = oddshot_settings(visitor).board.get()
    assert (board.name, len(board), board.squares[1].move) == ("Quick", 23, 20)


def test_a_language_chosen_on_the_page_is_spoken_at_once(visit):
    visitor = visit("spot")
    visitor.click("Settings")
    visitor.page.get_by_role("combobox", name="Language").select_option("de")
    expect(visitor.page.locator("html")).to_have_attribute("lang", "de")
    expect(visitor.page.get_by_role("combobox", name="Sprache")).to_have_value("de")
    expect(visitor.turn).to_have_text(language.tr("{name} to roll", name="Ann"))


class Shouting(NullTranslations):
    def gettext(self, message):
        return re.sub(r"\{\w+\}|([a-z])", lambda it: it[0].upper() if it[1] else it[0], message)

    def ngettext(self, one, many, n):
        return self.gettext(one if n == 1 else many)


def test_every_word_follows_a_change_of_language(visit, monkeypatch):
    visitor = visit("spot", "ANN,BEN")
    visitor.throw(253)
    page = visitor.page
    expect(page.locator("html")).to_have_attribute("lang", "en")
    with visitor.at_the_box() as rig:
        monkeypatch.setattr(language, "_catalogue", Shouting())
        monkeypatch.setattr(language, "_code", "de")
        rig.wait(0)
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect(visitor.turn).to_have_text("BEN TO ROLL")
    # Parts of the page arrive one after another.
    page.wait_for_function("""() => ![document.body.textContent, ...[...document.all].flatMap(
        it => [it.ariaLabel ?? "", it.placeholder ?? ""])].join(" ")
        .replace(/tablebox|Around the Spot|OddShot/g, "").match(/[a-z]/)""")
    phrases.cache_clear()  # or the next test in German would be shouted at


def test_the_voice_waits_for_a_touch_tells_nothing_early_and_drops_what_is_overtaken(visit):
    visitor = visit("spot", config="[voice]\nenabled = true")
    page = visitor.page
    page.evaluate(LISTEN)
    with visitor.at_the_box() as rig:
        rig.dice(666)
    assert set(page.evaluate("heard")) == {"cancel"}
    visitor.click("Sound on")
    assert page.evaluate("heard").count(": ") == 1  # the empty words that an iPhone waits for
    assert page.evaluate("heard.at(-1)").endswith("Ben to roll.")
    with visitor.box.paused():
        visitor.enter(123)
        expect(visitor.news.locator(".tumbling").first).to_be_visible()
        assert page.evaluate("heard.at(-1)") == "cancel"
    page.wait_for_function("() => /^en: .*Ann to roll/.test(heard.at(-1))")
    visitor.click("Mute")
    visitor.throw(253)
    assert page.evaluate("heard.at(-1)") == "cancel"
