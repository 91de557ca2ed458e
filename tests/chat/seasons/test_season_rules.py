import pytest

from tests.season import Season
from tests.world import text


@pytest.mark.parametrize(
    ("options", "lines"),
    [
        (
            {},
            "Round robin\n7 days a round, until 23:55 club time\nPoints: win 1, draw ½, loss 0\n"
            "Tie-breaks: Direct encounter, Number of wins",
        ),
        (
            {
                "format": "swiss",
                "rounds": 5,
                "divisions": 2,
                "equal_groups": True,
                "team_size": 2,
                "rated": False,
            },
            "Swiss · 5 rounds · 2 groups · teams of 2 · unrated\n",
        ),
        (
            {"days": 1, "deadline": "7pm", "points": "3-1-0", "tie_breaks": "wins", "max_rating": 1800.0},
            "1 day a round, until 19:00 club time\nPoints: win 3, draw 1, loss 0\n"
            "Tie-breaks: Number of wins\nRatings: up to 1800\n",
        ),
        (
            {"format": "knockout", "drawn_ties": "seed", "points": "3-1-0"},
            "Knockout\n7 days a round, until 23:55 club time\nAfter a draw the better seed goes on.\n\n",
        ),
    ],
)
async def test_sign_up_card_shows_the_options(club, options, lines):
    await club.organise("league create", name="League")
    await Season.open(club, [], **options)
    assert lines in text(club.posts("Open for entries")[0])
