"""The thread that keeps frames on the OLED."""

from types import SimpleNamespace

from firmware_host.daemon.display import REFRESH, RETRY, Display


def test_a_refresh_that_gave_way_to_a_frame_is_soon_made_again(rig):
    snapshot, refreshes, now = rig().box.snapshot, [], 0.0
    times = iter([REFRESH, REFRESH + RETRY, REFRESH + 2 * RETRY])

    def refresh(gives_way):
        if not refreshes:
            display.show(snapshot)
        refreshes.append((now, gives_way()))
        return True

    def next_frame(_):
        nonlocal now
        now = next(times, None)
        display.show(snapshot) if now else display.stop()
        now = now or 0.0

    display = Display(SimpleNamespace(show=lambda *_: True, refresh=refresh), 0, lambda: now)
    display.threaded = True
    display.watchers.append(next_frame)
    display.show(snapshot)
    display.run()
    assert refreshes == [(REFRESH, True), (REFRESH + RETRY, False)]
