"""Records inside other text: a script's variables, a log's lines, SQL statements, or a table's cells."""

import json
import re
from collections.abc import Iterator
from typing import Any

from bot.formats.sources.json_text import MAX_VALUES, Record, parse, variables_in
from bot.formats.tables.delimited import read_delimited
from bot.formats.text import lines_in
from bot.model.errors import UserError

_SCRIPT = re.compile(r"^(?:export )?(?:const|let|var) \w{1,60}(?:: ?\S{1,60})? ?= ?[\[{]", re.MULTILINE)
_LOGGED = re.compile(r'([^{}"]{1,200})(\{ ?".*\})\s*')
_STAMP = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d)?)?")
_NAME = r"""(?:[`"\[]?\w{1,60}[`"\]]?\.)?[`"\[']?(\w{1,60})[`"\]']?"""
_INSERT = re.compile(
    rf"^ ?INSERT INTO {_NAME} ?(?:\(([^()]{{1,2000}})\))?\s*+VALUES", re.IGNORECASE | re.MULTILINE
)
_CREATE = re.compile(
    rf"^ ?CREATE TABLE (?:IF NOT EXISTS )?{_NAME} ?\(([^;]{{1,5000}})", re.IGNORECASE | re.MULTILINE
)
_VALUE = re.compile(r"""\s*+(?:'((?:[^'\\]++|''|\\.)*+)'|"([^"]*+)"|([^\s,()']++))\s*+([,)])""")
_ROW = re.compile(r"\s*+,?\s*+\(")
_CONSTRAINT = {"primary", "foreign", "unique", "key", "constraint", "check", "index"}
_HEAD = 65_536


def records_in(text: str) -> Any:
    """The text's records as a JSON document would have them, or None if it is no such text."""
    head = text[:_HEAD]
    if _INSERT.search(head):
        return _inserted(text)
    if _SCRIPT.search(head):
        return variables_in(text)
    lines = head.splitlines()[:20]
    if len(lines) > 1 and all(_LOGGED.fullmatch(line[:5_000]) for line in lines):
        return parse("\n".join(map(_logged, lines_in(text))))
    return None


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


def _logged(line: str) -> str:
    """A log's line as its record, with the time in front of it as one more field."""
    if not (logged := _LOGGED.fullmatch(line[:5_000])):
        return ""
    stamp = _STAMP.search(logged[1])
    return f'{{"timestamp": "{stamp[0]}", {logged[2][1:]}' if stamp else logged[2]


def _inserted(text: str) -> dict[str, list[Record]]:
    if text.count(",") > MAX_VALUES:
        raise UserError("The SQL has more than {limit} values. Save the games as CSV.", limit=MAX_VALUES)
    declared = {table[1]: _columns(table[2]) for table in _CREATE.finditer(text)}
    tables: dict[str, list[Record]] = {}
    line, counted, at = 1, 0, 0
    while insert := _INSERT.search(text, at):
        columns, at = _columns(insert[2]) if insert[2] else declared.get(insert[1], []), insert.end()
        while row := _ROW.match(text, at):
            line, counted = line + text.count("\n", counted, row.end()), row.end()
            values = list(_values(text, row.end()))
            if not values or values[-1][4] != ")":
                raise UserError("I can't read the SQL in line {line}. Save the games as CSV.", line=line)
            names = (
                columns if len(columns) == len(values) else [f"column {n}" for n, _ in enumerate(values, 1)]
            )
            record = Record(zip(names, map(_cell, values), strict=True))
            record.line, at = line, values[-1].end()
            tables.setdefault(insert[1], []).append(record)
    return tables


def _values(text: str, at: int) -> Iterator[re.Match[str]]:
    while value := _VALUE.match(text, at):
        yield value
        if value[4] == ")":
            return
        at = value.end()


def _cell(value: re.Match[str]) -> str | None:
    if value[3]:
        return None if value[3].upper() == "NULL" else value[3]
    return value[2] or re.sub(r"['\\](['\\])", r"\1", value[1] or "")


def _columns(text: str) -> list[str]:
    pieces = re.sub(r"\([^()]*\)|--.*", "", text).split(",")
    names = [word[0] for piece in pieces if (word := re.search(r"\w+", piece))]
    return [name for name in names if name.casefold() not in _CONSTRAINT]
