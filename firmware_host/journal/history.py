"""Past games, records, and how evenly the real dice have fallen. Nobody's sips are listed."""

import sqlite3
from contextlib import closing
from math import erfc, exp, pi, sqrt
from pathlib import Path

import msgspec
from msgspec import Struct

from firmware_host.errors import BadInput
from firmware_host.journal import database
from firmware_host.rules.answers import FACES
from firmware_host.table.record import Summary

ENOUGH_THROWS = 30  # five for each face, below which the chi-squared test means little


class PastGame(Struct, frozen=True):
    game: str
    title: str
    began: str  # UTC, by the box's clock
    players: tuple[str, ...]
    winners: tuple[str, ...]  # none if it was not finished


class BestEver(Struct, frozen=True):
    game: str
    record: str
    holder: str
    value: int
    began: str


class RealDice(Struct, frozen=True):
    faces: dict[int, int]
    chance: float | None  # that fair dice would fall at least this unevenly


class History(Struct, frozen=True):
    games: list[PastGame]
    records: list[BestEver]
    real_dice: RealDice


def read_history(folder: Path, names: dict[str, str]) -> History:
    """`names` gives the command name of each kind of game to include."""
    games, faces = [], dict.fromkeys(FACES, 0)
    best: dict[tuple[str, str], BestEver] = {}
    for kind, began, summary in _rows(folder / database.FILE):
        for face, times in zip(FACES, summary.real_faces, strict=False):
            faces[face] += times
        if kind not in names:
            continue
        games.append(PastGame(names[kind], summary.title, began, summary.players, summary.winners))
        for record in summary.records:
            held = best.get((kind, record.title))
            if held is None or record.value > held.value:
                beaten_by = BestEver(names[kind], record.title, record.holder, record.value, began)
                best[kind, record.title] = beaten_by
    return History(games, list(best.values()), RealDice(faces, chance_if_fair([*faces.values()])))


def chance_if_fair(counts: list[int]) -> float | None:
    """Pearson's chi-squared test; with five degrees of freedom its tail has a closed form."""
    if sum(counts) < ENOUGH_THROWS:
        return None
    expected = sum(counts) / len(counts)
    chi2 = sum((count - expected) ** 2 / expected for count in counts)
    return erfc(sqrt(chi2 / 2)) + sqrt(2 * chi2 / pi) * exp(-chi2 / 2) * (1 + chi2 / 3)


def _rows(path: Path) -> list[tuple[str, str, Summary]]:
    query = "SELECT kind, began, summary FROM games JOIN standings ON game = id ORDER BY id"
    decode = msgspec.json.Decoder(Summary).decode
    try:
        if (reader := database.open_to_read(path)) is None:
            return []
        with closing(reader):
            return [
                (kind, began, decode(summary)) for kind, began, summary in reader.execute(query)
            ]
    except (database.Unusable, sqlite3.Error, msgspec.DecodeError, OSError) as error:
        if isinstance(error, database.Unusable) and error.why == "newer":
            raise BadInput(f"{path} is from a newer tablebox. Upgrade to read it.") from error
        raise BadInput(
            f"{path} cannot be read ({error}). Check its permissions; "
            "if it is damaged, move it away and the box will begin a new one."
        ) from error
