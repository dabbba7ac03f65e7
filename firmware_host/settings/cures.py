"""Say what a type would accept. Imported only once a value has been refused."""

from typing import Any

from msgspec import inspect

from firmware_host.settings.values import choices, either, fold, suggest


def cure_for(value: object, kind: Any, also: str) -> str:
    words = choices(kind) + ([also] if also else [])
    if isinstance(value, str) and fold(value) and words:
        guess = suggest(value, words)
        if guess.endswith("?"):
            return guess
    return f"Use {either(_accepted(inspect.type_info(kind)) + ([also] if also else []))}."


def _accepted(info: inspect.Type) -> list[str]:
    match info:
        case inspect.UnionType(types=parts):
            return [option for part in parts for option in _accepted(part)]
        case inspect.LiteralType(values=values):
            return [str(value) for value in values]
        case inspect.IntType(ge=least, le=most):
            return [f"a whole number from {least} to {most}"]
        case inspect.FloatType(ge=least, le=most):
            return [f"a number from {least:g} to {most:g}"]
        case inspect.BoolType():
            return ["true", "false"]
        case inspect.StrType():
            return ["a name"]
        case _:
            return []
