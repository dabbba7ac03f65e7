from contextlib import ExitStack

import pytest

from firmware_host.web import browsers
from tests.rig import launch_for
from tests.web.looking import looker
from tests.web.stage import CHROMIUM, PHONE, Visitor, chromium, staged


@pytest.fixture
def opened():
    with ExitStack() as stack:
        yield stack.enter_context


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        pytest.skip("needs Debian's chromium")
    with chromium() as browser:
        yield browser


@pytest.fixture
def tireless(monkeypatch):
    """For a test that asks faster than any person may."""
    monkeypatch.setattr(browsers, "MOST_REQUESTS_A_SECOND", 10**6)


@pytest.fixture
def look(request):
    return looker(request.node.name)


@pytest.fixture
def delay_ms():
    """Each way. A test that is about the network overrides it."""
    return 0


@pytest.fixture
def visit(browser, opened, tmp_path, delay_ms):
    """Serves a box on a virtual clock, and opens its page, which may complain of nothing."""

    def visit(game=None, players="Ann,Ben", *, window=None, **launch):
        box = opened(staged(launch_for(tmp_path, game, players, **launch)))
        visitor = opened(Visitor(browser, box, delay_ms=delay_ms, **window or {}))
        visitor.open(box.url)
        return visitor

    return visit


@pytest.fixture
def another(browser, opened):
    """A second device at the same box."""

    def another(first, window=PHONE):
        visitor = opened(Visitor(browser, first.box, **window))
        visitor.open(first.box.url)
        return visitor

    return another
