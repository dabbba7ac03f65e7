"""Which games there are: our two, the more games, and those that the settings add."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from firmware_host.errors import BadInput, GameFault
from firmware_host.games import oddshot, spot
from firmware_host.games.door.entry import Entry, descriptions_in, fetch_part
from firmware_host.language import translatable
from firmware_host.rules.game import Game
from firmware_host.settings.load import Sections, read_settings, with_sections
from firmware_host.settings.reading.values import match, shown, suggest
from firmware_host.settings.schema import CoreSettings, Settings

if TYPE_CHECKING:
    from firmware_host.games.guests.loading import Guest

OUR_TWO = tuple(
    Entry(description, partial(fetch_part, description, room))
    for room in (spot, oddshot)
    for description in descriptions_in(room)
)
_OUR_NAMES = (*CoreSettings.__struct_fields__, *(entry.rules.kind for entry in OUR_TWO))
# A file each, beside this one. Their titles are here so that a menu need not load them.
MORE_GAMES = {
    "yacht": translatable("Yacht"),
    "ten_thousand": translatable("Ten Thousand"),
    "shut_the_box": translatable("Shut the Box"),
    "pig": translatable("Pig"),
}


def load_settings(path: Path | None, more: Collection[str] = ()) -> Settings:
    """Read a settings file, and load the games that it names. None gives the defaults.

    Of the more games, only those are loaded that it has a section for, or that are in `more`.
    """
    guests: list[Guest] = []

    def sections_for(files: Sequence[str], keys: Collection[str]) -> Sections:
        taken = set(_OUR_NAMES)
        for file in files:
            guests.append(_guest(Path(file), taken))
            taken |= {name for it in guests[-1].entries for name in (it.rules.name, it.rules.kind)}
        wanted = {*more, *(match(key, MORE_GAMES) for key in keys)} - {it.name for it in guests}
        ours = (_shipped(name).entries[0] for name in MORE_GAMES if name in wanted)
        entries = (*OUR_TWO, *(entry for guest in guests for entry in guest.entries), *ours)
        broken = {it.name: None for it in guests if it.fault and it.name not in taken}
        return {**broken, **{entry.rules.name: entry.section for entry in entries}}

    return replace(read_settings(path, sections_for), guests=tuple(guests))


def check_settings(path: Path | None) -> None:
    """As far as that can be done without running the game files that they name."""

    def sections_for(files: Sequence[str], keys: Collection[str]) -> Sections:
        if files:  # any other section may be theirs
            entries, unknown = OUR_TWO, [key for key in keys if not match(key, _OUR_NAMES)]
        else:
            more = (_shipped(name).entries[0] for name in MORE_GAMES if match(name, keys))
            entries, unknown = (*OUR_TWO, *more), []
        return {**dict.fromkeys(unknown), **{it.rules.name: it.section for it in entries}}

    read_settings(path, sections_for)


def settings_with_game(file: Path) -> Settings:
    """The defaults, with this one file in `games`."""
    guest = _guest(file, _OUR_NAMES)
    sections = {entry.rules.name: entry.section for entry in guest.entries}
    return with_sections(replace(load_settings(None), guests=(guest,)), sections)


def with_more_games(settings: Settings, names: Collection[str]) -> Settings:
    wanted = (name for name in _unshadowed(settings) if name in names)
    sections = {n: _shipped(n).entries[0].section for n in wanted if n not in settings.of_game}
    return with_sections(settings, sections) if sections else settings


def all_games(settings: Settings) -> list[Entry]:
    """Those that have been loaded."""
    return [*OUR_TWO, *(entry for guest in _guests(settings) for entry in guest.entries)]


def allowed_games(settings: Settings, *, unlocked: bool = False) -> list[Entry]:
    hides_adult_games = settings.family and not unlocked
    return [e for e in all_games(settings) if not (hides_adult_games and e.rules.for_adults)]


def offered_games(settings: Settings, *, unlocked: bool = False) -> list[Entry]:
    return [e for e in allowed_games(settings, unlocked=unlocked) if e.is_offered(settings)]


def more_games(settings: Settings) -> dict[str, str]:
    """Their titles, less any whose place a user's own file has taken."""
    return {name: MORE_GAMES[name] for name in _unshadowed(settings)}


def entry_of(settings: Settings, kind: str) -> Entry:
    if kind in _unshadowed(settings):
        return _shipped(kind).entries[0]
    return next(entry for entry in all_games(settings) if entry.rules.kind == kind)


class RulesByKind(Mapping[str, type[Game]]):
    """Of every game. One of the more games is loaded only when it is looked up."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._kinds = {entry.rules.kind for entry in all_games(settings)} | {*_unshadowed(settings)}

    def __getitem__(self, kind: str) -> type[Game]:
        if kind not in self._kinds:
            raise KeyError(kind)
        return entry_of(self._settings, kind).rules

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._kinds))

    def __len__(self) -> int:
        return len(self._kinds)


def faults(settings: Settings) -> list[GameFault]:
    """Of the files that did not load."""
    return [guest.fault for guest in settings.guests if guest.fault]


def blame(settings: Settings, kind: str, error: Exception) -> GameFault | None:
    """The fault of this kind of game, if it is a guest, for something that it gave the box."""
    guests = [*settings.guests, *([_shipped(kind)] if kind in _unshadowed(settings) else [])]
    guest = next((it for it in guests if any(e.rules.kind == kind for e in it.entries)), None)
    return guest.guard.fault(error) if guest else None


def game_named(settings: Settings, name: str, *, unlocked: bool = False) -> Entry:
    """What --game comes to. Raises GameFault if its file did not load."""
    known = [*(e.rules.name for e in offered_games(settings, unlocked=True)), *more_games(settings)]
    if (found := match(name, known)) is None:
        for guest in settings.guests:
            if guest.fault and match(name, [guest.name]):
                raise guest.fault
        raise BadInput(
            f"--game: there is no game {shown(name)}. {suggest(name, dict.fromkeys(known))}"
        )
    offered = offered_games(with_more_games(settings, [found]), unlocked=unlocked)
    if entry := next((entry for entry in offered if entry.rules.name == found), None):
        return entry
    raise BadInput(f"{found} is not on offer while family = true. Choose another --game.")


def game_for_odds(settings: Settings) -> Entry:
    """With no --game: OddShot, whose length is what a host most needs to know, unless hidden."""
    return game_named(settings, "spot" if settings.family else "oddshot")


def _guests(settings: Settings) -> list["Guest"]:
    loaded = (name for name in _unshadowed(settings) if name in settings.of_game)
    return [*settings.guests, *map(_shipped, loaded)]


def _unshadowed(settings: Settings) -> list[str]:
    own = {guest.name for guest in settings.guests}
    return [name for name in MORE_GAMES if name not in own]


@cache
def _shipped(name: str) -> "Guest":
    path = Path(__file__).with_name(f"{name}.py")
    if (guest := _guest(path, (), path.read_text("utf-8"))).fault:
        raise guest.fault
    return guest


def _guest(path: Path, taken_names: Collection[str], source: str | None = None) -> "Guest":
    from firmware_host.games.guests.loading import Guest  # which our two do not need

    return Guest(path, taken_names, source)
