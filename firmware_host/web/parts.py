"""Everything on the page, as named parts. A browser is sent only the parts that have changed."""

from functools import lru_cache

from PIL import Image

from firmware_host.daemon.announce.calls import call_for
from firmware_host.daemon.snapshot import Snapshot
from firmware_host.drawing.dial import RADIUS, draw_dial, reach_below
from firmware_host.drawing.svg import drawing, element
from firmware_host.language import language, tr
from firmware_host.rules.seats import MAX_PLAYERS
from firmware_host.table.dial import Dial
from firmware_host.table.match.reveal import FRAME
from firmware_host.table.scene import HOLD_FOR_MENU, HOLD_TO_PICK
from firmware_host.table.scenes.questions import LONG_HOLD
from firmware_host.table.view import Brightness
from firmware_host.web.big_screen import Part, game_parts, is_asleep
from firmware_host.web.phrases import phrases
from firmware_host.web.remote import RemoteControl
from firmware_host.web.tray import tray_part

NEEDLE = "M-31 0-1-4.4a4.5 4.5 0 1 1 0 8.8z"
ONLY_WITH_POWER = ("scene", "button", "led", "listening", "marks", "edition", "put_down", "people")
DARK: Part = {"pixels": "", "brightness": "off"}


def box_parts(remote: RemoteControl, snapshot: Snapshot | None, now: float) -> Part:
    parts: Part = {"plugs": dict(remote.plugs), "phrases": phrases(language())}
    if snapshot is None:
        idle = dict.fromkeys(ONLY_WITH_POWER)
        words = [tr("The box has no power.")]
        return parts | idle | {"power": "none", "screen": DARK, "words": words}
    view, game = snapshot.view, snapshot.game
    is_racing = snapshot.frame.steady_for <= FRAME and (snapshot.unfolding or snapshot.clock)
    return parts | {
        "power": "asleep" if is_asleep(snapshot) else "on",
        "scene": view.scene,
        "edition": remote.edition,
        "put_down": snapshot.put_down,
        "screen": _screen(*remote.panel(snapshot)),
        # A screen reader should hear results, not every frame on the way to one.
        "words": None if is_racing else snapshot.frame.words,
        "button": {
            "tap": view.captions.tap,
            "hold": view.captions.hold,
            "hold_seconds": HOLD_TO_PICK if view.choices else HOLD_FOR_MENU,
            "menu_seconds": LONG_HOLD if view.awaiting == "pick" else None,
            "is_timed": snapshot.clock is not None,
        },
        "marks": view.marks,
        "voice": snapshot.config.has_voice,
        "led": {"lit": snapshot.led_lit, "state": snapshot.led},
        "dial": _dial(snapshot.dial, len(game.seats) if game else MAX_PLAYERS),
        "pointer": snapshot.pointer,
        "listening": max(snapshot.listens_at, 0) if now >= snapshot.listens_at else None,
        "people": snapshot.config.roster.people,
    }


def guests_parts(remote: RemoteControl, snapshot: Snapshot | None) -> Part:
    """Those that run a game's own code, which may slip."""
    has_tray = remote.plugs.get("reader", True)
    parts = game_parts(snapshot, has_tray=has_tray)
    if snapshot is None:
        return parts | dict.fromkeys(("call", "tray", "offers"))
    config = snapshot.config
    ours = {it.rules.name: it.rules.titled() for it in config.offers if not it.is_among_more}
    return parts | {
        "call": call_for(snapshot) if config.has_voice else None,
        "tray": tray_part(snapshot, is_plugged_in=has_tray),
        "offers": ours | {name: tr(title) for name, title in config.more_games.items()},
    }


def watchers_parts(snapshot: Snapshot | None) -> Part:
    """What those who have not given the PIN get in place of the same parts."""
    if snapshot is None:
        return {}
    if snapshot.view.secret:
        return {
            "people": None,
            "screen": DARK,
            "words": [tr("The box is showing its PIN.")],
            "choices": None,
            "news": {"title": tr("Phone"), "card": tr("The PIN is on the box's own screen.")},
        }
    # An emulated panel can lag behind the snapshot, and so still hold a secret.
    return {"people": None, "screen": _screen(snapshot.frame.image, snapshot.view.brightness)}


def _screen(image: Image.Image, brightness: Brightness) -> Part:
    return DARK if brightness == "off" else {"pixels": image.tobytes(), "brightness": brightness}


@lru_cache(maxsize=1)
def _dial(dial: Dial, players: int) -> str:
    needle = element("g", element("path", d=NEEDLE), element("circle", r=1.4), id="needle")
    view = (-RADIUS, -RADIUS, 2 * RADIUS, RADIUS + reach_below(dial))
    return drawing(view, draw_dial(dial, players), needle, aria_hidden="true")
