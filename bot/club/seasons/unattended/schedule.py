"""What a running season does by itself: after each change, and when a deadline passes."""

from contextlib import suppress
from dataclasses import replace

from bot.club.core import heavy, previews
from bot.club.core.actor import Actor
from bot.club.seasons import bracket, requests, rounds
from bot.club.seasons.ending import CloseSeason
from bot.club.seasons.ladder import steps
from bot.club.seasons.publishing import NextRound
from bot.club.seasons.stages import cup, requalifying
from bot.club.seasons.teams import vacancies
from bot.club.seasons.unattended import no_shows, settling, waiting
from bot.club.views import season_state
from bot.club.views.season_state import SeasonState
from bot.locales import Text
from bot.model.errors import UserError
from bot.model.seasons.season import Phase, Season
from bot.model.stored import jobs


async def advance(actor: Actor, number: int) -> Season | None:
    """Publish the round that is due. Returns the season if its next step is the organisers', who haven't been told."""
    state = await _bring_up_to_date(actor, number)
    if state is None:
        return None
    season = state.season
    if season.rules.cup_minutes:
        return await _end_cup(actor, state)
    if season.rules.automatic and rounds.rounds_left(state):
        if actor.time < (season.deadline or 0) or waiting.holding_up(state, actor.time):
            return None
        with suppress(UserError):
            await previews.at_once(actor, _next_round(actor, state))
            return None
    elif state.unsettled():
        return None
    return season if season.told < season.round else None


async def _end_cup(actor: Actor, state: SeasonState) -> Season | None:
    """Close a cup after its final. Returns the season if a dispute leaves that to the organisers.

    Once they were told, or have reopened it, it stays open until they close it.
    """
    if state.season.told or not cup.is_over(state):
        return None
    try:
        await previews.at_once(actor, CloseSeason(state.season.id))
    except UserError:
        return state.season
    return None


def _nobody_to_pair(state: SeasonState) -> bool:
    """Whether a Swiss would spend its next round on byes alone, because of those who are absent."""
    round = state.season.round + 1
    divisions = (state.division(number, round) for number in rounds.rounds_left(state))
    return state.format_in(round).grants_byes and all(
        sum(not one.withdrawn and one.id not in division.absent for one in division.entrants) < 2
        for division in divisions
    )


def _next_round(actor: Actor, state: SeasonState) -> NextRound:
    """The round as the bot would publish it."""
    season = state.season
    if state.roll.paused and _nobody_to_pair(state):
        raise UserError("Fewer than two players can be paired.")
    postponed = any(one.deadline > actor.time for one in state.unsettled())
    return NextRound(season.id, season.round + 1, despite_open=postponed, on_schedule=True)


async def obstacle(actor: Actor, state: SeasonState) -> Text | None:
    """Why the next round can't be paired."""
    try:
        return (await previews.look(actor, _next_round(actor, state))).change.obstacle
    except UserError as error:
        return error.text


@heavy.when_large
async def _bring_up_to_date(actor: Actor, number: int) -> SeasonState | None:
    """Adjust the fixtures to corrected games. Returns None if the season can't go on just now."""
    async with actor.write() as store:
        await vacancies.review(actor, store, number)
        state = await season_state.load(store, number)
        # A voided game may have opened a fixture of someone who has left.
        if left := [
            new for one in state.unsettled() if (new := rounds.settled_by_withdrawal(state, one)) != one
        ]:
            await store.seasons.save_fixtures(*left)
            state = await season_state.load(store, number)
        await requests.note_lapses(actor, store, state)
        if state.season.phase is Phase.RUNNING:
            state = await settling.keep_up(actor, store, state)
            state = await steps.keep_up(actor, store, state)
            if await waiting.forget_settled(store, state):
                state = await season_state.load(store, number)
            if await no_shows.announce(actor, store, state):
                state = await season_state.load(store, number)
        if state.season.phase is not Phase.RUNNING:
            return None
        for step in (requalifying.mend, bracket.mend, cup.open_ties):
            if await step(actor, store, state):
                return None
    return state


async def look_again(actor: Actor, number: int) -> None:
    async with actor.write() as store:
        await store.jobs.schedule(jobs.AdvanceSeason(number), actor.time)


async def deadline_passed(actor: Actor, number: int, deadline: int) -> tuple[SeasonState, bool]:
    """Have the season look for its next round. Returns it, and whether the organisers need the overdue list."""
    await vacancies.review_now(actor, number)
    await waiting.recall_older(actor, number, deadline)
    found = await waiting.show(actor, number)
    await look_again(actor, number)
    missed = any(fixture.deadline == deadline for fixture in found.state.unsettled())
    # The list of what the round waits for says the same and more.
    return found.state, missed and not found.state.season.rules.settle and not found.to_raise


async def told(actor: Actor, season: Season) -> None:
    """Note that the organisers were told what to do after this round, so that they hear it only once."""
    async with actor.write() as store:
        if current := await store.seasons.get(season.id):
            await store.seasons.save(replace(current, told=season.round))
