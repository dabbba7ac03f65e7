"""The errors that users see, in place of a traceback."""


class BadInput(Exception):
    """Something a person can put right. The message names the place and the cure."""


class WorkerDied(Exception):
    """The process must end, so that systemd starts a whole box again."""
