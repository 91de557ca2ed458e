"""How each player did, read from the columns of a table with a row per player."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from bot.formats.shapes import marks
from bot.formats.shapes.contests import Seat, in_two_camps
from bot.formats.shapes.game_traits import (
    Games,
    kinds_in,
    share,
)
from bot.formats.shapes.marks import figure
from bot.formats.tables.cells import is_blank
from bot.formats.tables.grid import Row
from bot.formats.tables.rows.flags import Flags
from bot.formats.values import Role
from bot.model.errors import UserError, excerpt
from bot.model.game import MAX_PLAYERS
from bot.model.player import name_key
from bot.results import spelling

T = TypeVar("T")
GAVE_UP = ("dnf", "dq", "dsq", "ret")


@dataclass(slots=True)
class Verdicts:
    """The columns of a player's outcome."""

    flag: int | None = None
    flags: Flags = field(default_factory=dict)
    winner: int | None = None
    """A column that names each game's winner."""
    place: int | None = None
    score: int | None = None
    team: int | None = None
    firm_teams: bool = False
    picks: bool = False
    """Whether `team` only says what each player chose, so that the winner can be named by it."""
    first_place: int = 1
    """Programs may count places from 0."""
    outsiders: bool = False
    """Whether places are missing, as when the computer or strangers raced too."""
    sets: Sequence[int] = ()
    team_scores: dict[str, int] = field(default_factory=dict)
    """Each team's column of scores, if there is one for each."""

    @property
    def ranked(self) -> bool:
        """Whether more than scores is known."""
        return (self.flag, self.winner, self.place) != (None, None, None)

    @property
    def roles(self) -> dict[int, Role]:
        columns = (self.flag, self.winner, self.place, self.score, self.team)
        roles = (Role.RESULT, Role.WINNER, Role.PLACE, Role.RESULT, Role.TEAM)
        found = {at: role for at, role in zip(columns, roles, strict=True) if at is not None}
        return found | dict.fromkeys([*self.team_scores.values(), *self.sets], Role.RESULT)

    def seats(self, rows: Sequence[Row], names: Sequence[str]) -> list[Seat]:
        if self.sets and len(rows) > 1:
            return [Seat(name, score=won) for name, won in zip(names, self._sets_won(rows), strict=True)]
        return [
            Seat(
                name,
                points,
                None if self.place is None else self._place(row[self.place]),
                None if self.score is None else self._score(row[self._score_column(row, self.score)]),
                "" if self.team is None or self.picks else row[self.team],
            )
            for row, name, points in zip(rows, names, self._points(rows, names), strict=True)
        ]

    def _sets_won(self, rows: Sequence[Row]) -> list[float | None]:
        played = [[read_mark(row[at], figure) for row in rows] for at in self.sets]
        played = [scores for scores in played if len(set(scores)) > 1]
        if not played:
            return [None] * len(rows)
        if len(rows) > 2 or any(None in scores for scores in played):
            raise UserError("A player in this game has no result. Fill it in.")
        first = sum((own or 0) > (other or 0) for own, other in played)
        if 2 * first == len(played):
            raise UserError("Both sides won as many sets. Add the deciding set, or write who won.")
        return [first, len(played) - first]

    def _place(self, cell: str) -> float | None:
        if cell.casefold() in GAVE_UP:
            return MAX_PLAYERS + 100
        if self.first_place == 0 and cell.isdecimal():
            cell = str(int(cell[:4]) + 1)
        return read_mark(cell, marks.shared_place)

    def _score_column(self, row: Row, usual: int) -> int:
        if not self.team_scores or self.team is None:
            return usual
        if (own := self.team_scores.get(row[self.team].casefold())) is None:
            raise UserError("I can't tell which team “{text}” is. Mend it.", text=excerpt(row[self.team]))
        return own

    def _score(self, cell: str) -> float | None:
        return figure(cell) if self.ranked else read_mark(cell, figure)

    def _points(self, rows: Sequence[Row], names: Sequence[str]) -> Sequence[float | None]:
        if self.flag is not None and any(row[self.flag] for row in rows):
            words = [row[self.flag].casefold() for row in rows]
            return [
                self.flags[word] if word in self.flags else read_mark(word, self.flags.get) for word in words
            ]
        if self.winner is not None and (cell := next(filter(None, (row[self.winner] for row in rows)), "")):
            teams = [""] * len(rows) if self.team is None else [row[self.team] for row in rows]
            return named_winners(cell, names, teams)
        return [None] * len(rows)


def named_winners(cell: str, names: Sequence[str], teams: Sequence[str]) -> list[float]:
    """Each player's points, from a cell that names the winners or their team."""
    if spelling.DREW.fullmatch(cell):
        return [0.5] * len(names)
    keys = [{name_key(name), name_key(team)} - {""} for name, team in zip(names, teams, strict=True)]
    for winners in ({name_key(cell)}, set(map(name_key, re.split(r"[&+/,;]| and | und ", cell)))):
        if winners <= set().union(*keys):
            return [1 if own & winners else 0 for own in keys]
    raise UserError(
        "The winner “{text}” isn't one of this game's sides. Write a name as in this row, or “draw”.",
        text=excerpt(cell),
    )


def read_mark(cell: str, reader: Callable[[str], T | None]) -> T | None:
    value = reader(cell)
    if value is None and cell != "0" and not is_blank(cell):
        raise UserError("I can't read “{text}” as a player's result. Mend it.", text=excerpt(cell))
    return value


def is_decided(outcomes: Sequence[float | None], camps: bool) -> bool:
    """Whether a game's points name one winner or a draw, or with `camps` a winning and a losing side."""
    wins = outcomes.count(1)
    if not wins:
        return outcomes.count(0.5) > 1
    return wins < len(outcomes) and (wins == 1 or camps)


def camped(seats: Sequence[Sequence[Seat]]) -> bool:
    """Whether teams show only in their shared outcome."""
    return in_two_camps([seat.outcome for seat in game] for game in seats)


def scores_own(games: Games, verdicts: Verdicts) -> bool:
    """Whether partners each have their own score, so that two equal ones are to be added up as well."""
    team, score = verdicts.team, verdicts.score
    if team is None or score is None or verdicts.team_scores:
        return False
    # A team's score may be written for one of its players only.
    return (
        share(
            games,
            lambda rows: kinds_in([row for row in rows if row[score]], team, score) > kinds_in(rows, team),
        )
        > 0.3
    )
