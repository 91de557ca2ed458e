"""JSON records that don't count: those marked so or taken back, and copies of a game under each of its players."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from operator import itemgetter
from typing import Any

from bot.formats.sources.json.ids import name_field
from bot.formats.sources.json.lists import SAMPLE, SET_ASIDE, Listing
from bot.formats.sources.json.text import as_text
from bot.formats.tables.content import TAKE_BACK, says_unplayed

_MARK = re.compile(rf"{SET_ASIDE.pattern}(?:_?(?:at|on))?", re.IGNORECASE)
_GAME_ID = re.compile(r"(?:match|game)?_?id", re.IGNORECASE)
_RESTORES = re.compile(r"restor|redo|undelet", re.IGNORECASE)
_DONE = re.compile(r"(?:is_?)?(?:played|completed?|finished)", re.IGNORECASE)
_STATUS = re.compile(r"(?:(?:match|game)_?)?(?:status|state)", re.IGNORECASE)


def set_aside(records: Sequence[dict[str, Any]]) -> set[int]:
    """Which records are marked as not counting. A state that all of them have was never kept up."""
    marked, unfinished = set(), set()
    for at, record in enumerate(records):
        for key, value in record.items():
            if value is True:
                if SET_ASIDE.match(key):
                    marked.add(at)
            elif value is False:
                if _DONE.fullmatch(key):
                    unfinished.add(at)
            elif isinstance(value, str):
                if _MARK.fullmatch(key) and (
                    value in ("1", "true") or (value[:1] in "12" and len(value) > 7)
                ):
                    marked.add(at)
                elif _STATUS.fullmatch(key) and (SET_ASIDE.fullmatch(value) or says_unplayed(value[:60])):
                    unfinished.add(at)
    return marked | unfinished if len(unfinished) < len(records) else marked


def without_copies(listing: Listing) -> Listing:
    """Each game once, if the records are kept under players whom they name, and stand under several."""
    listing = _each_id_once(listing)
    pairs = list(zip(listing.around, listing.records, strict=True))
    if 2 * sum(_names_owner(*pair) for pair in pairs[:SAMPLE]) <= len(pairs[:SAMPLE]):
        return listing
    records, seen, most = [], Counter[tuple[str, str]](), Counter[str]()
    for around, record in pairs:
        game, owner = json.dumps(record, sort_keys=True), str(around)
        seen[game, owner] += 1
        # The same record twice under one player is a rematch.
        if seen[game, owner] > most[game]:
            most[game] += 1
            records.append(record)
    return (
        Listing(listing.path, records, [{}] * len(records)) if 3 * len(records) <= 2 * len(pairs) else listing
    )


def _each_id_once(listing: Listing) -> Listing:
    """Leave out a record that comes again with the same id, if many do, as in snapshots of a growing list."""
    records = listing.records
    key = next((key for key in ("id", "_id", "uuid") if key in records[0]), None)
    if key is None or len(records[0]) < 3 or name_field(list(records[0])[:50]):
        return listing
    latest: dict[str, int] = {}
    kept = []
    for at, record in enumerate(records):
        id_ = as_text(record.get(key))
        if not id_ or id_ not in latest or records[latest[id_]] != record:
            kept.append(at)
        latest[id_] = at
    if 5 * len(kept) > 4 * len(records):
        return listing
    return Listing(listing.path, [records[at] for at in kept], [listing.around[at] for at in kept])


def _names_owner(around: dict[str, Any], record: dict[str, Any]) -> bool:
    owners = [owner for owner in around.values() if not owner.isdecimal() and any(map(str.isalpha, owner))]
    return bool(owners) and any(map(json.dumps(record).__contains__, map(json.dumps, owners)))


def with_take_backs(document: Any) -> Any:
    """The logs in a document, with each event that takes an earlier one back by its id made a mark on that one."""
    if isinstance(document, dict):
        document.update({key: with_take_backs(log) for key, log in document.items() if isinstance(log, list)})
    if not isinstance(document, list) or not any(
        isinstance(one, dict) and _takes_back(one) for one in document
    ):
        return document
    kept, latest = [], dict[str | None, dict[str, Any]]()
    for record in document:
        game = _game_id(record) if isinstance(record, dict) else None
        if game and _takes_back(record) and game in latest:
            latest[game]["deleted"] = True
        elif game and game in latest and any(map(_RESTORES.search, _kinds(record))):
            latest[game]["deleted"] = False
        else:
            latest[game] = record
            kept.append(record)
    return kept


def _takes_back(record: dict[str, Any]) -> bool:
    return record.get("$$deleted") is True or any(map(TAKE_BACK.fullmatch, _kinds(record)))


def _kinds(record: dict[str, Any]) -> list[str]:
    return [as_text(record[key])[:40] for key in ("type", "event", "action", "kind") if key in record]


def _game_id(record: dict[str, Any]) -> str | None:
    """The id of the record's game, also from inside its envelope, or else the record's own."""
    levels = [
        fields for fields in (record.get("data"), record.get("payload"), record) if isinstance(fields, dict)
    ]
    ids = [
        (len(key) < 4, as_text(fields[key])) for fields in levels for key in fields if _GAME_ID.fullmatch(key)
    ]
    return min(ids, key=itemgetter(0))[1] if ids else None
