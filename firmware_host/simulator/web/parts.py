"""Everything on the page, as named parts. A browser is sent only the parts that have changed."""

from functools import lru_cache

from firmware_host.printing.dial import RADIUS, draw_dial, reach_below
from firmware_host.printing.svg import drawing, element
from firmware_host.rules.seats import MAX_PLAYERS
from firmware_host.simulator.web.big_screen import Part, game_parts
from firmware_host.simulator.web.remote import Remote, Sight
from firmware_host.table.dial import Dial
from firmware_host.table.show import FRAME
from firmware_host.table.view import Page

PHONE = "Phone"  # the title of the OLED's pages that give the PIN
NEEDLE = "M-31 0-1-4.4a4.5 4.5 0 1 1 0 8.8z"
DARK: Part = {"pixels": "", "brightness": "off"}
# What a watcher gets while the OLED shows the PIN.
VEILED: Part = {
    "screen": DARK,
    "words": ["The box is showing its PIN."],
    "news": {"title": PHONE, "card": "The PIN is on the box's own screen."},
}


def page_parts(remote: Remote, sight: Sight | None, now: float) -> Part:
    snapshot = sight.snapshot if sight else None
    parts = game_parts(snapshot) | {"plugs": dict(remote.plugs), "power": sight is not None}
    if sight is None or snapshot is None:
        idle = dict.fromkeys(("captions", "led", "listening", "tray", "offers"))
        return parts | idle | {"screen": DARK, "words": ["The box has no power."]}
    view, game = snapshot.view, snapshot.game
    dice = 0 if snapshot.unfolding else snapshot.status()["dice"] or 0
    is_racing = snapshot.frame.steady_for <= FRAME and (snapshot.unfolding or snapshot.clock)
    return parts | {
        "screen": {"pixels": sight.pixels.tobytes(), "brightness": sight.brightness},
        # A screen reader should hear results, not every frame on the way to one.
        "words": None if is_racing else snapshot.frame.words,
        "captions": view.captions,
        "led": {"lit": snapshot.led_lit, "state": snapshot.led},
        "dial": _dial(snapshot.dial, len(game.seats) if game else MAX_PLAYERS),
        "pointer": snapshot.pointer,
        "listening": max(snapshot.listens_at, 0) if now >= snapshot.listens_at else None,
        "tray": dice if remote.plugs.get("reader", True) else 0,
        "offers": {
            "games": {offer.rules.name: offer.rules.title for offer in sight.house.offers},
            "idle": game is None,
            "players": game.seats.names if game else sight.house.names,
        },
    }


def shows_pin(sight: Sight | None) -> bool:
    picture = sight.snapshot.view.picture if sight else None
    return isinstance(picture, Page) and picture.title == PHONE


@lru_cache(maxsize=1)
def _dial(dial: Dial, players: int) -> str:
    needle = element("g", element("path", d=NEEDLE), element("circle", r=1.4), id="needle")
    view = (-RADIUS, -RADIUS, 2 * RADIUS, RADIUS + reach_below(dial))
    return drawing(view, draw_dial(dial, players), needle, aria_hidden="true")
