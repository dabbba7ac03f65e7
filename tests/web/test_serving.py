"""The page beside the whole running service, with all its threads."""

import base64
import errno
import selectors
import socket
import subprocess
import sys
from contextlib import closing
from threading import Event, Semaphore, current_thread

import pytest
from msgspec.structs import replace

from firmware_host.devices.button import Button
from firmware_host.devices.hardware import PiHardware
from firmware_host.errors import BadInput
from firmware_host.simulator.browser import simulate
from firmware_host.web import serving
from tests.fakes.pi import PI_5, FakePi
from tests.rig import launch_for
from tests.web.stage import Running
from tests.web.wire import (
    ANOTHER_DEVICE,
    HERE,
    PATIENCE,
    announcements,
    client,
    get,
    running,
    served_box,
)


@pytest.fixture
def pi(tmp_path, monkeypatch):
    return FakePi(PI_5, tmp_path, monkeypatch)


@pytest.fixture
def busy_port(opened):
    return opened(socket.create_server(("127.0.0.1", 0))).getsockname()[1]


def test_a_stalled_bus_does_not_stall_the_page(pi, tmp_path, opened):
    _, address = opened(served_box(launch_for(tmp_path, "spot", config=HERE, mock=False)))
    page, stuck, freed = opened(client(address)), Event(), Event()
    page.until("turn")
    pi.panel.on_transfer = lambda _size: (stuck.set(), freed.wait())
    try:
        for first in ("Cy", "Di"):
            before = page.parts["screen"]
            page.seat("remove", "Cy")
            page.seat("add", first)
            page.send("start", game="spot", box="easy")
            assert stuck.wait(PATIENCE)
            page.until("turn", lambda turn, first=first: turn["words"] == f"{first} to roll")
            assert page.parts["screen"] != before
    finally:
        freed.set()


def test_on_a_pi_the_page_shows_the_frame_and_has_no_plugs(pi, tmp_path, opened):
    box, address = opened(served_box(launch_for(tmp_path, config=HERE, mock=False)))
    page = opened(client(address))
    page.until(
        "screen", lambda s: base64.b64decode(s["pixels"]) == box.snapshot.frame.image.tobytes()
    )
    assert any(base64.b64decode(page.parts["screen"]["pixels"]))
    assert page.parts["plugs"] == {}


@pytest.mark.parametrize(
    ("failure", "reason"),
    [
        (OSError(errno.EADDRNOTAVAIL, "no such address"), "wrong_host"),
        (socket.gaierror(socket.EAI_AGAIN, "no name server"), "wrong_host"),
        (OSError(errno.EADDRINUSE, "taken"), "port_busy"),
    ],
)
def test_a_pi_keeps_trying_its_address_and_says_why_meanwhile(
    pi, tmp_path, monkeypatch, opened, failure, reason
):
    tries, is_up, create_server = Semaphore(0), Event(), socket.create_server

    def once_it_is_up(*args, **options):
        if is_up.is_set():
            return create_server(*args, **options)
        tries.release()
        raise failure

    monkeypatch.setattr(socket, "create_server", once_it_is_up)
    monkeypatch.setattr(serving, "RETRY", 0.001)
    announced = opened(announcements())
    service = serving.served(launch_for(tmp_path, "spot", config=ANOTHER_DEVICE, mock=False))
    opened(running(service.run, service.stop))
    assert all(tries.acquire(timeout=PATIENCE) for _ in range(3))
    assert service.box.launch.phone_help().no_page == reason
    is_up.set()
    address = announced()
    assert opened(client(address)).until("turn")["words"] == "Ann to roll"
    assert service.box.launch.phone_help().address == "{}:{}".format(*address)


def test_a_busy_port_stops_a_box_on_mock_pins_but_not_a_pi(pi, tmp_path, busy_port):
    launch = launch_for(tmp_path, config=f"[web]\nport = {busy_port}\n")
    with pytest.raises(BadInput, match=f"Port {busy_port} is in use"):
        serving.served(launch)
    with closing(serving.served(replace(launch, open_hardware=PiHardware)).box) as box:
        assert box.launch.phone_help().no_page == "port_busy"


def test_a_box_without_its_button_leaves_the_port_for_the_next_attempt(
    pi, tmp_path, monkeypatch, opened
):
    def fail(*_args, **_options):
        raise OSError(errno.EIO, "the pin cannot be had")

    monkeypatch.setattr(Button, "__init__", fail)
    announced = opened(announcements())
    service = serving.served(launch_for(tmp_path, config=HERE, mock=False))
    service.box.close()
    assert service.box.hardware.button is None
    socket.create_server(announced()).close()


def test_with_nobody_watching_the_server_sets_no_alarm(tmp_path, monkeypatch, opened):
    asleep = Event()

    class Watched(selectors.DefaultSelector):
        def select(self, timeout=None):
            if timeout is None and current_thread().name == "web":  # the test's client selects too
                asleep.set()
            return super().select(timeout)

    monkeypatch.setattr(selectors, "DefaultSelector", Watched)
    _, address = opened(served_box(launch_for(tmp_path, config=HERE)))
    with client(address) as page:
        page.until("screen")
        asleep.clear()
    assert asleep.wait(PATIENCE)


def test_the_simulator_steps_round_a_busy_port_unless_it_was_asked_for(tmp_path, busy_port):
    with pytest.raises(BadInput, match="in use"):
        simulate(launch_for(tmp_path), port=busy_port, open_browser=False)
    simulator = Running(tmp_path, config=f"[web]\nport = {busy_port}\n", port=None)
    status = get(("127.0.0.1", simulator.port), "/").status
    assert (status, simulator.stop()) == (200, (0, ""))


@pytest.mark.parametrize("missing", ["uvicorn", "wsproto", "ifaddr", "segno"])
def test_without_the_web_extra_the_cure_is_named(missing):
    hidden = (
        f"import sys; sys.modules['{missing}'] = None; from firmware_host.cli import main; main()"
    )
    result = subprocess.run(
        [sys.executable, "-c", hidden, "sim", "--web"], capture_output=True, text=True
    )
    assert (result.returncode, "pip install '.[web]'" in result.stderr) == (2, True)
