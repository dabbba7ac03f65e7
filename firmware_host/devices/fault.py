"""What is wrong with a part of the box, as facts, and the one table that puts them into words."""

from typing import Literal

from msgspec import Struct

from firmware_host.language import tr, translatable

Part = Literal["gpio", "button", "led", "buzzer", "servo", "i2c", "oled", "power"]

TITLES: dict[Part, str] = {
    "gpio": translatable("No button"),
    "button": translatable("No button"),
    "led": translatable("No LED"),
    "buzzer": translatable("No buzzer"),
    "servo": translatable("No servo"),
    "i2c": translatable("No I2C"),
    "oled": translatable("No OLED"),
    "power": translatable("Still on"),
}
REINSTALL = translatable("Run sudo hw/install.sh, then reboot")
JOIN_GPIO = translatable("Add this user to the gpio group")
GET_LGPIO = translatable("Run sudo apt install python3-lgpio")
# Each kind's problem and cure, short enough for the OLED.
MESSAGES = {
    "gpiod_broken": (translatable("gpiod does not load"), translatable("Run sudo hw/install.sh")),
    "lgpio_missing": (translatable("lgpio is missing"), GET_LGPIO),
    "lgpio_broken": (translatable("lgpio does not load"), GET_LGPIO),
    "no_header": (
        translatable("Header chip not found"),
        translatable("Set pins.chip to its number in gpiodetect"),
    ),
    "no_chip": (translatable("No GPIO chip {chip}"), translatable('Set pins.chip to "auto"')),
    "pins_denied": (translatable("No access to the pins"), JOIN_GPIO),
    "pin_busy": (
        translatable("GPIO{pin} is busy"),
        translatable("Stop the tablebox service, or whatever uses it"),
    ),
    "pin_failed": (translatable("GPIO{pin}: {reason}"), REINSTALL),
    "not_a_pwm_pin": (
        translatable("GPIO{pin} has no PWM"),
        translatable("Use GPIO12, 13, 18 or 19"),
    ),
    "pwm_off": (translatable("PWM is off"), REINSTALL),
    "pwm_denied": (translatable("No access to PWM"), JOIN_GPIO),
    "pwm_failed": (translatable("PWM: {reason}"), REINSTALL),
    "bus_off": (translatable("Bus {bus} is off"), REINSTALL),
    "bus_denied": (
        translatable("No access to the bus"),
        translatable("Add this user to the i2c group"),
    ),
    "no_answer": (
        translatable("No answer at {address}"),
        translatable("Check its four wires and oled.address"),
    ),
    "no_systemctl": (
        translatable("Cannot run systemctl: {reason}"),
        translatable("Shut the Pi down by hand"),
    ),
    "shutdown_unanswered": (
        translatable("systemctl did not answer"),
        translatable("Try Off again"),
    ),
    "shutdown_refused": (
        translatable("systemctl refused: {reason}"),
        translatable("Run sudo hw/install.sh"),
    ),
}


class Fault(Struct, frozen=True):
    part: Part
    kind: str  # a key of MESSAGES
    facts: dict[str, int | str] = {}  # for its slots

    @property
    def title(self) -> str:
        return tr(TITLES[self.part])

    @property
    def problem(self) -> str:
        return tr(MESSAGES[self.kind][0], **self.facts)

    @property
    def cure(self) -> str:
        return tr(MESSAGES[self.kind][1], **self.facts)

    @property
    def advice(self) -> str:
        return f"{self.problem}. {self.cure}."

    def __str__(self) -> str:
        return f"{self.title}: {self.advice}"


class BrokenPart(Exception):
    """A part could not be opened. The rest of the box carries on without it."""

    def __init__(self, part: Part, kind: str, **facts: int | str) -> None:
        self.fault = Fault(part, kind, facts)
        super().__init__(self.fault)
