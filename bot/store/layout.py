"""Where the files lie: the host file, and in a folder beside it one file for each club. All of it blocks.

All have the same schema. The host file uses only `HOST_TABLES`, and a club's file all the others.
"""

import hashlib
import os
import re
import secrets
import shutil
import sqlite3
import time
from contextlib import suppress
from pathlib import Path

HOST_TABLES = ("memberships", "web_host", "club_files", "site_hints", "stale_links")
SIDE_FILES = ("-wal", "-shm", "-journal")
UNFINISHED = ".unfinished"
"""Ends the name of a file that is about to take its place, or of a folder of temporary files."""
_NAME = re.compile(r"(-?\d+)\.sqlite3")


def clubs_folder(host: Path) -> Path:
    return host.parent / "clubs"


def club_file(host: Path, club: int) -> Path:
    return clubs_folder(host) / f"{club}.sqlite3"


def club_files(host: Path) -> dict[int, Path]:
    """The files that are on the disk, by club, whether or not the host file lists them."""
    return files_in(clubs_folder(host))


def files_in(folder: Path) -> dict[int, Path]:
    files = folder.iterdir() if folder.is_dir() else ()
    return dict(sorted((int(name[1]), file) for file in files if (name := _NAME.fullmatch(file.name))))


def delete(file: Path) -> None:
    """The file itself goes first, so that nobody opens it without its write-ahead log."""
    for end in ("", *SIDE_FILES):
        Path(f"{file}{end}").unlink(missing_ok=True)
    if file.parent.is_dir():
        flush(file.parent)


def sweep(host: Path) -> None:
    """Remove what a kill has left of new and temporary files, which may name players."""
    for folder in (host.parent, clubs_folder(host)):
        for path in folder.glob(f"*{UNFINISHED}"):
            with suppress(FileNotFoundError):
                if path.stat().st_mtime < time.time() - 3600:
                    (shutil.rmtree if path.is_dir() else os.unlink)(path)


def temporary_folder(host: Path) -> Path:
    """A new name, under which `sweep` finds the folder."""
    return host.absolute().with_name(f"{secrets.token_hex(8)}{UNFINISHED}")


def listed(host: sqlite3.Connection) -> list[int]:
    """The clubs that must have a file."""
    return [club for (club,) in host.execute("SELECT club FROM club_files ORDER BY club")]


def enlist(host: sqlite3.Connection, club: int, secret: str | None) -> None:
    """Note that a club's file is in place, with the secret that its website has there."""
    host.execute("INSERT OR IGNORE INTO club_files (club) VALUES (?)", (club,))
    if secret is not None:
        host.execute("INSERT OR IGNORE INTO site_hints VALUES (?, ?)", (hint_of(secret), club))


def hint_of(secret: str) -> int:
    """Enough to find the club, and too little to find the secret."""
    return int.from_bytes(hashlib.sha256(secret.encode(errors="replace")).digest()[:6])


def flush(path: Path) -> None:
    """Wait until a file, or a folder's list of names, is on the disk.

    Closing any descriptor of a file drops this process's locks on it, so it must not be open in SQLite.
    """
    if os.name == "posix" or path.is_file():
        descriptor = os.open(path, os.O_RDWR if path.is_file() else os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
