"""What the page's tray of real dice may take now."""

from firmware_host.daemon.snapshot import Snapshot
from firmware_host.language import tr
from firmware_host.rules.game import Game
from firmware_host.rules.prompts import Keep
from firmware_host.table.match.throws import Way, ways_to_roll
from firmware_host.table.view import DiceCheck, Play
from firmware_host.web.big_screen import Part

_latest: list[tuple[Game, list[Way]]] = []


def tray_part(snapshot: Snapshot, *, is_plugged_in: bool) -> Part:
    """`dice` are the sizes that a throw may have, and `shut` is what to say while there is none."""
    if not is_plugged_in:
        return {"scene": snapshot.view.scene, "dice": [], "shut": unplugged()}
    shut = tr("The box is not waiting for dice.")
    return {"scene": snapshot.view.scene, "dice": _sizes(snapshot), "shut": shut}


def unplugged() -> str:
    return tr("The dice reader is unplugged. Plug it in, or tap for box dice.")


def _sizes(snapshot: Snapshot) -> list[int] | None:
    """None while a result unfolds: to say more would give it away."""
    picture, game = snapshot.view.picture, snapshot.game
    if isinstance(picture, DiceCheck) and picture.editing is not None:
        return [len(picture.faces)]
    if snapshot.unfolding:
        return None
    if game is None or snapshot.view.awaiting not in ("roll", "pick"):
        return []
    ways, prompt = _ways(game), game.prompt()
    if isinstance(prompt, Keep) and isinstance(picture, Play) and picture.is_ticking:
        touched = prompt.faces_at(picture.kept)
        ways = [way for way in ways if way.kept == touched or not touched]
    return sorted({way.dice for way in ways})


def _ways(game: Game) -> list[Way]:
    """Finding them plays every keep, which is too much to do for each frame."""
    if not (_latest and _latest[0][0] is game):
        _latest[:] = [(game, list(ways_to_roll(game)))]
    return _latest[0][1]
