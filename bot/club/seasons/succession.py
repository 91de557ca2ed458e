"""Opening the season that follows a closed one, with promotion and relegation."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

from bot.club.core import ledger, lookup
from bot.club.core.actor import Actor
from bot.club.core.ledger import Edit
from bot.club.core.previews import Change, Proposal, Wording
from bot.club.seasons import creation, ending, tables
from bot.club.seasons.teams import pool
from bot.club.views import season_state
from bot.club.views.season_state import SeasonState
from bot.locales import Text
from bot.model.errors import UserError
from bot.model.game import Adjustment
from bot.model.log import Action
from bot.model.player import MAX_NAME, name_key
from bot.model.seasons.season import Entrant, Handover, Phase, Season
from bot.model.stored import jobs
from bot.ratings.registry import system_for
from bot.ratings.resets import PULL
from bot.seasons.divisions import promoted
from bot.store import Store

Ratings = Literal["keep", "pull", "reset"]
_RATING_OFFERS: dict[Ratings, Text] = {
    "keep": Text("Keep the ratings"),
    "pull": Text("Pull ratings to the mean"),
    "reset": Text("Reset the ratings"),
}
Divisions = dict[frozenset[int] | str, int]
"""Divisions by what stays the same from season to season: the set of an entrant's players, or a squad's name."""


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


def carried_over(state: SeasonState) -> dict[int, tuple[int, ...]]:
    """The entrants who go on to the next season, with their players.

    A squad goes on without its retired players, unless none is left. Any other entrant goes on whole or not at all.
    """
    found: dict[int, tuple[int, ...]] = {}
    entered: set[int] = set()
    for number in (number for number, entrant in state.entrants.items() if not entrant.withdrawn):
        members = state.members([number])
        # Two players who were merged since enter once.
        players = tuple(dict.fromkeys(one.id for one in members if not one.retired and one.id not in entered))
        whole = len(players) == len(members) and not any(one.suspended for one in members)
        if players and (whole or state.season.rules.boards > 1):
            found[number] = players
            entered.update(players)
    return found


def earned(state: SeasonState) -> dict[int, int]:
    """The next season's division, by the final tables, for each entrant who goes on."""
    return promoted(
        state.season.rules,
        state.season.archive[: len(state.divisions)],
        state.entrants.keys() - carried_over(state).keys(),
    )


def following(seasons: Sequence[Season], previous: int) -> Season | None:
    """The season that follows `previous`. One that was closed before its start doesn't count."""
    return next(
        (one for one in seasons if one.previous == previous and (one.round or one.phase is not Phase.CLOSED)),
        None,
    )


async def opened_after(actor: Actor, previous: int) -> Season | None:
    """The season that follows `previous`, unless it is on hold and has to be started again."""
    async with actor.read() as store:
        season = following(await store.seasons.all(), previous)
    return None if season is None or season.on_hold else season


def redivided(state: SeasonState, old: Divisions, new: Divisions) -> SeasonState:
    """Move each entrant who is still in their `old` division to their `new` one.

    An entrant whom an organiser has put elsewhere stays there.
    """

    def division(players: tuple[int, ...], present: int, name: str | None = None) -> int:
        side: frozenset[int] | str = frozenset(
            state.players[one].id for one in players if one in state.players
        )
        if name and name_key(name) in old | new:
            side = name_key(name)
        return new.get(side, 0) if present == old.get(side, 0) else present

    entrants = {
        n: replace(one, division=division(one.players, one.division, one.name))
        for n, one in state.entrants.items()
    }
    places = (replace(one, division=division(one.players, one.division)) for one in state.season.kept_places)
    return replace(state, season=replace(state.season, kept_places=tuple(places)), entrants=entrants)


def by_side(state: SeasonState, places: dict[int, int]) -> Divisions:
    """Key the divisions by players instead of entrants. Equal groups are dealt anew, so they have none."""
    if state.season.rules.equal_groups:
        return {}
    sides = carried_over(state)
    found: Divisions = {frozenset(sides[number]): division for number, division in places.items()}
    if state.season.rules.boards > 1:
        found.update((name_key(state.name(number)), division) for number, division in places.items())
    return found


def _order(state: SeasonState) -> list[tuple[int, int]]:
    return [(row.entrant, row.rank) for found in tables.all_tables(state) for row in found.rows]


async def _doubts(store: Store, state: SeasonState) -> list[Text]:
    """Why the final tables may not be the ones to promote by."""
    lines, fresh = await ending.undecided(store, state), await asyncio.to_thread(ending.closed, state)
    if _order(fresh) != _order(state):
        lines += [
            Text("A result has changed since the season was closed, and with it the order of the table:"),
            *ending.podium(fresh),
        ]
    return lines


class NextSeason(Proposal, name="NextSeason"):
    season: int
    ratings: Ratings = "keep"
    despite_doubts: bool = False

    async def prepare(self, actor: Actor, store: Store) -> Change:
        state, seasons = await season_state.load(store, self.season), await store.seasons.all()
        if state.season.phase is not Phase.CLOSED:
            raise UserError("{season} was reopened. Close it again first.", season=state.season.name)
        lookup.require_open(state.league)
        held = following(seasons, self.season)
        if held is not None and not held.on_hold:
            raise UserError("The next season exists already: {name}.", name=held.name)
        name = held.name if held else _next_name(state.season.name, {name_key(one.name) for one in seasons})
        question, done = (
            Text("Open {name} for entries?", name=name),
            Text("{name} is open for entries", name=name),
        )
        if not self.despite_doubts and (doubts := await _doubts(store, state)):
            return Change(
                Wording(question, done, doubts),
                offers=[(Text("Keep the final table"), replace(self, despite_doubts=True))],
                obstacle=Text("To go by the right results, reopen the season and close it again."),
            )
        details = [
            *_moves(state, earned(state)),
            *([tables.BY_SEED] if any(one.seed_decides for one in tables.all_tables(state)) else []),
            *([Text("Its entries stay as they are.")] if held else _squad_lines(state)),
            *([Text("The substitutes stay entered too.")] if state.roll.pool and not held else []),
            self._effect_on_ratings(state.league.name),
        ]
        adjustments = await self._adjustments(actor, store, state)
        return Change(
            Wording(question, done, details),
            [Edit(state.league, new_adjustments=adjustments)] if adjustments else [],
            then=partial(_save, actor, state, held, name, adjustments),
            offers=[
                (label, replace(self, ratings=other))
                for other, label in _RATING_OFFERS.items()
                if other != self.ratings
            ],
        )

    def _effect_on_ratings(self, league: str) -> Text:
        if self.ratings == "pull":
            return Text("Every rating in {league} moves a third of the way to the mean.", league=league)
        if self.ratings == "reset":
            return Text("Every rating in {league} goes back to a newcomer's.", league=league)
        return Text("The ratings stay as they are.")

    async def _adjustments(self, actor: Actor, store: Store, state: SeasonState) -> list[Adjustment]:
        """The adjustments that pull or reset the league's ratings."""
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


async def _save(
    actor: Actor,
    previous: SeasonState,
    held: Season | None,
    name: str,
    adjustments: Sequence[Adjustment],
    store: Store,
) -> None:
    """Create the next season, or resume the one that was on hold."""
    await store.next_id("adjustments", len(adjustments))
    season = await (_resume(actor, store, previous, held) if held else _create(actor, store, previous, name))
    left = await _move_live_table(store, previous.season.id, season.id)
    handover = Handover(tuple(one.id for one in adjustments), left)
    await store.seasons.save(replace(season, previous=previous.season.id, handover=handover))


async def _create(actor: Actor, store: Store, previous: SeasonState, name: str) -> Season:
    rules = previous.season.rules
    season = await creation.new_season(actor, store, previous.league, name, rules)
    sides = carried_over(previous)
    for number, division in earned(previous).items():
        team, kept = previous.entrants[number].name, 0 if rules.equal_groups else division
        await store.seasons.save_entrants(
            Entrant(season.id, await store.next_id("entrants"), sides[number], team, kept)
        )
    await pool.carry_over(store, previous, season)
    return season


async def _resume(actor: Actor, store: Store, previous: SeasonState, held: Season) -> Season:
    state = redivided(await season_state.load(store, held), {}, by_side(previous, earned(previous)))
    await store.seasons.save_entrants(*state.entrants.values())
    await actor.log(store, Action.SEASON, league=held.league, after={"season": held.id})
    return state.season


async def _move_live_table(store: Store, old: int, new: int) -> tuple[int, int] | None:
    """Pass the live table on. Returns the channel and message that keep the old season's final table."""
    board = await store.followers.get(jobs.RedrawLiveTable(old))
    if board is None:
        return None
    await store.followers.drop(board.work)
    if await store.followers.get(jobs.RedrawLiveTable(new)) is None:
        await store.followers.save(replace(board, work=jobs.RedrawLiveTable(new), message=None))
    return (board.channel, board.message) if board.channel and board.message else None


def _moves(state: SeasonState, places: dict[int, int]) -> list[Text]:
    """The lines that say who is promoted and who is relegated."""
    if state.season.rules.equal_groups:
        return []
    up = [state.name(one) for one, division in places.items() if division < state.entrants[one].division]
    down = [state.name(one) for one, division in places.items() if division > state.entrants[one].division]
    return [
        *(Text("Promoted: {name}", name=name) for name in up),
        *(Text("Relegated: {name}", name=name) for name in down),
    ]


def _squad_lines(state: SeasonState) -> list[Text]:
    """What becomes of the squads of a season on boards."""
    boards, sides = state.season.rules.boards, carried_over(state)
    if boards == 1:
        return []
    lines = [Text("The teams are entered again, with their squads.")]
    for number in (number for number, entrant in state.entrants.items() if not entrant.withdrawn):
        team, players = state.name(number), sides.get(number, ())
        if gone := [one.name for one in state.members([number]) if one.id not in players]:
            lines.append(Text("No longer in the squad of {team}: {names}", team=team, names=gone))
        if not players:
            lines.append(Text("{team} has no player left, and isn't entered.", team=team))
        elif len(players) < boards:
            lines.append(
                Text(
                    "{team} has too few players for {boards} boards. `/season enter` changes a squad.",
                    team=team,
                    boards=boards,
                )
            )
    return lines
