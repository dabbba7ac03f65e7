"""The names that the box knows, in seat order, and which of them are playing."""

from collections.abc import Sequence

from msgspec import Struct

from firmware_host.errors import BadInput
from firmware_host.language import tr
from firmware_host.rules.seats import MAX_PLAYERS, clean_names

MOST_KNOWN = 40


class Person(Struct, frozen=True):
    name: str
    is_playing: bool = True


class Roster(Struct, frozen=True):
    people: tuple[Person, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(person.name for person in self.people)

    @property
    def playing(self) -> tuple[str, ...]:
        return tuple(person.name for person in self.people if person.is_playing)

    def seating(self, names: Sequence[str]) -> "Roster":
        """With just these playing. If that makes too many known, the last are forgotten."""
        seated = {name.casefold() for name in names}
        rest = [Person(name, False) for name in self.names if name.casefold() not in seated]
        return Roster((*map(Person, names), *rest)[:MOST_KNOWN])

    def with_person(self, place: int, *people: Person) -> "Roster":
        """With these in place of the one there: none removes, and a place past the end adds."""
        return Roster((*self.people[:place], *people, *self.people[place + 1 :])).checked()

    def adding(self, name: str) -> "Roster":
        return self.with_person(len(self.people), Person(name, len(self.playing) < MAX_PLAYERS))

    def renaming(self, place: int, name: str) -> "Roster":
        return self.with_person(place, Person(name, self.people[place].is_playing))

    def moving(self, place: int, to: int) -> "Roster":
        people = list(self.people)
        people.insert(to, people.pop(place))
        return Roster(tuple(people))

    def checked(self) -> "Roster":
        if len(self.people) > MOST_KNOWN:
            raise BadInput(tr("The box knows up to {most} names. Remove one.", most=MOST_KNOWN))
        if len(self.playing) > MAX_PLAYERS:
            raise BadInput(tr("Up to {most} can play. Untick someone.", most=MAX_PLAYERS))
        people: dict[str, Person] = {}
        for person in self.people:
            (name,) = clean_names([person.name])
            if name.casefold() in people:
                raise BadInput(tr("The box already knows {name}.", name=name))
            people[name.casefold()] = Person(name, person.is_playing)
        return Roster(tuple(people.values()))
