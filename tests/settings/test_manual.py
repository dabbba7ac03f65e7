import re
import tomllib
from pathlib import Path

from firmware_host.games.oddshot.boards import load_board
from firmware_host.settings.load import DEFAULTS

MANUAL = (Path(__file__).parents[2] / "docs/settings.md").read_text()


def test_the_manual_lists_every_setting_with_its_default():
    rows = re.findall(r"^\| (?:`(\[\w+\])` )?\| `(\w+)` \| `(.+?)` \|", MANUAL, re.MULTILINE)
    listed = "\n".join(f"{section}\n{key} = {default}" for section, key, default in rows)
    assert tomllib.loads(listed) == tomllib.loads(DEFAULTS.read_text())


def test_the_manuals_examples_load(load, tmp_path):
    settings, board = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)
    assert load(settings).of_game["oddshot"].water_break_minutes == 0
    (tmp_path / "kitchen.toml").write_text(board)
    assert load_board("kitchen.toml", tmp_path).name == "Kitchen"
