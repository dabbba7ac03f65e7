"""Yacht: roll five dice up to three times, and score them in one of thirteen boxes."""

from collections import Counter
from functools import cache, lru_cache
from importlib.resources import files
from itertools import combinations, combinations_with_replacement
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from firmware_host.games.door import Description, Player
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
    Row,
    Seats,
    WholeMove,
    keeping,
    with_item,
)

DICE, ROLLS, FACES = 5, 3, (1, 2, 3, 4, 5, 6)
UPPER = ("ones", "twos", "threes", "fours", "fives", "sixes")
LOWER = (
    "three_alike",
    "four_alike",
    "full_house",
    "small_straight",
    "large_straight",
    "yacht",
    "chance",
)
FIXED = {"full_house": 25, "small_straight": 30, "large_straight": 40, "yacht": 50}
BONUS, BONUS_AT, FURTHER_YACHT = 35, 63, 100


def longest_run(dice: Faces) -> Faces:
    runs = (FACES[low : low + length] for length in (5, 4, 3, 2, 1) for low in range(7 - length))
    return next(run for run in runs if {*run} <= {*dice})


@cache
def worth(dice: Faces) -> dict[str, int]:
    """What five dice score in each box."""
    counts, run = sorted(Counter(dice).values()), len(longest_run(dice))
    fits = {
        "three_alike": counts[-1] >= 3,
        "four_alike": counts[-1] >= 4,
        "full_house": counts == [2, 3],
        "small_straight": run >= 4,
        "large_straight": run == 5,
        "yacht": counts == [5],
        "chance": True,
    }
    upper = {box: face * dice.count(face) for face, box in zip(FACES, UPPER, strict=True)}
    return upper | {box: FIXED.get(box, sum(dice)) * fits[box] for box in LOWER}


class ScoreCard(Struct, frozen=True):
    boxes: dict[str, int] = {}  # those that are filled
    further_yachts: int = 0

    @property
    def open(self) -> list[str]:
        return [box for box in UPPER + LOWER if box not in self.boxes]

    @property
    def upper(self) -> int:
        return sum(self.boxes.get(box, 0) for box in UPPER)

    @property
    def bonus(self) -> int:
        return BONUS if self.upper >= BONUS_AT else 0

    @property
    def score(self) -> int:
        return sum(self.boxes.values()) + self.bonus + FURTHER_YACHT * self.further_yachts

    def offers(self, dice: Faces) -> dict[str, int]:
        """The boxes that these dice may go in, with what they score there."""
        offers = {box: points for box, points in worth(dice).items() if box not in self.boxes}
        if not (worth(dice)["yacht"] and "yacht" in self.boxes):
            return offers
        if (own := UPPER[dice[0] - 1]) in offers:
            return {own: offers[own]}
        return {box: FIXED.get(box, sum(dice)) for box in LOWER if box in offers} or offers

    def filling(self, box: str, dice: Faces) -> "ScoreCard":
        is_further = bool(worth(dice)["yacht"] and self.boxes.get("yacht"))
        return ScoreCard(
            self.boxes | {box: self.offers(dice)[box]}, self.further_yachts + is_further
        )


class Hand(Struct, frozen=True):
    dice: Faces = ()  # all five after a roll, and then those that are kept
    rolls_left: int = ROLLS


class Yacht(Game, frozen=True, kw_only=True):
    name = "yacht"
    title = "Yacht"
    min_players = 1
    plays_forced_moves = True

    cards: tuple[ScoreCard, ...]
    hands: tuple[Hand, ...]  # one each, so that sitting out in mid-turn gains no fresh rolls
    seat: int = 0

    @classmethod
    def start(cls, seats: Seats, options: object) -> Self:
        return cls(seats=seats, cards=(ScoreCard(),) * len(seats), hands=(Hand(),) * len(seats))

    @property
    def card(self) -> ScoreCard:
        return self.cards[self.seat]

    @property
    def hand(self) -> Hand:
        return self.hands[self.seat]

    def prompt(self) -> Prompt:
        seat, dice = self.seat, self.hand.dice
        if not (self.card.open and seat in self.seats.playing):
            return Over(self.leaders())
        if len(dice) < DICE:
            return Roll(seat, DICE - len(dice), dice)
        if self.hand.rolls_left:
            return Keep(seat, dice, moves=self.whole_moves())
        offers = self.card.offers(dice)
        boxes = sorted(offers, key=lambda box: -offers[box])
        labels = {box: f"{self.label(box)} {offers[box]}" for box in boxes}
        return Choose(seat, labels, self.tr("Which box?"), faces=dice)

    def whole_moves(self) -> list[WholeMove]:
        """A hand that is made, four for a straight, dice alike, two pairs, fewer for a straight."""
        dice, open, offers = self.hand.dice, self.card.open, self.card.offers(self.hand.dice)
        counts, draw = Counter(dice), straight_draw(dice)
        faces = [face for face in counts if UPPER[face - 1] in open or counts[face] > 1]
        faces.sort(key=lambda face: (counts[face], face), reverse=True)
        keeps = [(face,) * counts[face] for face in faces[:3]]
        if sorted(counts.values()) == [1, 2, 2] and "full_house" in open:
            keeps.insert(2, tuple(face for face in dice if counts[face] == 2))
        if "small_straight" in open or "large_straight" in open:
            keeps.insert(0 if len(draw) > 3 else len(keeps), draw)
        left = self.tr("last roll") if self.hand.rolls_left == 1 else self.tr("2 rolls left")
        rolls = [
            WholeMove(keep, detail=left) for keep in dict.fromkeys([*keeps, ()]) if keep != dice
        ]
        made = [box for box in reversed(FIXED) if offers.get(box)][:1]
        return [
            WholeMove(dice, f"{self.label(box)} {offers[box]}", then=box) for box in made
        ] + rolls

    def advance(self, reply: Reply) -> Self:
        seat, hand = self.seat, self.hand
        match reply:
            case Rolled(faces):
                return self.holding(Hand(tuple(sorted(hand.dice + faces)), hand.rolls_left - 1))
            case Kept(places):
                kept = tuple(hand.dice[place] for place in places)
                return self.holding(Hand(kept, 0 if len(kept) == DICE else hand.rolls_left))
        assert isinstance(reply, Chose)
        box, card = reply.choice, self.card.filling(reply.choice, hand.dice)
        game = replace(self, cards=with_item(self.cards, seat, card)).holding(Hand())
        game = game.say("scores {n}: {box}", seat, n=card.boxes[box], box=self.label(box))
        if bonus := card.score - self.card.score - card.boxes[box]:
            game = game.say("Bonus: {n}", n=bonus)
        return game.pass_turn()

    def holding(self, hand: Hand) -> Self:
        return replace(self, hands=with_item(self.hands, self.seat, hand))

    def skip_turn(self) -> Self:
        """Whoever has sat out plays their missing turns at the end."""
        waiting = [seat for seat in self.seats.playing if self.cards[seat].open]
        later = [seat for seat in waiting if seat > self.seat]
        return replace(self, seat=(later or waiting or [self.seat])[0])

    def standing(self, seat: int) -> dict[str, int]:
        return {"score": self.cards[seat].score}

    def score_card(self, seat: int) -> list[Row]:
        card, dice = self.cards[seat], self.hands[seat].dice
        offers = card.offers(dice) if seat == self.seat and len(dice) == DICE else {}
        rows = [
            Row(self.label(box), card.boxes.get(box), box, offers.get(box)) for box in UPPER + LOWER
        ]
        is_settled = card.bonus or not {*UPPER} & {*card.open}
        rows.insert(len(UPPER), Row(self.tr("Bonus at 63"), card.bonus if is_settled else None))
        return [*rows, Row(self.tr("Further yachts"), FURTHER_YACHT * card.further_yachts or None)]

    def label(self, box: str) -> str:
        return self.tr(box.replace("_", " ").capitalize())

    def records(self) -> tuple[Record, ...]:
        cards = zip(self.seats.names, self.cards, strict=True)
        return tuple(Record("Highest Yacht card", name, card.score) for name, card in cards)

    def how_to_play(self) -> tuple[str, ...]:
        return (
            self.tr("Roll five dice. Up to twice, keep any and roll the rest."),
            self.tr("Score them in one open box, even for 0. The highest total wins."),
            self.tr("Ones to Sixes score the sum of that face. 63 or more there earns 35."),
            self.tr("Three alike, Four alike and Chance score the sum of all five."),
            self.tr("Full house is 25, four in a row 30, five in a row 40, and five alike 50."),
            self.tr("A further yacht earns 100 if Yacht holds 50. It goes in its face's box."),
            self.tr("If that is full, it fits any lower box. Failing those, it is a 0 above."),
        )


def straight_draw(dice: Faces) -> Faces:
    """The most dice that belong to one straight."""
    spans = ((2, 3, 4, 5), (1, 2, 3, 4, 5), (2, 3, 4, 5, 6))
    draws = [tuple(face for face in span if face in dice) for span in spans]
    return max(draws[1:], key=len) if max(map(len, draws)) > 3 else draws[0]


KEEPS = [keep for n in range(DICE + 1) for keep in combinations_with_replacement(FACES, n)]
VALUE_BYTES, VALUE_STEP = 3, 2**-13


@cache
def upper_states() -> dict[tuple[tuple[bool, ...], int], int]:
    """A number for each way that the upper boxes can stand: which are filled, and their sum."""
    states: set[tuple[tuple[bool, ...], int]] = {((), 0)}
    for face in FACES:
        fillings = [(False, 0), *((True, face * count) for count in range(DICE + 1))]
        states = {
            ((*filled, fills), min(upper + points, BONUS_AT))
            for filled, upper in states
            for fills, points in fillings
        }
    return {state: number for number, state in enumerate(sorted(states))}


def place_of(card: ScoreCard) -> int:
    """In yacht.values, which tools/best_play.py works out."""
    place = upper_states()[tuple(box in card.boxes for box in UPPER), min(card.upper, BONUS_AT)]
    for box in LOWER:
        place = 2 * place + (box in card.boxes) if box != "yacht" else place
    return 3 * place + (None, 0, 50).index(card.boxes.get("yacht"))


@cache
def _values() -> bytes:
    return (files("firmware_host.games") / "yacht.values").read_bytes()


def mean_to_come(card: ScoreCard) -> float:
    """What the best play will add to a card, between turns."""
    at = VALUE_BYTES * place_of(card)
    return int.from_bytes(_values()[at : at + VALUE_BYTES]) * VALUE_STEP


@cache
def _neighbours() -> tuple[dict[Faces, list[Faces]], dict[Faces, set[Faces]]]:
    """Each keep with one die more, and with one die fewer."""
    more = {k: [tuple(sorted((*k, face))) for face in FACES] for k in KEEPS if len(k) < DICE}
    return more, {k: {*combinations(k, len(k) - 1)} for k in KEEPS if k}


class Outlook:
    """The mean final score of a card, for each thing that its owner can do in this turn."""

    def __init__(self, card: ScoreCard) -> None:
        self._card, self._filled = card, dict[tuple[str, int, int], float]()
        more, fewer = _neighbours()
        self.scoring = {roll: max(self.boxes(roll).values()) for roll in KEEPS if len(roll) == DICE}
        self.keeping: dict[int, dict[Faces, float]] = {}  # by the rolls left
        best = self.scoring
        for rolls_left in (1, 2):
            means = dict(best)
            for keep in reversed(more):
                means[keep] = sum(map(means.__getitem__, more[keep])) / len(FACES)
            self.keeping[rolls_left] = means | self.scoring
            best = dict(self.keeping[rolls_left])
            for keep in fewer:
                best[keep] = max(best[keep], *map(best.__getitem__, fewer[keep]))

    def boxes(self, dice: Faces) -> dict[str, float]:
        means = {}
        for box, points in self._card.offers(dice).items():
            if (key := (box, points, worth(dice)["yacht"])) not in self._filled:
                card = self._card.filling(box, dice)
                self._filled[key] = card.score + mean_to_come(card)
            means[box] = self._filled[key]
        return means


@lru_cache(maxsize=1)
def outlook(boxes: tuple[tuple[str, int], ...]) -> Outlook:
    return Outlook(ScoreCard(dict(boxes)))


class YachtPlayer(Player):
    def best(self, game: Yacht) -> Reply:
        dice, turn = game.hand.dice, outlook(tuple(game.card.boxes.items()))
        if isinstance(prompt := game.prompt(), Keep):
            keeps = (keep for n in range(DICE, -1, -1) for keep in combinations(dice, n))
            return keeping(prompt, max(keeps, key=turn.keeping[game.hand.rolls_left].__getitem__))
        means = turn.boxes(dice)
        return Chose(max(means, key=means.__getitem__))

    def easy(self, game: Yacht) -> Reply:
        """It rolls again once, for more of the same, and takes the most points that it sees."""
        dice, offers = game.hand.dice, game.card.offers(game.hand.dice)
        if not isinstance(prompt := game.prompt(), Keep):
            return Chose(max(offers, key=offers.__getitem__))
        is_content = game.hand.rolls_left == 1 or any(map(offers.get, FIXED))
        [(face, count)] = Counter(dice).most_common(1)
        return keeping(prompt, dice if is_content else (face,) * count)


class YachtPage(GamePage):
    def progress(self, game: Yacht) -> list[str]:
        turn = game.tr("turn {n} of 13", n=len(game.card.boxes) + 1)
        return [turn, game.tr("rolls left: {n}", n=game.hand.rolls_left)]


WORDS = {
    "Ones": {"de": "Einser", "es": "Unos"},
    "Twos": {"de": "Zweier", "es": "Doses"},
    "Threes": {"de": "Dreier", "es": "Treses"},
    "Fours": {"de": "Vierer", "es": "Cuatros"},
    "Fives": {"de": "Fünfer", "es": "Cincos"},
    "Sixes": {"de": "Sechser", "es": "Seises"},
    "Three alike": {"de": "Dreierpasch", "es": "Trío"},
    "Four alike": {"de": "Viererpasch", "es": "Póquer"},
    "Full house": {"de": "Full House", "es": "Full"},
    "Small straight": {"de": "Kleine Straße", "es": "Escalera corta"},
    "Large straight": {"de": "Große Straße", "es": "Escalera larga"},
    "Yacht": {"de": "Yacht", "es": "Yacht"},
    "Chance": {"de": "Chance", "es": "Libre"},
    "Bonus at 63": {"de": "Bonus ab 63", "es": "Premio por 63"},
    "Further yachts": {"de": "Weitere Yachten", "es": "Más yachts"},
    "Which box?": {"de": "Welches Feld?", "es": "¿Qué casilla?"},
    "last roll": {"de": "letzter Wurf", "es": "última tirada"},
    "2 rolls left": {"de": "noch 2 Würfe", "es": "quedan 2"},
    "rolls left: {n}": {"de": "Würfe übrig: {n}", "es": "tiradas restantes: {n}"},
    "turn {n} of 13": {"de": "Zug {n} von 13", "es": "turno {n} de 13"},
    "scores {n}: {box}": {"de": "schreibt {n}: {box}", "es": "anota {n}: {box}"},
    "Bonus: {n}": {"de": "Bonus: {n}", "es": "Premio: {n}"},
    "Highest Yacht card": {"de": "Höchste Summe bei Yacht", "es": "Mejor total de Yacht"},
    "Roll five dice. Up to twice, keep any and roll the rest.": {
        "de": "Wirf fünf Würfel. Bis zu zweimal darfst du welche behalten und den Rest neu werfen.",
        "es": "Tira cinco dados. Hasta dos veces, guarda los que quieras y tira los demás.",
    },
    "Score them in one open box, even for 0. The highest total wins.": {
        "de": "Trag sie in ein freies Feld ein, notfalls als 0. Die höchste Summe gewinnt.",
        "es": "Anótalos en una casilla libre, aunque sea un 0. Gana el mayor total.",
    },
    "Ones to Sixes score the sum of that face. 63 or more there earns 35.": {
        "de": "Einser bis Sechser zählen die Summe dieser Zahl. Ab 63 gibt es dort 35 dazu.",
        "es": "De Unos a Seises suman los dados de esa cara. Con 63 o más ganas otros 35.",
    },
    "Three alike, Four alike and Chance score the sum of all five.": {
        "de": "Dreierpasch, Viererpasch und Chance zählen die Summe aller fünf.",
        "es": "Trío, Póquer y Libre suman los cinco dados.",
    },
    "Full house is 25, four in a row 30, five in a row 40, and five alike 50.": {
        "de": "Full House zählt 25, vier in Folge 30, fünf in Folge 40, fünf Gleiche 50.",
        "es": "El Full vale 25, cuatro seguidos 30, cinco seguidos 40 y cinco iguales 50.",
    },
    "A further yacht earns 100 if Yacht holds 50. It goes in its face's box.": {
        "de": "Steht bei Yacht 50, bringt jede weitere 100. Sie gehört ins Feld ihrer Zahl.",
        "es": "Otro yacht da 100 si en Yacht hay 50. Va en la casilla de su cara.",
    },
    "If that is full, it fits any lower box. Failing those, it is a 0 above.": {
        "de": "Ist das voll, passt sie in jedes untere Feld. Sind die voll, zählt sie oben als 0.",
        "es": "Si está llena, vale en cualquiera de abajo. Si no queda, es un 0 arriba.",
    },
}

GAME = Description(Yacht, words=WORDS, player=YachtPlayer, page=YachtPage)
