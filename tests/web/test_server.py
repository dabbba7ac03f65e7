import base64
import json
import socket
import subprocess
import sys
from contextlib import ExitStack
from http.client import HTTPConnection

import pytest
from msgspec.structs import replace
from websockets.exceptions import ConnectionClosed, InvalidStatus

from firmware_host.errors import BadInput
from firmware_host.simulator.browser import simulate
from firmware_host.web import browsers
from firmware_host.web.serving import served
from tests.fakes.pi import PI_5, FakePi
from tests.rig import launch_for
from tests.web.stage import ANOTHER_DEVICE, Running
from tests.web.wire import client, served_box, stalled

HERE = "[web]\nport = 0\n"


@pytest.fixture
def opened():
    with ExitStack() as stack:
        yield stack.enter_context


@pytest.fixture
def serve(tmp_path, opened):
    def serve(game="spot", config=HERE, **launch):
        return opened(served_box(launch_for(tmp_path, game, config=config, **launch)))

    return serve


@pytest.fixture
def busy_port(opened):
    return opened(socket.create_server(("127.0.0.1", 0))).getsockname()[1]


def get(address, path, **headers):
    connection = HTTPConnection(*address)
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    connection.close()
    return response


def test_only_the_pages_own_files_are_served_and_only_by_the_boxs_name(serve):
    _, address = serve()
    assert "default-src 'self'" in get(address, "/").headers["Content-Security-Policy"]
    assert get(address, "/page.js").headers["Content-Type"].startswith("text/javascript")
    assert get(address, "/../server.py").status == 404
    assert get(address, "/", Host="other.example").status == 403


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "http://other.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"origin": None},
        {"host": "other.example"},
    ],
)
def test_a_foreign_page_cannot_reach_the_button(serve, headers):
    _, address = serve()
    with pytest.raises(InvalidStatus, match="403"), client(address, **headers):
        pass


def test_a_watcher_can_do_nothing_until_it_gives_the_pin(serve, opened):
    box, address = serve(config=ANOTHER_DEVICE)
    phone = opened(client(address))
    assert phone.until("turn")["words"] == "Ann to roll"
    phone.send("pair", token="made up")
    for action, details in [
        ("press", {}),
        ("throw", {"faces": [1, 2, 3]}),
        ("start", {"game": "spot", "players": "Cy,Di"}),
        ("connect", {"plug": "power", "is_in": False}),
    ]:
        assert "watching" in phone.refusal(action, **details)
    assert (box.snapshot.view.pressed, box.snapshot.recent) == (False, ())

    phone.send("pair", pin=box.launch.phone_help()[0][-6:])
    token = phone.until("token")
    phone.tap()
    assert len(box.snapshot.recent) == 1
    again = opened(client(address))
    again.send("pair", token=token)
    assert again.until("may_play")


def test_a_watcher_is_sent_neither_the_pin_nor_its_pixels(serve, opened):
    box, address = serve(None, config=ANOTHER_DEVICE)
    watcher, player = opened(client(address)), opened(client(address))
    pin = box.launch.phone_help()[0][-6:]
    player.send("pair", pin=pin)
    while (menu := player.until("news"))["choices"][menu["selected"]] != "Phone":
        player.tap()
    box.bench.press()
    player.until("words", lambda words: pin in " ".join(words))
    assert any(base64.b64decode(player.parts["screen"]["pixels"]))
    watcher.until("news", lambda news: news["title"] == "Phone")
    assert pin not in json.dumps([watcher.parts["news"], watcher.parts["words"]])
    assert f"PIN {pin}" not in watcher.heard
    assert player.parts["screen"]["pixels"] not in watcher.heard


@pytest.mark.parametrize("loss", ["closed", "silent", "cancelled"])
def test_a_press_whose_connection_is_lost_is_neither_a_tap_nor_a_hold(serve, opened, loss):
    box, address = serve()
    lost, watcher = opened(client(address)), opened(client(address))
    before = watcher.until("listening", lambda since: since is not None)
    lost.press()
    if loss == "closed":
        lost.connection.close()
    elif loss == "cancelled":
        lost.send("cancel")
    watcher.until("listening", lambda since: since not in (None, before))
    assert (box.snapshot.view.awaiting, box.snapshot.recent) == ("roll", ())
    watcher.tap()
    assert len(box.snapshot.recent) == 1


def test_one_browser_cannot_end_anothers_press(serve, opened, monkeypatch):
    monkeypatch.setattr(browsers, "PRESS_LEASE", 60)
    box, address = serve()
    first, second = opened(client(address)), opened(client(address))
    first.press()
    for action in ("press", "release", "cancel"):
        second.send(action)
    assert second.refusal("nonsense")
    assert box.snapshot.view.pressed


def test_bad_requests_get_a_reason_and_the_game_goes_on(serve, opened):
    box, address = serve(config="family = true\n" + HERE)
    page = opened(client(address))
    assert page.until("offers")["games"] == {"spot": "Around the Spot"}
    assert "cannot show 7" in page.refusal("throw", faces=[1, 2, 7])
    assert "not on offer" in page.refusal("start", game="oddshot", players="Ann,Ben")
    assert "commas" in page.refusal("start", game="spot", players="Ann Ben")
    assert "Two players are called" in page.refusal("start", game="spot", players="Ann, ann")
    assert "by hand" in page.refusal("connect", plug="power", is_in=False)
    assert "Reload" in page.refusal("throw", faces="123")
    assert "Reload" in page.refusal("start", game="spot", players="\ud800,Ben")
    page.send("start", game="spot", players=" Cy ,, Di，Ed, ")
    page.until("turn", lambda turn: turn["words"] == "Cy to roll")
    assert box.snapshot.game.seats.names == ("Cy", "Di", "Ed")


@pytest.mark.parametrize("flood", [["x" * 9000], ['{"do": "still"}'] * 2000])
def test_a_browser_that_says_too_much_is_dropped(serve, opened, flood):
    _, address = serve()
    with pytest.raises(ConnectionClosed), client(address) as page:
        for message in flood:
            page.connection.send(message)
        page.until("nothing")
    assert opened(client(address)).until("turn")


@pytest.mark.parametrize(
    ("limit", "config"), [("MOST_BROWSERS", HERE), ("MOST_FROM_ONE_DEVICE", ANOTHER_DEVICE)]
)
def test_browsers_past_the_limit_are_told_so(serve, opened, monkeypatch, limit, config):
    monkeypatch.setattr(browsers, limit, 2)
    _, address = serve(config=config)
    for _ in range(2):
        opened(client(address)).until("turn")
    with pytest.raises(ConnectionClosed, match="too many watchers"), client(address) as page:
        page.until("turn")


def test_a_stalled_watcher_holds_up_nobody(serve, opened):
    _, address = serve()
    opened(stalled(address))
    page = opened(client(address))
    while len(page.heard) < 400_000:  # more than all the buffers on the way to the stalled one
        game = "spot" if page.until("turn")["about"] == "OddShot" else "oddshot"
        before = page.parts["turn"]
        page.send("start", game=game, players="Ann,Ben")
        page.until("turn", before.__ne__)
    page.tap()
    assert page.until("log")


def test_on_a_pi_the_page_shows_the_panels_picture_and_presses_its_button(
    tmp_path, monkeypatch, serve, opened
):
    pi = FakePi(PI_5, tmp_path, monkeypatch)
    _, address = serve(mock=False)
    page = opened(client(address))
    page.tap()
    assert page.until("turn")["words"] == "Ben to roll"
    assert page.parts["plugs"] == {}
    page.until("screen", lambda s: base64.b64decode(s["pixels"]) == pi.panel.image().tobytes())


def test_a_pi_whose_port_is_taken_plays_on_and_says_why(tmp_path, monkeypatch, busy_port):
    FakePi(PI_5, tmp_path, monkeypatch)
    launch = launch_for(tmp_path, config=f"[web]\nport = {busy_port}\n")
    with pytest.raises(BadInput, match=f"Port {busy_port} is in use"):
        served(launch)
    box = served(replace(launch, mock=False)).box
    box.close()
    assert f"Port {busy_port} is in use" in box.launch.phone_help()[0]


def test_the_simulator_steps_round_a_busy_port_unless_it_was_asked_for(tmp_path, busy_port):
    with pytest.raises(BadInput, match="in use"):
        simulate(launch_for(tmp_path), port=busy_port, open_browser=False)
    running = Running(tmp_path, config=f"[web]\nport = {busy_port}\n", port=None)
    status = get(("127.0.0.1", running.port), "/").status
    assert (status, running.stop()) == (200, (0, ""))


def test_without_the_web_extra_the_cure_is_named():
    hidden = "import sys; sys.modules['uvicorn'] = None; from firmware_host.cli import main; main()"
    result = subprocess.run(
        [sys.executable, "-c", hidden, "sim", "--web"], capture_output=True, text=True
    )
    assert (result.returncode, "pip install '.[web]'" in result.stderr) == (2, True)
