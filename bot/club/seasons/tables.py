"""A season's tables, with each entrant's chances."""

import asyncio
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from bot.club.core.actor import Actor
from bot.club.leagues import live_updates
from bot.club.views import season_state
from bot.club.views.profiles import states_of
from bot.club.views.season_state import SeasonState
from bot.model import jobs, position
from bot.model.errors import UserError
from bot.model.season import Phase, Standing
from bot.ratings import what_if
from bot.seasons import divisions
from bot.seasons.chances import Chances, chances
from bot.seasons.table import table, withdrawn_last
from bot.store.tables.followers import Follower


class DivisionTable(NamedTuple):
    """A division's standings, with what a card shows beside them."""

    state: SeasonState
    division: int
    rows: Sequence[Standing]
    up: int
    """How many entrants are promoted."""
    down: int
    """How many are relegated."""
    chances: dict[int, Chances]
    """By entrant. It is empty where the chances weren't simulated."""


def table_of(state: SeasonState, division: int) -> DivisionTable:
    """The table as it stands, or as it was archived when the season closed."""
    archive = state.season.archive
    rows = archive[division - 1] if archive else table(state.division(division))
    rows = withdrawn_last(rows, {one.id for one in state.entrants.values() if one.withdrawn})
    sizes = [
        sum(one.division == number and not one.withdrawn for one in state.entrants.values())
        for number in state.divisions
    ]
    return DivisionTable(state, division, rows, *divisions.moves(state.season.rules, sizes, division), {})


def all_tables(state: SeasonState) -> list[DivisionTable]:
    return [] if state.season.round == 0 else [table_of(state, number) for number in state.divisions]


async def standings(
    actor: Actor, season: str | int | None, division: int | None
) -> DivisionTable | SeasonState:
    """The table of the actor's own division, unless another is asked for.

    A season that hasn't started has no table, so the season itself is returned.
    """
    async with actor.read() as store:
        if isinstance(season, int):
            state = await season_state.load(store, season)
        else:
            phases = [Phase.RUNNING] if await store.seasons.running() else list(Phase)
            state = await season_state.named(actor, store, season, phases)
        system, ratings = await states_of(
            store, state.league, {player.id for player in state.players.values()}
        )
    if state.season.round == 0:
        return state
    mine = state.entrant_of(actor.user)
    number = division or (state.entrants[mine].division if mine else 1)
    if number not in state.divisions:
        raise UserError("{season} has no division {number}.", season=state.season.name, number=number)

    @cache
    def expected(first: int, second: int) -> float:
        return what_if.expected(
            system, (state.side(first), state.side(second)), ratings, position.day_end(actor.today)
        )

    def work() -> DivisionTable:
        found = table_of(state, number)
        if state.season.phase is Phase.CLOSED or number in state.season.ended:
            return found
        return found._replace(chances=chances(state.division(number), expected, found.up, found.down))

    return await asyncio.to_thread(work)


async def set_board(actor: Actor, season: str | None, remove: bool) -> SeasonState:
    """Keep a live table in the actor's channel, or remove it."""
    actor.require_organiser()
    async with actor.write() as store:
        state = await season_state.named(actor, store, season)
        follower = Follower(jobs.RedrawLiveTable(state.season.id), state.league.id, actor.channel)
        await live_updates.set_live(actor, store, follower, remove)
    return state
