"""Shut the Box: shut tiles that add up to the roll. What is left open counts against you."""

from collections import Counter
from functools import cache
from itertools import combinations, product
from typing import Self

from msgspec.structs import replace

from firmware_host.games.door import Description, Player
from firmware_host.games.door.odds import GameOdds
from firmware_host.games.door.page import GamePage
from firmware_host.rules import (
    Choose,
    Chose,
    Faces,
    Game,
    Over,
    Prompt,
    Record,
    Reply,
    Roll,
    Rolled,
    Seats,
    with_item,
)
from firmware_host.screen.canvas import Canvas, Rect
from firmware_host.screen.dice import small_die
from firmware_host.screen.lists import draw_across
from firmware_host.table.view import Play

Tiles = tuple[int, ...]
TILES = (1, 2, 3, 4, 5, 6, 7, 8, 9)
# Every set that two dice can make, with the fewest tiles first, and then the highest.
SETS = sorted(
    (some for n in range(1, 5) for some in combinations(TILES, n) if sum(some) <= 12),
    key=lambda some: (len(some), -some[-1]),
)
MAKING = {total: [some for some in SETS if sum(some) == total] for total in range(1, 13)}


def fits(tiles: Tiles, total: int) -> dict[str, Tiles]:
    """The open tiles that make a total, by the id of each choice."""
    return {"+".join(map(str, some)): some for some in MAKING[total] if {*some} <= {*tiles}}


def without(tiles: Tiles, shut: Tiles) -> Tiles:
    return tuple(tile for tile in tiles if tile not in shut)


def dice_allowed(tiles: Tiles) -> tuple[int, ...]:
    return (2,) if max(tiles) >= 7 else (2, 1)


class ShutTheBox(Game, frozen=True, kw_only=True):
    name = "shut_the_box"
    title = "Shut the Box"
    min_players = 1
    lowest_wins = True
    plays_forced_moves = True

    scores: tuple[int | None, ...]  # None until that player's turn is over
    seat: int = 0
    tiles: Tiles = TILES  # those that are open
    dice: int = 2  # to roll next; 0 while that is to be chosen
    faces: Faces = ()  # of a roll that no tiles have been shut for yet

    @classmethod
    def start(cls, seats: Seats, options: object) -> Self:
        return cls(seats=seats, scores=(None,) * len(seats))

    @property
    def waiting(self) -> list[int]:
        """Those who still have a turn. Once the box is shut, nobody has."""
        playing = () if 0 in self.scores else self.seats.playing
        return [seat for seat in playing if self.scores[seat] is None]

    def prompt(self) -> Prompt:
        if not self.waiting:
            return Over(self.leaders())
        if self.faces:
            labels = {id: id for id in fits(self.tiles, sum(self.faces))}
            return Choose(
                self.seat, labels, self.tr("Shut {n}", n=sum(self.faces)), faces=self.faces
            )
        if not self.dice:
            labels = {"roll 1": self.tr("One die"), "roll 2": self.tr("Two dice")}
            return Choose(self.seat, labels, self.tr("How many dice?"))
        return Roll(self.seat, self.dice)

    def advance(self, reply: Reply) -> Self:
        if isinstance(reply, Rolled):
            rolled = replace(self, faces=reply.faces)
            return rolled if fits(self.tiles, sum(reply.faces)) else rolled.end_turn()
        assert isinstance(reply, Chose)
        if not self.faces:
            return replace(self, dice=1 if reply.choice == "roll 1" else 2)
        tiles = without(self.tiles, fits(self.tiles, sum(self.faces))[reply.choice])
        if not tiles:
            return replace(self, tiles=()).end_turn()
        game = replace(self, tiles=tiles, faces=(), dice=0 if 1 in dice_allowed(tiles) else 2)
        return game.say("shuts {tiles}", self.seat, tiles=reply.choice)

    def end_turn(self) -> Self:
        scored = replace(self, scores=with_item(self.scores, self.seat, sum(self.tiles)))
        words = "is left with {n}" if self.tiles else "shuts the box!"
        return scored.say(words, self.seat, n=sum(self.tiles)).pass_turn()

    def skip_turn(self) -> Self:
        """Whoever leaves in mid-turn scores what is open, and so cannot start afresh."""
        if self.scores[self.seat] is None and (self.faces or self.tiles != TILES):
            return self.end_turn()
        later = [seat for seat in self.waiting if seat > self.seat]
        seat = (later or self.waiting or [self.seat])[0]
        return replace(self, seat=seat, tiles=TILES, dice=2, faces=())

    def standing(self, seat: int) -> dict[str, int]:
        """Someone who never gets a turn ends with every tile open."""
        score = self.scores[seat]
        return {"score": score if score is not None else 0 if self.waiting else sum(TILES)}

    def scoreline(self, seat: int) -> dict[str, int]:
        """People see what is still open, since 0 before a turn would seem to lead."""
        score, tiles = self.scores[seat], self.tiles if seat == self.seat else TILES
        return {self.tr("score"): sum(tiles) if score is None else score}

    def ranking(self) -> list[int]:
        return sorted(super().ranking(), key=lambda seat: self.scores[seat] is None)

    def records(self) -> tuple[Record, ...]:
        scores = zip(self.seats.names, self.scores, strict=True)
        title = "Lowest in Shut the Box"
        return tuple(Record(title, name, n, lowest=True) for name, n in scores if n is not None)

    def how_to_play(self) -> tuple[str, ...]:
        return (
            self.tr("Tiles 1 to 9 start open. Roll, and shut any tiles that add up to the roll."),
            self.tr("Once 7, 8 and 9 are shut, you may roll one die or two."),
            self.tr("When no tiles fit, you score those still open. The lowest score wins."),
            self.tr("Shutting them all wins at once."),
        )


TOTALS = {n: Counter(map(sum, product(range(1, 7), repeat=n))) for n in (1, 2)}


@cache
def mean_score(tiles: frozenset[int]) -> float:
    """That the best play makes of these open tiles."""
    return min(mean_scores(tiles).values()) if tiles else 0


def mean_scores(tiles: frozenset[int]) -> dict[int, float]:
    """By the number of dice rolled next."""
    after = {
        total: min(
            (mean_score(tiles.difference(some)) for some in sets if tiles.issuperset(some)),
            default=sum(tiles),
        )
        for total, sets in MAKING.items()
    }
    return {
        dice: sum(ways * after[total] for total, ways in TOTALS[dice].items()) / 6**dice
        for dice in dice_allowed(tuple(tiles))
    }


class ShutPlayer(Player):
    def best(self, game: ShutTheBox) -> Reply:
        tiles = frozenset(game.tiles)
        if not game.faces:
            means = mean_scores(tiles)
            return Chose(f"roll {min(means, key=means.__getitem__)}")
        ways = fits(game.tiles, sum(game.faces))
        return Chose(min(ways, key=lambda id: mean_score(tiles.difference(ways[id]))))

    def easy(self, game: ShutTheBox) -> Reply:
        """It uses up its small tiles first."""
        return Chose([*fits(game.tiles, sum(game.faces))][-1] if game.faces else "roll 2")


class ShutOdds(GameOdds):
    def tallies(self, game: ShutTheBox, seat: int) -> dict[str, int]:
        score = game.scores[seat]
        return {} if score is None else {"score": score, "shut": int(score == 0)}

    def title(self, game: ShutTheBox, tally: str) -> str:
        return "Score of a turn" if tally == "score" else "Turns that shut the box"


class ShutPage(GamePage):
    def tiles(self, game: ShutTheBox) -> dict[str, bool]:
        return {str(tile): tile in game.tiles for tile in TILES} if game.waiting else {}


def draw(canvas: Canvas, play: Play) -> bool:
    """The tiles, in mid-turn. Those that the selected choice would shut are dark."""
    game = play.game
    assert isinstance(game, ShutTheBox)
    is_mid_turn = game.waiting and (game.faces or game.tiles != TILES)
    if not is_mid_turn or play.tumbling is not None or play.age < play.lands:
        return False
    faces, choices = game.faces or play.faces, play.choices
    for place, face in enumerate(reversed(faces), 1):
        canvas.stamp(small_die(face), 129 - 12 * place, 2)
    canvas.ends(game.seats.names[game.seat], str(sum(faces) or ""), Rect(0, 0, 100, 16))
    selected = choices.options[choices.selected].id if choices else ""
    going = fits(game.tiles, sum(game.faces)).get(selected, ()) if game.faces else ()
    for tile in TILES:
        place_of_tile = Rect(14 * tile - 13, 18, 13, 18)
        canvas.fill(place_of_tile.rows(17))
        if tile in game.tiles:
            canvas.line(str(tile), place_of_tile.rows(1, 15), "centre")
        if tile in without(game.tiles, going):
            canvas.invert(place_of_tile.rows(0, 17))
    if choices:
        draw_across(canvas, choices)
    else:
        canvas.paragraph("\n".join(game.story()), Rect(0, 38, 128, 16), rows=2)
    return True


WORDS = {
    "Shut the Box": {"de": "Shut the Box", "es": "Cierra la caja"},
    "Shut {n}": {"de": "{n} umklappen", "es": "Cierra {n}"},
    "One die": {"de": "Ein Würfel", "es": "Un dado"},
    "Two dice": {"de": "Zwei Würfel", "es": "Dos dados"},
    "How many dice?": {"de": "Wie viele Würfel?", "es": "¿Cuántos dados?"},
    "shuts {tiles}": {"de": "klappt {tiles} um", "es": "cierra {tiles}"},
    "is left with {n}": {"de": "bleibt auf {n} sitzen", "es": "se queda con {n}"},
    "shuts the box!": {"de": "klappt alle um!", "es": "las cierra todas"},
    "Lowest in Shut the Box": {"de": "Bestwert bei Shut the Box", "es": "Mínimo de Cierra la caja"},
    "Tiles 1 to 9 start open. Roll, and shut any tiles that add up to the roll.": {
        "de": "Die Klappen 1 bis 9 sind offen. Würfle und klappe Zahlen mit dieser Summe um.",
        "es": "Las fichas del 1 al 9 empiezan abiertas. Tira y cierra fichas que sumen la tirada.",
    },
    "Once 7, 8 and 9 are shut, you may roll one die or two.": {
        "de": "Sind 7, 8 und 9 umgeklappt, darfst du einen oder zwei Würfel werfen.",
        "es": "Con el 7, el 8 y el 9 cerrados, puedes tirar un dado o dos.",
    },
    "When no tiles fit, you score those still open. The lowest score wins.": {
        "de": "Passt nichts mehr, zählen deine offenen Klappen. Die wenigsten Punkte gewinnen.",
        "es": "Si ninguna encaja, sumas las que queden abiertas. Gana quien menos sume.",
    },
    "Shutting them all wins at once.": {
        "de": "Wer alle umklappt, gewinnt sofort.",
        "es": "Quien las cierra todas gana en el acto.",
    },
}

GAME = Description(
    ShutTheBox, words=WORDS, draw=draw, player=ShutPlayer, page=ShutPage, odds=ShutOdds
)
