"""Three of the kernel's simulated radios: the Pi's, a home router's and a phone's.

The last two each have a network namespace, so they reach the Pi only through the simulated air.
"""

import json
import shlex
from pathlib import Path

HOME, HOME_PASSWORD, HOME_ROUTER = "Kitchen", "home-password", "192.168.77.1"
RADIOS = """
    systemctl stop NetworkManager
    modprobe mac80211_hwsim radios=3
    mkdir -p /etc/netns/phone
    touch /etc/resolv.conf /etc/netns/phone/resolv.conf
    ip netns add router && iw phy phy1 set netns name router
    ip netns add phone && iw phy phy2 set netns name phone
    systemctl start NetworkManager
"""
ROUTER = f"""
    wpa_supplicant -B -i wlan1 -c /run/router.conf >/dev/null 2>&1
    ip address add {HOME_ROUTER}/24 dev wlan1
    dnsmasq --port=0 --pid-file= --leasefile-ro --dhcp-range=192.168.77.100,192.168.77.199
"""
WIRED_HOST, WIRED_PI, WIRED_NAME = "192.168.55.1", "192.168.55.2", "storage.test"
CABLE = f"""
    ip netns add wired
    ip link add cable type veth peer name eth0 netns wired
    ip address add {WIRED_PI}/24 dev cable && ip link set cable up
    ip -n wired address add {WIRED_HOST}/24 dev eth0 && ip -n wired link set eth0 up
    # So that its answers arrive with or without NetworkManager's masquerading.
    ip -n wired route add default via {WIRED_PI}
    ip netns exec wired busybox httpd -h /etc >/dev/null 2>&1
    ip netns exec wired dnsmasq --pid-file= --no-resolv --address=/{WIRED_NAME}/{WIRED_HOST}
"""
TAKE_LEASE = """#!/bin/sh
[ "$1" = bound ] || exit 0
ip address add "$ip/$mask" dev "$interface"
ip route replace default via "$router"
echo "nameserver $dns" >/etc/resolv.conf
"""
JOIN = """
    if pid=$(cat /run/phone.pid); then kill $pid; tail --pid=$pid -f /dev/null; fi
    ip address flush dev wlan2
    wpa_supplicant -B -i wlan2 -c /run/phone.conf -P /run/phone.pid >/dev/null 2>&1
    busybox udhcpc --quit --now --retries {patience} --timeout 1 -i wlan2 -s /root/take-lease
"""
FETCH = """
import sys, urllib.request
try:
    answer = urllib.request.urlopen(sys.argv[1], timeout=20)
    print(answer.status, answer.read().decode())
except OSError as error:
    print(type(getattr(error, "reason", error)).__name__)
"""


def switch_on(pi):
    """After each boot."""
    pi.run(RADIOS)
    pi.write("/run/router.conf", _network(HOME, HOME_PASSWORD, "mode=2", "frequency=2437"))
    pi.run(_inside("router", ROUTER))


def plug_in_a_cable(pi):
    """To another namespace, which has a web server and is the Pi's name server."""
    pi.run(CABLE)
    pi.write("/etc/NetworkManager/conf.d/dns.conf", "[main]\ndns=none\n")
    pi.run("nmcli general reload conf")
    pi.write("/etc/resolv.conf", f"nameserver {WIRED_HOST}\n")


def pull_out_the_cable(pi):
    pi.run("ip netns pids wired | xargs kill; ip netns delete wired; : >/etc/resolv.conf")


def save_home_network(pi):
    """As Raspberry Pi Imager does."""
    wifi = f"type wifi con-name {HOME} ssid {HOME} wifi-sec.key-mgmt wpa-psk"
    pi.run(f"nmcli connection add {wifi} wifi-sec.psk {HOME_PASSWORD}; sync")


def forget_home_network(pi):
    pi.run(f"nmcli connection delete {HOME}")


def pi_network(pi):
    """The profile that the Pi's radio has fully brought up, if any."""
    state = pi.run("nmcli --get-values GENERAL.STATE,GENERAL.CONNECTION device show wlan0")
    state, profile = state.split("\n")[:2]
    return profile if state.startswith("100") else None


def phone_joins(pi, name, password, patience=60):
    """Says whether it was given an address."""
    pi.write("/root/take-lease", TAKE_LEASE)
    pi.write("/run/phone.conf", _network(name, password))
    pi.run("chmod +x /root/take-lease")
    return "obtained" in pi.run(_inside("phone", JOIN.format(patience=patience)), status=None)


def phone_visits(pi, url):
    """Opens the page and taps, with any PIN that the address holds. Returns the page's parts."""
    return json.loads(
        _python_on_the_phone(pi, Path(__file__).with_name("phone.py").read_text(), url)
    )


def phone_fetches(pi, url):
    """The status and the body, or the kind of error."""
    return _python_on_the_phone(pi, FETCH, url).strip()


def _python_on_the_phone(pi, source, argument):
    """The box's own Python, since that has a WebSocket library."""
    command = ["/opt/tablebox/current/bin/python", "-c", source, argument]
    return pi.run(_inside("phone", shlex.join(command)))


def _inside(namespace, script):
    return f"ip netns exec {namespace} bash -ec {shlex.quote(script)}"


def _network(name, password, *more):
    lines = [f'ssid="{name}"', f'psk="{password}"', "proto=RSN", "pairwise=CCMP", *more]
    return "\n".join(["network={", "key_mgmt=WPA-PSK", *lines, "}\n"])
