"""Copies of the database file: made, verified, rotated and put back. All of it blocks."""

import itertools
import os
import re
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from bot.model.errors import UserError
from bot.store import restoring
from bot.store.migrate import refuse_newer, require_sqlite, scripts

DAILY = "daily"
FEWEST_DAYS = 2
"""A backup from before today always stays."""
_JOBS_EVER = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence"
_STAMP = "%Y%m%d-%H%M%S"
_NAME = re.compile(r"elobot-(\d{8}-\d{6})-.+\.(sqlite3(-wal|-shm)?|partial(-wal|-shm|-journal)?)")


class Contents(NamedTuple):
    version: int
    clubs: int
    games: int


def _reading(file: Path) -> closing[sqlite3.Connection]:
    require_sqlite()
    return closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True, timeout=10))


def _traceless(file: Path) -> str:
    """The URI that reads a file and touches nothing beside it.

    Only the live database is read with its write-ahead log, as SQLite deletes the log of a wreck.
    """
    live = _time_in_name(file) is None and Path(f"{file}-wal").exists()
    return f"{file.resolve().as_uri()}?mode=ro{'' if live else '&immutable=1'}"


def _count(file: Path, sql: str) -> int | None:
    """None if the file can't be read."""
    try:
        with closing(sqlite3.connect(_traceless(file), uri=True, timeout=10)) as connection:
            return int(connection.execute(sql).fetchone()[0])
    except sqlite3.DatabaseError:
        return None


def _first_seen(file: Path, now: datetime) -> datetime:
    """Dates a file whose name lies in the future. The name stays, as this clock may be the wrong one."""
    if file.stat().st_mtime > now.timestamp():
        os.utime(file, (now.timestamp(), now.timestamp()))
    return datetime.fromtimestamp(file.stat().st_mtime, UTC)


def _damage(connection: sqlite3.Connection) -> list[str]:
    """What SQLite's own checks find wrong."""
    found = [text for (text,) in connection.execute("PRAGMA integrity_check") if text != "ok"]
    return found + [f"{row[0]} → {row[2]}" for row in connection.execute("PRAGMA foreign_key_check")]


def damage_of(file: Path) -> list[str]:
    with _reading(file) as connection:
        return _damage(connection)


@contextmanager
def _blaming(file: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError:
        # A full disk or a lock says nothing about the file.
        raise
    except sqlite3.DatabaseError as error:
        raise UserError(
            "{file} is damaged, or isn't a database: {cause}.", file=str(file), cause=str(error)
        ) from error


def _verify(connection: sqlite3.Connection, name: Path, newest: int | None = None) -> Contents:
    ((version,),) = connection.execute("PRAGMA user_version")
    refuse_newer(version, newest or len(scripts()))
    tables = {table for (table,) in connection.execute("SELECT name FROM sqlite_master")}
    if version < 1 or not tables >= {"clubs", "leagues", "games", "jobs"}:
        raise UserError("{file} isn't an elobot database.", file=str(name))
    if found := _damage(connection):
        raise sqlite3.DatabaseError(" ".join(found[0].split()))
    ((clubs, games),) = connection.execute("SELECT (SELECT count(*) FROM clubs), count(*) FROM games")
    return Contents(version, clubs, games)


def verify(file: Path) -> Contents:
    """Raises unless this is a whole database that this release can open. Changes nothing."""
    with _blaming(file), _reading(file) as connection:
        return _verify(connection, file)


def _flush(path: Path) -> None:
    """Wait until a file, or a folder's list of names, is on the disk."""
    if os.name == "posix" or path.is_file():
        descriptor = os.open(path, os.O_RDWR if path.is_file() else os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def _staged(source: Path, beside: Path, newest: int | None = None) -> Iterator[tuple[Path, Contents]]:
    """A verified copy under a name that nobody takes for a backup."""
    descriptor, name = tempfile.mkstemp(".partial", f"{beside.stem}-", beside.parent)
    os.close(descriptor)
    staged = Path(name)
    try:
        with _blaming(source), _reading(source) as origin, closing(sqlite3.connect(staged)) as made:
            # In one step it is one snapshot. In several, each commit of the bot would restart it.
            origin.backup(made)
            made.execute("PRAGMA journal_mode = DELETE")
            contents = _verify(made, source, newest)
        yield staged, contents
    finally:
        staged.unlink(missing_ok=True)


def _writing(file: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(file.resolve().as_uri(), uri=True))


def _time_in_name(file: Path) -> datetime | None:
    found = _NAME.fullmatch(file.name)
    return datetime.strptime(found[1], _STAMP).replace(tzinfo=UTC) if found else None


def copy(source: Path, target: Path, now: datetime, newest: int | None = None) -> Contents:
    """Safe while the bot writes. The target appears whole or not at all."""
    with _staged(source, target, newest) as (staged, contents):
        # The copy before an upgrade stays exactly as the older release left it.
        if newest is None:
            with _writing(staged) as connection:
                restoring.note_copied(connection, now)
        _flush(staged)
        staged.replace(target)
    _flush(target.parent)
    return contents


class Backups:
    """The folder beside a database. A file's age is in its name, so it survives being copied."""

    def __init__(self, database: Path) -> None:
        self.database = database
        self.folder = database.parent / "backups"

    def files(self) -> dict[Path, datetime]:
        """Everything here that we wrote, unfinished copies too, from the oldest."""
        return {file: time for file in sorted(self.folder.glob("elobot-*")) if (time := _time_in_name(file))}

    def finished(self) -> list[Path]:
        """The files that can be restored, from the oldest."""
        return [file for file in self.files() if file.suffix == ".sqlite3"]

    def dailies(self) -> list[datetime]:
        return [made for file, made in self.files().items() if file.name.endswith(f"-{DAILY}.sqlite3")]

    def new_name(self, reason: str, now: datetime) -> Path:
        self.folder.mkdir(mode=0o700, exist_ok=True)
        stem = f"elobot-{now.astimezone(UTC):{_STAMP}}"
        names = (f"{stem}-{f'{n}-' if n > 1 else ''}{reason}.sqlite3" for n in itertools.count(1))
        return next(self.folder / name for name in names if not (self.folder / name).exists())

    def make(self, reason: str, now: datetime, newest: int | None = None) -> Path:
        """`newest` is the highest schema version to accept, if not this release's."""
        copy(self.database, target := self.new_name(reason, now), now, newest)
        return target

    def daily(self, now: datetime, days: int) -> Path | None:
        """Today's backup, unless it exists. Old files go only once it does.

        A file's age is the number of later days that have a daily backup. So neither a long pause
        nor a clock that jumps ahead ages it by more than one day.
        """
        self.refuse_if_database_lost()
        today = now.astimezone(UTC).date()
        made = None if today in {time.date() for time in self.dailies()} else self.make(DAILY, now)
        covered = {time.date() for time in self.dailies() if time.date() <= today}
        for file, named in self.files().items():
            time = named if named.date() <= today else _first_seen(file, now)
            expired = sum(day > time.date() for day in covered) >= max(days, FEWEST_DAYS)
            if expired or (".partial" in file.name and now - time > timedelta(hours=12)):
                file.unlink(missing_ok=True)
        return made

    def refuse_if_database_lost(self) -> None:
        """A new, empty database beside backups would hide the loss until they have all expired."""
        files = self.finished()
        if not files:
            return
        if self.database.exists() and self.database.stat().st_size:
            # Without clubs it is either unused, or its last club was deleted. Its job ids tell which.
            unused = _count(self.database, "SELECT count(*) FROM sqlite_master") == 0 or (
                _count(self.database, f"SELECT count(*) + ({_JOBS_EVER}) FROM clubs") == 0
                and any(_count(file, _JOBS_EVER) for file in files)
            )
            if not unused:
                return
        # The newest file may be a wreck that a restore replaced, or a copy of an empty database.
        best = [file for file in files if _count(file, "SELECT count(*) FROM clubs")] or files
        raise UserError(
            "The database {file} is missing or empty, but there are backups of it. Bring back the newest "
            "with `elobot restore {backup}`. To begin anew instead, move {folder} away.",
            file=str(self.database),
            backup=str(best[-1]),
            folder=str(self.folder),
        )

    def restore(self, source: Path, now: datetime) -> tuple[Contents, Path | None]:
        """Make a copy the database. Also returns where the one that it replaces is kept."""
        if source.resolve() == self.database.resolve():
            raise UserError("{file} is the database itself. Name a backup.", file=str(source))
        self.database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        kept = self.new_name("replaced", now)
        with _staged(source, kept) as (staged, contents):
            self._keep_as(kept)
            with _writing(staged) as connection:
                others = [_traceless(file) for file in self.finished()]
                restoring.catch_up(connection, _time_in_name(source), now, _traceless(self.database), others)
            # The backups may be on another disk, from where no rename is atomic.
            arriving = self.database.with_suffix(".restored")
            arriving.touch(mode=0o600)
            _flush(Path(shutil.move(staged, arriving)))
        # SQLite would apply the old write-ahead log to the new file.
        for end in ("-wal", "-shm", "-journal"):
            Path(f"{self.database}{end}").unlink(missing_ok=True)
        arriving.replace(self.database)
        _flush(self.database.parent)
        return contents, kept if kept.exists() else None

    def _keep_as(self, kept: Path) -> None:
        """Byte for byte, since a damaged file may be unreadable to SQLite and still worth saving."""
        pairs = {Path(f"{self.database}{end}"): Path(f"{kept}{end}") for end in ("", "-wal")}

        def changed_at() -> dict[Path, int]:
            return {old: old.stat().st_mtime_ns for old in pairs if old.exists()}

        before = changed_at()
        try:
            for old in before:
                pairs[old].touch(mode=0o600)
                _flush(shutil.copyfile(old, pairs[old]))
            # Asked only now, as opening the file writes its log into it.
            if changed_at() != before or self._is_open():
                raise UserError("{file} is in use. Stop the bot, then restore.", file=str(self.database))
        except BaseException:
            for copied in pairs.values():
                copied.unlink(missing_ok=True)
            raise
        _flush(self.folder)

    def _is_open(self) -> bool:
        """In WAL mode every open connection holds a shared lock, even an idle one."""
        if not self.database.exists():
            return False
        with closing(sqlite3.connect(self.database, timeout=0, isolation_level=None)) as connection:
            try:
                connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
            except sqlite3.DatabaseError as error:
                return error.sqlite_errorname.startswith("SQLITE_BUSY")
        return False
