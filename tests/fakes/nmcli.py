"""nmcli 1.42, as far as the box uses it. The virtual Pi holds these answers up to the real ones."""

import subprocess
from threading import Event
from types import SimpleNamespace

from firmware_host.devices import hotspot
from firmware_host.web import address

UP = "connection up id tablebox-hotspot passwd-file /dev/stdin"
DOWN = "connection down id tablebox-hotspot"
DEVICES, RADIO = "--fields TYPE device", "--fields WIFI-HW,WIFI radio"
PROFILES, PERMISSIONS = "--fields NAME connection", "general permissions"
ACTION = "org.freedesktop.NetworkManager."


def answers(trouble=None, is_on=False):
    """For each command, its exit status and some of the lines that it prints."""
    well = {
        DEVICES: (0, ["loopback", "wifi"]),
        RADIO: (0, ["enabled:enabled"]),
        PROFILES: (0, ["lo", "tablebox-hotspot"]),
        PERMISSIONS: (0, [f"{ACTION}network-control:yes", f"{ACTION}wifi.share.protected:yes"]),
        DOWN: (0 if is_on else 10, []),
        UP: (4 if trouble else 0, []),
    }
    refused = [f"{ACTION}network-control:auth", f"{ACTION}wifi.share.protected:no"]
    unwell = {
        "no_manager": dict.fromkeys(well, (8, [])),
        # With no radio, the real one calls the hardware "missing" or "enabled". We never ask.
        "no_radio": {DEVICES: (0, ["loopback"]), RADIO: (0, [])},
        "blocked": {RADIO: (0, ["enabled:disabled"])},
        "not_set_up": {PROFILES: (0, ["lo"]), UP: (10, [])},
        "not_allowed": {PERMISSIONS: (0, refused)},
    }
    return well | unwell.get(trouble, {})


class FakeNmcli:
    """A fake Pi as the installer's --hotspot leaves it, but with the hotspot on loopback."""

    def __init__(self, pi, monkeypatch):
        self.trouble, self.is_on, self.password = None, False, None
        self.commands = []
        self.may_answer = Event()
        self.may_answer.set()
        pi.put(hotspot.DNS_FILE, "")
        module = SimpleNamespace(run=self._run, TimeoutExpired=subprocess.TimeoutExpired)
        monkeypatch.setattr(hotspot, "subprocess", module)
        monkeypatch.setattr(hotspot, "ADDRESS", "127.0.0.66")
        monkeypatch.setattr(address, "HTTP_PORT", 0)
        monkeypatch.setattr(address, "is_ours", lambda ip: ip == hotspot.ADDRESS and self.is_on)

    def _run(self, command, input, **_options):
        assert command[:2] == ["nmcli", "--terse"]
        self.commands.append(words := " ".join(command[2:]))
        self.may_answer.wait()
        status, lines = answers(self.trouble, self.is_on)[words]
        if status == 0 and words in (UP, DOWN):
            self.is_on = words == UP
            self.password = input.removeprefix("802-11-wireless-security.psk:").strip()
        return subprocess.CompletedProcess(command, status, "\n".join(lines), "")
