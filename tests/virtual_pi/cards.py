"""The host's folder that the guest can read, and cards with tablebox already installed."""

import shutil
import tomllib
from pathlib import Path

from tests.virtual_pi.cache import cached, sh
from tests.virtual_pi.image import HERE, PYTHON, new_card, wheels
from tests.virtual_pi.machine import VirtualPi

PROJECT = Path(__file__).parents[2]
LAST_RELEASE = "35039c3"
INSTALLED_FROM = ["hw", "config", "firmware_host", "pyproject.toml", "README.md"]
EXTRAS_LEFT_OUT = {"dev", "train", "camera"}  # a box never has these from pip


def fill_share(share):
    """The guest's /mnt/host: the agent, this checkout, the last release, and wheels for both."""
    shutil.copy(HERE / "agent.py", share)
    listing = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", *INSTALLED_FROM]
    for name in sh("git", *listing, cwd=PROJECT).split("\0"):
        if (PROJECT / name).is_file():
            (share / "checkout" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(PROJECT / name, share / "checkout" / name)

    sh("git", "archive", "--output", share / "release.tar", LAST_RELEASE, cwd=PROJECT)
    shutil.unpack_archive(share / "release.tar", share / "release")

    for clone in ("release", "checkout"):
        needed = cached(wheels, PYTHON, *requirements(share / clone / "pyproject.toml"))
        shutil.copytree(needed, share / "wheels", dirs_exist_ok=True)
    share.chmod(0o755)


def requirements(pyproject):
    settings = tomllib.loads(pyproject.read_text())
    project = settings["project"]
    needed = [*settings["build-system"]["requires"], *project["dependencies"]]
    for extra, more in project["optional-dependencies"].items():
        needed += [] if extra in EXTRAS_LEFT_OUT else more
    return sorted(name for name in needed if not name.startswith(project["name"]))


def fetch(pi, clone):
    """Stands for `git clone` and `git pull`: ~/tablebox becomes a copy of that folder."""
    pi.type(f"rm -rf tablebox && cp -r /mnt/host/{clone} tablebox")


def install(pi, options="", status=0):
    return pi.type(f"cd tablebox && sudo hw/install.sh {options}", status)


def copy_program(pi):
    """Much quicker than the installer, but blind to changes in hw/ and in the dependencies."""
    pi.run("""
        cd /opt/tablebox/current/lib/python3*/site-packages
        cp -r /mnt/host/checkout/firmware_host .
        cp -r /mnt/host/checkout/config/. firmware_host/defaults
        /opt/tablebox/current/bin/python -m compileall -q firmware_host
    """)


def installed_card(clone):
    """The folder with card.qcow2, and with what the installer and then doctor printed."""
    build = {"checkout": this_version, "release": released_version}[clone.name]
    return cached(build, new_card(), clone)


def this_version(folder, card, clone):
    with VirtualPi(folder, card / "card.qcow2", clone.parent) as pi:
        pi.switch_on()
        fetch(pi, clone.name)
        (folder / "install.txt").write_text(install(pi))
        (folder / "doctor.json").write_text(pi.type("tablebox doctor --json", status=None))
        pi.shut_down()


def fitted_version(folder, card, clone):
    with VirtualPi(folder, card / "card.qcow2", clone.parent) as pi:
        pi.switch_on()
        fetch(pi, clone.name)
        install(pi, "--hotspot --camera")
        pi.shut_down()


def released_version(folder, card, clone):
    """Cached under a name of its own, so that new versions do not push it out."""
    this_version(folder, card, clone)
