"""The scene on show, the ways to another, and what any scene may know about the box."""

from collections.abc import Callable, Sequence

from firmware_host.language import tr
from firmware_host.table.config import TableConfig
from firmware_host.table.dial import Dial
from firmware_host.table.effects import Effect, Save
from firmware_host.table.gestures import Gestures
from firmware_host.table.match.match import Match
from firmware_host.table.scene import Pages, Scene
from firmware_host.table.view import Picture


class Stage:
    def __init__(
        self, config: TableConfig, dial: Dial, now: float, usual_scene: Callable[[], Scene]
    ) -> None:
        self.config, self.dial, self.now = config, dial, now
        self.scene = Scene()
        self.scene_number = 0
        self.shown_at = now
        self.gestures = Gestures()
        self.effects: list[Effect] = []
        self.reader_working: bool | None = None  # None has no reader to miss
        self.is_saving = True
        self.switched_off = False
        self._usual_scene = usual_scene

    def open(self, scene: Scene) -> None:
        self.scene, self.shown_at = scene, self.now
        self.scene_number += 1
        scene.refresh()
        self.gestures.spend()  # a press belongs to the scene that it began in

    def carry_on(self) -> None:
        """Go back to the game's prompt, or to the first menu if there is no game."""
        self.open(self._usual_scene())

    def show_afresh(self) -> None:
        """The game reads differently. A menu that is open over it stays so."""
        if self.scene.shows_play:
            self.carry_on()

    def tell(self, pages: Sequence[Picture]) -> None:
        self.open(Pages(pages, self.carry_on, tr("go on")))

    def request(self, effect: Effect) -> None:
        self.effects.append(effect)

    def save(self, match: Match) -> None:
        self.request(Save(match))
