"""Turns the rows of a file into games and adjustments."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime
from functools import lru_cache
from zoneinfo import ZoneInfo

from bot.formats.record import adjustment_of
from bot.formats.values import FileGame, FilePlayer
from bot.locales import Text
from bot.model import position
from bot.model.errors import UserError
from bot.model.game import Adjustment, Game, Sides, Status
from bot.model.lists import Lists, is_doubles
from bot.model.rules import rules_at
from bot.ratings.registry import check_sides


class GameMaker:
    def __init__(self, ids: Mapping[str, int], lists: Lists, day: date, zone: ZoneInfo) -> None:
        """`day` is for rows that have none."""
        self._lists, self._day, self._zone = lists, day, zone
        self._singles, self._doubles = lists.singles.id, lists.doubles.id
        self._side = lru_cache(1 << 16)(lambda names: tuple([ids[name] for name in names]))
        self._causes: dict[str, Text] = {}

    def placed(self, row: FileGame) -> tuple[int, int, Sides]:
        """The row's league, its position without a number, and its sides."""
        if row.played_at is None:
            at = position.day_start(row.day or self._day)
        else:
            at = position.of_moment(datetime.fromtimestamp(row.played_at, UTC), self._zone, 0)
        sides = tuple(map(self._side, row.sides))
        apart = self._singles != self._doubles and is_doubles(sides)
        return self._doubles if apart else self._singles, at, sides

    @staticmethod
    def game(
        row: FileGame, league: int, at: int, sides: Sides, number: int = 0, event: int | None = None
    ) -> Game:
        return Game(
            number,
            league,
            at,
            sides,
            row.result,
            Status.COUNTED,
            row.first_moves,
            event,
            row.weight,
            row.played_at,
            row.round,
        )

    def objection(self, at: int, sides: Sides) -> Text | None:
        """Why the league can't take this game. Rows with the same cause share its text."""
        players = [player for side in sides for player in side]
        if len(players) > 2 or players[0] in players[1:]:
            try:
                if len(set(players)) < len(players):
                    raise UserError("Two names in this game are the same player. Check the players.")
                check_sides(rules_at(self._lists.for_sides(sides).rulebook, at), sides)
            except UserError as error:
                return self._causes.setdefault(str(error.text), error.text)
        return None


def start_ratings(
    rows: Sequence[FilePlayer],
    ids: Mapping[str, int],
    league: int,
    stored: Sequence[Adjustment],
    last_id: int,
) -> tuple[list[Adjustment], list[Adjustment]]:
    """The adjustments that a roster replaces, and those it makes. One that is there already is left."""
    have = {(one.player, one.position): one for one in stored if not one.points}
    wanted = (adjustment_of(row, 0, league, ids[row.name]) for row in rows)
    old: list[Adjustment] = []
    new: list[Adjustment] = []
    for key, made in {(one.player, one.position): one for one in wanted if one}.items():
        if key not in have or replace(have[key], id=0) != made:
            old += [have[key]] if key in have else []
            new.append(replace(made, id=last_id + len(new) + 1))
    return old, new
