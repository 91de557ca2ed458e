"""Writes a site's files into a folder that may also hold other people's."""

import hashlib
import json
import re
import tempfile
from collections.abc import AsyncIterable
from pathlib import Path
from typing import NamedTuple

from bot.model.errors import UserError
from bot.web.routing import File

RECORD = ".elobot-files.json"
"""The name and the digest of each file that we wrote."""
_UNDER_WAY = "under way"
"""It stands for a digest while the file is written, so that an interrupted run can be repeated."""
_NAME = re.compile(r"\w[\w.-]*", re.ASCII)
_OPTIONAL = {"robots.txt", "404.html"}
"""A web space often has these already, and the site works without ours."""


class Written(NamedTuple):
    files: int
    removed: int


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _read_record(folder: Path) -> dict[str, str]:
    file = folder / RECORD
    if not file.exists():
        return {}
    try:
        record = json.loads(file.read_bytes())
    except ValueError:
        record = None
    if not isinstance(record, dict) or not all(map(_NAME.fullmatch, record)):
        raise UserError(
            "{file} is damaged, so I can't tell which files are mine. Delete the site's files and that one.",
            file=str(file),
        )
    return record


def _keep_record(folder: Path, record: dict[str, str]) -> None:
    new = folder / f"{RECORD}.new"
    new.unlink(missing_ok=True)
    new.write_text(json.dumps(record, indent=0, sort_keys=True))
    new.replace(folder / RECORD)


def _is_foreign(file: Path, recorded: str | None) -> bool:
    """Whether something is there that isn't exactly what we wrote."""
    if file.is_symlink() or not file.is_file():
        return file.is_symlink() or file.exists()
    return recorded not in (_UNDER_WAY, _digest(file.read_bytes()))


async def write(folder: Path, files: AsyncIterable[tuple[str, File]]) -> Written:
    """Make the folder hold this site. If another's file is in the way, nothing is changed."""
    if folder.exists() and not folder.is_dir():
        raise UserError("{folder} is a file. Name a folder.", folder=str(folder))
    old, new = _read_record(folder), {}
    places: dict[str, tuple[int, int]] = {}
    # The pages wait in a file without a name, so that a killed run leaves none of them behind.
    with tempfile.TemporaryFile() as staging:
        async for name, file in files:
            places[name] = staging.tell(), staging.write(file.body)
            new[name] = _digest(file.body)
        foreign = {name for name in old | new if _is_foreign(folder / name, old.get(name))}
        # A page that somebody edited isn't passed over, since it may name a player who was forgotten.
        if in_the_way := sorted(foreign - _OPTIONAL):
            raise UserError(
                "Nothing was written, because {folder} holds files that I didn't write, or that were changed "
                "since: {names}. Move them away, or name another folder.",
                folder=str(folder),
                names=in_the_way[:5],
            )
        old, new = ({name: side[name] for name in side.keys() - foreign} for side in (old, new))
        changed = [name for name in new if old.get(name) != new[name] or not (folder / name).exists()]
        folder.mkdir(parents=True, exist_ok=True)
        _keep_record(folder, old | dict.fromkeys(changed, _UNDER_WAY))
        for name in old.keys() - new.keys():
            (folder / name).unlink(missing_ok=True)
        for name in changed:
            start, size = places[name]
            staging.seek(start)
            (folder / name).write_bytes(staging.read(size))
    _keep_record(folder, new)
    return Written(len(new), len(old.keys() - new.keys()))
