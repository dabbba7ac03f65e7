"""The two ways in: a box that also serves the page, and the simulator, whose plugs come out."""

import logging
import socket
import webbrowser
from functools import partial
from threading import Event, Thread

from msgspec.structs import replace

from firmware_host.daemon.launch import Launch
from firmware_host.daemon.service import WORKER_GRACE, Service, on_stop_signal
from firmware_host.errors import BadInput, WorkerDied
from firmware_host.simulator.web import address
from firmware_host.simulator.web.access import Access
from firmware_host.simulator.web.remote import Plug, Remote

try:
    from firmware_host.simulator.web.server import Server
except ModuleNotFoundError as error:
    raise BadInput(
        f"The browser's view needs {error.name}. In tablebox's folder, run: pip install '.[web]' "
        "(on the box: sudo hw/install.sh --web)"
    ) from None

log = logging.getLogger(__name__)


def served(launch: Launch) -> Service:
    web = launch.settings.web
    try:
        listener = address.listen(web.host, web.port)
    except BadInput as error:
        if launch.mock:
            raise
        # A real box plays on without its page, and says why where the address would have been.
        trouble = [f"No page. {error}"]
        log.warning("%s", trouble[0])
        return Service(replace(launch, phone_help=lambda: trouble))
    remote = Remote()
    server, launch = _server_for(launch, listener, remote)
    try:
        service = Service(launch)
    except BaseException:
        listener.close()
        raise
    remote.attach(service)
    service.add_worker("web", server.run, server.stop)
    _announce(listener)
    return service


def simulate(launch: Launch, *, port: int | None, open_browser: bool) -> None:
    web = launch.settings.web
    try:
        listener = address.listen(web.host, web.port if port is None else port)
    except address.PortBusy:
        if port is not None:
            raise
        listener = address.listen(web.host, 0)
    # A reader that the settings name is a real one, with a real plug.
    reader: tuple[Plug, ...] = ("reader",) if launch.settings.dice.source == "box" else ()
    remote, leaving = Remote(("oled", *reader, "power")), Event()
    server, launch = _server_for(launch, listener, remote)

    def leave() -> None:
        leaving.set()
        remote.power_wanted.set()
        remote.switch_off()

    def serve() -> None:
        try:
            server.run()
        finally:
            leave()

    with listener, on_stop_signal(leave) as signalled:
        service = Service(launch)
        url, serving = _announce(listener), Thread(target=serve, name="web", daemon=True)
        serving.start()
        if open_browser:  # which may not return until the browser is closed
            Thread(target=webbrowser.open, args=[url], daemon=True).start()
        try:
            _run_through_power_cuts(service, remote, leaving)
        finally:
            server.stop()
            serving.join(WORKER_GRACE)
    if not signalled:
        raise WorkerDied("the web thread died")


def _run_through_power_cuts(service: Service, remote: Remote, leaving: Event) -> None:
    launch, announcement = service.box.launch, "ready"
    while True:
        remote.attach(service)
        if leaving.is_set():
            service.stop()
        service.run(announcement)
        remote.detach()
        if not leaving.is_set():
            remote.power_wanted.wait()
        if leaving.is_set():
            return
        service = Service(replace(launch, new_game=None, button_held=remote.is_held))
        announcement = "the power is back"


def _server_for(launch: Launch, listener: socket.socket, remote: Remote) -> tuple[Server, Launch]:
    access = Access(launch.settings.web.host)
    phone_help = partial(_phone_help, access, *listener.getsockname()[:2])
    return Server(listener, remote, access), replace(launch, phone_help=phone_help)


def _phone_help(access: Access, host: str, port: int) -> list[str]:
    if host in address.THIS_COMPUTER:
        return ['To let phones in, set host = "0.0.0.0" under [web].']
    return [f"Open\n{address.for_phones(host, port)}\nPIN {access.show_pin()}"]


def _announce(listener: socket.socket) -> str:
    url = address.url_here(*listener.getsockname()[:2])
    log.info("the box is at %s", url)
    return url
