"""MQTT, against a real Mosquitto."""

import json
import re
import signal
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from firmware_host.cli import main
from firmware_host.daemon.announce.feed import EventFeed
from firmware_host.daemon.announce.publishing import publish
from firmware_host.doctor.outputs import check_broker
from firmware_host.outputs import mqtt
from firmware_host.rules.answers import Rolled
from tests.cli.test_run import running
from tests.fakes.broker import PASSWORD, PATIENCE, Broker
from tests.fakes.log import next_warning as next_warning
from tests.rig import launch_for

SHORT_GAME = "[spot]\nrounds = 1\n"


@pytest.fixture
def broker(tmp_path, monkeypatch):
    monkeypatch.setattr(mqtt, "FRESH_FOR", PATIENCE)  # on a busy machine too
    broker = Broker(tmp_path)
    broker.start()
    yield broker
    broker.kill()


@pytest.fixture
def published(rig):
    """A game of Spot with these settings, and the events that it has been shown."""

    def published(settings):
        box, events = rig("spot", config=SHORT_GAME + settings), []
        feed = EventFeed(box.box)
        feed.listeners.append(lambda event: events.append(json.loads(event.as_json())))
        publish(box.box, feed)
        box.box.step()
        return box, events

    return published


def test_a_whole_games_events_arrive_in_order(broker, published):
    receive = broker.subscribe("tablebox/event")
    box, events = published(broker.settings())
    box.play_to_the_end()
    assert events[-1]["event_type"] == "win"
    assert [receive() for _ in events] == events


def test_the_turn_changes_only_once_the_table_has_seen_it(broker, published):
    box, _ = published(broker.settings())
    assert broker.subscribe("tablebox/availability")() == "online"
    receive = broker.subscribe("tablebox/turn")
    assert receive() == {"game": "spot", "turn": "Ann"}
    box.box.table.referee.answer(Rolled((1, 2, 3)))
    box.wait(0.1)
    assert box.status["turn"] == "Ben"
    box.box.table.referee.end_game()
    box.wait(1)
    assert receive() == {"game": None, "turn": None}


def test_home_assistant_finds_what_the_manuals_automation_uses(broker, published):
    published(broker.settings())
    assert broker.subscribe("tablebox/availability")() == "online"
    config = broker.subscribe("homeassistant/device/tablebox/config")()
    event, turn = config["components"]["event"], config["components"]["turn"]
    assert config["availability_topic"] == "tablebox/availability"
    assert (event["state_topic"], turn["state_topic"]) == ("tablebox/event", "tablebox/turn")
    manual = (Path(__file__).parents[2] / "docs/events.md").read_text()
    assert re.search(r"topic: (\S+)", manual)[1] == event["state_topic"]
    assert re.search(r"payload: (\S+)", manual)[1] in event["event_types"]


def test_publishing_resumes_after_the_broker_is_killed(
    broker, published, next_warning, monkeypatch
):
    box, events = published(broker.settings())
    assert broker.subscribe("tablebox/availability")() == "online"
    broker.kill()
    assert "has gone" in next_warning()
    monkeypatch.setattr(mqtt, "FRESH_FOR", 0)
    box.dice(665)
    monkeypatch.setattr(mqtt, "FRESH_FOR", PATIENCE)
    broker.start()
    receive = broker.subscribe("tablebox/event")
    assert broker.subscribe("tablebox/turn")() == {"game": "spot", "turn": "Ben"}
    assert broker.subscribe("tablebox/availability")() == "online"
    assert "components" in broker.subscribe("homeassistant/#")()
    events.clear()
    box.play_to_the_end()
    assert [receive() for _ in events] == events


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_a_box_that_stops_or_dies_is_offline(broker, tmp_path, stop):
    (tmp_path / "box.toml").write_text(broker.settings())
    receive = broker.subscribe("tablebox/availability")
    with running("--state", tmp_path, "--config", tmp_path / "box.toml", "--json") as box:
        assert receive() == "online"
        box.send_signal(stop)
        assert receive() == "offline"
        assert PASSWORD not in "".join([*box.log, box.stderr.read(), box.stdout.read()])


@pytest.mark.parametrize("fault", ["dead", "frozen", "refusing"])
def test_a_game_goes_on_whatever_the_broker_does(broker, published, caplog, next_warning, fault):
    if fault == "dead":
        broker.kill()
    elif fault == "frozen":
        broker.process.send_signal(signal.SIGSTOP)
    box, _ = published(broker.settings(PASSWORD + "x" * (fault == "refusing")))
    box.play_to_the_end()
    assert box.status["winners"]
    if fault != "frozen":
        assert {"dead": "cannot be reached", "refusing": "Not authorized"}[fault] in next_warning()
    assert PASSWORD not in caplog.text


def test_a_host_that_paho_chokes_on_kills_no_thread(published, next_warning):
    published('[mqtt]\nhost = "a..b"')
    assert "MQTT is off" in next_warning()


def test_without_the_extra_it_says_so_and_plays(broker, published, monkeypatch, next_warning):
    monkeypatch.setitem(sys.modules, "firmware_host.outputs.mqtt", None)
    box, _ = published(broker.settings())
    assert "needs the mqtt extra" in next_warning()
    assert check_broker(box.box.launch.settings.mqtt).detail == "The mqtt extra is not installed"


def test_the_doctor_tells_a_wrong_password_from_a_dead_broker(broker, tmp_path):
    def finding(password):
        found = check_broker(launch_for(tmp_path, config=broker.settings(password)).settings.mqtt)
        assert PASSWORD not in repr(found)
        return found

    assert finding(PASSWORD).status == "ok"
    assert "mqtt.password" in finding(PASSWORD + "x").cure
    broker.kill()
    assert "mqtt.host" in finding(PASSWORD).cure


@pytest.mark.parametrize(
    "text",
    [
        '[mqtt]\npassword = "SECRET"',
        'mqtt = "mqtt://box:SECRET@127.0.0.1"',
        "[mqtt]\npassword = SECRET",
        '[mqtt]\npassword = "SECRET',
        "[mqtt]\npassword = “SECRET”",
        '[mqtt]\npassword = "SECRET\\x"',
        '[mqtt]\npassword = "SECRET\\t"',
        '[mqtt]\npassword = ["SECRET"]',
        "[mqtt]\npassword: SECRET",
        '[mqtt]\npasword = "SECRET"',
        "[mqtt]\npasword = SECRET",
        '[mqtt]\npassword = "SECRET"\npassword = "SECRET"',
        '[mqtt]\nport = \npassword = "SECRET"',
        '[mqtt]\nhost = "mqtt://box:SECRET@127.0.0.1"',
        '[[mqtt]]\npassword = "SECRET"',
        'mqtt = { password = "SECRET", }',
        'password = "SECRET"',
        '[mqt]\npassword = "SECRET"',
    ],
)
@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_check_never_shows_the_password_however_it_is_typed(tmp_path, text, flags):
    (tmp_path / "box.toml").write_text(text.replace("SECRET", PASSWORD), encoding="utf-8")
    result = CliRunner().invoke(main, ["check", str(tmp_path / "box.toml"), *flags])
    assert result.exit_code in (0, 2)
    assert PASSWORD not in result.output


def test_no_repr_shows_the_password(rig):
    box = rig(config=f'[mqtt]\npassword = "{PASSWORD}"').box
    assert box.settings.mqtt.password == PASSWORD
    assert PASSWORD not in repr((box.snapshot, box.launch))
