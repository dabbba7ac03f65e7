"""What a game adds to the table's big screen. These are the defaults."""

from collections.abc import Sequence
from typing import Annotated, Any, TypedDict

from msgspec import Meta

from firmware_host.games.door.announcements import task
from firmware_host.games.door.entry import GamePart
from firmware_host.rules.game import Game
from firmware_host.rules.prompts import Card, Choose
from firmware_host.screen.props import CLOCK_SHOWN
from firmware_host.settings.schema import Settings
from firmware_host.table.view import Play

Draft = str | list[dict[str, str | int]]  # text, or rows with the form's columns


class Place(TypedDict):
    """Where a piece stands, in the board's own units."""

    x: float
    y: float
    lead: str  # an SVG path from there to its square


class News(TypedDict, total=False):
    """What `GamePage.news` may give."""

    title: str
    dice: Sequence[Annotated[int, Meta(ge=0, le=6)]]
    card: str
    lines: Sequence[str]
    notes: Sequence[str]


class Editor:
    """How the page makes a file for a setting. A `value` is what the setting reads from one."""

    def form(self, settings: Settings) -> dict[str, Any]:
        """Its `help`; for rows, also `columns`, `first_row`, `new_row` and `most_rows`."""
        raise NotImplementedError

    def blank(self, settings: Settings) -> Draft:
        return ""

    def draft(self, value: Any, content: bytes = b"", /) -> Draft:
        """`content` is the file that it was read from, if the page made that."""
        raise NotImplementedError

    def faults(self, draft: Draft, settings: Settings) -> dict[int, str]:
        """What is wrong with each row, by its number. Raises BadInput for the whole."""
        return {}

    def content(self, draft: Draft) -> bytes:
        return str(draft).encode()

    def uploaded(self, suffix: str, content: bytes) -> bytes:
        """Someone's file, as the setting's reader would have it."""
        return content

    def preview(
        self, value: Any, draft: Draft, settings: Settings, players: int, /
    ) -> dict[str, Any]:
        """Some `lines` about it, and perhaps a `picture` in SVG."""
        raise NotImplementedError


class GamePage(GamePart):
    field = "page"

    def editors(self) -> dict[str, Editor]:
        """By the key of the setting whose files each one makes."""
        return {}

    def progress(self, game: Any) -> list[str]:
        """A few words each on how far the game has got."""
        return []

    def sheet(self, game: Any) -> dict[str, dict[int, str]]:
        """More columns for the scores: under each heading, what each seat has."""
        return {}

    def board(self, game: Any) -> str | None:
        """SVG, with an element of class "piece" for each seat, and perhaps a "lead" path."""
        return None

    def pieces(self, game: Any, moving: Play | None) -> list[Place | None] | None:
        """Where on the board each seat's piece is. `moving` is a move still being shown."""
        return None

    def tiles(self, game: Any) -> dict[str, bool]:
        """A row of tiles to show above the dice: by its label, whether each is open."""
        return {}

    def news(self, play: Play, game: Game) -> dict[str, Any]:
        """The one thing to look at: any of a title, dice, a card, and lines, the last large."""
        if isinstance(prompt := game.prompt(), Card):
            return {"card": prompt.text}
        if clock := play.clock:
            return {"card": f"{clock.seconds:.1f}" if clock.seconds < CLOCK_SHOWN else "?.?"}
        opening = game.how_to_play()[:1] if play.answer is None else ()
        dice = prompt.faces if isinstance(prompt, Choose) and prompt.faces else play.faces
        return {"dice": dice, "lines": game.story() or opening or [task(game)] * (not play.choices)}
