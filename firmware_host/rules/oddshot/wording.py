"""OddShot's words. With `forfeit = "points"`, none of them is about drinking."""

from typing import Literal

from firmware_host.rules.game import counted
from firmware_host.rules.oddshot.board import Kind, Square

Forfeit = Literal["sips", "points"]

TITLES: dict[Kind, str] = {
    "start": "START",
    "drink": "DRINK",
    "god": "GOD",
    "best_friends": "BEST FRIENDS",
    "who_come_back": "WHO COME BACK?",
    "heads_or_tails": "HEADS OR TAILS",
    "drink_2_and_play": "DRINK 2 & PLAY",
    "never_have_i_ever": "NEVER HAVE I EVER",
    "red_skull": "RED SKULL",
    "black_skull": "BLACK SKULL",
    "spin": "SPIN",
    "life": "LIFE",
    "cannon": "CANNON",
    "most_likely": "MOST LIKELY TO",
    "chug": "CHUG OF TIME",
}
DRY_TITLES = TITLES | {
    "drink": "PENALTY",
    "drink_2_and_play": "TAKE 2 & PLAY",
    "chug": "TEST OF TIME",
}


def title(kind: Kind, forfeit: Forfeit) -> str:
    return (TITLES if forfeit == "sips" else DRY_TITLES)[kind]


def pays(amount: int, forfeit: Forfeit, *, plural: bool = False) -> str:
    """The end of a sentence such as "Ann sips 2" or "Ann and Ben get 1 point"."""
    ending = "" if plural else "s"
    return (
        f"sip{ending} {amount}" if forfeit == "sips" else f"get{ending} {counted(amount, 'point')}"
    )


def direction(steps: int) -> str:
    return f"{abs(steps)} {'forward' if steps > 0 else 'back'}"


def effect(square: Square, forfeit: Forfeit) -> str:
    """What a square does, in one line for the help pages and the printed rules."""
    wet = forfeit == "sips"
    one, two = pays(1, forfeit), pays(2, forfeit, plural=True)
    effects: dict[Kind, str] = {
        "start": "Nothing happens.",
        "drink": f"You {pays(square.sips, forfeit, plural=True)}.",
        "god": f"You take as many {forfeit} as you rolled.",
        "best_friends": "Pick someone to move 2 forward.",
        "who_come_back": "Pick someone to move 4 back.",
        "heads_or_tails": f"Heads, you take the {forfeit[:-1]}. Tails, everyone else does.",
        "drink_2_and_play": f"You {two} and roll again.",
        "never_have_i_ever": f"Whoever has done it {'sips' if wet else 'owns up'}.",
        "red_skull": f"Everyone on a red square {one}.",
        "black_skull": f"Everyone on a black square {one}.",
        "spin": f"Whoever the pointer picks {one}.",
        "life": "A break and some water." if wet else "A breather.",
        "cannon": f"You {two} and fly {direction(square.move) if square.move else 'off'}.",
        "most_likely": f"All point. Whoever gets most votes {one}.",
        "chug": f"{'Drink' if wet else 'Freeze'} for 5 seconds. "
        "If anyone presses at 5.00, go once more.",
    }
    return effects[square.kind]


def card_task(kind: Kind, forfeit: Forfeit) -> str:
    """What everyone does once the card has been read."""
    if kind == "most_likely":
        return "All point at someone."
    return "Done it? Take a sip." if forfeit == "sips" else "Done it? Own up."


def welcome(forfeit: Forfeit) -> str:
    if forfeit == "sips":
        return "Any drink counts. Passing is free."
    return "Points are penalties. Passing is free."


def break_notice(forfeit: Forfeit) -> tuple[str, str]:
    if forfeit == "sips":
        return "Water break", "A glass of water all round. The game will wait."
    return "Take a break", "Stand up and stretch. The game will wait."
