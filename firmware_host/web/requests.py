"""What a browser can ask of the box. Each is JSON, as in {"do": "throw", "faces": [2, 5, 3]}."""

import msgspec
from msgspec import Struct

from firmware_host.errors import BadInput
from firmware_host.language import tr


class Request(Struct, frozen=True, tag_field="do", tag=str.lower):
    pass


class Press(Request, frozen=True):
    """The button went down."""


class Still(Request, frozen=True):
    """It is still down."""


class Release(Request, frozen=True):
    """It came up."""


class Cancel(Request, frozen=True):
    """The press is to mean nothing."""


class Throw(Request, frozen=True):
    faces: tuple[int, ...]


class Start(Request, frozen=True):
    game: str
    players: str  # as typed


class Connect(Request, frozen=True):
    plug: str
    is_in: bool


class Pair(Request, frozen=True):
    """Let this device play, by the PIN or by the token that it got for one."""

    pin: str = ""
    token: str = ""


class Ping(Request, frozen=True):
    """Is the box still there?"""


KINDS = Press | Still | Release | Cancel | Throw | Start | Connect | Pair | Ping
DECODER: msgspec.json.Decoder[Request] = msgspec.json.Decoder(KINDS)


def read(message: str) -> Request:
    try:
        return DECODER.decode(message)
    except (msgspec.DecodeError, RecursionError):
        raise BadInput(tr("The box did not understand that. Reload the page.")) from None
