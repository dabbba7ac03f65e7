"""uvicorn's two protocols, with a bound on what one careless or greedy device can use up."""

import time
from asyncio import Transport

from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.wsproto_impl import WSProtocol
from wsproto.events import Ping
from wsproto.utilities import LocalProtocolError

from firmware_host.web.browsers import MOST_BROWSERS

CONNECTIONS_EACH = MOST_BROWSERS + 32  # this computer may run every browser, and still load files
CONNECTIONS_IN_ALL = 512  # well short of the 1,024 files that a process may usually open


class FileConnection(H11Protocol):
    """Past a limit, the oldest makes way for the newest, so silent ones lock nobody out."""

    def connection_made(self, transport: Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.opened_at = time.monotonic()
        crowd = [other for other in self.connections if _device(other) == _device(self)]
        if len(crowd) <= CONNECTIONS_EACH:
            if len(self.connections) <= CONNECTIONS_IN_ALL:
                return
            crowd = list(self.connections)
        not_live = (other for other in crowd if isinstance(other, FileConnection))
        oldest = min(not_live, key=lambda other: other.opened_at)
        self.connections.discard(oldest)  # at once, since more may arrive before it has closed
        oldest.transport.abort()


class LiveConnection(WSProtocol):
    def handle_ping(self, event: Ping) -> None:
        """uvicorn would pile up answers without end for a watcher that never reads them."""
        if self.writable.is_set():
            super().handle_ping(event)
        else:
            self.transport.abort()

    def shutdown(self) -> None:
        """uvicorn would raise for a browser that has said goodbye a moment before."""
        try:
            super().shutdown()
        except LocalProtocolError:
            self.transport.abort()


def _device(connection: object) -> str | None:
    client = connection.client if isinstance(connection, FileConnection | LiveConnection) else None
    return client[0] if client else None
