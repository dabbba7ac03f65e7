"""What every game is: a frozen state that says what it needs and gives the next state.

`game.prompt()` is the question and `game.apply(answer)` the state after it, whose `news` says
what happened. Sitting out, coming back and checking answers work alike in all games, so they
are here. A game supplies `start`, `prompt`, `advance`, `skip_turn` and `standing`.
"""

from collections.abc import Sequence
from typing import Any, ClassVar, Literal, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from firmware_host.errors import BadInput
from firmware_host.language import tr, trn
from firmware_host.rules.answers import Answer, Asked, CameBack, Joined, Reply, SatOut, check_reply
from firmware_host.rules.prompts import Draw, Over, Prompt
from firmware_host.rules.seats import (
    MAX_PLAYERS,
    MIN_PLAYERS,
    Seats,
    check_player_count,
    clean_names,
)

LAST_ROUND = "last_round"  # the extra that the table offers when a game runs long


class Event(Struct, frozen=True):
    def told(self, game: Any) -> str:
        """One short sentence, for the screen and the log."""
        raise NotImplementedError

    def dwell(self) -> float:
        """Seconds that the table should watch this for before play goes on."""
        return 0.0


class Said(Event, frozen=True):
    """News in a game's own words, after the names of any players that it is about."""

    words: str
    seats: tuple[int, ...] = ()

    def told(self, game: "Game") -> str:
        return f"{game.seats.listed(self.seats)} {self.words}" if self.seats else self.words


class Seated(Event, frozen=True):
    seat: int
    how: Literal["out", "back", "new"]

    def told(self, game: "Game") -> str:
        sentences = {
            "out": tr("{name} sits out"),
            "back": tr("{name} is back"),
            "new": tr("{name} joins in"),
        }
        return sentences[self.how].format(name=game.seats.names[self.seat])


class Opened(Event, frozen=True):
    seat: int

    def told(self, game: "Game") -> str:
        return tr("{name} starts", name=game.seats.names[self.seat])


class NoOptions(Struct, frozen=True):
    pass


class Record(Struct, frozen=True, omit_defaults=True):
    """A figure worth beating in later games. It is stored under its id, if it has one."""

    title: str
    holder: str
    value: int
    id: str = ""


E = TypeVar("E", bound=Event)


class Game(Struct, frozen=True, kw_only=True):
    kind: ClassVar[str]  # in the journal
    name: ClassVar[str]  # in commands and the status
    title: ClassVar[str]
    options_type: ClassVar[type[Struct]] = NoOptions
    min_players: ClassVar[int] = MIN_PLAYERS
    max_players: ClassVar[int] = MAX_PLAYERS
    for_adults: ClassVar[bool] = False
    takes_latecomers: ClassVar[bool] = False
    record_titles: ClassVar[dict[str, str]] = {}  # by id

    seats: Seats
    news: tuple[Event, ...] = ()

    @classmethod
    def start(cls, seats: Seats, options: Any) -> Self:
        raise NotImplementedError

    @classmethod
    def seating(cls, names: Sequence[str]) -> Seats:
        check_player_count(len(names), cls.min_players, cls.max_players)
        return Seats(clean_names(names))

    def prompt(self) -> Prompt:
        raise NotImplementedError

    def advance(self, reply: Reply) -> Self:
        """Play a reply that is known to fit the prompt."""
        raise NotImplementedError

    def skip_turn(self) -> Self:
        """Move on from the player who was being asked, and who has just sat out."""
        raise NotImplementedError

    def standing(self, seat: int) -> dict[str, int]:
        """A player's figures by name. The first one ranks the players, highest first."""
        raise NotImplementedError

    def scoreline(self, seat: int) -> dict[str, int]:
        """A player's figures under the headings that people see."""
        return {tr(key): figure for key, figure in self.standing(seat).items()}

    def how_to_play(self) -> tuple[str, ...]:
        """A few short paragraphs, each a page on the OLED."""
        raise NotImplementedError

    def extras(self) -> dict[str, str]:
        """What players may ask for out of turn, as stored keys and menu labels."""
        return {}

    def grant(self, extra: str) -> Self:
        raise NotImplementedError

    def add_player(self) -> Self:
        """Give the newest seat its starting figures."""
        raise NotImplementedError

    def carry_over(self, options: Any) -> Any:
        """The options for the next game of this kind, given those from the settings."""
        return options

    def records(self) -> tuple[Record, ...]:
        return ()

    @classmethod
    def record_title(cls, record_id: str) -> str:
        return tr(cls.record_titles.get(record_id, record_id))

    def break_notice(self) -> tuple[str, str] | None:
        """The heading and words that call a break, in a game that needs breaks."""
        return None

    def apply(self, answer: Answer) -> Self:
        prompt = self.prompt()
        # Lots are drawn in the same breath as the answer before, so its news still stands.
        game = self if isinstance(prompt, Draw) else replace(self, news=())
        if isinstance(prompt, Over):
            raise BadInput("The game is over. Start another, or undo.")
        match answer:
            case SatOut(seat) if seat in self.may_sit_out:
                game = game._reseat(self.seats.sitting_out | {seat}).tell(Seated(seat, "out"))
                return game.skip_turn() if seat == prompt.seat else game
            case CameBack(seat) if seat in self.seats.sitting_out:
                return game._reseat(self.seats.sitting_out - {seat}).tell(Seated(seat, "back"))
            case Joined(name) if self.has_room:
                seats = replace(self.seats, names=clean_names((*self.seats.names, name)))
                return replace(game, seats=seats).add_player().tell(Seated(len(self.seats), "new"))
            case Asked(extra) if extra in self.extras():
                return game.grant(extra)
            case SatOut() | CameBack() | Joined() | Asked():
                raise BadInput(f"{answer} is not possible now.")
        check_reply(prompt, answer)
        return game.advance(answer)

    @property
    def may_sit_out(self) -> tuple[int, ...]:
        playing = self.seats.playing
        return playing if len(playing) > self.min_players else ()

    @property
    def has_room(self) -> bool:
        return self.takes_latecomers and len(self.seats) < self.max_players

    def ranking(self) -> list[int]:
        return sorted(range(len(self.seats)), key=lambda seat: -self.figure(seat))

    def figure(self, seat: int) -> int:
        return next(iter(self.standing(seat).values()), 0)

    def leaders(self) -> tuple[int, ...]:
        ranking = self.ranking()
        return tuple(seat for seat in ranking if self.figure(seat) == self.figure(ranking[0]))

    def verdict(self, winners: tuple[int, ...]) -> str:
        names = self.seats.listed(winners)
        return trn("{names} wins!", "{names} share the win!", len(winners), names=names)

    def tell(self, event: Event) -> Self:
        return replace(self, news=(*self.news, event))

    def say(self, words: str, *about: int) -> Self:
        return self.tell(Said(words, about))

    def latest(self, kind: type[E]) -> E | None:
        return next((event for event in reversed(self.news) if isinstance(event, kind)), None)

    def story(self) -> list[str]:
        """The news in words."""
        prompt = self.prompt()
        ending = [self.verdict(prompt.winners)] if isinstance(prompt, Over) else []
        return [event.told(self) for event in self.news] + ending

    def _reseat(self, sitting_out: frozenset[int]) -> Self:
        return replace(self, seats=replace(self.seats, sitting_out=sitting_out))


def with_item(items: tuple[int, ...], index: int, value: int) -> tuple[int, ...]:
    return (*items[:index], value, *items[index + 1 :])


def counted(number: int, noun: str) -> str:
    """English only, for the command line."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


def dashed(faces: tuple[int, ...]) -> str:
    return "-".join(map(str, faces))
