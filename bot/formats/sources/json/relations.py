"""A database's dump has a list for each of its tables. This puts each game's rows back inside the game."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, permutations
from typing import Any

from bot.formats.shapes.marks import NAMING, in_words
from bot.formats.sources.json.ids import PEOPLE, is_id, words
from bot.formats.sources.json.text import Record, as_text

Records = list[dict[str, Any]]
_KINDS = ("model", "table", "collection", "type", "kind", "event", "_type", "__typename")
_GAME = re.compile(r"game|match|play(?!er)|partie|partid|spiel(?!er)|race|session|team", re.IGNORECASE)
_MOST = 30


def related(document: Any, depth: int = 3) -> Any:
    """The document with a list for each kind of record, and with the rows that belong to a game inside it."""
    if _are_records(document):
        document = _named_tables(document) or _by_kind(document) or document
    if not isinstance(document, dict) or len(document) > _MOST:
        return document
    for key, value in document.items():
        if depth and isinstance(value, dict | list):
            document[key] = related(value, depth - 1)
    tables = {key: value for key, value in document.items() if _are_records(value)}
    # Players go into their teams before those go into their games.
    for child, parent in sorted(permutations(tables, 2), key=lambda pair: "team" not in pair[1].casefold()):
        if child in document and (link := _link(child, parent, tables)):
            _nest(child, tables[child], tables[parent], *link)
            del document[child]
    return document


def _are_records(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(record, dict) for record in value)


def _named_tables(records: Records) -> dict[str, Any]:
    """The tables, if each is a record with its name and its rows."""
    tables = [record for record in records if record.get("type") == "table"]
    rows = {as_text(table.get("name")): table.get("data") or table.get("rows") for table in tables}
    return rows if any(map(_are_records, rows.values())) else {}


def _by_kind(records: Records) -> dict[str, Any]:
    """A list for each kind, if a field names the record's kind and the kinds have little in common."""
    key = next((key for key in _KINDS if all(isinstance(record.get(key), str) for record in records)), None)
    if key is None or not 1 < len({record[key] for record in records}) <= _MOST:
        return {}
    kinds = defaultdict[str, Records](list)
    for record in records:
        kinds[record[key]].append(_opened(record, key))
    fields = sorted(({name for record in own for name in record} for own in kinds.values()), key=len)
    shared = set.intersection(*fields)
    # Singles and doubles, or games with and without a draw, are still one list.
    return dict(kinds) if 2 * len(shared) < len(fields[-1]) and any(map(PEOPLE.search, kinds)) else {}


def _opened(record: dict[str, Any], kind: str) -> Record:
    """The record without its kind, and with the contents of its envelope beside its id."""
    opened = Record()
    opened.line = getattr(record, "line", 0)
    for key, value in record.items():
        if key in ("fields", "data", "payload") and isinstance(value, dict):
            opened.update(value)
        elif key != kind:
            opened["id" if key == "pk" else key] = value
    return opened


def _link(child: str, parent: str, tables: dict[str, Records]) -> tuple[str, str] | None:
    """The keys by which each of a game's rows, such as its players or its sets, refers to it."""
    noun = "".join(words(parent.rpartition(".")[2])[-1:])
    rows, games = tables[child], tables[parent]
    if not _GAME.match(noun) or (noun.startswith("team") and not any(_GAME.match(k) for k in games[0])):
        return None
    for foreign in _references(rows[0], noun):
        cells = [as_text(row.get(foreign)) for row in rows]
        for own in (key for key in islice(games[0], _MOST) if key in ("id", "_id", "uuid", foreign)):
            ids = {as_text(game.get(own)) for game in games}
            # A title has any number of plays, which are the games themselves.
            if (
                len(ids) == len(games)
                and ids >= set(cells)
                and len(ids) < len(rows)
                and _are_parts(child, rows, cells)
            ):
                return foreign, own
    return None


def _references(row: dict[str, Any], noun: str) -> Iterator[str]:
    for key in islice(row, _MOST):
        said = [word for word in words(key) if not is_id(word)]
        if len(said) == 1 and noun.startswith(said[0]) and len(said[0]) > 3:
            yield key


def _are_parts(name: str, rows: Records, games: list[str]) -> bool:
    """Whether each row is one player's in its game, or a team's or a set."""
    people = _people(rows)
    if not people:
        return bool(re.search(r"(?:set|team)s?$", name, re.IGNORECASE))
    # “player1” and “player2” are the sides of a whole game.
    if len({re.sub(r"id|name", "", "".join(words(key))) for key in people}) > 1:
        return False
    seats = {(game, as_text(row.get(people[0]))) for game, row in zip(games, rows, strict=True)}
    return 10 * len(seats) > 9 * len(rows)


def _people(rows: Records) -> list[str]:
    keys = [key for key in islice(rows[0], _MOST) if isinstance(rows[0][key], str)]
    return [
        key
        for key in keys
        if NAMING.search(in_words(key))
        or (PEOPLE.search(key) and is_id(key) and "team" not in key.casefold())
    ]


def _nest(name: str, rows: Records, games: Records, foreign: str, own: str) -> None:
    by_game = defaultdict[str, Records](list)
    for row in rows:
        by_game[as_text(row.pop(foreign, None))].append(row)
    key = "players" if _people(rows) and not name.casefold().endswith(("team", "teams")) else name
    for game in games:
        game[name if key in game else key] = by_game[as_text(game.get(own))]
