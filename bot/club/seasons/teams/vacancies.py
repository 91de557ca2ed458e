"""Empty seats for which the pool is asked: who may take one, and until when."""

from dataclasses import replace
from statistics import fmean

from bot.club.core.actor import Actor
from bot.club.seasons.teams import line_ups
from bot.club.views import season_state
from bot.club.views.profiles import states_of
from bot.club.views.season_state import SeasonState
from bot.locales import Text
from bot.model.player import Player
from bot.model.result import DOUBLE_FORFEIT, FORFEIT_LOSS, FORFEIT_WIN
from bot.model.seasons.season import Fixture, Phase, Vacancy
from bot.model.stored import jobs
from bot.ratings.system import shown
from bot.store import Store

MARGIN = 100
"""By how many points a substitute may be stronger than the player or the band of the board."""
WIDENS_AFTER = 24 * 3600
"""After this time, or half of the time to the deadline if that is less, any rating will do."""


async def ratings(store: Store, state: SeasonState) -> dict[int, float]:
    """Today's rating of everybody in the season."""
    _, found = await states_of(store, state.league, {one.id for one in state.players.values()})
    return {player: one.rating for player, one in found.items()}


def empty_seats(state: SeasonState) -> list[tuple[Fixture, int]]:
    """The boards that wait for a substitute, each with the team that needs one."""
    if state.season.phase is not Phase.RUNNING:
        return []
    return [
        (board, team)
        for board in state.unsettled()
        if board.players is not None and board.second is not None and not state.games_of(board)
        for team, player in zip((board.first, board.second), board.players, strict=True)
        if player is None
    ]


def seats_of(state: SeasonState, player: int, round: int | None = None) -> list[tuple[Fixture, int]]:
    """A player's boards, in one round or in all, each with the team that they play it for."""
    return [
        (board, team)
        for board in state.fixtures
        if board.match and round in (None, board.round)
        for team in (board.first, board.opponent_of(board.first))
        if state.seated(board, team) == player
    ]


def why_not(
    state: SeasonState, board: Fixture, player: Player, rating: float, limit: int | None
) -> Text | None:
    """Why a member of the pool can't take a seat on this board, in words for them. None if they can."""
    if player.id in state.roll.paused:
        return Text("You missed too many games. Say that you are back in `/fixtures` first.")
    if board.round in state.roll.attendance_of(player.id).away:
        return Text("You are marked as away in this round. Change that in `/fixtures` first.")
    if not line_ups.can_play(state, player, board.round):
        return Text("You can't play while you are suspended or retired. An organiser can change that.")
    if seats_of(state, player.id, board.round):
        return Text("You have a board in this round already. `/fixtures` shows it.")
    if limit is not None and shown(rating) > limit:
        return Text(
            "For now this board is for ratings up to {limit}, and yours is {rating}. "
            "If nobody takes it, you will be asked.",
            limit=limit,
            rating=shown(rating),
        )
    return None


def suitable(state: SeasonState, board: Fixture, rated: dict[int, float], limit: int | None) -> list[Player]:
    """The substitutes who could press the button."""
    return [
        one for one in state.roll.pool if one.user and not why_not(state, board, one, rated[one.id], limit)
    ]


def _limit(state: SeasonState, board: Fixture, team: int, rated: dict[int, float]) -> int:
    """The margin above the team's own player for this board, or above the division's mean there if that is more."""
    regulars = {
        one.id: rated[squad[: board.board][-1]]
        for one in state.entrants.values()
        if board.division in (one.division, state.division_of(one.id)) and (squad := state.side(one.id))
    }
    return round(max(regulars.get(team, 0.0), fmean(regulars.values() or [0.0]))) + MARGIN


def _forfeited(board: Fixture) -> Fixture:
    first, second = board.players or (None, None)
    return replace(board, ruling=FORFEIT_WIN if first else FORFEIT_LOSS if second else DOUBLE_FORFEIT)


async def review(actor: Actor, store: Store, season: int) -> None:
    """Ask the pool for each empty seat, widen the call when it is due, and forfeit the seat at the deadline.

    It goes by the present state alone, so it may run at any time and any number of times.
    """
    found = await store.seasons.get(season)
    if found is None or found.rules.boards == 1:
        return
    state = await season_state.load(store, found)
    known = {(one.fixture, one.entrant): one for one in await store.seasons.vacancies(season)}
    seats = empty_seats(state)
    rated = await ratings(store, state) if seats else {}
    moments = []
    for board, team in seats:
        if board.deadline <= actor.time:
            await store.seasons.save_fixtures(_forfeited(board))
            await store.followers.touch(actor.time, state.league.id)
            continue
        old = known.pop((board.id, team), None)
        widens = actor.time + min(WIDENS_AFTER, (board.deadline - actor.time) // 2)
        new = old or Vacancy(board.id, team, season, _limit(state, board, team, rated), widens)
        if new.widens <= actor.time or not suitable(state, board, rated, new.ceiling):
            new = replace(new, ceiling=None)
        if new != old:
            await store.seasons.save_vacancy(new)
        if old is None or suitable(state, board, rated, old.ceiling) != suitable(
            state, board, rated, new.ceiling
        ):
            await store.jobs.schedule(jobs.AskThePool(board.id, team), actor.time)
        moments.append(board.deadline if new.ceiling is None else new.widens)
    for over in known.values():
        await store.seasons.drop_vacancy(over)
    if moments:
        await store.jobs.schedule(jobs.ReviewVacancies(season), min(moments))


async def review_now(actor: Actor, season: int) -> None:
    async with actor.write() as store:
        await review(actor, store, season)
