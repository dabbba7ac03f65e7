"""Striking a game, a person or everything from the state folder.

The journal is written afresh without them, since SQLite keeps deleted rows in its free pages and
its log. Files that were set aside cannot be edited, so those that hold a trace go whole.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, suppress
from functools import cached_property
from pathlib import Path
from sqlite3 import Connection

import msgspec
from msgspec.structs import replace

from firmware_host.errors import BadInput
from firmware_host.journal import database, rows
from firmware_host.journal.contents import JOURNAL, UNSENT, WHOLE_BOX
from firmware_host.journal.migration import REPORT_EVERY, Progress
from firmware_host.journal.rescue import copy_game, survey
from firmware_host.journal.seal import checksum, sealed
from firmware_host.journal.state_files import Calibration, ChangedSettings, KnownPlayers, StateFiles
from firmware_host.journal.swap import Plan, swapping
from firmware_host.language import tr
from firmware_host.rules.answers import Chose, Joined
from firmware_host.rules.game import Game
from firmware_host.rules.names import name_key, stand_in_name
from firmware_host.settings.reading.text import read_text
from firmware_host.settings.reading.toml_file import MAX_BYTES
from firmware_host.table.effects import Forget
from firmware_host.table.match.log import Log, seat_of
from firmware_host.table.match.match import Match
from firmware_host.table.match.record import Move, Named
from firmware_host.table.roster import NOBODY, Seat

SET_ASIDE = re.compile(
    r"before-restore-\d+(\.toml)?|journal.*\.(db|draft|next).*"
    r"|(players|settings|unsent-events|hotspot)(\.draft|-(damaged|newer)-\d+\.\w+)"
)
MAY_HOLD_A_NAME = re.compile(b'"(joined|named|chose)"')
BLOCK = 2**18  # bytes searched at a time: a journal may be larger than a Pi's free memory
OVERLAP = 2**10  # more than any name takes


class Forgetting:
    """It changes nothing until it is carried out. The folder must be claimed all the while."""

    def __init__(self, folder: Path, wish: Forget, players_in_file: tuple[str, ...]) -> None:
        self._folder, self._wish, self._files = folder, wish, StateFiles(folder)
        self.known = KnownPlayers.in_force(self._files.peek(KnownPlayers), players_in_file)

    @cached_property
    def set_aside(self) -> list[str]:
        """Those of the files that were set aside which must go."""
        paths = [*self._folder.iterdir(), *self._folder.glob("old/journal.*")]
        found = (it for it in paths if SET_ASIDE.fullmatch(it.name))
        names = sorted({str(path.relative_to(self._folder)) for path in found} - {*JOURNAL})
        if self._wish.what == "everything" or not names:
            return names
        traces = [_between_quotes(msgspec.json.encode(trace)) for trace in {*self._traces()}]
        return [name for name in names if _mentions(self._folder / name, traces)]

    def carry_out(self, rules: Mapping[str, type[Game]], progress: Progress) -> None:
        plan = Plan(going=[*JOURNAL, UNSENT, *self.set_aside])
        try:
            with swapping(self._folder, plan) as new:
                if self._wish.what == "everything":
                    plan.going += sorted({*WHOLE_BOX} - {Calibration.file})
                    self._keep_family_mode(new)
                else:
                    self._write_journal(new / database.FILE, rules, progress)
                if self._wish.what == "person":
                    known = self.known.without(self._wish.which)
                    (new / known.file).write_bytes(sealed(known))
        except database.TROUBLE as error:
            reason = getattr(error, "strerror", None) or error
            raise BadInput(tr("Nothing was forgotten: {reason}.", reason=reason)) from error

    def _keep_family_mode(self, new: Path) -> None:
        if (kept := self._files.peek(ChangedSettings)) and "family" in kept.changes:
            kept = ChangedSettings(changes={"family": kept.changes["family"]})
            (new / kept.file).write_bytes(sealed(kept))

    def _is_theirs(self, seat: Seat) -> bool:
        is_someone = self._wish.what == "person" and seat.person != NOBODY
        return is_someone and self.known.roster.goes_by(seat, self._wish.which)

    def _is_struck(self, standing: rows.Standing) -> bool:
        return self._wish.what == "game" and standing.stamp.id == self._wish.which

    def _traces(self) -> Iterator[str]:
        """A game's seed, or each name that a person has had."""
        if self._wish.what == "person":
            yield self._wish.which
        with ExitStack() as opened:
            old, standings = self._read(opened)
            for standing in standings:
                yield from (seat.name for seat in standing.summary.seats if self._is_theirs(seat))
                if old and self._is_struck(standing) and (it := rows.read_game(old, standing.row)):
                    yield it.decoded()[0].seed

    def _read(self, opened: ExitStack) -> tuple[Connection | None, list[rows.Standing]]:
        if (old := database.open_to_read(self._folder / database.FILE)) is None:
            return None, []
        return old, survey(opened.enter_context(closing(old))).standings

    def _write_journal(
        self, path: Path, rules: Mapping[str, type[Game]], progress: Progress
    ) -> None:
        with ExitStack() as opened, database.drafting(path) as fresh:
            old, standings = self._read(opened)
            last_rows: dict[str, int] = {}
            for done, standing in enumerate(standings):
                assert old is not None
                if done % REPORT_EVERY == 0:
                    progress(done, len(standings))
                if self._is_struck(standing):
                    continue
                last_rows = last_rows | {standing.kind: standing.row}
                stamp = replace(standing.stamp, last_rows=last_rows, to_beat=None)
                standing = replace(standing, stamp=stamp)
                if self._wish.what == "game":
                    copy_game(old, fresh, standing)
                else:
                    _Unnaming(standing, self._is_theirs).copy(old, fresh, rules)


class _Unnaming:
    """One game, in which a person's seat becomes one with no name."""

    def __init__(self, standing: rows.Standing, is_theirs: Callable[[Seat], bool]) -> None:
        self._standing, self._is_theirs = standing, is_theirs
        seats = standing.summary.seats
        self._theirs = {place: seat for place, seat in enumerate(seats) if is_theirs(seat)}

    def copy(self, old: Connection, fresh: Connection, rules: Mapping[str, type[Game]]) -> None:
        standing, was = self._standing, self._standing.summary
        names = {name_key(seat.name) for seat in self._theirs.values()}
        feats = tuple(
            feat
            for feat in was.feats
            if feat.holder not in self._theirs
            and not any(name in name_key(str(feat.holder)) for name in names)
        )
        summary = replace(was, seats=tuple(map(self._seat, was.seats)), feats=feats)
        # Of a damaged game only the summary can be trusted, and it alone is kept.
        game = rows.StoredGame(standing, b"", [], 0)
        if stored := rows.read_game(old, standing.row):
            game = self._unnamed(stored)
            if not was.is_over:
                summary = replace(summary, has_moves=Log(*game.decoded()).last_given is not None)
            if feats != was.feats:
                with suppress(Exception):  # its file may be gone, or edited
                    again = Match(rules[standing.kind], *game.decoded()).summary()
                    summary = again if replace(again, feats=feats) == summary else summary
        stamp = replace(standing.stamp, log=game.log if stored else 1)
        rows.add_game(fresh, standing.row, standing.kind, standing.began, game.setup)
        now = replace(standing, moves=len(game.moves), summary=summary, stamp=stamp)
        rows.add_moves(fresh, now, game.moves)

    def _unnamed(self, game: rows.StoredGame) -> rows.StoredGame:
        setup = game.decoded()[0]
        players, people = zip(*map(self._parts, Log(setup).seats), strict=True)
        text = msgspec.json.encode(replace(setup, players=players, people=people))
        moves = [self._move(move) if MAY_HOLD_A_NAME.search(move) else move for move in game.moves]
        return replace(game, setup=text, moves=moves, log=checksum([text, *moves]))

    def _move(self, text: bytes) -> bytes:
        move = msgspec.json.decode(text, type=Move)
        match act := move.act:
            case Joined():
                act = Joined(*self._parts(seat_of(act.name, act.person)))
            case Named(seat, now):
                act = Named(seat, self._seat(now))
            case Chose(choice):  # a game may offer its players by name
                named = [it for it in self._theirs.values() if it.name == choice]
                act = Chose(self._seat(named[0]).name) if named else act
        return msgspec.json.encode(replace(move, act=act))

    def _parts(self, seat: Seat) -> tuple[str, str]:
        return (now := self._seat(seat)).name, now.person

    def _seat(self, seat: Seat) -> Seat:
        if not self._is_theirs(seat):
            return seat
        seats = self._standing.summary.seats  # which lack one whose joining was undone
        return Seat(stand_in_name(1 + (seats.index(seat) if seat in seats else len(seats))), NOBODY)


def _mentions(path: Path, traces: list[set[str]]) -> bool:
    files = (it for it in (path.rglob("*") if path.is_dir() else [path]) if it.is_file())
    blocks = (_between_quotes(block) for file in files for block in _blocks(file))
    return any(trace <= quoted for quoted in blocks for trace in traces)


def _between_quotes(data: bytes) -> set[str]:
    """As the keys of names. A name with a quote of its own comes to several."""
    return {name_key(piece.decode(errors="ignore")) for piece in {*data.split(b'"')[1:-1]}}


def _blocks(file: Path) -> Iterator[bytes]:
    if file.suffix == ".toml":  # as a person typed it, in any encoding and with any quotes
        with suppress(BadInput):
            text = read_text(file, what="settings file", limit=MAX_BYTES)
            yield from (re.sub(marks, '"', text).encode() for marks in (",", "[',]"))
    with file.open("rb") as opened:
        block = b""
        while more := opened.read(BLOCK):
            yield (block := block[-OVERLAP:] + more)
