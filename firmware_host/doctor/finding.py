"""The outcome of one check. Its fields are the keys of `doctor --json`."""

from typing import Literal

from msgspec import Struct


class Finding(Struct, frozen=True):
    check: str
    status: Literal["ok", "warn", "fail", "skip"]
    detail: str
    cure: str | None = None
