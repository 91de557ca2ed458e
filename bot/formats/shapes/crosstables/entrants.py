"""The players of a crosstable, and their points as it states them."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from bot.formats.shapes.marks import NAMING, SCORING, TEAMING, figure, is_word
from bot.formats.tables.grid import Row
from bot.formats.tables.headers import meaning
from bot.locales import Text
from bot.model.player import MAX_NAME, name_key
from bot.results.names import RATING

MAX_ENTRANTS = 5_000
NUMBERED = re.compile(r"(\d{1,4})[.)]?(?: +|$)")
_TITLE = re.compile(r"(?:[WA]?[GIFCN]M) +(?=\S{2})")
_SEEDED = re.compile(r"(?<=\S) \d{1,4} (?:-+ |[A-Z\d]{1,3} )?\d{1,4}$")
"""Vega prints the start number, the title and the rating behind each name."""
_WIDEST = 40


def cell(row: Row, at: int) -> str:
    return row[at] if at < len(row) else ""


def name_columns(header: Row, rows: Sequence[Row], taken: Collection[int]) -> list[int]:
    """The column of names, or the two that hold given and family names. It is empty if there is none."""
    width = max(map(len, rows))
    worded = {}
    for at in [at for at in range(width) if at not in taken][:_WIDEST]:
        cells = [cell(row, at) for row in rows[:60]]
        if 10 * sum(map(is_word, cells)) >= 9 * len(cells):
            worded[at] = cells
    tags = {meaning(cell(header, at)).tag: at for at in worded}
    if "given" in tags and "family" in tags:
        return [tags["given"], tags["family"]]
    kinds = {at: len(set(cells)) for at, cells in worded.items()}
    distinct = [at for at in worded if kinds[at] >= max(0.8 * max(kinds.values()), 0.4 * len(worded[at]), 3)]
    distinct.sort(
        key=lambda at: (
            not NAMING.search(cell(header, at)[:80].casefold()),
            not TEAMING.search(cell(header, at)[:80].casefold())
            and all(len(name) < 4 for name in worded[at]),
        )
    )
    return distinct[:1]


def is_cut_name(rows: Sequence[Row], at: int) -> bool:
    """Whether the names go on in the next column, because a text was cut at every space."""
    rest = [cell(row, at + 1) for row in rows]
    single = not any(" " in cell(row, at) for row in rows)
    return (
        single
        and all(text[:1].isalpha() and not text.isupper() for text in rest)
        and len({*rest}) > 0.7 * len(rest)
    )


def bare_name(text: str) -> str:
    """The name without a number and a chess title before it, or a rating after it."""
    for prefix in (NUMBERED, _TITLE):
        if (match := prefix.match(text)) and text[match.end() :]:
            text = text[match.end() :]
    return RATING.sub("", text) or text


def entrant_names(rows: Sequence[Row], columns: Sequence[int], notes: list[Text]) -> list[str]:
    """Each row's player. Namesakes get their row's number."""
    names = [" ".join(cell(row, at) for at in columns).strip() for row in rows]
    # “1. FC Nord” keeps its number unless all have one.
    numbered = all(map(NUMBERED.match, names))
    names = [bare_name(name) if numbered or not NUMBERED.match(name) else name for name in names]
    if all(map(_SEEDED.search, names)):
        names = [_SEEDED.sub("", name) for name in names]
    counts = Counter(map(name_key, names))
    for name in dict.fromkeys(name for name in names if name and counts[name_key(name)] > 1):
        notes.append(
            Text(
                "Several players are called {name}, so I added their starting numbers.", name=name[:MAX_NAME]
            )
        )
    return [
        f"{name[: MAX_NAME - 8]} ({number})" if name and counts[name_key(name)] > 1 else name
        for number, name in enumerate(names, 1)
    ]


def wrong_totals(header: Row, rows: Sequence[Row], points: Sequence[float]) -> list[int] | None:
    """The rows whose stated points aren't these. It is None if no column of points mostly agrees."""
    columns = [at for at, text in enumerate(header) if SCORING.search(text[:80].casefold().rstrip("."))][
        :_WIDEST
    ]
    wrong = [[n for n, row in enumerate(rows) if figure(cell(row, at)) != points[n]] for at in columns]
    return min((misses for misses in wrong if 4 * len(misses) <= len(rows)), key=len, default=None)


def totals_note(lines: list[object]) -> Text:
    return Text(
        "The points in these lines aren't the sum of their results: {lines}. I kept the results.", lines=lines
    )
