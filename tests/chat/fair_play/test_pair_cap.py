import pytest

from tests.reference import elo
from tests.world import DAY, text


async def set_cap(club, cap):
    form = await club.choose(club.olga, await club.organise("league settings"), "Change", "pair_cap")
    await club.press(club.olga, await club.olga.submit_modal(form, {"pair_cap": str(cap)}), "Apply")


def after_wins(count):
    return pytest.approx(elo([("2025-01-01", "Anna", "Ben", 1)] * count))


async def test_the_cap_follows_the_record(club, world):
    await club.organise("league create", name="Ladder")
    await set_cap(club, 2)
    for _ in range(4):
        card = await club.rematch(club.ben, club.anna, "lost")
    assert "Unrated: this league rates 2 games a day" in text(card)
    assert club.statuses() == ["counted"] * 4
    assert club.ratings() == after_wins(2)
    await club.correct("game void", game=1)
    assert "Ratings:" in text(club.posts("Game #3 ·")[0])
    assert "Unrated" in text(club.posts("Game #4 ·")[0])
    assert club.ratings() == after_wins(2)
    await club.correct("game restore", game=1)
    assert "Unrated" in text(club.posts("Game #3 ·")[0])
    await world.wait(DAY)
    await club.rematch(club.ben, club.anna, "lost")
    assert club.ratings() == after_wins(3)
    await club.correct("game amend", game=4, date="today")
    assert club.ratings() == after_wins(4)
    await set_cap(club, 0)
    await club.correct("game amend", game=1, result="Anna beat Ben 2-0")
    assert club.ratings() == after_wins(4)
    assert not await world.wrong_ratings()
