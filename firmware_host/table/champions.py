"""Who has won most, and the records. Nobody's sips are counted, nor a seat with no name."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache

from msgspec import Struct

from firmware_host.rules.game import Game, Record
from firmware_host.rules.names import name_key
from firmware_host.table.match.match import Match
from firmware_host.table.match.past import Played
from firmware_host.table.match.record import Feat
from firmware_host.table.roster import Roster, Seat


class Wins(Struct, frozen=True):
    name: str
    game: str  # its name in commands
    wins: int
    played: int  # to the end


class Best(Struct, frozen=True):
    rules: type[Game]
    record: str  # its id, which `rules.record_title` puts into words
    holder: str
    value: int
    began: str


class Champions(Struct, frozen=True):
    wins: tuple[Wins, ...] = ()  # most first
    tonight: tuple[Wins, ...] = ()
    records: tuple[Best, ...] = ()


def champions_of(games: Sequence[Played], roster: Roster) -> Champions:
    """`games` are oldest first."""
    name_of = spelling(games, roster)

    def best(game: Played, feat: Feat) -> Best:
        holder = feat.holder
        name = name_of(game.summary.seats[holder]) if isinstance(holder, int) else holder
        return Best(game.rules, feat.record, name, feat.value, game.began)

    tonight = (game for game in games if game.won_tonight)
    records = tuple(best(*found) for found in best_records(games))
    return Champions(_wins(games, name_of), _wins(tonight, name_of), records)


def spelling(games: Sequence[Played], roster: Roster) -> Callable[[Seat], str]:
    """One name for each person: as Players has it, or else as it was last spelt."""
    latest_first = dict.fromkeys(seat for game in reversed(games) for seat in game.summary.seats)
    names = [*map(roster.name_of, reversed(latest_first)), *roster.names]
    by_key = {name_key(name): name for name in names}
    return cache(lambda seat: by_key[name_key(roster.name_of(seat))])


def best_records(games: Iterable[Played]) -> list[tuple[Played, Feat]]:
    """Whoever got there first holds a record."""
    best: dict[tuple[str, str], tuple[Played, Feat]] = {}
    for game in games:
        for feat in game.summary.feats:
            key = (game.rules.kind, feat.record)
            if key not in best or feat.beats(best[key][1].value):
                best[key] = game, feat
    return list(best.values())


def new_records(match: Match, to_beat: Mapping[str, int]) -> tuple[Record, ...]:
    """Those that a finished game has broken. The first figure ever has nothing to break."""
    game = match.game

    def record(feat: Feat) -> Record:
        holder = game.seats.names[feat.holder] if isinstance(feat.holder, int) else feat.holder
        return Record(game.record_title(feat.record), holder, feat.value)

    feats = match.summary().feats
    return tuple(record(it) for it in feats if it.beats(to_beat.get(it.record, it.value)))


def _wins(games: Iterable[Played], name_of: Callable[[Seat], str]) -> tuple[Wins, ...]:
    played: Counter[tuple[str, str]] = Counter()
    won: Counter[tuple[str, str]] = Counter()
    for game in games:
        seats, winners = game.summary.seats, game.summary.winners
        # Sets, since two seats of one game may have turned out to be one person.
        winning = {name_of(seats[seat]) for seat in winners}
        for name in {name_of(seat) for seat in seats if seat.person and game.summary.is_over}:
            played[name, game.rules.name] += 1
            won[name, game.rules.name] += name in winning
    ranked = sorted(played, key=lambda key: (-won[key], played[key], key[0].casefold(), key[1]))
    return tuple(Wins(*key, won[key], played[key]) for key in ranked)
