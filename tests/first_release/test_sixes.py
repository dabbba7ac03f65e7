"""The recipe in the first release's docs/architecture.md, run as it is printed there."""

import re
import sys
from types import ModuleType

from firmware_host import games


def test_a_module_its_screens_and_a_registry_line_make_a_game(
    rig, first_release, tmp_path, monkeypatch, request
):
    page = (first_release.folder / "docs/architecture.md").read_text(encoding="utf-8")
    rules, screens, registry_line = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    names = {"Entry": games.Entry}
    for name, source in (("rules.sixes", rules), ("screen.sixes", screens)):
        module = ModuleType(f"firmware_host.{name}")
        monkeypatch.setitem(sys.modules, module.__name__, module)
        exec(source, vars(module))
        names |= vars(module) | {"sixes": module}
    games.GAMES.append(eval(registry_line, names))
    request.addfinalizer(games.GAMES.pop)

    box = rig(state=tmp_path / "state")
    box.choose("Sixes", "3 players")
    box.dice(6, 1)
    box.menu("Undo")
    box.menu("Sit out", "Player 2")
    box = rig(state=tmp_path / "state")
    box.choose("Resume")
    assert (box.status["game"], box.status["turn"]) == ("sixes", "Player 3")
    assert box.column("sixes") == {"Player 1": 1, "Player 2": 0, "Player 3": 0}
    box.play_to_the_end()
    assert f"{box.status['winners'][0]} wins!" in box.screen
