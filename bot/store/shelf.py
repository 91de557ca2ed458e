"""The folder of backups, and the names in it. A file's age is in its name, so it survives being copied."""

import itertools
import re
from datetime import UTC, datetime
from pathlib import Path

DAILY = "daily"
_STAMP = "%Y%m%d-%H%M%S"
_NAME = re.compile(r"elobot-(\d{8}-\d{6})-.+\.(clubs|sqlite3(-wal|-shm)?|partial(-wal|-shm|-journal)?)")


def time_in_name(file: Path) -> datetime | None:
    found = _NAME.fullmatch(file.name)
    return datetime.strptime(found[1], _STAMP).replace(tzinfo=UTC) if found else None


class Shelf:
    def __init__(self, database: Path) -> None:
        self.database = database
        self.folder = database.parent / "backups"

    def files(self) -> dict[Path, datetime]:
        """Everything here that we wrote, unfinished copies and folders of club files too, from the oldest."""
        return {file: time for file in sorted(self.folder.glob("elobot-*")) if (time := time_in_name(file))}

    def finished(self) -> list[Path]:
        """The files that can be restored, from the oldest."""
        return [file for file in self.files() if file.suffix == ".sqlite3"]

    def dailies(self) -> list[datetime]:
        return [made for file, made in self.files().items() if file.name.endswith(f"-{DAILY}.sqlite3")]

    def new_name(self, reason: str, now: datetime) -> Path:
        """No file has this name yet, and no folder of club files belongs to it."""
        self.folder.mkdir(mode=0o700, exist_ok=True)
        stem = f"elobot-{now.astimezone(UTC):{_STAMP}}"
        names = (f"{stem}-{f'{n}-' if n > 1 else ''}{reason}.sqlite3" for n in itertools.count(1))
        files = (self.folder / name for name in names)
        return next(file for file in files if not file.exists() and not file.with_suffix(".clubs").exists())
