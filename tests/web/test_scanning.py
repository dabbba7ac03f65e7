"""From the OLED's pixels to a move on the page, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.fakes.scanner import scan
from tests.web.wire import ANOTHER_DEVICE


@pytest.mark.parametrize("open_before", ["about:blank", None], ids=["a new tab", "the open tab"])
def test_the_code_opens_the_page_and_pairs_and_the_pin_is_not_left_in_view(visit, open_before):
    phone = visit("spot", config=ANOTHER_DEVICE)
    with phone.box.in_hand() as rig:
        rig.menu("Phone")
        url = scan(rig.pixels())
        rig.tap()
    expect(phone.page.locator("#join")).to_be_visible()
    if open_before:
        phone.page.goto(open_before)
    phone.open(url)
    expect(phone.page).to_have_url(phone.box.url)
    expect(phone.page.locator("#join")).to_be_hidden()
    phone.tap()
    expect(phone.turn).to_have_text("Ben to roll")
