"""What the reader and its worker process say to each other, as lines of JSON."""

from msgspec import Struct

from firmware_host.table.inputs import Reading

NEEDS_OPENCV = (
    "Reading dice by camera needs OpenCV ({error}). On a Pi, run: sudo apt install "
    "python3-opencv. Elsewhere, in tablebox's folder: pip install '.[camera]'"
)


class Expect(Struct, frozen=True, tag=True):
    dice: int | None


class ReadNow(Struct, frozen=True, tag=True):
    pass


class Link(Struct, frozen=True, tag=True):
    problem: str | None
    final: bool = False  # Trying again would not help.


class Seen(Struct, frozen=True, tag=True):
    reading: Reading


Order = Expect | ReadNow
News = Link | Seen
