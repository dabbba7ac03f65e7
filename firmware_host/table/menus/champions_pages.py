"""Champions, as pages for the OLED: tonight's tally, all wins, and the records."""

from collections import Counter
from collections.abc import Sequence

from firmware_host.language import tr
from firmware_host.table.champions import Champions, Wins
from firmware_host.table.view import Listing, Page, Picture

ROWS = 3


def pages(champions: Champions) -> list[Picture]:
    if not champions.wins:
        return [Page(tr("Champions"), tr("No game has been won yet."))]
    records = [
        Listing(best.rules.record_title(best.record), ((best.holder, str(best.value)),))
        for best in champions.records
    ]
    wins = _listings(tr("Wins"), champions.wins)
    return [*_listings(tr("Tonight"), champions.tonight), *wins, *records]


def by_person(wins: Sequence[Wins]) -> list[tuple[str, int]]:
    """Over all games, most first."""
    totals: Counter[str] = Counter()
    for row in wins:
        totals[row.name] += row.wins
    return totals.most_common()


def _listings(title: str, wins: Sequence[Wins]) -> list[Listing]:
    rows = tuple((name, str(total)) for name, total in by_person(wins))
    tops = range(0, len(rows), ROWS)
    return [Listing(title, rows[top : top + ROWS], n, len(tops)) for n, top in enumerate(tops, 1)]
