"""Publishes events and whose turn it is, and describes both to Home Assistant. Never listens."""

import json
import logging
import re
import ssl
import sys
import time
from contextlib import suppress
from threading import Condition
from typing import Any

from paho.mqtt.client import Client, ConnectFlags, MQTTMessageInfo
from paho.mqtt.enums import CallbackAPIVersion, MQTTErrorCode
from paho.mqtt.reasoncodes import ReasonCode

from firmware_host.outputs.events import EVENT_TYPES, TableEvent
from firmware_host.outputs.outlet import PARTING_SECONDS, Outlet
from firmware_host.settings.schema import MqttSettings

log = logging.getLogger(__name__)

BACKLOG = 100  # events
FRESH_FOR = 5.0  # seconds; any later, a light would flash for no reason that the table can see
LONGEST_RETRY = 15  # seconds between tries to reach the broker
KEEPALIVE = 30


class _Client(Client):
    def loop_forever(
        self, timeout: float = KEEPALIVE / 6, retry_first_connection: bool = False
    ) -> MQTTErrorCode:
        """paho's thread runs this. The death of any thread would end the game."""
        try:
            return super().loop_forever(timeout, retry_first_connection)
        except Exception as error:
            log.error("MQTT is off until the box restarts (%s); see tablebox doctor", error)
            return MQTTErrorCode.MQTT_ERR_UNKNOWN


def client_for(settings: MqttSettings, client_id: str = "") -> Client:
    client = _Client(CallbackAPIVersion.VERSION2, client_id)
    if settings.username:
        client.username_pw_set(settings.username, settings.password or None)
    if settings.uses_tls:
        client.tls_set_context(ssl.create_default_context(cafile=settings.certificate or None))
    return client


def tls_trouble(error: BaseException | None) -> tuple[str, str] | None:
    """What is wrong with the broker, and the cure."""
    if isinstance(error, ssl.SSLCertVerificationError):
        return (
            f"has a certificate that cannot be trusted ({error.verify_message.rstrip('.')})",
            "Set mqtt.host to the name in it and mqtt.certificate to its signer's file, "
            "and check the box's date",
        )
    if isinstance(error, ssl.SSLError | ConnectionResetError):
        return "does not answer in TLS", "Check mqtt.port and mqtt.tls"
    return None


def device_id(topic: str) -> str:
    return re.sub(r"[^\w-]", "_", topic, flags=re.ASCII)


def discovery(topic: str) -> dict[str, Any]:
    """Home Assistant's description of one device with two entities."""
    components: dict[str, dict[str, Any]] = {
        "event": {"platform": "event", "name": "Game", "event_types": EVENT_TYPES},
        "turn": {"platform": "sensor", "name": "Turn", "value_template": "{{ value_json.turn }}"},
    }
    return {
        "device": {"identifiers": [device_id(topic)], "name": topic, "model": "tablebox"},
        "origin": {"name": "tablebox"},
        "availability_topic": f"{topic}/availability",
        "components": {
            key: entity
            | {"unique_id": f"{device_id(topic)}_{key}", "state_topic": f"{topic}/{key}"}
            for key, entity in components.items()
        },
    }


class Publisher:
    """No method waits for the broker, but for a moment in `close`."""

    def __init__(self, settings: MqttSettings) -> None:
        self._topic, self._address = settings.topic, f"{settings.host}:{settings.port}"
        self._turn = _turn_message(None, None)
        self._link = Condition()
        self._is_up = self._is_closing = self._has_complained = False
        # With a fixed id, the broker ends the session of a pulled plug before it starts the next.
        self._client = client = client_for(settings, f"tablebox-{device_id(settings.topic)}")
        client.will_set(f"{self._topic}/availability", "offline", retain=True)
        client.reconnect_delay_set(max_delay=LONGEST_RETRY)
        client.on_connect = self._on_connect
        client.on_connect_fail = self._on_connect_fail
        client.on_disconnect = lambda *_: self._on_trouble("has gone")
        client.connect_async(settings.host, settings.port, KEEPALIVE)
        self._events: Outlet[tuple[float, str]] = Outlet("mqtt", self._deliver, capacity=BACKLOG)
        client.loop_start()

    def send(self, event: TableEvent) -> None:
        self._events.put((time.monotonic() + FRESH_FOR, event.as_json()))

    def set_turn(self, game: str | None, player: str | None) -> None:
        with self._link:
            if (turn := _turn_message(game, player)) != self._turn:
                self._turn = turn
                self._publish("turn", turn, retain=True)

    def close(self) -> None:
        with self._link:
            self._is_closing = True
            self._link.notify_all()
        self._events.close()
        _wait_for(self._publish("availability", "offline", retain=True), PARTING_SECONDS)
        self._client.disconnect()

    def _deliver(self, item: tuple[float, str]) -> None:
        stale_at, event = item
        with self._link:
            self._link.wait_for(
                lambda: self._is_up or self._is_closing, stale_at - time.monotonic()
            )
        if time.monotonic() < stale_at:
            _wait_for(self._publish("event", event), FRESH_FOR)

    def _publish(self, leaf: str, payload: str, *, retain: bool = False) -> MQTTMessageInfo | None:
        topic = f"{self._topic}/{leaf}"
        return self._client.publish(topic, payload, retain=retain) if self._is_up else None

    def _on_connect(
        self, client: Client, _data: None, _flags: ConnectFlags, reason: ReasonCode, _more: object
    ) -> None:
        if reason.is_failure:
            self._on_trouble(f"refused the box: {reason}")
            return
        log.info("publishing to the MQTT broker at %s", self._address)
        with self._link:
            self._is_up, self._has_complained = True, False
            config = f"homeassistant/device/{device_id(self._topic)}/config"
            client.publish(config, json.dumps(discovery(self._topic)), retain=True)
            self._publish("availability", "online", retain=True)
            self._publish("turn", self._turn, retain=True)
            self._link.notify_all()

    def _on_connect_fail(self, _client: Client, _data: None) -> None:
        # paho passes no reason, but calls this while it is handling the error.
        self._on_trouble(". ".join(tls_trouble(sys.exception()) or ["cannot be reached"]))

    def _on_trouble(self, problem: str) -> None:
        self._is_up = False
        if not self._has_complained and not self._is_closing:
            self._has_complained = True
            log.warning("the MQTT broker at %s %s; play goes on", self._address, problem)


def _turn_message(game: str | None, player: str | None) -> str:
    return json.dumps({"game": game, "turn": player})


def _wait_for(sending: MQTTMessageInfo | None, patience: float) -> None:
    if sending:
        with suppress(RuntimeError):  # the link has just gone down
            sending.wait_for_publish(patience)
