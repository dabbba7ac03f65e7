import ast
from pathlib import Path
from string import Formatter

from firmware_host import devices
from firmware_host.devices.fault import MESSAGES, TITLES


def faults_made():
    """The part, kind and facts of each one that the source spells out."""
    for file in Path(devices.__file__).parent.glob("*.py"):
        for call in ast.walk(ast.parse(file.read_text())):
            if isinstance(call, ast.Call) and ast.unparse(call.func) in ("Fault", "BrokenPart"):
                part, kind, *facts = call.args
                names = {key.value for fact in facts for key in getattr(fact, "keys", ())}
                if isinstance(kind, ast.Constant):
                    yield part, kind.value, names | {keyword.arg for keyword in call.keywords}


def test_each_fault_brings_the_facts_that_its_words_need():
    made = list(faults_made())
    assert len(made) > 10
    for part, kind, facts in made:
        assert not isinstance(part, ast.Constant) or part.value in TITLES
        slots = {slot for text in MESSAGES[kind] for _, slot, *_ in Formatter().parse(text) if slot}
        assert slots == facts, kind
