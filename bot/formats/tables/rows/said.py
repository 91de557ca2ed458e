"""What a row's result and score cells say, gathered from however many columns."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from bot.formats.tables.cells import as_number, is_blank, read_flag
from bot.formats.tables.content import PAIR, number_list, plain_result, says_draw, unmarked
from bot.formats.tables.grid import MANY_NAMES, counted, own_memo, picker
from bot.formats.tables.headers import tokens
from bot.formats.tables.layout import FileTable
from bot.formats.tables.rows.flags import in_english, place_in
from bot.formats.tables.rows.sides import is_ranked, side_columns
from bot.formats.tables.words import PLACE_WORDS
from bot.formats.values import Role
from bot.model.result import Result
from bot.results import spelling
from bot.results.reading import unreadable


class Said(NamedTuple):
    """A row's result and score cells."""

    text: str
    scores: tuple[str, ...]

    def __str__(self) -> str:
        return " ".join(filter(None, [self.text, "-".join(filter(None, self.scores))]))

    @property
    def numbers(self) -> tuple[float, ...]:
        return tuple(number for number in map(as_number, self.scores) if number is not None)


class ResultColumns:
    def __init__(self, table: FileTable) -> None:
        results = table.having(Role.RESULT, Role.SECOND_RESULT)
        self._draws = [at for at in results if table.meanings[at].tag == "draw"]
        self._remarks = [at for at in results if table.meanings[at].tag == "remark"]
        self._texts = [at for at in results if at not in self._draws + self._remarks]
        firsts = table.having(Role.FIRST_SCORE)
        further = sorted(table.having(Role.SECOND_SCORE), key=lambda at: table.meanings[at].side)
        self._in_sets = len(firsts) == len(further) > 1
        if self._in_sets and all(table.meanings[at].tag == "set" for at in firsts + further):
            # The rank is the set's number, so its two halves may stand anywhere.
            firsts, further = (
                sorted(own, key=lambda at: table.meanings[at].rank) for own in (firsts, further)
            )
        self._scores = [*firsts, *further] if self._in_sets else [*firsts[:1], *further]
        self._columns = [*self._texts, *self._scores, *self._draws, *self._remarks]
        standings = any(table.meanings[at].tag == "standing" for at in firsts)
        self._set_lists = len(self._scores) == 2 and table.meanings[self._scores[0]].tag == "sets"
        self._seats = [side[0] for side in side_columns(table)] if standings else []
        self._cells = picker(self._columns + self._seats)
        self._said = own_memo(self._gathered)
        words = set(table.rows.column(self._texts[0]) if self._texts else ())
        letters = set(map(str.casefold, words))
        self._english = in_english(words, any(meant.tag == "opponent" for meant in table.meanings))
        # Beside W and L, an N is no loss. It may be a draw, or no result.
        self._unclear = ("n", "N") if letters & {"l", "loss", "lost"} else ()
        self.are_places = standings or any(table.meanings[at].tag == "place" for at in firsts)
        # Beside a cell that lists the sides, one cell may list their places or their scores.
        self._listed = len(side_columns(table)) == 1 == len(self._texts) and not self._scores
        if self._listed and not is_ranked(table):
            self.are_places = bool(tokens(table.headers[self._texts[0]]) & PLACE_WORDS)
        self.has_text, self.has_scores = bool(self._texts), bool(self._scores)
        self.given = self.has_text or len(self._scores) > 1
        self.is_written = self.has_text or self._in_sets or self._set_lists
        """Whether the result is more than a winner or a score for each side."""

    def said(self, row: Sequence[str]) -> Said:
        return self._said[self._cells(row)]

    def survey(self, table: FileTable) -> tuple[Counter[str], set[tuple[float | None, ...]]]:
        """How often each result's text occurs in the table, and the pairs of scores that do."""
        texts: Counter[str] = Counter()
        pairs: set[tuple[float | None, ...]] = set()
        for row, count in counted(table.cells(self._columns)):
            # Free text or the points of sets may differ in every row. The first ones tell enough.
            if (text := self._text(row)) in texts or len(texts) < MANY_NAMES:
                texts[text] += count
            if self._scores and len(pairs) < MANY_NAMES:
                pairs.add(tuple(map(as_number, row[len(self._texts) :][:2])))
        return texts, pairs

    def _text(self, cells: Sequence[str]) -> str:
        parts = cells[: len(self._texts)]
        if self._in_sets and not any(parts):
            points = [_figure(cell) for cell in cells[len(parts) :][: len(self._scores)]]
            half = len(points) // 2
            parts = [f"{a}:{b}" for a, b in zip(points[:half], points[half:], strict=True) if a or b]
        if len(parts) > 1:  # A set that wasn't needed may be filled in with a dash or noughts.
            parts = [part for part in parts if not is_blank(part) and part not in ("0:0", "0-0")]
        text = ", ".join(filter(None, parts))
        text = self._english.get(text) or plain_result(text)
        figure = as_number(text)
        return f"{figure:g}" if figure in (0, 0.5, 1, 2) else text

    def _gathered(self, cells: tuple[str, ...]) -> Said:
        if self._unclear and cells[0] in self._unclear:
            raise unreadable(cells[0])
        end = len(self._texts) + len(self._scores)
        if self._seats:
            return _standings(cells[len(self._texts) : end], cells[len(self._columns) :])
        scores = () if self._in_sets else _without_star(cells[len(self._texts) : end])
        if self._set_lists:
            own, theirs = (number_list(cell) or (cell.strip("[]() "),) for cell in scores)
            if len(own) != len(theirs):
                raise unreadable(" ".join(scores))
            return Said(", ".join(f"{a}:{b}" for a, b in zip(own, theirs, strict=True) if a or b), ())
        if self._listed and (figures := number_list(cells[0])):
            return Said("", figures)
        text = self._text(cells)
        flags, remarks = cells[end:][: len(self._draws)], " ".join(cells[end + len(self._draws) :])
        if any(map(read_flag, flags)) or says_draw(remarks):
            text = "draw" if text in ("0", "1") else f"draw {text}".strip()
        elif spelling.FORFEIT.fullmatch(remarks):
            text = text or remarks
        return Said(text, () if all(map(is_blank, scores)) else scores)


def _standings(cells: Sequence[str], seats: Sequence[str]) -> Said:
    """The places of those who had a seat, from a word or a tick for each."""
    own = [cell for cell, seat in zip(cells, seats, strict=False) if not is_blank(seat)]
    places = list(map(place_in, own))
    if any(own) and (None in places or 1 not in places):
        raise unreadable(" ".join(own))
    return Said("", tuple(map(str, places)) if any(own) else ())


def _without_star(scores: tuple[str, ...]) -> tuple[str, ...]:
    """A mark on the one highest score only repeats who won. On any other, it says more than can be read."""
    plain = tuple(map(unmarked, scores))
    marked = [at for at, cell in enumerate(scores) if cell != plain[at]]
    numbers = [number for number in map(as_number, plain) if number is not None]
    if len(marked) != 1 or len(numbers) < len(scores):
        return scores
    own = numbers.pop(marked[0])
    return plain if all(own > other for other in numbers) else scores


def _figure(cell: str) -> str:
    number = as_number(cell)
    return "" if is_blank(cell) else cell if number is None else f"{number:g}"


def sets_in(game: tuple[str, Result]) -> tuple[tuple[int, int], ...]:
    """The sets in a result's text, if they add up to the result, turned to face as it does."""
    text, result = game
    sets = [(int(a), int(b)) for a, b in PAIR.findall(re.sub(r"(?<=[67])\([^()]*\)", "", text))]
    for listed in (sets, sets[1:], sets[:-1]):
        won = sum(a > b for a, b in listed), sum(a < b for a, b in listed)
        if len(listed) > 1 and max(map(max, listed)) > 1 and result.scores in (won, won[::-1]):
            return tuple(pair if result.scores == won else pair[::-1] for pair in listed)
    return ()
