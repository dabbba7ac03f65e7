"""A served box in this process, and browsers cut down to their WebSocket."""

import json
import logging
import socket
from contextlib import contextmanager
from logging.handlers import BufferingHandler
from threading import Thread
from urllib.parse import urlsplit

from websockets.sync.client import connect

from firmware_host.web import serving

PATIENCE = 30


@contextmanager
def served_box(launch):
    """Yields the running box, and the address that it announced."""
    said = BufferingHandler(10)
    serving.log.setLevel(logging.INFO)
    serving.log.addHandler(said)
    service = serving.served(launch)
    serving.log.removeHandler(said)
    url = urlsplit(said.buffer[-1].args[0])
    loop = Thread(target=service.run)
    loop.start()
    try:
        yield service.box, (url.hostname, url.port)
    finally:
        service.stop()
        loop.join()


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

    def refusal(self, action, **details):
        self.parts.pop("refused", None)
        self.send(action, **details)
        return self.until("refused")

    def press(self):
        """Put the button down, and return once the box has noticed."""
        self.until("listening", lambda since: since is not None)
        self.send("press")
        self.until("listening", lambda since: since is None)

    def tap(self):
        before = self.until("listening", lambda since: since is not None)
        self.send("press")
        self.send("release")
        self.until("listening", lambda since: since not in (None, before))
