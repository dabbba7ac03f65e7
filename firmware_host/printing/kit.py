"""The whole printable kit, and saving it without harming anyone's own files."""

from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from firmware_host.drawing.sheet import Paper
from firmware_host.errors import BadInput
from firmware_host.games.door.paper import GamePaper
from firmware_host.printing.cut_outs import coaster_sheets, dial_sheet
from firmware_host.printing.rules_card import rules_card
from firmware_host.rules.game import Game
from firmware_host.table.dial import Dial

LARGEST_SHEET = 5_000_000  # bytes; anything larger is not one of ours


def make_kit(
    paper: Paper, games: Sequence[tuple[Game, GamePaper]], dial: Dial, names: list[str]
) -> dict[str, str]:
    """Each sheet's SVG by its file's name. `names` has one for each seat, which may be empty."""
    sheets = {"dial": [dial_sheet(paper, dial, len(names))]}
    sheets["coasters"] = coaster_sheets(paper, names)
    for game, own in games:
        sheets[f"rules-{game.name}"] = [rules_card(paper, game, own)]
        sheets |= own.sheets(paper, game)
    return {
        f"{name}{f'-{number}' if number > 1 else ''}.svg": svg
        for name, pages in sheets.items()
        for number, svg in enumerate(pages, 1)
    }


def save_kit(kit: dict[str, str], folder: Path) -> list[Path]:
    """Untouched sheets of an earlier kit go, since they may no longer be true."""
    paths = [folder / name for name in kit]
    try:
        for path in paths:
            if path.is_symlink() or (path.exists() and not _is_ours(path)):
                raise BadInput(
                    f"{path} is not as tablebox left it, so nothing was written. "
                    "Move it, or give another --out."
                )
        folder.mkdir(parents=True, exist_ok=True)
        for path in paths:
            path.write_bytes(_sealed(kit[path.name].encode()))
        for path in set(folder.glob("*.svg")) - set(paths):
            if not path.is_symlink() and _is_ours(path):
                path.unlink()
    except OSError as error:
        raise BadInput(f"Cannot write in {folder}: {error.strerror}. Give another --out.") from None
    return paths


def _sealed(svg: bytes) -> bytes:
    """The seal tells our own sheet from one that somebody has since edited."""
    return b"<!-- tablebox print %s -->\n%s" % (sha256(svg).hexdigest()[:16].encode(), svg)


def _is_ours(path: Path) -> bool:
    if not path.is_file() or path.stat().st_size > LARGEST_SHEET:
        return False
    content = path.read_bytes()
    return content == _sealed(content.partition(b"\n")[2])
