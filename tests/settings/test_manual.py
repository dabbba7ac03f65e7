import re
from pathlib import Path

from firmware_host.games.oddshot.boards import load_board

MANUAL = (Path(__file__).parents[2] / "docs/settings.md").read_text()


def test_the_manuals_examples_load(load, tmp_path):
    settings, board = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)
    assert load(settings).of_game["oddshot"].water_break_minutes == 0
    (tmp_path / "kitchen.toml").write_text(board)
    assert load_board("kitchen.toml", tmp_path).name == "Kitchen"
