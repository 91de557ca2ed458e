"""The rounds in which a player is away. A Swiss gives a bye for them, and a team fields somebody else."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from bot.club.core.actor import Actor
from bot.club.seasons import rounds
from bot.club.seasons.teams import commitments, line_ups, vacancies
from bot.club.views import season_state
from bot.club.views.season_state import SeasonState
from bot.model.errors import UserError
from bot.model.player import Player
from bot.model.seasons.season import Entrant, Phase
from bot.seasons import pairing

HALF_POINT_BYES = 2
"""How many a player can take in a season. The last round gives none, so that nobody sits on a lead."""
MOST_ROUNDS = 25
"""How many rounds ahead can be marked, which is what a menu holds."""


class Calendar(NamedTuple):
    """One player's rounds to come."""

    state: SeasonState
    player: Player
    entrant: Entrant | None
    """None for a substitute."""

    @property
    def last_round(self) -> int:
        state = self.state
        divisions = [state.division_of(self.entrant.id)] if self.entrant else state.all_divisions
        counts = (
            pairing.round_count(state.division(number, state.season.round + 1))
            for number in divisions
            if number not in state.season.ended
        )
        return max(counts, default=0)

    @property
    def away(self) -> set[int]:
        """A bye that an organiser granted to a player counts too."""
        granted = self.entrant.byes if self.entrant and self.state.season.rules.boards == 1 else ()
        return {*self.state.roll.attendance_of(self.player.id).away, *granted}

    def rounds(self, now: int) -> list[int]:
        """Those that can be marked. On boards that includes the present one, until its game or its deadline."""
        state, season = self.state, self.state.season
        coming = list(range(season.round + 1, self.last_round + 1))
        if season.rules.boards == 1:
            return coming[:MOST_ROUNDS] if state.format_in(season.round + 1).grants_byes else []
        seats = vacancies.seats_of(state, self.player.id, season.round)
        present = all(line_ups.can_change(state, board, now) and now < board.deadline for board, _ in seats)
        return [*([season.round] if present and (seats or now < (season.deadline or 0)) else []), *coming][
            :MOST_ROUNDS
        ]

    def days(self, actor: Actor, round: int) -> tuple[date, date]:
        """The first and the last day of a round, if each takes the usual time."""
        season = self.state.season
        length, ahead = season.rules.round_days, round - season.round
        if not ahead:
            return actor.today, max(actor.today, actor.day_at(season.deadline or 0))
        start = max(season.deadline or 0, actor.time)
        first, last = (rounds.days_later(actor, self.state, start, length * n) for n in (ahead - 1, ahead))
        return actor.day_at(first), actor.day_at(last)


def calendar(state: SeasonState, user: int | None) -> Calendar | None:
    """None for somebody who neither plays in the running season nor belongs to its pool."""
    entrant = state.entrants.get(state.entrant_of(user) or 0)
    entrant = entrant if entrant and not entrant.withdrawn else None
    players = state.members([entrant.id]) if entrant else state.roll.pool
    player = next((one for one in players if user is not None and one.user == user), None)
    return Calendar(state, player, entrant) if player and state.season.phase is Phase.RUNNING else None


def can_mark(actor: Actor, state: SeasonState) -> bool:
    found = calendar(state, actor.user)
    return found is not None and bool(found.rounds(actor.time))


def _own(actor: Actor, state: SeasonState) -> Calendar:
    season_state.require(state, Phase.RUNNING)
    if (found := calendar(state, actor.user)) is None:
        raise UserError(
            "You aren't in {season}. `/fixtures` shows what you play in.", season=state.season.name
        )
    if not found.rounds(actor.time):
        raise UserError("There is no next round that you could sit out.")
    return found


async def show(actor: Actor, season: int) -> Calendar:
    async with actor.read() as store:
        return _own(actor, await season_state.load(store, season))


def _with_byes(entrant: Entrant, away: Collection[int], coming: Collection[int], last: int) -> Entrant:
    """The entrant with half-point byes for the earliest rounds away. One that they have already stays."""
    byes = [round for round in entrant.byes if round in away]
    wanted = [round for round in sorted(away) if round in coming and round not in byes and round != last]
    return replace(entrant, byes=tuple(sorted(byes + wanted[: max(HALF_POINT_BYES - len(byes), 0)])))


async def mark(actor: Actor, season: int, first: int, chosen: Collection[int]) -> Calendar:
    """Make `chosen` the actor's rounds away, among those from `first` on, which the menu showed."""
    async with actor.write() as store:
        state, player, entrant = mine = _own(actor, await season_state.load(store, season))
        offered = {round for round in mine.rounds(actor.time) if first <= round < first + MOST_ROUNDS}
        if late := sorted(set(chosen) - offered - mine.away):
            raise UserError(
                "It is too late to be away in round {round}, so nothing was changed. Open `/fixtures` again.",
                round=late[0],
            )
        away = tuple(sorted((mine.away - offered) | set(chosen)))
        if entrant and state.season.rules.boards == 1:
            # A fixed team can't play without one of its players, so it is away as a whole.
            records = map(state.roll.attendance_of, state.side(entrant.id))
            await store.seasons.save_attendance(*(replace(one, away=away) for one in records))
            await store.seasons.save_entrants(_with_byes(entrant, away, offered, mine.last_round))
        else:
            for round in set(away) - mine.away:
                await commitments.require_free(store, state, player.id, actor.time, round)
            await store.seasons.save_attendance(replace(state.roll.attendance_of(player.id), away=away))
            back = state.season.round in mine.away - set(away)
            await line_ups.refill(actor, store, season, [player.id] if back else [])
            await vacancies.review(actor, store, season)
        state = await season_state.load(store, season)
        return Calendar(state, player, entrant and state.entrants[entrant.id])
