"""Puts a backup in the place of the database, or of one club's file, and keeps what was there.

All of it blocks. One rename makes the change. Club files that a kill leaves behind it are never
used, as the new host file holds its clubs itself until `spreading` moves them out.
"""

import shutil
import sqlite3
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from bot.model.errors import UserError
from bot.store import copying, gathering, layout, restoring, spreading
from bot.store.gathering import Contents, Source
from bot.store.shelf import Shelf, time_in_name


def replace_all(
    shelf: Shelf, backup: Path, now: datetime, migrations: Sequence[str]
) -> tuple[Contents, Path | None]:
    """Also returns where the replaced files are kept. A club that the backup lacks stays as it is."""
    host = shelf.database
    host.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    kept, present = shelf.new_name("replaced", now), layout.club_files(host)
    with _staged(shelf, backup, kept, migrations) as (staged, contents):
        if backup.is_file() and backup.stem.removeprefix("-").isdecimal() and contents.clubs == 1:
            _refuse_file_of_one_club(backup, staged)
        _keep(host, present.values(), kept)
        with copying.scratch(staged) as connection:
            _catch_up(connection, shelf, backup, now)
            for club in contents.left_out.keys() & present.keys():
                layout.enlist(connection, club, _secret_in(present[club]))
        # The backups may be on another disk, from where no rename is atomic.
        arriving = host.with_suffix(layout.UNFINISHED)
        arriving.touch(mode=0o600)
        layout.flush(Path(shutil.move(staged, arriving)))
    _put(arriving, host)
    for club in present.keys() - contents.left_out.keys():
        copying.remove(present[club])
    if present:
        layout.flush(layout.clubs_folder(host))
    return contents, next((path for path in (kept, kept.with_suffix(".clubs")) if path.exists()), None)


def replace_club(
    shelf: Shelf, backup: Path, club: int, now: datetime, migrations: Sequence[str]
) -> tuple[Contents, Path | None]:
    """The same for one club. The host file must be of the newest format, and hold no clubs."""
    host, kept = shelf.database, shelf.new_name("replaced", now)
    file = layout.club_file(host, club)
    arriving, existed = file.with_suffix(layout.UNFINISHED), file.exists()
    with (
        _staged(shelf, backup, kept, migrations, [club]) as (staged, _),
        copying.scratch(staged) as connection,
    ):
        if club not in copying.held(connection):
            raise UserError(
                "{file} doesn't hold club {club}. Name another backup.", file=str(backup), club=club
            )
        gathering.upgrade(connection, migrations)
        if existed:
            _keep(host, [file], kept)
        else:
            _refuse_if_open([host])
        _catch_up(connection, shelf, backup, now, club)
        file.parent.mkdir(mode=0o700, exist_ok=True)
        copying.remove(arriving)
        spreading.extract(connection, staged, {club: arriving})
        games = copying.value(connection, "SELECT count(*) FROM games WHERE club = ?", club)
        with copying.connect(copying.live(host)) as listing, copying.attached(listing, copying.live(staged)):
            listing.execute("BEGIN")
            listing.execute(
                "INSERT OR IGNORE INTO memberships SELECT * FROM other.memberships WHERE club = ?", (club,)
            )
            layout.enlist(listing, club, _secret_in(arriving))
            listing.commit()
    _put(arriving, file)
    return Contents(len(migrations), 1, games, {}), kept if existed else None


@contextmanager
def _staged(
    shelf: Shelf, backup: Path, beside: Path, migrations: Sequence[str], only: Collection[int] | None = None
) -> Iterator[tuple[Path, Contents]]:
    """A verified file with the backup's clubs in it."""
    if backup.resolve() == shelf.database.resolve():
        raise UserError("{file} is the database itself. Name a backup.", file=str(backup))
    with gathering.partial_file(beside) as staged, gathering.partial_file(beside) as new_host:
        if backup.is_dir():
            source = _source_of_folder(shelf, backup, new_host, migrations)
        else:
            source = Source(backup, _folder_of(backup, shelf.database), copying.at_rest)
        contents = gathering.gather(source, staged, migrations, only)
        if contents.left_out and not contents.clubs:
            if source.folder.is_dir():
                raise UserError(next(iter(contents.left_out.values())))
            raise UserError(
                "{file} only lists the clubs, and their files belong in {folder}, which is missing. "
                "Name a file from `elobot backup`, or put that folder back.",
                file=str(backup),
                folder=str(source.folder),
            )
        yield staged, contents


def _folder_of(backup: Path, host: Path) -> Path:
    """Where its clubs' files lie, if it is the host file in a copy of the data folder, or one that was kept."""
    return layout.clubs_folder(backup) if backup.name == host.name else backup.with_suffix(".clubs")


def _source_of_folder(shelf: Shelf, folder: Path, new_host: Path, migrations: Sequence[str]) -> Source:
    """Club files without a host file get a new one, with the newest list of servers that can be read."""
    if not layout.files_in(folder):
        raise UserError("{folder} holds no club's file. Name a backup.", folder=str(folder))
    with copying.scratch(new_host) as connection:
        gathering.upgrade(connection, migrations)
        for known in (shelf.database, *reversed(shelf.finished())):
            with suppress(sqlite3.DatabaseError), copying.attached(connection, copying.at_rest(known)):
                if connection.execute("INSERT INTO memberships SELECT * FROM other.memberships").rowcount:
                    break
    return Source(new_host, folder, copying.at_rest)


def _refuse_file_of_one_club(backup: Path, staged: Path) -> None:
    with copying.scratch(staged) as connection:
        if copying.held(connection) == [club := int(backup.stem)]:
            raise UserError(
                "{file} is the file of one club, and would replace them all. Add `--club {club}`.",
                file=str(backup),
                club=club,
            )


def _catch_up(
    copy: sqlite3.Connection, shelf: Shelf, backup: Path, now: datetime, only: int | None = None
) -> None:
    def uris(files: dict[int, Path]) -> list[str]:
        return [copying.at_rest(file) for club, file in files.items() if only in (None, club)]

    host = shelf.database
    present = layout.club_files(host)
    with suppress(sqlite3.DatabaseError), copying.connect(copying.at_rest(host)) as connection:
        # After an interrupted restore, a file from before it may hold an address that was revoked since.
        present = Source.live(host).files(connection)
    earlier = [copying.at_rest(file) for file in shelf.finished()]
    earlier += [uri for path in shelf.files() if path.is_dir() for uri in uris(layout.files_in(path))]
    restoring.catch_up(copy, time_in_name(backup), now, [copying.at_rest(host), *uris(present)], earlier)


def _secret_in(file: Path) -> str | None:
    with suppress(sqlite3.DatabaseError), copying.connect(copying.at_rest(file)) as connection:
        return next((secret for (secret,) in connection.execute("SELECT secret FROM websites")), None)
    return None


def _put(arriving: Path, file: Path) -> None:
    # SQLite would apply the old write-ahead log to the new file.
    for end in layout.SIDE_FILES:
        Path(f"{file}{end}").unlink(missing_ok=True)
    arriving.replace(file)
    layout.flush(file.parent)


def _keep(host: Path, clubs: Collection[Path], kept: Path) -> None:
    """Byte for byte, since a damaged file may be unreadable to SQLite and still worth saving.

    The host file comes last, so that what a kill leaves isn't taken for a backup.
    """
    folder, unfinished = kept.with_suffix(".clubs"), kept.with_suffix(".partial")
    pairs = {Path(f"{file}{end}"): folder / f"{file.name}{end}" for file in clubs for end in ("", "-wal")}
    pairs |= {Path(f"{host}-wal"): Path(f"{kept}-wal"), host: unfinished}

    def changed_at() -> dict[Path, int]:
        return {old: old.stat().st_mtime_ns for old in pairs if old.exists()}

    before = changed_at()
    try:
        for old in before:
            pairs[old].parent.mkdir(mode=0o700, exist_ok=True)
            pairs[old].touch(mode=0o600)
            layout.flush(shutil.copyfile(old, pairs[old]))
        if changed_at() != before:
            raise _in_use(host)
        # Asked only now, as opening a file writes its log into it.
        _refuse_if_open([host, *clubs])
        if clubs:
            layout.flush(folder)
        if host in before:
            unfinished.replace(kept)
    except BaseException:
        for copied in pairs.values():
            copied.unlink(missing_ok=True)
        shutil.rmtree(folder, ignore_errors=True)
        raise
    layout.flush(kept.parent)


def _in_use(file: Path) -> UserError:
    return UserError("{file} is in use. Stop the bot, then restore.", file=str(file))


def _refuse_if_open(files: Collection[Path]) -> None:
    """In WAL mode every open connection holds a shared lock, even an idle one."""
    for file in files:
        try:
            with copying.connect(copying.live(file), patience=0) as connection:
                connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise _in_use(file) from None
