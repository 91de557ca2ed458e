"""Backups, each one file with all clubs in it: made, verified, rotated and put back. All of it blocks."""

import logging
import os
import shutil
import sqlite3
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bot.locales import Text
from bot.model.errors import UserError
from bot.store import copying, gathering, layout, replacing, restoring
from bot.store.gathering import Contents, Source
from bot.store.migrate import scripts
from bot.store.shelf import DAILY, Shelf

log = logging.getLogger(__name__)

FEWEST_DAYS = 2
"""A backup from before today always stays."""
_HELD = "SELECT id FROM clubs"
_LISTED = "SELECT club FROM club_files"
_JOBS_EVER = "SELECT seq FROM sqlite_sequence WHERE seq"


def _numbers(file: Path, sql: str) -> list[int]:
    """None at all if the file can't be read, or lacks the table."""
    with suppress(sqlite3.DatabaseError), copying.connect(copying.at_rest(file)) as connection:
        return [number for (number,) in connection.execute(sql)]
    return []


def _first_seen(file: Path, now: datetime) -> datetime:
    """Dates a file whose name lies in the future. The name stays, as this clock may be the wrong one."""
    if file.stat().st_mtime > now.timestamp():
        os.utime(file, (now.timestamp(), now.timestamp()))
    return datetime.fromtimestamp(file.stat().st_mtime, UTC)


def verify(host: Path) -> Contents:
    """Raises unless the host file is whole and this release can open it. Checks each club's file too."""
    return gathering.survey(Source.live(host), len(scripts()))


def copy(host: Path, target: Path, now: datetime, newest: int | None = None) -> Contents:
    """Safe while the bot writes. The target appears verified or not at all, and never without any of the clubs."""
    with gathering.partial_file(target) as staged:
        contents = gathering.gather(Source.live(host), staged, scripts()[:newest])
        if contents.left_out and not contents.clubs:
            raise UserError(next(iter(contents.left_out.values())))
        # The copy before an upgrade stays exactly as the older release left it.
        if newest is None:
            with copying.scratch(staged) as connection:
                restoring.note_copied(connection, now)
        layout.flush(staged)
        staged.replace(target)
    layout.flush(target.parent)
    return contents


class Backups(Shelf):
    def make(self, reason: str, now: datetime, newest: int | None = None) -> Path:
        """`newest` is the highest schema version to accept, if not this release's."""
        contents = copy(self.database, target := self.new_name(reason, now), now, newest)
        for club, cause in contents.left_out.items():
            log.error("club %s: left out of the backup: %s %s", club, cause, self.way_back(club))
        return target

    def last_copy(self, club: int) -> Path | None:
        """The newest backup that holds this club."""
        return next((file for file in reversed(self.finished()) if club in _numbers(file, _HELD)), None)

    def way_back(self, club: int) -> Text:
        """What to do about a club whose file is damaged or missing."""
        if backup := self.last_copy(club):
            return Text(
                "Stop the bot, and bring the club back with `elobot restore {backup} --club {club}`.",
                backup=str(backup),
                club=club,
            )
        return Text(
            "No backup here holds the club. To let it begin anew, run `elobot delete --club {club}`.",
            club=club,
        )

    def daily(self, now: datetime, days: int) -> Path | None:
        """Today's backup, unless it exists. Old files go only once it does.

        A file's age is the number of later days that have a daily backup. So neither a long pause
        nor a clock that jumps ahead ages it by more than one day. The last copy of a club that
        today's backup lacks stays, however old it is.
        """
        self.refuse_if_database_lost()
        today = now.astimezone(UTC).date()
        made = None if today in {time.date() for time in self.dailies()} else self.make(DAILY, now)
        covered = {time.date() for time in self.dailies() if time.date() <= today}
        files = self.files()
        todays = [
            file for file in files if files[file].date() == today and file.name.endswith(f"-{DAILY}.sqlite3")
        ]
        spared = self._last_copies({club for file in todays for club in _numbers(file, _LISTED)})
        for file, named in files.items():
            time = named if named.date() <= today else _first_seen(file, now)
            expired = sum(day > time.date() for day in covered) >= max(days, FEWEST_DAYS)
            abandoned = ".partial" in file.name and now - time > timedelta(hours=12)
            if abandoned or (expired and file.stem not in spared):
                if file.is_dir():
                    shutil.rmtree(file, ignore_errors=True)
                file.unlink(missing_ok=True)
        return made

    def _last_copies(self, clubs: set[int]) -> set[str]:
        """Their names without the ending, which a file shares with its log."""
        return {file.stem for club in clubs if (file := self.last_copy(club))}

    def refuse_if_database_lost(self) -> None:
        """A new, empty database would hide the loss until the backups have all expired."""
        host, folder = self.database, layout.clubs_folder(self.database)
        if self._knows_no_club():
            # Asked again, as the first club may have been founded meanwhile.
            if (
                any(_numbers(file, _HELD) for file in layout.club_files(host).values())
                and self._knows_no_club()
            ):
                raise UserError(
                    "The file {file} is missing or knows of no club, but there are clubs in {folder}. To go on with "
                    "them as they are, run `elobot restore {folder}`. Or restore a backup.",
                    file=str(host),
                    folder=str(folder),
                )
            if self.finished() and self._is_unused():
                raise UserError(
                    "The database {file} is missing or empty, but there are backups of it. Bring back the newest "
                    "with `elobot restore {backup}`. To begin anew instead, move {folder} away.",
                    file=str(host),
                    backup=self._newest(),
                    folder=str(self.folder),
                )
        elif self._lacks_folder():
            raise UserError(
                "The folder {folder} with the clubs' files is missing. Put it back, or bring back the newest "
                "backup with `elobot restore {backup}`.",
                folder=str(folder),
                backup=self._newest(),
            )

    def _knows_no_club(self) -> bool:
        """Not if the host file is damaged, which opening it reports."""
        if not self.database.exists():
            return True
        with suppress(sqlite3.DatabaseError), copying.connect(copying.at_rest(self.database)) as connection:
            connection.execute("BEGIN")
            return not copying.has_table(connection, "clubs") or not (
                copying.held(connection) or copying.listed(connection)
            )
        return False

    def _lacks_folder(self) -> bool:
        host, folder = self.database, layout.clubs_folder(self.database)
        if folder.is_dir() or not _numbers(host, _LISTED) or _numbers(host, _HELD):
            return False
        # Another process may have made it meanwhile.
        return not folder.is_dir()

    def _is_unused(self) -> bool:
        """A deleted last club leaves the clubs' folder behind, or in format 1 its job ids."""
        if not _numbers(self.database, "SELECT 1 FROM sqlite_master"):
            return True
        used = layout.clubs_folder(self.database).is_dir() or _numbers(self.database, _JOBS_EVER)
        return not used and any(_numbers(file, _JOBS_EVER) for file in self.finished())

    def _newest(self) -> str:
        """The newest file may be one that a restore replaced, or a copy of an empty database."""
        files = self.finished()
        best = [file for file in files if _numbers(file, _HELD)] or files
        return str(best[-1]) if best else "FILE"

    def restore(self, source: Path, now: datetime, club: int | None = None) -> tuple[Contents, Path | None]:
        """Make a backup the database, or only one club's file. Also returns where what it replaces is kept."""
        if club is None:
            return replacing.replace_all(self, source, now, scripts())
        self.refuse_if_database_lost()
        if _numbers(self.database, "PRAGMA user_version") != [len(scripts())] or _numbers(
            self.database, _HELD
        ):
            raise UserError(
                "One club can be restored only into a database that this release has opened. "
                "Run `elobot check` first, or leave out `--club`."
            )
        return replacing.replace_club(self, source, club, now, scripts())
