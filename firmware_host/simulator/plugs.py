"""The page's hold on a simulated box: its emulated panel, and plugs to pull."""

from threading import Event

from PIL import Image

from firmware_host.daemon.service import Service
from firmware_host.daemon.snapshot import Snapshot
from firmware_host.errors import BadInput
from firmware_host.simulator.bench import bench_of
from firmware_host.table.inputs import ReaderLink
from firmware_host.table.view import Brightness
from firmware_host.web.remote import RemoteControl
from firmware_host.web.tray import unplugged


class RemoteWithPlugs(RemoteControl):
    """It outlives each Service, since the power can be pulled."""

    def __init__(self, *plugs: str) -> None:
        super().__init__()
        self.plugs = dict.fromkeys(plugs, True)
        self.power_wanted = Event()
        self._service: Service | None = None

    def power_up(self, service: Service) -> None:
        self.attach(service.box)
        bench_of(service.box).panel.on_change = lambda: self.on_change()
        self._service = service
        for plug in [plug for plug, is_in in self.plugs.items() if not is_in]:
            self._apply(plug, service)

    def power_down(self) -> None:
        self._service = None
        self._watch(None)

    def switch_off(self) -> None:
        if service := self._service:
            service.stop()

    def panel(self, snapshot: Snapshot) -> tuple[Image.Image, Brightness]:
        if (service := self._service) is None:
            return super().panel(snapshot)
        panel = bench_of(service.box).panel
        return panel.image(), panel.brightness

    async def throw(self, faces: tuple[int, ...], scene: int) -> None:
        if not self.plugs.get("reader", True):
            raise BadInput(unplugged())
        await super().throw(faces, scene)

    def set_plug(self, plug: str, *, is_in: bool) -> None:
        if plug not in self.plugs:
            super().set_plug(plug, is_in=is_in)
        elif self.plugs[plug] != is_in:
            self.plugs[plug] = is_in
            if plug == "power":
                (self.power_wanted.set if is_in else self.power_wanted.clear)()
            if service := self._service:
                self._apply(plug, service)
            self.on_change()

    def _apply(self, plug: str, service: Service) -> None:
        box, is_in = service.box, self.plugs[plug]
        if plug == "oled":
            panel = bench_of(box).panel
            (panel.plug_in if is_in else panel.unplug)()
            box.post(None)
        elif plug == "reader":
            # The page's dice cannot be asked to look, so with them a tap still rolls box dice.
            box.post(ReaderLink(None if is_in else False))
        elif not is_in:
            service.stop()
