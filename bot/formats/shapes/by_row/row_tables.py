"""A table that may have a row per player, and one way of finding games in it."""

import re
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from bot.formats.shapes import marks
from bot.formats.shapes.by_row.absences import Absences
from bot.formats.shapes.by_row.groupings import Group, Grouping, groupings
from bot.formats.shapes.by_row.verdict_columns import Candidates
from bot.formats.shapes.contests import Seat
from bot.formats.shapes.game_traits import Games
from bot.formats.shapes.sample import Sample
from bot.formats.shapes.verdicts import Verdicts
from bot.formats.tables.grid import Row
from bot.formats.tables.headers import meaning
from bot.formats.tables.rows.flags import WORDS, ticked_flags
from bot.formats.values import Role
from bot.model.errors import UserError

NUMBERING = re.compile(
    r"\b(?:id|no|nr|match|game|play|spiel|partie|round|runde|table|tisch|board|brett|court|leg|heat|pod|group|gruppe)\b"
)
_TALLY = re.compile(r"^(?:wins|losses|siege|niederlagen|played|[gm]p|draws)$")


class Layout(NamedTuple):
    player: int
    grouping: Grouping
    verdicts: Verdicts
    games: Games
    """The sample's groups that have several players, none of them twice."""
    rows: int = 0
    """How many of the sample's rows are in games that have a proper result."""
    sound: int = 0
    """How many games those are."""


class RowTable:
    def __init__(self, sample: Sample) -> None:
        self.sample = sample
        self.date = sample.date_column()
        self.candidates = Candidates(sample)
        self.absences = Absences(sample)
        self.tallied = _has_tallies(sample)
        outcomes = {*self.candidates.worded, *self.candidates.ticked, *self.candidates.places}
        self.texts = [at for at in sample.having(marks.is_word) if at not in outcomes and at != self.date]
        tags = {meaning(sample.headers[at]).tag: at for at in self.texts}
        self.given = tags.get("given") if "family" in tags else None
        self.family = tags.get("family") if "given" in tags else None
        self.opponents = [at for at in self.texts if meaning(sample.headers[at]).tag == "opponent"]

    @cached_property
    def groupings(self) -> list[Grouping]:
        """Those worth trying, whichever column holds the players. Wins and losses don't number the games."""
        outcomes = set(self.sample.having(lambda cell: len(cell) > 1 and cell.casefold() in WORDS, 1))
        return [one for one in groupings(self.sample, self.date) if outcomes.isdisjoint(one.keys)]

    def name(self, row: Row, player: int) -> str:
        given = row[self.given] if self.given is not None and player == self.family else ""
        return f"{given} {row[player]}" if given else row[player]

    def present(self, group: Group) -> list[Row]:
        return [row for _, row in group if self.absences.played(row)]

    def is_keyed(self, grouping: Grouping) -> bool:
        """Whether more than dates tell the games apart. Dates also group ratings, payments and one person's results."""
        return grouping.gaps or (not grouping.scattered and bool(set(grouping.keys) - {self.date}))

    def id_column(self, layout: Layout) -> int | None:
        """The column that has a different cell for each game."""
        keys = [at for at in layout.grouping.keys if at != self.date]
        return next(
            (at for at in keys if len({rows[0][at] for rows in layout.games}) == len(layout.games) > 9), None
        )

    def seats(self, games: Games, player: int, verdicts: Verdicts) -> list[list[Seat]]:
        seats = []
        for rows in games:
            with suppress(UserError):
                seats.append(verdicts.seats(rows, [self.name(row, player) for row in rows]))
        return seats


def _has_tallies(sample: Sample) -> bool:
    """Whether there are counts of wins or games, as in a league table. A log may carry them along."""
    return any(
        sample.says(at, _TALLY) or sample.role(at) is Role.GAMES
        for at in sample.having(marks.is_figure)
        if not ticked_flags(sample.columns[at])
    )
