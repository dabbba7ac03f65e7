"""Who has won most, and the records. Nobody's sips are counted."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from firmware_host.rules.game import Game, Record
from firmware_host.table.record import Summary


class Played(Struct, frozen=True):
    """A game that was begun, finished or not."""

    rules: type[Game]
    began: str  # UTC, by the box's clock
    summary: Summary
    won_tonight: bool = False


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


def champions_of(games: Sequence[Played]) -> Champions:
    """`games` are oldest first."""
    tonight = (game for game in games if game.won_tonight)
    return Champions(_wins(games), _wins(tonight), best_records(games))


def best_records(games: Iterable[Played]) -> tuple[Best, ...]:
    """Whoever got there first holds a record."""
    best: dict[tuple[str, str], Best] = {}
    for game in games:
        for record in game.summary.records:
            key = (game.rules.kind, game.rules.record_id(record.title))
            if key not in best or record.value > best[key].value:
                best[key] = Best(game.rules, key[1], record.holder, record.value, game.began)
    return tuple(best.values())


def new_records(game: Game, to_beat: Mapping[str, int]) -> tuple[Record, ...]:
    """Those that a finished game has broken. The first figure ever has nothing to break."""
    return tuple(
        record
        for record in game.records()
        if record.value > to_beat.get(game.record_id(record.id or record.title), record.value)
    )


def _wins(games: Iterable[Played]) -> tuple[Wins, ...]:
    """Names that differ only in case are one person, spelt as they last were."""
    spelling: dict[str, str] = {}
    played: Counter[tuple[str, str]] = Counter()
    won: Counter[tuple[str, str]] = Counter()
    for game in games:
        for name in game.summary.players if game.summary.winners else ():
            spelling[person := name.casefold()] = name
            played[person, game.rules.name] += 1
            won[person, game.rules.name] += name in game.summary.winners
    ranked = sorted(played, key=lambda key: (-won[key], played[key], key))
    return tuple(Wins(spelling[key[0]], key[1], won[key], played[key]) for key in ranked)
