"""What every game is: a frozen state that says what it needs and gives the next state.

`game.prompt()` is the question and `game.apply(answer)` the state after it, whose `news` says
what happened. Sitting out, coming back and checking answers work alike in all games, so they
are here. A game supplies `start`, `prompt`, `advance`, `skip_turn` and `standing`.
"""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from firmware_host.errors import BadInput
from firmware_host.language import language, tr, trn
from firmware_host.rules.answers import (
    Answer,
    Asked,
    CameBack,
    Chose,
    Joined,
    Kept,
    Picked,
    Reply,
    SatOut,
    check_reply,
    legal_replies,
)
from firmware_host.rules.news import Decided, Event, Forced, Said, Seated, TurnPassed
from firmware_host.rules.prompts import Choose, Decision, Draw, Faces, Keep, Over, Prompt, must_be
from firmware_host.rules.seats import (
    MAX_PLAYERS,
    MIN_PLAYERS,
    Seats,
    check_player_count,
    clean_names,
)

LAST_ROUND = "last_round"  # the extra that the table offers when a game runs long
LARGEST_FIGURE = 2**53  # that JSON carries exactly
ONE_LINE = 16  # letters of headings, beside a name on the OLED

Words = Mapping[str, Mapping[str, str]]  # by English message, and then by language


class NoOptions(Struct, frozen=True):
    pass


class Record(Struct, frozen=True, omit_defaults=True):
    """A figure worth beating in later games. It is stored under its id, if it has one."""

    title: str
    holder: str
    value: int
    id: str = ""
    lowest: bool = False  # is the best

    def __post_init__(self) -> None:
        must_be(str, "A record's title and holder", [self.title, self.holder, self.id])
        if type(self.value) is not int or abs(self.value) > LARGEST_FIGURE:
            raise TypeError(f"A record's value must be a whole number, not {self.value!r}")


class Row(Struct, frozen=True):
    """A line of one player's score card."""

    label: str
    value: float | None = None  # None is still open
    id: str = ""  # of the choice that fills it
    offer: int | None = None  # what that choice would put there now

    def __post_init__(self) -> None:
        must_be(str, "A row's label and id", [self.label, self.id])


E = TypeVar("E", bound=Event)
Item = TypeVar("Item")


class Game(Struct, frozen=True, kw_only=True):
    kind: ClassVar[str]  # in the journal
    name: ClassVar[str]  # in commands and the status
    title: ClassVar[str]
    options_type: ClassVar[type[Struct]] = NoOptions
    min_players: ClassVar[int] = MIN_PLAYERS
    max_players: ClassVar[int] = MAX_PLAYERS
    for_adults: ClassVar[bool] = False
    takes_latecomers: ClassVar[bool] = False
    lowest_wins: ClassVar[bool] = False
    plays_forced_moves: ClassVar[bool] = False  # so that a list of one is never shown
    record_titles: ClassVar[dict[str, str]] = {}  # by id
    own_words: ClassVar[Words] = {}  # from its description

    seats: Seats
    news: tuple[Event, ...] = ()

    @classmethod
    def start(cls, seats: Seats, options: Any) -> Self:
        raise NotImplementedError

    @classmethod
    def tr(cls, message: str, **slots: object) -> str:
        """In the box's language: in the game's own words, or else in the box's."""
        words = cls.own_words.get(message, {}).get(language()) or tr(message)
        return words.format(**slots) if slots else words

    @classmethod
    def titled(cls) -> str:
        return cls.tr(cls.title)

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
        """A player's figures by name. The first one ranks the players."""
        raise NotImplementedError

    def scoreline(self, seat: int) -> dict[str, int]:
        """A player's figures under the headings that people see."""
        return {self.tr(key): figure for key, figure in self.standing(seat).items()}

    def score_card(self, seat: int) -> Sequence[Row]:
        """By default, the figures of a standing that is too long for one line."""
        figures = self.scoreline(seat)
        rows = [Row(key.replace("_", " ").capitalize(), figure) for key, figure in figures.items()]
        return rows if rows[2:] or (rows[1:] and len("".join(figures)) > ONE_LINE) else ()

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
        return cls.tr(cls.record_titles.get(record_id, record_id))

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
        after = game.advance(answer)
        if prompt.seat in self.seats.boxes and isinstance(prompt, Decision) and not after.story():
            after = after.tell(self._decided(prompt, answer))
        return after._forced() if self.plays_forced_moves else after

    def pass_turn(self) -> Self:
        """As `skip_turn`. It also marks the end of a turn where the same player goes again."""
        return self.skip_turn().tell(TurnPassed())

    @property
    def may_sit_out(self) -> tuple[int, ...]:
        people = tuple(seat for seat in self.seats.playing if seat not in self.seats.boxes)
        return people if len(self.seats.playing) > self.min_players else ()

    @property
    def has_room(self) -> bool:
        return self.takes_latecomers and len(self.seats) < self.max_players

    def standings(self) -> list[dict[str, object]]:
        """Everyone's, as the status and events give them."""
        return [
            {
                "name": name,
                **self.standing(seat),
                **({"box": True} if seat in self.seats.boxes else {}),
            }
            for seat, name in enumerate(self.seats.names)
        ]

    def ranking(self) -> list[int]:
        return sorted(range(len(self.seats)), key=self.figure, reverse=not self.lowest_wins)

    def figure(self, seat: int) -> int:
        return next(iter(self.standing(seat).values()), 0)

    def leaders(self) -> tuple[int, ...]:
        ranking = self.ranking()
        return tuple(seat for seat in ranking if self.figure(seat) == self.figure(ranking[0]))

    def verdict(self, winners: tuple[int, ...]) -> str:
        if not winners:
            return tr("It is a draw")
        names = self.seats.listed(winners)
        return trn("{names} wins!", "{names} share the win!", len(winners), names=names)

    def tell(self, event: Event) -> Self:
        return replace(self, news=(*self.news, event))

    def say(self, words: str, *about: int, **slots: object) -> Self:
        must_be(str, "What is said", [words])
        (said := Said(words, about, slots)).told(self)  # so that a slip shows on the caller's line
        return self.tell(said)

    def latest(self, kind: type[E]) -> E | None:
        return next((event for event in reversed(self.news) if isinstance(event, kind)), None)

    def story(self) -> list[str]:
        """The news in words."""
        prompt = self.prompt()
        ending = [self.verdict(prompt.winners)] if isinstance(prompt, Over) else []
        return [words for event in self.news if (words := event.told(self))] + ending

    def _decided(self, prompt: Decision, reply: Reply) -> Decided:
        match prompt, reply:
            case Keep(), Kept(dice):
                return Decided(prompt.seat, prompt.faces_at(dice))
            case Choose(), Chose(id):
                return Decided(prompt.seat, prompt.labels[id])
            case _, Picked(int(seat)):
                return Decided(prompt.seat, self.seats.names[seat])
        return Decided(prompt.seat, tr("Tie"))

    def _forced(self) -> Self:
        game = self
        while isinstance(prompt := game.prompt(), Decision):
            only, *others = legal_replies(prompt)
            if others:
                break
            kept: Faces | None = None
            if isinstance(prompt, Keep) and isinstance(only, Kept):
                kept = prompt.faces_at(only.dice)
            game = game.tell(Forced(only, kept)).advance(only)
        return game

    def _reseat(self, sitting_out: frozenset[int]) -> Self:
        return replace(self, seats=replace(self.seats, sitting_out=sitting_out))


def with_item(items: tuple[Item, ...], index: int, value: Item) -> tuple[Item, ...]:
    return (*items[:index], value, *items[index + 1 :])


def counted(number: int, noun: str) -> str:
    """English only, for the command line."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


def dashed(faces: tuple[int, ...]) -> str:
    return "-".join(map(str, faces))
