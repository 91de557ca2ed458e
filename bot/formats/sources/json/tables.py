"""The tables of a JSON or JSON Lines file."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from bot.formats.sources.json.columns import Columns, Flattener
from bot.formats.sources.json.games import (
    has_outcome,
    has_players,
    has_sides,
    has_verdicts,
    holds_own_games,
    rosters,
)
from bot.formats.sources.json.ids import PEOPLE, Directories, name_field
from bot.formats.sources.json.layout import lay_out
from bot.formats.sources.json.lists import BARE, KEY, NOT_YET, POSITION, SAMPLE, SET_ASIDE, Listing, listings
from bot.formats.sources.json.pads import are_people
from bot.formats.sources.json.relations import related
from bot.formats.sources.json.spare import set_aside, with_take_backs, without_copies
from bot.formats.sources.json.text import NESTED, as_text
from bot.formats.tables.dates import looks_like_date
from bot.formats.tables.grid import MAX_TABLES, Table, gather, listed, too_many_tables
from bot.formats.tables.headers import meaning
from bot.formats.values import Role
from bot.locales import Plural, Text
from bot.model.errors import UserError, excerpt
from bot.results import spelling

_STAGE = re.compile(r"group|pool|swiss|robin|play_?off|knock_?out|quarter|semi|final|bracket", re.IGNORECASE)
_PARTS = re.compile(r"(?:round|hand|turn|hole|deal|runde)[sn]$", re.IGNORECASE)
"""What a game that has its own result is made of."""


def json_tables(document: Any, max_rows: int) -> list[Table]:
    """The lists whose records look like games. If none does, every outermost list."""
    document = related(with_take_backs(_by_record(document)))
    found = list(islice(listings(document), MAX_TABLES + 1))
    if len(found) > MAX_TABLES:
        raise too_many_tables()
    flattener = Flattener(Directories(document, found))
    found = [listing for listing in found if not any(map(SET_ASIDE.match, listing.path))]
    found = [listing for listing in found if not any(map(NOT_YET.match, listing.path))] or found
    found = [_with_both_sides(without_copies(listing)) for listing in found]
    chosen = _as_one_tournament(list(_games(found, flattener)))
    if not chosen:
        found = [listing for listing in found if BARE not in listing.records[0]]
        chosen = [(listing, False) for listing in found if not any(_holds(other, listing) for other in found)]
    if not chosen:
        raise UserError(
            "The JSON holds no list of games. It needs a record for each game, with the players and the result."
        )
    return [_table(listing, flattener, eager, max_rows) for listing, eager in chosen]


def _as_one_tournament(chosen: list[tuple[Listing, bool]]) -> list[tuple[Listing, bool]]:
    """Join lists that are named as stages and have nearly the same fields. Other lists are a question."""
    stages = [listing for listing, _ in chosen]
    if len(stages) < 2 or not all(_STAGE.search(listing.name) for listing in stages):
        return chosen
    fields = [set(listing.records[0]) for listing in stages]
    shared = set.intersection(*fields)
    if any(_holds(a, b) for a in stages for b in stages) or any(
        3 * len(shared) < 2 * len(own) for own in fields
    ):
        return chosen
    records = [record for listing in stages for record in listing.records]
    around = [around for listing in stages for around in listing.around]
    return [(Listing(stages[0].path, records, around), chosen[0][1])]


def _by_record(document: Any) -> Any:
    """Turn an object that has a list for each column into a list of records."""
    if not isinstance(document, dict) or len(document) < 2 or not all(key[:1].isalpha() for key in document):
        return document
    if "data" in document and isinstance(document["data"], dict):
        return {**document, "data": _by_record(document["data"])}
    columns = [list(v.values()) if isinstance(v, dict) and "0" in v else v for v in document.values()]
    if not all(isinstance(column, list) and len(column) == len(columns[0]) for column in columns):
        return document
    if any(isinstance(cell, dict | list) for column in columns for cell in column):
        return document
    return [dict(zip(document, row, strict=True)) for row in zip(*columns, strict=True)]


def _with_both_sides(listing: Listing) -> Listing:
    """Complete one person's games that are kept under each opponent and name only their winner."""
    keys = list(listing.records[0])
    winner = next((key for key in keys[:40] if meaning(key).role is Role.WINNER), None)
    if winner is None or any(meaning(key).role in (Role.FIRST, Role.SECOND, Role.LOSER) for key in keys[:40]):
        return listing
    winners = [as_text(record.get(winner)) for record in listing.records]
    for key in list(listing.around[0])[:40]:
        opponents = [as_text(around.get(key)) for around in listing.around]
        others = [won for won, opponent in zip(winners, opponents, strict=True) if won != opponent]
        owners = {won for won in others if won and not spelling.DREW.fullmatch(won)}
        if len(owners) == 1 and not owners & {*opponents} and set(winners) & set(opponents) - {""}:
            owner = owners.pop()
            records = [
                {"player 1": owner, "player 2": opponent} | record
                for record, opponent in zip(listing.records, opponents, strict=True)
            ]
            dates = [{k: v for k, v in a.items() if looks_like_date(as_text(v))} for a in listing.around]
            return Listing(listing.path, records, dates)
    return listing


def _holds(outer: Listing, inner: Listing) -> bool:
    return outer is not inner and inner.path[: len(outer.path)] == outer.path


def _games(found: list[Listing], flattener: Flattener) -> Iterator[tuple[Listing, bool]]:
    """The lists of games, and whether their objects are keyed by player.

    Lists lie inside each other: evenings hold games, which hold teams, which hold players.
    """
    samples = [(listing, _sample(listing, flattener)) for listing in found]
    duels = [listing for listing, columns in samples if has_sides(columns) and not _are_teams(listing)]
    duels = duels or [listing for listing in found if _is_history(listing, flattener)]
    sampled = {id(listing): columns for listing, columns in samples}
    # A player's entry may name another player, such as who knocked them out.
    duels = [
        inner for inner in duels if not any(_are_entries(inner, outer, sampled[id(outer)]) for outer in found)
    ]
    duels = [
        inner
        for inner in duels
        if all(
            holds_own_games(sampled[id(outer)], sampled[id(inner)]) for outer in duels if _holds(outer, inner)
        )
    ]
    yield from ((listing, False) for listing in duels)
    rest = [pair for pair in samples if not any(pair[0] is d or _holds(d, pair[0]) for d in duels)]
    # Standings and histories for each player are worked out from the games.
    told = [duel for duel in duels if has_outcome(sampled[id(duel)])]
    rest = [
        (listing, columns)
        for listing, columns in rest
        if not any(_holds(listing, duel) for duel in (told if has_outcome(columns) else duels))
    ]
    groups = []
    for listing, columns in rest:
        if (
            _are_teams(listing)
            or are_people(listing, beside_games=bool(duels))
            or (duels and PEOPLE.search(listing.name))
        ):
            continue
        if has_players(columns):
            groups.append((listing, False))
        elif not duels and has_players(_sample(listing, flattener, eager=True)):
            groups.append((listing, True))
    decided = [listing for listing, _ in groups if has_outcome(sampled[id(listing)])]
    groups = [pair for pair in groups if not any(_is_part(pair[0], game) for game in decided)]
    # Where a record's own players say who won, other lists inside it are its charts and logs.
    judged = [listing for listing, _ in groups if has_verdicts(sampled[id(listing)])]
    groups = [
        (listing, eager)
        for listing, eager in groups
        if any(listing is game for game in judged)
        or has_outcome(sampled[id(listing)])
        or not any(_holds(game, listing) for game in judged)
    ]
    yield from (pair for pair in groups if not any(_holds(pair[0], other) for other, _ in groups))


def _are_entries(inner: Listing, outer: Listing, columns: Columns) -> bool:
    """Whether the inner records are the players of the outer ones."""
    path = inner.path[len(outer.path) : -1]
    return (
        _holds(outer, inner) and bool(path) and bool(PEOPLE.search(path[-1])) and path in rosters(columns, 2)
    )


def _is_part(inner: Listing, game: Listing) -> bool:
    return _holds(game, inner) and bool(_PARTS.search(inner.name))


def _are_teams(listing: Listing) -> bool:
    keys = [key.casefold() for key in listing.path if key != "*"]
    if not keys:
        return False
    named = keys[-1].endswith(("teams", "sides", "mannschaften")) and listing.path[-2] != "*"
    return named or (keys[-1].endswith("players") and next(iter(listing.records[0])).startswith(POSITION))


def _is_history(listing: Listing, flattener: Flattener) -> bool:
    """Whether the games are kept under each player, and name only the opponent."""
    pairs = zip(listing.around[:SAMPLE], listing.records, strict=False)
    records = [{key: cell for key, cell in around.items() if _is_owner(key)} | own for around, own in pairs]
    return any(map(_is_owner, listing.around[0])) and has_sides(flattener.columns(listing.path, records))


def _is_owner(key: str) -> bool:
    return key == KEY or key.endswith(".name")


def _sample(listing: Listing, flattener: Flattener, eager: bool = False) -> Columns:
    return flattener.columns(listing.path, listing.records[:SAMPLE], eager)


def _table(listing: Listing, flattener: Flattener, eager: bool, max_rows: int) -> Table:
    notes: list[Text] = []
    lines = [getattr(record, "line", 0) for record in listing.records]
    if 0 in lines or len(set(lines)) < len(lines):
        lines = list(range(1, len(lines) + 1))
        notes.append(Text("Where I name a line, count the file's records: line 3 is the third record."))
    if aside := {lines[at] for at in set_aside(listing.records)}:
        note = Plural(
            "The record in line {lines} is marked as not counting and was left out.",
            "The records in lines {lines} are marked as not counting and were left out.",
            len(aside),
            lines=listed(sorted(aside)),
        )
        notes.append(note)
    around = _around(listing)
    records = [{**outer, **own} if outer else own for outer, own in zip(around, listing.records, strict=True)]
    layout = lay_out(flattener.columns(listing.path, records, eager))
    columns = [(title, cells) for title, cells in layout.columns if NESTED not in cells]
    if nested := [excerpt(title) for title, cells in layout.columns if NESTED in cells]:
        notes.append(Text("I left out these lists inside the records: {names}.", names=listed(nested)))
    rows = zip(layout.owners, zip(*(cells for _, cells in columns), strict=True), strict=False)
    body = ((lines[owner], row) for owner, row in rows if lines[owner] not in aside)
    headed = not next(iter(listing.records[0])).startswith(POSITION)
    head = [(lines[0] - 1, [title for title, _ in columns])] if headed else []
    return Table(as_text(listing.name) or "JSON", gather(chain(head, body), str.strip, max_rows), notes)


def _around(listing: Listing) -> list[dict[str, Any]]:
    """What stands around each record. Keys are kept if they are days, times or groups, and not if ids."""
    titles = {}
    said = {cell for record in listing.records[:SAMPLE] for cell in record.values() if isinstance(cell, str)}
    said = {cell for cell in said if not cell.isdecimal()}
    for key in dict.fromkeys(chain.from_iterable(listing.around)):
        cells = [as_text(around.get(key)) for around in listing.around]
        if not key.startswith(KEY):
            titles[key] = key
        elif all(map(looks_like_date, cells[:SAMPLE])):
            titles[key] = KEY if "date" in listing.records[0] else "date"
        elif 2 * len(said.intersection(cells)) > len(set(cells)) < len(cells):
            titles[key] = "player"
        elif len(set(cells)) < len(cells):
            titles[key] = f"group{key.removeprefix(KEY)}"
        elif all(cell.isdecimal() and len(cell) > 9 for cell in cells) or (
            PEOPLE.search(listing.name) and not name_field(list(listing.records[0]))
        ):
            titles[key] = key if cells[0].isdecimal() else "player"
    kept = (
        around and {titles[key]: v for key, v in around.items() if key in titles} for around in listing.around
    )
    return list(kept)
