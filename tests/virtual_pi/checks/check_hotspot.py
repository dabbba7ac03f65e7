"""The box's own Wi-Fi, with the real NetworkManager and polkit, on simulated radios."""

import json
import re

import pytest

from firmware_host.doctor.hotspot import PROBLEM_AND_CURE
from tests.fakes import nmcli
from tests.fakes.scanner import scan
from tests.virtual_pi import phone, radios
from tests.virtual_pi.player import STANDING, Player

AS_THE_SERVICE = "setpriv --reuid tablebox --regid tablebox --init-groups"
RULES = "/etc/polkit-1/rules.d/51-tablebox-hotspot.rules"
PROFILE = "/etc/NetworkManager/system-connections/tablebox-hotspot.nmconnection"
# How to bring each trouble about, and how to end it.
TROUBLES = {
    "blocked": ("rfkill block wlan", "nmcli radio wifi on"),
    "not_allowed": (f"mv {RULES} /root/away", f"mv /root/away {RULES}"),
    "not_set_up": (
        f"mv {PROFILE} /root/away; nmcli connection reload",
        f"mv /root/away {PROFILE}; nmcli connection reload",
    ),
    "no_manager": ("systemctl stop NetworkManager", "systemctl start NetworkManager"),
    "no_radio": (
        "ip netns add away; iw phy phy0 set netns name away",
        "ip netns exec away iw phy phy0 set netns 1; ip netns delete away",
    ),
}


@pytest.fixture(scope="module")
def wifi_pi(fitted_pi):
    radios.switch_on(fitted_pi)
    radios.save_home_network(fitted_pi)
    yield fitted_pi
    fitted_pi.shut_down()


@pytest.fixture
def player(wifi_pi):
    """At the first menu of a box that is on its home network, with the settings as installed."""
    wifi_pi.run("nmcli connection down tablebox-hotspot", status=None)
    wait_for_network(wifi_pi, radios.HOME)
    return restarted(wifi_pi, first="rm -f /var/lib/tablebox/journal*")


def restarted(pi, first=""):
    pi.run(f"systemctl stop tablebox; {first}")
    pi.wire.forget_the_past()
    pi.run("systemctl start tablebox")
    return Player(pi)


def wait_for_network(pi, profile):
    pi.wait_for(lambda: radios.pi_network(pi) == profile)


def code_on_the_oled(pi, pattern):
    return pi.wait_for(lambda: re.fullmatch(pattern, scan(pi.wire.panel.image()) or ""))


def read_both_codes(player):
    """The network's name and password, and the page's address. It ends back at the game."""
    network = code_on_the_oled(player.pi, "WIFI:T:WPA;S:(.+);P:(.+);;").groups()
    player.change(player.tap, "screen")
    url = code_on_the_oled(player.pi, "http:.+")[0]
    player.change(player.tap, "awaiting")
    return network, url


def move_by_phone(player, url):
    player.change(lambda: radios.phone_visits(player.pi, url), *STANDING)


def hotspot_finding(pi):
    checks = json.loads(pi.type("tablebox doctor --json 2>/dev/null", status=None))["checks"]
    return next(finding for finding in checks if finding["check"] == "hotspot")


def assert_the_imitation_agrees(pi, trouble=None, is_on=False, leaving_out=()):
    for words, (status, lines) in nmcli.answers(trouble, is_on).items():
        if words not in leaving_out:
            command = f"echo 802-11-wireless-security.psk:some-password | nmcli --terse {words}"
            printed = pi.run(f"{AS_THE_SERVICE} sh -c '{command}'", status)
            assert set(lines) <= set(printed.splitlines()), words


def test_a_phone_joins_the_hotspot_pairs_and_plays_and_then_the_box_goes_home(wifi_pi, player):
    pi = wifi_pi
    player.choose("Around the Spot", "2 players")
    player.open_menu()
    player.choose("Phone", "Start own Wi-Fi")
    (name, password), url = read_both_codes(player)
    assert pi.run(f"ps -o user= -p {pi.service('MainPID')}").strip() == "tablebox"

    assert not radios.phone_joins(pi, name, "not-the-password", patience=20)
    assert radios.phone_joins(pi, name, password)
    assert radios.phone_fetches(pi, "http://connectivitycheck.gstatic.com/generate_204") == "204"
    assert "Success" in radios.phone_fetches(pi, "http://captive.apple.com/hotspot-detect.html")
    unpaired = radios.phone_visits(pi, url.partition("#")[0])
    assert "enter the PIN" in unpaired["replies"]["tap"]["refused"]
    assert player.status["last_roll"] == []
    move_by_phone(player, url)
    assert len(player.status["last_roll"]) == 3
    log = pi.run("journalctl --boot")
    assert password not in log and "pin=" + url[-6:] not in log

    player.open_menu()
    player.choose("Phone", "Stop own Wi-Fi")
    wait_for_network(pi, radios.HOME)
    # [web] host is as installed, so the home network has no way in.
    assert radios.phone_joins(pi, radios.HOME, radios.HOME_PASSWORD)
    at_home = pi.run("nmcli --get-values IP4.ADDRESS device show wlan0").partition("/")[0]
    for port in (80, 8642):
        assert radios.phone_fetches(pi, f"http://{at_home}:{port}/") == "ConnectionRefusedError"


def test_a_guest_reaches_the_page_and_nothing_else(wifi_pi, player):
    pi = wifi_pi
    radios.plug_in_a_cable(pi)
    pi.run("systemd-run --unit another-server busybox httpd -f -p 22 -h /etc")
    player.choose("Phone", "Start own Wi-Fi")
    network, url = read_both_codes(player)
    assert radios.phone_joins(pi, *network)
    elsewhere = [radios.WIRED_HOST, "10.66.0.1:22", f"{radios.WIRED_PI}:22"]

    def reached():
        said = (radios.phone_fetches(pi, f"http://{place}/hostname") for place in elsewhere)
        return [answer.startswith("200") for answer in said]

    try:
        assert radios.phone_visits(pi, url)["may_play"]
        assert reached() == [False] * 3
        assert radios.WIRED_HOST in pi.run(f"getent hosts {radios.WIRED_NAME}")
        assert radios.phone_fetches(pi, f"http://{radios.WIRED_NAME}/") == "gaierror"
        pi.run("nft delete table ip tablebox")  # which shows that nothing else was in the way
        assert reached() == [True] * 3
    finally:
        pi.run("systemctl stop another-server")
        radios.pull_out_the_cable(pi)


def test_a_paired_phone_tells_the_box_the_date(wifi_pi, player):
    player.choose("Phone", "Start own Wi-Fi")
    network, url = read_both_codes(player)
    assert radios.phone_joins(wifi_pi, *network)
    player.choose("Around the Spot", "2 players")
    move_by_phone(player, url)
    (game,) = json.loads(wifi_pi.type("tablebox history --json"))["games"]
    assert game["began"].startswith(phone.ITS_DAY)
    assert not wifi_pi.run("date -I").startswith(phone.ITS_DAY)


def test_the_hotspot_outlasts_a_restart_but_not_a_power_cut(wifi_pi, player):
    pi = wifi_pi
    player.choose("Phone", "Start own Wi-Fi")
    network, _ = read_both_codes(player)
    player = restarted(pi)
    player.choose("Phone")
    assert "Stop own Wi-Fi" in player.status["choices"]

    pi.pull_the_plug()
    pi.switch_on()
    radios.switch_on(pi)
    wait_for_network(pi, radios.HOME)

    # With no Wi-Fi at all, the phone's saved password still lets it in.
    radios.forget_home_network(pi)
    try:
        player = Player(pi)
        player.choose("Phone", "Start own Wi-Fi")
        _, url = read_both_codes(player)
        assert radios.phone_joins(pi, *network)
        assert radios.phone_visits(pi, url)["may_play"]
    finally:
        radios.save_home_network(pi)


def test_the_service_may_only_switch_and_doctor_is_content(wifi_pi):
    listed = wifi_pi.run(f"{AS_THE_SERVICE} nmcli --terse general permissions").splitlines()
    granted = [line for line in listed if line.endswith(":yes")]
    assert granted == nmcli.answers()[nmcli.PERMISSIONS][1]
    assert hotspot_finding(wifi_pi)["status"] == "ok"


def test_the_imitation_of_nmcli_agrees_when_all_is_well(wifi_pi, player):
    assert_the_imitation_agrees(wifi_pi)  # which ends by starting the hotspot
    assert_the_imitation_agrees(wifi_pi, is_on=True, leaving_out=[nmcli.UP])


@pytest.mark.parametrize("trouble", TROUBLES)
def test_doctor_names_each_trouble_and_the_imitation_agrees(wifi_pi, trouble):
    cause, cure = TROUBLES[trouble]
    problem, advice = PROBLEM_AND_CURE[trouble]
    wifi_pi.run(cause)
    try:
        wifi_pi.wait_for(lambda: hotspot_finding(wifi_pi)["detail"] == problem)
        assert hotspot_finding(wifi_pi)["cure"] == advice
        assert_the_imitation_agrees(wifi_pi, trouble)
    finally:
        wifi_pi.run(cure)
    wifi_pi.wait_for(lambda: hotspot_finding(wifi_pi)["status"] == "ok")
