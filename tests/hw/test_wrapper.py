"""The `tablebox` command that the installer puts on the box."""

import shutil

import pytest

from tests.hw.scratch import PROJECT

AS_SERVICE = "--reuid tablebox --regid tablebox --init-groups"


@pytest.fixture
def box(pi):
    """Only the wrapper, over a program that says how it was started."""
    shutil.copy(PROJECT / "hw/system/tablebox", pi.write("usr/local/bin/tablebox", ""))
    pi.add_tool(
        "opt/tablebox/current/bin/tablebox",
        'echo "in $PWD with $TABLEBOX_CONFIG and $TABLEBOX_STATE."',
    )
    pi.state = pi.write("var/lib/tablebox/saved", "").parent
    return pi


@pytest.mark.parametrize("command", ["doctor", "history"])
def test_box_commands_run_as_the_service_beside_the_game(box, command):
    output = box.tablebox(command, "--json", FAKE_UID="1000")
    assert output == f"in {box.state} with {box.settings} and {box.state}.\n"
    assert box.calls("sudo")[-1].endswith(f"tablebox {command} --json")
    assert box.calls("setpriv") == [f"{AS_SERVICE} {box.current}/bin/tablebox {command} --json"]
    assert box.calls("systemctl") == []


@pytest.mark.parametrize("words", ["sim", "", "calibrate --help", "history --state copy"])
def test_other_commands_run_as_you_and_never_get_the_saved_games(box, words):
    output = box.tablebox(*words.split(), FAKE_UID="1000")
    assert output == f"in {box.folder} with {box.settings} and .\n"
    assert (box.calls("tablebox"), box.calls("sudo"), box.calls("systemctl")) == ([words], [], [])


@pytest.mark.parametrize("command", ["check", "odds", "print"])
def test_commands_that_only_read_the_box_run_as_you_where_you_are(box, command):
    output = box.tablebox(command, FAKE_UID="1000")
    assert output == f"in {box.folder} with {box.settings} and {box.state}.\n"
    assert box.calls("sudo") == []


@pytest.mark.parametrize("joint", [" ", "="])
def test_relative_paths_keep_their_meaning(box, joint):
    box.tablebox(*f"history --config{joint}my.toml --state{joint}root/var/lib/tablebox/".split())
    assert box.calls("tablebox") == [
        f"history --config{joint}{box.folder}/my.toml --state{joint}{box.state}"
    ]


def test_calibrate_borrows_the_pins_and_gives_them_back_even_if_it_fails(box):
    box.fail_once("tablebox calibrate")
    box.tablebox("calibrate", status=1)
    assert box.calls("systemctl")[1:] == ["stop tablebox", "start --no-block tablebox"]


def test_calibrate_leaves_a_stopped_game_stopped(box):
    box.tablebox("calibrate", SERVICE="inactive")
    assert (box.calls("tablebox"), box.calls("systemctl")[1:]) == (["calibrate"], [])


@pytest.mark.parametrize(("command", "stops"), [("backup", False), ("restore", True)])
def test_a_backup_is_where_you_are_and_only_a_restore_stops_the_game(box, command, stops):
    output = box.tablebox(command, "box.zip", FAKE_UID="1000")
    assert output.endswith(f"in {box.folder} with {box.settings} and {box.state}.\n")
    assert box.calls("systemctl")[1:] == ["stop tablebox", "start --no-block tablebox"] * stops


def test_forget_runs_as_the_service_while_the_game_is_stopped(box):
    box.tablebox("forget", "--all")
    assert box.calls("setpriv") == [f"{AS_SERVICE} {box.current}/bin/tablebox forget --all"]
    assert box.calls("systemctl")[1:] == ["stop tablebox", "start --no-block tablebox"]


def test_with_no_terminal_for_the_password_it_says_why_it_needs_one_and_what_to_do(box):
    output = box.tablebox("history", FAKE_UID="1000", ASKS_PASSWORD="1", status=2)
    assert "so this needs sudo" in output and "ssh -t" in output
    assert box.calls("tablebox") == []
