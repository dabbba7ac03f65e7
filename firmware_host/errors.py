"""The errors that users see, in place of a traceback."""


class BadInput(Exception):
    """Something a person can put right. The message names the place and the cure."""


class WorkerDied(Exception):
    """The process must end, so that systemd starts a whole box again."""


class GameFault(Exception):
    """A slip in a game's own file. It costs that game, and never the box."""

    def __init__(self, place: str, reason: str) -> None:
        super().__init__(f"{place}: {reason}")
