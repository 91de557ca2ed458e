"""Organisers end rankings, have them repeat, and take that back."""

from tests.life.actions import options
from tests.life.actions.pressing import organise
from tests.life.actions.registry import action
from tests.life.club import LADDER


@action(1)
async def end_a_ranking(club):
    ratings = {"ratings": club.pick(["keep", "pull", "reset"])}
    wanted = club.pick([ratings, ratings, ratings | {"repeat": "monthly"}, {"undo": True}])
    await organise(
        club, "league reset", league=club.pick([club.league_name(LADDER), options.league(club)]), **wanted
    )
