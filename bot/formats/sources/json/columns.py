"""JSON records as columns of text, each under the path that leads to it."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import chain, combinations
from typing import Any, NamedTuple

from bot.formats.shapes.marks import SCORING, in_words
from bot.formats.sources.json.ids import NAME, SEATS, Directories, is_id, name_field, own_fields, without_id
from bot.formats.sources.json.lists import SAMPLE, Path, by_position, keys_vary
from bot.formats.sources.json.text import MAX_VALUES, as_text
from bot.formats.tables.export import EPOCH
from bot.formats.tables.grid import MAX_COLUMNS
from bot.formats.tables.headers import meaning, recognised
from bot.formats.values import Role
from bot.model.errors import UserError

FIGURE = re.compile(r"-?\d+(?:\.\d+)?")
_TOTAL = re.compile(r"total|final|^(?:sum|score|points)$", re.IGNORECASE)
_NO_POINTS = re.compile(r"\d|death|against|^(?:elo|rating|rank|place|position|time)", re.IGNORECASE)
_APPLE = re.compile(r"[4-9]\d{8}(?:\.\d+)?")
"""Apple's apps count the seconds since 2001. As Unix time, these would be days before that year."""
_APPLE_EPOCH = 978_307_200
_DATED = re.compile(r"\b(?:date|time|timestamp|at)$")
_UNIX = re.compile(r"(1\d{9})(?:\d{3})?(?:\.\d+)?")


@dataclass(slots=True)
class Columns:
    count: int
    cells: dict[Path, list[str]] = field(default_factory=dict)
    lists: dict[Path, list[list[str]]] = field(default_factory=dict)
    """The columns that hold a list of scalars in each record."""
    parts: dict[Path, "Part"] = field(default_factory=dict)
    """The columns that hold a list of objects in each record."""


class Part(NamedTuple):
    spans: list[range]
    """For each record, which of the entries are its own."""
    entries: Columns


class Flattener:
    """Flattens the records of one document, within one limit on the cells that all of them make."""

    def __init__(self, directories: Directories) -> None:
        self._directories = directories
        self._room = 10 * MAX_VALUES
        self._within: Path = ()
        self._eager = False

    def columns(self, within: Path, records: Sequence[dict[str, Any]], eager: bool = False) -> Columns:
        """If `eager`, unknown keys over values of one kind are players even if every record has the same."""
        self._within, self._eager = within, eager
        columns = Columns(len(records))
        self._spread(columns, (), (), records)
        return columns

    def _spread(self, columns: Columns, outer: Path, path: Path, records: Sequence[dict[str, Any]]) -> None:
        keys = dict.fromkeys(chain.from_iterable(records))
        self._room -= len(keys) * (len(records) + 50)
        if self._room < 0 or len(keys) + len(columns.cells) > MAX_COLUMNS:
            raise UserError(
                "The JSON's records have too many different fields. Keep only those of the games, or save "
                "the games as CSV."
            )
        if (outer or path) and (own := own_fields(keys)):
            del keys[own[0]]  # Beside a player's name, their id would look like a partner or a score.
        stand_ins = _stand_ins(keys, records)
        for other in stand_ins.values():
            keys.pop(other, None)
        for key in keys:
            values = [record.get(key) for record in records]
            if other := stand_ins.get(key, ""):
                values = [value or record.get(other) for value, record in zip(values, records, strict=True)]
            if outer and not path and name_field(list(keys)) and _is_score_pad(key, values):
                self._pad(columns, outer, key, values, summed=any(_TOTAL.search(k) for k in keys if k != key))
            else:
                self._add(columns, outer, (*path, as_text(key)), values)
        if not path:
            self._name_teams(columns)

    def _name_teams(self, columns: Columns) -> None:
        """Lists of numbers are players, whatever their keys, if all are ids and none comes twice in a record."""
        numbered = {
            path: lists
            for path, lists in columns.lists.items()
            if all(map(str.isdecimal, chain.from_iterable(lists))) and not SCORING.search(in_words(*path))
        }
        for first, second in combinations(list(numbered)[:10], 2):
            rows = [a + b for a, b in zip(numbered[first], numbered[second], strict=True)]
            if len(rows) > 4 and all(len(set(row)) == len(row) for row in rows):
                names = self._directories.people(self._within, set(chain.from_iterable(rows)))
                for path in (first, second) if names else ():
                    columns.lists[path] = [[names[cell] for cell in cells] for cells in numbered[path]]

    def _pad(self, columns: Columns, outer: Path, key: str, values: list[Any], summed: bool) -> None:
        """A player's points of several kinds, with their total unless the file has one."""
        pads = [value if isinstance(value, dict) else {} for value in values]
        self._spread(columns, outer, (key,), pads)
        if not summed and not any(map(_TOTAL.search, set(chain.from_iterable(pads)))):
            sums = (sum(float(points or 0) for points in pad.values()) for pad in pads)
            columns.cells["total",] = [
                f"{own:.12g}" if pad else "" for own, pad in zip(sums, pads, strict=True)
            ]

    def _add(self, columns: Columns, outer: Path, path: Path, values: list[Any]) -> None:
        objects = [value for value in values if isinstance(value, dict) and value]
        members = [member for value in values if isinstance(value, list) for member in value]
        if objects and self._by_player(path[-1], objects):
            entries = [_by_key(value) if isinstance(value, dict) else [] for value in values]
            columns.parts[path] = self._part((*outer, *path), entries)
        elif objects:
            self._spread(columns, outer, path, [value if isinstance(value, dict) else {} for value in values])
            # A winner may be an object in most records and the word “draw” in others.
            if any(isinstance(value, str) and value for value in values):
                columns.cells[path] = [as_text(value) if isinstance(value, str) else "" for value in values]
        elif any(isinstance(member, dict | list) for member in members):
            entries = [list(map(_entry, value)) if isinstance(value, list) else [] for value in values]
            columns.parts[path] = self._part((*outer, *path), entries)
        elif members:
            lists = [list(map(as_text, v if isinstance(v, list) else [v] if v else [])) for v in values]
            path, names = self._names(outer, path, set(chain.from_iterable(lists)))
            columns.lists[path] = [[names.get(cell, cell) for cell in cells] for cells in lists]
        elif any(cells := list(map(as_text, values))):
            named, names = self._names(outer, path, set(cells))
            if names and _is_side_number(path, cells, columns):
                named, names = path, {}
            names = names or _times(path, set(cells))
            if names and meaning(named[-1]).role in (Role.FIRST, Role.SECOND, Role.PLAYER):
                names = {"0": "", "-1": ""} | names  # An id that nobody has stands for an empty seat.
            cells = [names.get(cell, cell) for cell in cells]
            # A record may give a player's id and their name, which are one column.
            if not (names and cells in columns.cells.values()):
                columns.cells[path if named in columns.cells else named] = cells

    def _names(self, outer: Path, path: Path, cells: set[str]) -> tuple[Path, dict[str, str]]:
        names = self._directories.names(self._within, (*outer, *path), cells - {""})
        renamed = without_id(path[-1])
        return ((*path[:-1], renamed) if names and meaning(renamed).role in SEATS else path), names

    def _by_player(self, key: str, objects: list[dict[str, Any]]) -> bool:
        sample = objects[:SAMPLE]
        values = [value for record in sample for value in record.values() if value is not None]
        kinds = {bool(FIGURE.fullmatch(v)) if isinstance(v, str) else type(v) for v in values}
        keys = list(dict.fromkeys(chain.from_iterable(sample)))
        if len(kinds) > 1 or 2 * recognised(keys) >= min(len(keys), 60):
            return False
        # What one side has in every game are its seats, such as defence and attack.
        side = meaning(key).role in (Role.FIRST, Role.SECOND, Role.WINNER, Role.LOSER)
        return keys_vary(objects) or (self._eager and len(keys) > 1 and not side)

    def _part(self, path: Path, entries: list[list[dict[str, Any]]]) -> Part:
        spans, start = [], 0
        for own in entries:
            spans.append(range(start, start := start + len(own)))
        columns = Columns(start)
        self._spread(columns, path, (), list(chain.from_iterable(entries)))
        return Part(spans, columns)


def _stand_ins(keys: Collection[str], records: Sequence[dict[str, Any]]) -> dict[str, str]:
    """The key that singles have in place of each key of doubles: “winner” for “winners”, “players” for “teams”."""
    pairs = {key: key[:-1] for key in keys if key.endswith("s") and key[:-1] in keys}
    pairs = {key: other for key, other in pairs.items() if meaning(other).role in SEATS}
    if "teams" in keys and "players" in keys and "players" not in pairs:
        pairs["teams"] = "players"
    return {
        key: other
        for key, other in pairs.items()
        if not any(record.get(key) and record.get(other) for record in records)
    }


def _is_score_pad(key: str, values: list[Any]) -> bool:
    """Whether a player's “scores” are figures under words. Numbered ones could be sets, and aren't added up."""
    pads = [value for value in values if value]
    if not SCORING.search(in_words(key)) or not pads or not all(isinstance(pad, dict) for pad in pads):
        return False
    kinds = set(chain.from_iterable(pads))
    figures = all(not v or FIGURE.fullmatch(as_text(v)) for pad in pads for v in pad.values())
    return figures and len(kinds) > 2 and not any(map(_NO_POINTS.search, kinds))


def _by_key(record: dict[str, Any]) -> list[dict[str, Any]]:
    """An entry for each key. That is the player, unless the entry names one: then it is what they played as."""
    entries = ((key, value if isinstance(value, dict) else {"": value}) for key, value in record.items())
    return [{"role" if NAME in entry else NAME: key, **entry} for key, entry in entries]


def _entry(member: Any) -> dict[str, Any]:
    if isinstance(member, list) and len({bool(FIGURE.fullmatch(as_text(cell))) for cell in member}) > 1:
        return by_position(member)
    return member if isinstance(member, dict) else {"": member}


def _is_side_number(path: Path, cells: list[str], columns: Columns) -> bool:
    """Whether a winner's 1 or 2 means a side: other players than those two have ids too."""
    if meaning(without_id(path[-1])).role is not Role.WINNER or not set(cells) <= {"", "0", "1", "2"}:
        return False
    return not is_id(path[-1]) and bool(columns.cells or columns.lists or columns.parts)


def _times(path: Path, cells: set[str]) -> dict[str, str]:
    """The moments that a column of Unix times stands for, in seconds or milliseconds."""
    if (is_id(path[-1]) and path[-1] != "key") or meaning(path[-1]).role in SEATS:
        return {}
    times = {}
    for cell in cells - {""}:
        if match := _UNIX.fullmatch(cell):
            times[cell] = (EPOCH + timedelta(seconds=int(match[1]))).isoformat()
        elif _APPLE.fullmatch(cell) and _DATED.search(in_words(path[-1])):
            times[cell] = (EPOCH + timedelta(seconds=_APPLE_EPOCH + int(float(cell)))).isoformat()
        elif FIGURE.fullmatch(cell) and cell != "0":
            return {}
    return times
