"""The hotspot as the loop sees it: facts that are ready at once, and a switch that never waits."""

import secrets
from threading import Thread
from typing import Annotated, ClassVar

from msgspec import Meta

from firmware_host.devices import hotspot
from firmware_host.journal.contents import HOTSPOT
from firmware_host.journal.state_files import StateFile, StateFiles
from firmware_host.table.reach import Hotspot, WifiTrouble
from firmware_host.web import address

PASSWORD_LETTERS = "acdefhjkmnprstuvwxyz347"  # none is mistaken for another in small type
PASSWORD_LENGTH = 10


class Password(StateFile, frozen=True, kw_only=True):
    """Kept, so that a phone that has joined once finds its way back after a power cut."""

    file: ClassVar[str] = HOTSPOT

    password: Annotated[str, Meta(pattern=r"\A[A-Za-z0-9]{8,20}\Z")]


class OwnWifi:
    def __init__(self, files: StateFiles) -> None:
        if (kept := files.recall(Password)) is None:
            letters = (secrets.choice(PASSWORD_LETTERS) for _ in range(PASSWORD_LENGTH))
            files.keep(kept := Password(password="".join(letters)), quietly=True)
        self._password = kept.password
        self._begun = 0
        # How many switches have ended, and how the last did. One value, as a thread replaces it.
        self._ended: tuple[int, WifiTrouble | None] = (0, None)

    def facts(self) -> Hotspot:
        ended, trouble = self._ended
        return Hotspot(
            name=hotspot.NAME,
            password=self._password,
            # The kernel is asked, so this holds after a restart, and whoever did the switching.
            is_on=address.is_ours(hotspot.ADDRESS),
            is_switching=ended < self._begun,
            switches=ended,
            trouble=trouble,
        )

    def switch(self, on: bool) -> None:
        def work() -> None:
            trouble = hotspot.start(self._password) if on else hotspot.stop()
            is_as_wished = address.is_ours(hotspot.ADDRESS) == on  # it may have stopped by itself
            self._ended = (self._begun, None if is_as_wished else trouble)

        if self._ended[0] == self._begun:
            self._begun += 1
            Thread(target=work, name="hotspot", daemon=True).start()
