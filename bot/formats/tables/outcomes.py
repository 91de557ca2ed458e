"""How a row's game ended, from its result, score and winner columns."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from bot.formats.tables.cells import as_number, is_blank, read_flag
from bot.formats.tables.grid import Memo
from bot.formats.tables.headers import meaning
from bot.formats.tables.layout import FileTable
from bot.formats.tables.places import read_places, wrong_places
from bot.formats.tables.sides import split_team
from bot.formats.values import Role
from bot.model.errors import UserError, excerpt
from bot.model.player import name_key
from bot.model.result import DRAW, LOSS, WIN, Kind, Result, Scoring, from_scores
from bot.results import Ambiguous, Dialect, NotPlayed, is_toto, parse_cell, spelling
from bot.results.reading import Side, disagreement


class Said(NamedTuple):
    """A row's result and score cells."""

    text: str
    scores: tuple[str, ...]

    def __str__(self) -> str:
        return " ".join(filter(None, [self.text, "-".join(filter(None, self.scores))]))


class Outcomes:
    def __init__(self, table: FileTable, dialect: Dialect) -> None:
        self._dialect = dialect
        results = table.having(Role.RESULT)
        self._draws = [at for at in results if table.meanings[at].tag == "draw"]
        self._texts = [at for at in results if at not in self._draws]
        further = sorted(table.having(Role.SECOND_SCORE), key=lambda at: table.meanings[at].side)
        self._scores = [*table.having(Role.FIRST_SCORE)[:1], *further]
        self._ranked = not (table.having(Role.FIRST) and table.having(Role.SECOND)) and bool(
            table.having(Role.LOSER)
        )
        self._winners = [] if self._ranked else table.having(Role.WINNER)
        self._away = any("away" in header.casefold() for header in table.headers)
        self._columns = [*self._texts, *self._scores, *self._draws]
        self._said = Memo(self._gathered)
        self._known = Memo[Said, Result](lambda said: self._parsed(said, ()))
        self._named = Memo[tuple[Said, tuple[Side, ...]], Result](lambda key: self._by_name(*key))

        cells = Counter(tuple([row[at] for at in self._columns]) for row in table.rows)
        texts: Counter[str] = Counter()
        for row, count in cells.items():
            texts[self._text(row)] += count
        self._toto = not self._ranked and _toto(texts)
        pairs = {tuple(map(as_number, row[len(self._texts) :][:2])) for row in cells if self._scores}
        points = {(1, 0), (0, 1), (0.5, 0.5), (0, 0)}
        self._points = not dialect.counts and all(pair in points or None in pair for pair in pairs)
        self._points &= not self._texts
        scores = [result.scores for result in self._readable(texts) if result.scores]
        # Where 1-1 and 2-2 are draws, so is 0-0.
        self._level = dialect.scoring is Scoring.PLAIN and any(len(set(pair)) == 1 for pair in scores)
        self._winner_first = not any(pair[0] < pair[1] for pair in scores) and not self._scores

    @property
    def ranked(self) -> bool:
        """Whether the columns are a winner's and a loser's, so that the first side has won."""
        return self._ranked

    @property
    def given(self) -> bool:
        return bool(self._texts or self._winners or self._ranked or len(self._scores) > 1)

    @property
    def scored_sides(self) -> int:
        return len(self._scores)

    def _readable(self, texts: Counter[str]) -> list[Result]:
        results = []
        for text, _ in texts.most_common(500):
            with suppress(UserError):
                results.append(parse_cell(text, self._dialect, self._toto))
        return results

    def _text(self, cells: Sequence[str]) -> str:
        text = ", ".join(filter(None, cells[: len(self._texts)]))
        figure = as_number(text)
        return f"{figure:g}" if figure in (0, 0.5, 1, 2) else text

    def _gathered(self, cells: tuple[str, ...]) -> Said:
        end = len(self._texts) + len(self._scores)
        scores = cells[len(self._texts) : end]
        text = self._text(cells)
        if any(map(read_flag, cells[end:])):
            text = f"draw {text}".strip()
        return Said(text, () if all(map(is_blank, scores)) else scores)

    def said(self, row: Sequence[str]) -> Said:
        return self._said[tuple([row[at] for at in self._columns])]

    def read(self, row: Sequence[str], sides: tuple[Side, ...]) -> tuple[Result, bool]:
        """The result, and whether a score was left out because it contradicts the winner's column."""
        said = self.said(row)
        if self._ranked:
            return self._for_winner(said, sides)
        claim = self._winner([row[at] for at in self._winners], sides) if self._winners else None
        if claim is None:
            return self._result(said, sides), False
        result = self._agreeing(said, sides, claim)
        if result.scores and self._winner_first and _places(result.flipped()) == claim.places:
            result = result.flipped()
        # Among several sides, the winner's column names only the first place.
        named = len(sides) > 2 and result.outcome(claim.places.index(1)) == 1
        if claim.places not in (_places(result), result.places) and not named:
            raise disagreement(" ".join([*(row[at] for at in self._winners), str(said)]))
        return result, False

    def _for_winner(self, said: Said, sides: tuple[Side, ...]) -> tuple[Result, bool]:
        if len(sides) > 2:
            raise wrong_places(str(said))
        result = self._agreeing(said, sides, WIN)
        if _places(result) == WIN.places or result == DRAW:
            return result, False
        if result.places == DRAW.places and spelling.DREW.search(said.text):
            return result, False
        if result.scores is None:
            # 0-1 beside the winner's name says that Black won.
            return (result.flipped() if _places(result) == LOSS.places else result), False
        return WIN, True

    def _agreeing(self, said: Said, sides: tuple[Side, ...], claim: Result) -> Result:
        if not said.scores and is_blank(said.text):
            return claim
        try:
            return self._result(said, sides)
        except Ambiguous as question:
            # The winner's column answers “who?” after a bare “w/o”.
            for reading in question.readings:
                if reading.kind is Kind.FORFEIT and reading.places == claim.places:
                    return reading
            if self._ranked and DRAW in question.readings:
                return from_scores((0, 0))
            raise

    def _result(self, said: Said, sides: tuple[Side, ...]) -> Result:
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
            if not said.scores and not said.text.isdecimal() and (claim := self._winner([said.text], sides)):
                return claim
        return self._parsed(said, [" & ".join(side) for side in sides])

    def _parsed(self, said: Said, names: Sequence[str]) -> Result:
        text = "" if said.text != "-" and is_blank(said.text) else said.text
        if not said.scores:
            return read_places(text) or self._cell(text, names)
        numbers = [as_number(cell) for cell in said.scores if cell]
        scores = tuple(number for number in numbers if number is not None)
        if len(scores) < max(len(numbers), 2):
            if len(said.scores) == 2 and all(said.scores):
                return parse_cell(":".join(said.scores), self._dialect, toto=False)
            raise UserError("The score “{text}” needs a number for each side.", text=excerpt(str(said)))
        if places := read_places(text):
            if len(places.places) != len(scores):
                raise wrong_places(str(said))
            return places._replace(scores=scores)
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
            if len(scores) != 2 or not (claim := self._side_word(text)):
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
            raise UserError(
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
            return parse_cell(text, self._dialect, self._toto, names=names)
        except Ambiguous as question:
            if self._level and DRAW in question.readings and text[0] == text[-1] == "0":
                return from_scores((0, 0))
            raise

    def _winner(self, cells: Sequence[str], sides: tuple[Side, ...]) -> Result | None:
        text = " & ".join(filter(None, cells))
        keys = [{name_key(name) for name in side} for side in sides]
        for side, names in enumerate(keys):
            if name_key(text) in names or split_team(text) == names:
                return Result(tuple(1 if other == side else 2 for other in range(len(sides))))
        if is_blank(text):
            return None
        if len(sides) == 2 and (claim := self._side_word(text)):
            return claim
        if spelling.POSTPONED.fullmatch(text):
            raise NotPlayed("There is no result. Add it once the game has been played.")
        raise UserError(
            "The winner “{text}” isn't one of this game's sides. Write a name as in this row, or “draw”.",
            text=excerpt(text),
        )

    def _side_word(self, text: str) -> Result | None:
        """Read a word that names the winning side or a draw: “White”, “Heim”, “Team B”, “draw”, or H, D and A."""
        word = spelling.folded(text)
        if spelling.DREW.fullmatch(word) or word in ("d", "x", "=", "½", "½-½", "0.5", "0,5"):
            return DRAW
        if self._away and word in ("h", "a"):
            return WIN if word == "h" else LOSS
        role = meaning(f"side {word}" if word in ("1", "2") else spelling.WON.sub("", word)).role
        return {Role.FIRST: WIN, Role.SECOND: LOSS}.get(role)


def _places(result: Result) -> tuple[int, ...]:
    return result.shootout or result.places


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
