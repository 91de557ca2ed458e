"""Spans of time, and what each player did in one."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from bot.club.core import periods
from bot.locales import Layout, Text
from bot.model import position
from bot.model.errors import UserError
from bot.model.game import Game, rated_among
from bot.model.league import League
from bot.model.portions import portions
from bot.model.rules import Period, rules_at
from bot.model.seasons.season import Season
from bot.ratings import career
from bot.ratings.awards import rules
from bot.ratings.career import Score
from bot.ratings.registry import system_for
from bot.ratings.system import Entry
from bot.store import Store
from bot.store.threads import compute

_PLAYERS_AT_ONCE = 50
"""The histories of all players together may not fit in memory."""


@dataclass(frozen=True, slots=True)
class Span:
    first: date
    last: date
    name: Text | None = None
    """The name of a year or a season. A month goes by its days."""


class Figures(NamedTuple):
    """What one player did in a span."""

    score: Score
    gain: float | None
    """What games did to the rating, as “Most improved” counts it. None if no change counts."""
    start: float
    """The rating that they took into their first game of the span. It is 0 in a system where they had none yet."""
    pending: bool = False
    """The gain includes a period that hasn't ended."""

    @property
    def games(self) -> int:
        return sum(self.score)

    @property
    def points(self) -> float:
        return self.score.wins + self.score.draws / 2


def year_code(year: int) -> int:
    return year * 100


def month_code(day: date) -> int:
    return day.year * 100 + day.month


def season_code(season: int) -> int:
    return -season


def of_year(year: int) -> Span:
    return Span(date(year, 1, 1), date(year, 12, 31), Layout("{year}", year=str(year)))


async def of_season(store: Store, league: League, season: Season) -> Span:
    """From the day of its first game to that of its last, widened to whole rating periods."""
    days = [game.day for game in rated_among(await store.games.of_events([season.event]))]
    if not days:
        raise UserError("{season} has no rated game yet. Choose another span of time.", season=season.name)
    first, last = (
        rules_at(league.rulebook, position.day_end(day)).period.span(day) for day in (min(days), max(days))
    )
    return Span(first[0], last[1], Layout("{season}", season=season.name))


async def by_code(store: Store, league: League, code: int) -> Span:
    """A code is one whole number, so that it fits a button's id and an address."""
    if code < 0:
        season = next((one for one in await store.seasons.all() if season_code(one.id) == code), None)
        if season is None or season.league != league.id:
            raise UserError("That season is no longer there. Choose another span of time.")
        return await of_season(store, league, season)
    year, month = divmod(code, 100)
    if not (1 <= year <= date.max.year and month <= 12):
        raise UserError("That is no month or year. Choose another span of time.")
    return Span(*Period.MONTH.span(date(year, month, 1))) if month else of_year(year)


def _scores(games: Sequence[Game]) -> dict[int, Score]:
    results = defaultdict(list)
    for game in rated_among(games):
        for index, side in enumerate(game.sides):
            outcome = game.result.outcome(index)
            for player in side:
                results[player].append(outcome)
    return {player: career.score(outcomes) for player, outcomes in results.items()}


async def histories(
    store: Store, league: League, players: Collection[int], first: int, last: int
) -> dict[int, list[Entry]]:
    """Each player's entries between two positions, after their last one before. The awards' rules read these."""
    earlier = await store.ratings.before(league.id, players, first)
    return {
        player: [
            *([earlier[player]] if player in earlier else []),
            *await store.ratings.history_of(league.id, player, first, last),
        ]
        for player in players
    }


async def figures(store: Store, league: League, span: Span, today: date) -> dict[int, Figures]:
    """The figures of everybody who played a rated game in the span, whether or not a leaderboard lists them."""
    first, last = position.day_start(span.first), position.day_end(min(span.last, today))
    system = system_for(rules_at(league.rulebook, last))
    games = await store.games.packed_between(league.id, first, last)
    scores = await compute(len(games), lambda: _scores(games))
    pending = await periods.pending(store, league) if span.last >= today else {}
    found: dict[int, Figures] = {}
    for players in portions(scores, _PLAYERS_AT_ONCE):
        steps = await histories(store, league, players, first, last)
        for player in pending.keys() & steps.keys():
            steps[player].append(Entry(player, last, *pending[player]))
        gains, starts = rules.gains(system, steps, first), rules.first_ratings(system, steps, first)
        found |= {one: Figures(scores[one], gains.get(one), starts[one], one in pending) for one in players}
    return found
