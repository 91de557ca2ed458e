"""Whether the highest or the lowest score wins, where the league doesn't say and the file shows it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, combinations, pairwise
from typing import NamedTuple

from bot.formats.compact import Rows
from bot.formats.shapes import marks
from bot.formats.shapes.sample import ROWS, Sample, find_header
from bot.formats.shapes.sums import find_total
from bot.formats.tables.grid import Grid
from bot.formats.tables.reader import read_grid
from bot.formats.values import AmbiguousDates, FileGame, Reading, ReadOptions, Role, WrongReading
from bot.locales import Text
from bot.model.result import from_scores

_TIMES = re.compile(r"\b(?:times?|zeit|moves|guesses|tries|errors|fehler|darts)\b")
_STATED = re.compile(r"\b(?:(?P<low>low(?:est)?)|high(?:est)?) (?:score |total )?wins\b")
_TIES = re.compile(r"\b(?:ties?|tied|tiebreak\w*|draws?|level|equal)\b")
# Plain points and scores are as often collected against a player, as in Hearts.
_GAINS = re.compile(r"\b(?:vps?|victory points?|siegpunkte|goals|tore)\b")


class Direction(NamedTuple):
    high_wins: bool
    reason: Text

    @property
    def note(self) -> Text:
        highest = Text("I took the highest score to win: {reason}", reason=self.reason)
        lowest = Text("I took the lowest score to win: {reason}", reason=self.reason)
        return highest if self.high_wins else lowest


def find_direction(grid: Grid, options: ReadOptions, own_headers: bool) -> Direction | None:
    """Judge by the first rows, read both ways. Without `own_headers`, the headers aren't the file's."""
    top = Grid(grid.lines[:ROWS], Rows(grid.rows[:ROWS]))
    high, low = _read(top, options, True), _read(top, options, False)
    ups, downs = _scored(high.games), _scored(low.games)
    # Where the file names the winner, a game can't be read the other way round.
    for_high = sum(_won_by(game, True) and not _won_by(downs.get(line), False) for line, game in ups.items())
    for_low = sum(_won_by(game, False) and not _won_by(ups.get(line), True) for line, game in downs.items())
    comparable = all(reading.games or isinstance(reading.obstacle, WrongReading) for reading in (high, low))
    if comparable and (for_high or for_low):
        reason = Text("it does where the file names a winner.")
        return None if for_high and for_low else Direction(bool(for_high), reason)
    games = list(ups.values())
    if not games:
        return None
    if ordered := by_order(games):
        return ordered
    sample = Sample(top, find_header(top.rows), options)
    used = [c.header for c in high.columns if c.role not in (Role.IGNORE, Role.DATE, Role.TIME, Role.GAME)]
    said = marks.in_words(*sample.titles, *used) if own_headers else ""
    titles = marks.in_words(*sample.titles)
    if (stated := _STATED.search(titles)) and not _TIES.search(titles):
        return Direction(not stated["low"], Text("the file says so."))
    if marks.COSTS.search(said):
        return Direction(False, Text("the file counts strokes, times or penalties."))
    scores = [game.result.scores or () for game in games]
    if _are_stakes(scores):
        return Direction(True, Text("what some players gain, the others lose."))
    if _TIMES.search(said) or marks.LOW_GAMES.search(marks.in_words(*set(chain.from_iterable(top.rows)))):
        return None
    if _has_target(scores):
        return Direction(True, Text("most games end when somebody reaches the same score."))
    if own_headers and _has_named_parts(sample):
        return Direction(True, Text("it is the sum of several kinds of points."))
    if _GAINS.search(said):
        return Direction(True, Text("the file counts victory points or goals."))
    return None


def _read(top: Grid, options: ReadOptions, high_wins: bool) -> Reading:
    options = replace(options, dialect=replace(options.dialect, high_wins=high_wins))
    reading = read_grid(top, options)
    # The days don't matter here, and a row further down may settle their order.
    if isinstance(reading.obstacle, AmbiguousDates):
        return read_grid(top, replace(options, dates="dmy"))
    return reading


def _scored(games: Sequence[FileGame]) -> dict[int, FileGame]:
    return {game.line: game for game in games if len(set(game.result.scores or ())) > 1}


def _won_by(game: FileGame | None, highest: bool) -> bool:
    return game is not None and game.result.places == from_scores(game.result.scores or (), highest).places


def by_order(games: Sequence[FileGame]) -> Direction | None:
    """The direction if each game lists its scores from one end, more often than chance would have it."""
    pairs = {pair for game in games for pair in combinations(game.sides, 2)}
    # Players who always stand in the same order aren't listed by their results.
    if not any((second, first) in pairs for first, second in pairs):
        return None
    steps = Counter(a > b for game in games for a, b in pairwise(game.result.scores or ()) if a != b)
    (falling, usual), *_ = steps.most_common(1) or [(True, 0)]
    if usual < 5 or usual < 0.97 * steps.total():
        return None
    return Direction(falling, Text("each game lists it first."))


def _are_stakes(scores: Sequence[Sequence[float]]) -> bool:
    """Whether the players share out one total, and can go into debt. The penalties in Hearts never do."""
    (total, reached), *_ = Counter(round(sum(own), 2) for own in scores).most_common(1)
    shared = reached >= max(4, 0.6 * len(scores))
    # Mahjong starts everybody with so many points that a debt is rare.
    in_debt = total >= 1000 or any(min(own) < 0 for own in scores if sum(own) == total > 50)
    return marks.is_zero_sum(scores) or (shared and in_debt)


def _has_target(scores: Sequence[Sequence[float]]) -> bool:
    (target, reached), *_ = Counter(map(max, scores)).most_common(1)
    (_, floored), *_ = Counter(map(min, scores)).most_common(1)
    alone = sum(own.count(target) == 1 for own in scores)
    return target >= 5 and min(reached, alone) >= max(4, 0.7 * len(scores)) > floored


def _has_named_parts(sample: Sample) -> bool:
    """Whether a total adds up kinds of points. Numbered parts could be holes or hands."""
    total = find_total(sample, sample.having(marks.is_figure))
    return total is not None and all(
        sample.headers[at] and not any(map(str.isdigit, sample.headers[at])) for at in total[1]
    )
