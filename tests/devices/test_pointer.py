from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware_host.devices.pointer import Pointer
from firmware_host.settings.schema import PointerSettings

US_PER_SECOND = 1000


class Output:
    def __init__(self):
        self.pulse = None
        self.broken = False

    def send(self, pulse_us):
        if self.broken:
            raise OSError("gone")
        self.pulse = pulse_us
        return pulse_us

    def stop(self):
        self.send(None)

    close = stop


def make(start=1000, end=2000):
    pointer, output = Pointer(PointerSettings("dial", 180, start, end, 180, ())), Output()
    pointer.connect(output)
    return pointer, output


def settle(pointer, pulse, now):
    """Aim only when the pointer asks, and return the time at which it is at rest."""
    pointer.aim(pulse, now)
    while pointer.next_step_at is not None:
        assert pointer.next_step_at > now
        now = pointer.next_step_at
        pointer.aim(pulse, now)
    return now


def test_it_sends_nothing_until_it_is_aimed():
    pointer, output = make()
    pointer.aim(None, 0)
    assert (output.pulse, pointer.pulse_us, pointer.next_step_at) == (None, None, None)


def test_the_first_move_has_time_to_come_from_anywhere():
    pointer, _ = make()
    assert settle(pointer, 1000, 0) == pytest.approx(1 + 0.4)


def test_it_crosses_at_its_speed_then_falls_silent_where_it_landed():
    pointer, output = make()
    settle(pointer, 1000, 0)
    assert settle(pointer, 2000, 100) == pytest.approx(100 + 1 + 0.4, abs=0.05)
    assert (output.pulse, pointer.pulse_us) == (None, 2000)
    pointer.aim(2000, 200)
    assert (output.pulse, pointer.next_step_at) == (None, None)


def test_a_long_gap_between_calls_does_not_become_a_lunge():
    pointer, _ = make()
    pointer.aim(1000, 0)
    pointer.aim(2000, 3600)
    assert 1000 < pointer.pulse_us <= 1040


def test_none_halts_it_on_the_way():
    pointer, output = make()
    pointer.aim(1000, 0)
    pointer.aim(2000, 0.02)
    settle(pointer, None, 0.04)
    assert (output.pulse, pointer.pulse_us) == (None, 1020)


@given(
    ends=st.sampled_from([(1000, 2000), (2000, 1000)]),
    calls=st.lists(st.tuples(st.none() | st.floats(0, 5000), st.floats(0, 0.1)), max_size=30),
)
def test_it_never_passes_its_speed_or_its_limits(ends, calls):
    pointer, _ = make(*ends)
    now, path = 0, []
    for pulse, gap in [(1500, 0), *calls]:
        now += gap
        pointer.aim(pulse, now)
        path.append((now, pointer.pulse_us))
    for (before, start), (after, end) in pairwise(path):
        assert 1000 <= end <= 2000
        assert abs(end - start) <= US_PER_SECOND * (after - before) + 1e-6


def test_limits_can_be_widened_for_calibration_but_not_past_what_servos_take():
    pointer, _ = make()
    pointer.set_ends(1000, 2000, may_pass=True)
    settle(pointer, 100, 0)
    assert pointer.pulse_us == 500


def test_a_servo_that_fails_raises_nothing_and_is_let_go_until_it_is_connected_again():
    pointer, output = make()
    settle(pointer, 1000, 0)
    output.broken = True
    settle(pointer, 2000, 10)
    assert (pointer.pulse_us, pointer.is_connected) == (1000, False)
    output.broken = False
    pointer.connect(output)
    settle(pointer, 1500, 20)
    assert pointer.pulse_us == 1500
    output.broken = True
    pointer.close()
