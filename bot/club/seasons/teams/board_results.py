"""The players of a season on boards: their ratings at its start, and a ranking for each board."""

from dataclasses import replace
from typing import NamedTuple

from bot.club.core.actor import Actor
from bot.club.seasons import tables
from bot.club.views import season_state
from bot.club.views.profiles import states_of
from bot.club.views.season_state import SeasonState
from bot.model.seasons.season import Division, Seating, Tie
from bot.seasons.board_ranking import BoardStanding, board_rankings
from bot.store import Store


class Rankings(NamedTuple):
    state: SeasonState
    division: int
    boards: dict[int, list[BoardStanding]]
    """By the board's number. A board on which no game was played is left out."""


async def first_ratings(store: Store, state: SeasonState) -> dict[int, float]:
    """Each player's rating before their first game of the season, or today's if they have had none."""
    system, today = await states_of(store, state.league, {player.id for player in state.players.values()})
    ratings: dict[int, float] = {}
    games = (game for fixture in state.fixtures for game in state.games_of(fixture))
    for game in sorted(games, key=lambda game: game.position):
        if new := [player for side in game.sides for player in side if player not in ratings]:
            before = await store.ratings.before(state.league.id, new, game.position)
            ratings |= {one: (before[one].state if one in before else system.start()).rating for one in new}
    return {player: found.rating for player, found in today.items()} | ratings


def with_todays_ids(state: SeasonState, number: int) -> Division:
    """A division in which two players who were merged are one."""
    division = state.division(number)
    ties = (
        tie._replace(boards=tuple(board._replace(players=_seating(state, board)) for board in tie.boards))
        for tie in division.ties
    )
    entrants = (replace(one, players=state.side(one.id)) for one in division.entrants)
    return Division(division.rules, tuple(entrants), tuple(ties))


def _seating(state: SeasonState, board: Tie) -> Seating:
    first, second = (player and state.players[player].id for player in board.players or (None, None))
    return first, second


async def rankings(actor: Actor, season: int, division: int) -> Rankings:
    async with actor.read() as store:
        state = await season_state.load(store, season)
        ratings = await first_ratings(store, state)
    tables.require_division(state, division)
    return Rankings(state, division, board_rankings(with_todays_ids(state, division), ratings))
