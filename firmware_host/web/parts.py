"""Everything on the page, as named parts. A browser is sent only the parts that have changed."""

from functools import lru_cache

from PIL import Image

from firmware_host.daemon.announce.calls import call_for
from firmware_host.daemon.snapshot import Snapshot
from firmware_host.drawing.dial import RADIUS, draw_dial, reach_below
from firmware_host.drawing.svg import drawing, element
from firmware_host.language import language, tr
from firmware_host.rules.prompts import Roll
from firmware_host.rules.seats import MAX_PLAYERS
from firmware_host.table.dial import Dial
from firmware_host.table.match.reveal import FRAME
from firmware_host.table.scene import HOLD_FOR_MENU, HOLD_TO_PICK
from firmware_host.table.view import Brightness, DiceCheck
from firmware_host.web.big_screen import Part, game_parts, is_asleep
from firmware_host.web.phrases import phrases
from firmware_host.web.remote import RemoteControl

NEEDLE = "M-31 0-1-4.4a4.5 4.5 0 1 1 0 8.8z"
ONLY_WITH_POWER = (
    "scene",
    "button",
    "led",
    "listening",
    "tray",
    "offers",
    "marks",
    "call",
    "edition",
    "put_down",
)
DARK: Part = {"pixels": "", "brightness": "off"}


def page_parts(remote: RemoteControl, snapshot: Snapshot | None, now: float) -> Part:
    parts = game_parts(snapshot) | {"plugs": dict(remote.plugs), "phrases": phrases(language())}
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
            "is_timed": snapshot.clock is not None,
        },
        "marks": view.marks,
        "voice": snapshot.config.has_voice,
        "call": call_for(snapshot) if snapshot.config.has_voice else None,
        "led": {"lit": snapshot.led_lit, "state": snapshot.led},
        "dial": _dial(snapshot.dial, len(game.seats) if game else MAX_PLAYERS),
        "pointer": snapshot.pointer,
        "listening": max(snapshot.listens_at, 0) if now >= snapshot.listens_at else None,
        "tray": {
            "scene": view.scene,
            "dice": _dice_wanted(snapshot) if remote.plugs.get("reader", True) else 0,
        },
        "offers": {
            "games": {
                it.rules.name: it.rules.titled()
                for it in snapshot.config.offers
                if not it.is_among_more
            },
            "players": game.seats.names if game else snapshot.config.names,
        },
    }


def _dice_wanted(snapshot: Snapshot) -> int | None:
    """None while a result unfolds: to say more would give it away."""
    view, prompt = snapshot.view, snapshot.game.prompt() if snapshot.game else None
    if isinstance(view.picture, DiceCheck) and view.picture.editing is not None:
        return len(view.picture.faces)
    if snapshot.unfolding:
        return None
    return prompt.dice if isinstance(prompt, Roll) and view.awaiting == "roll" else 0


def watchers_parts(snapshot: Snapshot | None) -> Part:
    """What those who have not given the PIN get in place of the same parts."""
    if snapshot is None:
        return {}
    if snapshot.view.secret:
        return {
            "screen": DARK,
            "words": [tr("The box is showing its PIN.")],
            "choices": None,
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
