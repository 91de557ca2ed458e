import pytest

from tests.reference import elo
from tests.world import DAY, buttons, text


async def cap_preview(club, cap):
    form = await club.choose(club.olga, await club.organise("league settings"), "Change", "pair_cap")
    return await club.olga.submit_modal(form, {"pair_cap": str(cap)})


async def set_cap(club, cap):
    await club.press(club.olga, await cap_preview(club, cap), "Apply")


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
    await club.press(
        club.olga, await club.press(club.olga, await cap_preview(club, 1), "All games instead"), "Apply"
    )
    assert club.ratings() == after_wins(2)
    await club.press(
        club.olga, await club.press(club.olga, await cap_preview(club, 0), "All games instead"), "Apply"
    )
    assert club.ratings() == after_wins(5)
    assert not await world.wrong_ratings()


async def test_a_series_is_rated_to_its_end(club):
    await club.organise("league create", name="Ladder")
    await set_cap(club, 1)
    form = await club.choose(club.olga, await club.organise("league settings"), "Change", "best_of")
    shown = await club.olga.submit_modal(form, {"best_of": "3"})
    if "Apply" in buttons(shown):
        await club.press(club.olga, shown, "Apply")
    await club.report(club.ben, club.anna, "lost")
    for _ in range(2):
        question = await club.report(club.ben, club.anna, "lost")
        await club.press(club.ben, question, buttons(question)[0])
    assert club.sql("SELECT series, capped FROM games ORDER BY number") == [(3, 0), (3, 0), (3, 1)]


async def test_an_import_doesnt_call_capped_games_rated(club):
    await club.organise("league create", name="Ladder")
    await set_cap(club, 1)
    shown = text(await club.upload("date,white,black,result\n" + "2026-03-10,Xia,Yuri,1-0\n" * 3))
    assert "1 new rated game\n" in shown and "2 games are past the daily cap" in shown
