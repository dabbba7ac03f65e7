"""The web server: the page's few files, and one WebSocket. Neither is an interface to script."""

import asyncio
import socket
from importlib.resources import files
from pathlib import PurePath

import uvicorn
import wsproto  # noqa: F401  # uvicorn would miss it only once it was running
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket

from firmware_host.web.access import Access
from firmware_host.web.browsers import MOST_BROWSERS, Browsers
from firmware_host.web.remote import RemoteControl

LONGEST_MESSAGE = 8192
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class Server:
    def __init__(self, listener: socket.socket, remote: RemoteControl, access: Access) -> None:
        self._listener, self._access = listener, access
        self._browsers = Browsers(remote, access)
        self._files = {
            file.name: Response(file.read_bytes(), headers=HEADERS, media_type=kind)
            for file in files(__package__).joinpath("page").iterdir()
            if (kind := TYPES.get(PurePath(file.name).suffix))
        }
        routes = [WebSocketRoute("/live", self._live), Route("/{name:path}", self._file)]
        config = uvicorn.Config(
            Starlette(routes=routes),
            http="h11",
            ws="wsproto",
            ws_max_size=LONGEST_MESSAGE,
            ws_per_message_deflate=False,  # it would be done again for every watcher
            limit_concurrency=4 * MOST_BROWSERS,
            proxy_headers=False,
            server_header=False,
            lifespan="off",
            log_config=None,
            log_level="error",
            timeout_graceful_shutdown=1,
        )
        self._uvicorn = uvicorn.Server(config)

    def run(self) -> None:
        with self._listener:
            asyncio.run(self._serve())

    def stop(self) -> None:
        self._uvicorn.should_exit = True

    async def _serve(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            following = tasks.create_task(self._browsers.follow_box())
            await self._uvicorn.serve([self._listener])
            following.cancel()

    async def _file(self, request: Request) -> Response:
        if not self._access.is_our_host(request.headers.get("host", "")):
            return PlainTextResponse("Open the box by its address or its own name.", 403)
        name = request.path_params["name"] or "index.html"
        return self._files.get(name) or PlainTextResponse("There is no such page.", 404)

    async def _live(self, socket: WebSocket) -> None:
        headers = socket.headers
        if self._access.is_our_page(headers.get("host", ""), headers.get("origin", "")):
            await self._browsers.admit(socket)
        else:
            await socket.close()
