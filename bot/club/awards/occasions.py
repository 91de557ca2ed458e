"""What awards are given for: a year, a past ranking or a season."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from bot.club.core import finals, lookup
from bot.club.core.actor import Actor
from bot.club.views import season_lookup, season_state
from bot.club.views.season_state import SeasonState
from bot.locales import Text
from bot.model import position
from bot.model.choices import Unclear
from bot.model.errors import UserError, excerpt
from bot.model.game import Game, Reset
from bot.model.league import League
from bot.model.player import name_key
from bot.model.seasons.season import Phase
from bot.ratings.timeline import Record, timeline
from bot.store import Store
from bot.store.threads import compute

GAMES_IN_A_YEAR, GAMES_IN_A_RANKING, GAMES_IN_A_SEASON = 10, 5, 3
"""The games that it takes to win an award that luck could win."""


class Occasion(NamedTuple):
    """A league, and one of the other three."""

    league: int
    year: int | None = None
    season: int | None = None
    reset: int | None = None


@dataclass(frozen=True, slots=True)
class Stretch:
    """The part of a league's record that an occasion covers, between two positions."""

    league: League
    name: str
    first: int
    last: int
    games: Sequence[Game]
    least_games: int
    running: bool = False
    reset: Reset | None = None
    season: SeasonState | None = None
    steps: frozenset[tuple[int, int]] | None = None
    """For a season, each player with the positions at which their games in it were rated."""


async def named(
    actor: Actor, store: Store, league: str | None, year: int | None, season: str | None, ranking: str | None
) -> Occasion:
    """Without any of the three, it is the year of the league's latest rated game."""
    if sum(one is not None for one in (year, season, ranking)) > 1:
        raise UserError("Give only one of `year`, `season` and `ranking`.")
    if season is not None:
        state = await season_lookup.named(actor, store, season)
        if league and (await lookup.league(actor, store, league)).id != state.league.id:
            raise UserError(
                "{season} belongs to {league}. Leave out `league`.",
                season=state.season.name,
                league=state.league.name,
            )
        return Occasion(state.league.id, season=state.season.id)
    chosen = await lookup.league(actor, store, league, ask=True)
    if ranking is not None:
        return Occasion(chosen.id, reset=_ranking_named(chosen, ranking).id)
    if year is None:
        latest = await store.lists.last_rated(chosen.id, position.END)
        year = (actor.today if latest is None else position.day_of(latest)).year
    if year > actor.today.year:
        raise UserError("{year} hasn't begun. Choose this year or an earlier one.", year=year)
    return Occasion(chosen.id, year=year)


def _ranking_named(league: League, name: str) -> Reset:
    if not league.resets:
        raise UserError(
            "{league} has no past ranking. `/league reset` ends the running one.", league=league.name
        )
    for reset in reversed(league.resets):
        if name_key(reset.name) == name_key(name):
            return reset
    raise Unclear(
        Text("There is no past ranking “{name}”. Which do you mean?", name=excerpt(name)),
        lookup.nearest_first(name, (reset.name for reset in league.resets))[: season_lookup.MOST_CHOICES],
        option="ranking",
    )


async def suggest_rankings(actor: Actor, text: str) -> list[str]:
    async with actor.read() as store:
        names = [reset.name for league in await store.leagues.all() for reset in reversed(league.resets)]
    return [name for name in dict.fromkeys(names) if name_key(text) in name_key(name)]


async def load(actor: Actor, store: Store, occasion: Occasion) -> Stretch:
    league = await lookup.league_by_id(store, occasion.league)
    if occasion.season is not None:
        return await _season(store, await season_state.load(store, occasion.season))
    if occasion.year is not None:
        year = occasion.year
        first, last = (
            position.day_start(date(year, 1, 1)),
            position.day_end(min(date(year, 12, 31), actor.today)),
        )
        games = await store.games.packed_between(league.id, first, last)
        return Stretch(
            league, str(year), first, last, games, GAMES_IN_A_YEAR, running=year >= actor.today.year
        )
    reset = finals.reset_by_id(league, occasion.reset)
    last = reset.position - 1
    first = began.position if (began := league.last_reset(last)) else position.BEGINNING
    games = await store.games.packed_between(league.id, first, last)
    return Stretch(
        league, reset.name, first, last, games, max(GAMES_IN_A_RANKING, reset.least_games), reset=reset
    )


async def _season(store: Store, state: SeasonState) -> Stretch:
    league = state.league
    games = sorted(await store.games.of_events([state.season.event]), key=lambda game: game.position)
    record = Record(league.rulebook, games, league.today, events=await store.leagues.events(league.id))
    steps = await compute(
        len(games),
        lambda: frozenset(
            (player, step.position)
            for step in timeline(record).closed
            for game in step.games
            for player in game.players
        ),
    )
    positions = [*(game.position for game in games), *(at for _, at in steps)] or [
        position.day_end(league.today)
    ]
    running = state.season.phase is not Phase.CLOSED
    return Stretch(
        league,
        state.season.name,
        min(positions),
        max(positions),
        games,
        GAMES_IN_A_SEASON,
        running,
        None,
        state,
        steps,
    )
