"""Someone at the table: presses the button's line, and goes by the status."""

import time

from tests.virtual_pi.wire import BUTTON

TAP = 0.12
HOLD = 2.0  # long enough both to pick and to open the menu
REST = 1.3  # the box heeds a new player only after the button has rested
MOST_PRESSES = 300
STANDING = ("game", "players", "turn", "last_roll", "winners")


class Player:
    def __init__(self, pi):
        self.pi = pi
        pi.wait_for(lambda: pi.wire.status)

    @property
    def status(self):
        self.pi.wire.catch_up()
        return self.pi.wire.status

    @property
    def standing(self):
        """How the game stands, whatever the screen is doing."""
        return {key: self.status[key] for key in STANDING}

    def press(self, *seconds):
        """Down for the first time given, up for the second, and so on."""
        time.sleep(REST)
        self.pi.ground(BUTTON, *seconds)

    def tap(self):
        self.press(TAP)

    def hold(self):
        self.press(HOLD)

    def until(self, act, condition, patience=8, tries=6):
        """Act again if nothing comes of it: the box is deaf while it shows a result."""
        for _ in range(tries):
            act()
            try:
                return self.pi.wait_for(condition, patience)
            except TimeoutError:
                continue
        raise AssertionError(f"The box ignored {tries} presses, at {self.status}")

    def change(self, act, *keys):
        before = self.status
        self.until(act, lambda: any(self.status[key] != before[key] for key in keys))

    def dismiss_notices(self):
        """On a busy host, udev can be so slow that the box starts by saying it has no servo."""
        while (self.status["game"], self.status["awaiting"]) == (None, "next"):
            self.change(self.tap, "screen")

    def choose(self, *labels):
        self.dismiss_notices()
        for label in labels:
            assert label in self.status["choices"]
            while self.status["selected"] != label:
                self.change(self.tap, "selected")
            self.change(self.hold, "choices")

    def open_menu(self):
        self.change(self.hold, "choices")

    def roll(self):
        """Make one move in Around the Spot, and return as soon as the status has it."""
        self.change(self.tap, *STANDING)

    def play_to_the_end(self):
        for _ in range(MOST_PRESSES):
            time.sleep(REST)
            status = self.status
            if status["winners"]:
                return
            picks = status["choices"] and status["selected"] != "Menu"
            self.pi.ground(BUTTON, HOLD if picks else TAP)
        raise AssertionError(f"No winner after {MOST_PRESSES} presses, at {self.status}")
