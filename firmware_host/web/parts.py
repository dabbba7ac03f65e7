"""Everything on the page, as named parts. A browser is sent only the parts that have changed."""

from functools import lru_cache

from PIL import Image

from firmware_host.daemon.snapshot import Snapshot
from firmware_host.drawing.dial import RADIUS, draw_dial, reach_below
from firmware_host.drawing.svg import drawing, element
from firmware_host.language import tr
from firmware_host.rules.seats import MAX_PLAYERS
from firmware_host.table.dial import Dial
from firmware_host.table.reveal import FRAME
from firmware_host.table.view import Brightness
from firmware_host.web.big_screen import Part, game_parts
from firmware_host.web.remote import RemoteControl

NEEDLE = "M-31 0-1-4.4a4.5 4.5 0 1 1 0 8.8z"
DARK: Part = {"pixels": "", "brightness": "off"}


def page_parts(remote: RemoteControl, snapshot: Snapshot | None, now: float) -> Part:
    parts = game_parts(snapshot) | {"plugs": dict(remote.plugs), "power": snapshot is not None}
    if snapshot is None:
        idle = dict.fromkeys(("captions", "led", "listening", "tray", "offers"))
        return parts | idle | {"screen": DARK, "words": [tr("The box has no power.")]}
    view, game = snapshot.view, snapshot.game
    dice = 0 if snapshot.unfolding else snapshot.status()["dice"] or 0
    is_racing = snapshot.frame.steady_for <= FRAME and (snapshot.unfolding or snapshot.clock)
    return parts | {
        "screen": _screen(*remote.panel(snapshot)),
        # A screen reader should hear results, not every frame on the way to one.
        "words": None if is_racing else snapshot.frame.words,
        "captions": view.captions,
        "led": {"lit": snapshot.led_lit, "state": snapshot.led},
        "dial": _dial(snapshot.dial, len(game.seats) if game else MAX_PLAYERS),
        "pointer": snapshot.pointer,
        "listening": max(snapshot.listens_at, 0) if now >= snapshot.listens_at else None,
        "tray": dice if remote.plugs.get("reader", True) else 0,
        "offers": {
            "games": {offer.rules.name: offer.rules.title for offer in snapshot.config.offers},
            "idle": game is None,
            "players": game.seats.names if game else snapshot.config.names,
        },
    }


def watchers_parts(snapshot: Snapshot | None) -> Part:
    """What those who have not given the PIN get in place of the same parts."""
    if snapshot is None:
        return {}
    if snapshot.view.secret:
        return {
            "screen": DARK,
            "words": [tr("The box is showing its PIN.")],
            "news": {"title": tr("Phone"), "card": tr("The PIN is on the box's own screen.")},
        }
    # An emulated panel can lag behind the snapshot, and so still hold a secret.
    return {"screen": _screen(snapshot.frame.image, snapshot.view.brightness)}


def _screen(image: Image.Image, brightness: Brightness) -> Part:
    return DARK if brightness == "off" else {"pixels": image.tobytes(), "brightness": brightness}


@lru_cache(maxsize=1)
def _dial(dial: Dial, players: int) -> str:
    needle = element("g", element("path", d=NEEDLE), element("circle", r=1.4), id="needle")
    view = (-RADIUS, -RADIUS, 2 * RADIUS, RADIUS + reach_below(dial))
    return drawing(view, draw_dial(dial, players), needle, aria_hidden="true")
