"""The box as the page handles it: frozen snapshots come out, and inputs are posted in."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from PIL import Image

from firmware_host.daemon.box import Box, Request
from firmware_host.daemon.snapshot import Snapshot
from firmware_host.errors import BadInput
from firmware_host.games.registry import with_more_games
from firmware_host.language import tr
from firmware_host.rules.game import Game
from firmware_host.rules.prompts import Over
from firmware_host.table.effects import LoadGames, ReadPast
from firmware_host.table.inputs import Thrown
from firmware_host.table.match.past import Played
from firmware_host.table.view import Brightness

LONGEST_WAIT = 30.0  # for a reply, which an SD card can hold up for well over ten seconds

Result = TypeVar("Result")


class RemoteControl:
    """For a real box. The simulator's adds plugs and an emulated panel."""

    def __init__(self) -> None:
        self.on_change: Callable[[], None] = lambda: None  # called from any thread
        self.snapshot: Snapshot | None = None  # None without power
        self.clock: Callable[[], float] = time.monotonic  # the one that snapshots go by
        self.wall_clock: Callable[[], float] = time.time
        self.plugs: dict[str, bool] = {}  # those that the page can pull, and whether each is in
        self._box: Box | None = None
        self.state: Path | None = None  # the box's folder
        self.edition = 0  # goes up whenever the box's set-up or its champions change
        self._waiting: set[Future[BadInput | None]] = set()

    def attach(self, box: Box) -> None:
        """Call this before the box's loop starts."""
        self._box, self.clock, self.state = box, box.clock, box.journal.files.folder
        self.wall_clock = box.journal.wall_clock.now
        box.watchers.append(self._watch)

    def post(self, request: Request) -> None:
        if self._box:
            self._box.post(request)

    async def ask(self, request: Request, *, is_slow: bool = False) -> None:
        """Returns once the box has acted, and raises BadInput if it would not."""
        replied: Future[BadInput | None] = Future()
        self._waiting.add(replied)
        try:
            self.powered()
            assert self._box is not None
            self._box.post(request, reply=partial(_settle, replied))
            patience = None if is_slow else LONGEST_WAIT
            refusal = await asyncio.wait_for(asyncio.wrap_future(replied), patience)
        except TimeoutError:
            refusal = BadInput(tr("The box did not confirm that. Look, and try again."))
        finally:
            self._waiting.remove(replied)
        if refusal:
            raise refusal

    async def played(self) -> list[Played]:
        games: list[Played] = []
        await self.ask(ReadPast(games.extend))
        return games

    async def load(self, *games: str) -> None:
        """Their files are run here, so that the loop only has to list them."""
        snapshot = self.powered()
        if new := {*games} & snapshot.config.more_games.keys() - snapshot.settings.of_game.keys():
            await aside(with_more_games, snapshot.settings, new)
            await self.ask(LoadGames(tuple(new)))

    async def load_every_game(self) -> None:
        await self.load(*self.powered().config.more_games)

    def panel(self, snapshot: Snapshot) -> tuple[Image.Image, Brightness]:
        """What is on the OLED's glass. A real one cannot be read back."""
        return snapshot.frame.image, snapshot.view.brightness

    async def throw(self, faces: tuple[int, ...], scene: int) -> None:
        await self.ask(Thrown(faces, scene))

    def set_plug(self, plug: str, *, is_in: bool) -> None:
        raise BadInput(tr("That can only be unplugged by hand."))

    def _watch(self, snapshot: Snapshot | None) -> None:
        before, self.snapshot = self.snapshot, snapshot
        if not (before and snapshot and _is_set_up_alike(before, snapshot)):
            self.edition += 1
        for replied in self._waiting.copy() if snapshot is None else ():
            _settle(replied, BadInput(tr("The box has no power. Plug it in.")))
        self.on_change()

    def powered(self) -> Snapshot:
        if (snapshot := self.snapshot) is None:
            raise BadInput(tr("The box has no power. Plug it in."))
        return snapshot


async def aside(work: Callable[..., Result], *arguments: object) -> Result:
    """In another thread, since it reads files or runs a guest's code."""

    def attempt() -> Result:
        try:
            return work(*arguments)
        except SystemExit as error:  # which would end the server
            raise RuntimeError("a game asked to exit") from error

    return await asyncio.to_thread(attempt)


def _settle(replied: Future[BadInput | None], refusal: BadInput | None) -> None:
    with suppress(InvalidStateError):  # it has been given up
        replied.set_result(refusal)


def _is_set_up_alike(one: Snapshot, other: Snapshot) -> bool:
    return one.config is other.config and _result(one) == _result(other)


def _result(snapshot: Snapshot) -> Game | None:
    """A finished game, which the champions follow."""
    game = snapshot.game
    return game if game and isinstance(game.prompt(), Over) else None
