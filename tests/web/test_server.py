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
from tests.web.stage import staged
from tests.web.wire import ANOTHER_DEVICE, HERE, PATIENCE, address_in, client, get, stalled


@pytest.fixture
def serve(tmp_path, opened):
    def serve(game="spot", config=HERE, **launch):
        box = opened(staged(launch_for(tmp_path, game, config=config, **launch)))
        return box, address_in(box.url)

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
    box, address = serve(config=ANOTHER_DEVICE)
    phone = opened(client(address))
    assert phone.until("turn")["words"] == "Ann to roll"
    phone.send("pair", token="made up")
    scene = phone.until("scene")
    for action, details in [
        ("tap", {"scene": scene}),
        ("hold", {"scene": scene}),
        ("choose", {"choice": "roll", "scene": scene}),
        ("throw", {"faces": [1, 2, 3], "scene": scene}),
        ("start", {"game": "spot"}),
        ("connect", {"plug": "power", "is_in": False}),
        ("type", {"text": "Cy", "scene": scene}),
        ("champions", {}),
        ("recall", {}),
        ("resume", {"game": "0123456789"}),
        ("overview", {}),
        ("change", {"key": "family", "value": "True"}),
        ("reset", {}),
        ("seat", {"change": {"name": "Cy", "how": "add"}}),
        ("upload", {"key": "oddshot.board", "file_name": "b.toml", "content": ""}),
        ("keep", {"key": "oddshot.most_likely", "name": "Mine", "draft": "sing"}),
        ("remove", {"key": "oddshot.most_likely", "name": "Mine"}),
    ]:
        assert "watching" in phone.refusal(action, **details)
    with box.in_hand() as rig:
        assert (rig.box.snapshot.view.scene, rig.box.snapshot.recent) == (scene, ())
    assert phone.parts["people"] is None

    phone.send("pair", pin=box.pin)
    token = phone.until("token")
    phone.tap()
    assert len(rig.box.snapshot.recent) == 1
    again = opened(client(address))
    again.send("pair", token=token)
    assert again.until("may_play")


def test_a_watcher_is_sent_neither_the_pin_nor_its_pixels(serve, opened):
    box, address = serve(None, config=ANOTHER_DEVICE)
    watcher, player = opened(client(address)), opened(client(address))
    pin = box.pin
    player.send("pair", pin=pin)
    with box.in_hand() as rig:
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
    box, address = serve(config=ANOTHER_DEVICE)
    shown = box.rig.box.snapshot
    choices = Choices(title, (Option("id", "Some words"),), 0)
    view = replace(shown.view, picture=Page(title, "Some words"), choices=choices, secret=secret)
    for watch in box.rig.box.watchers:
        watch(replace(shown, view=view))
    watcher = opened(client(address))
    watcher.until("news", lambda news: news and "card" in news)
    assert ("Some words" in watcher.heard) is not secret


def test_an_answer_to_an_earlier_question_does_nothing(serve, opened):
    box, address = serve()
    page = opened(client(address))
    earlier = page.until("scene")
    with box.in_hand() as rig:
        rig.hold()
        menu = rig.status
    moves = {"tap": {}, "hold": {}, "choose": {"choice": "resume"}, "throw": {"faces": [1, 2, 3]}}
    for action, details in moves.items():
        assert "moved on" in page.refusal(action, scene=earlier, **details)
    with box.in_hand() as rig:
        assert rig.status == menu


def test_a_request_that_is_sent_twice_acts_once_even_over_another_connection(serve, opened):
    box, address = serve(None)
    one, other = opened(client(address)), opened(client(address))
    scene = one.until("scene")
    replies = [page.ask("tap", id="same", scene=scene) for page in (one, one, other)]
    assert [*replies, other.ask("recall", id="same")] == [{}] * 4
    assert box.rig.box.snapshot.view.choices.selected == 1


def test_a_request_that_has_been_given_up_does_nothing_if_it_arrives_after_all(serve, opened):
    box, address = serve()
    page = opened(client(address))
    assert "did not confirm" in page.refusal("recall", id="late")
    assert "did not confirm" in page.refusal("tap", id="late", scene=page.until("scene"))
    assert box.rig.box.snapshot.recent == ()


def test_bad_requests_get_a_reason_and_the_game_goes_on(serve, opened):
    box, address = serve(config="family = true\n" + HERE)
    page = opened(client(address))
    assert list(page.until("offers")) == ["spot", "yacht", "ten_thousand", "shut_the_box", "pig"]
    scene = page.until("scene")
    assert "cannot show 7" in page.refusal("throw", faces=[1, 2, 7], scene=scene)
    assert "nothing to choose" in page.refusal("choose", choice="bank", scene=scene)
    assert "No name" in page.refusal("type", text="Cy", scene=scene)
    assert "not on offer" in page.refusal("start", game="oddshot")
    assert "cannot be brought back" in page.refusal("resume", game="0123456789")
    assert "by hand" in page.refusal("connect", plug="power", is_in=False)
    assert "Reload" in page.refusal("throw", faces="123")
    assert "already knows" in page.seat("add", "Ann, ann")["refused"]
    assert "no longer" in page.seat("out", "Ann")["refused"]
    page.seat("add", " Cy ")
    assert "needs 2 players" in page.refusal("start", game="spot")
    page.seat("add", "Di，Ed, F, G, H, I, J, ")
    assert "2 to 8 players, not 9" in page.refusal("start", game="pig", box="best")
    assert box.rig.box.settings.box_strength == "easy"
    page.done("start", game="spot")
    assert box.rig.game.seats.names == ("Cy", "Di", "Ed", *"FGHIJ")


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


def test_a_stalled_watcher_holds_up_nobody(serve, opened, tireless):
    box, address = serve(config="family = false")
    opened(stalled(address))
    page = opened(client(address))
    page.seat("add", "A, B")
    page.done("change", key="oddshot.forfeit", value="points")
    while len(page.heard) < 400_000:  # more than all the buffers on the way to the stalled one
        page.done("start", game="spot" if box.rig.game.name == "oddshot" else "oddshot")
    page.tap()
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
    _, address = serve()
    watcher, slow = opened(client(address)), opened(silent(address, "127.0.0.4"))
    crowd = [opened(silent(address, device)) for _ in range(260)]
    assert get(address, "/").status == 200
    assert opened(client(address)).until("turn")
    assert is_dropped(crowd[0])
    slow.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
    assert b" 200 " in slow.recv(64)
    watcher.tap()
    assert watcher.until("log")


def test_silent_connections_from_many_devices_lock_nobody_out(serve, opened, monkeypatch):
    monkeypatch.setattr(connections, "CONNECTIONS_IN_ALL", 10)
    _, address = serve()
    crowd = [opened(silent(address, f"127.0.0.{device}")) for device in range(10, 30)]
    assert get(address, "/").status == 200
    assert all(map(is_dropped, crowd[:10]))
