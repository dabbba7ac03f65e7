"""The browsers that are connected: keeping each up to date, and replying to what it asks.

All of this runs in the server's thread. Each browser has its own sender, which skips to the
newest state, so a slow one holds up nobody.
"""

import asyncio
import logging
import time
from contextlib import suppress
from math import inf

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from firmware_host.daemon.snapshot import Snapshot
from firmware_host.errors import BadInput, GameFault
from firmware_host.games.registry import blame
from firmware_host.language import tr
from firmware_host.table.match.reveal import FRAME
from firmware_host.web import requests
from firmware_host.web.access import Access, only_watching
from firmware_host.web.big_screen import Part
from firmware_host.web.clerk import Clerk
from firmware_host.web.parts import box_parts, guests_parts, watchers_parts
from firmware_host.web.remote import RemoteControl

log = logging.getLogger(__name__)

MOST_BROWSERS = 64
MOST_FROM_ONE_DEVICE = 8
MOST_REQUESTS_A_SECOND = 50
LONGEST_FROM_A_WATCHER = 8192
HEAD_START = 0.005  # for the OLED's thread, which would otherwise wait while a change is encoded
TRY_LATER = 1013  # a WebSocket's closing code


class Browser:
    def __init__(self, address: str, *, may_play: bool) -> None:
        self.address, self.may_play = address, may_play
        self.own: Part = {}  # for this browser alone, and sent once
        self.has_news = asyncio.Event()

    def tell(self, **own: object) -> None:
        self.own |= own
        self.has_news.set()

    def reply(self, id: str, reply: Part) -> None:
        self.tell(replies=self.own.get("replies", {}) | {id: reply})


class Browsers:
    def __init__(self, remote: RemoteControl, access: Access, clerk: Clerk) -> None:
        self._remote, self._access = remote, access
        self._connected: set[Browser] = set()
        self._changed = asyncio.Event()
        self._clerk = clerk
        self._blamed = ""  # the slip that keeps a game from being shown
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
        browser.own = {"may_play": is_here}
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
        self._update(box_parts(self._remote, snapshot, now))
        try:
            self._update(guests_parts(self._remote, snapshot))
            self._blamed = ""
        except (Exception, SystemExit) as slip:
            self._update(guests_parts(self._remote, None))
            self._blame(snapshot, slip if isinstance(slip, Exception) else RuntimeError("it exits"))
        veil = {name: _member(name, value) for name, value in watchers_parts(snapshot).items()}
        self._for_watchers = self._for_players | veil
        return snapshot.listens_at - now if snapshot and snapshot.listens_at > now else inf

    def _update(self, parts: Part) -> None:
        for name, value in parts.items():
            if name not in self._values or value != self._values[name]:
                self._for_players[name], self._values[name] = _member(name, value), value

    def _blame(self, snapshot: Snapshot | None, slip: Exception) -> None:
        """The box takes a guest's game off the table. Whosever slip it is, the server goes on."""
        game = snapshot.game if snapshot else None
        fault = blame(snapshot.settings, game.kind, slip) if snapshot and game else None
        said = f"{fault} in {snapshot.view.scene}" if snapshot and fault else str(slip)
        if said != self._blamed:
            self._blamed = said
            if fault:
                self._remote.post(fault)
            else:
                log.error("not on the page: %s", slip, exc_info=not isinstance(slip, GameFault))

    async def _send(self, browser: Browser, socket: WebSocket) -> None:
        sent: dict[str, str] = {}
        with suppress(WebSocketDisconnect, RuntimeError):  # it has gone, as `_listen` will find
            while await browser.has_news.wait():
                browser.has_news.clear()
                parts = self._for_players if browser.may_play else self._for_watchers
                members = [member for name, member in parts.items() if sent.get(name) != member]
                members += [_member(name, value) for name, value in browser.own.items()]
                sent, browser.own = dict(parts), {}
                if members:
                    await socket.send_text(f"{{{','.join(members)}}}")

    async def _listen(self, browser: Browser, socket: WebSocket) -> None:
        second, asked = 0, 0
        while (message := await socket.receive())["type"] == "websocket.receive":
            now = int(time.monotonic())
            second, asked = now, asked + 1 if now == second else 1
            text = message.get("text") or ""
            is_too_long = len(text) > LONGEST_FROM_A_WATCHER and not browser.may_play
            if asked > MOST_REQUESTS_A_SECOND or is_too_long:
                return
            id = requests.id_of(text)
            try:
                reply = await self._grant(browser, id, requests.read(text))
            except BadInput as error:
                reply = {"refused": str(error)}
            if id:
                browser.reply(id, reply)

    async def _grant(self, browser: Browser, id: str, request: requests.Request) -> Part:
        match request:
            case requests.Ping():
                browser.tell(pong=True)
            case requests.Pair(pin, token):
                token = self._access.token_for(pin, browser.address) if pin else token
                if self._access.accepts(token):
                    browser.may_play = True
                    browser.tell(may_play=True, token=token)
            case _ if not browser.may_play:
                raise BadInput(only_watching())
            case _:
                reply = await self._clerk.reply(id, request)
                self._encode()  # so that the outcome goes with the reply, or before it
                return reply
        return {}


def _member(name: str, value: object) -> str:
    return f'"{name}":{msgspec.json.encode(value).decode()}'
