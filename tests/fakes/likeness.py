"""Holds our code and our imitations up against the real libraries. Each function lists faults."""

import ast
import importlib
import inspect
from functools import reduce

from tests.fakes.pi_gpio import FakeGpio


def unknown_names(source, library):
    """What this source imports from the library, or reaches by dots, that the library lacks."""
    return sorted(name for name in names_used(source, library) if not _exists(name))


def names_used(source, library):
    nodes, imported = list(ast.walk(ast.parse(source))), {}
    for node in nodes:
        if isinstance(node, ast.ImportFrom):
            imported |= {a.asname or a.name: f"{node.module}.{a.name}" for a in node.names}
        elif isinstance(node, ast.Import):
            for alias in node.names:
                top = alias.name.partition(".")[0]
                imported[alias.asname or top] = alias.name if alias.asname else top
    used = set(imported.values())
    for node in nodes:
        if isinstance(node, ast.Attribute):
            first, *rest = ast.unparse(node).split(".")
            if first in imported and all(map(str.isidentifier, rest)):
                used.add(".".join([imported[first], *rest]))
    return {name for name in used if name.partition(".")[0] == library}


def differences(imitation, real):
    """Each public name must be the real one's, with its value or its first parameters."""
    found = []
    for name, ours in vars(imitation).items():
        if name.startswith("_"):
            continue
        if not hasattr(real, name):
            found.append(f"{name} does not exist")
        elif isinstance(ours, int) and ours != getattr(real, name):
            found.append(f"{name} is really {getattr(real, name)}")
        elif inspect.isfunction(ours):
            offered, taken = _parameters(ours), _parameters(getattr(real, name))
            if offered != taken[: len(offered)] or any(
                needed for _, needed in taken[len(offered) :]
            ):
                found.append(f"{name} really takes {taken}")
    return found


def lgpio_differences(imitation):
    """Also of its errors, which are told apart by their text."""
    import lgpio

    def refusal(module):
        try:
            module.gpiochip_open(9999)
        except module.error as error:
            return error.value, str(error), module.error_text(module.GPIO_BUSY)

    ours, real = refusal(imitation(FakeGpio({}, None, None))), refusal(lgpio)
    return differences(imitation, lgpio) + ([] if ours == real else [f"errors are really {real}"])


def _parameters(function):
    """Each one's name, and whether it must be given."""
    return [
        (name, parameter.default is parameter.empty and parameter.kind != parameter.VAR_POSITIONAL)
        for name, parameter in inspect.signature(function).parameters.items()
        if name != "self"
    ]


def _exists(dotted):
    parts = dotted.split(".")
    for modules in range(len(parts), 0, -1):
        try:
            reduce(getattr, parts[modules:], importlib.import_module(".".join(parts[:modules])))
        except (ImportError, AttributeError):
            continue
        return True
    return False
