"""Say what a type would accept. Imported only once a value has been refused."""

from typing import Any

from msgspec import inspect


def accepted(kind: Any) -> list[str]:
    return _accepted(inspect.type_info(kind))


def _between(least: float | None, most: float | None) -> str:
    if least is None:
        return "" if most is None else f" up to {most:.12g}"
    return f" from {least:.12g}" if most is None else f" from {least:.12g} to {most:.12g}"


def _accepted(info: inspect.Type) -> list[str]:
    match info:
        case inspect.UnionType(types=parts):
            return [option for part in parts for option in _accepted(part)]
        case inspect.LiteralType(values=values):
            return [str(value) for value in values]
        case inspect.IntType(ge=least, le=most):
            return [f"a whole number{_between(least, most)}"]
        case inspect.FloatType(ge=least, le=most):
            return [f"a number{_between(least, most)}"]
        case inspect.NoneType():
            return []
        case inspect.BoolType():
            return ["true", "false"]
        case inspect.StrType():
            return ["a name"]
        case _:
            return ["a value like its default"]
