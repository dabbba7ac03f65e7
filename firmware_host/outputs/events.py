"""Events for makers. People script against these, so they only ever grow. See docs/events.md."""

import json
from typing import Any, Literal, get_args

from msgspec import Struct

EventType = Literal[
    "start", "turn", "roll", "score", "square", "sip", "coin", "spin", "card", "undo", "win"
]
EVENT_TYPES: tuple[str, ...] = get_args(EventType)


class TableEvent(Struct, frozen=True):
    event_type: EventType
    game: str
    players: tuple[str, ...]
    details: dict[str, Any]

    def as_json(self) -> str:
        common = {"event_type": self.event_type, "game": self.game, "players": self.players}
        return json.dumps(common | self.details)
