"""A real Mosquitto on loopback, and a subscriber to it."""

import json
import os
import shutil
import socket
import subprocess
from queue import SimpleQueue

import pytest
from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

PASSWORD = "hunter2-s3cret"
PATIENCE = 60


def self_signed(folder, name):
    files = ["-keyout", folder / f"{name}.key", "-out", folder / f"{name}.crt"]
    key = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes"
    subject = "-subj /CN=localhost -addext subjectAltName=DNS:localhost"
    command = ["openssl", "req", "-x509", *key.split(), *subject.split(), *files]
    subprocess.run(command, check=True, capture_output=True)
    return folder / f"{name}.crt"


class Broker:
    def __init__(self, folder):
        self._program = shutil.which("mosquitto", path=f"{os.environ['PATH']}:/usr/sbin")
        if self._program is None:
            pytest.skip("needs the mosquitto package")
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self.port = spare.getsockname()[1]
        users, self._config = folder / "users", folder / "mosquitto.conf"
        subprocess.run(["mosquitto_passwd", "-b", "-c", users, "box", PASSWORD], check=True)
        # Started by root, it would otherwise become a user who may not read these files.
        lines = [f"listener {self.port} 127.0.0.1", f"password_file {users}", "user root"]
        self._config.write_text("\n".join([*lines, ""]))
        self.process, self._subscribers = None, []

    def add_tls(self):
        """Listen on one more port, as "localhost". Returns it, and the certificate to trust."""
        with socket.create_server(("127.0.0.1", 0)) as spare:
            port = spare.getsockname()[1]
        certificate = self_signed(self._config.parent, "broker")
        with self._config.open("a") as config:
            config.write(f"listener {port} 127.0.0.1\ncertfile {certificate}\n")
            config.write(f"keyfile {certificate.with_suffix('.key')}\n")
        return port, certificate

    def settings(self, password=PASSWORD):
        address = f'host = "127.0.0.1"\nport = {self.port}'
        return f'[mqtt]\n{address}\nusername = "box"\npassword = "{password}"\n'

    def start(self):
        command = [self._program, "-c", self._config]
        self.process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        assert any(line.endswith("running\n") for line in self.process.stderr)

    def kill(self):
        for subscriber in self._subscribers:
            subscriber.disconnect()
        if self.process:
            with self.process:
                self.process.kill()
        self.process, self._subscribers = None, []

    def subscribe(self, topic):
        """Returns a function that waits for the next message, decoded if it is JSON."""
        messages, client = SimpleQueue(), Client(CallbackAPIVersion.VERSION2)
        client.username_pw_set("box", PASSWORD)
        client.on_subscribe = lambda *_: messages.put(None)
        client.on_message = lambda _client, _data, message: messages.put(message.payload.decode())
        client.connect("127.0.0.1", self.port)
        client.subscribe(topic)
        client.loop_start()
        self._subscribers.append(client)
        assert messages.get(timeout=PATIENCE) is None

        def receive():
            text = messages.get(timeout=PATIENCE)
            return json.loads(text) if text.startswith("{") else text

        return receive
