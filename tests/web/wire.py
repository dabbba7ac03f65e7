"""A served box in this process, and browsers cut down to their WebSocket."""

import json
import logging
import socket
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import count
from logging.handlers import QueueHandler
from queue import SimpleQueue
from threading import Thread
from time import sleep
from urllib.parse import urlsplit

from msgspec.structs import replace
from websockets.sync.client import connect

from firmware_host.web import serving
from firmware_host.web.remote import RemoteControl
from tests.rig import Rig

HERE = "[web]\nport = 0\n"
ANOTHER_DEVICE = '[web]\nhost = "127.0.0.2"\nport = 0\n'  # which is reached from 127.0.0.1
IDS = count()
PATIENCE = 120  # only ever used up by a test that is failing


def until(condition):
    """For what gives no other sign of having happened."""
    for _ in range(50 * PATIENCE):
        if found := condition():
            return found
        sleep(0.02)
    raise AssertionError("it never came about")


@contextmanager
def running(run, stop):
    thread = Thread(target=run)
    thread.start()
    try:
        yield
    finally:
        stop()
        thread.join()


@contextmanager
def announcements():
    """Yields a function that waits for the address that a box announces."""
    said = QueueHandler(SimpleQueue())
    said.setFormatter(logging.Formatter())
    said.addFilter(lambda record: record.levelno == logging.INFO)
    serving.log.setLevel(logging.INFO)
    serving.log.addHandler(said)
    try:
        yield lambda: address_in(said.queue.get(timeout=PATIENCE).message.split()[-1])
    finally:
        serving.log.removeHandler(said)


def address_in(url):
    return urlsplit(url).hostname, urlsplit(url).port


@contextmanager
def served_box(launch):
    """The whole service, in real time. Yields its box, and the address that it announced."""
    with announcements() as announced:
        service = serving.served(launch)
        address = announced()
    with running(service.run, service.stop):
        yield service.box, address


@contextmanager
def served_rig(launch, remote=None):
    """The real server, for a box whose clock moves only when told to. Yields both."""
    remote = remote or RemoteControl()
    site = serving.Site(remote, launch.settings.web.host, 0)
    site.open()
    with closing(Rig(replace(launch, phone_help=site.phone_help))) as rig:
        remote.attach(rig.box)
        rig.wait(0)
        with running(site.run, site.stop):
            yield rig, address_in(site.url)


def get(address, path, **headers):
    with closing(HTTPConnection(*address, timeout=PATIENCE)) as connection:
        connection.request("GET", path, headers=headers)
        return connection.getresponse()


def stalled(address):
    """A browser that connects, and then never reads."""
    link = socket.socket()
    link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    link.connect(address)
    host = "{}:{}".format(*address)
    link.sendall(
        f"GET /live HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{host}\r\n"
        "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: dGFibGVib3ggd2F0Y2hlcg==\r\n\r\n".encode()
    )
    return link


@contextmanager
def client(address, *, host=None, origin="same"):
    """`host` and `origin` are only words in headers: the connection is always to `address`."""
    host = host or "{}:{}".format(*address)
    with (
        socket.create_connection(address) as link,
        connect(
            f"ws://{host}/live",
            sock=link,
            origin=f"http://{host}" if origin == "same" else origin,
            open_timeout=PATIENCE,
            max_queue=None,
        ) as connection,
    ):
        yield Client(connection)


class Client:
    def __init__(self, connection):
        self.connection, self.parts, self.heard = connection, {}, ""

    def send(self, action, **details):
        self.connection.send(json.dumps({"do": action, **details}))

    def until(self, name, wanted=bool):
        """Read until the part of this name is as wanted, and return it."""
        while name not in self.parts or not wanted(self.parts[name]):
            message = self.connection.recv(PATIENCE)
            self.heard += message
            self.parts |= json.loads(message)
        return self.parts[name]

    def post(self, action, id=None, **details):
        """Returns a function that waits for the reply."""
        self.parts.pop("replies", None)
        self.send(action, id=(id := id or str(next(IDS))), **details)
        return lambda: self.until("replies", lambda replies: id in replies)[id]

    def ask(self, action, **details):
        return self.post(action, **details)()

    def done(self, action, **details):
        reply = self.ask(action, **details)
        assert "refused" not in reply, reply
        return reply

    def refusal(self, action, **details):
        return self.ask(action, **details)["refused"]

    def seat(self, how, name, new_name=""):
        return self.ask("seat", change={"how": how, "name": name, "new_name": new_name})

    def tap(self):
        self.done("tap", scene=self.until("scene"))
