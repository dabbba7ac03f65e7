"""`firmware_host.rules` keeps every name of the first release, and every way of calling it."""

import inspect
import json
import pkgutil
import subprocess
import sys
from importlib import import_module


def surface(every_name=False):
    """The parameters of each public thing in the rules, by its full name."""
    import firmware_host.rules as rules

    found = {}

    def note(name, thing):
        try:
            parameters = inspect.signature(thing).parameters.values()
        except (TypeError, ValueError):
            parameters = []
        found[name] = [[p.name, p.kind.name, p.default is p.empty] for p in parameters]

    for listed in pkgutil.walk_packages(rules.__path__, "firmware_host.rules."):
        module = import_module(listed.name)
        for name, thing in vars(module).items():
            is_ours = getattr(thing, "__module__", "") == listed.name
            is_constant = name.isupper() and name != "TYPE_CHECKING"
            if not name.startswith("_") and (is_ours or is_constant or every_name):
                note(f"{listed.name}:{name}", thing)
                for member in (
                    dir(thing) if (is_ours or every_name) and inspect.isclass(thing) else ()
                ):
                    if not member.startswith("_"):
                        note(f"{listed.name}:{name}.{member}", getattr(thing, member, None))
    return found


def test_nothing_is_gone_and_anything_added_to_a_call_is_optional(first_release):
    imports = "import inspect, json, pkgutil\nfrom importlib import import_module"
    listing = f"{imports}\n{inspect.getsource(surface)}"
    command = [sys.executable, "-c", f"{listing}\nprint(json.dumps(surface()))"]
    before, now = (
        json.loads(subprocess.check_output(command, cwd=first_release.folder)),
        surface(every_name=True),
    )
    assert len(before) > 200
    assert [name for name in before if name not in now] == []
    for name, old in before.items():
        added = [parameter for parameter in now[name] if parameter not in old]
        positional = [parameter for parameter in old if parameter[1] != "KEYWORD_ONLY"]
        assert now[name][: len(positional)] == positional, name
        assert len(now[name]) == len(old) + len(added), name
        assert not any(is_required for _, _, is_required in added), name
