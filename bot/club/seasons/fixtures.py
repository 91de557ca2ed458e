"""A player's own fixtures, and reporting one."""

from collections.abc import Iterable

from bot.club.core.actor import Actor
from bot.club.games import fixture_matching, game_views, reporting
from bot.club.games.fixture_matching import Match
from bot.club.games.game_views import GameView
from bot.club.games.reported_games import Question
from bot.club.games.submitting import Filed
from bot.club.views import season_state
from bot.club.views.season_state import Progress, SeasonState
from bot.model.errors import NotAllowed, UserError
from bot.model.player import Player
from bot.model.seasons.season import Fixture, Phase, Season
from bot.store import Store


async def mine(actor: Actor) -> tuple[list[Match], list[SeasonState]]:
    """The actor's unsettled fixtures by deadline, and the running seasons that they play or substitute in."""
    async with actor.read() as store:
        running = await fixture_matching.running(store, None)
    found = [
        Match(state, fixture)
        for state in running
        for fixture in state.unsettled()
        if state.entrant_in(fixture, actor.user)
    ]
    seated = {match.fixture.season for match in found}
    seated |= {
        state.season.id for state in running if actor.user in (player.user for player in state.roll.pool)
    }
    seasons = [state for state in running if state.entrant_of(actor.user) or state.season.id in seated]
    return sorted(found, key=lambda match: match.fixture.deadline), seasons


async def seasons_on_boards(actor: Actor) -> list[Season]:
    async with actor.read() as store:
        return [season for season in await store.seasons.running() if season.rules.boards > 1]


async def show(actor: Actor, number: int) -> Match:
    async with actor.read() as store:
        return await fixture_matching.find(store, number)


async def players(actor: Actor, numbers: Iterable[int]) -> list[Player]:
    async with actor.read() as store:
        return list((await store.players.some(numbers)).values())


async def open_to(
    actor: Actor, store: Store, number: int, reported_too: bool = False
) -> tuple[SeasonState, Fixture, int]:
    """One of the actor's fixtures that is still open, with its season and the actor's entrant."""
    state, fixture = await season_state.with_fixture(store, number)
    me = state.entrant_in(fixture, actor.user)
    if me is None or state.is_match(fixture):
        raise NotAllowed("This isn't your fixture. `/fixtures` shows yours.")
    season_state.require(state, Phase.RUNNING)
    if state.progress(fixture) not in (Progress.OPEN, Progress.REPORTED if reported_too else None):
        raise UserError("This fixture has a result already. `/fixtures` shows what is open.")
    if not all(state.sides(fixture)):
        raise UserError("You have no opponent on this board yet. `/fixtures` shows the present state.")
    return state, fixture, me


async def own(actor: Actor, number: int) -> tuple[SeasonState, Fixture, int]:
    async with actor.read() as store:
        return await open_to(actor, store, number, reported_too=True)


async def waiting_report(actor: Actor, match: Match) -> GameView | None:
    """The game that was reported for the fixture, while it isn't confirmed."""
    if match.state.progress(match.fixture) is not Progress.REPORTED:
        return None
    return await game_views.show(actor, match.state.waiting_game(match.fixture).number)


async def report(
    actor: Actor, number: int, result: str, swapped: bool | None, day: str | None
) -> Filed | Question:
    state, fixture, me = await own(actor, number)
    other = fixture.opponent_of(me)
    swapped = Match(state, fixture).is_reversed() if swapped is None else swapped
    colour: reporting.Colour = "white" if (me == fixture.first) != swapped else "black"
    game = reporting.OwnGame(
        tuple(tuple(player.id for player in state.playing(fixture, one)) for one in (me, other)),
        colour,
        colour_is_assumed=True,
        fixture=number,
        team_names=(state.name_in(fixture, me), state.name_in(fixture, other)),
    )
    return await reporting.report_own(actor, game, result, day, state.league.name)
