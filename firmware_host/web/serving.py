"""A box that also serves the page, as soon as its address can be had."""

import logging
import socket
from threading import Event

from msgspec.structs import replace

from firmware_host.daemon.launch import Launch
from firmware_host.daemon.service import Service
from firmware_host.errors import BadInput
from firmware_host.language import tr
from firmware_host.web.access import Access
from firmware_host.web.remote import RemoteControl

try:
    from firmware_host.web import address
    from firmware_host.web.server import Server
except ModuleNotFoundError as error:
    raise BadInput(
        f"The browser's view needs {error.name}. In tablebox's folder, run: pip install '.[web]' "
        "(on the box: sudo hw/install.sh --web)"
    ) from None

log = logging.getLogger(__name__)

RETRY = 3.0


class Site:
    """The page at its address. Until the port is open, `run` keeps trying it."""

    def __init__(self, remote: RemoteControl, host: str, port: int) -> None:
        self._host, self._port = host, port
        self.url = ""
        self._access = Access(host)
        self._server = Server(remote, self._access)
        self._listener: socket.socket | None = None
        self._bound: tuple[str, int] | None = None
        self._trouble = ""
        self._stopped = Event()

    def open(self, *, or_any_port: bool = False) -> None:
        try:
            self._listener = address.listen(self._host, self._port)
        except address.PortBusy:
            if not or_any_port:
                raise
            self._listener = address.listen(self._host, 0)
        self._bound = self._listener.getsockname()[:2]
        self.url = address.url_here(*self._bound)
        log.info("the box is at %s", self.url)

    def open_if_possible(self) -> None:
        try:
            self.open()
        except BadInput as error:
            if not self._trouble:
                log.warning("no page yet: %s", error)
            self._trouble = str(error)

    def run(self) -> None:
        while self._listener is None:
            if self._stopped.wait(RETRY):
                return
            self.open_if_possible()
        self._server.run(self._listener)

    def stop(self) -> None:
        self._stopped.set()
        self._server.stop()

    def close(self) -> None:
        """Give the port back, if `run` never took it over."""
        if self._listener:
            self._listener.close()
        self._listener = self._bound = None

    def phone_help(self) -> list[str]:
        """The OLED's pages under Phone. Called by the box's loop."""
        if self._bound is None:
            return [tr("No page yet. The box keeps trying."), self._trouble]
        host, port = self._bound
        if host in address.THIS_COMPUTER:
            return [tr('To let phones in, set host = "0.0.0.0" under [web].')]
        where, pin = address.for_phones(host, port), self._access.show_pin()
        return [tr("Open\n{address}\nPIN {pin}", address=where, pin=pin)]


def served(launch: Launch) -> Service:
    remote, web = RemoteControl(), launch.settings.web
    site = Site(remote, web.host, web.port)
    if launch.mock:
        site.open()
    else:  # a real box plays on without its page, and may well be up before its Wi-Fi
        site.open_if_possible()
    try:
        service = Service(replace(launch, phone_help=site.phone_help))
    except BaseException:
        site.close()
        raise
    if service.box.hardware.button is None:
        site.close()  # such a box is never run, and the next attempt will need the port
    remote.attach(service.box)
    service.add_worker("web", site.run, site.stop)
    return service
