"""A box that also serves the page."""

import logging
import socket
from functools import partial

from msgspec.structs import replace

from firmware_host.daemon.launch import Launch
from firmware_host.daemon.service import Service
from firmware_host.errors import BadInput
from firmware_host.web import address
from firmware_host.web.access import Access
from firmware_host.web.remote import RemoteControl

try:
    from firmware_host.web.server import Server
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
    remote = RemoteControl()
    server, launch = server_for(launch, listener, remote)
    try:
        service = Service(launch)
    except BaseException:
        listener.close()
        raise
    remote.attach(service.box)
    service.add_worker("web", server.run, server.stop)
    announce(listener)
    return service


def server_for(
    launch: Launch, listener: socket.socket, remote: RemoteControl
) -> tuple[Server, Launch]:
    access = Access(launch.settings.web.host)
    phone_help = partial(_phone_help, access, *listener.getsockname()[:2])
    return Server(listener, remote, access), replace(launch, phone_help=phone_help)


def _phone_help(access: Access, host: str, port: int) -> list[str]:
    if host in address.THIS_COMPUTER:
        return ['To let phones in, set host = "0.0.0.0" under [web].']
    return [f"Open\n{address.for_phones(host, port)}\nPIN {access.show_pin()}"]


def announce(listener: socket.socket) -> str:
    url = address.url_here(*listener.getsockname()[:2])
    log.info("the box is at %s", url)
    return url
