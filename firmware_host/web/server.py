"""The web server: the page's few files, one WebSocket, and backups. None is for scripts."""

import asyncio
import socket
from concurrent.futures import Future, InvalidStateError
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

import uvicorn
from starlette.applications import Starlette
from starlette.background import BackgroundTask
from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import Scope
from starlette.websockets import WebSocket

from firmware_host.journal.wall_clock import as_date
from firmware_host.language import tr
from firmware_host.web import probes
from firmware_host.web.access import Access, only_watching
from firmware_host.web.browsers import Browsers
from firmware_host.web.clerk import Clerk
from firmware_host.web.connections import FileConnection, LiveConnection
from firmware_host.web.remote import RemoteControl
from firmware_host.web.shelves import LARGEST_FILE

LONGEST_MESSAGE = 2 * LARGEST_FILE
# To an old browser, 'self' does not cover the page's own WebSocket.
POLICY = (
    "default-src 'self'; connect-src 'self' ws://{host}; base-uri 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class Server:
    def __init__(self, remote: RemoteControl, access: Access) -> None:
        self._remote, self._access, self._clerk = remote, access, Clerk(remote)
        self._browsers = Browsers(remote, access, self._clerk)
        routes = [
            WebSocketRoute("/live", self._live),
            Route("/backup", self._backup, methods=["POST"]),
            Route("/restore", self._restore, methods=["POST"]),
            Mount("/", _PageFiles(access)),
        ]
        config = uvicorn.Config(
            Starlette(routes=routes),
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

    async def _backup(self, request: Request) -> Response:
        if not self._is_from_a_player(request):
            return JSONResponse({"refused": only_watching()}, 403)
        scratch = TemporaryDirectory()
        file = Path(scratch.name, f"tablebox-{as_date(self._remote.wall_clock())[:10]}.zip")
        reply, tidy = await self._clerk.back_up(file), BackgroundTask(scratch.cleanup)
        if "refused" in reply:
            return JSONResponse(reply, background=tidy)
        headers = {"File-Name": file.name, "Said": quote(reply["said"])}
        return FileResponse(file, headers=headers, media_type="application/zip", background=tidy)

    async def _restore(self, request: Request) -> Response:
        if not self._is_from_a_player(request):
            return JSONResponse({"refused": only_watching()}, 403)
        name = request.query_params.get("name", "")
        return JSONResponse(await self._clerk.receive_backup(name, request.stream()))

    def _is_from_a_player(self, request: Request) -> bool:
        headers, access = request.headers, self._access
        is_here = request.client is not None and request.client.host == request.scope["server"][0]
        is_paired = is_here or access.accepts(headers.get("token", ""))
        return is_paired and access.is_our_page(headers.get("host", ""), headers.get("origin", ""))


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
