"""The browsers that are connected: keeping each up to date, and doing what they ask.

All of this runs in the server's thread. Each browser has its own sender, which skips to the
newest state, so a slow one holds up nobody.
"""

import asyncio
from contextlib import suppress
from math import inf

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from firmware_host.errors import BadInput
from firmware_host.games.registry import blame
from firmware_host.language import tr
from firmware_host.table.effects import CountWins, LoadGames
from firmware_host.table.inputs import Meant, Resume, Touched
from firmware_host.table.match.reveal import FRAME
from firmware_host.web import requests
from firmware_host.web.access import Access
from firmware_host.web.big_screen import Part
from firmware_host.web.desk import Desk
from firmware_host.web.parts import page_parts, watchers_parts
from firmware_host.web.remote import RemoteControl

MOST_BROWSERS = 64
MOST_FROM_ONE_DEVICE = 8
MOST_REQUESTS_A_SECOND = 50
LONGEST_FROM_A_WATCHER = 8192
HEAD_START = 0.005  # for the OLED's thread, which would otherwise wait while a change is encoded
TRY_LATER = 1013  # a WebSocket's closing code


class Browser:
    def __init__(self, address: str, *, may_play: bool) -> None:
        self.address, self.may_play = address, may_play
        self.reply: Part = {}  # for this browser alone, and sent once
        self.has_news = asyncio.Event()

    def tell(self, **reply: object) -> None:
        self.reply |= reply
        self.has_news.set()


class Browsers:
    def __init__(self, remote: RemoteControl, access: Access) -> None:
        self._remote, self._access = remote, access
        self._connected: set[Browser] = set()
        self._changed = asyncio.Event()
        self._adjusting = asyncio.Lock()
        self._blamed = ""  # the seed of a guest's game that could not be shown
        self._values: Part = {}
        self._for_players: dict[str, str] = {}
        self._for_watchers: dict[str, str] = {}

    async def follow_box(self) -> None:
        loop = asyncio.get_running_loop()

        def on_change() -> None:
            if self._connected:
                with suppress(RuntimeError):  # the server has stopped
                    loop.call_soon_threadsafe(self._changed.set)

        self._remote.on_change = on_change
        while True:
            self._changed.clear()
            stale_in = self._encode()
            for browser in self._connected:
                browser.has_news.set()
            await asyncio.sleep(FRAME)
            with suppress(TimeoutError):
                async with asyncio.timeout(None if stale_in == inf else stale_in - FRAME):
                    await self._changed.wait()
            await asyncio.sleep(HEAD_START)

    async def admit(self, socket: WebSocket) -> None:
        address = socket.client.host if socket.client else ""
        is_here = address == socket.scope["server"][0]
        await socket.accept()
        siblings = 0 if is_here else sum(other.address == address for other in self._connected)
        if len(self._connected) >= MOST_BROWSERS or siblings >= MOST_FROM_ONE_DEVICE:
            await socket.close(TRY_LATER, tr("The box has too many watchers."))
            return
        browser = Browser(address, may_play=is_here)
        browser.reply = {"may_play": is_here}
        self._connected.add(browser)
        self._changed.set()
        sender = asyncio.create_task(self._send(browser, socket))
        try:
            await self._listen(browser, socket)
        finally:
            self._connected.remove(browser)
            sender.cancel()

    def _encode(self) -> float:
        """Encode what has changed, once for everyone. Returns the seconds that it holds for."""
        snapshot, now = self._remote.snapshot, self._remote.clock()
        try:
            for name, value in page_parts(self._remote, snapshot, now).items():
                if name not in self._values or value != self._values[name]:
                    self._values[name], self._for_players[name] = value, _member(name, value)
        except Exception as error:
            game = snapshot and snapshot.game
            if not (snapshot and game and (fault := blame(snapshot.settings, game.kind, error))):
                raise
            if snapshot.showing and snapshot.showing.seed != self._blamed:
                self._blamed = snapshot.showing.seed
                self._remote.post(fault)
        else:
            self._blamed = ""
        veil = {name: _member(name, value) for name, value in watchers_parts(snapshot).items()}
        self._for_watchers = self._for_players | veil
        return snapshot.listens_at - now if snapshot and snapshot.listens_at > now else inf

    async def _send(self, browser: Browser, socket: WebSocket) -> None:
        sent: dict[str, str] = {}
        with suppress(WebSocketDisconnect, RuntimeError):  # it has gone, as `_listen` will find
            while await browser.has_news.wait():
                browser.has_news.clear()
                parts = self._for_players if browser.may_play else self._for_watchers
                members = [member for name, member in parts.items() if sent.get(name) != member]
                members += [_member(name, value) for name, value in browser.reply.items()]
                sent, browser.reply = dict(parts), {}
                if members:
                    await socket.send_text(f"{{{','.join(members)}}}")

    async def _listen(self, browser: Browser, socket: WebSocket) -> None:
        second, asked = 0, 0
        while (message := await socket.receive())["type"] == "websocket.receive":
            now = int(self._remote.clock())
            second, asked = now, asked + 1 if now == second else 1
            text = message.get("text") or ""
            is_too_long = len(text) > LONGEST_FROM_A_WATCHER and not browser.may_play
            if asked > MOST_REQUESTS_A_SECOND or is_too_long:
                return
            try:
                await self._grant(browser, requests.read(text))
            except BadInput as error:
                browser.tell(refused=str(error))

    async def _grant(self, browser: Browser, request: requests.Request) -> None:
        match request:
            case requests.Ping():
                browser.tell(pong=True)
            case requests.Pair(pin, token):
                token = self._access.token_for(pin, browser.address) if pin else token
                if self._access.accepts(token):
                    browser.may_play = True
                    browser.tell(may_play=True, token=token)
            case _ if not browser.may_play:
                raise BadInput(tr("You are watching. To play, enter the PIN from the box's menu."))
            case requests.Tap(scene):
                self._remote.post(Meant("tap", scene))
            case requests.Hold(scene):
                self._remote.post(Meant("hold", scene))
            case requests.Touch(index, scene):
                self._remote.post(Touched(index, scene))
            case requests.Throw(faces, scene):
                self._remote.throw(faces, scene)
                browser.tell(thrown=scene)
            case requests.Start(game, players, agreed):
                browser.tell(**self._remote.start(game, players, agreed))
            case requests.Typing(players):
                self._remote.expect(players)
            case requests.BringBack(id):
                self._remote.post(Resume(id))
            case requests.Connect(plug, is_in):
                self._remote.set_plug(plug, is_in=is_in)
            case _ if isinstance(request, requests.Look):
                browser.tell(**await self._look(request))
            case _ if isinstance(request, requests.Adjust):
                browser.tell(**await self._adjust(request))

    async def _desk(self) -> Desk:
        snapshot = self._remote.powered()
        if unloaded := snapshot.config.more_games.keys() - snapshot.settings.of_game.keys():
            await self._remote.ask(LoadGames(tuple(unloaded)))
        return await asyncio.to_thread(Desk, self._remote.powered(), self._remote.state)

    async def _look(self, request: requests.Look) -> Part:
        if isinstance(request, requests.Overview) and (
            request.recount or self._remote.powered().champions is None
        ):
            self._remote.post(CountWins())
        return await asyncio.to_thread((await self._desk()).answer, request)

    async def _adjust(self, request: requests.Adjust) -> Part:
        """One at a time, and each waits for the box, so that the next builds on it."""
        async with self._adjusting:
            desk = await self._desk()
            await self._remote.ask(adjustment := await asyncio.to_thread(desk.adjustment, request))
            return await asyncio.to_thread(desk.receipt, adjustment)


def _member(name: str, value: object) -> str:
    return f'"{name}":{msgspec.json.encode(value).decode()}'
