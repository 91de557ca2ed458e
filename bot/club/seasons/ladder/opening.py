"""Starting a ladder."""

from dataclasses import replace
from functools import partial

from bot.club.core.actor import Actor
from bot.club.core.previews import Change, Proposal, Wording
from bot.club.leagues import live_updates
from bot.club.seasons import starting
from bot.club.seasons.ladder import steps
from bot.club.views import season_state
from bot.club.views.season_state import SeasonState
from bot.club.words.one_line import OneLine
from bot.locales import Layout, Text
from bot.model.log import Action
from bot.model.seasons.season import Phase
from bot.model.stored import jobs
from bot.store import Store
from bot.store.tables.followers import Follower

MOST_LISTED = 40


async def _earlier_places(store: Store, state: SeasonState) -> dict[frozenset[int], int]:
    """The final places on the ladder that this one follows, by the entrants' players."""
    if state.season.previous is None:
        return {}
    before = await season_state.load(store, state.season.previous)
    rows = [row for table in before.season.archive for row in table]
    stayed = (row for row in rows if not before.entrants[row.entrant].withdrawn)
    return {frozenset(before.side(row.entrant)): row.rank for row in stayed}


class OpenLadder(Proposal, name="OpenLadder"):
    season: int

    async def prepare(self, actor: Actor, store: Store) -> Change:
        state = await season_state.load(store, self.season)
        season_state.require(state, Phase.ENTRY)
        state = await starting.seeded(store, state)
        earlier = await _earlier_places(store, state)
        last = max(earlier.values(), default=0) + 1
        field = sorted(
            state.division(1).entrants, key=lambda one: earlier.get(frozenset(state.side(one.id)), last)
        )
        state = replace(state, entrants={one.id: replace(one, seed=n) for n, one in enumerate(field, 1)})
        name, names = state.season.name, state.names
        details = [
            Text("The last ladder's places carry over, and newcomers follow by rating.")
            if earlier
            else Text("The first places go by rating."),
            *(
                OneLine(Layout("`{place}` {name}", place=place, name=names[one.id]), names.values())
                for place, one in enumerate(field[:MOST_LISTED], 1)
            ),
            *([Text("and {count} more", count=len(field) - MOST_LISTED)] if field[MOST_LISTED:] else []),
        ]
        wording = Wording(
            Text("Open the ladder {season} for challenges?", season=name),
            Text("{season} is open for challenges", season=name),
            details,
            summary=[Text("`/season board` posts a ladder that stays up to date in any channel.")],
            public=False,
        )
        return Change(wording, then=partial(_save, actor, state))


async def _save(actor: Actor, state: SeasonState, store: Store) -> None:
    # A ladder stays in its first round, about whose end the organisers are never told.
    season = replace(state.season, phase=Phase.RUNNING, round=1, told=1)
    await store.seasons.save_entrants(*state.entrants.values())
    await store.seasons.save(season)
    await steps.record(actor, store, replace(state, season=season))
    await live_updates.follow(actor, store, Follower(jobs.AdvanceSeason(season.id), season.league, None))
    await store.jobs.schedule(jobs.PostLadder(season.id), actor.time)
    await actor.log(store, Action.LADDER, league=season.league, after={"season": season.id})
