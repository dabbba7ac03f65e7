"""The people whom the box knows: their names in seat order, who plays, and who was renamed.

A game stores an id for each person. It is the key of the name that they first came by, with a
number if someone has since given that name up. So only a rename needs a note here, and two ids
are one person for as long as they lead to the same name.
"""

from collections.abc import Iterable, Sequence
from itertools import chain, count

from msgspec import Struct
from msgspec.structs import replace

from firmware_host.errors import BadInput
from firmware_host.language import tr
from firmware_host.rules.names import is_stand_in, name_key
from firmware_host.rules.seats import MAX_PLAYERS, clean_names, new_name

MOST_KNOWN = 500
MOST_RENAMED = 1000
NOBODY = ""


class Seat(Struct, frozen=True, array_like=True, gc=False):
    """Who sat down to a game."""

    name: str  # at the time
    person: str  # their id, or NOBODY


class Person(Struct, frozen=True):
    name: str
    is_playing: bool = True


class Roster(Struct, frozen=True):
    people: tuple[Person, ...] = ()
    renamed: dict[str, str] = {}  # today's names, by id

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(person.name for person in self.people)

    @property
    def playing(self) -> tuple[str, ...]:
        return tuple(person.name for person in self.people if person.is_playing)

    def seat(self, name: str) -> Seat:
        """For whoever goes by this name today."""
        if is_stand_in(name):
            return Seat(name, NOBODY)
        key = name_key(name)
        ids = chain([key], (f"{key}\t{number}" for number in count(2)))  # no key has a tab
        free = (id for id in ids if id not in self.renamed or name_key(self.renamed[id]) == key)
        return Seat(name, next(free))

    def name_of(self, seat: Seat) -> str:
        return self.renamed.get(seat.person, seat.name)

    def goes_by(self, seat: Seat, name: str) -> bool:
        return name_key(self.name_of(seat)) == name_key(name)

    def place_of(self, name: str) -> int | None:
        key = name_key(name)
        return next((at for at, known in enumerate(self.names) if name_key(known) == key), None)

    def seating(self, names: Sequence[str]) -> "Roster":
        """With just these playing, spelt as they are here."""
        seated = {name_key(name): name for name in names if not is_stand_in(name)}
        rest = [Person(name, False) for name in self.names if name_key(name) not in seated]
        renamed = {id: seated.get(name_key(name), name) for id, name in self.renamed.items()}
        return Roster((*map(Person, seated.values()), *rest), renamed)

    def adding(self, typed: str) -> "Roster":
        name = own_name(typed)
        if self.place_of(name) is not None:
            raise BadInput(tr("The box already knows {name}.", name=name))
        return self._with([*self.people, Person(name, len(self.playing) < MAX_PLAYERS)])

    def removing(self, name: str) -> "Roster":
        return self._with(person for person in self.people if person.name != name)

    def forgetting(self, name: str) -> "Roster":
        """Without them, and without the names that they once had."""
        key = name_key(name)
        return Roster(
            tuple(person for person in self.people if name_key(person.name) != key),
            {id: now for id, now in self.renamed.items() if name_key(now) != key},
        )

    def ticking(self, name: str, *, is_playing: bool) -> "Roster":
        return self._with(Person(name, is_playing) if p.name == name else p for p in self.people)

    def moving(self, name: str, to: int) -> "Roster":
        others = [person for person in self.people if person.name != name]
        moved = [person for person in self.people if person.name == name]
        return self._with([*others[:to], *moved, *others[to:]])

    def renaming(self, old: str, typed: str) -> "Roster":
        """If someone else has that name, the two become one person."""
        name = own_name(typed)
        keys = {name_key(old), name_key(name)}
        ids = {id for id, known in self.renamed.items() if name_key(known) in keys}
        ids |= {self.seat(old).person, self.seat(name).person} - {NOBODY}
        if len(renamed := self.renamed | dict.fromkeys(sorted(ids), name)) > MOST_RENAMED:
            raise BadInput(tr("The box keeps up to {most} changes of name.", most=MOST_RENAMED))
        people = (replace(p, name=name) if name_key(p.name) in keys else p for p in self.people)
        return Roster(tuple(people), renamed).merged()

    def merged(self) -> "Roster":
        """With each person once, in their first place."""
        people: dict[str, Person] = {}
        for person in self.people:
            first = people.get(key := name_key(person.name), person)
            (name,) = clean_names([first.name])
            people[key] = Person(name, first.is_playing or person.is_playing)
        return replace(self, people=tuple(people.values()))

    def following(self, earlier: "Roster") -> "Roster":
        """Refused if it has grown past a limit. Only a settings file's names may do that."""
        if len(self.people) > max(MOST_KNOWN, len(earlier.people)):
            raise BadInput(tr("The box knows up to {most} names. Remove one.", most=MOST_KNOWN))
        if len(self.playing) > MAX_PLAYERS:
            raise BadInput(tr("Up to {most} can play. Untick someone.", most=MAX_PLAYERS))
        return self

    def _with(self, people: Iterable[Person]) -> "Roster":
        return replace(self, people=tuple(people)).following(self)


def own_name(typed: str) -> str:
    name = new_name(typed)
    if is_stand_in(name):
        raise BadInput(tr("{name} means a seat with no name. Choose another.", name=name))
    return name
