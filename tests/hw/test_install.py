import fcntl
import re
import signal
import subprocess

import pytest

from firmware_host.games.registry import load_settings
from firmware_host.journal.folder import UNUSED_SINCE_UPGRADE
from tests.hw.scratch import CMDLINE_TXT, CONFIG_TXT, PROJECT


def lines_for(model, config_txt):
    """The lines of config.txt that the firmware of one model obeys."""
    section, lines = "[all]", []
    for line in config_txt.read_text().splitlines():
        if line.startswith("["):
            section = line
        elif line and not line.startswith("#") and section in ("[all]", f"[{model}]"):
            lines.append(line)
    return lines


def test_scripts_pass_shellcheck(program):
    scripts = ["install.sh", "system/tablebox", "system/hotspot-wall"]
    scripts += (PROJECT / "hw/system").glob("*.sh")
    subprocess.run([program("shellcheck"), "-x", *scripts], cwd=PROJECT / "hw", check=True)


def test_first_install_makes_a_box_that_boots_into_the_game(pi):
    assert "sudo reboot" in pi.install()
    assert lines_for("pi4", pi.config_txt) == [
        "dtparam=i2c_arm=on",
        "dtparam=i2c_arm_baudrate=400000",
        "dtoverlay=pwm,pin=12,func=4",
    ]
    assert pi.cmdline_txt.read_text() == CMDLINE_TXT
    packages = set(pi.calls("apt-get")[-1].split())
    assert {"python3-lgpio", "polkitd"} <= packages and "python3-opencv" not in packages
    assert "--system-site-packages" in pi.calls("python3")[0]
    groups = {call.split()[2] for call in pi.calls("usermod")}
    assert groups == {"gpio", "i2c", "dialout", "video", "audio"}
    assert not (pi.root / "etc/NetworkManager").exists() and pi.calls("nmcli") == []
    assert pi.calls("systemctl") == [
        "daemon-reload",
        "restart systemd-journald",
        "enable tablebox",
        "restart tablebox",
    ]
    assert (pi.current / "run.env").read_text() == "RUN_OPTIONS=\n"
    assert "i2c-dev" in (pi.root / "etc/modules-load.d/tablebox.conf").read_text().split()
    assert "box.toml is fine" in pi.tablebox("check")


def test_the_settings_file_sets_nothing_until_a_line_is_uncommented(box):
    text = box.settings.read_text()
    assert not re.search(r"^\w", text, re.MULTILINE)
    assert load_settings(box.settings).by_key() == load_settings(None).by_key()
    box.settings.write_text(text.replace('#driver = "ssd1306"', 'driver = "sh1106"'))
    assert load_settings(box.settings).oled.driver == "sh1106"


def test_a_rerun_replaces_the_code_and_nothing_else(box):
    box.settings.write_text("family = true\n")
    box.write("var/lib/tablebox/saved", "a game")
    before = box.files(but=("run", "opt"))
    box.change_the_code()
    assert "reboot" not in box.install()
    assert box.calls("useradd") == [] and "restart tablebox" in box.calls("systemctl")
    assert box.files(but=("run", "opt")) == before
    assert "the new code" in box.tablebox("check")
    assert list((box.root / "opt/tablebox/releases").iterdir()) == [box.current.resolve()]


def test_choices_last_until_they_are_taken_back(pi):
    pi.install("--web", "--camera", "--uart")
    assert "sudo reboot" in pi.install()  # still owed from the first run
    assert {"python3-opencv", "python3-picamera2"} <= set(pi.calls("apt-get")[-1].split())
    assert pi.calls("python")[0].endswith("/source[web]")
    assert (pi.current / "run.env").read_text() == "RUN_OPTIONS=--web\n"
    assert pi.cmdline_txt.read_text() == "console=tty1 root=PARTUUID=1-02 rootwait\n"
    assert lines_for("pi4", pi.config_txt)[-1] == "enable_uart=1"
    assert lines_for("pi5", pi.config_txt)[-1] == "dtoverlay=uart0-pi5"

    assert "web=no hotspot=no camera=yes uart=no" in pi.install("--no-web", "--no-uart")
    assert (pi.current / "run.env").read_text() == "RUN_OPTIONS=\n"
    assert pi.cmdline_txt.read_text() == CMDLINE_TXT
    assert "uart" not in pi.config_txt.read_text()


def test_the_hotspot_brings_the_page_and_its_files_and_can_be_taken_back(pi):
    pi.fail_once("nmcli *")  # as when NetworkManager is stopped
    pi.install("--hotspot")
    assert {"network-manager", "dnsmasq-base"} <= set(pi.calls("apt-get")[-1].split())
    assert (pi.current / "run.env").read_text() == "RUN_OPTIONS=--web\n"
    profile = pi.root / "etc/NetworkManager/system-connections/tablebox-hotspot.nmconnection"
    assert (profile.stat().st_mode & 0o777, pi.calls("nmcli")) == (0o600, ["connection reload"])
    with_it = pi.files(but=("run", "opt")).keys()

    pi.install("--no-hotspot")
    assert len(with_it - pi.files().keys()) == 4 and not profile.exists()
    assert pi.calls("nmcli") == ["connection reload"]


def test_the_voice_comes_from_apt_and_mqtt_from_pip(pi):
    pi.install("--voice", "--mqtt", "--web", SUDO_USER="ann")
    assert {"espeak-ng", "alsa-utils"} <= set(pi.calls("apt-get")[-1].split())
    assert pi.calls("python")[0].endswith("/source[web,mqtt]")
    assert "paho.mqtt.client" in pi.calls("python")[-1]
    assert pi.calls("chown")[-1] == f"ann:tablebox {pi.settings}"
    assert pi.settings.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize(
    ("servo", "expected"),
    [
        ("18", ["dtoverlay=pwm,pin=18,func=2"]),
        ('"none"', ["dtparam=audio=on"]),
    ],
)
def test_boot_lines_follow_the_servo_pin(box, servo, expected):
    box.settings.write_text(f"[pins]\nservo = {servo}\n")
    assert "sudo reboot" in box.install()
    assert [line for line in lines_for("pi4", box.config_txt) if "i2c" not in line] == expected


def test_an_upgrade_takes_out_the_line_that_silenced_hdmi(box):
    mended = box.config_txt.read_text()
    box.config_txt.write_text(mended.replace("dtoverlay=pwm", "dtparam=audio=off\ndtoverlay=pwm"))
    assert "sudo reboot" in box.install()
    assert box.config_txt.read_text() == mended and "audio=off" not in mended


def test_lgpio_must_work_only_on_a_box_that_uses_it(box):
    pytest.importorskip("lgpio")
    box.settings.write_text('[pins]\ndriver = "lgpio"\n')
    box.install()
    box.write("usr/lib/python3/lgpio.py", "")  # as one release of it is
    assert "SET_PULL_NONE" in box.install(status=1)
    box.settings.write_text("")
    box.install()


def test_lines_the_maker_adds_in_notepad_still_apply(box):
    text = box.config_txt.read_text() + "gpu_mem=16"
    box.config_txt.write_text(text, newline="\r\n")
    box.install()
    lines = lines_for("pi4", box.config_txt)
    assert lines.count("gpu_mem=16") == lines.count("dtparam=i2c_arm=on") == 1


@pytest.mark.parametrize(
    "spoil",
    [
        lambda box: box.fail_once("apt-get install*"),
        lambda box: box.fail_once("python -m pip*"),
        lambda box: box.fail_once("systemctl restart tablebox"),
        lambda box: box.write("usr/lib/python3/gpiod.py", ""),
        lambda box: (box.clone / "firmware_host/cli/check.py").write_text("not Python"),
    ],
    ids=["apt", "pip", "start", "old gpiod", "broken code"],
)
def test_a_failed_upgrade_leaves_the_working_box(box, spoil):
    (box.clone / "hw/tablebox.service").write_text("a new unit")
    spoil(box)
    before, release = box.files(), box.current.resolve()
    assert "keeps the version it had" in box.install("--hotspot", "--uart", status=1)
    assert (box.files(), box.current.resolve()) == (before, release)
    restarts = box.calls("systemctl").count("restart tablebox")
    assert restarts in (0, 2)  # left running, or started again after the new one failed


def test_games_that_a_failed_upgrade_converted_are_put_back(box):
    box.write("var/lib/tablebox/journal.db", "format 1")
    before = box.files(but=("run", "usr/bin"))
    converts_and_dies = """if [[ $1 == restart && ! -e $root/run/failed ]]; then
        echo "format 2" | tee "$root"/var/lib/tablebox/journal.db{,-wal} >"$root/run/failed"
        exit 1
    fi"""
    box.add_tool("usr/bin/systemctl", converts_and_dies)
    box.install(status=1)
    assert box.files(but=("run", "usr/bin")) == before


def dies_after_ready(box, meanwhile=""):
    """The new version converts the games, is ready, and has been restarted a few seconds later."""
    box.write("var/lib/tablebox/journal.db", "as it was")
    service = f"""cd "$root/var/lib/tablebox"
    if [[ $* == "restart tablebox" && ! -e $root/run/began ]]; then
        echo converted >journal.db; touch "$root/run/began"; {meanwhile}
    fi
    [[ $1 != show ]] || echo $(($(grep -c ^sleep "$root/../calls") > 20))"""
    box.add_tool("usr/bin/systemctl", service)
    release, said = box.current.resolve(), box.install(status=1)
    assert "started and then died" in said
    assert box.calls("systemctl")[-1] == "restart tablebox"
    assert [*box.root.glob("var/lib/tablebox*/*")] == [box.root / "var/lib/tablebox/journal.db"]
    return box.current.resolve() == release, (box.root / "var/lib/tablebox/journal.db").read_text()


def test_an_upgrade_that_dies_a_minute_after_ready_is_rolled_back(box):
    assert dies_after_ready(box) == (True, "as it was")


@pytest.mark.parametrize("old_can_read", [True, False])
def test_a_move_made_on_a_dying_upgrade_is_kept(box, old_can_read):
    box.add_tool("usr/bin/setpriv", "true" if old_can_read else "exit 2")
    a_move = f"rm {UNUSED_SINCE_UPGRADE}; printf played >journal.db"
    assert dies_after_ready(box, a_move) == (old_can_read, "played")


def test_an_upgrade_cut_off_with_its_terminal_goes_back(box, request):
    # Under nohup, the installer would inherit deafness to the signal.
    inherited = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    request.addfinalizer(lambda: signal.signal(signal.SIGHUP, inherited))
    release = box.current.resolve()
    box.add_tool("usr/bin/systemctl", "[[ $1 != enable ]] || kill -HUP $PPID")
    box.install(status=-signal.SIGHUP)
    assert (box.current.resolve(), box.calls("systemctl")[-1]) == (release, "restart tablebox")


def test_settings_that_do_not_load_stop_an_upgrade_and_are_kept(box):
    box.settings.write_text("[pins]\nbuton = 4\n")
    before = box.files()
    assert "buton" in box.install(status=2)
    assert box.files() == before


def test_a_first_start_that_fails_still_sets_up_the_boot(pi):
    pi.fail_once("systemctl restart tablebox")
    output = pi.install()
    assert "journalctl" in output and "sudo reboot" in output
    assert "dtparam=i2c_arm=on" in lines_for("pi4", pi.config_txt)


def test_uninstall_undoes_everything_but_settings_and_games(pi):
    before = pi.files()
    pi.install("--uart", "--hotspot")
    pi.write("var/lib/tablebox/saved", "a game")
    assert "Kept: your settings" in pi.install("--uninstall")
    assert pi.calls("systemctl")[0] == "disable --now tablebox"
    pi.install("--uninstall")
    assert (pi.config_txt.read_text(), pi.cmdline_txt.read_text()) == (CONFIG_TXT, CMDLINE_TXT)
    assert pi.files().keys() - before.keys() == {
        "boot/firmware/cmdline.txt.before-tablebox",
        "boot/firmware/config.txt.before-tablebox",
        "etc/tablebox/box.toml",
        "etc/tablebox/install-choices",
        "var/lib/tablebox/saved",
    }


def test_a_dry_run_needs_no_root_and_changes_nothing(pi):
    def dry_run(*options):
        before = pi.files(but=()), sorted(pi.root.rglob("*"))
        output = pi.install("--dry-run", *options, FAKE_UID="1000")
        assert (pi.files(but=()), sorted(pi.root.rglob("*"))) == before
        assert pi.calls("apt-get") == pi.calls("systemctl") == pi.calls("usermod") == []
        return output

    assert "> dtoverlay=pwm,pin=12,func=4" in dry_run("--uart")
    pi.install()
    assert "python3-picamera2" in dry_run("--camera")
    assert "tablebox-hotspot.nmconnection" in dry_run("--hotspot")
    assert "< dtoverlay=pwm,pin=12,func=4" in dry_run("--uninstall")


def test_refusals_name_the_cure_and_change_nothing(pi):
    def refusal(*options, **environment):
        before = pi.files()
        output = pi.install(*options, status=2, **environment)
        assert (pi.files(), pi.calls("apt-get")) == (before, [])
        return output

    assert "--no-hotspot" in refusal("--hotspot", "--no-web")
    assert "unknown option '--wbe'" in refusal("--wbe")
    assert re.search(r"sudo .*install.sh --web", refusal("--web", FAKE_UID="1000"))
    with (pi.root / "run/tablebox-install.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        assert "another install is running" in refusal()
    pi.config_txt.write_text("# tablebox: begin (hw/install.sh rewrites these lines)\ngpu_mem=16\n")
    assert "'# tablebox: end'" in refusal()
    pi.config_txt.unlink()
    assert "make sim" in refusal()
