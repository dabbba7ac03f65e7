"""The sound cards that a voice could use: USB, an I2S amplifier or HDMI."""

from contextlib import suppress

from firmware_host.devices import board

HEADPHONE_JACK = "Headphones"  # it takes both PWM channels, and the servo needs one
HDMI = "vc4hdmi"  # listed even with no screen plugged in


def playback_cards() -> list[str]:
    """ALSA's names for them, the likeliest first. A webcam's microphone is not among them."""
    cards = []
    for folder in sorted((board.ROOT / "sys/class/sound").glob("card*")):
        with suppress(OSError):  # just unplugged
            if any(folder.glob("pcmC*p")):
                cards.append((folder / "id").read_text().strip())
    return sorted(cards, key=lambda card: (card == HEADPHONE_JACK, card.startswith(HDMI)))


def alsa_device(card: str) -> str | None:
    """Where to play, given the `voice.card` setting. None if "auto" finds nothing."""
    if card == "auto":
        if not board.on_a_pi():
            return "default"
        card = next((found for found in playback_cards() if found != HEADPHONE_JACK), "")
    # A service has no sound server, and "hw" would not convert the samples for HDMI.
    return f"sysdefault:CARD={card}" if card else None
