"""Spans of time, and what each player did in one."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from bot.club.core import periods
from bot.locales import Layout, Text
from bot.model import position
from bot.model.errors import UserError
from bot.model.game import Game, rated_among
from bot.model.league import League
from bot.model.rules import Period, rules_at
from bot.model.seasons.season import Season
from bot.ratings import career
from bot.ratings.career import Score
from bot.ratings.registry import kind_of, system_for
from bot.ratings.system import shown
from bot.store import Store
from bot.store.threads import compute


@dataclass(frozen=True, slots=True)
class Span:
    first: date
    last: date
    name: Text | None = None
    """The name of a year or a season. A month goes by its days."""


class Figures(NamedTuple):
    """What one player did in a span."""

    score: Score
    gain: float
    """What games did to the rating as it is shown. Resets, adjustments, decay and a first rating aren't in it."""
    start: float
    """The rating that they took into the span. It is 0 in a system where they had none yet."""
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


async def figures(store: Store, league: League, span: Span, today: date) -> dict[int, Figures]:
    """The figures of everybody who played a rated game in the span, whether or not a leaderboard lists them."""
    first, last = position.day_start(span.first), position.day_end(span.last)
    kind = kind_of(league.rules.system)

    def change(before: float, after: float) -> float:
        if kind.unrated and not (before and after):
            return 0.0
        return shown(after, kind.decimals) - shown(before, kind.decimals)

    games = await store.games.between(league.id, first, last)
    scores = await compute(len(games), lambda: _scores(games))
    ends = await store.ratings.ends(league.id, scores, first, last)
    gains = {p: shown(end, kind.decimals) - shown(start, kind.decimals) for p, (start, end) in ends.items()}
    starts = {player: start for player, (start, _) in ends.items()}
    made = [one.position for one in await store.games.adjustments(league.id, first)]
    made += [one.position for one in league.resets]
    for player, _, before, state in await store.ratings.unearned(
        league.id, scores, first, last, made, kind.unrated
    ):
        gains[player] -= shown(state.rating, kind.decimals) - shown(before, kind.decimals)
    pending = await periods.pending(store, league) if span.last >= today else {}
    for player, (official, state) in pending.items():
        gains[player] = gains.get(player, 0.0) + change(official, state.rating)
        starts.setdefault(player, official)
    unmoved = await store.ratings.before(league.id, scores.keys() - starts.keys(), first)
    starts |= {player: entry.state.rating for player, entry in unmoved.items()}
    newcomer = system_for(league.rules).start().rating
    return {
        player: Figures(
            score,
            round(gains.get(player, 0.0), kind.decimals),
            starts.get(player, newcomer),
            player in pending,
        )
        for player, score in scores.items()
    }
