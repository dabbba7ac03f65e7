"""The simulator in a browser: the real box's page, served through any number of power cuts."""

import webbrowser
from contextlib import closing
from threading import Event, Thread

from msgspec.structs import replace

from firmware_host.daemon.launch import Launch
from firmware_host.daemon.service import WORKER_GRACE, Service, on_stop_signal
from firmware_host.errors import WorkerDied
from firmware_host.simulator.plugs import RemoteWithPlugs
from firmware_host.web.serving import Site


def simulate(launch: Launch, *, port: int | None, open_browser: bool) -> None:
    # A reader that the settings name is a real one, with a real plug.
    reader = ("reader",) if launch.settings.dice.source == "box" else ()
    remote, leaving = RemoteWithPlugs("oled", *reader, "power"), Event()
    web = launch.settings.web
    site = Site(remote, web.host, web.port if port is None else port)
    site.open(or_any_port=port is None)

    def leave() -> None:
        leaving.set()
        remote.power_wanted.set()
        remote.switch_off()

    def serve() -> None:
        try:
            site.run()
        finally:
            leave()

    with closing(site), on_stop_signal(leave) as signalled:
        service = Service(replace(launch, phone_help=site.phone_help))
        serving = Thread(target=serve, name="web", daemon=True)
        serving.start()
        if open_browser:  # which may not return until the browser is closed
            Thread(target=webbrowser.open, args=[site.url], daemon=True).start()
        try:
            _run_through_power_cuts(service, remote, leaving)
        finally:
            site.stop()
            serving.join(WORKER_GRACE)
    if not signalled:
        raise WorkerDied("the web thread died")


def _run_through_power_cuts(service: Service, remote: RemoteWithPlugs, leaving: Event) -> None:
    launch, announcement = service.box.launch, "ready"
    while True:
        remote.power_up(service)
        if leaving.is_set():
            service.stop()
        service.run(announcement)
        remote.power_down()
        if not leaving.is_set():
            remote.power_wanted.wait()
        if leaving.is_set():
            return
        service = Service(replace(launch, new_game=None))
        announcement = "the power is back"
