"""The doctor's checks of the voice and the MQTT broker. Nothing is heard, and nothing published."""

import io
import os
import shutil
import subprocess
import wave
from queue import Empty, SimpleQueue

from firmware_host.devices import board, sound
from firmware_host.doctor.finding import Finding
from firmware_host.outputs.speaker import last_line, playback, synthesis
from firmware_host.settings.schema import MqttSettings

PATIENCE = 10.0  # seconds
INSTALL_VOICE = "Run sudo hw/install.sh --voice, or: sudo apt install espeak-ng alsa-utils"
FIND_BROKER = "Check that the broker is running, and mqtt.host, mqtt.port and mqtt.tls"


def check_voice(card: str, language: str) -> Finding:
    if missing := [program for program in ("espeak-ng", "aplay") if not shutil.which(program)]:
        return Finding("voice", "fail", f"Cannot find {' or '.join(missing)}", INSTALL_VOICE)
    if problem := _try(synthesis(language), b"1"):
        cure = "Choose a language that espeak-ng --voices lists, or switch the voice off"
        return Finding("voice", "fail", f"espeak-ng cannot speak {language}: {problem}", cure)
    if not all(os.access(node, os.W_OK) for node in board.ROOT.glob("dev/snd/pcmC*p")):
        cure = "Run sudo usermod -aG audio $USER, then log in again"
        return Finding("voice", "fail", "This user may not use the sound cards", cure)
    cards = sound.playback_cards()
    cure = "Connect a USB speaker, an HDMI screen or an I2S amplifier"
    cure += f", and set voice.card to it (now there: {', '.join(cards)})" if cards else ""
    if (device := sound.alsa_device(card)) is None:
        return Finding("voice", "fail", "There is no sound card to speak through", cure)
    if problem := _try(playback(device), _silence()):
        return Finding("voice", "fail", f"Cannot play on {device}: {problem}", cure)
    if card == sound.HEADPHONE_JACK:
        return Finding("voice", "warn", "The headphone jack shares the servo's PWM", cure)
    return Finding("voice", "ok", f"espeak-ng speaks {language} through {device}")


def check_broker(settings: MqttSettings) -> Finding:
    try:
        from firmware_host.outputs.mqtt import client_for, tls_trouble
    except ImportError:
        cure = "Run sudo hw/install.sh --mqtt, or: pip install '.[mqtt]'"
        return Finding("mqtt", "fail", "The mqtt extra is not installed", cure)
    broker = f"The broker at {settings.host}:{settings.port}"
    refusals: SimpleQueue[str | None] = SimpleQueue()
    client = client_for(settings)  # under an id of its own, which leaves a running box connected
    client.on_connect = lambda _client, _data, _flags, reason, _more: refusals.put(
        str(reason) if reason.is_failure else None
    )
    try:
        client.connect(settings.host, settings.port)
        client.loop_start()
        refusal = refusals.get(timeout=PATIENCE)
    except (OSError, ValueError) as error:
        problem, cure = tls_trouble(error) or (f"cannot be reached: {error}", FIND_BROKER)
        return Finding("mqtt", "fail", f"{broker} {problem}", cure)
    except Empty:
        return Finding("mqtt", "fail", f"{broker} does not answer in MQTT", FIND_BROKER)
    finally:
        client.disconnect()
    if refusal:
        cure = "Check mqtt.username and mqtt.password"
        return Finding("mqtt", "fail", f"{broker} refuses the box: {refusal}", cure)
    return Finding("mqtt", "ok", f"{broker} lets the box in{', over TLS' * settings.uses_tls}")


def _try(command: list[str], given: bytes) -> str | None:
    """What went wrong, if anything did."""
    try:
        done = subprocess.run(command, input=given, capture_output=True, timeout=PATIENCE)
    except subprocess.TimeoutExpired:
        return "it has stalled"
    return last_line(done.stderr) if done.returncode else None


def _silence() -> bytes:
    """A tenth of a second, in espeak-ng's format."""
    file = io.BytesIO()
    with wave.open(file, "wb") as silence:
        silence.setparams((1, 2, 22050, 0, "NONE", ""))
        silence.writeframes(bytes(2 * 2205))
    return file.getvalue()
