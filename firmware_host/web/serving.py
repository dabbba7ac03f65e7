"""A box that also serves the page, as soon as its address can be had."""

import logging
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from threading import Event, Thread

from msgspec.structs import replace

from firmware_host.daemon.launch import Launch
from firmware_host.daemon.service import Service
from firmware_host.devices import hotspot
from firmware_host.errors import BadInput
from firmware_host.table.reach import NoPage, PhoneHelp
from firmware_host.web.access import Access
from firmware_host.web.remote import RemoteControl

try:
    import segno  # noqa: F401  (missed now, and not when someone picks Phone)

    from firmware_host.web import address
    from firmware_host.web.own_wifi import OwnWifi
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
        self._new_server = partial(Server, remote, self._access)
        self._server = self._new_server()
        self._listener: socket.socket | None = None
        self._bound: tuple[str, int] | None = None
        self._trouble: NoPage | None = None
        self._wifi: OwnWifi | None = None
        self._on_hotspot: socket.socket | None = None
        self._hotspot_port: int | None = None
        self._stopped = Event()

    def open(self, *, or_any_port: bool = False) -> None:
        try:
            self._listener = address.listen(self._host, self._port)
        except address.CannotListen as error:
            if not (or_any_port and error.why == "port_busy"):
                raise
            self._listener = address.listen(self._host, 0)
        self._bound = self._listener.getsockname()[:2]
        self.url = address.url_here(*self._bound)
        log.info("the box is at %s", self.url)

    def open_if_possible(self) -> None:
        try:
            self.open()
        except address.CannotListen as error:
            if not self._trouble:
                log.warning("no page yet: %s", error)
            self._trouble = error.why

    def add_hotspot(self, wifi: OwnWifi) -> None:
        """Also serve the hotspot's own address, so that `host` need not open any other network."""
        self._wifi = wifi
        for port in (address.HTTP_PORT, self._port):
            if listener := address.listen_ahead(hotspot.ADDRESS, port):
                self._on_hotspot, self._hotspot_port = listener, listener.getsockname()[1]
                return

    def switch_hotspot(self, on: bool) -> None:
        if self._wifi:
            self._wifi.switch(on)

    def run(self) -> None:
        with self._serving_the_hotspot_meanwhile():
            while self._listener is None:
                if self._stopped.wait(RETRY):
                    return
                self.open_if_possible()
        self._server.run(*filter(None, [self._listener, self._on_hotspot]))

    def stop(self) -> None:
        self._stopped.set()
        self._server.stop()

    def close(self) -> None:
        """Give the ports back, if `run` never took them over."""
        for listener in filter(None, [self._listener, self._on_hotspot]):
            listener.close()
        self._listener = self._on_hotspot = self._bound = None

    def phone_help(self) -> PhoneHelp:
        """Called by the box's loop."""
        wifi = self._wifi.facts() if self._wifi else None
        host, port, no_page = self._way_in(by_hotspot=wifi is not None and wifi.is_on)
        pin = "" if no_page else self._access.show_pin()
        return PhoneHelp(address=address.typed(host, port), pin=pin, no_page=no_page, hotspot=wifi)

    def _way_in(self, *, by_hotspot: bool) -> tuple[str, int, NoPage | None]:
        host, port = self._bound or (self._host, self._port)
        is_everywhere = self._bound is not None and host in address.EVERY_NETWORK
        if by_hotspot:
            is_served = self._hotspot_port is not None or is_everywhere
            return hotspot.ADDRESS, self._hotspot_port or port, None if is_served else "port_busy"
        if is_everywhere:
            found = address.on_the_network()
            return (found, port, None) if found else (host, port, "no_network")
        if self._bound is None:
            return host, port, self._trouble
        return host, port, "private" if host in address.THIS_COMPUTER else None

    @contextmanager
    def _serving_the_hotspot_meanwhile(self) -> Iterator[None]:
        """Away from home, a `host` that names the home address cannot be opened at all."""
        if self._listener or not self._on_hotspot:
            yield
            return
        server = self._new_server()
        thread = Thread(target=server.run, args=[self._on_hotspot.dup()], name="web", daemon=True)
        thread.start()
        try:
            yield
        finally:
            server.stop()
            thread.join()


def served(launch: Launch) -> Service:
    remote, web = RemoteControl(), launch.settings.web
    site = Site(remote, web.host, web.port)
    if launch.mock:
        site.open()
    else:  # a real box plays on without its page, and may well be up before its Wi-Fi
        site.open_if_possible()
    try:
        launch = replace(launch, phone_help=site.phone_help, switch_hotspot=site.switch_hotspot)
        service = Service(launch)
    except BaseException:
        site.close()
        raise
    if not launch.mock and hotspot.is_installed():
        site.add_hotspot(OwnWifi(service.box.journal.files))
    if service.box.hardware.button is None:
        site.close()  # such a box is never run, and the next attempt will need the port
    remote.attach(service.box)
    service.add_worker("web", site.run, site.stop)
    return service
