"""Runs in the guest, on the phone's radio: opens an address as the page would, and taps once.

Prints all that the box told it, as JSON.
"""

import json
import socket
import sys
from urllib.parse import parse_qs, urlsplit
from urllib.request import urlopen

from wsproto import ConnectionType, WSConnection
from wsproto.events import Request, TextMessage

PATIENCE = 60
ITS_DAY, ITS_TIME = "2040-01-01", 2_209_032_000  # at noon


def visit(url):
    where, parts, half = urlsplit(url), {}, []
    link = socket.create_connection((where.hostname, where.port or 80), PATIENCE)
    live = WSConnection(ConnectionType.CLIENT)

    def send(action, **details):
        link.sendall(live.send(TextMessage(json.dumps({"do": action, **details}))))

    def hear(name):
        while not parts.get(name):
            live.receive_data(link.recv(65536) or None)
            for piece in (event for event in live.events() if isinstance(event, TextMessage)):
                half.append(piece.data)
                if piece.message_finished:
                    parts.update(json.loads("".join(half)))
                    half.clear()
        return parts[name]

    origin = ("Origin", f"http://{where.netloc}")
    link.sendall(live.send(Request(where.netloc, "/live", extra_headers=[origin])))
    scene = hear("scene")
    for pin in parse_qs(where.fragment).get("pin", ()):
        send("pair", pin=pin)
        send("time", now=ITS_TIME)
    send("tap", scene=scene, id="tap")
    hear("replies")
    return parts


if __name__ == "__main__":
    with urlopen(sys.argv[1], timeout=PATIENCE) as page:
        assert b"<html" in page.read()
    print(json.dumps(visit(sys.argv[1])))
