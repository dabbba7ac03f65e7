"""The web server: the page's few files, and one WebSocket. Neither is an interface to script."""

import asyncio
import socket
from concurrent.futures import Future, InvalidStateError
from contextlib import ExitStack, suppress
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Mount, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import Scope
from starlette.websockets import WebSocket

from firmware_host.language import tr
from firmware_host.web import probes
from firmware_host.web.access import Access
from firmware_host.web.browsers import Browsers
from firmware_host.web.connections import FileConnection, LiveConnection
from firmware_host.web.remote import RemoteControl
from firmware_host.web.shelves import LARGEST_FILE

LONGEST_MESSAGE = 2 * LARGEST_FILE
# To an old browser, 'self' does not cover the page's own WebSocket.
POLICY = "default-src 'self'; connect-src ws://{host}; base-uri 'none'; frame-ancestors 'none'"
HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class Server:
    def __init__(self, remote: RemoteControl, access: Access) -> None:
        self._access = access
        self._browsers = Browsers(remote, access)
        config = uvicorn.Config(
            Starlette(routes=[WebSocketRoute("/live", self._live), Mount("/", _PageFiles(access))]),
            http=FileConnection,
            ws=LiveConnection,
            ws_max_size=LONGEST_MESSAGE,
            ws_per_message_deflate=False,  # it would be done again for every watcher
            backlog=128,  # this many can be accepted in one go, before any is counted
            proxy_headers=False,
            lifespan="off",
            log_config=None,
            log_level="error",
            timeout_graceful_shutdown=1,
        )
        self._uvicorn = _SleepingUvicorn(config)

    def run(self, *listeners: socket.socket) -> None:
        with ExitStack() as opened:
            asyncio.run(self._serve([opened.enter_context(listener) for listener in listeners]))

    def stop(self) -> None:
        """Safe from any thread, even before `run`."""
        with suppress(InvalidStateError):  # it has stopped already
            self._uvicorn.told_to_stop.set_result(None)

    async def _serve(self, listeners: list[socket.socket]) -> None:
        async with asyncio.TaskGroup() as tasks:
            following = tasks.create_task(self._browsers.follow_box())
            await self._uvicorn.serve(listeners)
            following.cancel()

    async def _live(self, socket: WebSocket) -> None:
        headers = socket.headers
        if self._access.is_our_page(headers.get("host", ""), headers.get("origin", "")):
            await self._browsers.admit(socket)
        else:
            await socket.close()


class _PageFiles(StaticFiles):
    def __init__(self, access: Access) -> None:
        super().__init__(directory=Path(__file__).with_name("page"), html=True)
        self._access = access

    async def get_response(self, path: str, scope: Scope) -> Response:
        if not self._access.is_our_host(host := Headers(scope=scope).get("host", "")):
            refusal = PlainTextResponse("Open the box by its address or its own name.", 403)
            return probes.answer(path) or refusal
        if path == "too-old":  # a browser is sent here if it cannot run even the plain view
            cure = tr("This browser is too old for the page. Use one from 2020 or later.")
            response: Response = PlainTextResponse(cure)
        else:
            response = await super().get_response(path, scope)
        response.headers.update(HEADERS | {"Content-Security-Policy": POLICY.format(host=host)})
        return response


class _SleepingUvicorn(uvicorn.Server):
    """uvicorn's own loop wakes ten times a second, to see whether it should stop."""

    def __init__(self, config: uvicorn.Config) -> None:
        super().__init__(config)
        self.told_to_stop: Future[None] = Future()

    async def main_loop(self) -> None:
        await asyncio.wrap_future(self.told_to_stop)
