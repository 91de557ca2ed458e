"""Text in which each value follows its label, as in a program's log: `winner=Ida loser=Jon`."""

import re
from collections.abc import Iterator
from itertools import chain

from bot.formats.tables.grid import MAX_COLUMNS, Grid, gather
from bot.formats.tables.headers import recognised
from bot.formats.text import lines_in

_LABEL = re.compile(r"(?:^|[,;|\t] *+| )([^\W\d]\w{0,30}+)(?:=|: )")
_FIELD = re.compile(r"([^\W\d][\w ]{0,30}+): ++((?:(?!: ).){1,500})")


def _labels(line: str) -> list[str]:
    return _LABEL.findall(line)


def read_labelled(text: str, max_rows: int) -> Grid | None:
    """The table, or None unless the first lines all have the same labels."""
    head = [line for line in text[:20_000].splitlines()[:20] if line.strip()]
    labels = _labels(head[0]) if len(head) > 1 else []
    if len(labels) < 2 or any(_labels(line) != labels for line in head):
        return None
    # With figures alone, the labels are more likely the players' names.
    if not any(value.strip()[:1].isalpha() for value in _LABEL.split(head[0])[2::2]):
        return None
    rows = ((number, _cells(line, labels)) for number, line in enumerate(lines_in(text), 1))
    return gather(
        chain([(0, ["", *_spelt_out(labels)])], rows), lambda cell: cell.strip().strip('"'), max_rows
    )


def read_blocks(text: str, max_rows: int) -> Grid | None:
    """The table, if each value has a line of its own, such as `Winner: Ida`, and the first label begins a game."""
    head = [line.strip() for line in text[:20_000].splitlines()[:60] if any(map(str.isalnum, line))]
    fields = [field for line in head if (field := _FIELD.fullmatch(line))]
    labels = list(dict.fromkeys(field[1] for field in fields))
    if not 2 <= len(labels) <= len(fields) / 2 or len(fields) < 0.8 * len(head):
        return None
    # Labels that aren't known could be players, with their scores behind them.
    worded = {field[1] for field in fields if field[2][0].isalpha()}
    if 2 * recognised(labels) <= len(labels) and (
        len(worded) < 2 or len(fields) < 3 * len(labels) or not recognised(labels)
    ):
        return None
    return gather(chain([(0, labels)], _blocks(text, labels)), str.strip, max_rows)


def _blocks(text: str, labels: list[str]) -> Iterator[tuple[int, list[str]]]:
    start, values = 0, dict[str, str]()
    for number, line in enumerate(lines_in(text), 1):
        if field := _FIELD.fullmatch(line.strip()):
            if values and (field[1] in values or field[1] == labels[0]):
                yield start, [values.get(label, "") for label in labels]
                values = {}
            start = start if values else number
            values[field[1]] = field[2]
    yield start, [values.get(label, "") for label in labels]


def _cells(line: str, labels: list[str]) -> list[str]:
    """What stands before the first label, and the values. A line with other labels is one cell."""
    pieces = _LABEL.split(line, MAX_COLUMNS)
    values = dict(zip(pieces[1::2], pieces[2::2], strict=True))
    return [pieces[0], *(values.get(label, "") for label in labels)] if values.keys() & labels else [line]


def _spelt_out(labels: list[str]) -> list[str]:
    short = {"W": "winner", "L": "loser"}
    return [short.get(label, label) for label in labels] if short.keys() <= set(labels) else labels
