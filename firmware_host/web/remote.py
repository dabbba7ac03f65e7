"""The box as the page handles it: frozen snapshots come out, and inputs are posted in."""

import time
from collections.abc import Callable

from PIL import Image

from firmware_host.daemon.box import Box
from firmware_host.daemon.snapshot import Snapshot
from firmware_host.errors import BadInput
from firmware_host.language import tr
from firmware_host.rules.answers import check_faces
from firmware_host.rules.seats import split_names
from firmware_host.table.inputs import Edge, Input, NewGame, PressLost, Reading
from firmware_host.table.view import Brightness


class RemoteControl:
    """For a real box. The simulator's adds plugs, mock pins and an emulated panel."""

    def __init__(self) -> None:
        self.on_change: Callable[[], None] = lambda: None  # called from any thread
        self.snapshot: Snapshot | None = None  # None without power
        self.clock: Callable[[], float] = time.monotonic  # the one that snapshots go by
        self.plugs: dict[str, bool] = {}  # those that the page can pull, and whether each is in
        self._post: Callable[[Input], None] = lambda _happening: None

    def attach(self, box: Box) -> None:
        """Call this before the box's loop starts."""
        self._post, self.clock = box.post, box.clock
        box.watchers.append(self._watch)

    def panel(self, snapshot: Snapshot) -> tuple[Image.Image, Brightness]:
        """What is on the OLED's glass. A real one cannot be read back."""
        return snapshot.frame.image, snapshot.view.brightness

    def push(self, *, down: bool) -> None:
        self._post(Edge(down))

    def void_press(self) -> None:
        self._post(PressLost())
        self.push(down=False)

    def throw(self, faces: tuple[int, ...]) -> None:
        check_faces(faces)
        self._powered()
        self._post(Reading(faces))

    def start(self, game: str, typed: str) -> None:
        rules = self._powered().config.offer(game).rules
        names = split_names(typed)
        if len(names) == 1 < rules.min_players:
            raise BadInput(tr("Name at least two players, with commas between: Ann, Ben"))
        self._post(NewGame(game, rules.seating(names).names))

    def set_plug(self, plug: str, *, is_in: bool) -> None:
        raise BadInput(tr("That can only be unplugged by hand."))

    def _watch(self, snapshot: Snapshot | None) -> None:
        self.snapshot = snapshot
        self.on_change()

    def _powered(self) -> Snapshot:
        if (snapshot := self.snapshot) is None:
            raise BadInput(tr("The box has no power. Plug it in."))
        return snapshot
