"""What a browser can ask of the box. Each is JSON, as in {"do": "tap", "scene": 7}.

An answer names the scene that it was given in, so one that arrives late answers nothing else.
"""

from typing import Literal

import msgspec
from msgspec import Struct

from firmware_host.errors import BadInput
from firmware_host.games.door.page import Draft
from firmware_host.language import tr


class Request(Struct, frozen=True, tag_field="do", tag=str.lower):
    pass


class Tap(Request, frozen=True):
    scene: int


class Hold(Request, frozen=True):
    scene: int


class Touch(Request, frozen=True, tag="choose"):
    index: int
    scene: int


class Throw(Request, frozen=True):
    faces: tuple[int, ...]
    scene: int


class Start(Request, frozen=True):
    game: str
    players: str  # as typed
    agreed: str = ""  # the id of an unfinished game that may be put down


class Typing(Request, frozen=True, tag="expect"):
    """These names are being typed, and the button may yet start the game."""

    players: str


class BringBack(Request, frozen=True, tag="resume"):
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


class Set(Request, frozen=True, tag="change"):
    key: str
    value: str


class Reset(Request, frozen=True):
    pass


class Reseat(Request, frozen=True, tag="seat"):
    name: str
    how: Literal["add", "remove", "in", "out", "earlier"]


class Store(Request, frozen=True, tag="keep"):
    key: str
    name: str
    draft: Draft
    opened_as: str = ""  # the only file that it may overwrite


class Remove(Request, frozen=True):
    key: str
    name: str


Playing = Tap | Hold | Touch | Throw | Start | Typing | BringBack
Look = Overview | Open | Upload | Preview
Adjust = Set | Reset | Reseat | Store | Remove
DECODER: msgspec.json.Decoder[Request] = msgspec.json.Decoder(
    Playing | Look | Adjust | Connect | Pair | Ping
)


def read(message: str) -> Request:
    try:
        return DECODER.decode(message)
    except (msgspec.DecodeError, RecursionError):
        raise BadInput(tr("The box did not understand that. Reload the page.")) from None
