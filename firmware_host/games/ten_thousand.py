"""Ten Thousand: keep scoring dice, then bank or roll the rest. A blank roll loses it all."""

import json
from collections import Counter
from functools import cache, lru_cache
from importlib.resources import files
from itertools import product
from typing import Annotated, Any, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from firmware_host.games.door import Description, Player
from firmware_host.games.door.odds import GameOdds
from firmware_host.games.door.page import GamePage
from firmware_host.rules import (
    Choose,
    Chose,
    Faces,
    Game,
    Keep,
    Kept,
    Over,
    Prompt,
    Record,
    Reply,
    Roll,
    Rolled,
    Seats,
    WholeMove,
    keeping,
    with_item,
)
from firmware_host.settings.fields import OnBox

DICE = 6
SINGLES = {1: 100, 5: 50}


def points_of(dice: Faces) -> int:
    """Of dice from one roll. It is 0 unless every one of them scores."""
    counts = Counter(dice)
    if sorted(counts.values()) in ([1] * 6, [2] * 3):
        return 1500
    worth = [
        (1000 if face == 1 else 100 * face) * 2 ** (n - 3) if n >= 3 else n * SINGLES.get(face, 0)
        for face, n in counts.items()
    ]
    return sum(worth) if all(worth) else 0


@cache
def scoring(roll: Faces) -> dict[Faces, int]:
    """Each set that may be kept of a sorted roll, with its points."""
    of_each = ([(face,) * n for n in range(count + 1)] for face, count in Counter(roll).items())
    keeps = (sum(parts, ()) for parts in product(*of_each))
    return {keep: points for keep in keeps if (points := points_of(keep))}


def best_keeps(roll: Faces) -> dict[Faces, int]:
    """For each number of dice, the set that scores most. The fewest dice come first."""
    by_points = sorted(scoring(roll).items(), key=lambda pair: pair[1])
    by_size = {len(keep): (keep, points) for keep, points in by_points}
    return dict(by_size[size] for size in sorted(by_size))


class TenThousandOptions(Struct, frozen=True):
    goal: Annotated[int, Meta(ge=50, le=1_000_000), OnBox("Goal", values=(2000, 5000, 10_000))] = (
        10_000
    )
    opening: Annotated[
        int, Meta(ge=0, le=5000), OnBox("First bank", values=(0, 350, 500, 1000))
    ] = 500


class TenThousand(Game, frozen=True, kw_only=True):
    name = "ten_thousand"
    title = "Ten Thousand"
    options_type = TenThousandOptions
    min_players = 1
    plays_forced_moves = True

    options: TenThousandOptions
    scores: tuple[int, ...]
    turns: tuple[int, ...]  # that each has had
    best_turns: tuple[int, ...]
    seat: int = 0
    at_stake: int = 0
    held: Faces = ()
    faces: Faces = ()  # of a roll that none has been kept of yet
    choosing: bool = False  # between banking and rolling
    first_home: int | None = None  # who reached the goal first
    is_over: bool = False

    @classmethod
    def start(cls, seats: Seats, options: TenThousandOptions) -> Self:
        zeros = (0,) * len(seats)
        return cls(seats=seats, options=options, scores=zeros, turns=zeros, best_turns=zeros)

    @property
    def least_bank(self) -> int:
        return 0 if self.scores[self.seat] else self.options.opening

    def prompt(self) -> Prompt:
        if self.is_over:
            return Over(self.leaders())
        if self.faces:
            return Keep(
                self.seat,
                self.faces,
                legal=scoring(self.faces),
                held=self.held,
                moves=self.whole_moves(),
            )
        if not self.choosing:
            return Roll(self.seat, DICE - len(self.held), self.held)
        labels = {"roll": self.tr("Roll {n}", n=DICE - len(self.held))}
        if self.at_stake >= self.least_bank:
            labels["bank"] = self.tr("Bank {n}", n=self.at_stake)
        return Choose(self.seat, labels, self.tr("{n} at stake", n=self.at_stake), faces=self.held)

    def whole_moves(self) -> list[WholeMove]:
        """All six if they score, then banking, and then rolling as many dice as can be."""
        keeps, moves = best_keeps(self.faces), []
        for keep, points in keeps.items():
            left = len(self.faces) - len(keep)
            detail = self.tr("{points}, roll {n}", points=self.at_stake + points, n=left or DICE)
            moves.append(WholeMove(keep, detail=detail))
        most = max(keeps, key=keeps.__getitem__)
        if (total := self.at_stake + keeps[most]) >= self.least_bank:
            moves.insert(0, WholeMove(most, self.tr("Bank {n}", n=total), then="bank"))
        return sorted(moves, key=lambda move: bool(move.then) or move.keep != self.faces)

    def advance(self, reply: Reply) -> Self:
        match reply:
            case Rolled(faces) if scoring(roll := tuple(sorted(faces))):
                return replace(self, faces=roll)
            case Rolled():
                words = "loses {n}" if self.at_stake else "scores nothing"
                return self.say(words, self.seat, n=self.at_stake).pass_turn()
            case Kept(places):
                kept = tuple(self.faces[place] for place in places)
                held = () if kept == self.faces else self.held + kept
                at_stake = self.at_stake + points_of(kept)
                return replace(self, at_stake=at_stake, held=held, faces=(), choosing=True)
            case Chose("roll"):
                game = replace(self, choosing=False)
                if self.at_stake >= self.least_bank:
                    return game
                return game.say("{n} of {least} to open", n=self.at_stake, least=self.least_bank)
        return self.bank()

    def bank(self) -> Self:
        seat, score = self.seat, self.scores[self.seat] + self.at_stake
        game = replace(
            self,
            scores=with_item(self.scores, seat, score),
            best_turns=with_item(self.best_turns, seat, max(self.best_turns[seat], self.at_stake)),
        ).say("banks {n}", seat, n=self.at_stake)
        if score >= self.options.goal and self.first_home is None:
            game = replace(game, first_home=seat)
            game = game.say("One last turn each") if self.seats.others(seat) else game
        return game.pass_turn()

    def skip_turn(self) -> Self:
        seat, home = self.seat, self.first_home
        return replace(
            self,
            turns=with_item(self.turns, seat, self.turns[seat] + 1),
            is_over=home is not None and self.seats.ends_round(seat, home),
            seat=self.seats.after(seat),
            at_stake=0,
            held=(),
            faces=(),
            choosing=False,
        )

    def standing(self, seat: int) -> dict[str, int]:
        return {"score": self.scores[seat]}

    def records(self) -> tuple[Record, ...]:
        records = []
        for seat, name in enumerate(self.seats.names):
            if self.best_turns[seat]:
                records.append(Record("Best turn of Ten Thousand", name, self.best_turns[seat]))
            if self.options == TenThousandOptions() and self.scores[seat] >= self.options.goal:
                records.append(
                    Record("Fewest turns to 10,000", name, self.turns[seat], lowest=True)
                )
        return tuple(records)

    def how_to_play(self) -> tuple[str, ...]:
        opening = self.tr("Your first bank must be at least {n}.", n=self.options.opening)
        return (
            self.tr("Roll six dice and keep some that score. Then bank, or roll the rest."),
            self.tr("A 1 is 100 and a 5 is 50. 1 to 6, and three pairs, are 1,500."),
            self.tr(
                "Three alike is 100 times the face, or 1,000 for 1s. Each further one doubles it."
            ),
            self.tr(
                "A roll with no score loses the turn's points. Keep all six to roll all six again."
            ),
            *[opening] * bool(self.options.opening),
            self.tr("When someone banks {n}, the others have one last turn.", n=self.options.goal),
        )


@cache
def worked_out() -> dict[str, Any]:
    """By tools/best_play.py. For each number of dice, its `rolls` and its `means` by the 50."""
    table: dict[str, Any] = json.loads(
        (files("firmware_host.games") / "ten_thousand.values").read_bytes()
    )
    return table


@lru_cache(maxsize=4096)
def mean_of_rolling(at_stake: int, dice: int, least_bank: int) -> float:
    """The mean of the turn, with the best play after this roll."""
    means = worked_out()["means"][dice - 1]
    if at_stake >= least_bank:
        return float(means[at_stake // 50]) if at_stake // 50 < len(means) else 0
    return sum(
        chance * max(mean_of_keeping(at_stake + points, left, least_bank) for left, points in keeps)
        for chance, keeps in worked_out()["rolls"][dice - 1]
    )


def mean_of_keeping(at_stake: int, left: int, least_bank: int) -> float:
    banked = at_stake if at_stake >= least_bank else 0
    return max(banked, mean_of_rolling(at_stake, left or DICE, least_bank))


class TenThousandPlayer(Player):
    def best(self, game: TenThousand) -> Reply:
        if isinstance(prompt := game.prompt(), Keep):
            means = {
                keep: mean_of_keeping(
                    game.at_stake + points, len(game.faces) - len(keep), game.least_bank
                )
                for keep, points in best_keeps(game.faces).items()
            }
            return keeping(prompt, max(means, key=means.__getitem__))
        is_worth_it = mean_of_rolling(game.at_stake, DICE - len(game.held), 0) > game.at_stake
        would_lose = game.first_home is not None and game.scores[game.seat] + game.at_stake < max(
            game.scores
        )
        return Chose("roll" if is_worth_it or would_lose else "bank")

    def easy(self, game: TenThousand) -> Reply:
        """It keeps all that scores, and pushes its luck until one die is left."""
        if isinstance(prompt := game.prompt(), Keep):
            return keeping(prompt, max(scoring(game.faces), key=len))
        return Chose("bank" if len(game.held) in (0, DICE - 1) else "roll")


class TenThousandOdds(GameOdds):
    def tallies(self, game: TenThousand, seat: int) -> dict[str, int]:
        return {"score": game.scores[seat], "best_turn": game.best_turns[seat]}


class TenThousandPage(GamePage):
    def progress(self, game: TenThousand) -> list[str]:
        last = [game.tr("One last turn each")] if game.first_home is not None else []
        return [game.tr("{n} at stake", n=game.at_stake), *last]


WORDS = {
    "Ten Thousand": {"de": "Zehntausend", "es": "Diez mil"},
    "Goal": {"de": "Ziel", "es": "Meta"},
    "First bank": {"de": "Einstieg", "es": "Mínimo inicial"},
    "Roll {n}": {"de": "{n} werfen", "es": "Tirar {n}"},
    "Bank {n}": {"de": "{n} sichern", "es": "Anotar {n}"},
    "{n} at stake": {"de": "{n} im Spiel", "es": "{n} en juego"},
    "{points}, roll {n}": {"de": "{points}, wirf {n}", "es": "{points}, tira {n}"},
    "loses {n}": {"de": "verliert {n}", "es": "pierde {n}"},
    "scores nothing": {"de": "geht leer aus", "es": "no puntúa"},
    "banks {n}": {"de": "sichert {n}", "es": "se anota {n}"},
    "{n} of {least} to open": {"de": "Erst {n} von {least}", "es": "Van {n} de {least}"},
    "One last turn each": {"de": "Noch je ein Zug", "es": "Un último turno cada uno"},
    "Best turn of Ten Thousand": {
        "de": "Bester Zug bei Zehntausend",
        "es": "Mejor turno de Diez mil",
    },
    "Fewest turns to 10,000": {"de": "Wenigste Züge bis 10.000", "es": "Menos turnos hasta 10.000"},
    "Roll six dice and keep some that score. Then bank, or roll the rest.": {
        "de": "Wirf sechs Würfel und behalte welche, die zählen. Dann sichere, oder wirf den Rest.",
        "es": "Tira seis dados y guarda alguno que puntúe. Luego anota, o tira los demás.",
    },
    "A 1 is 100 and a 5 is 50. 1 to 6, and three pairs, are 1,500.": {
        "de": "Eine 1 zählt 100, eine 5 zählt 50. 1 bis 6 oder drei Paare zählen 1500.",
        "es": "Un 1 vale 100 y un 5 vale 50. Del 1 al 6, o tres parejas, valen 1500.",
    },
    "Three alike is 100 times the face, or 1,000 for 1s. Each further one doubles it.": {
        "de": "Drei Gleiche zählen 100-mal die Zahl, Einsen 1000. Jeder weitere verdoppelt.",
        "es": "Tres iguales valen 100 veces su cara, o 1000 si son unos. Cada dado más lo dobla.",
    },
    "A roll with no score loses the turn's points. Keep all six to roll all six again.": {
        "de": "Zählt nichts, ist der Zug verloren. Behältst du alle sechs, wirfst du alle neu.",
        "es": "Si nada puntúa, pierdes lo del turno. Si guardas los seis, los tiras de nuevo.",
    },
    "Your first bank must be at least {n}.": {
        "de": "Beim ersten Mal musst du mindestens {n} sichern.",
        "es": "La primera vez tienes que anotar al menos {n}.",
    },
    "When someone banks {n}, the others have one last turn.": {
        "de": "Hat jemand {n} gesichert, sind die anderen noch einmal dran.",
        "es": "Cuando alguien llega a {n}, los demás tienen un último turno.",
    },
}

GAME = Description(
    TenThousand, words=WORDS, player=TenThousandPlayer, page=TenThousandPage, odds=TenThousandOdds
)
