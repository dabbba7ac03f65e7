"""The main jobs in a real WebKit, and watching in the real Chromium of a TV from 2020."""

import pytest

from firmware_host.table.inputs import NewGame
from tests.rig import launch_for
from tests.web.other_browsers import HAS_WEBKIT, old_chromium, packed_chromium, webkit
from tests.web.stage import staged
from tests.web.wire import ANOTHER_DEVICE, until

needs_old_chromium = pytest.mark.skipif(not packed_chromium(68), reason="needs `make lint-page`")
WIDTH = "document.querySelector('{}').getBoundingClientRect().width"


@pytest.mark.skipif(not HAS_WEBKIT, reason="needs Debian's webkit2gtk-driver and xvfb")
@pytest.mark.parametrize("width", [500, 1400])
def test_webkit_pairs_starts_plays_and_sets_up(opened, tmp_path, width):
    box = opened(staged(launch_for(tmp_path, config=ANOTHER_DEVICE, state=tmp_path / "state")))
    page = opened(webkit())
    page.call("/window/rect", width=width, height=950)
    page.open(box.url)
    assert page.run("location.pathname") == "/"
    page.click("#join")
    page.type("#pin", f"{box.pin}\n")
    page.type("#setup .people > form input", "Ann, Bn, Cy\n")
    page.click("[data-key=Cy] .tick", "[data-key=Bn] form + button")
    page.run("document.activeElement.select()")
    page.type("[data-key=Bn] input", "\ue003\ue003Ben\n")
    page.wait_for("#setup .tick", "Ben")
    page.keep_shot(f"webkit-{width}-0")

    page.click("#games [data-key=yacht]")
    page.wait_for("#turn h2", "Ann to roll")
    page.click(*(f"#faces button:nth-child({face})" for face in "33516"))
    page.click("[data-id='die 2']", "[data-id='die 3']")
    page.wait_for("#dice > [aria-pressed=true] + [aria-pressed=true]")
    page.keep_shot(f"webkit-{width}-1")
    page.click(*(f"#faces button:nth-child({face})" for face in "344"))
    page.wait_for("#cards [data-id=full_house]", "25")
    page.click("#cards [data-id=full_house]")
    page.wait_for("#turn h2", "Ben to roll")
    page.click("#roll")
    page.wait_for("#turn h2", "Ben to choose")
    page.click("[data-id=menu]", "[data-id=undo]")
    page.wait_for("#turn h2", "Ben to roll")
    assert page.text("#scores td") == ["25", "0"]

    page.click("#open-desk", "#tabs [data-key^='oddshot.board']")
    page.wait_for(".picture svg")  # which moves the rows down as it arrives
    page.click(".line:nth-child(3) .remove_row")
    page.type(".keep input", "Ours\n")
    page.wait_for(".standing", "Saved")
    page.keep_shot(f"webkit-{width}-2")
    page.click("#tabs button")
    page.choose("[id='setting language']", "de")
    page.wait_for("#open-desk", "Einstellungen")
    assert len(box.rig.box.settings.of_game["oddshot"].board.get()) == 23
    assert page.run("errors") == []


@needs_old_chromium
def test_chromium_68_watches(opened, tmp_path):
    box = opened(staged(launch_for(tmp_path, "oddshot", "Ann,Ben,Cy", config=ANOTHER_DEVICE)))
    tv = opened(old_chromium(68, tmp_path))
    tv.open(box.url)
    tv.wait_for("#turn h2", f"{box.rig.status['turn']} to roll")
    assert "Chrome/68." in tv.run("navigator.userAgent")
    assert tv.run(WIDTH.format("#board .mat")) > 900
    places = "[...document.querySelectorAll('.piece')].map(it => it.getBoundingClientRect().left)"
    until(lambda: len(set(tv.run(places))) == 3)
    with box.in_hand() as rig:
        rig.dice(4)
    tv.wait_for("#log", "rolls 4")
    tv.keep_shot("chromium-68-oddshot")

    with box.in_hand() as rig:
        rig.post(NewGame("yacht", ("Ann", "Ben")))
        rig.script("dice 6 6 6 6 6", "choose yacht", "dice 1 2 3 4 6", "choose die 2")
    tv.wait_for("#dice [aria-pressed=true]")
    assert {"50", "30"} <= set(tv.text("#cards td"))
    assert tv.run(WIDTH.format(".die")) > 60
    tv.keep_shot("chromium-68-yacht")
    assert tv.run("errors") == []


@needs_old_chromium
def test_an_older_browser_is_told_so_in_the_boxs_language(opened, tmp_path):
    box = opened(staged(launch_for(tmp_path, config='language = "de"')))
    tv = opened(old_chromium(67, tmp_path))
    tv.open(box.url)
    tv.wait_for("body", "Dieser Browser ist zu alt für die Seite.")
