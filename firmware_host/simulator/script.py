"""Plays the box from lines of text, on a virtual clock. docs/scripting.md gives the lines."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import IO

from firmware_host.errors import BadInput
from firmware_host.rules.answers import Chose, check_faces, spaced
from firmware_host.rules.game import dashed
from firmware_host.rules.names import name_key
from firmware_host.rules.news import Forced
from firmware_host.simulator.virtual import VirtualBox
from firmware_host.table.inputs import KeptFaces, Touched, Typed
from firmware_host.table.match.throws import ways_for, ways_to_roll

log = logging.getLogger(__name__)

LARGEST_SCRIPT = 16_000_000
LONGEST_LINE = 4096
LONGEST_WAIT = 1_000_000
MOST_MISTAKES = 20
LINES = (
    "tap, hold, press, release, dice 2 5 3, keep 3 3, choose ID, type NAME, wait SECONDS "
    "or shot FILE.png"
)
COMMENT = re.compile(r"(?:^|\s)#")


def whole_lines(script: IO[str]) -> Iterator[str]:
    """Each line as soon as it ends, so that a program can read a status before it writes more."""
    while line := script.readline(LARGEST_SCRIPT + 1):
        if len(line) > LARGEST_SCRIPT:
            raise BadInput("The script has a line with no end. Write one step a line.")
        yield line.removesuffix("\n")


def play_script(
    virtual: VirtualBox,
    lines: Iterable[str],
    *,
    after_line: Callable[[str, str | None], None],
    on_mistake: Callable[[int, str], None],
) -> int:
    """A bad line changes nothing, and play goes on after it. Returns how many were bad.

    `after_line` is given each line, and why it was refused if it was.
    """
    mistakes = 0
    for number, typed in enumerate(lines, 1):
        line = typed and COMMENT.split(typed, maxsplit=1)[0].strip()
        if not line:
            continue
        try:
            play_line(virtual, line)
        except BadInput as error:
            mistakes += 1
            on_mistake(number, str(error))
            after_line(line[:LONGEST_LINE], str(error))
        else:
            after_line(line, None)
        if mistakes == MOST_MISTAKES:
            on_mistake(number, f"That is {mistakes} bad lines, so the rest is not played.")
            break
    return mistakes


def play_line(virtual: VirtualBox, line: str) -> None:
    if len(line) > LONGEST_LINE:
        raise BadInput(f"The line is over {LONGEST_LINE} characters. Write one step a line.")
    word, *rest = line.split(maxsplit=1)
    match word.lower(), rest:
        case "tap", []:
            virtual.tap()
        case "hold", []:
            virtual.hold()
        case "press", []:
            virtual.press()
        case "release", []:
            virtual.release()
        case "dice", [faces]:
            _throw(virtual, _faces(faces))
        case "keep", _:
            _keep(virtual, _faces(rest[0], "keep") if rest else ())
        case "choose", [wanted]:
            _choose(virtual, wanted)
        case "type", [name]:
            virtual.ask(Typed(name, _open_scene(virtual)))
        case "wait", [seconds]:
            virtual.wait(_seconds(seconds))
        case "shot", [file]:
            _shoot(virtual, file)
        case _:
            raise BadInput(f"{line[:40]!r} is not a script line. Use {LINES}.")


def _open_scene(virtual: VirtualBox) -> int:
    if virtual.bench.button_pin.state == 0:
        raise BadInput("The button is down. Put release before this line.")
    virtual.let_it_pass()
    return virtual.box.snapshot.view.scene


def _choose(virtual: VirtualBox, wanted: str) -> None:
    forced = [it.reply for it in _just_forced(virtual)]
    if Chose(wanted) in forced and wanted not in virtual.box.snapshot.status()["choice_ids"]:
        return
    scene = _open_scene(virtual)
    if (choices := virtual.box.snapshot.view.choices) is None:
        raise BadInput("There is nothing to choose from now. In a game, hold opens the menu.")
    ids = [option.id for option in choices.options]
    found = (
        ids[place]
        for spelt in (str, name_key)
        for names in (ids, choices.labels)
        for place, name in enumerate(names)
        if spelt(name) in (spelt(wanted), spelt(wanted.strip("\"'")))
    )
    virtual.ask(Touched(next(found, wanted), scene))


def _keep(virtual: VirtualBox, faces: tuple[int, ...]) -> None:
    forced = [it.kept for it in _just_forced(virtual) if it.kept is not None]
    if tuple(sorted(faces)) in forced:
        return
    if forced:
        raise BadInput(f"Only {spaced(forced[-1])} could be kept, and it has been.")
    virtual.ask(KeptFaces(faces, _open_scene(virtual)))


def _just_forced(virtual: VirtualBox) -> list[Forced]:
    """A script need not know that its move had no alternative, and so was played for it."""
    game = virtual.box.snapshot.game
    return [news for news in game.news if isinstance(news, Forced)] if game else []


def _throw(virtual: VirtualBox, faces: tuple[int, ...]) -> None:
    if virtual.box.table.stage.scene.is_passing:
        virtual.let_it_pass()
    before = virtual.box.snapshot.game
    is_asked = before and virtual.box.snapshot.view.awaiting in ("roll", "pick")
    if before and is_asked and any(ways_to_roll(before)):
        try:
            ways = ways_for(before, len(faces))
        except BadInput as error:
            raise BadInput(
                f"{str(error).rstrip('.')}. Give one face for each die that is thrown."
            ) from None
        if ways[1:]:
            raise BadInput(f"Say first which dice are kept, as in: keep {spaced(ways[0].kept)}")
    virtual.throw(faces)
    if virtual.box.snapshot.game is before:
        log.warning("no roll is awaited, so the dice %s change nothing", dashed(faces))


def _faces(text: str, word: str = "dice") -> tuple[int, ...]:
    words = re.split(r"[\s,;]+|(?<=\d)-", text.strip(",;"))
    if not all(re.fullmatch(r"-?\d{1,9}", word) for word in words):
        raise BadInput(f"{text[:40]!r} is not a roll. Give faces from 1 to 6, as in: {word} 2 5 3")
    check_faces(faces := tuple(map(int, words)))
    return faces


def _seconds(text: str) -> float:
    try:
        seconds = float(text.removesuffix("s"))
    except ValueError:
        seconds = -1
    if not 0 <= seconds <= LONGEST_WAIT:
        raise BadInput(
            f"Cannot wait {text[:40]!r}. Give seconds from 0 to {LONGEST_WAIT}, as in: wait 1.5"
        )
    return seconds


def _shoot(virtual: VirtualBox, file: str) -> None:
    path = Path(file.strip("\"'"))
    if path.suffix.lower() != ".png":
        raise BadInput(f"{file} would be overwritten with a picture. Give a name ending in .png.")
    try:
        virtual.pixels().save(path, "PNG")
    except (OSError, ValueError) as error:
        raise BadInput(f"Cannot write {path} ({error}). Choose a folder that exists.") from error
