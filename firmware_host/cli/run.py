import logging
import sys
from pathlib import Path

import click

from firmware_host.cli import launching, printable
from firmware_host.cli.options import json_option
from firmware_host.daemon.launch import Launch
from firmware_host.daemon.service import Service
from firmware_host.daemon.trouble import remember_wiring, trouble_service
from firmware_host.devices.board import on_a_pi
from firmware_host.errors import BadInput
from firmware_host.games.registry import load_settings
from firmware_host.language import translatable
from firmware_host.table.view import Page

log = logging.getLogger(__name__)


class CannotStart(BadInput):
    """Trouble that the OLED should show too."""

    def __init__(self, title: str, text: str) -> None:
        super().__init__(text)
        self.page = Page(title, printable(text))


@click.command("run")
@launching.box_options
@json_option
@click.option("--events", is_flag=True, help="Print each event as the table is shown it.")
@click.option("--web", is_flag=True, help="Also serve the table's big screen to browsers.")
@click.option("--mock", is_flag=True, help="Use mock pins even on a Raspberry Pi.")
def command(
    config: Path | None,
    state: Path | None,
    seed: int | None,
    game: str | None,
    players: str | None,
    box_players: int,
    as_json: bool,
    events: bool,
    web: bool,
    mock: bool,
) -> None:
    """Run the box. Off a Raspberry Pi it uses mock pins."""
    refuse_two_reports(as_json=as_json, events=events)
    launching.start_logging()
    mock, folder = mock or not on_a_pi(), launching.state_folder(state)
    if mock:
        log.info("using mock pins; tablebox sim lets you press the button")
    open_hardware = launching.hardware_opener(mock=mock)
    watchers = (
        [launching.print_changes(launching.lines_to("status", sys.stdout))] if as_json else []
    )

    event_lines = launching.lines_to("events", sys.stdout) if events else None

    def open_box() -> Service:
        try:
            settings = load_settings(config)
        except BadInput as error:
            raise CannotStart(translatable("Settings error"), str(error)) from None
        new_game = launching.new_game(settings, game, players, box_players)
        launch = Launch(
            settings=settings,
            state=folder,
            seed=seed,
            new_game=new_game,
            open_hardware=open_hardware,
        )
        service = _served(launch) if web else Service(launch)
        require_button(service)
        remember_wiring(service.box.settings, folder)
        if event_lines:
            service.events.listeners.append(lambda event: event_lines.put(event.as_json()))
        return service

    def serve(service: Service, announcement: str) -> bool:
        service.box.watchers += watchers
        return service.run_until_signalled(announcement)

    while True:
        try:
            serve(open_box(), "ready")
            return
        except CannotStart as trouble:
            service = trouble_service(trouble.page, folder, open_hardware)
            # With nobody at a terminal, the OLED is the only place to say it, so stay up.
            if mock or (sys.stderr and sys.stderr.isatty()):
                service.box.watchers += watchers
                service.box.step()
                service.box.close()
                raise
            if serve(service, f"cannot start: {trouble.page.text}"):
                return


def refuse_two_reports(*, as_json: bool, events: bool) -> None:
    if as_json and events:
        raise BadInput("--json and --events both print to standard output. Choose one.")


def require_button(service: Service) -> None:
    hardware = service.box.hardware
    if hardware.button is None:
        service.box.close()
        fault = hardware.faults[0]
        if fault.kind == "pin_busy":  # the screen is probably another tablebox's too
            raise BadInput(str(fault))
        raise CannotStart(fault.title, fault.advice)


def _served(launch: Launch) -> Service:
    from firmware_host.web.serving import served

    return served(launch)
