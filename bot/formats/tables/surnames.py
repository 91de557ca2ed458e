"""Tables that give each of a game's players a column for the first name and one for the surname."""

import re
from dataclasses import replace

from bot.formats.compact import Rows
from bot.formats.tables.content import is_name, mostly
from bot.formats.tables.grid import Row
from bot.formats.tables.headers import words_in
from bot.formats.tables.layout import FileTable

_SAMPLE = 60
_GIVEN = re.compile(r"\b(?:(?:first|given|f) ?name|forename|vorname|first$)")
_FAMILY = re.compile(r"\b(?:(?:last|family|sur|l) ?name|nachname|last$)")


def with_full_names(table: FileTable) -> FileTable:
    """The table with each full name in the column of its first name. A list of players has only one such pair."""
    headers = [" ".join(words_in(header[:60])) for header in table.headers]
    # In “first.name.firstName”, the first two words are the side and its object.
    headers = [re.sub(r"^(\w+) name (?=\w+ name$)", r"\1 ", header) for header in headers]
    given, family = (
        {kind.sub("name", header): at for at, header in enumerate(headers) if kind.search(header)}
        for kind in (_GIVEN, _FAMILY)
    )
    pairs = {header: (at, family[header]) for header, at in given.items() if header in family}
    top = table.rows[:_SAMPLE] if len(pairs) > 1 else []
    if not top or not all(
        mostly([row[at] for row in top], is_name) for pair in pairs.values() for at in pair
    ):
        return table

    def joined(row: Row) -> Row:
        cells = list(row)
        for first, last in pairs.values():
            cells[first], cells[last] = f"{row[first]} {row[last]}".strip(), ""
        return tuple(cells)

    renamed = {first: header for header, (first, _) in pairs.items()}
    titles = tuple(renamed.get(at, header) for at, header in enumerate(table.headers))
    return replace(table, headers=titles, rows=Rows(map(joined, table.rows)))
