"""The box at one instant, frozen so that any thread may look at it, and its status for scripts."""

from typing import Any, Literal

from msgspec import Struct

from firmware_host.games.door.entry import Entry
from firmware_host.rules.game import Game
from firmware_host.rules.prompts import Over, Roll
from firmware_host.screen.canvas import Frame
from firmware_host.settings.schema import Settings
from firmware_host.table.config import TableConfig
from firmware_host.table.dial import Dial
from firmware_host.table.match.happenings import Step
from firmware_host.table.match.referee import Showing
from firmware_host.table.view import Clock, Play, View

Led = Literal["off", "on", "blink"]


class Snapshot(Struct, frozen=True):
    view: View
    frame: Frame
    game: Game | None
    entry: Entry | None  # the game's description
    config: TableConfig
    settings: Settings  # those in force
    at_stake: dict[str, tuple[str, Game]]  # by a game's name, the one that starting it puts down
    put_down: str | None  # the id of the game that Undo would bring back
    recent: tuple[Step, ...]
    unfolding: bool  # the last step is still being shown, so `game` would give it away
    showing: Showing | None
    last_roll: tuple[int, ...]
    dial: Dial
    led: Led
    led_lit: bool
    pointer: float | None
    listens_at: float  # when a new press would first be heeded; never, during a press

    @property
    def clock(self) -> Clock | None:
        return self.view.picture.clock if isinstance(self.view.picture, Play) else None

    def status(self) -> dict[str, Any]:
        """People script against these keys, so they only ever grow. See docs/scripting.md."""
        view, game, choices = self.view, self.game, self.view.choices
        prompt = game.prompt() if game else None
        names = game.seats.names if game else ()
        return {
            "game": game.name if game else None,
            "awaiting": view.awaiting,
            "dice": prompt.dice if isinstance(prompt, Roll) and view.awaiting == "roll" else None,
            "turn": None if prompt is None or isinstance(prompt, Over) else names[prompt.seat],
            "last_roll": list(self.last_roll),
            "players": game.standings() if game else [],
            "winners": [names[seat] for seat in prompt.winners] if isinstance(prompt, Over) else [],
            "choices": list(choices.labels) if choices else [],
            "choice_ids": [option.id for option in choices.options] if choices else [],
            "selected": choices.labels[choices.selected] if choices else None,
            "timer": round(self.clock.seconds, 3) if self.clock else None,
            "screen": list(self.frame.words),
            "led": self.led,
            "pointer": self.pointer,
            "sitting_out": [names[seat] for seat in sorted(game.seats.sitting_out)] if game else [],
        }
