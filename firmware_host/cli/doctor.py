"""`tablebox doctor`"""

from pathlib import Path

import click

from firmware_host.cli import echo_json, printable
from firmware_host.cli.options import config_option, json_option, state_option

COLOURS = {"ok": "green", "warn": "yellow", "fail": "red", "skip": None}


@click.command("doctor")
@config_option
@state_option
@json_option
def command(config: Path | None, state: Path | None, as_json: bool) -> None:
    """Check the Pi and its parts, and say how to cure each fault.

    Exits with 1 if a check fails.
    """
    from firmware_host.cli.launching import current_settings
    from firmware_host.doctor.checks import examine

    findings = []
    for finding in examine(current_settings(config, state)):
        findings.append(finding)
        if not as_json:
            status = click.style(f"{finding.status:4}", fg=COLOURS[finding.status])
            click.echo(f"{status}  {finding.check:11}  {printable(finding.detail)}")
            if finding.cure:
                click.echo(f"{'':19}{printable(finding.cure)}")
    healthy = all(finding.status != "fail" for finding in findings)
    if as_json:
        echo_json({"ok": healthy, "checks": findings})
    if not healthy:
        raise click.exceptions.Exit(1)
