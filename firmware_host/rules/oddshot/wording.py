"""OddShot's words. With `forfeit = "points"`, none of them is about drinking."""

from typing import Literal

from firmware_host.language import tr, translatable, trn
from firmware_host.rules.oddshot.board import Kind, Square

Forfeit = Literal["sips", "points"]

TITLES: dict[Kind, str] = {
    "start": translatable("START"),
    "drink": translatable("DRINK"),
    "god": translatable("GOD"),
    "best_friends": translatable("BEST FRIENDS"),
    "who_come_back": translatable("WHO COME BACK?"),
    "heads_or_tails": translatable("HEADS OR TAILS"),
    "drink_2_and_play": translatable("DRINK 2 & PLAY"),
    "never_have_i_ever": translatable("NEVER HAVE I EVER"),
    "red_skull": translatable("RED SKULL"),
    "black_skull": translatable("BLACK SKULL"),
    "spin": translatable("SPIN"),
    "life": translatable("LIFE"),
    "cannon": translatable("CANNON"),
    "most_likely": translatable("MOST LIKELY TO"),
    "chug": translatable("CHUG OF TIME"),
}
DRY_TITLES = TITLES | {
    "drink": translatable("PENALTY"),
    "drink_2_and_play": translatable("TAKE 2 & PLAY"),
    "chug": translatable("TEST OF TIME"),
}


def title(kind: Kind, forfeit: Forfeit) -> str:
    return tr((TITLES if forfeit == "sips" else DRY_TITLES)[kind])


def direction(steps: int) -> str:
    way = tr("{steps} forward") if steps > 0 else tr("{steps} back")
    return way.format(steps=abs(steps))


# What each square does, played for sips and, where that differs, for points.
EFFECTS: dict[Kind, str] = {
    "start": translatable("Nothing happens."),
    "god": translatable("You take as many sips as you rolled."),
    "best_friends": translatable("Pick someone to move 2 forward."),
    "who_come_back": translatable("Pick someone to move 4 back."),
    "heads_or_tails": translatable("Heads, you take the sip. Tails, everyone else does."),
    "drink_2_and_play": translatable("You sip 2 and roll again."),
    "never_have_i_ever": translatable("Whoever has done it sips."),
    "red_skull": translatable("Everyone on a red square sips 1."),
    "black_skull": translatable("Everyone on a black square sips 1."),
    "spin": translatable("Whoever the pointer picks sips 1."),
    "life": translatable("A break and some water."),
    "cannon": translatable("You sip 2 and fly off."),
    "most_likely": translatable("All point. Whoever gets most votes sips 1."),
    "chug": translatable("Drink for 5 seconds. If anyone presses at 5.00, go once more."),
}
DRY_EFFECTS: dict[Kind, str] = EFFECTS | {
    "god": translatable("You take as many points as you rolled."),
    "heads_or_tails": translatable("Heads, you take the point. Tails, everyone else does."),
    "drink_2_and_play": translatable("You get 2 points and roll again."),
    "never_have_i_ever": translatable("Whoever has done it owns up."),
    "red_skull": translatable("Everyone on a red square gets 1 point."),
    "black_skull": translatable("Everyone on a black square gets 1 point."),
    "spin": translatable("Whoever the pointer picks gets 1 point."),
    "life": translatable("A breather."),
    "cannon": translatable("You get 2 points and fly off."),
    "most_likely": translatable("All point. Whoever gets most votes gets 1 point."),
    "chug": translatable("Freeze for 5 seconds. If anyone presses at 5.00, go once more."),
}


def effect(square: Square, forfeit: Forfeit) -> str:
    """What a square does, in one line for the help pages and the printed rules."""
    wet = forfeit == "sips"
    if not square.sips:
        return tr("A dare.")
    if square.kind == "drink" and wet:
        return trn("You sip {n}.", "You sip {n}.", square.sips)
    if square.kind == "drink":
        return trn("You get {n} point.", "You get {n} points.", square.sips)
    if square.move:
        flight = tr("You sip 2 and fly {way}.") if wet else tr("You get 2 points and fly {way}.")
        return flight.format(way=direction(square.move))
    return tr((EFFECTS if wet else DRY_EFFECTS)[square.kind])


def card_task(kind: Kind, forfeit: Forfeit) -> str:
    """What everyone does once the card has been read."""
    if kind == "most_likely":
        return tr("All point at someone.")
    return tr("Done it? Take a sip.") if forfeit == "sips" else tr("Done it? Own up.")


def welcome(forfeit: Forfeit, between: str = " ") -> str:
    stakes = tr("Any drink counts.") if forfeit == "sips" else tr("Points are penalties.")
    return between.join([stakes, tr("Passing is free.")])


def break_notice(forfeit: Forfeit) -> tuple[str, str]:
    if forfeit == "sips":
        return tr("Water break"), tr("A glass of water all round. The game will wait.")
    return tr("Take a break"), tr("Stand up and stretch. The game will wait.")
