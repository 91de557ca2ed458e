"""Mends the playoffs when a result of the groups was corrected after the draw."""

import asyncio
from dataclasses import replace

from bot.club.core.actor import Actor
from bot.club.seasons import bracket, rulings
from bot.club.seasons.stages import playoffs
from bot.club.views import bracket_conflicts, season_state
from bot.club.views.season_state import SeasonState
from bot.model.errors import UserError
from bot.model.log import Action
from bot.model.seasons.season import Fixture, Phase, Playoffs
from bot.model.stored import jobs
from bot.seasons import pairing
from bot.store import Store


def _outdated(state: SeasonState) -> Playoffs | None:
    """The draw, if the tables now rank differently. Nothing is wrong while a game of the groups is open again."""
    draw = state.season.playoffs
    if draw is None or state.season.phase is not Phase.RUNNING:
        return None
    waiting = any(one.round <= draw.after for one in state.unsettled())
    return None if waiting or draw.ranked == state.qualified else draw


def exchanges(state: SeasonState) -> dict[int, int]:
    """Those who are in the playoffs and no longer qualify, each with the entrant who does instead."""
    draw = _outdated(state)
    if draw is None or set(draw.ranked) == set(state.qualified):
        return {}
    leaving = (one for one in draw.seeds if one not in state.qualified)
    return dict(zip(leaving, (one for one in state.qualified if one not in draw.seeds), strict=False))


def _fixtures(state: SeasonState) -> list[Fixture]:
    return [one for one in state.pairings if one.division == state.playoff_division]


def played(state: SeasonState) -> list[Fixture]:
    """The ties that somebody has played who no longer qualifies."""
    leaving = exchanges(state).keys()
    return [
        one
        for one in _fixtures(state)
        if leaving & {one.first, one.second} and bracket_conflicts.was_played(state, one)
    ]


def _is_untouched(state: SeasonState, draw: Playoffs) -> bool:
    """Whether nothing has happened since the draw that a new one would undo."""
    fixtures = [one for one in state.fixtures if one.round > draw.after and one.second is not None]
    return (
        state.season.round == draw.after + 1
        and not any(state.games_of(one) or rulings.is_ruled(one) for one in fixtures)
        and not any(state.entrants[one].withdrawn for one in draw.seeds)
    )


async def _save(
    actor: Actor, store: Store, state: SeasonState, draw: Playoffs, sides: dict[int, list[int]]
) -> None:
    """Store the draw, and give these fixtures those entrants."""
    after = playoffs.with_draw(state, draw)
    await store.seasons.save(after.season)
    for fixture in state.some(sides):
        if set(sides[fixture.id]) != {fixture.first, fixture.second} - {None}:
            await bracket.reseat(
                actor, store, after, bracket_conflicts.Conflict(fixture, [], sides[fixture.id])
            )
    await store.followers.touch(actor.time, state.league.id)


async def _draw_again(actor: Actor, store: Store, state: SeasonState, after: int) -> None:
    draw = await asyncio.to_thread(playoffs.draw_of, state, after)
    division = playoffs.with_draw(state, draw).division(state.playoff_division)._replace(ties=())
    ties = {tie.board: (tie.first, tie.second) for tie in pairing.next_round(division, after + 1)}
    sides = {one.id: list(filter(None, ties.get(one.board, ()))) for one in _fixtures(state)}
    await _save(actor, store, state, draw, sides)


async def _exchange(
    actor: Actor, store: Store, state: SeasonState, draw: Playoffs, new: dict[int, int]
) -> None:
    """Give each newcomer the seed and the ties of the entrant whom they replace."""
    seeds = tuple(new.get(one, one) for one in draw.seeds)
    sides = {
        fixture.id: [new.get(one, one) for one in (fixture.first, fixture.second) if one]
        for fixture in _fixtures(state)
    }
    await _save(actor, store, state, Playoffs(draw.after, seeds, state.qualified), sides)


async def mend(actor: Actor, store: Store, state: SeasonState) -> bool:
    """Follow the corrected tables as far as no played tie is in the way, and else ask the organisers.

    Returns whether the draw was out of date.
    """
    draw = _outdated(state)
    if draw is None:
        if (asked := state.season.playoffs) and asked.asked:
            await _save(actor, store, state, replace(asked, asked=False), {})
            return True
        return False
    if _is_untouched(state, draw):
        await _draw_again(actor, store, state, draw.after)
    elif not played(state):
        await _exchange(actor, store, state, draw, exchanges(state))
    elif not draw.asked:
        await store.seasons.save(playoffs.with_draw(state, replace(draw, asked=True)).season)
        await store.jobs.schedule(jobs.AskAboutPlayoffs(state.season.id), actor.time)
    return True


async def decide(actor: Actor, season: int, replay: bool) -> None:
    """Let those in who have qualified after all, or let the playoffs stand. Their games stay rated."""
    actor.require_organiser()
    async with actor.write() as store:
        state = await season_state.load(store, season)
        season_state.require(state, Phase.RUNNING)
        draw, new = state.season.playoffs, exchanges(state)
        if draw is None or not new:
            raise UserError("The bracket is in order again. There is nothing more to do.")
        opponents = (side for one in played(state) for side in (one.first, one.second))
        await rulings.require_neutral(actor, store, state, *new, *new.values(), *opponents)
        await _exchange(actor, store, state, draw, new if replay else {})
        facts = {"season": season, "round": draw.after + 1, "replay": replay}
        await actor.log(store, Action.BRACKET, league=state.league.id, after=facts)
