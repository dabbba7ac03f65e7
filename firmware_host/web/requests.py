"""What a browser can ask of the box. Each is JSON, as in {"do": "tap", "scene": 7}.

An answer names the scene that it was given in, so one that arrives late answers nothing else.
"""

from typing import Literal

import msgspec
from msgspec import Struct

from firmware_host.errors import BadInput
from firmware_host.games.page import Draft
from firmware_host.language import tr


class Request(Struct, frozen=True, tag_field="do", tag=str.lower):
    pass


class Tap(Request, frozen=True):
    scene: int


class Hold(Request, frozen=True):
    scene: int


class Choose(Request, frozen=True):
    index: int
    scene: int


class Throw(Request, frozen=True):
    faces: tuple[int, ...]
    scene: int


class Start(Request, frozen=True):
    game: str
    players: str  # as typed
    agreed: str = ""  # the id of an unfinished game that may be put down


class Expect(Request, frozen=True):
    """These names are being typed, and the button may yet start the game."""

    players: str


class Resume(Request, frozen=True):
    id: str


class Connect(Request, frozen=True):
    plug: str
    is_in: bool


class Pair(Request, frozen=True):
    """Let this device play, by the PIN or by the token that it got for one."""

    pin: str = ""
    token: str = ""


class Ping(Request, frozen=True):
    """Is the box still there?"""


class Overview(Request, frozen=True):
    """The settings, the players, the champions, and what files can be made."""

    recount: bool = False  # the wins


class Open(Request, frozen=True):
    """A draft for this setting: of a file that the box keeps or, with no name, of a new one."""

    key: str
    name: str


class Upload(Request, frozen=True):
    """A draft from a file. Of its name only the ending counts, and nothing is stored."""

    key: str
    file_name: str
    content: bytes


class Preview(Request, frozen=True):
    key: str
    draft: Draft


class Change(Request, frozen=True):
    key: str
    value: str


class Reset(Request, frozen=True):
    pass


class Seat(Request, frozen=True):
    name: str
    how: Literal["add", "remove", "in", "out", "earlier"]


class Keep(Request, frozen=True):
    key: str
    name: str
    draft: Draft
    opened_as: str = ""  # the only file that it may overwrite


class Remove(Request, frozen=True):
    key: str
    name: str


Move = Tap | Hold | Choose | Throw | Start | Expect | Resume
Look = Overview | Open | Upload | Preview
Adjust = Change | Reset | Seat | Keep | Remove
DECODER: msgspec.json.Decoder[Request] = msgspec.json.Decoder(
    Move | Look | Adjust | Connect | Pair | Ping
)


def read(message: str) -> Request:
    try:
        return DECODER.decode(message)
    except (msgspec.DecodeError, RecursionError):
        raise BadInput(tr("The box did not understand that. Reload the page.")) from None
