"""Closing a season: its final tables and its podium."""

import asyncio
from dataclasses import replace
from functools import partial

from bot.club.core import previews
from bot.club.core.actor import Actor
from bot.club.core.previews import Change, Preview, Proposal, Wording, Write
from bot.club.leagues import events
from bot.club.seasons import bracket, rounds, tables
from bot.club.views import season_state
from bot.club.views.season_state import SeasonState
from bot.locales import Layout, Strong, Text
from bot.model import jobs
from bot.model.points import half_points
from bot.model.season import Closing, Phase
from bot.store import Store


def podium(state: SeasonState) -> list[Text]:
    lines: list[Text] = []
    for found in tables.all_tables(state):
        if name := state.division_name(found.division):
            lines.append(Strong(name))
        placed = [row for row in found.rows if row.rank <= 3 and not state.entrants[row.entrant].withdrawn]
        lines += [
            Layout(
                "`{rank}` {name} · {points}",
                rank=row.rank,
                name=state.name(row.entrant),
                points=half_points(row.points),
            )
            for row in placed[:5]
        ]
        if len(placed) > 5:
            lines.append(Text("and {count} more", count=len(placed) - 5))
    return lines


async def podium_shown(actor: Actor, number: int, channel: int, message: int) -> None:
    """Remember where the podium was posted, so that reopening the season can delete it."""
    async with actor.write() as store:
        season = await store.seasons.get(number)
        if season is not None and season.phase is not Phase.CLOSED:
            # It was reopened while the podium was on its way.
            await store.jobs.schedule(jobs.DeleteMessage(channel, message), actor.time)
        elif season is not None and season.closing is not None:
            await store.seasons.save(
                replace(season, closing=replace(season.closing, podium=(channel, message)))
            )


async def undecided(store: Store, state: SeasonState) -> list[Text]:
    """A line for each of the season's games that is still unconfirmed or disputed."""
    return await events.undecided(store, [game for one in state.fixtures for game in state.games_of(one)])


def closed(state: SeasonState) -> SeasonState:
    """The season as closing it now would leave it."""
    annulled = {fixture.id: replace(fixture, annulled=True) for fixture in state.unsettled()}
    fixtures = [annulled.get(fixture.id, fixture) for fixture in state.fixtures]
    after = replace(state, season=replace(state.season, archive=()), fixtures=fixtures)
    archive = tuple(tuple(found.rows) for found in tables.all_tables(after))
    closing = Closing(tuple(annulled), state.league.published)
    return replace(after, season=replace(state.season, phase=Phase.CLOSED, archive=archive, closing=closing))


class CloseSeason(Proposal, name="CloseSeason"):
    season: int
    despite_undecided: bool = False

    async def prepare(self, actor: Actor, store: Store) -> Change:
        state = await season_state.load(store, self.season)
        season_state.require(state, Phase.ENTRY, Phase.RUNNING)
        name = state.season.name
        question, done = Text("Close “{name}”?", name=name), Text("“{name}” is closed", name=name)
        details = await undecided(store, state)
        if details and not self.despite_undecided:
            return Change(
                Wording(question, done, details),
                offers=[(Text("Close anyway"), replace(self, despite_undecided=True))],
                obstacle=Text("These results may still change the table. Settle them with `/game pending`."),
            )
        after = await asyncio.to_thread(closed, state)
        details += [*_warnings(state), *podium(after)]
        edit, close_event = await events.closing(
            actor, store, state.league, (await store.leagues.events(state.league.id))[state.season.event]
        )
        summary = [Text("`/season close` with the option `undo` reopens it.")]
        return Change(
            Wording(question, done, details, summary=summary, public=False),
            [edit],
            then=partial(_save_closed, actor, state, after, close_event),
        )


def _warnings(state: SeasonState) -> list[Text]:
    """What is unfinished, and would stay so if the season closed now."""
    details: list[Text] = []
    if unsettled := state.unsettled():
        details += [
            Strong(Text("These games are open, and will be annulled:")),
            *map(state.fixture_words, unsettled),
        ]
    if state.season.round and rounds.rounds_left(state):
        details.append(Text("The rounds after round {round} won't be played.", round=state.season.round))
    if bracket.conflicts(state):
        details.append(Text("A corrected result doesn't fit the bracket, and nobody has decided about it."))
    return details


async def _save_closed(
    actor: Actor, before: SeasonState, after: SeasonState, close_event: Write, store: Store
) -> None:
    await store.seasons.save_fixtures(*(replace(one, annulled=True) for one in before.unsettled()))
    await store.seasons.save(after.season)
    await close_event(store)
    await store.followers.drop(jobs.AdvanceSeason(after.season.id))
    await store.jobs.schedule(jobs.RedrawSignUp(after.season.id), actor.time)
    if after.season.archive:
        await store.jobs.schedule(jobs.PostPodium(after.season.id), actor.time)


async def close(actor: Actor, season: str | None) -> Preview:
    actor.require_organiser()
    async with actor.read() as store:
        state = await season_state.named(actor, store, season, [Phase.ENTRY, Phase.RUNNING])
    return await previews.propose(actor, CloseSeason(state.season.id))
