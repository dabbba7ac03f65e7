"""The [spot] section."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict

from firmware_host.rules.around_the_spot import AroundTheSpot, SpotOptions
from firmware_host.settings.schema import Settings


class SpotSettings(Struct, frozen=True):
    scoring: Literal["table", "face"]
    extra_roll: Literal["odd", "every"]
    rounds: Literal["die"] | Annotated[int, Meta(ge=1, le=100_000)]


def spot_options(settings: Settings) -> SpotOptions:
    return SpotOptions(**asdict(settings.of_game[AroundTheSpot.name]))
