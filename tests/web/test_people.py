"""One list of people, wherever it is shown, and typing a name that the box would spell."""

from playwright.sync_api import expect

from tests.web.stage import PHONE

THREE = 'players = ["Ann", "Ben", "Cy"]\n[spot]\nrounds = 1\n'


def rename(visitor, old, new):
    visitor.click(f"Rename {old}")
    visitor.page.keyboard.type(f"{new}\n")


def test_a_new_game_is_for_those_ticked_under_players_in_their_order(visit):
    visitor = visit("pig", config=THREE, window=PHONE)
    visitor.click("Settings", "Players", "Ben", "Move Cy up")
    expect(visitor.page.locator("#people bdi")).to_have_text(["Ann", "Cy", "Ben"])
    visitor.click("Move Cy up")
    rename(visitor, "Ann", "Anna")
    expect(visitor.page.locator("#people bdi")).to_have_text(["Cy", "Anna", "Ben"])
    visitor.click("Done", "New game", "Start Yacht")
    expect(visitor.page.locator("#scores bdi")).to_have_text(["Cy", "Anna"])


def test_a_half_typed_name_starts_nothing_and_is_not_lost(visit):
    visitor = visit(config=THREE)
    (field := visitor.news.get_by_label("Add a name")).fill("Dor")
    visitor.click("Start Yacht")
    expect(visitor.notice).to_have_text("Add Dor first, or clear that field.")
    assert visitor.status["game"] is None
    field.press_sequentially("a")
    expect(visitor.notice).to_be_empty()


def test_a_rename_onto_someone_from_a_past_game_asks_whether_they_are_one(visit, tmp_path):
    visitor = visit("spot", "Di,Ed", config=THREE, state=tmp_path / "state")
    with visitor.at_the_box() as rig:
        rig.dice(666, 123, 555, 555, 555, 123, 123, 123)
    visitor.click("Settings", "Players")
    rename(visitor, "Ann", "di")
    expect(visitor.page.locator("#question")).to_have_text("Is Ann the same as di?")
    visitor.click("No, two people")
    field = visitor.page.locator("#people li input").first
    expect(field).to_have_value("di")
    field.fill("Di")
    field.press("Enter")
    expect(visitor.page.locator("#confirm")).to_be_visible()
    visitor.click("Yes, one person")
    expect(visitor.page.locator("#people bdi")).to_have_text(["Di", "Ben", "Cy"])


def test_a_latecomers_name_is_typed_and_a_refused_one_stays(visit):
    visitor = visit("spot", window=PHONE)
    visitor.menu("Join", "Add a name")
    field = visitor.page.locator("#spelling input")
    expect(field).to_be_focused()
    visitor.page.keyboard.type("ann\n")
    expect(visitor.notice).to_contain_text("Two players are called")
    expect(field).to_have_value("ann")
    field.fill("Zoë")
    visitor.click("Done")
    expect(visitor.page.locator("#scores bdi")).to_have_text(["Ann", "Ben", "Zoë"])


def test_a_change_on_another_device_leaves_what_is_being_typed(visit, another):
    visitor = visit(config=THREE)
    visitor.click("Rename Cy")
    visitor.page.keyboard.type("Cyr")
    another(visitor).click("Remove Ann")
    expect(visitor.news.locator("li")).to_have_count(2)
    visitor.page.keyboard.type("il\n")
    expect(visitor.news.locator("li bdi")).to_have_text(["Ben", "Cyril"])
