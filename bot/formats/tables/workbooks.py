"""xlsx, xls and ods files."""

import gzip
import io
import json
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from itertools import chain, groupby

from bot.formats.tables import unpack
from bot.formats.tables.grid import Table, gather
from bot.formats.values import ReadOptions
from bot.model.errors import UserError

_ZIP = b"PK\x03\x04"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_SECONDS = 120


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _COMPOUND_FILE))


def read_workbook(data: bytes, options: ReadOptions) -> Iterator[Table]:
    """The sheets that hold anything."""
    limits = unpack.UPLOAD if options.upload else unpack.LARGEST
    if data.startswith(_ZIP) and _unpacked_size(data) > limits.unpacked:
        raise _too_large(limits)
    try:
        command = [sys.executable, "-P", unpack.__file__, *map(str, limits)]
        done = subprocess.run(command, input=data, capture_output=True, timeout=_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        raise _too_large(limits) from None
    if done.returncode == unpack.LOCKED:
        raise UserError("The workbook has a password. Save a copy without one.")
    if done.returncode == unpack.TOO_LARGE or b"memory allocation" in done.stderr:
        raise _too_large(limits)
    if done.returncode == 1:  # Python itself failed, so the install is at fault and not the file.
        raise RuntimeError(done.stderr.decode(errors="replace"))
    if done.returncode:
        raise _unreadable()
    with gzip.open(io.BytesIO(done.stdout)) as output:
        for is_title, lines in groupby(map(json.loads, output), lambda line: isinstance(line, dict)):
            if is_title:
                *_, about = lines
            elif (grid := gather(enumerate(chain.from_iterable(lines), 1), str.strip, options.max_rows)).rows:
                yield Table(about["name"], grid, visible=about["visible"])


def _unpacked_size(data: bytes) -> int:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OverflowError):
        raise _unreadable() from None


def _unreadable() -> UserError:
    return UserError("This file is damaged or isn't a workbook. Save the table again as xlsx or CSV.")


def _too_large(limits: unpack.Limits) -> UserError:
    return UserError(
        "The workbook is too large: the limits are {megabytes} MB unpacked and {cells} cells, counting "
        "the empty ones in between. Save the sheet with the games as CSV.",
        megabytes=limits.unpacked >> 20,
        cells=limits.cells,
    )
