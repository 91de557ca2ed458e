"""The leaderboard after the next season has pulled or reset the ratings."""

import pytest

from tests.chat.seasons.test_season_closing import next_season
from tests.season import Season
from tests.world import DAY


@pytest.mark.parametrize("choice", ["Pull ratings to the mean", "Reset the ratings"])
async def test_the_boards_movement_starts_again_with_the_next_seasons_ratings(club, world, choice):
    await club.play(club.anna, club.ben)
    await world.wait(8 * DAY)
    season = await Season.start(club, [club.anna, club.ben])
    await season.play("Anna", "Ben")
    assert "+18 Anna" in await club.board()
    await club.correct("season close")
    await next_season(club, choice)
    assert "+/−" not in await club.board()
