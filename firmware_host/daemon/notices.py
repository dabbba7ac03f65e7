"""What the table has yet to be told: of the hardware, the saved games, and a guest's slips."""

import logging
from collections.abc import Callable

from firmware_host.errors import GameFault
from firmware_host.journal.notices import Notice
from firmware_host.table.scene import Pages
from firmware_host.table.table import Table
from firmware_host.table.view import Page

log = logging.getLogger(__name__)


class Notices:
    def __init__(self) -> None:
        self._pages: list[Page] = []
        self._need_a_press = False
        self._clearing: list[tuple[Page, Callable[[], bool]]] = []

    def add(self, notice: Notice | GameFault) -> None:
        if isinstance(notice, GameFault):
            notice = Notice("game_fault", {"fault": str(notice)})
        page = notice.page()
        log.warning("%s: %s", page.title, page.text)
        self._pages.append(page)
        self._need_a_press |= notice.id != "game_fault"

    def add_page(self, page: Page, until: Callable[[], bool] | None = None) -> None:
        """With `until`, it clears by itself once its cause has gone."""
        self._pages.append(page)
        self._clearing += [(page, until)] if until else []
        self._need_a_press = True

    def clear(self) -> None:
        self._pages, self._need_a_press = [], False

    def tell(self, table: Table) -> None:
        if self._pages:
            table.tell(self._pages, in_passing=not self._need_a_press)
            self.clear()
        for page, until in self._clearing:
            if isinstance(scene := table.stage.scene, Pages) and until():
                scene.withdraw(page)
