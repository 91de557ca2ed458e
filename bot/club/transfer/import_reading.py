"""What the organiser has said about a file, and reading it with the columns that the club chose before."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial
from typing import Literal

from bot.club.core import heavy, lookup
from bot.club.core.actor import Actor
from bot.club.core.drafts import File
from bot.club.core.previews import Proposal
from bot.formats.reading import read
from bot.formats.tables.workbooks import is_workbook
from bot.formats.values import AmbiguousDates, HighOrLow, Reading, ReadOptions, Role, WhoseLog
from bot.locales import Text
from bot.model.league import League
from bot.model.player import name_key
from bot.results import Dialect
from bot.store import Store, effort
from bot.store.tables.imports import ColumnChoice
from bot.store.threads import aside
from bot.workers import kept

LARGE = 300_000
"""From this many bytes on, reading takes long enough to say so."""


class ImportOptions(Proposal):
    """A file, and everything that the organiser has said about it."""

    name: str
    league: str | None = None
    day: date | None = None
    dates: Literal["dmy", "mdy"] | None = None
    columns: dict[str, Role] = field(default_factory=dict)
    sheet: str | None = None
    skip: bool = False
    rematches: bool = False
    same: dict[str, bool] = field(default_factory=dict)
    cheats: tuple[str, ...] = ()
    """The addresses of a site's games that were ended for cheating, and left out."""
    filtered: int = 0
    rematch_of: tuple[int, ...] = ()
    """The stored games whose lookalikes in the file are games of their own. With `rematches`, all are."""
    file: File = b""
    owner: str | None = None
    high_wins: bool | None = None
    """Whether the highest score wins, where the league doesn't say."""
    afresh: bool = False
    """The columns that the club chose before for this header aren't used."""
    menus: Literal["usual", "every"] | None = None
    """The organiser has asked to choose the columns: for the four usual parts, or for every role."""

    def for_reader(self, dialect: Dialect, latest: date) -> ReadOptions:
        if dialect.high_wins is None:
            dialect = replace(dialect, high_wins=self.high_wins)
        return ReadOptions(dialect, latest, self.dates, self.columns, self.sheet, owner=self.owner)


@dataclass(frozen=True, slots=True)
class Memory:
    """What became of the columns that the club chose before for a file's header."""

    used: dict[str, Role] = field(default_factory=dict)
    dropped: bool = False
    """They were set aside by the organiser, or replaced with other columns."""
    unfit: bool = False
    learned: ColumnChoice | None = None
    """What Apply stores in their place."""


async def read_file(
    actor: Actor, store: Store, wanted: ImportOptions, league: League
) -> tuple[Reading, Memory]:
    # The sites date their games in UTC, which may be a day ahead of the club.
    options = wanted.for_reader(lookup.dialect(league), max(actor.today, actor.now.date()))
    # Whoever runs the command line knows how much memory the machine has.
    options = replace(options, upload=actor.person is not None)
    # The columns that the club chose decide which reading holds.
    chosen = await store.imports.chosen_columns()
    inputs = actor.club.id, digest_of(wanted.file), options, wanted.afresh, chosen
    return await kept.reused("reading", inputs, partial(_read, actor, wanted, options, chosen))


def digest_of(file: bytes) -> bytes:
    """Stands for the file in what a worker keeps, so that no second copy of it stays in memory."""
    return hashlib.sha256(file).digest()


def count_effort(file: bytes) -> None:
    """A byte counts as a row, so the bot's process reads only a small file. A small workbook may unpack to much."""
    effort.spend(len(file) + (heavy.LIGHT if is_workbook(file) else 0))


async def _read(
    actor: Actor, wanted: ImportOptions, options: ReadOptions, remembered: Mapping[str, ColumnChoice]
) -> tuple[Reading, Memory]:
    if len(wanted.file) > LARGE:
        await actor.progress(Text("Reading the file …"))
    reading = await aside(read, wanted.file, options)
    if reading.header_key is None:
        return reading, Memory()
    # A header can hold players' names, so only its digest is stored.
    header = hashlib.sha256(reading.header_key.encode(errors="replace")).hexdigest()[:16]
    stored = remembered[header].roles if header in remembered else ()
    before = {str(number): Role(role) for number, role in stored if role in list(Role)}
    chosen, unfit = _by_number(wanted.columns, reading), False
    if before and not wanted.afresh and not wanted.columns:
        # Two readings of a large file don't fit in memory, so the first is made again if it is needed.
        del reading
        reading = await aside(read, wanted.file, replace(options, columns=before))
        if _fits(reading):
            return reading, Memory(used=before)
        del reading
        reading, unfit = await aside(read, wanted.file, options), True
    if chosen == before:
        return reading, Memory()
    roles = tuple(sorted((int(number), role.value) for number, role in chosen.items()))
    return reading, Memory({}, bool(before) and not unfit, unfit, ColumnChoice(header, roles))


def _by_number(columns: dict[str, Role], reading: Reading) -> dict[str, Role]:
    """The same roles, for columns that were named by their header too."""
    numbered = {}
    for key, role in columns.items():
        if key.strip().isdecimal() and len(key) < 6 and 1 <= int(key) <= len(reading.columns):
            numbered[str(int(key))] = role
            continue
        for number, column in enumerate(reading.columns, 1):
            if name_key(column.header) == name_key(key):
                numbered[str(number)] = role
    return numbered


def _fits(reading: Reading) -> bool:
    """Whether most rows can be read, or the reader asks about something other than the columns."""
    if reading.obstacle is not None:
        return isinstance(reading.obstacle, AmbiguousDates | HighOrLow | WhoseLog)
    return len(reading.problems) < len(reading.games) + len(reading.players)
