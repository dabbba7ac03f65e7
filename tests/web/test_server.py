"""The real server on loopback. The box behind it is on a virtual clock."""

import base64
import json
import socket
from contextlib import suppress

import pytest
from msgspec.structs import replace
from websockets.exceptions import ConnectionClosed, InvalidStatus

from firmware_host.table.view import Choices, Option, Page
from firmware_host.web import browsers, connections
from tests.rig import launch_for
from tests.web.wire import ANOTHER_DEVICE, HERE, PATIENCE, client, get, served_rig, stalled


@pytest.fixture
def serve(tmp_path, opened):
    def serve(game="spot", config=HERE, **launch):
        return opened(served_rig(launch_for(tmp_path, game, config=config, **launch)))

    return serve


def test_only_the_pages_own_files_are_served_and_only_by_the_boxs_name(serve):
    _, address = serve()
    for path, kind in [("/", "html"), ("/index.html", "html"), ("/page.js", "javascript")]:
        headers = get(address, path).headers
        assert kind in headers["Content-Type"]
        assert "default-src 'self'" in headers["Content-Security-Policy"]
        assert headers["X-Content-Type-Options"] == "nosniff"
        assert (headers["Cache-Control"], headers["Server"]) == ("no-cache", None)
    for path in ("/../server.py", "/%2e%2e/server.py", "/missing", "/%00", "/" + "x" * 5000):
        assert get(address, path).status == 404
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
    rig, address = serve(config=ANOTHER_DEVICE)
    phone = opened(client(address))
    assert phone.until("turn")["words"] == "Ann to roll"
    phone.send("pair", token="made up")
    scene = phone.until("scene")
    for action, details in [
        ("tap", {"scene": scene}),
        ("hold", {"scene": scene}),
        ("choose", {"index": 0, "scene": scene}),
        ("throw", {"faces": [1, 2, 3], "scene": scene}),
        ("start", {"game": "spot", "players": "Cy,Di"}),
        ("connect", {"plug": "power", "is_in": False}),
        ("expect", {"players": "Cy,Di"}),
        ("resume", {"id": "0123456789"}),
        ("overview", {}),
        ("change", {"key": "family", "value": "True"}),
        ("reset", {}),
        ("seat", {"name": "Cy", "how": "add"}),
        ("upload", {"key": "oddshot.board", "file_name": "b.toml", "content": ""}),
        ("keep", {"key": "oddshot.most_likely", "name": "Mine", "draft": "sing"}),
        ("remove", {"key": "oddshot.most_likely", "name": "Mine"}),
    ]:
        assert "watching" in phone.refusal(action, **details)
    rig.wait(0.1)
    assert (rig.box.snapshot.view.scene, rig.box.snapshot.recent) == (scene, ())

    phone.send("pair", pin=rig.box.launch.phone_help().pin)
    token = phone.until("token")
    phone.tap(rig)
    assert len(rig.box.snapshot.recent) == 1
    again = opened(client(address))
    again.send("pair", token=token)
    assert again.until("may_play")


def test_a_watcher_is_sent_neither_the_pin_nor_its_pixels(serve, opened):
    rig, address = serve(None, config=ANOTHER_DEVICE)
    watcher, player = opened(client(address)), opened(client(address))
    pin = rig.box.launch.phone_help().pin
    player.send("pair", pin=pin)
    rig.choose("Phone")
    player.until("words", lambda words: pin in " ".join(words))
    assert any(base64.b64decode(player.parts["screen"]["pixels"]))
    watcher.until("words", lambda words: words == ["The box is showing its PIN."])
    assert pin not in json.dumps([watcher.parts["news"], watcher.parts["words"]])
    assert f"PIN {pin}" not in watcher.heard
    assert player.parts["screen"]["pixels"] not in watcher.heard


@pytest.mark.parametrize(
    ("title", "secret"), [("Phone", False), ("Telefon", True)], ids=["plain", "secret"]
)
def test_a_page_is_veiled_for_being_secret_whatever_its_title(serve, opened, title, secret):
    rig, address = serve(config=ANOTHER_DEVICE)
    shown = rig.box.snapshot
    choices = Choices(title, (Option("id", "Some words"),), 0)
    view = replace(shown.view, picture=Page(title, "Some words"), choices=choices, secret=secret)
    for watch in rig.box.watchers:
        watch(replace(shown, view=view))
    watcher = opened(client(address))
    watcher.until("news", lambda news: news and "card" in news)
    assert ("Some words" in watcher.heard) is not secret


def test_an_answer_to_an_earlier_question_does_nothing(serve, opened):
    rig, address = serve()
    page = opened(client(address))
    earlier = page.until("scene")
    rig.hold()
    menu = rig.status
    for action, details in [("tap", {}), ("hold", {}), ("choose", {"index": 0})]:
        page.ask(action, scene=earlier, **details)
    assert "moved on" in page.refusal("throw", faces=[1, 2, 3], scene=earlier)
    rig.wait(0.1)
    assert rig.status == menu


def test_bad_requests_get_a_reason_and_the_game_goes_on(serve, opened):
    rig, address = serve(config="family = true\n" + HERE)
    page = opened(client(address))
    assert page.until("offers")["games"] == {"spot": "Around the Spot"}
    assert "cannot show 7" in page.refusal("throw", faces=[1, 2, 7], scene=1)
    assert "not on offer" in page.refusal("start", game="oddshot", players="Ann,Ben")
    assert "commas" in page.refusal("start", game="spot", players="Ann Ben")
    assert "Two players are called" in page.refusal("start", game="spot", players="Ann, ann")
    assert "by hand" in page.refusal("connect", plug="power", is_in=False)
    assert "Reload" in page.refusal("throw", faces="123")
    assert "Reload" in page.refusal("start", game="spot", players="\ud800,Ben")
    page.ask("start", game="spot", players=" Cy , Di，Ed, ")
    rig.wait(0)
    page.until("turn", lambda turn: turn["words"] == "Cy to roll")
    assert rig.game.seats.names == ("Cy", "Di", "Ed")


@pytest.mark.parametrize(
    ("flood", "config"),
    [(["x" * 9000], ANOTHER_DEVICE), (["x" * 600_000], HERE), (['{"do": "ping"}'] * 2000, HERE)],
    ids=["a watcher", "a player", "too often"],
)
def test_a_browser_that_says_too_much_is_dropped(serve, opened, flood, config):
    _, address = serve(config=config)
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
    rig, address = serve(config="family = false")
    opened(stalled(address))
    page = opened(client(address))
    while len(page.heard) < 400_000:  # more than all the buffers on the way to the stalled one
        before = page.until("turn")
        page.ask("start", game="spot" if rig.game.name == "oddshot" else "oddshot", players="A,B")
        rig.wait(1)
        page.until("turn", before.__ne__)
    rig.rest()
    page.tap(rig)
    assert page.until("log")


def test_a_watcher_that_pings_and_never_reads_is_dropped_before_its_answers_pile_up(serve, opened):
    _, address = serve()
    link = opened(stalled(address))
    link.settimeout(PATIENCE)
    link.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 16_384)
    assert b" 101 " in link.recv(64)
    ping = bytes([0x89, 0x80 | 125]) + bytes(4 + 125)  # the longest there is, with a mask of zeros
    with pytest.raises(ConnectionError):
        for _ in range(16_000_000 // len(ping)):
            link.sendall(ping)
    assert opened(client(address)).until("turn")


def test_a_watcher_that_reads_has_its_pings_answered(serve, opened):
    _, address = serve()
    assert opened(client(address)).connection.ping().wait(PATIENCE)


def silent(address, device):
    return socket.create_connection(address, PATIENCE, source_address=(device, 0))


def is_dropped(link):
    with suppress(ConnectionResetError):
        return link.recv(1) == b""
    return True


@pytest.mark.parametrize("device", ["127.0.0.3", "127.0.0.1"], ids=["another", "the same"])
def test_silent_connections_from_one_device_lock_nobody_out(serve, opened, device):
    rig, address = serve()
    watcher, slow = opened(client(address)), opened(silent(address, "127.0.0.4"))
    crowd = [opened(silent(address, device)) for _ in range(260)]
    assert get(address, "/").status == 200
    assert opened(client(address)).until("turn")
    assert is_dropped(crowd[0])
    slow.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
    assert b" 200 " in slow.recv(64)
    watcher.tap(rig)
    assert watcher.until("log")


def test_silent_connections_from_many_devices_lock_nobody_out(serve, opened, monkeypatch):
    monkeypatch.setattr(connections, "CONNECTIONS_IN_ALL", 10)
    _, address = serve()
    crowd = [opened(silent(address, f"127.0.0.{device}")) for device in range(10, 30)]
    assert get(address, "/").status == 200
    assert all(map(is_dropped, crowd[:10]))
