"""Makes one file with all clubs in it, from the host file and the clubs' files. All of it blocks.

Each club is one snapshot, and the bot may write meanwhile. A club whose file can't be copied is left
out. It then stays in the table `club_files`, which in any file names the clubs that lie elsewhere.
"""

import os
import sqlite3
import tempfile
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from bot.locales import Text
from bot.model.errors import UserError
from bot.store import copying, layout
from bot.store.migrate import refuse_newer, require_sqlite

_NOT_THE_SOURCES_FAULT = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_NOMEM")


class Contents(NamedTuple):
    version: int
    clubs: int
    games: int
    left_out: dict[int, Text]
    """What is wrong with the file of each club that isn't counted."""


class Source(NamedTuple):
    """A host file or a backup, and the folder in which its clubs' files lie."""

    file: Path
    folder: Path
    uri: Callable[[Path], str]

    @classmethod
    def live(cls, host: Path) -> "Source":
        return cls(host, layout.clubs_folder(host), copying.live)

    def files(self, snapshot: sqlite3.Connection) -> dict[int, Path]:
        """Beside a host file that still holds clubs, a file that it doesn't list is from another time."""
        clubs = set(copying.listed(snapshot))
        if copying.has_table(snapshot, "club_files") and not copying.held(snapshot):
            clubs |= layout.files_in(self.folder).keys()
        return {club: self.folder / f"{club}.sqlite3" for club in sorted(clubs)}

    def requires(self, club: int) -> bool:
        """Asked afresh, as the club may just have been deleted."""
        with copying.connect(self.uri(self.file)) as connection:
            return bool(
                copying.value(
                    connection, "SELECT count(*) FROM club_files WHERE club = ? AND NOT deleting", club
                )
            )


def _damaged(file: Path, error: Exception) -> Text:
    return Text("{file} is damaged, or isn't a database: {cause}.", file=str(file), cause=str(error))


@contextmanager
def _blaming(file: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError:
        # A full disk or a lock says nothing about the file.
        raise
    except sqlite3.DatabaseError as error:
        raise UserError(_damaged(file, error)) from error


def _verify(connection: sqlite3.Connection, name: Path, newest: int) -> int:
    version = copying.value(connection, "PRAGMA user_version")
    refuse_newer(version, newest)
    if version < 1 or not all(
        copying.has_table(connection, t) for t in ("clubs", "leagues", "games", "jobs")
    ):
        raise UserError("{file} isn't an elobot database.", file=str(name))
    copying.require_whole(connection)
    return version


def _counts(connection: sqlite3.Connection, schema: str = "main") -> tuple[int, int]:
    return len(copying.held(connection, schema)), copying.value(
        connection, f"SELECT count(*) FROM {schema}.games"
    )


def _verify_club(connection: sqlite3.Connection, club: int, newest: int) -> int:
    """Begins a snapshot of `other`, and returns its format."""
    connection.execute("BEGIN")
    version = copying.value(connection, "PRAGMA other.user_version")
    if not 1 <= version <= newest:
        raise sqlite3.DatabaseError(f"its format is {version}" if version else "it is empty")
    copying.require_whole(connection, "other")
    if strangers := set(copying.held(connection, "other")) - {club}:
        raise sqlite3.DatabaseError(f"it holds club {min(strangers)}")
    return version


def _each(source: Source, files: dict[int, Path], work: Callable[[int, Path], None]) -> dict[int, Text]:
    """Do the work for each club, and return what is wrong with the files for which it failed."""
    failed = {}
    for club, file in files.items():
        try:
            work(club, file)
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorname", "").startswith(_NOT_THE_SOURCES_FAULT):
                raise
            if not os.path.lexists(file):
                if source.requires(club):
                    failed[club] = Text("{file} is missing.", file=str(file))
            elif isinstance(error, sqlite3.OperationalError):
                failed[club] = Text("Can't read {file}: {cause}.", file=str(file), cause=str(error))
            else:
                failed[club] = _damaged(file, error)
    return failed


def survey(source: Source, newest: int) -> Contents:
    """Check every file, and change none. Raises unless the host file is whole and this release can open it."""
    require_sqlite()
    with _blaming(source.file), copying.connect(source.uri(source.file)) as host:
        version = _verify(host, source.file, newest)
        counts, files = [_counts(host)], source.files(host)

        def count(club: int, file: Path) -> None:
            with copying.attached(host, source.uri(file)):
                _verify_club(host, club, version)
                counts.append(_counts(host, "other"))

        left_out = _each(source, files, count)
    return Contents(version, sum(clubs for clubs, _ in counts), sum(games for _, games in counts), left_out)


@contextmanager
def partial_file(beside: Path) -> Iterator[Path]:
    """An empty file under a name that nobody takes for a backup."""
    descriptor, name = tempfile.mkstemp(".partial", f"{beside.stem}-", beside.parent)
    os.close(descriptor)
    try:
        yield Path(name)
    finally:
        copying.remove(Path(name))


def upgrade(connection: sqlite3.Connection, migrations: Sequence[str]) -> None:
    for script in migrations[copying.value(connection, "PRAGMA user_version") :]:
        connection.executescript(script)


def _snapshot(uri: str, made: sqlite3.Connection) -> None:
    with copying.connect(uri) as origin:
        # In one step it is one snapshot. In several, each commit of the bot would restart it.
        origin.backup(made)
    # Page splits would leave copies of the websites' secrets, which are taken out of a backup.
    made.executescript("PRAGMA journal_mode = MEMORY; PRAGMA secure_delete = ON")


def gather(
    source: Source, target: Path, migrations: Sequence[str], only: Collection[int] | None = None
) -> Contents:
    """Fill an empty file and verify it. With `only`, the files of other clubs aren't read."""
    require_sqlite()
    with _blaming(source.file), copying.scratch(target) as made:
        _snapshot(source.uri(source.file), made)
        version = _verify(made, source.file, len(migrations))
        files = {club: file for club, file in source.files(made).items() if only is None or club in only}
        left_out = _add_clubs(made, source, files, target, migrations[:version]) if files else {}
        return Contents(version, *_counts(made), left_out)


def _add_clubs(
    made: sqlite3.Connection, source: Source, files: dict[int, Path], target: Path, migrations: Sequence[str]
) -> dict[int, Text]:
    tables = copying.club_tables(made)

    def added(club: int, uri: str) -> bool:
        with copying.attached(made, uri):
            if _verify_club(made, club, len(migrations)) < len(migrations):
                return False
            _add_rows(made, club, tables)
            made.commit()
        return True

    def add(club: int, file: Path) -> None:
        if added(club, source.uri(file)):
            return
        # A club's file is upgraded only when it is first opened.
        with partial_file(target) as behind:
            with copying.scratch(behind) as copy:
                _snapshot(source.uri(file), copy)
                upgrade(copy, migrations)
            added(club, copying.live(behind))

    with copying.without_triggers(made):
        left_out = _each(source, files, add)
    made.executescript("DELETE FROM club_files; DELETE FROM site_hints")
    for club in left_out:
        layout.enlist(made, club, None)
    # Each club has passed the full check, and SQLite has just built these indexes itself.
    if (found := made.execute("PRAGMA quick_check").fetchall()) != [("ok",)]:
        raise sqlite3.OperationalError(f"the copy is damaged: {found[0][0]}")
    return left_out


def _add_rows(made: sqlite3.Connection, club: int, tables: dict[str, str]) -> None:
    # A file has no club after a kill while the club was founded or deleted.
    if not copying.held(made, "other"):
        return
    copying.raise_sequences(made)
    for table, column in tables.items():
        if table == "jobs" and copying.value(
            made, "SELECT count(*) FROM other.jobs JOIN main.jobs USING (id)"
        ):
            _renumber_jobs(made)
        else:
            made.execute(
                f'INSERT INTO main."{table}" SELECT * FROM other."{table}" WHERE {column} = ?', (club,)
            )


def _renumber_jobs(made: sqlite3.Connection) -> None:
    """Each club's file counts its own jobs. These keep their order, under new ids.

    A post's nonce is made from its job's id. No club's count keeps up with the clock's milliseconds,
    so the club uses none of these ids between this copy and its restore.
    """
    made.execute(
        "UPDATE main.sqlite_sequence SET seq = max(seq, ?) WHERE name = 'jobs'",
        (time.time_ns() // 1_000_000,),
    )
    names = made.execute("SELECT name FROM pragma_table_info('jobs', 'main') WHERE name != 'id'")
    columns = ", ".join(name for (name,) in names)
    made.execute(f"INSERT INTO main.jobs ({columns}) SELECT {columns} FROM other.jobs ORDER BY id")
