"""The box as the page handles it: frozen snapshots come out, and inputs are posted in."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path

from PIL import Image

from firmware_host.daemon.box import Box, Request
from firmware_host.daemon.snapshot import Snapshot
from firmware_host.errors import BadInput
from firmware_host.language import listed, tr
from firmware_host.rules.answers import check_faces
from firmware_host.rules.seats import clean_names, split_names
from firmware_host.table.inputs import Expected, NewGame, Reading
from firmware_host.table.view import Brightness

LONGEST_WAIT = 30.0  # for a reply, which an SD card can hold up for well over ten seconds


class RemoteControl:
    """For a real box. The simulator's adds plugs and an emulated panel."""

    def __init__(self) -> None:
        self.on_change: Callable[[], None] = lambda: None  # called from any thread
        self.snapshot: Snapshot | None = None  # None without power
        self.clock: Callable[[], float] = time.monotonic  # the one that snapshots go by
        self.plugs: dict[str, bool] = {}  # those that the page can pull, and whether each is in
        self._box: Box | None = None
        self.state: Path | None = None  # the box's folder
        self.edition = 0  # goes up whenever the box's set-up or its champions change

    def attach(self, box: Box) -> None:
        """Call this before the box's loop starts."""
        self._box, self.clock, self.state = box, box.clock, box.journal.files.folder
        box.watchers.append(self._watch)

    def post(self, request: Request) -> None:
        if self._box:
            self._box.post(request)

    async def ask(self, request: Request) -> None:
        """Returns once the box has acted, and raises BadInput if it would not."""
        replied: Future[BadInput | None] = Future()
        replied.set_running_or_notify_cancel()  # so that a late reply finds it open
        self.powered()
        assert self._box is not None
        self._box.post(request, reply=replied.set_result)
        try:
            refusal = await asyncio.wait_for(asyncio.wrap_future(replied), LONGEST_WAIT)
        except TimeoutError:
            refusal = BadInput(tr("The box did not answer. Try again."))
        if refusal:
            raise refusal

    def panel(self, snapshot: Snapshot) -> tuple[Image.Image, Brightness]:
        """What is on the OLED's glass. A real one cannot be read back."""
        return snapshot.frame.image, snapshot.view.brightness

    def throw(self, faces: tuple[int, ...], scene: int) -> None:
        check_faces(faces)
        if scene != self.powered().view.scene:
            raise BadInput(tr("The game has moved on, so those dice were not scored."))
        self.post(Reading(faces, typed=True))

    def start(self, game: str, typed: str, agreed: str) -> dict[str, object]:
        """The reply may be a question, to be agreed to by its id. With no names, the box asks."""
        snapshot = self.powered()
        rules, roster = snapshot.config.offer(game).rules, snapshot.config.roster
        names = _names(snapshot, typed)
        if 0 < len(names) < rules.min_players == 2:
            raise BadInput(tr("Name at least two players, with commas between: Ann, Ben"))
        players = rules.seating(names).names if names else None
        roster.seating(players or ()).following(roster)
        id, left = snapshot.at_stake.get(game, ("", None))
        if left and id != agreed:
            question = tr(
                "{game} with {names} is not finished.",
                game=left.titled(),
                names=listed(left.seats.names),
            )
            return {"confirm": {"question": question, "id": id}}
        self.post(NewGame(game, players, by_a_person=True, puts_down=agreed))
        return {"started": True}

    def expect(self, typed: str) -> None:
        with suppress(BadInput):  # half typed: "Anna, Anna" may become "Anna, Annabel"
            self.post(Expected(clean_names(_names(self.powered(), typed))))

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


def _names(snapshot: Snapshot, typed: str) -> tuple[str, ...]:
    seated = snapshot.game.seats.names if snapshot.game else ()
    return split_names(typed, [*snapshot.config.roster.names, *seated])


def _is_set_up_alike(one: Snapshot, other: Snapshot) -> bool:
    return one.config is other.config and one.champions == other.champions
