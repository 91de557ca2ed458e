"""How a table writes its results, which the whole column shows, and what each of them means."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress

from bot.formats.tables.cells import as_number, is_blank
from bot.formats.tables.content import plain_result
from bot.formats.tables.grid import own_memo
from bot.formats.tables.headers import tokens
from bot.formats.tables.layout import FileTable
from bot.formats.tables.rows.places import read_places, wrong_places
from bot.formats.tables.rows.said import ResultColumns, Said
from bot.formats.tables.rows.sides import is_ranked
from bot.formats.tables.rows.winners import Winners
from bot.formats.values import HighOrLow, Role
from bot.model.errors import UserError, excerpt
from bot.model.result import DRAW, Kind, Result, Scoring, from_scores
from bot.results import Ambiguous, Dialect, NotPlayed, is_toto, parse_cell
from bot.results.reading import Side, disagreement
from bot.results.scores import GO

_GOALS = {"goals", "tore", "gol", "goles", "buts"}
_SCORED = (Role.RESULT, Role.FIRST_SCORE, Role.SECOND_SCORE)
_NOUGHTS = re.compile(r"0 ?[-:–] ?0")


class Notation:
    def __init__(self, table: FileTable, columns: ResultColumns, claims: Winners, dialect: Dialect) -> None:
        self._dialect, self._claims, self._are_places = dialect, claims, columns.are_places
        self._turned = bool(table.having(Role.SECOND_RESULT))
        self._known = own_memo(self._without_names)
        self._named = own_memo(self._with_names)

        texts, pairs = columns.survey(table)
        self._signed = _is_signed(texts)
        self._toto = not is_ranked(table) and not self._signed and _toto(texts)
        points = {(1, 0), (0, 1), (0.5, 0.5), (0, 0)}
        self._points = not dialect.counts and all(pair in points or None in pair for pair in pairs)
        self._points &= not columns.has_text
        scores = [result.scores for result in self._readable(texts) if result.scores]
        # Where 1-1 and 2-2 are draws, so is 0-0.
        self._level = dialect.scoring is Scoring.PLAIN and any(len(set(pair)) == 1 for pair in scores)
        self._never_nought = dialect.scoring in (Scoring.PLAIN, Scoring.SETS) and _go_to_a_number(
            [*scores, *pairs]
        )
        self._never_nought &= not any(tokens(table.headers[at]) & _GOALS for at in table.having(*_SCORED))
        self.winner_first = not any(pair[0] < pair[1] for pair in scores) and not columns.has_scores

    def _readable(self, texts: Counter[str]) -> list[Result]:
        results = []
        for text, _ in texts.most_common(500):
            with suppress(UserError):
                results.append(parse_cell(text, self._dialect, self._toto))
        return results

    def is_to_come(self, said: Said) -> bool:
        """Whether a row has only the 0–0 that a program or a formula gives a game before it is played."""
        return self._never_nought and (
            (not said.text and said.numbers == (0, 0)) or bool(_NOUGHTS.fullmatch(str(said)))
        )

    def read(self, said: Said, sides: tuple[Side, ...]) -> Result:
        try:
            result = self._known[said]
        except NotPlayed:
            raise
        except UserError:
            result = self._named[said, sides]
        if len(result.places) != len(sides):
            raise wrong_places(str(said))
        return result

    def _by_name(self, said: Said, sides: tuple[Side, ...]) -> Result:
        """Read a result that names a player, such as “Ben no-show” or only the winner's name."""
        with suppress(UserError):
            if (
                not said.scores
                and not said.text.isdecimal()
                and (claim := self._claims.read([said.text], sides, in_words=False))
            ):
                return claim
        try:
            return self._parsed(said, [" & ".join(side) for side in sides])
        except UserError:
            if said.scores or not (claim := self._claims.in_words(said.text, sides)):
                raise
            return claim

    def _without_names(self, said: Said) -> Result:
        return self._parsed(said, ())

    def _with_names(self, key: tuple[Said, tuple[Side, ...]]) -> Result:
        return self._by_name(*key)

    def _parsed(self, said: Said, names: Sequence[str]) -> Result:
        text = "" if said.text != "-" and is_blank(said.text) else said.text
        if not said.scores:
            return read_places(text) or self._cell(text, names)
        scores = said.numbers
        if len(scores) < max(sum(not is_blank(cell) for cell in said.scores), 2):
            if len(said.scores) == 2 and all(said.scores):
                return parse_cell(plain_result(":".join(said.scores)), self._dialect, toto=False)
            raise UserError("The score “{text}” needs a number for each side.", text=excerpt(str(said)))
        if places := read_places(text):
            if len(places.places) != len(scores):
                raise wrong_places(str(said))
            return places._replace(scores=scores)
        if self._are_places:
            return Result(from_scores(scores, high_wins=False).places)
        counted = from_scores(scores, self._dialect.high_wins is not False)
        if is_blank(text):
            return self._counted(counted, scores)
        try:
            result = self._cell(text, names)
        except Ambiguous as question:
            fitting = [reading for reading in question.readings if reading.places == counted.places]
            if not fitting:
                raise
            result = fitting[0]
        except NotPlayed:
            raise
        except UserError:
            if len(scores) != 2 or not (claim := self._claims.by_label(text)):
                raise
            result = claim
        if result.scores:
            return result
        if result.places not in (counted.places, from_scores(scores).places):
            if result.kind is Kind.FORFEIT:
                return result
            raise disagreement(str(said))
        return result._replace(scores=scores)

    def _counted(self, counted: Result, scores: tuple[float, ...]) -> Result:
        dialect = self._dialect
        if len(scores) > 2 and dialect.high_wins is None and not dialect.counts:
            raise HighOrLow(
                "This league doesn't say whether the highest or the lowest score wins. Set that, or add "
                "a result column like “places 1, 3, 2”."
            )
        notation = self._points or dialect.scoring is Scoring.CHESS
        if scores in ((1, 0), (0, 1), (0.5, 0.5)) and notation:
            return Result(from_scores(scores).places)
        if scores == (0, 0) and (notation or dialect.scoring is Scoring.SETS):
            return parse_cell("0-0", dialect, toto=False)
        return counted

    def _cell(self, text: str, names: Sequence[str]) -> Result:
        try:
            if self._signed and (margin := as_number(text)) is not None:
                result = Result(from_scores((margin, 0)).places)
            else:
                result = parse_cell(text, self._dialect, self._toto, names=names, black=self._claims.black)
            # A result that names a player or a colour is from nobody's view.
            return result.flipped() if self._turned and not names and not GO.fullmatch(text) else result
        except Ambiguous as question:
            if self._level and DRAW in question.readings and text[0] == text[-1] == "0":
                return from_scores((0, 0))
            raise


def _go_to_a_number(scores: Iterable[Sequence[float | None]]) -> bool:
    """Whether every game with a score has a winner who reached the same 3 or 4, or at least 5. Then 0–0 is a game yet to come."""
    pairs = (pair for pair in scores if len(pair) == 2)
    played = {(a, b) for a, b in pairs if a is not None and b is not None and (a or b)}
    tops = {max(pair) for pair in played}
    return len(played) > 3 and all(a != b for a, b in played) and (min(tops) >= 5 or tops in ({3}, {4}))


def _is_signed(texts: Counter[str]) -> bool:
    """Whether the column says 1, 0, -1 or gives a margin, so that 0 is a draw and not a loss."""
    figures = [(as_number(text), count) for text, count in texts.most_common(500)]
    below = sum(count for figure, count in figures if figure is not None and figure < 0)
    nought = sum(count for figure, count in figures if figure == 0)
    if 10 * below > nought > below:
        raise UserError("The result column has both 0 and -1, and either could be a loss. Use 1, 0.5, 0.")
    return below >= max(nought, 1) and 10 * below > texts.total()


def _toto(texts: Counter[str]) -> bool:
    """Whether the column is written in 1, X, 2.

    A rare cell in the other notation is refused later, in its own line.
    """
    try:
        return is_toto(texts)
    except UserError:
        toto = sum(count for text, count in texts.items() if is_toto([text]))
        points = sum(count for text, count in texts.items() if as_number(text) in (0, 0.5))
        if 10 * min(toto, points) > max(toto, points):
            raise
        return toto > points
