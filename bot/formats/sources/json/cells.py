"""A database's table, saved as CSV, that has a JSON list in each row."""

import json

from bot.formats.sources.json.text import MAX_VALUES, Record, parse
from bot.formats.tables.delimited import read_delimited


def rows_with_lists(text: str, max_rows: int) -> list[Record]:
    """A table's rows as records, if a cell of the first holds a JSON list of objects."""
    if '"[{""' not in text[:2_000] or text.count(",") > MAX_VALUES:
        return []
    grid = read_delimited(text, max_rows)
    rows = [dict(zip(grid.rows[0], row, strict=False)) for row in grid.rows[1:]]
    records: list[Record] = parse(json.dumps(rows))
    for record, line in zip(records, grid.lines[1:], strict=True):
        if isinstance(record, Record):
            record.line = line
    return records
