"""Stands between the box and a guest's code: each call is timed, and what comes back is checked."""

import inspect
import traceback
from collections.abc import Callable, Iterator
from functools import partial, wraps
from opcode import opname
from pathlib import Path
from typing import Any

from firmware_host.errors import BadInput, GameFault
from firmware_host.games.guests import expectations
from firmware_host.games.guests.console import at_its_own_console
from firmware_host.games.guests.watchdog import Overdue, within
from firmware_host.rules.game import Game

PATIENCE = 2.0  # seconds, for one call
UNTIMED = ("report",)  # the odds, which take as long as was asked for
LONGEST_REASON = 200

Function = Callable[..., Any]


class Guard:
    def __init__(self, path: Path) -> None:
        """`path` is the game's file, or the `__init__.py` of its room."""
        self.path, self.line = path, 1  # that of its class, once that is known
        self._is_a_room = path.name == "__init__.py"

    def owns(self, file: str) -> bool:
        return (
            Path(file).is_relative_to(self.path.parent)
            if self._is_a_room
            else Path(file) == self.path
        )

    def fault(self, error: BaseException, function: Function | None = None) -> GameFault:
        """Placed where it was raised; or else at the function; or else at the game's class."""
        if isinstance(error, GameFault):
            return error
        places = [(str(self.path), self.line)]
        if code := getattr(function, "__code__", None):
            places.append((code.co_filename, code.co_firstlineno))
        frames = traceback.walk_tb(error.__traceback__)
        places += [(frame.f_code.co_filename, line) for frame, line in frames if line]
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno or 1))
        file, line = next(place for place in reversed(places) if self.owns(place[0]))
        folder = self.path.parents[self._is_a_room]
        return GameFault(f"{Path(file).relative_to(folder)} line {line}", _reason(error))

    def call(self, function: Function, *args: Any, seconds: float | None = PATIENCE) -> Any:
        try:
            return _run(partial(function, *args), seconds)
        except BaseException as error:
            if _is_ctrl_c(error):
                raise
            raise self.fault(error) from None

    def guarding(self, function: Function, name: str = "") -> Function:
        expect = expectations.BY_NAME.get(name)

        def checked(*args: Any, **keywords: Any) -> Any:
            result = function(*args, **keywords)
            result = list(result) if isinstance(result, Iterator) else result
            if expect:
                expect(result, *args)
            return result

        @wraps(function)
        def guarded(*args: Any, **keywords: Any) -> Any:
            try:
                seconds = None if name in UNTIMED else PATIENCE
                return _run(partial(checked, *args, **keywords), seconds)
            except BaseException as error:
                if _is_ctrl_c(error):
                    raise
                if isinstance(error, BadInput) and name in ("apply", "seating", *UNTIMED):
                    raise  # a person's slip, not the game's
                raise self.fault(error, function) from None

        return guarded

    def watch_rules(self, rules: type[Game]) -> None:
        """Guards each method that the box calls, if the guest has written it. And `apply`."""
        for name in (name for name in vars(Game) if not name.startswith("_")):
            found = inspect.getattr_static(rules, name)
            if found is vars(Game)[name] and name != "apply":
                continue
            if isinstance(found, classmethod):
                setattr(rules, name, classmethod(self.guarding(found.__func__, name)))
            elif inspect.isfunction(found):
                guarded = self.guarding(found, name)
                setattr(rules, name, _remembering(guarded) if name == "prompt" else guarded)

    def watch_part(self, part: Any) -> Any:
        """A function, or an object whose methods the box will call."""
        if part is None or callable(part):
            return part and self.guarding(part)
        for name, method in inspect.getmembers(part, inspect.ismethod):
            if not name.startswith("_"):
                setattr(part, name, self.guarding(method, name))
        return part


def _run(call: Callable[[], Any], seconds: float | None) -> Any:
    return at_its_own_console(partial(within, seconds, call) if seconds else call)


def _is_ctrl_c(error: BaseException) -> bool:
    """A real one arrives anywhere but at a `raise`."""
    if not isinstance(error, KeyboardInterrupt) or (origin := error.__traceback__) is None:
        return False
    while origin.tb_next:
        origin = origin.tb_next
    return opname[origin.tb_frame.f_code.co_code[origin.tb_lasti]] != "RAISE_VARARGS"


def _remembering(prompt: Function) -> Function:
    """The box asks a state for its prompt many times a frame, and a game may think hard."""
    latest: list[tuple[Game, Any]] = []

    @wraps(prompt)
    def remembered(game: Game) -> Any:
        for state, asked in latest[:]:
            if state is game:
                return asked
        latest[:] = [(game, asked := prompt(game)), *latest[:3]]
        return asked

    return remembered


def _reason(error: BaseException) -> str:
    if isinstance(error, Overdue):
        return "it did not finish in time"
    if isinstance(error, SystemExit) and not isinstance(error.code, str):
        return "SystemExit: a game ends with the prompt Over"
    if isinstance(error, expectations.Unfit):
        return str(error)[:LONGEST_REASON]
    said = (
        error.msg
        if isinstance(error, SyntaxError)
        else traceback.format_exception_only(error)[0].partition(": ")[2]
    )
    words = " ".join(said.split())[:LONGEST_REASON].rstrip(".")
    return f"{type(error).__name__}: {words}".removesuffix(": ").encode(errors="replace").decode()
