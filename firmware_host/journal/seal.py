"""JSON that opens with its format and a checksum, so that a flipped bit cannot pass unseen."""

from collections.abc import Iterable
from zlib import crc32

import msgspec

FORMAT = 2  # of everything in the state folder
SEAL = b'{"format":%d,"crc":"%%08x",' % FORMAT
SEAL_LENGTH = len(SEAL % 0)


def checksum(texts: Iterable[bytes], so_far: int = 0) -> int:
    for text in texts:
        so_far = crc32(text, so_far)
    return so_far


def sealed(fields: object, about: bytes = b"") -> bytes:
    """The checksum also covers `about`, which is stored beside it."""
    rest = msgspec.json.encode(fields)[1:]
    return SEAL % checksum([about, rest]) + rest


def is_sealed(text: bytes, about: bytes = b"") -> bool:
    return text.startswith(SEAL % checksum([about, text[SEAL_LENGTH:]]))
