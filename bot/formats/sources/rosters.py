"""Games that give only the players' numbers get their names from another of the file's tables."""

from collections.abc import Sequence
from dataclasses import replace

from bot.formats.record import names_in
from bot.formats.sources.json.ids import PEOPLE, is_id, name_field
from bot.formats.tables.grid import MANY_NAMES, Table
from bot.formats.values import FileGame, Reading
from bot.locales import Text
from bot.model.errors import UserError, excerpt
from bot.model.packed import Packed
from bot.model.player import checked_name, name_key


def with_names(reading: Reading, tables: Sequence[Table]) -> Reading:
    if len(tables) < 2 or not reading.games or not any(map(str.isdigit, reading.games[0].sides[0][0])):
        return reading
    ids = set(names_in(reading.games))
    # Small numbers fit a list of anything, so one that is called a list of people comes first.
    for table in sorted(tables, key=lambda table: not PEOPLE.search(table.name)):
        if names := _names(table, ids):
            games = (
                game._replace(sides=tuple(tuple(names[one] for one in side) for side in game.sides))
                for game in reading.games
            )
            note = Text("I took the players' names from “{table}”.", table=excerpt(table.name))
            return replace(reading, games=Packed(FileGame, games), notes=[*reading.notes, note])
    return reading


def _names(table: Table, ids: set[str]) -> dict[str, str]:
    """A different name for each of the ids, or nothing if the table doesn't give them all."""
    rows = table.grid.rows
    if not len(ids) < len(rows) < MANY_NAMES or not (title := name_field(header := rows[0])):
        return {}
    at = header.index(title)
    for own in [own for own, cell in enumerate(header) if is_id(cell)][:4]:
        pairs = [(row[own], row[at]) for row in rows if len(row) > max(own, at) and row[own] in ids]
        try:
            names = {id_: checked_name(name) for id_, name in pairs}
        except UserError:
            continue
        if len(pairs) == len(names) == len(ids) == len(set(map(name_key, names.values()))):
            return names
    return {}
