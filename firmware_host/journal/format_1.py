"""A game's summary as format 1 had it, brought up to date. Setups and moves are alike in both."""

from hashlib import blake2s
from typing import Any

import msgspec
from msgspec import Struct

from firmware_host.journal.seal import checksum
from firmware_host.rules.game import Record
from firmware_host.table.match.record import Summary, best_feats
from firmware_host.table.roster import Roster

UNCHECKED = b'{"title":'  # as its earliest summaries begin
SEAL = b'{"crc":"%08x",'
UNSTAMPED: dict[str, Any] = {"log": None, "last_rows": {}, "evening": "", "at": 0, "won_on": ""}
SPOT_RECORDS = {
    "Highest total": "total",
    "Best turn": "best_turn",
    "Highest total by face value": "total_by_face",
    "Best turn by face value": "best_turn_by_face",
}


class _Summary(Struct):
    players: tuple[str, ...]
    winners: tuple[str, ...]
    records: tuple[Record, ...]
    real_faces: tuple[int, ...]
    stamp: dict[str, Any] = {}


def upgraded(
    text: bytes, about: bytes, row: int, kind: str, began: str
) -> tuple[Summary, dict[str, Any]]:
    """The summary, and its stamp's fields. Raises ValueError unless it is sound format 1.

    Whether an unfinished game has moves in it, only its moves can tell.
    """
    is_sealed = text.startswith(SEAL % checksum([about, text[len(SEAL % 0) :]]))
    if not (is_sealed or text.startswith(UNCHECKED)):
        raise ValueError("not format 1")
    old = msgspec.json.decode(text, type=_Summary)
    seats, ids = tuple(map(Roster().seat, old.players)), SPOT_RECORDS if kind == "spot" else {}
    records = (Record(ids.get(it.title, it.title), it.holder, it.value) for it in old.records)
    summary = Summary(
        seats=seats,
        has_moves=True,
        is_over=bool(old.winners),
        winners=tuple(map(old.players.index, old.winners)),
        feats=best_feats(records, old.players, seats),
        real_faces=old.real_faces,
    )
    id = blake2s(f"{row} {began}".encode(), digest_size=5).hexdigest()
    # Its records to beat may be those of a seat with no name.
    return summary, UNSTAMPED | old.stamp | {"id": id, "to_beat": None}
