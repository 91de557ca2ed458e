"""Closing a season, and starting the next with promotion and relegation."""

import asyncio
import re
from dataclasses import dataclass, replace
from typing import Literal

from bot.club import events, ledger, lookup, previews
from bot.club.actor import Actor
from bot.club.ledger import Edit
from bot.club.previews import Change, Correction, Preview
from bot.club.seasons import bracket, entry, rounds, tables
from bot.club.seasons import state as states
from bot.club.seasons.state import SeasonState
from bot.club.wording import half_points
from bot.locales import Joined, Layout, Strong, Text
from bot.model.errors import UserError
from bot.model.game import Adjustment
from bot.model.job import Chore
from bot.model.player import MAX_NAME, name_key
from bot.model.season import Entrant
from bot.ratings.registry import system_for
from bot.seasons.divisions import promoted
from bot.store import Store
from bot.store.seasons import Phase

PULL = 1 / 3


def podium(state: SeasonState) -> list[Text]:
    lines: list[Text] = []
    for found in tables.all_tables(state):
        if name := state.division_name(found.division):
            lines.append(Strong(name))
        lines += [
            Layout(
                "`{rank}` {name} · {points}",
                rank=row.rank,
                name=state.name(row.entrant),
                points=half_points(row.points),
            )
            for row in found.rows[:5]
            if row.rank <= 3
        ]
    return lines


@dataclass(frozen=True)
class CloseSeason(Correction):
    season: int

    async def prepare(self, actor: Actor, store: Store) -> Change:
        state = await states.load(store, self.season)
        states.require(state, Phase.ENTRY, Phase.RUNNING)
        unsettled = state.unsettled()
        annulled = {fixture.id: replace(fixture, annulled=True) for fixture in unsettled}
        after = replace(state, fixtures=[annulled.get(fixture.id, fixture) for fixture in state.fixtures])
        archive = tuple(tuple(found.rows) for found in await asyncio.to_thread(tables.all_tables, after))
        after = replace(after, season=replace(state.season, phase=Phase.CLOSED, archive=archive))
        details: list[Text] = []
        if unsettled:
            details += [
                Strong(Text("These games are open, and will be annulled:")),
                *map(state.fixture_words, unsettled),
            ]
        if state.season.round and rounds.rounds_left(state):
            details.append(Text("The rounds after round {round} won't be played.", round=state.season.round))
        if bracket.conflicts(state):
            details.append(
                Text("A corrected result doesn't fit the bracket, and nobody has decided about it.")
            )
        edit, close_event = await events.closing(
            actor, store, state.league, (await store.leagues.events(state.league.id))[state.season.event]
        )

        async def write(store: Store) -> None:
            await store.seasons.save_fixtures(*annulled.values())
            await store.seasons.save(after.season)
            await close_event(store)
            await store.followers.drop(Chore.SEASON, self.season)
            await store.jobs.schedule(Chore.SIGN_UP, self.season, actor.time)
            if archive:
                await store.jobs.schedule(Chore.PODIUM, self.season, actor.time)

        name = state.season.name
        question, done = Text("Close “{name}”?", name=name), Text("“{name}” is closed", name=name)
        return Change(
            question, done, [*details, *podium(after)], [edit], then=write, public=False, summary=()
        )


async def close(actor: Actor, season: str | None) -> Preview:
    actor.require_organiser()
    async with actor.read() as store:
        state = await states.named(actor, store, season, [Phase.ENTRY, Phase.RUNNING])
    return await previews.propose(actor, CloseSeason(state.season.id))


def _next_name(name: str, taken: set[str]) -> str:
    """“Season 3” is followed by “Season 4”, and “2025/26” by “2026/27”."""
    while name_key(name) in taken:
        last = re.search(r"(\d+/)?\d+(?=\D*$)", name)
        if last is None or len(name) >= MAX_NAME:
            name = re.sub(r"\d", "", name)[: MAX_NAME - 8] + " 2"
        else:
            raised = re.sub(r"\d+", lambda number: str(int(number[0]) + 1).zfill(len(number[0])), last[0])
            name = name[: last.start()] + raised + name[last.end() :]
    return name


@dataclass(frozen=True)
class NextSeason(Correction):
    season: int
    ratings: Literal["keep", "pull", "reset"] = "keep"

    async def prepare(self, actor: Actor, store: Store) -> Change:
        state, seasons = await states.load(store, self.season), await store.seasons.all()
        states.require(state, Phase.CLOSED)
        lookup.require_open(state.league)
        if following := next(
            (
                one
                for one in seasons
                if one.previous == self.season and (one.round or one.phase is not Phase.CLOSED)
            ),
            None,
        ):
            raise UserError("The next season exists already: {name}.", name=following.name)
        rules = state.season.rules
        gone = {
            number
            for number, entrant in state.entrants.items()
            if entrant.withdrawn
            or any(player.retired or player.suspended for player in state.members([number]))
        }
        # Two entrants whose players were merged since enter once.
        gone |= (
            state.entrants.keys()
            - {state.side(one): one for one in state.entrants if one not in gone}.values()
        )
        places = promoted(rules, state.season.archive, gone)
        name = _next_name(state.season.name, {name_key(season.name) for season in seasons})
        adjustments = await self._adjustments(actor, store, state)

        async def write(store: Store) -> None:
            await store.next_id("adjustments", len(adjustments))
            season = await entry.new_season(actor, store, state.league, name, rules)
            await store.seasons.save(replace(season, previous=self.season))
            for number, division in places.items():
                old, kept = state.entrants[number], 0 if rules.equal_groups else division
                await store.seasons.save_entrants(
                    Entrant(season.id, await store.next_id("entrants"), state.side(number), old.name, kept)
                )
            if board := await store.followers.get(Chore.LIVE_TABLE, self.season):
                await store.followers.drop(board.kind, board.subject)
                await store.followers.save(replace(board, subject=season.id, message=None))

        labels = {
            "keep": Text("Keep the ratings"),
            "pull": Text("Pull ratings to the mean"),
            "reset": Text("Reset the ratings"),
        }
        effect = {
            "keep": Text("The ratings stay as they are."),
            "pull": Text(
                "Every rating in {league} moves a third of the way to the mean.", league=state.league.name
            ),
            "reset": Text("Every rating in {league} goes back to a newcomer's.", league=state.league.name),
        }
        return Change(
            Text("Open {name} for entries?", name=name),
            Text("{name} is open for entries", name=name),
            [*_moves(state, places), effect[self.ratings]],
            [Edit(state.league, new_adjustments=adjustments)] if adjustments else [],
            then=write,
            offers=[
                (labels[other], NextSeason(self.season, other)) for other in _RATINGS if other != self.ratings
            ],
        )

    async def _adjustments(self, actor: Actor, store: Store, state: SeasonState) -> list[Adjustment]:
        system = system_for(state.league.rules)
        entries = [
            e for e in await store.ratings.standings(state.league.id) if e.state.rating or not system.unrated
        ]
        if self.ratings == "keep" or not entries:
            return []
        mean = sum(entry.state.rating for entry in entries) / len(entries)
        at = await ledger.present(actor, store)
        made = []
        for number, (player, _, _, now) in enumerate(entries, await store.last_id("adjustments") + 1):
            change = Adjustment(number, state.league.id, player, at, made_at=actor.time)
            points = (mean - now.rating) * PULL
            if self.ratings == "reset":
                made.append(replace(change, rating=system.start().rating))
            else:
                made.append(replace(change, points=round(points) if system.whole else points))
        return made


_RATINGS: tuple[Literal["keep", "pull", "reset"], ...] = ("keep", "pull", "reset")


def _moves(state: SeasonState, places: dict[int, int]) -> list[Text]:
    if state.season.rules.equal_groups:
        return []
    up = [state.name(one) for one, division in places.items() if division < state.entrants[one].division]
    down = [state.name(one) for one, division in places.items() if division > state.entrants[one].division]
    lines = [
        Text("Promoted: {names}", names=Joined(" · ", *up)),
        Text("Relegated: {names}", names=Joined(" · ", *down)),
    ]
    return [line for line, names in zip(lines, (up, down), strict=True) if names]
