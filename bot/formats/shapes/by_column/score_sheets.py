"""Takes from a score sheet what people write around the scores."""

import re
from collections import Counter
from functools import partial
from statistics import median

from bot.formats.shapes import marks
from bot.formats.shapes.by_column.player_headers import is_name
from bot.formats.shapes.by_row.absences import AWAY
from bot.formats.shapes.sample import TOTAL, Body, Sample
from bot.formats.tables.cells import is_blank

_REMARKED = re.compile(r"(-?\d[\w.,]{0,9}) ?\([^()]*\)")
_CROSSED_OUT = re.compile(rf"[x/_.]+|{AWAY}", re.IGNORECASE)


def score_sheet(sample: Sample) -> Sample:
    """The table with a row per game and a bare number in each player's cell, as far as it can be made so."""
    people = [at for at in range(len(sample.columns)) if is_name(sample, at)]
    scored = [at for at in sample.having(lambda cell: marks.is_mark(_bare(cell) or "0")) if at in people]
    cells = {cell for at in scored for cell in sample.columns[at]}
    if len(scored) < 2:
        return sample
    # Where most rows would be left with one number, a cross says who lost.
    counts = [sum(not is_blank(_bare(row[at])) for at in scored) for row in sample.rows]
    numbers = {figure for cell in cells if (figure := marks.place(_bare(cell)) or marks.figure(_bare(cell)))}
    if len(numbers) > 2 and 2 * sum(n > 1 for n in counts) > len(counts) and cells != {*map(_bare, cells)}:
        sample = sample.changed(partial(_bare_rows, frozenset(scored)))
    if _zeros_are_absences(sample, scored):
        sample = sample.changed(partial(_without_zeros, frozenset(scored)))
    label = _categories(sample)
    return sample if label is None else sample.changed(partial(_totals, label, frozenset(scored)))


def player_totals(sample: Sample) -> Sample:
    """A table with a row per player, without rows for kinds of points, for empty seats and for the absent."""
    named = [at for at in sample.having(marks.is_word) if sample.says(at, marks.NAMING)]
    scored = [at for at in sample.having(marks.is_figure) if sample.says(at, marks.SCORING)]
    if len(named) != 1 or not scored:
        return sample
    label, player = _categories(sample), named[0]
    if label is not None and label != player:
        return sample.changed(lambda rows: (entry for entry in rows if TOTAL.fullmatch(entry[1][label])))
    unscored = [row for row in sample.rows if all(is_blank(row[at]) for at in scored)]
    counts = Counter(sample.columns[player]).values()
    # Where only scores decide and each game lists everybody, those without one weren't there.
    outcomes = any(
        sample.says(at, w) for at in range(len(sample.columns)) for w in (marks.WON, marks.PLACING)
    )
    everybody = not outcomes and len(counts) > 3 and max(counts) - min(counts) < 2
    # Under a game's own row with its date, the players' rows leave the first column empty.
    seats = all(is_blank(row[player]) for row in unscored) and all(sample.columns[0])
    if 10 * len(unscored) < len(sample.rows) or not (seats or (everybody and all(sample.columns[0]))):
        return sample
    return sample.changed(partial(_with_scores, scored, player if seats else None))


def _with_scores(scored: list[int], player: int | None, rows: Body) -> Body:
    """Leave out the rows that have no score, or with `player`, only those that have no name either."""
    columns = scored if player is None else [player, *scored]
    return ((line, row) for line, row in rows if not all(is_blank(row[at]) for at in columns))


def _bare(cell: str) -> str:
    """The number of “61 (Elves)”, and nothing for a cross or “DNP”."""
    match = _REMARKED.fullmatch(cell)
    return match[1] if match else "" if _CROSSED_OUT.fullmatch(cell) else cell


def _bare_rows(columns: frozenset[int], rows: Body) -> Body:
    for line, row in rows:
        yield line, tuple(_bare(cell) if at in columns else cell for at, cell in enumerate(row))


def _zeros_are_absences(sample: Sample, scored: list[int]) -> bool:
    """Whether no cell is empty, a game may have several zeros, and no real score comes near 0."""
    games = [[marks.figure(row[at]) for at in scored] for row in sample.rows]
    scores = [score for game in games for score in game if score]
    zeros = [game.count(0) for game in games]
    if len(scores) < 30 or any(None in game for game in games) or len(set(zeros)) < 3:
        return False
    return min(scores) >= max(10, 0.2 * median(scores)) and max(zeros) <= len(scored) - 2


def _without_zeros(columns: frozenset[int], rows: Body) -> Body:
    for line, row in rows:
        yield line, tuple("" if at in columns and marks.figure(c) == 0 else c for at, c in enumerate(row))


def _categories(sample: Sample) -> int | None:
    """The column of a score pad that lists the same kinds of points for each game, and then their total."""
    for at in sample.having(marks.is_word):
        counts = Counter(filter(None, sample.columns[at]))
        totals = sum(count for cell, count in counts.items() if TOTAL.fullmatch(cell))
        kinds = [cell for cell, count in counts.items() if abs(count - totals) <= max(1, totals / 8)]
        # Numbered rows may be an evening's games.
        if totals > 1 and len(kinds) >= max(3, 0.7 * len(counts)) and not re.search(r"\d", "".join(kinds)):
            return at
    return None


def _totals(label: int, scored: frozenset[int], rows: Body) -> Body:
    """Yield each game's total, with the date and whatever else only its earlier rows say."""
    said: dict[int, str] = {}
    for line, row in rows:
        said |= {at: cell for at, cell in enumerate(row) if cell and at != label and at not in scored}
        if TOTAL.fullmatch(row[label]):
            yield line, tuple(cell if at in scored else said.get(at, "") for at, cell in enumerate(row))
            said = {}
