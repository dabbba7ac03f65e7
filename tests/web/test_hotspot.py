"""The page on the hotspot's address, for which a loopback address stands here."""

import configparser
import errno
import re
import socket
import threading
from pathlib import Path

import pytest

from firmware_host.devices import hotspot
from firmware_host.journal.state_files import StateFiles
from firmware_host.web import address, serving
from firmware_host.web.own_wifi import OwnWifi
from tests.fakes.nmcli import UP, FakeNmcli
from tests.fakes.pi import PI_5, FakePi
from tests.rig import launch_for
from tests.web.wire import HERE, address_in, announcements, client, get, running

SYSTEM = Path(__file__).parents[2] / "hw/system"


@pytest.fixture
def nmcli(tmp_path, monkeypatch):
    fake = FakeNmcli(FakePi(PI_5, tmp_path, monkeypatch), monkeypatch)
    yield fake
    fake.may_answer.set()
    let_the_radio_finish()


@pytest.fixture
def serve(nmcli, tmp_path, opened):
    """Runs a box with these settings, and gives its Launch."""

    def serve(config=HERE):
        service = serving.served(launch_for(tmp_path, "spot", config=config, mock=False))
        opened(running(service.run, service.stop))
        return service.box.launch

    return serve


def let_the_radio_finish():
    for thread in threading.enumerate():
        if thread.name == "hotspot":
            thread.join()


def started(launch):
    """The address that Phone gives once the hotspot is on."""
    launch.switch_hotspot(True)
    let_the_radio_finish()
    return address_in(f"//{launch.phone_help().address}")


def test_a_page_kept_to_this_computer_is_still_served_on_the_hotspot(serve, nmcli, opened):
    launch = serve()
    assert launch.phone_help().no_page == "private"
    where, facts = started(launch), launch.phone_help()
    assert (where[0], facts.no_page) == (hotspot.ADDRESS, None)
    assert facts.hotspot.password == nmcli.password
    phone = opened(client(where))
    assert "PIN" in phone.refusal("tap", scene=0)
    phone.send("pair", pin=facts.pin)
    assert phone.until("may_play")


def test_so_is_one_whose_own_address_cannot_be_had_until_the_box_is_home(
    serve, monkeypatch, opened
):
    is_home, create_server = threading.Event(), socket.create_server

    def only_at_home(*args, **options):
        if not is_home.is_set():
            raise OSError(errno.EADDRNOTAVAIL, "no such address")
        return create_server(*args, **options)

    monkeypatch.setattr(socket, "create_server", only_at_home)
    monkeypatch.setattr(serving, "RETRY", 0.01)
    announced = opened(announcements())
    where = started(serve())
    assert get(where, "/").status == 200
    is_home.set()
    assert get(announced(), "/").status == 200
    assert get(where, "/").status == 200


def test_if_port_80_is_taken_the_hotspot_uses_the_usual_port(serve, monkeypatch, opened):
    taken = opened(socket.create_server((hotspot.ADDRESS, 0))).getsockname()[1]
    monkeypatch.setattr(address, "HTTP_PORT", taken)
    where = started(serve())
    assert where[1] != taken and get(where, "/").status == 200


@pytest.mark.parametrize(
    ("host", "path", "status"),
    [
        ("connectivitycheck.gstatic.com", "/generate_204", 204),
        ("captive.apple.com", "/hotspot-detect.html", 200),
        ("www.msftconnecttest.com", "/connecttest.txt", 200),
        ("captive.apple.com", "/", 403),
    ],
)
def test_probes_are_answered_but_their_hosts_never_get_the_page(serve, host, path, status):
    assert f"/{host}/" in (SYSTEM / "hotspot-dns.conf").read_text()
    assert get(started(serve()), path, Host=host).status == status


def test_mock_pins_never_touch_the_radio(nmcli, tmp_path):
    launch = launch_for(tmp_path, config=HERE)
    service = serving.served(launch)
    with running(service.run, service.stop):
        assert service.box.launch.phone_help().hotspot is None


def test_a_slow_nmcli_holds_up_nobody_and_is_asked_only_once(nmcli):
    wifi = OwnWifi(StateFiles(None))
    nmcli.may_answer.clear()
    wifi.switch(True)
    wifi.switch(True)
    assert (wifi.facts().is_switching, wifi.facts().is_on) == (True, False)
    nmcli.may_answer.set()
    let_the_radio_finish()
    assert (wifi.facts().is_switching, wifi.facts().is_on, nmcli.commands) == (False, True, [UP])


@pytest.mark.parametrize(
    ("on", "trouble", "told"),
    [(True, "blocked", "blocked"), (True, "unheard of", "no_start"), (False, None, None)],
)
def test_a_switch_has_failed_only_if_the_radio_is_not_as_wished(nmcli, on, trouble, told):
    wifi, nmcli.trouble = OwnWifi(StateFiles(None)), trouble
    wifi.switch(on)
    let_the_radio_finish()
    assert (wifi.facts().switches, wifi.facts().trouble) == (1, told)


def test_each_box_has_its_own_password_and_keeps_it(nmcli, tmp_path):
    def password(folder):
        return OwnWifi(StateFiles(folder)).facts().password

    assert password(tmp_path) == password(tmp_path) != password(None)
    (tmp_path / "hotspot.json").write_text('{"password": "our0wnChoice"}')
    assert password(tmp_path) == "our0wnChoice"
    (tmp_path / "hotspot.json").write_text('{"password": "would;break:the code"}')
    assert re.fullmatch("[a-z0-9]{10}", password(tmp_path))


def test_the_installed_files_name_what_the_daemon_does():
    profile = configparser.ConfigParser()
    profile.read(SYSTEM / "hotspot.nmconnection")
    assert (profile["connection"]["id"], profile["wifi"]["ssid"]) == (hotspot.PROFILE, hotspot.NAME)
    assert profile["ipv4"]["address1"] == f"{hotspot.ADDRESS}/24"
    answers = re.findall(r"^address=.*/(.*)", (SYSTEM / "hotspot-dns.conf").read_text(), re.M)
    assert set(answers) == {hotspot.ADDRESS}
    granted = re.findall(r'NetworkManager\.(.*)"', (SYSTEM / "hotspot.rules").read_text())
    assert tuple(granted) == hotspot.PERMISSIONS
