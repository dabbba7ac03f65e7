"""The [spot] section."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from firmware_host.language import translatable
from firmware_host.settings.fields import OnBox

ROUNDS = OnBox(
    translatable("Rounds"),
    {"die": translatable("Roll a die")},
    ("die", 1, 2, 3, 4, 5, 6, 8, 10),
)
SCORING = OnBox(
    translatable("Scoring"),
    {"table": translatable("1, 2 and 4"), "face": translatable("1, 3 and 5")},
)
EXTRA_ROLL = OnBox(
    translatable("Extra roll"),
    {"odd": translatable("When it doubles"), "every": translatable("Every even triple")},
)


class SpotSettings(Struct, frozen=True):
    rounds: Annotated[Literal["die"] | Annotated[int, Meta(ge=1, le=100_000)], ROUNDS] = "die"
    scoring: Annotated[Literal["table", "face"], SCORING] = "table"
    extra_roll: Annotated[Literal["odd", "every"], EXTRA_ROLL] = "odd"
