"""What a game can be told. The journal stores these, so their tags and fields never change."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from msgspec import Struct

from firmware_host.errors import BadInput
from firmware_host.language import tr, trn
from firmware_host.rules.prompts import (
    Card,
    Choose,
    Coin,
    Decision,
    Draw,
    Keep,
    Pick,
    Prompt,
    Roll,
    Spin,
    Timer,
)

FACES = (1, 2, 3, 4, 5, 6)


class Stored(Struct, frozen=True, omit_defaults=True, tag_field="is"):
    pass


class Rolled(Stored, frozen=True, tag="rolled"):
    faces: tuple[int, ...]
    real: bool = False  # thrown by a person, not by the box


class Chose(Stored, frozen=True, tag="chose"):
    choice: str


class Kept(Stored, frozen=True, tag="kept"):
    dice: tuple[int, ...]  # their places in the prompt's faces, in order


class Picked(Stored, frozen=True, tag="picked"):
    seat: int | None  # None is a tie


class Flipped(Stored, frozen=True, tag="flipped"):
    heads: bool


class Spun(Stored, frozen=True, tag="spun"):
    seat: int


class Drawn(Stored, frozen=True, tag="drawn"):
    lot: int


class Read(Stored, frozen=True, tag="read"):
    pass


class Timed(Stored, frozen=True, tag="timed"):
    pressed_at: float | None


class SatOut(Stored, frozen=True, tag="sat_out"):
    seat: int


class CameBack(Stored, frozen=True, tag="came_back"):
    seat: int


class Joined(Stored, frozen=True, tag="joined"):
    name: str
    person: str | None = None  # their id; with none, they are the first of that name


class Asked(Stored, frozen=True, tag="asked"):
    """One of the game's `extras`."""

    extra: str


Reply = Rolled | Chose | Kept | Picked | Flipped | Spun | Drawn | Read | Timed
Answer = Reply | SatOut | CameBack | Joined | Asked


def check_faces(faces: tuple[int, ...]) -> None:
    for face in faces:
        if face not in FACES:
            raise BadInput(f"A die cannot show {face}. Give faces from 1 to 6.")


def miscount(seen: int, needed: int) -> str:
    return trn("Saw {n} die, need {needed}", "Saw {n} dice, need {needed}", seen, needed=needed)


def spaced(faces: Iterable[int]) -> str:
    return " ".join(map(str, faces))


def keeping(prompt: Keep, faces: Sequence[int]) -> Kept:
    """The reply that keeps dice by their faces."""
    if (places := prompt.places_of(faces)) is None:
        sentence = tr("{dice} cannot be kept. The dice are {thrown}.")
        raise BadInput(sentence.format(dice=spaced(faces), thrown=spaced(prompt.faces)))
    check_reply(prompt, kept := Kept(places))
    return kept


def legal_replies(prompt: Decision) -> list[Reply]:
    """Dice of one face are alike, so each set of faces is there once."""
    match prompt:
        case Choose(labels=labels):
            return [Chose(id) for id in labels]
        case Pick(among=among, may_tie=may_tie):
            return [*map(Picked, among), *[Picked(None)] * may_tie]
    return [Kept(prompt.places_of(faces) or ()) for faces in legal_keeps(prompt)]


def legal_keeps(prompt: Keep) -> list[tuple[int, ...]]:
    faces, sizes = sorted(prompt.faces), range(prompt.at_least, len(prompt.faces) + 1)
    keeps = prompt.legal or (keep for size in sizes for keep in combinations(faces, size))
    return list(dict.fromkeys(tuple(sorted(keep)) for keep in keeps))


def what_may_be_kept(prompt: Keep) -> str:
    if prompt.legal is None:
        return trn("Keep at least {n} die", "Keep at least {n} dice", prompt.at_least)
    return tr(
        "You may keep: {dice}", dice=" / ".join(spaced(k) or "-" for k in legal_keeps(prompt))
    )


def check_reply(prompt: Prompt, reply: Reply) -> None:
    match prompt, reply:
        case Roll(dice=dice), Rolled(faces):
            check_faces(faces)
            if len(faces) != dice:
                raise BadInput(f"{miscount(len(faces), dice)}.")
        case Choose(labels=labels), Chose(choice) if choice in labels:
            pass
        case Keep(_, faces), Kept(dice):
            are_places = dice == tuple(n for n in range(len(faces)) if n in dice)
            if not (are_places and prompt.allows(prompt.faces_at(dice))):
                raise BadInput(what_may_be_kept(prompt))
        case Pick(may_tie=True), Picked(None):
            pass
        case (
            (Pick(_, lots), Picked(lot)) | (Spin(_, lots), Spun(lot)) | (Draw(_, lots), Drawn(lot))
        ):
            if lot not in lots:
                raise BadInput(f"{reply} is not on offer. Choose among {lots}.")
        case (Coin(), Flipped()) | (Card(), Read()) | (Timer(), Timed()):
            pass
        case _:
            raise BadInput(f"{reply} does not answer {prompt}.")
