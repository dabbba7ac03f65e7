"""Hint: the move that the box would make at its best."""

from collections.abc import Iterator

from firmware_host.language import tr
from firmware_host.rules.answers import Chose, Kept, Picked, spaced
from firmware_host.rules.game import Game
from firmware_host.rules.player import Player
from firmware_host.rules.prompts import Choose, Decision, Keep
from firmware_host.table.match.match import Match
from firmware_host.table.match.record import Hinted
from firmware_host.table.match.referee import Referee
from firmware_host.table.match.throws import is_same_turn
from firmware_host.table.scene import Choice
from firmware_host.table.stage import Stage
from firmware_host.table.view import Page


def entry(stage: Stage, referee: Referee, match: Match) -> Iterator[Choice]:
    def show(player: Player) -> None:
        advice = "\n".join(best_move(match.game, player))
        referee.note(Hinted())
        stage.tell([Page(tr("Hint"), advice)])

    has_a_choice = isinstance(match.game.prompt(), Decision) and not match.is_the_boxs_turn
    if has_a_choice and (player := stage.config.player_for(match.game.kind)):
        yield Choice("hint", tr("Hint"), lambda: show(player), tr("The game then sets no record"))


def best_move(game: Game, player: Player) -> Iterator[str]:
    prompt, reply = game.prompt(), player.best(game)
    match prompt, reply:
        case Choose(labels=labels), Chose(id):
            yield labels[id]
        case Keep(), Kept(dice):
            kept, after = spaced(prompt.faces_at(dice)), game.apply(reply)
            yield tr("Keep {dice}", dice=kept) if kept else tr("Roll them all")
            if isinstance(after.prompt(), Choose) and is_same_turn(game, after):
                yield from best_move(after, player)
        case _, Picked(seat):
            yield tr("Tie") if seat is None else game.seats.names[seat]
