"""The real box on a clock that only moves when told to, worked through its mock pins."""

from PIL import Image

from firmware_host.daemon.box import Box, Request
from firmware_host.daemon.launch import Launch
from firmware_host.errors import BadInput
from firmware_host.simulator.bench import MockBench, bench_of
from firmware_host.table.gestures import DEBOUNCE
from firmware_host.table.inputs import Reading

TAP = 0.08
# Of a long wait, only the end is played out on the LED and pointer; timers run throughout.
WATCHED = 20.0
LONGEST_ANIMATION = 30.0
LONGEST_TURN = 3600.0  # of all the box's seats together


class VirtualBox:
    def __init__(self, launch: Launch, *, every_frame: bool = False) -> None:
        """Unless `every_frame`, the OLED is drawn only where someone could look at it."""
        self.now = 0.0
        self.every_frame = every_frame
        self.box = Box(launch, lambda: self.now)
        self.box.step()
        self.rest()

    @property
    def bench(self) -> MockBench:
        return bench_of(self.box)

    def press(self) -> None:
        self.set_button(down=True)
        self.box.step()

    def release(self) -> None:
        self.set_button(down=False)
        self.box.step()

    def tap(self) -> None:
        self._push(TAP)

    def hold(self) -> None:
        self._push(self.box.table.stage.scene.hold_seconds)

    def throw(self, faces: tuple[int, ...], *, sure: bool = True) -> None:
        self.box.post(Reading(faces, sure))
        self.box.step()
        self.rest()

    def ask(self, request: Request) -> None:
        """As a page does. Raises BadInput if the box refuses."""
        replies: list[BadInput | None] = []
        self.box.post(request, reply=replies.append)
        self.box.step()
        if refusal := replies[0]:
            raise refusal
        self.rest()

    def wait(self, seconds: float) -> None:
        self._run_until(self.now + seconds)

    def rest(self) -> None:
        """Run until nothing moves and a press would be heeded. A running clock is left running."""
        ends_by = self.now + LONGEST_ANIMATION  # since a guest's may never end
        while self.box.snapshot.clock is None and not self.box.snapshot.view.pressed:
            if self.box.table.skip_rest():
                self.box.step()
            frame = self.box.snapshot.frame
            busy_until = max(
                self.box.table.listens_at(),
                self.box.hardware.pointer.next_step_at or 0,
                self.box.wake_at if frame.moving and self.now < ends_by else 0,
                self.box.table.deadline() if self.box.table.referee.is_hurried else 0,
            )
            if busy_until <= self.now or self.now > ends_by + LONGEST_TURN:
                return
            self._run_until(busy_until)

    def let_it_pass(self) -> None:
        """Run until the box has played its turn, or a notice has gone by itself."""
        ends_by = self.now + LONGEST_TURN
        while self.box.table.stage.scene.is_passing and self.now < ends_by:
            self._run_until(min(self.box.table.deadline(), ends_by))
        self.rest()

    def set_button(self, *, down: bool) -> None:
        (self.bench.press if down else self.bench.release)()

    def pixels(self) -> Image.Image:
        """What the emulated panel shows, decoded from the bytes that it was sent."""
        return self.bench.panel.image()

    def _push(self, seconds: float) -> None:
        self.press()
        self.wait(seconds)
        self.release()
        self.wait(DEBOUNCE)
        self.rest()

    def _run_until(self, end: float) -> None:
        while (wake_at := max(self.box.wake_at, end - WATCHED, self.now)) < end:
            self.now = wake_at
            self.box.step(draw=self.every_frame)
        self.now = end
        self.box.step()
