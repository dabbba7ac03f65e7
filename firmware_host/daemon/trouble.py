"""Shows on the OLED why the box cannot start, since a box has no other screen."""

from math import inf
from pathlib import Path

from msgspec.structs import replace

from firmware_host.daemon.launch import Launch
from firmware_host.daemon.service import Service
from firmware_host.devices.hardware import OpenHardware
from firmware_host.games.registry import load_settings
from firmware_host.journal.state_files import StateFiles, Wiring
from firmware_host.language import languages, tr
from firmware_host.settings.schema import Settings
from firmware_host.table.scene import Action, Pages
from firmware_host.table.view import Page

RETRY = 20.0  # seconds, when there is no button to ask for it


class Trouble(Pages):
    def __init__(self, page: Page, retry: Action, retry_at: float) -> None:
        super().__init__([page], retry, tr("retry"))
        self._retry_at = retry_at

    def deadline(self, pressed: bool) -> float:
        return self._retry_at

    def expire(self, now: float) -> None:
        self._retry_at = inf
        self.tap(now)


def remember_wiring(settings: Settings, state: Path) -> None:
    wiring = Wiring(pins=settings.pins, oled=settings.oled, language=settings.language)
    if wiring != (files := StateFiles(state)).peek(Wiring):
        files.keep(wiring, quietly=True)


def trouble_service(page: Page, state: Path, open_hardware: OpenHardware) -> Service:
    """A box that only shows this page, wired as it last was. A press stops it, to try again."""
    settings = load_settings(None)
    if wiring := StateFiles(state).peek(Wiring):
        spoken = wiring.language if wiring.language in languages() else settings.language
        settings = replace(settings, pins=wiring.pins, oled=wiring.oled, language=spoken)
    settings = replace(settings, pins=replace(settings.pins, servo=None))
    service = Service(Launch(settings=settings, open_hardware=open_hardware))
    retry_at = inf if service.box.hardware.button else service.box.clock() + RETRY
    service.box.begin_with(Trouble(replace(page, title=tr(page.title)), service.stop, retry_at))
    return service
