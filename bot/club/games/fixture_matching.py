"""Which fixture a game fills."""

from dataclasses import replace
from typing import NamedTuple

from bot.club.views import season_state
from bot.club.views.season_state import Progress, SeasonState
from bot.locales import Joined, Text
from bot.model.choices import Choice, Unclear
from bot.model.errors import UserError
from bot.model.game import Game, Sides, Status
from bot.model.seasons.season import Fixture, Phase
from bot.store import Store


class Match(NamedTuple):
    """A fixture together with its season."""

    state: SeasonState
    fixture: Fixture

    @property
    def label(self) -> Text:
        state, fixture = self
        return Joined(", ", state.words.tie_title(fixture), state.words.board_name(fixture))

    @property
    def takes_a_game(self) -> bool:
        """Whether the fixture is open, or will be once its games are confirmed, as before a replay."""
        state = self.state
        if games := state.games_of(self.fixture):
            state = replace(
                state, games={game.number: game._replace(status=Status.COUNTED) for game in games}
            )
        return state.progress(self.fixture) is Progress.OPEN

    def is_reversed(self, number: int | None = None) -> bool:
        """Whether colours are the other way round in the game of that number, or the next. A series alternates them."""
        games = self.state.games_of(self.fixture) if self.state.season.rules.best_of > 1 else []
        return sum(number is None or game.number < number for game in games) % 2 == 1

    def with_game(self, game: Game) -> SeasonState:
        """The season as it will be once this new game is stored."""
        state, fixture = self
        earlier = fixture.games if state.season.rules.best_of > 1 else ()
        state = replace(state, games=state.games | {game.number: game})
        return state.with_fixtures(replace(fixture, game=game.number, earlier=earlier))

    def filled_by(self, game: Game) -> Game:
        """The game as part of the season. If it doesn't say who had White, it gets the fixture's colours."""
        season = self.state.season
        game = game._replace(
            event=season.event, round=str(self.fixture.round), unrated=not season.rules.rated
        )
        if game.first_moves:
            return game
        order = self.state.order_in(self.fixture, game.sides) or [0, 1]
        order = order[::-1] if self.is_reversed(game.number) else order
        sides = tuple(game.sides[side] for side in order)
        return game._replace(sides=sides, result=game.result.reordered(order), first_moves=True)


async def running(store: Store, league: int | None) -> list[SeasonState]:
    return [await season_state.load(store, season) for season in await store.seasons.running(league)]


def open_for(seasons: list[SeasonState], sides: Sides) -> list[Match]:
    """The open fixtures between these sides, the earliest first."""
    return [
        Match(state, fixture)
        for state in seasons
        for fixture in state.fixtures
        if state.order_in(fixture, sides) and Match(state, fixture).takes_a_game
    ]


async def find(store: Store, number: int) -> Match:
    return Match(*await season_state.with_fixture(store, number))


async def is_open(store: Store, number: int) -> bool:
    return (await find(store, number)).takes_a_game


async def still_open(store: Store, number: int, sides: Sides) -> Match:
    match = await find(store, number)
    season_state.require(match.state, Phase.RUNNING)
    if not match.takes_a_game or not match.state.order_in(match.fixture, sides):
        raise UserError("This fixture has a result already. `/fixtures` shows what is open.")
    return match


async def in_round(store: Store, game: Game, round: int) -> Match:
    """The fixture that an organiser means. A forfeit or an annulment gives way to the game."""
    theirs = [
        Match(state, fixture)
        for state in await running(store, game.league)
        for fixture in state.fixtures
        if state.order_in(fixture, game.sides)
    ]
    for state, fixture in (match for match in theirs if match.fixture.round == round):
        others = [one for one in state.games_of(fixture) if one.number != game.number]
        in_series = state.season.rules.best_of > 1 and (
            game.number in fixture.games or Match(state, fixture).takes_a_game
        )
        if others and not in_series and state.progress(fixture) is not Progress.OPEN:
            raise UserError(
                "Game #{number} fills that fixture. Detach it first with `round: 0`.",
                number=others[-1].number,
            )
        return Match(state, fixture)
    raise Unclear(
        Text("These players have no fixture in round {round} of a running season.", round=round),
        [*(Choice(match.label, match.fixture.round) for match in theirs), Choice(Text("A friendly"), 0)],
        option="round",
    )
