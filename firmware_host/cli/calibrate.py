from pathlib import Path

import click

from firmware_host.cli import launching
from firmware_host.cli.options import config_option, state_option
from firmware_host.cli.run import require_button
from firmware_host.daemon.launch import Launch
from firmware_host.daemon.service import Service
from firmware_host.devices.board import on_a_pi
from firmware_host.errors import BadInput
from firmware_host.games.registry import load_settings
from firmware_host.table.menus.upkeep import Calibrating


@click.command("calibrate")
@config_option
@state_option
def command(config: Path | None, state: Path | None) -> None:
    """Set the pointer's end points, with the box's button and screen."""
    launching.start_logging()
    settings, mock = load_settings(config), not on_a_pi()
    if settings.pins.servo is None:
        raise BadInput("The settings give no servo pin. Set pins.servo, then calibrate.")
    if mock and not launching.has_terminal():
        raise BadInput(
            "This is no Raspberry Pi. Run it on the box, or in a terminal to try it out."
        )
    folder, open_hardware = launching.state_folder(state), launching.hardware_opener(mock=mock)
    service = Service(
        Launch(settings=settings, state=folder, open_hardware=open_hardware), reads_dice=False
    )
    require_button(service)
    for fault in service.box.hardware.faults:
        if fault.part == "servo":
            service.box.close()
            raise BadInput(str(fault))
    service.box.begin_with(Calibrating(service.box.table.stage, leave=service.stop))
    if mock:
        from firmware_host.simulator.terminal import TerminalBox

        TerminalBox(service).run()
    else:
        service.run_until_signalled("tap to nudge the pointer, hold for more; ready")
    dial = service.box.table.stage.dial
    click.echo(f"The pointer's ends are START {dial.start_pulse} µs and END {dial.end_pulse} µs.")
