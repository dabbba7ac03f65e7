"""What a paired page may do with the whole box: back it up, restore it, and forget things."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from firmware_host.daemon.snapshot import Snapshot
from firmware_host.errors import BadInput
from firmware_host.language import tr, trn
from firmware_host.settings.load import DEFAULTS
from firmware_host.table.effects import Forget, Restore
from firmware_host.table.match.past import Played
from firmware_host.table.menus import forget_menu
from firmware_host.table.roster import Roster
from firmware_host.web.big_screen import Part
from firmware_host.web.desk import editors_of
from firmware_host.web.remote import RemoteControl, aside

log = logging.getLogger(__name__)

LARGEST_BACKUP = 100 * 2**20
UPLOAD_LASTS = 600.0
MOST_NAMED = 12  # of the things that are left out


def too_large() -> str:
    return tr("The page takes backups of up to {size} MB.", size=LARGEST_BACKUP // 2**20)


class Backups:
    """Making one, and the one upload that waits for someone to agree to it."""

    def __init__(self, remote: RemoteControl, adjusting: asyncio.Lock) -> None:
        self._remote, self._adjusting = remote, adjusting
        self._upload: Upload | None = None

    async def make(self, file: Path) -> Part:
        remote = self._remote
        if remote.state is None:
            raise BadInput(tr("That is not on offer now."))
        async with self._adjusting:
            box = remote.powered(), remote.state, remote.wall_clock()
            return {"said": await aside(_make_backup, file, *box)}

    async def receive(self, name: str, content: AsyncIterable[bytes]) -> Part:
        self._drop(self._upload)
        self._upload = upload = Upload(name)
        asyncio.get_running_loop().call_later(UPLOAD_LASTS, self._drop, upload)
        with upload.file.open("wb") as file:
            async for chunk in content:
                if file.tell() + len(chunk) > LARGEST_BACKUP:
                    raise BadInput(too_large())
                file.write(chunk)
        games = sum(game.summary.has_moves for game in await self._remote.played())
        await self._remote.load_every_game()
        question = await aside(upload.question, self._remote.powered(), games)
        return {"question": question, "ticket": upload.ticket}

    async def restore(self, ticket: str) -> Part:
        async with self._adjusting:
            if (upload := self._upload) is None or upload.ticket != ticket:
                raise BadInput(tr("Nothing was restored. Choose the file again."))
            self._upload = None
            with upload.scratch:
                await self._remote.load_every_game()
                folder, left_out = await aside(upload.cut_down, self._remote.powered())
                await self._remote.ask(Restore(folder), is_slow=True)
        return {"said": " ".join([tr("Restored."), left_out]).strip()}

    def _drop(self, upload: "Upload | None") -> None:
        if upload and upload is self._upload:
            self._upload = None
            upload.scratch.cleanup()


def _make_backup(file: Path, snapshot: Snapshot, state: Path, now: float) -> str:
    """Gives what to say of it."""
    from firmware_host.backup.making import back_up

    config = snapshot.settings.file.path
    try:
        damaged = back_up(
            file, state, None if config == DEFAULTS else config, now, with_passwords=False
        )
    except (BadInput, OSError) as error:  # whose words may quote the settings file
        log.warning("no backup was made: %s", error)
        raise BadInput(tr("The box could not do that. Its log says why.")) from None
    return _left_out([tr("passwords"), *damaged])


class Upload:
    """A backup that waits for someone to agree to it. Its files go when it does."""

    def __init__(self, name: str) -> None:
        self.ticket, self.scratch = secrets.token_hex(8), TemporaryDirectory()
        plain = "".join(letter for letter in name[-60:] if letter.isalnum() or letter in " ._-")
        self.file = Path(mkdtemp(dir=self.scratch.name), plain.strip(".") or "backup.zip")

    def question(self, snapshot: Snapshot, games_now: int) -> str:
        from firmware_host.backup.unpacking import unpack

        self._backup = unpack(self.file, Path(self.scratch.name))
        self.file.unlink()
        holds = trn(
            "This backup of {date} holds {n} game.",
            "This backup of {date} holds {n} games.",
            self._backup.games,
            date=self._backup.made[:10],
        )
        replaces = tr(
            "It replaces the box's games ({games}), names, settings, boards and decks.",
            games=games_now,
        )
        return " ".join([holds, replaces, self.cut_down(snapshot)[1]]).strip()

    def cut_down(self, snapshot: Snapshot) -> tuple[Path, str]:
        """A state folder for the box as it is now, and what that leaves out."""
        from firmware_host.backup.from_the_page import CutDown

        settings, folder = snapshot.settings, Path(mkdtemp(dir=self.scratch.name))
        left_out = CutDown(self._backup, settings, editors_of(settings), folder).left_out
        return folder, _left_out(left_out)


def forgettable(games: Sequence[Played], roster: Roster) -> Part:
    lists = {"games": forget_menu.games_to_forget, "people": forget_menu.people_to_forget}
    return {
        name: [
            {"which": it.wish.which, "label": ": ".join(filter(None, [it.detail, it.label]))}
            for it in listing(games, roster)
        ]
        for name, listing in lists.items()
    }


def forget_question(wish: Forget, games: Sequence[Played], roster: Roster) -> str:
    goes = forget_menu.what_goes(wish, forget_menu.concerned(wish, games), roster)
    whom = f"{wish.which}: " if wish.what == "person" else ""
    return " ".join([whom + goes, tr("Forget for good?")])


def _left_out(things: Sequence[str]) -> str:
    named = [thing[:40] for thing in things[:MOST_NAMED]] + ["…"] * (len(things) > MOST_NAMED)
    return tr("Left out: {things}.", things=", ".join(named)) if things else ""
