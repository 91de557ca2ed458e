"""CSV and TSV files."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from bot.formats.tables.formulas import unguarded
from bot.formats.tables.grid import TOP, Grid, gather
from bot.formats.tables.headers import recognised
from bot.formats.text import lines_in
from bot.model.errors import UserError

# The comma is late because names and numbers hold commas too. NUL stands for a file of one column.
_DELIMITERS = "\t;|,\0"
_PAGE_LINK = re.compile(r" \(https://[\w.]{0,40}notion\.\w{2,4}/[^ ()]{33,300}\)")
"""Notion writes this behind each name."""


def delimiter_of(text: str) -> str | None:
    """What stands between the cells, or None if the text has one column."""
    head = text[:65_536].strip()
    delimiter = max(_DELIMITERS, key=lambda delimiter: _fit(head, delimiter))
    return None if delimiter == "\0" else delimiter


def is_headed(text: str) -> bool:
    """Whether the text has a delimited header that we know, which settles what kind of text it is."""
    head = text[:65_536].strip()
    return any(_fit(head, delimiter)[0] for delimiter in _DELIMITERS) or bool(
        recognised(head.splitlines()[:1])
    )


def read_delimited(text: str, max_rows: int) -> Grid:
    delimiter = delimiter_of(text) or "\0"
    return gather(_records(text, delimiter), _clean, max_rows)


def _clean(cell: str) -> str:
    return unguarded(_PAGE_LINK.sub("", cell).strip()).strip()


def _fit(head: str, delimiter: str) -> tuple[int, bool, bool, bool]:
    """How well the delimiter fits, mainly by the known headers that it yields.

    `csv.Sniffer` isn't used, because title rows and decimal commas mislead it.
    """
    records = csv.reader(lines_in(head), delimiter=delimiter, skipinitialspace=True)
    rows = list(islice(filter(any, records), 2 * TOP))
    known = max((recognised(row) for row in rows[:TOP]), default=0)
    three, two = (2 * sum(len(row) >= width for row in rows) >= len(rows) for width in (3, 2))
    # A sign that only joins the players of a team is missing from the header.
    even = (
        len(rows) > 2
        and len(rows[0]) > 1
        and 10 * sum(len(row) == len(rows[0]) for row in rows) >= 9 * len(rows)
    )
    return known if known > 1 else 0, even, three, two or delimiter == "\0"


def _records(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    spanned: list[str] = []

    def lines() -> Iterator[str]:
        """Yield the lines one at a time.

        A list of millions of short lines would take thirty times the file's size.
        """
        for line in lines_in(text):
            spanned.append(line)
            yield line

    reader = csv.reader(lines(), delimiter=delimiter, skipinitialspace=True)
    done = 0
    try:
        for record in reader:
            if len(spanned) > 1:
                # A stray quotation mark would swallow the rows after it.
                list(csv.reader(spanned, delimiter=delimiter, skipinitialspace=True, strict=True))
                # So would two of them used as ditto marks: the cell then holds what looks like rows.
                if len(record) > 2 and all(line.count(delimiter) >= len(record) - 1 for line in spanned):
                    raise csv.Error
            yield done + 1, record
            done = reader.line_num
            spanned.clear()
    except csv.Error:
        raise UserError(
            "A cell in line {line} doesn't end. Look for a quotation mark that isn't closed.", line=done + 1
        ) from None
