"""What a running season does by itself: after each change, and when a deadline passes."""

from dataclasses import replace

from bot.club.core import previews
from bot.club.core.actor import Actor
from bot.club.seasons import bracket, entry, rounds
from bot.club.seasons.rounds import NextRound
from bot.club.views import season_state
from bot.club.views.season_state import SeasonState
from bot.locales import Joined, Text
from bot.model import jobs
from bot.model.season import Fixture, Phase, Season


async def advance(actor: Actor, number: int) -> tuple[Season, Text] | None:
    """Publish the round that is due. Returns what the organisers haven't been told yet, if anything."""
    state = await _bring_up_to_date(actor, number)
    if state is None:
        return None
    season, more, complete = state.season, bool(rounds.rounds_left(state)), not state.unsettled()
    news: Text | None = None
    if more and season.rules.automatic:
        if actor.time >= (season.deadline or 0):
            async with actor.read() as store:
                preview = await previews.work_out(
                    actor, store, NextRound(number, season.round + 1, on_schedule=True)
                )
            if preview.change.obstacle is None:
                await previews.commit(actor, preview, preview.digest)
            elif complete:
                # Open games are on the overdue list. This is about a round that can't be paired.
                news = Joined(" ", preview.change.obstacle, Text("`/season round` shows the ways on."))
    elif complete and more:
        news = Text("Round {round} is complete. `/season round` pairs the next.", round=season.round)
    elif complete:
        news = Text("All games are played. `/season close` ends the season.")
    return (season, news) if news and season.told < season.round else None


async def _bring_up_to_date(actor: Actor, number: int) -> SeasonState | None:
    """Adjust the fixtures to corrected games. Returns None if the season can't go on just now."""
    async with actor.write() as store:
        state = await season_state.load(store, number)
        # A voided game may have opened a fixture of someone who has left.
        if left := [
            new for one in state.unsettled() if (new := rounds.settled_by_withdrawal(state, one)) != one
        ]:
            await store.seasons.save_fixtures(*left)
            state = await season_state.load(store, number)
        if state.season.phase is not Phase.RUNNING or await bracket.mend(actor, store, state):
            return None
    return state


async def deadline_passed(actor: Actor, number: int, deadline: int) -> tuple[SeasonState, list[Fixture]]:
    """Have the season look for its next round. Returns it with the fixtures that missed this deadline."""
    state = await entry.show(actor, number)
    async with actor.write() as store:
        await store.jobs.schedule(jobs.AdvanceSeason(number), actor.time)
    return state, [fixture for fixture in state.unsettled() if fixture.deadline == deadline]


async def told(actor: Actor, season: Season) -> None:
    """Note that the organisers were told what to do after this round, so that they hear it only once."""
    async with actor.write() as store:
        if current := await store.seasons.get(season.id):
            await store.seasons.save(replace(current, told=season.round))
