"""What a browser can ask of the box. Each is JSON, as in {"do": "tap", "scene": 7, "id": "a1"}.

The reply has the same id, and "refused" with the reason if nothing was done. A move names the
scene that it was made in, so one that arrives late answers nothing else.
"""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from firmware_host.errors import BadInput
from firmware_host.games.door.page import Draft
from firmware_host.language import tr
from firmware_host.table.effects import Forget
from firmware_host.table.inputs import ChangePeople


class Request(Struct, frozen=True, tag_field="do", tag=str.lower):
    pass


class Tap(Request, frozen=True):
    scene: int


class Hold(Request, frozen=True):
    scene: int


class Touch(Request, frozen=True, tag="choose"):
    choice: str  # its id, since a list can change within a scene
    scene: int


class Throw(Request, frozen=True):
    faces: tuple[int, ...]
    scene: int


class Type(Request, frozen=True):
    """The name that the box is spelling."""

    text: str
    scene: int


class Start(Request, frozen=True):
    """A game for those who are ticked."""

    game: str
    box: Literal["", "easy", "best"] = ""  # how well the box plays, if it takes a seat
    agreed: str = ""  # the id of an unfinished game that may be put down


class BringBack(Request, frozen=True, tag="resume"):
    game: str  # its id


class Reseat(Request, frozen=True, tag="seat"):
    change: ChangePeople


class Connect(Request, frozen=True):
    plug: str
    is_in: bool


class Pair(Request, frozen=True):
    """Let this device play, by the PIN or by the token that it got for one."""

    pin: str = ""
    token: str = ""


class Ping(Request, frozen=True):
    """Is the box still there?"""


class Recall(Request, frozen=True):
    """What became of the request with this id? If it has not come yet, it is now too late."""


class Champions(Request, frozen=True):
    pass


class TellTime(Request, frozen=True, tag="time"):
    now: int  # seconds since 1970


class Forgettable(Request, frozen=True):
    pass


class Strike(Request, frozen=True, tag="forget"):
    """Until it is agreed, the reply is a question."""

    wish: Forget
    agreed: bool = False


class PutBack(Request, frozen=True, tag="restore"):
    ticket: str  # from the reply to the upload


class Overview(Request, frozen=True):
    """The settings, and what files can be made."""


class Open(Request, frozen=True):
    """A draft for this setting: of what is in use, of a file that the box keeps, or new for ""."""

    key: str
    name: str | None = None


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


class Store(Request, frozen=True, tag="keep"):
    key: str
    name: str
    draft: Draft
    opened_as: str = ""  # the only file that it may overwrite
    version: str = ""  # of that file, as it was last seen


class Remove(Request, frozen=True):
    key: str
    name: str


class _Envelope(Struct):
    id: Annotated[str, Meta(max_length=40)] = ""


Playing = Tap | Hold | Touch | Throw | Type | Start | BringBack | Reseat | Connect
Look = Overview | Open | Upload | Preview
Adjust = Set | Reset | Store | Remove
Past = Champions | Forgettable
DECODER: msgspec.json.Decoder[Request] = msgspec.json.Decoder(
    Playing | Look | Adjust | Past | Strike | PutBack | TellTime | Pair | Ping | Recall
)


def id_of(message: str) -> str:
    """Even a request that makes no sense gets a reply."""
    try:
        return msgspec.json.decode(message, type=_Envelope).id
    except (msgspec.DecodeError, RecursionError):
        return ""


def read(message: str) -> Request:
    try:
        return DECODER.decode(message)
    except (msgspec.DecodeError, RecursionError):
        raise BadInput(tr("The box did not understand that. Reload the page.")) from None
