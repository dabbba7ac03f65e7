"""The box as the page handles it: frozen snapshots come out, and inputs are posted in."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PIL import Image

from firmware_host.daemon.box import Box
from firmware_host.daemon.snapshot import Snapshot
from firmware_host.errors import BadInput
from firmware_host.language import listed, tr
from firmware_host.rules.answers import check_faces
from firmware_host.rules.game import Game
from firmware_host.rules.seats import clean_names, split_names
from firmware_host.table.effects import Effect
from firmware_host.table.inputs import Expected, Input, NewGame, Reading
from firmware_host.table.view import Brightness


class RemoteControl:
    """For a real box. The simulator's adds plugs and an emulated panel."""

    def __init__(self) -> None:
        self.on_change: Callable[[], None] = lambda: None  # called from any thread
        self.snapshot: Snapshot | None = None  # None without power
        self.clock: Callable[[], float] = time.monotonic  # the one that snapshots go by
        self.plugs: dict[str, bool] = {}  # those that the page can pull, and whether each is in
        self.post: Callable[[Input | Effect], None] = lambda _happening: None
        self.state: Path | None = None  # the box's folder
        self.edition = 0  # goes up whenever the box's set-up or its champions change

    def attach(self, box: Box) -> None:
        """Call this before the box's loop starts."""
        self.post, self.clock, self.state = box.post, box.clock, box.journal.files.folder
        box.watchers.append(self._watch)

    def panel(self, snapshot: Snapshot) -> tuple[Image.Image, Brightness]:
        """What is on the OLED's glass. A real one cannot be read back."""
        return snapshot.frame.image, snapshot.view.brightness

    def throw(self, faces: tuple[int, ...], scene: int) -> None:
        check_faces(faces)
        if scene != self.powered().view.scene:
            raise BadInput(tr("The game has moved on, so those dice were not scored."))
        self.post(Reading(faces, typed=True))

    def start(self, game: str, typed: str, agreed: str) -> dict[str, object]:
        """The reply is a question that must first be agreed to, or else the way to undo this."""
        snapshot = self.powered()
        rules = snapshot.config.offer(game).rules
        names = split_names(typed)
        if len(names) < rules.min_players == 2:
            raise BadInput(tr("Name at least two players, with commas between: Ann, Ben"))
        new_game, undo = NewGame(game, rules.seating(names).names, remember=True), None
        if left := _left_unfinished(snapshot, rules):
            question = tr(
                "{game} with {names} is not finished.",
                game=left.title,
                names=listed(left.seats.names),
            )
            if question != agreed:
                return {"confirm": {"question": question, "kind": left.kind}}
            undo = {"kind": left.kind, "replaced": left.kind == rules.kind}
        self.post(new_game)
        return {"started": {"undo": undo}}

    def expect(self, typed: str) -> None:
        with suppress(BadInput):  # half typed: "Anna, Anna" may become "Anna, Annabel"
            self.post(Expected(clean_names(split_names(typed))))

    def set_plug(self, plug: str, *, is_in: bool) -> None:
        raise BadInput(tr("That can only be unplugged by hand."))

    def _watch(self, snapshot: Snapshot | None) -> None:
        before, self.snapshot = self.snapshot, snapshot
        if not (before and snapshot and _is_set_up_alike(before, snapshot)):
            self.edition += 1
        self.on_change()

    def powered(self) -> Snapshot:
        if (snapshot := self.snapshot) is None:
            raise BadInput(tr("The box has no power. Plug it in."))
        return snapshot


def _left_unfinished(snapshot: Snapshot, rules: type[Game]) -> Game | None:
    """The game that a new one would replace, or else take off the table."""
    by_kind = {game.kind: game for game in snapshot.unfinished}
    return by_kind.get(rules.kind, by_kind.get(snapshot.game.kind) if snapshot.game else None)


def _is_set_up_alike(one: Snapshot, other: Snapshot) -> bool:
    return one.config is other.config and one.champions == other.champions
