"""Installed away from the checkout, from a wheel or a git address, it plays to the end."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def source(tmp_path):
    copy = tmp_path / "source"
    for folder in ("firmware_host", "config", "hw"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / file, copy)
    return copy


def wheel(source):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", source)
    return next(source.glob("dist/*.whl"))


def git_address(source):
    git = ["git", "-C", source, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for arguments in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]):
        run(*git, *arguments)
    return f"git+{source.as_uri()}"


needs_git = pytest.mark.skipif(not shutil.which("git"), reason="needs git")


@pytest.mark.parametrize("package", [wheel, pytest.param(git_address, marks=needs_git)])
def test_an_installed_copy_is_whole_and_plays_both_games_in_german(tmp_path, source, package):
    site = tmp_path / "site"
    offline = ["--no-deps", "--no-build-isolation", "--no-index"]
    run(sys.executable, "-m", "pip", "install", *offline, "--target", site, package(source))
    assert {path.name for path in site.iterdir() if path.suffix == ""} == {"bin", "firmware_host"}
    wanted = (
        path
        for path in (ROOT / "firmware_host").rglob("*")
        if path.suffix not in ("", ".pyc", ".po")
    )
    assert [path for path in wanted if not (site / path.relative_to(ROOT)).exists()] == []
    # -S leaves out the hook by which an editable install would find the checkout.
    libraries = os.environ | {"PYTHONPATH": f"{site}{os.pathsep}{sysconfig.get_path('purelib')}"}

    def tablebox(*arguments, **options):
        command = (
            sys.executable,
            "-S",
            site / "bin/tablebox",
            *arguments,
            "--json",
            "--state",
            "state",
        )
        return json.loads(run(*command, env=libraries, cwd=tmp_path, **options).splitlines()[-1])

    to_german = [f"choose {id}" for id in ("set_up", "settings", "language", "de")]
    assert tablebox("sim", "--script", "-", input="\n".join(to_german))["selected"] == "Sprache"
    for game, players in (("spot", "Ann,Ben"), ("oddshot", "Ann,Ben,Cat")):
        script = ROOT / f"docs/examples/{game}.txt"
        status = tablebox(
            "sim", "--game", game, "--players", players, "--seed", "0", "--script", script
        )
        assert (status["winners"], "gewinnt" in " ".join(status["screen"])) == (["Ann"], True)
    assert "noch nie" in tablebox("check")["oddshot"]["never_have_i_ever"][0]
