"""MQTT over TLS, against a real Mosquitto."""

from contextlib import closing
from queue import SimpleQueue

import pytest

from firmware_host.doctor.outputs import check_broker
from firmware_host.errors import BadInput
from firmware_host.outputs import mqtt
from firmware_host.outputs.events import TableEvent
from tests.fakes.broker import PASSWORD, PATIENCE, Broker, self_signed
from tests.rig import launch_for


@pytest.fixture
def broker(tmp_path):
    broker = Broker(tmp_path)
    broker.tls_port, _ = broker.add_tls()
    broker.start()
    yield broker
    broker.kill()


def settings(folder, port, *lines, host="localhost"):
    login = f'username = "box"\npassword = "{PASSWORD}"'
    config = "\n".join(["[mqtt]", f'host = "{host}"', f"port = {port}", login, *lines])
    return launch_for(folder, config=config).settings.mqtt


@pytest.mark.parametrize(
    ("port", "line", "is_on"),
    [(1883, "", False), (8883, "", True), (8883, "tls = off", False), (1884, "tls = true", True)],
)
def test_it_is_on_by_default_for_port_8883(tmp_path, port, line, is_on):
    assert settings(tmp_path, port, line).uses_tls is is_on


def test_events_arrive(tmp_path, broker):
    trusting = settings(tmp_path, broker.tls_port, 'certificate = "broker.crt"')
    is_online, receive = (broker.subscribe(f"tablebox/{it}") for it in ("availability", "event"))
    with closing(mqtt.Publisher(trusting)) as publisher:
        assert is_online() == "online"
        publisher.send(TableEvent("turn", "spot", ("Ann",), {}))
        assert receive()["players"] == ["Ann"]
    assert check_broker(trusting).detail.endswith("lets the box in, over TLS")


@pytest.mark.parametrize(
    ("line", "host"),
    [
        ("tls = true", "localhost"),
        ('certificate = "another.crt"', "localhost"),
        ('certificate = "broker.crt"', "127.0.0.1"),
    ],
)
def test_a_wrong_certificate_is_refused_with_a_cure(tmp_path, broker, monkeypatch, line, host):
    self_signed(tmp_path, "another")
    wrong, logged = settings(tmp_path, broker.tls_port, line, host=host), SimpleQueue()
    monkeypatch.setattr(mqtt.log, "warning", lambda text, *slots: logged.put(text % slots))
    with closing(mqtt.Publisher(wrong)):
        warning = logged.get(timeout=PATIENCE)
    finding = check_broker(wrong)
    assert "cannot be trusted" in finding.detail and "mqtt.certificate" in finding.cure
    assert "cannot be trusted" in warning and finding.cure in warning


def test_a_broker_without_tls_is_never_tried_in_the_clear(tmp_path, broker):
    assert (
        "does not answer in TLS"
        in check_broker(settings(tmp_path, broker.port, "tls = true")).detail
    )


@pytest.mark.parametrize(("name", "why"), [("no.crt", "cannot be read"), ("box.toml", "PEM")])
def test_a_file_that_is_no_certificate_is_a_settings_error(tmp_path, name, why):
    with pytest.raises(BadInput, match=rf"\[mqtt\] certificate: .*{why}"):
        settings(tmp_path, 8883, f'certificate = "{name}"')
