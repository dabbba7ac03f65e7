"""The box as the page handles it: what can be seen of it, and its button, dice and plugs."""

from collections.abc import Callable
from threading import Event
from typing import Literal

from msgspec import Struct
from PIL import Image

from firmware_host.daemon.service import Service
from firmware_host.daemon.snapshot import Snapshot
from firmware_host.errors import BadInput
from firmware_host.rules.answers import check_faces
from firmware_host.rules.seats import seat_players
from firmware_host.table.house import House
from firmware_host.table.inputs import Edge, NewGame, PressLost, ReaderLink, Reading
from firmware_host.table.view import Brightness

Plug = Literal["oled", "reader", "power"]


class Sight(Struct, frozen=True):
    snapshot: Snapshot
    house: House
    pixels: Image.Image
    brightness: Brightness


class Remote:
    """It outlives a Service, since the simulator's power can be pulled."""

    def __init__(self, plugs: tuple[Plug, ...] = ()) -> None:
        self.on_change: Callable[[], None] = lambda: None  # called from any thread
        self.sight: Sight | None = None  # None without power
        self.plugs = dict.fromkeys(plugs, True)
        self.is_held = False
        self.power_wanted = Event()
        self._service: Service | None = None

    def attach(self, service: Service) -> None:
        box = service.box
        house, bench = box.table.evening.house, box.hardware.mock

        def look(snapshot: Snapshot) -> None:
            # The panel is read here, in its own thread, so that it is this snapshot's picture.
            if bench:
                self.sight = Sight(snapshot, house, bench.panel.image(), bench.panel.brightness)
            else:
                self.sight = Sight(snapshot, house, snapshot.frame.image, snapshot.view.brightness)
            self.on_change()

        box.display.watchers.append(look)
        self._service = service
        for plug in [plug for plug, is_in in self.plugs.items() if not is_in]:
            self._apply(plug, service)

    def detach(self) -> None:
        self._service = self.sight = None
        self.on_change()

    def push(self, *, down: bool) -> None:
        self.is_held = down
        if (service := self._service) is None:
            return
        if bench := service.box.hardware.mock:
            (bench.press if down else bench.release)()
        else:
            service.box.post(Edge(down))

    def void_press(self) -> None:
        if service := self._service:
            service.box.post(PressLost())
        self.push(down=False)

    def throw(self, faces: tuple[int, ...]) -> None:
        check_faces(faces)
        if not self.plugs.get("reader", True):
            raise BadInput("The dice reader is unplugged. Plug it in, or tap for box dice.")
        self._powered().box.post(Reading(faces))

    def start(self, game: str, typed: str) -> None:
        box = self._powered().box
        box.table.evening.house.offer(game)
        names = [name for name in typed.replace("，", ",").split(",") if name.strip()]
        if len(names) == 1:
            raise BadInput("Name at least two players, with commas between: Ann, Ben")
        box.post(NewGame(game, seat_players(names).names))

    def set_plug(self, plug: Plug, *, is_in: bool) -> None:
        if plug not in self.plugs:
            raise BadInput("That can only be unplugged by hand.")
        if self.plugs[plug] == is_in:
            return
        self.plugs[plug] = is_in
        if plug == "power":
            (self.power_wanted.set if is_in else self.power_wanted.clear)()
        if service := self._service:
            self._apply(plug, service)
        self.on_change()

    def switch_off(self) -> None:
        if service := self._service:
            service.stop()

    def _apply(self, plug: Plug, service: Service) -> None:
        box, is_in = service.box, self.plugs[plug]
        if plug == "oled":
            (box.bench.panel.plug_in if is_in else box.bench.panel.unplug)()
            box.post(None)
        elif plug == "reader":
            # The page's dice cannot be asked to look, so with them a tap still rolls box dice.
            box.post(ReaderLink(None if is_in else False))
        elif not is_in:
            service.stop()

    def _powered(self) -> Service:
        if (service := self._service) is None:
            raise BadInput("The box has no power. Plug it in.")
        return service
