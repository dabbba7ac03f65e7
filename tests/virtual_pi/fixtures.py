"""What the checks ask for. A boot is slow, so most share one Pi and only restart its service."""

import pytest

from tests.virtual_pi import cards
from tests.virtual_pi.cache import cached, versions
from tests.virtual_pi.image import new_card
from tests.virtual_pi.machine import VirtualPi
from tests.virtual_pi.player import Player


def pytest_addoption(parser):
    parser.addoption(
        "--reuse",
        action="store_true",
        help="do not install again: copy the Python files onto the last installed card",
    )


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """A failure is told at once, as the run's end is far off. It comes with the service's log."""
    report = yield
    if report.failed:
        print(f"\n{report.longreprtext}")
    pis = {value for value in getattr(item, "funcargs", {}).values() if type(value) is VirtualPi}
    for pi in pis if report.failed else ():
        log = pi.run("journalctl --boot --unit tablebox --lines 40") if pi.is_on else ""
        report.sections.append((f"The guest, whose files are in {pi.folder}", log))
    return report


@pytest.fixture(scope="session")
def share(tmp_path_factory):
    folder = tmp_path_factory.mktemp("share")
    cards.fill_share(folder)
    return folder


@pytest.fixture(scope="session")
def installed(request, share):
    """The folder of a card on which this checkout's installer has run."""
    earlier = versions(cards.this_version) if request.config.getoption("reuse") else []
    return earlier[0] if earlier else cards.installed_card(share / "checkout")


@pytest.fixture(scope="session")
def shared_pi(request, tmp_path_factory, share, installed):
    with VirtualPi(tmp_path_factory.mktemp("pi"), installed / "card.qcow2", share) as pi:
        if request.config.getoption("reuse"):
            pi.switch_on()
            cards.copy_program(pi)
        yield pi


@pytest.fixture
def pi(shared_pi):
    """An installed box, switched on. A check must undo what `start` would not."""
    if not shared_pi.is_on:
        shared_pi.switch_on()
    return shared_pi


@pytest.fixture
def spare_pi(tmp_path, share, installed):
    """An installed box that has just booted, and that a check may spoil."""
    with VirtualPi(tmp_path, installed / "card.qcow2", share) as pi:
        pi.switch_on()
        yield pi


@pytest.fixture(scope="session")
def fitted_pi(request, tmp_path_factory, share):
    """A box that was installed with the hotspot and the camera, switched on."""
    earlier = versions(cards.fitted_version) if request.config.getoption("reuse") else []
    card = earlier[0] if earlier else cached(cards.fitted_version, new_card(), share / "checkout")
    with VirtualPi(tmp_path_factory.mktemp("fitted-pi"), card / "card.qcow2", share) as pi:
        pi.switch_on()
        if earlier:
            cards.copy_program(pi)
        yield pi


@pytest.fixture
def start(pi):
    """Restarts the box with these settings, options and no saved games, and gives its player."""

    def restart(settings="", options=""):
        pi.run("systemctl stop tablebox; rm -rf /var/lib/tablebox/*")
        pi.write("/etc/tablebox/box.toml", settings)
        pi.write("/opt/tablebox/current/run.env", f"RUN_OPTIONS={options}\n")
        pi.wire.forget_the_past()
        pi.run("sync; systemctl start tablebox")
        return Player(pi)

    return restart
