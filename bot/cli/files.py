"""The options that say how to read a file, and reading it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Literal

import typer

from bot.cli.common import note
from bot.cli.refusals import refusal
from bot.club.transfer.import_samples import games_as_read, ignored_columns
from bot.club.transfer.imports import Import
from bot.formats.reading import at_line, read
from bot.formats.values import FilePlayer, Reading, Role
from bot.locales import Joined, Plural
from bot.model.errors import UserError, excerpt
from bot.model.player import checked_name
from bot.model.result import Kind
from bot.results import Dialect

MAX_BYTES = 500 << 20


class Order(StrEnum):
    DMY = "dmy"
    MDY = "mdy"


class Wins(StrEnum):
    HIGH = "high"
    LOW = "low"


Dates = Annotated[Order | None, typer.Option(help="Whether 01/02/2024 begins with the day or the month.")]
Columns = Annotated[
    list[str] | None,
    typer.Option(
        "--column",
        metavar="COLUMN=ROLE",
        help=f"How to read a column, by header or number. Repeat it for more. Roles: {', '.join(Role)}.",
    ),
]
SheetName = Annotated[
    str | None, typer.Option(help="Which of a file's sheets or tables, or the league of a JSON export.")
]
Skip = Annotated[bool, typer.Option("--skip-bad-rows", help="Leave out rows that can't be read.")]
Owner = Annotated[
    str | None, typer.Option(metavar="NAME", help="Whose games these are, if the file names only opponents.")
]
Winning = Annotated[
    Wins | None, typer.Option("--wins", help="Whether the high or the low score wins, if nothing else says.")
]


def today() -> date:
    return datetime.now().astimezone().date()


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = (
                file.read(MAX_BYTES + 1) if not path.is_file() or path.stat().st_size <= MAX_BYTES else None
            )
    except OSError as error:
        raise UserError("Can't read {file}: {cause}.", file=str(path), cause=error.strerror) from None
    if data is None or len(data) > MAX_BYTES:
        raise UserError(
            "The file is larger than {limit} MB, which is the most that I read.", limit=MAX_BYTES >> 20
        )
    return data


def date_order(dates: Order | None) -> Literal["dmy", "mdy"] | None:
    return None if dates is None else "dmy" if dates is Order.DMY else "mdy"


def roles(columns: list[str] | None) -> dict[str, Role]:
    chosen = {}
    for option in columns or ():
        column, _, role = option.rpartition("=")
        if not column or role.strip().lower() not in list(Role):
            raise UserError(
                "I can't read --column {text}. Write COLUMN=ROLE with one of: {roles}.",
                text=excerpt(option),
                roles=list(Role),
            )
        chosen[column.strip()] = Role(role.strip().lower())
    return chosen


def wanted(
    name: str,
    dates: Order | None = None,
    columns: list[str] | None = None,
    sheet: str | None = None,
    skip: bool = False,
    owner: str | None = None,
    wins: Wins | None = None,
) -> Import:
    """What the options say about how to read a file."""
    return Import(
        name,
        dates=date_order(dates),
        columns=roles(columns),
        sheet=sheet,
        skip=skip,
        owner=None if owner is None else checked_name(owner),
        high_wins=None if wins is None else wins is Wins.HIGH,
    )


def read_checked(wanted: Import) -> Reading:
    """The file's content, with a summary on standard error, or the reason why there is none."""
    # Another time zone may be a day ahead of this machine.
    latest = date.fromordinal(today().toordinal() + 1)
    data = read_bytes(Path(wanted.name))
    reading = read(data, wanted.for_reader(Dialect(), latest))
    if reading.obstacle is not None or not (reading.games or reading.players):
        raise refusal(reading, wanted)
    for message in (*games_as_read(reading, data), *ignored_columns(reading)):
        note(message)
    problems = [at_line(*problem) for problem in reading.problems]
    if problems and not wanted.skip:
        advice = Plural(
            "Mend that row, or leave it out with --skip-bad-rows.",
            "Mend these {n} rows, or leave them out with --skip-bad-rows.",
            len(problems),
        )
        raise UserError(Joined("\n", *problems[:20], advice))
    for message in (*reading.notes, *problems[:20]):
        note(message)
    if reading.games:
        kinds = Counter(game.result.kind for game in reading.games)
        note(
            f"{kinds[Kind.PLAYED]} rated games; not rated: {kinds[Kind.FORFEIT]} forfeits, {kinds[Kind.BYE]} byes, "
            f"{len(reading.unplayed)} not played, {len(problems)} skipped"
        )
    return reading


def read_games(wanted: Import) -> Reading:
    """Like `read_checked`, for a command that has no use for a roster alone."""
    reading = read_checked(wanted)
    if not reading.games:
        raise refusal(replace(reading, problems=()), wanted)
    return reading


def read_roster(path: Path, dates: Order | None) -> Sequence[FilePlayer]:
    if roster := read_checked(wanted(str(path), dates)).players:
        return roster
    raise UserError("{file} isn't a table of players. It needs the columns player,rating.", file=str(path))


def require_folder(file: Path) -> None:
    if not file.parent.is_dir():
        raise UserError("There is no folder {folder}. Create it first.", folder=str(file.parent))


def write(file: Path, data: bytes, private: bool = False) -> None:
    """Write the file. It replaces one of that name, unless that is a database or a backup."""
    require_folder(file)
    database = Path(re.sub("-(wal|shm)$", "", str(file)))
    if database.is_file():
        with database.open("rb") as old:
            if old.read(16) == b"SQLite format 3\0":
                raise UserError("{file} belongs to a database. Name another file.", file=str(file))
    if private and (file.is_file() or not file.exists()):
        file.touch(mode=0o600)
        file.chmod(0o600)
    file.write_bytes(data)
