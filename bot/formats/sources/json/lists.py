"""Finds the lists of records in a JSON document, wherever they are and however they are grouped."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from bot.formats.tables.grid import MAX_COLUMNS
from bot.formats.tables.headers import meaning
from bot.formats.values import Role

SAMPLE = 300
KEY = "key"
"""The header of the keys under which records are kept."""
POSITION = "\0"
"""Begins the key of a value in an array that is a row, which has no header."""
BARE = ""
"""The only key of a record that stands for an array of objects, or an object keyed by data."""
SET_ASIDE = re.compile(
    r"(?:is_?)?(?:deleted|removed|trash|void|ignored|cancell?ed|rejected|undone|pending)", re.IGNORECASE
)

Path = tuple[str, ...]
_Placed = tuple[dict[str, Any], Any]
"""A value, after what the objects around it say of it, such as the date of its group."""
_SHARED = (Role.DATE, Role.EVENT, Role.SEASON, Role.ROUND)
_FINAL = re.compile(r"final|third|bronze", re.IGNORECASE)
_GAMES = re.compile(r"games|matches|results|spiele|partien|partidos", re.IGNORECASE)
NOT_YET = re.compile(r"upcoming|scheduled|disputed|unconfirmed|planned|proposed", re.IGNORECASE)
"""Begins the key of a list of games that don't count yet."""
_FIELDS = 20


class Listing(NamedTuple):
    path: Path
    """The keys that lead to the records. `*` stands for any key or place."""
    records: list[dict[str, Any]]
    around: list[dict[str, Any]]
    """For each record, its key and the fields of the objects that hold it."""

    @property
    def name(self) -> str:
        return ".".join(key for key in self.path if key != "*")


def listings(document: Any) -> Iterator[Listing]:
    """Every list of records, each before those that are inside its records."""
    return _walk((), [({}, document)])


def _walk(path: Path, values: list[_Placed]) -> Iterator[Listing]:
    members = [(around, member) for around, value in values if isinstance(value, list) for member in value]
    if members:
        yield from _members((*path, "*"), members)
    objects = [(around, value) for around, value in values if isinstance(value, dict) and value]
    if objects and is_keyed([value for _, value in objects]):
        yield from _keyed(path, objects)
    elif objects:
        yield from _fields(path, objects)


def _keyed(path: Path, objects: list[_Placed]) -> Iterator[Listing]:
    members = [
        ({**around, f"{KEY} {len(around) + 1}" if KEY in around else KEY: key}, member)
        for around, value in objects
        for key, member in value.items()
        if not SET_ASIDE.match(key) and not _is_excerpt(key, value)
    ]
    return _members((*path, "*"), members)


def _is_excerpt(key: str, lists: dict[str, Any]) -> bool:
    """Whether a list only repeats one end of a longer one beside it, as the most recent games do."""
    own = lists[key]
    if not isinstance(own, list) or len(own) < 3 or len(lists) > _FIELDS:
        return False
    longer = [other for other in lists.values() if isinstance(other, list) and len(other) > len(own)]
    return any(end in (own, own[::-1]) for other in longer for end in (other[: len(own)], other[-len(own) :]))


def _members(path: Path, members: list[_Placed]) -> Iterator[Listing]:
    objects = [(around, member) for around, member in members if isinstance(member, dict) and member]
    if objects:
        objects = _unwrapped(objects)
        records = [record for _, record in objects]
        keyed = is_keyed(records, listed=True)
        yield Listing(
            path, [{BARE: r} for r in records] if keyed else records, [around for around, _ in objects]
        )
        yield from (_keyed if keyed else _fields)(path, objects)
    arrays = [(around, member) for around, member in members if isinstance(member, list) and member]
    if any(isinstance(cell, str) for _, array in arrays[:SAMPLE] for cell in array):
        yield Listing(path, [by_position(array) for _, array in arrays], [around for around, _ in arrays])
    elif arrays:
        if isinstance(first := arrays[0][1][0], dict) or _is_scored_name(first):
            # Each array holds either a group of games or the players of one game.
            yield Listing(path, [{BARE: array} for _, array in arrays], [around for around, _ in arrays])
        yield from _walk(path, arrays)


def _is_scored_name(value: Any) -> bool:
    """Whether the value is a pair such as `["Ida", 11]`, which is too little for a game."""
    texts = isinstance(value, list) and len(value) == 2 and all(isinstance(cell, str) for cell in value)
    return texts and value[0][:1].isalpha() and value[1].lstrip("-").isdecimal()


def _unwrapped(objects: list[_Placed]) -> list[_Placed]:
    """Take off a wrapper that all records have, as in `{"match": {…}}`."""
    key = next(iter(objects[0][1]))
    if meaning(key).role is Role.RESULT:
        return objects
    if not all(
        len(record) == 1 and record.get(key) and isinstance(record[key], dict) for _, record in objects
    ):
        return objects
    inner = [(around, record[key]) for around, record in objects]
    sample = [record for _, record in inner[:SAMPLE]]
    fields = [
        key for key, value in sample[0].items() if isinstance(value, str) and all(key in r for r in sample)
    ]
    # Two figures under the same two keys are more likely the scores of two regulars.
    worded = any(sample[0][key][:1].isalpha() for key in fields)
    return inner if len(fields) + worded > 2 and not fields[0].isdecimal() else objects


def by_position(array: Sequence[Any]) -> dict[str, Any]:
    return {f"{POSITION}{at}": cell for at, cell in enumerate(array[: MAX_COLUMNS + 1])}


def _fields(path: Path, objects: list[_Placed]) -> Iterator[Listing]:
    inner: dict[str, list[_Placed]] = {}
    for around, record in objects:
        if nested := [key for key, value in record.items() if isinstance(value, dict | list) and value]:
            shared = around | _shared(path, record, alone=len(objects) == 1)
            for key in nested:
                if not _is_excerpt(key, record):
                    inner.setdefault(key, []).append((shared, _with_headers(record[key], record)))
            for key, final in _finals(record):
                inner.get(key, []).append((shared, [final]))
    for key, values in islice(inner.items(), MAX_COLUMNS):
        yield from _walk((*path, key), values)


def _finals(record: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Single games such as a final, each with the key of the last list of such games beside it."""
    fields = dict(islice(record.items(), _FIELDS))
    for name, game in fields.items():
        if isinstance(game, dict) and len(game) > 1 and _FINAL.search(name):
            lists = [key for key, games in fields.items() if isinstance(games, list) and games]
            alike = [key for key in lists if _shape(fields[key]) >= _shape([game])]
            if alike and not any(game in fields[key] for key in alike):
                yield alike[-1], game


def _shared(path: Path, record: dict[str, Any], alone: bool) -> dict[str, Any]:
    """The fields that hold for everything inside the record. A file's own time stamp isn't one of them."""
    owner = next((key for key in reversed(path) if key != "*"), "group")
    shared = {}
    for key, value in islice(record.items(), _FIELDS):
        if isinstance(value, str):
            if (meant := meaning(key)).role in _SHARED and not (alone and meant.rank):
                shared[key] = value
            elif not alone:
                shared[f"{owner}.{key}"] = value
    return shared


def _with_headers(value: Any, record: dict[str, Any]) -> Any:
    """Arrays of cells as records, if their headers stand beside them, as in a data frame's export."""
    headers = record.get("columns") or record.get("headers") or record.get("header")
    if not isinstance(value, list) or not isinstance(headers, list):
        return value
    if not all(isinstance(row, list) and len(row) == len(headers) for row in value):
        return value
    return [dict(zip(map(str, headers), row, strict=True)) for row in value]


def is_keyed(objects: Sequence[dict[str, Any]], listed: bool = False) -> bool:
    """Whether the objects' keys are data, such as ids or days, with the same kind of thing under each."""
    sample = objects[:SAMPLE]
    values = [value for record in sample for value in islice(record.values(), SAMPLE) if value]
    if not values or any(not isinstance(value, dict | list) for value in values):
        return False
    keys = {key for record in sample for key in islice(record, SAMPLE)}
    if all(re.match(r"[-\d]", key) for key in keys):
        return True
    # Beside the list of games, another list is something else, and no further group of them.
    if not listed and any(map(_GAMES.fullmatch, keys)):
        return False
    if len(sample) > 1 or listed:
        return keys_vary(sample) and _alike(values)
    return len(keys) > 1 and _alike(values)


def keys_vary(objects: Sequence[dict[str, Any]]) -> bool:
    return len({key for record in objects for key in record}) > max(map(len, objects))


def _alike(values: list[Any]) -> bool:
    shapes = [_shape(value) for value in values]
    counts = Counter(key for shape in shapes for key in shape)
    usual = {key for key, count in counts.items() if 2 * count > len(shapes)}
    return sum(2 * len(shape & usual) > len(shape) for shape in shapes) >= 0.9 * len(shapes)


def _shape(value: Any) -> set[str]:
    """The keys of the records in a value, marked with how deep they lie."""
    if isinstance(value, list):
        return {f"[{key}" for key in _shape(value[0])} if value else set()
    if not isinstance(value, dict):
        return {""}
    first = next(iter(value.values()), None)
    if isinstance(first, dict | list) and all(re.search(r"^-|\d\d|^\d", key) for key in islice(value, 5)):
        return {f"{{{key}" for key in _shape(first)}
    return set(islice(value, SAMPLE))
