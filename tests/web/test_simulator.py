"""The page against the real command, with its plugs."""

from playwright.sync_api import expect

from tests.web.stage import Running, Visitor

IS_LIT = "oled.getContext('2d').getImageData(0, 0, oled.width, oled.height).data.some(Boolean)"


def simulate(browser, opened, folder, *options, config=""):
    running = opened(Running(folder, *options, config=config))
    visitor = opened(Visitor(browser))
    visitor.open(running.url)
    return running, visitor


def test_the_game_survives_each_plug_being_pulled_and_a_restart(browser, opened, tmp_path):
    spot = ("--game", "spot", "--players", "Ann,Ben", "--seed", "1")
    running, visitor = simulate(browser, opened, tmp_path, *spot, config="[spot]\nrounds = 1")
    page = visitor.page
    visitor.click("Unplug the OLED")
    page.wait_for_function(f"() => !{IS_LIT}")
    visitor.throw(666, 123)
    visitor.click("Plug in the OLED")
    page.wait_for_function(f"() => {IS_LIT}")

    visitor.click("Unplug the reader")
    expect(page.locator("#marks")).to_have_text("no reader")
    expect(page.get_by_role("button", name="6", exact=True)).to_be_disabled()
    visitor.enter(6)
    expect(visitor.notice).to_contain_text("The dice reader is unplugged")
    visitor.tap()
    visitor.click("Plug in the reader")
    expect(page.locator("#marks")).to_be_empty()
    visitor.throw(555)
    scores, log = visitor.scores(), page.locator("#log").text_content()

    visitor.click("Unplug the power")
    expect(visitor.turn).to_have_text("No power")
    assert not page.evaluate(IS_LIT)
    visitor.click("Plug in the power", "Resume")
    expect(page.locator("#log")).to_have_text(log)
    assert visitor.scores() == scores

    assert running.stop() == (0, "tablebox: the power is back\n")
    expect(visitor.notice).to_contain_text("Trying again")
    opened(Running(tmp_path, port=running.port))
    visitor.click("Resume")
    expect(page.locator("#log")).to_have_text(log)


def test_nothing_on_the_page_unlocks_family_mode(browser, opened, tmp_path):
    _, visitor = simulate(browser, opened, tmp_path, config="family = true")
    visitor.click("Unplug the power")
    expect(visitor.turn).to_have_text("No power")
    visitor.click("Hold")
    visitor.page.keyboard.down("Space")
    visitor.click("Plug in the power")
    expect(visitor.page.locator("#games button")).to_have_count(5)
    expect(visitor.words).to_contain_text("Around the Spot")
    assert "oddshot" not in visitor.page.content().lower()
