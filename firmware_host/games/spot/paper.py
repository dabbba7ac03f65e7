"""Around the Spot's rules card, with what each face is worth and a worked turn."""

from xml.etree.ElementTree import Element

from firmware_host.drawing.dice import die
from firmware_host.drawing.sheet import BODY, Column
from firmware_host.drawing.svg import element, label, moved, text
from firmware_host.games.door.paper import GamePaper
from firmware_host.language import tr, trn
from firmware_host.rules.answers import FACES
from firmware_host.rules.around_the_spot import AroundTheSpot, Turn, is_even_triple

EXAMPLE_TURN = ((2, 5, 3), (4, 4, 4), (1, 1, 6), (3, 1, 2))


class SpotPaper(GamePaper):
    def rules(self, column: Column, game: AroundTheSpot) -> None:
        options, step = game.options, column.width / len(FACES)
        faces = [moved(step * (f - 0.5), 11, _worth(f, options.points(f))) for f in FACES]
        column.place(element("g", *faces), 31)
        if options.rounds == "die":
            length = tr("The starter rolls one die: that many rounds are played.")
        else:
            length = trn("The game lasts {n} round.", "The game lasts {n} rounds.", options.rounds)
        roll_off = tr("Everyone rolls three dice. The highest sum starts.")
        column.section(tr("To begin"), f"{roll_off} {length}")
        super().rules(column, game)
        column.section(tr("A turn, for example"))
        turn = Turn()
        for roll in EXAMPLE_TURN:
            turn = turn.after(roll, options)
            told = _points(sum(map(options.points, roll)))
            if is_even_triple(roll):
                told = tr("An even triple: double, and an extra roll")
            dice = [die(face, 4.5 + 10 * n, 4.5, 8.4) for n, face in enumerate(roll)]
            column.place(element("g", *dice, text(told, 35, 6, BODY)), 9, gap=1.5)
        total = tr("{points} points, doubled: the turn scores {score}.")
        column.write(total.format(points=turn.points, score=turn.score), BODY, font_weight="bold")

    def credit(self) -> str:
        return tr(
            "Around the Spot is a traditional game, after the rules at gamerules.com. "
            "The rulings and words are our own."
        )


def _points(points: int) -> str:
    return trn("{n} point", "{n} points", points)


def _worth(face: int, points: int) -> Element:
    worth = label(_points(points) if points else tr("nothing"), 0, 16, BODY)
    return element("g", die(face, 0, 0, 20), worth, opacity=1 if points else 0.55)
