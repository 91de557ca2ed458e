"""Closing a season: its final tables and its podium."""

import asyncio
from dataclasses import replace
from functools import partial
from itertools import pairwise

from bot.club.core import previews
from bot.club.core.actor import Actor
from bot.club.core.previews import Change, Preview, Proposal, Wording, Write
from bot.club.leagues import events
from bot.club.seasons import requests, rounds, tables
from bot.club.seasons.stages import requalifying
from bot.club.seasons.tables import DivisionTable
from bot.club.views import bracket_conflicts, season_lookup, season_state
from bot.club.views.season_state import SeasonState
from bot.club.words.one_line import OneLine
from bot.locales import Layout, Plural, Strong, Text
from bot.model.points import half_points
from bot.model.seasons.rules import TIE_BREAKS
from bot.model.seasons.season import Closing, Phase, Standing
from bot.model.stored import jobs
from bot.store import Store


def _what_decided(found: DivisionTable, upper: Standing, lower: Standing) -> Text | None:
    """The tie-break that parts two neighbours in the table, if they are level without it."""
    if not found.are_level(upper, lower):
        return None
    tie_breaks = found.tie_breaks
    for name, more, less in zip(tie_breaks, upper.tie_breaks, lower.tie_breaks, strict=False):
        if more != less:
            return Text(
                "Tie-break for place {rank}: {name}, {more} against {less}.",
                rank=upper.rank,
                name=TIE_BREAKS[name],
                more=half_points(more),
                less=half_points(less),
            )
    return None if found.stages else Text("Place {rank} is shared.", rank=upper.rank)


def podium(state: SeasonState) -> list[Text]:
    """Each division's first places, what decided them, and who moves. No line names two entrants.

    After playoffs, the places are theirs alone.
    """
    lines: list[Text] = []
    key = None
    for found in tables.all_tables(state)[-1 if state.season.playoffs else 0 :]:
        if name := state.words.division_name(found.division):
            lines.append(Strong(name))
        stayed = found.staying
        placed = [row for row in stayed if row.rank <= 3]
        lines += [
            Layout(
                "`{rank}` {name} · {result}",
                rank=row.rank,
                name=state.name(row.entrant),
                result=found.result(row),
            )
            for row in placed[:5]
        ]
        if len(placed) > 5:
            lines.append(Text("and {count} more", count=len(placed) - 5))
        neighbours = pairwise(stayed[: min(len(placed) + 1, 5)])
        # Three who share a place are two pairs of neighbours, and get one line.
        reasons = filter(None, (_what_decided(found, upper, lower) for upper, lower in neighbours))
        lines += {str(reason): reason for reason in reasons}.values()
        lines += [Text("Promoted: {name}", name=state.name(row.entrant)) for row in stayed[: found.up]]
        down = stayed[len(stayed) - found.down :]
        lines += [Text("Relegated: {name}", name=state.name(row.entrant)) for row in down]
        lines += [tables.BY_SEED] if found.seed_decides else []
        key = found.points_key
    names = list(state.names.values())
    return [*(OneLine(line, names) for line in lines), *([key] if key else [])]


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
    state = state.with_todays_results()
    annulled = {fixture.id: replace(fixture, annulled=True) for fixture in state.unsettled()}
    after = state.with_fixtures(*annulled.values())
    archive = tuple(tuple(found.rows) for found in tables.all_tables(after))
    ties = {fixture.id: after.tie(fixture) for fixture in after.fixtures}
    closing = Closing(tuple(annulled), state.league.published, ties=ties)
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
        details += _warnings(state)
        if asked := await requests.current(store, state):
            details.append(
                Plural("{n} undecided request lapses.", "{n} undecided requests lapse.", len(asked))
            )
        details += podium(after)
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
            *map(state.words.fixture, unsettled),
        ]
        if any(board.result for one in unsettled for board in state.tie(state.match_of(one)).boards):
            details.append(Text("An unfinished match counts with the boards that are settled."))
    if state.season.round and rounds.rounds_left(state):
        details.append(Text("The remaining rounds won't be played."))
    if bracket_conflicts.conflicts(state) or requalifying.exchanges(state):
        details.append(Text("A corrected result doesn't fit the bracket, and nobody has decided about it."))
    return details


async def _save_closed(
    actor: Actor, before: SeasonState, after: SeasonState, close_event: Write, store: Store
) -> None:
    await store.seasons.save_fixtures(*(replace(one, annulled=True) for one in before.unsettled()))
    await store.seasons.save(after.season)
    await close_event(store)
    await requests.note_lapses(actor, store, after)
    await store.followers.drop(jobs.AdvanceSeason(after.season.id))
    if after.season.archive:
        await store.jobs.schedule(jobs.PostPodium(after.season.id), actor.time)


async def close(actor: Actor, season: str | None) -> Preview:
    actor.require_organiser()
    async with actor.read() as store:
        state = await season_lookup.named(actor, store, season, [Phase.ENTRY, Phase.RUNNING])
    return await previews.propose(actor, CloseSeason(state.season.id))
