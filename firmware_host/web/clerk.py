"""Doing what a player's browser asks, once, and giving the reply when the box has acted."""

import asyncio
import logging
from collections.abc import AsyncIterable, Awaitable, Callable
from functools import partial
from pathlib import Path

import msgspec

from firmware_host.errors import BadInput, GameFault
from firmware_host.language import tr
from firmware_host.table.effects import TellTime
from firmware_host.table.inputs import Meant, NewGame, Resume, Touched, Typed
from firmware_host.table.match.past import Played
from firmware_host.table.menus.forget_menu import out_of_reach
from firmware_host.table.menus.players_menu import MayBeOnePerson
from firmware_host.table.menus.starting import who
from firmware_host.table.roster import Roster
from firmware_host.web import owner, requests
from firmware_host.web.big_screen import Part
from firmware_host.web.desk import Desk, champions_lists
from firmware_host.web.remote import RemoteControl, Result, aside
from firmware_host.web.shelves import SavedMeanwhile

log = logging.getLogger(__name__)

MOST_REMEMBERED = 1000  # replies


class Clerk:
    def __init__(self, remote: RemoteControl) -> None:
        self._remote = remote
        self._replies: dict[str, asyncio.Task[Part]] = {}  # by id, to those that change things
        self._adjusting = asyncio.Lock()
        self._backups = owner.Backups(remote, self._adjusting)

    async def reply(self, id: str, request: requests.Request) -> Part:
        if not id or isinstance(request, requests.Look | requests.Past):
            return await self._outcome(self._grant(request))
        if id not in self._replies:
            self._replies[id] = asyncio.create_task(self._outcome(self._grant(request)))
            if len(self._replies) > MOST_REMEMBERED:
                del self._replies[next(iter(self._replies))]
        return await self._replies[id]

    async def back_up(self, file: Path) -> Part:
        return await self._outcome(self._backups.make(file))

    async def receive_backup(self, name: str, content: AsyncIterable[bytes]) -> Part:
        """The reply is a question, with the ticket that agrees to it."""
        return await self._outcome(self._backups.receive(name, content))

    async def _outcome(self, granting: Awaitable[Part | None]) -> Part:
        try:
            reply = await granting or {}
            msgspec.json.encode(reply)  # now, while a guest's words that will not go can be refused
            return reply
        except MayBeOnePerson as question:
            return {"question": str(question)}
        except SavedMeanwhile as question:
            return {"question": str(question), "version": question.version}
        except (BadInput, GameFault) as refusal:
            return {"refused": str(refusal)}
        except Exception:
            log.exception("a page's request failed")
            return {"refused": tr("The box could not do that. Its log says why.")}

    async def _grant(self, request: requests.Request) -> Part | None:
        remote = self._remote
        match request:
            case requests.Recall():
                raise BadInput(tr("The box did not confirm that. Look, and try again."))
            case requests.Tap(scene):
                await remote.ask(Meant("tap", scene))
            case requests.Hold(scene):
                await remote.ask(Meant("hold", scene))
            case requests.Touch(choice, scene):
                await remote.ask(Touched(choice, scene))
            case requests.Type(text, scene):
                await remote.ask(Typed(text, scene))
            case requests.Throw(faces, scene):
                await remote.throw(faces, scene)
            case requests.Reseat(change):
                await remote.ask(change)
            case requests.BringBack(game):
                await self._bring_back(game)
            case requests.Connect(plug, is_in):
                remote.set_plug(plug, is_in=is_in)
            case requests.Start():
                return await self._start(request)
            case requests.TellTime(now):
                await remote.ask(TellTime(now))
            case requests.Champions():
                return {"lists": await self._from_the_past(champions_lists)}
            case requests.Forgettable():
                return await self._from_the_past(owner.forgettable)
            case requests.Strike(wish, agreed=False):
                return {"question": await self._from_the_past(partial(owner.forget_question, wish))}
            case requests.Strike(wish):
                await remote.ask(wish, is_slow=True)
                return {"said": out_of_reach(wish, remote.powered().settings.players)}
            case requests.PutBack(ticket):
                return await self._backups.restore(ticket)
            case _ if isinstance(request, requests.Look):
                return await aside((await self._desk()).answer, request)
            case _ if isinstance(request, requests.Adjust):
                return await self._adjust(request)
        return None

    async def _start(self, request: requests.Start) -> Part:
        """The reply may be a question. If nobody is ticked, the box asks how many play."""
        await self._remote.load(request.game)
        snapshot, boxes = self._remote.powered(), int(bool(request.box))
        offer, names = snapshot.config.offer(request.game), snapshot.config.names
        if names and len(names) + boxes < (least := offer.rules.min_players):
            needs = tr("{game} needs {least} players. Tick or add someone.")
            raise BadInput(needs.format(game=offer.rules.titled(), least=least))
        if names or (boxes and not offer.has_player):
            offer.seated(names, boxes)
        id, left = snapshot.at_stake.get(request.game, ("", None))
        if left and id != request.agreed:
            unfinished = tr("{game} with {names} is not finished.")
            question = unfinished.format(game=left.titled(), names=who(left.seats.names))
            return {"question": question, "game": id}
        if boxes and request.box != snapshot.settings.box_strength:
            await self._adjust(requests.Set("box_strength", request.box))
        players = len(names) or None
        await self._remote.ask(
            NewGame(request.game, players, boxes, by_a_person=True, puts_down=request.agreed)
        )
        return {}

    async def _bring_back(self, game: str) -> None:
        scene = self._remote.powered().view.scene
        await self._remote.ask(Resume(game))
        if self._remote.powered().view.scene == scene:
            raise BadInput(tr("That game cannot be brought back."))

    async def _from_the_past(self, count: Callable[[list[Played], Roster], Result]) -> Result:
        games = await self._remote.played()
        return await aside(count, games, self._remote.powered().config.roster)

    async def _desk(self) -> Desk:
        await self._remote.load_every_game()
        return await aside(Desk, self._remote.powered(), self._remote.state)

    async def _adjust(self, request: requests.Adjust) -> Part:
        """One at a time, and each waits for the box, so that the next builds on it."""
        async with self._adjusting:
            desk = await self._desk()
            await self._remote.ask(adjustment := await aside(desk.adjustment, request))
            return await aside(desk.receipt, adjustment)
