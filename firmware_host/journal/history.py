"""Past games, and how evenly the real dice have fallen."""

from collections.abc import Iterable
from contextlib import closing
from math import erfc, exp, pi, sqrt
from pathlib import Path

from msgspec import Struct

from firmware_host.errors import BadInput
from firmware_host.journal import database
from firmware_host.journal.bookmark import read_bookmark
from firmware_host.journal.rescue import Survey, salvaged, survey
from firmware_host.rules.answers import FACES
from firmware_host.table.match.record import Summary

ENOUGH_THROWS = 30  # five for each face, below which the chi-squared test means little


class RealDice(Struct, frozen=True):
    faces: dict[int, int]
    chance: float | None  # that fair dice would fall at least this unevenly


def read_history(folder: Path) -> Survey:
    """Every game that can be read, leaving the journal as it is."""
    path, bookmark = folder / database.FILE, read_bookmark(folder)
    try:
        found = _survey_despite_damage(path)
    except database.TROUBLE as error:
        if database.is_newer(error):
            raise BadInput(f"{path} is from a newer tablebox. Upgrade to read it.") from error
        raise BadInput(f"{path} cannot be read ({error}). Check its permissions.") from error
    if not found.standings and not found.is_whole:
        raise BadInput(
            f"{path} cannot be read: no game in it is sound. "
            "Put a backup in its place, or move it away and the box will begin a new one."
        )
    touched = max((standing.touched for standing in found.standings), default=bookmark.touched)
    return Survey(found.standings, found.is_whole and touched >= bookmark.touched)


def real_dice(summaries: Iterable[Summary]) -> RealDice:
    faces = dict.fromkeys(FACES, 0)
    for summary in summaries:
        for face, times in zip(FACES, summary.real_faces, strict=False):
            faces[face] += times
    return RealDice(faces, chance_if_fair([*faces.values()]))


def chance_if_fair(counts: list[int]) -> float | None:
    """Pearson's chi-squared test; with five degrees of freedom its tail has a closed form."""
    if sum(counts) < ENOUGH_THROWS:
        return None
    expected = sum(counts) / len(counts)
    chi2 = sum((count - expected) ** 2 / expected for count in counts)
    return erfc(sqrt(chi2 / 2)) + sqrt(2 * chi2 / pi) * exp(-chi2 / 2) * (1 + chi2 / 3)


def _survey_despite_damage(path: Path) -> Survey:
    try:
        if (reader := database.open_to_read(path)) is None:
            return Survey([], is_whole=True)
        with closing(reader):
            reader.execute("BEGIN")  # one view of both tables, while the box plays on
            found = survey(reader)
        if found.standings or found.is_whole:
            return found
    except database.TROUBLE as error:
        if database.is_newer(error) or not database.is_damage(error):
            raise
    with salvaged(path) as (_, standings):
        return Survey(standings, is_whole=False)
