"""The one error that users see."""


class BadInput(Exception):
    """Something a person can put right. The message names the place and the cure."""
