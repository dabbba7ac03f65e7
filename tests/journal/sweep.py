"""Flips or cuts a journal at random, and checks that no game changes without a word.

`python -m tests.journal.sweep 2000` runs it in full, and the tests run a sample.
"""

import logging
import shutil
import sys
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from firmware_host.errors import BadInput
from firmware_host.journal.history import read_history
from tests.journal.games import SPOT, Twin, begin, champions, opened, roll, told, win


class Sweep:
    def __init__(self, folder):
        self.closed, self.unplugged, self.state = (folder / name for name in ("a", "b", "c"))
        with opened(self.closed) as (journal, _):
            for number in range(24):
                win(journal, f"Ann {number},Ben", [SPOT, Twin.kind][number % 2])
            matches = [begin(journal, kind=kind, rounds=99) for kind in (SPOT, Twin.kind)]
            for match in matches * 23:
                roll(journal, match, "".join(map(str, match.luck().faces)))
            shutil.copytree(self.closed, self.unplugged)
        (self.closed / "journal.mark").unlink()  # as when only journal.db is copied
        self.games = {match.setup.kind: match.log.shortest() for match in matches}
        self.history = read_history(self.closed).standings

    def damage(self, luck):
        shutil.rmtree(self.state, ignore_errors=True)
        shutil.copytree(source := luck.choice([self.closed, self.unplugged]), self.state)
        ending = luck.choice(["", "", "-wal"]) if source == self.unplugged else ""
        path = self.state / f"journal.db{ending}"
        content = bytearray(path.read_bytes())
        if luck.random() < 0.15:
            del content[luck.randrange(len(content)) :]
        else:
            # Much of a page is empty, and the few bytes at its head matter most.
            page = luck.randrange(len(content) // 4096) * 4096
            used = [at for at in range(page, page + 4096) if content[at]]
            at = luck.choice([luck.choice(used or [page]), page + luck.randrange(24)])
            content[luck.randrange(120) if luck.random() < 0.1 else at] ^= 1 << luck.randrange(8)
        path.write_bytes(content)

    def run(self, seed):
        """Returns what the table was told."""
        self.damage(Random(seed))
        self.check_history()
        with opened(self.state) as (journal, resumed):
            notices = told(journal)
            games = {kind: match.log.shortest() for kind, match in resumed.items()}
            assert notices or games == self.games
            for kind, moves in games.items():
                if resumed[kind].setup.options["rounds"] == 99:
                    assert moves == self.games[kind][: len(moves)]
            champions(journal), journal.lately([SPOT, Twin.kind])
            fresh = roll(journal, begin(journal, "Cat,Dan"), "135")
            assert journal.is_saving
            notices += told(journal)
        with opened(self.state) as (journal, resumed):
            assert resumed[SPOT].game == fresh.game
        return " ".join(notices) or "nothing"

    def check_history(self):
        try:
            found = read_history(self.state)
        except BadInput:
            return
        assert not found.is_whole or found.standings == self.history
        finished = [game for game in found.standings if game.summary.winners]
        assert all(game in self.history for game in finished)


if __name__ == "__main__":
    logging.disable()
    with TemporaryDirectory() as scratch:
        sweep, outcomes = Sweep(Path(scratch)), Counter()
        for seed in range(int(sys.argv[1])):
            try:
                outcomes[sweep.run(seed)] += 1
            except Exception as error:
                error.add_note(f"with seed {seed}")
                raise
    print(*(f"{times:>5} told {outcome}" for outcome, times in outcomes.most_common()), sep="\n")
