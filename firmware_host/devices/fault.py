"""What is wrong with a part of the box, and what to do about it."""

from msgspec import Struct

REINSTALL = "Run sudo hw/install.sh, then reboot"


class Fault(Struct, frozen=True):
    """Each field is short enough for the OLED."""

    part: str
    problem: str
    cure: str

    def __str__(self) -> str:
        return f"{self.part}: {self.problem}. {self.cure}."


class BrokenPart(Exception):
    """A part could not be opened. The rest of the box carries on without it."""

    def __init__(self, part: str, problem: str, cure: str) -> None:
        self.fault = Fault(part, problem, cure)
        super().__init__(str(self.fault))


def join_group(group: str) -> str:
    return f"Add this user to the {group} group"
