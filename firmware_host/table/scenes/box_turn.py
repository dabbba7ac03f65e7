"""The box in a seat of its own. It plays slowly enough to follow, until a tap hurries it."""

from math import inf

from firmware_host.language import tr
from firmware_host.rules.answers import Chose, Read, Reply, Timed
from firmware_host.rules.player import Player
from firmware_host.rules.prompts import ROLL_AGAIN, Card, Decision, Timer
from firmware_host.table.inputs import DiceNews
from firmware_host.table.match.referee import Referee
from firmware_host.table.scene import Action
from firmware_host.table.scenes.in_play import InPlay
from firmware_host.table.stage import Stage
from firmware_host.table.view import Captions

PAUSE, HURRIED_PAUSE = 2.0, 0.2  # after each result is up


class BoxTurn(InPlay):
    is_passing = True

    def __init__(self, stage: Stage, referee: Referee, open_menu: Action) -> None:
        super().__init__(stage, referee, open_menu)
        self.deaf_until = -inf
        self._result_up_at = max(self.reveal.ends, stage.now)

    def own_captions(self) -> Captions:
        return Captions(tr("hurry"), tr("menu"))

    def tap(self, now: float) -> None:
        self.referee.is_hurried = True

    def hear(self, news: DiceNews) -> bool:
        return False  # it rolls its own dice

    def deadline(self, pressed: bool) -> float:
        pause = HURRIED_PAUSE if self.referee.is_hurried else PAUSE
        return inf if pressed else self._result_up_at + pause

    def expire(self, now: float) -> None:
        self.referee.answer(reply := self._reply(), along=True)
        rolls_again = isinstance(reply, Chose) and reply.choice.split(" ")[0] == ROLL_AGAIN
        if rolls_again and self.match.is_the_boxs_turn:  # which the roll itself says
            self.referee.answer(self._reply(), along=True)

    def _reply(self) -> Reply:
        game, prompt = self.match.game, self.match.game.prompt()
        if isinstance(prompt, Decision):
            player = self.stage.config.player_for(game.kind) or Player()
            return player.best(game) if self.match.setup.boxes_play_best else player.easy(game)
        if isinstance(prompt, Card | Timer):
            return Read() if isinstance(prompt, Card) else Timed(None)
        return self.match.luck()
