import pytest

from firmware_host.doctor.checks import examine
from firmware_host.doctor.hotspot import PROBLEM_AND_CURE, check_hotspot
from firmware_host.games.registry import load_settings
from tests.fakes.nmcli import DOWN, UP, FakeNmcli
from tests.fakes.pi import PI_5, FakePi


@pytest.fixture
def pi(tmp_path, monkeypatch):
    return FakePi(PI_5, tmp_path, monkeypatch)


def test_a_box_without_the_hotspot_hears_nothing_of_it(pi):
    assert not list(check_hotspot())


def test_a_blocked_radio_is_cured_by_setting_the_country(pi, monkeypatch):
    FakeNmcli(pi, monkeypatch).trouble = "blocked"
    finding = next(found for found in examine(load_settings(None)) if found.check == "hotspot")
    assert finding.status == "fail" and "do_wifi_country" in finding.cure


@pytest.mark.parametrize("trouble", [None, *PROBLEM_AND_CURE])
def test_each_trouble_is_told_apart_without_switching_the_radio(pi, monkeypatch, trouble):
    nmcli = FakeNmcli(pi, monkeypatch)
    nmcli.trouble = trouble
    (finding,) = check_hotspot()
    if trouble:
        assert (finding.status, finding.detail) == ("fail", PROBLEM_AND_CURE[trouble][0])
    else:
        assert finding.status == "ok"
    assert not {UP, DOWN} & set(nmcli.commands)


def test_a_pi_without_nmcli_has_no_manager(pi):
    pi.put("etc/NetworkManager/dnsmasq-shared.d/tablebox.conf", "")
    assert next(check_hotspot()).detail == "NetworkManager does not answer"
