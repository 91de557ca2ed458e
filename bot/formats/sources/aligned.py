"""Text whose columns are set apart by spaces."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import groupby, pairwise

from bot.formats.tables.dates import looks_like_date
from bot.formats.tables.grid import MAX_COLUMNS, Grid, gather
from bot.formats.text import lines_in
from bot.results.days import DATE

_RULER = re.compile(r"[-=+_ ]+")
_GAP = re.compile(r" {2,}")
_LONGEST = 2_000


def read_aligned(text: str, max_rows: int) -> Grid | None:
    """The table, or None if the text isn't like that."""
    head = [line.rstrip() for line in text[:65_536].splitlines()[:200]]
    head = [line for line in head if line and len(line) < _LONGEST and not _RULER.fullmatch(line)]
    cut = _cutter([line for line in head if not _day(line)])
    if cut is None:
        return None
    lines = enumerate(map(str.rstrip, lines_in(text)), 1)
    rows = ((n, _day(line) or cut(line)) for n, line in lines if not _RULER.fullmatch(line))
    return gather(rows, str.strip, max_rows)


def _day(line: str) -> list[str]:
    """The only cell of a line that is a day's heading."""
    text = line.strip("#=-*[]: ")
    return [text] if DATE.fullmatch(text[:40].lower()) and looks_like_date(text) else []


def _by_gaps(line: str) -> list[str]:
    return _GAP.split(line.strip(), MAX_COLUMNS)


def _by_words(line: str) -> list[str]:
    return line.split(None, MAX_COLUMNS)


def _by_names(line: str) -> list[str]:
    runs = groupby(_by_words(line), lambda word: word[0].isalpha() and not any(map(str.isdigit, word)))
    return [cell for worded, run in runs for cell in ([" ".join(run)] if worded else run)]


def _cutter(lines: list[str]) -> Callable[[str], list[str]] | None:
    if len(lines) < 2:
        return None
    rows = [line for line in lines if len(_by_gaps(line)) > 2]
    if 2 * len(rows) > len(lines):
        # A column may be empty in some rows, or so full that only one space follows it.
        used = {at for line in rows for at, sign in enumerate(line) if sign != " "}
        starts = [at for at in sorted(used) if at - 1 not in used]
        starts = [0, *(at for at in starts[1:] if any(line[at - 2 : at] == "  " for line in rows))]
        if len(starts) >= _usual([len(_by_gaps(line)) for line in rows])[0]:
            return lambda line: _by_places(line, starts)
    for cut in (_by_gaps, _by_words):
        width, count = _usual([len(cut(line)) for line in lines])
        # Names alone are no table, though each has three words, unless the same few words come again and again.
        words = Counter(cell for line in lines for cell in cut(line))
        recurring = len(lines) > 4 and 2 * len(words) <= words.total() and _swap(list(map(cut, lines)))
        figures = width > 2 and 2 * sum(bool(re.search(r"\d", line)) for line in lines) > len(lines)
        if width > 1 and 10 * count >= 8 * len(lines) and (figures or recurring):
            # Where no two words touch in the usual row, those that do in a longer one are one name.
            usual = [line for line in lines if len(cut(line)) == width]
            return (
                _by_names
                if cut is _by_words and all(len(_by_names(line)) == width for line in usual)
                else cut
            )
    return None


def _swap(rows: list[list[str]]) -> bool:
    return bool({row[0] for row in rows} & {row[-1] for row in rows})


def _usual(widths: list[int]) -> tuple[int, int]:
    return Counter(widths).most_common(1)[0]


def _by_places(line: str, starts: list[int]) -> list[str]:
    if any(line[at - 1 : at].strip() for at in starts[1:]):
        return _by_gaps(line)
    return [line[start:end] for start, end in pairwise([*starts, max(len(line), starts[-1])])]
