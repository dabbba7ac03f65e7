"""Connects a box to the MQTT broker that its settings name."""

import logging

from firmware_host.daemon.announce.feed import EventFeed
from firmware_host.daemon.box import Box
from firmware_host.daemon.snapshot import Snapshot

log = logging.getLogger(__name__)


def publish(box: Box, events: EventFeed) -> None:
    try:
        from firmware_host.outputs.mqtt import Publisher
    except ImportError:
        log.warning("nothing is published: MQTT needs the mqtt extra; see tablebox doctor")
        return
    publisher = Publisher(box.launch.settings.mqtt)

    def follow_the_turn(snapshot: Snapshot) -> None:
        if not snapshot.unfolding:
            status = snapshot.status()
            publisher.set_turn(status["game"], status["turn"])

    events.listeners.append(publisher.send)
    box.watchers.append(follow_the_turn)
    box.on_close(publisher.close)
