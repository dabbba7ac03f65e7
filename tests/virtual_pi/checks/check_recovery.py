"""Things going wrong around a box, and its power going off."""

import time
from random import Random

from tests.virtual_pi.player import TAP, Player
from tests.virtual_pi.wire import SERVO

LONG_GAME = "[spot]\nrounds = 6\n"
POWER_CUTS = 10


def test_the_game_lives_on_after_a_settings_error_is_mended(pi, start):
    player = start("[pins]\nbuton = 17\n")
    process = pi.service("MainPID")
    assert not player.status["choices"]
    pi.write("/etc/tablebox/box.toml", "")
    player.until(player.tap, lambda: player.status["choices"], patience=30)
    player.choose("Around the Spot", "2 players")
    # Longer than the unit's TimeoutStopSec and its WatchdogSec.
    pi.run("sleep 65")
    assert (pi.service("SubState"), pi.service("MainPID")) == ("running", process)
    player.roll()


def test_pwm_that_appears_late_is_picked_up(pi, start):
    pi.run("systemctl stop tablebox")
    pi.set_board("pwm", 0)
    try:
        player = start()
        assert player.status["pointer"] is None
        process = pi.service("MainPID")
    finally:
        pi.set_board("pwm", 1)
    pi.wait_for(lambda: any(pulse for _, pulse in pi.wire.pulses[SERVO]))
    pi.wait_for(lambda: player.status["pointer"] is not None)
    assert pi.service("MainPID") == process


def test_a_killed_box_stops_its_servo_and_starts_again(pi, start):
    player = start(LONG_GAME)
    player.choose("Around the Spot", "2 players")
    player.roll()
    standing = player.standing
    # As if it died while the pointer was moving.
    pi.run("""
        systemctl kill --signal=STOP tablebox
        echo 1234000 >/sys/devices/platform/1f00098000.pwm/pwm/*/pwm0/duty_cycle
        systemctl kill --signal=KILL tablebox
    """)
    pi.wait_for(lambda: "Resume" in player.status["choices"])
    pulses = [pulse for _, pulse in pi.wire.pulses[SERVO]]
    assert pulses[pulses.index(1234) + 1] == 0
    player.choose("Resume")
    assert player.standing == standing


def test_off_shuts_the_pi_down_and_keeps_the_game(pi, start):
    player = start(LONG_GAME)
    player.choose("Around the Spot", "2 players")
    player.roll()
    standing = player.standing
    player.open_menu()
    player.choose("Off")
    pi.wait_until_off()
    pi.wire.catch_up()
    assert (pi.wire.panel.brightness, pi.wire.pulses[SERVO].now) == ("off", 0)
    assert resume(pi).standing == standing


def test_power_cuts_lose_nothing_that_was_shown(pi, start):
    player = start(LONG_GAME)
    player.choose("Around the Spot", "6 players")
    luck, earlier = Random(1), []
    for cut in range(POWER_CUTS):
        earlier.append(player.standing)
        player.roll()
        # Half come the moment that a roll is reported, and half while the next is being saved.
        if in_mid_move := cut % 2:
            time.sleep(5)
            earlier.append(player.standing)
            player.press(TAP, luck.uniform(0.03, 0.1))
        pi.pull_the_plug()
        shown = player.standing
        player = resume(pi)
        saved_but_not_yet_shown = in_mid_move and shown == earlier[-1]
        assert player.standing == shown or (
            saved_but_not_yet_shown and player.standing not in earlier
        )
    assert "damaged" not in pi.run("ls /var/lib/tablebox")


def resume(pi):
    pi.switch_on()
    player = Player(pi)
    player.choose("Resume")
    return player
