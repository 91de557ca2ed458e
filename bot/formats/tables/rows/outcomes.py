"""How a row's game ended, where a winner's column and a result may both speak."""

import re
from collections.abc import Sequence
from contextlib import suppress

from bot.formats.tables.cells import as_number, is_blank
from bot.formats.tables.content import PAIR, says_draw
from bot.formats.tables.grid import Memo
from bot.formats.tables.layout import FileTable
from bot.formats.tables.rows.notation import Notation
from bot.formats.tables.rows.places import wrong_places
from bot.formats.tables.rows.said import ResultColumns, Said, sets_in
from bot.formats.tables.rows.sides import is_ranked, side_columns
from bot.formats.tables.rows.winners import Winners
from bot.formats.values import Role
from bot.model.errors import UserError
from bot.model.result import DRAW, LOSS, WIN, Kind, Result, from_scores
from bot.results import Ambiguous, Dialect, NotPlayed, spelling
from bot.results.reading import Side, disagreement, not_played

_MARGIN = re.compile(
    r"by \d{1,3}(?: [^\W\d]+)?|\d{1,3} (?:[^\W\d]+ )?(?:left|remaining|ahead|übrig)", re.IGNORECASE
)


class Outcomes:
    def __init__(self, table: FileTable, dialect: Dialect) -> None:
        self._dialect = dialect
        self.ranked = is_ranked(table)
        """Whether the columns are a winner's and a loser's, so that the first side has won."""
        self._in_order = bool(table.having(Role.PLACE))
        self._winners = [] if self.ranked else table.having(Role.WINNER) or table.having(Role.LOSER)
        self._names_loser = not table.having(Role.WINNER)
        self.claims = Winners(table, side_columns(table))
        columns = ResultColumns(table)
        self._notation = Notation(table, columns, self.claims, dialect)
        self._sets = Memo(sets_in)
        self.said = columns.said
        self._marked = any(meant.tag == "marked" for meant in table.meanings)
        self.given = columns.given or self._marked or bool(self._winners) or self.ranked
        self.is_written = columns.is_written

    def sets(self, row: Sequence[str], result: Result) -> tuple[tuple[int, int], ...]:
        """The points of each set, where the row gives them."""
        return self._sets[self.said(row).text, result] if result.scores else ()

    def read(self, row: Sequence[str], sides: tuple[Side, ...]) -> tuple[Result, bool]:
        """The result, and whether a score was left out because it contradicts the winner's column."""
        said = self.said(row)
        if self.ranked:
            return self._for_winner(said, sides)
        if self._marked:
            return self.claims.by_mark(row, sides), False
        try:
            claim = self._claim(row, sides) if self._winners else None
        except UserError:
            if not self._score_explains(row[self._winners[0]], said, sides):
                raise
            claim = None
        if claim is None and self._notation.is_to_come(said):
            raise not_played()
        if claim is None:
            return self._notation.read(said, sides), False
        if self._names_loser:
            claim = Result(tuple(1 + (place < max(claim.places)) for place in claim.places))
        if len(sides) > 2 and said.scores and not said.text:
            return self._behind(claim, said), False
        result = self._agreeing(said, sides, claim)
        if result.scores and self._notation.winner_first and _places(result.flipped()) == claim.places:
            result = result.flipped()
        if (
            result.scores
            and result.places == DRAW.places != claim.places
            and not result.shootout
            and not spelling.DREW.search(said.text)
        ):
            return claim, True  # The deciding set or the tie-break wasn't written down.
        # Among several sides, the winner's column names only the first place.
        named = len(sides) > 2 and result.outcome(claim.places.index(1)) == 1
        if claim.places not in (_places(result), result.places) and not named:
            raise disagreement(" ".join([*(row[at] for at in self._winners), str(said)]))
        return result, False

    def _score_explains(self, winner: str, said: Said, sides: tuple[Side, ...]) -> bool:
        """Whether the score shows what an unknown winner means: a draw, or a player by a former name."""
        if len(sides) != 2 or self._names_loser or not str(said) or not self.claims.is_stranger(winner):
            return False
        with suppress(UserError):
            result = self._notation.read(said, sides)
            if result.places == DRAW.places:
                return any(result.scores or ()) and not self._sets[said.text, result]
            return self.claims.is_other_name(winner, sides[result.places.index(1)])
        return False

    def _claim(self, row: Sequence[str], sides: tuple[Side, ...]) -> Result | None:
        cells = [row[at] for at in self._winners]
        return self.claims.by_alias(row, cells[0], sides) or self.claims.read(cells, sides)

    def _for_winner(self, said: Said, sides: tuple[Side, ...]) -> tuple[Result, bool]:
        if len(sides) > 2:
            order = range(1, len(sides) + 1)
            return Result(tuple(place if self._in_order else min(place, 2) for place in order)), False
        result = self._agreeing(said, sides, WIN)
        if (as_number(said.text) or 0) < 0:
            raise disagreement(f"{' & '.join(sides[0])} {said}")
        if _places(result) == WIN.places or result == DRAW:
            return result, False
        if result.places == DRAW.places and spelling.DREW.search(said.text):
            return result, False
        if result.scores is None:
            # 0-1 beside the winner's name says that Black won.
            return (result.flipped() if _places(result) == LOSS.places else result), False
        return WIN, True

    def _behind(self, claim: Result, said: Said) -> Result:
        """The places of several sides with scores. The winner shows which end wins, and breaks a tie."""
        scores = said.numbers
        if len(scores) != len(claim.places):
            raise wrong_places(str(said))
        for high_wins in (True, False) if self._dialect.high_wins is None else (self._dialect.high_wins,):
            pairs = list(zip(claim.places, from_scores(scores, high_wins).places, strict=True))
            if all(counted == 1 for named, counted in pairs if named == 1):
                return Result(tuple(1 + sum(other < pair for other in pairs) for pair in pairs), scores)
        raise disagreement(str(said))

    def _agreeing(self, said: Said, sides: tuple[Side, ...], claim: Result) -> Result:
        if not said.scores and is_blank(said.text):
            return claim
        try:
            return self._notation.read(said, sides)
        except Ambiguous as question:
            # The winner's column answers “who?” after a bare “w/o” or “retired”.
            for reading in question.readings:
                if (
                    reading.kind is Kind.FORFEIT or list(question.readings) == [WIN, LOSS]
                ) and reading.places == claim.places:
                    return reading
            if self.ranked and DRAW in question.readings:
                return from_scores((0, 0))
            raise
        except UserError as error:
            if isinstance(error, NotPlayed) or said.scores or not _only_describes(said.text, claim):
                raise
            return claim


def _only_describes(text: str, claim: Result) -> bool:
    """Whether a result in free words adds nothing to the winner's column: “7 left”, or “Tie (agreed)”."""
    if claim.places == DRAW.places:
        return says_draw(text) and all(own == other for own, other in PAIR.findall(text))
    return bool(_MARGIN.fullmatch(text))


def _places(result: Result) -> tuple[int, ...]:
    return result.shootout or result.places
