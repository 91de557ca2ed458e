"""The cards of /league health and /league compare, and the charts' axes."""

import asyncio
from datetime import date

import pytest

from bot.charts import canvas, days
from bot.club.leagues.comparing import compare_systems
from bot.ratings.registry import SYSTEMS
from bot.ratings.system import State
from tests.ratings.building import made
from tests.world import text


def games(year, first, second, count):
    return "".join(f"{year}-01-{day:02},{first},{second},1-0\n" for day in range(1, count + 1))


async def test_a_league_in_which_nobody_is_active_has_no_mean(club):
    await club.load(games(2020, "Xia", "Yuri", 3))
    shown = text(await club.organise("league health"))
    assert "Nobody is active" in shown and "Mean" not in shown and "0 of 0" not in shown


@pytest.mark.parametrize("others", ["", games(2026, "Ada", "Bo", 2) + games(2026, "Bo", "Cy", 2)])
async def test_two_who_played_only_each_other_are_named_once(club, others):
    await club.load(games(2026, "Xia", "Yuri", 25) + others)
    shown = text(await club.organise("league health"))
    assert "Xia and Yuri played only each other, 25 times" in shown
    assert "No pair" not in shown and "Yuri met" not in shown and "Ada and Bo" not in shown


async def test_a_comparison_answers_in_a_sentence_and_keeps_its_table(club, world):
    await club.load(games(2026, "Xia", "Yuri", 20) + games(2026, "Yuri", "Zoe", 20))
    answer = await club.organise("league compare")
    assert text(answer).count(".") == 1 and "Coin toss" not in text(answer)
    shown = text(await club.press(club.olga, answer, "Show the table"))
    assert all(label in shown for label in ("Tuned Elo: K ", "Coin toss †", "Glicko-2", "Elo (in use)"))
    assert not {"elo-tuned", "coin", "universal", *SYSTEMS} & set(shown.replace("Score margin", "").split())
    await club.load(games(2025, "Zoe", "Xia", 20))
    await world.wait(3 * 24 * 3600)
    await world.restart()
    assert text(await club.press(club.olga, answer, "Show the table")) == shown


async def test_a_club_has_one_comparison_at_a_time(club, world):
    await club.load(games(2026, "Xia", "Yuri", 20) + games(2026, "Yuri", "Zoe", 20))
    actor = await world.actor(club.guild.id)
    first, second = await asyncio.gather(
        *(compare_systems(actor, None) for _ in "12"), return_exceptions=True
    )
    assert first.comparison.scored == 20 and "running already" in str(second)
    assert (await compare_systems(actor, None)).table > first.table


async def test_an_imported_name_that_goes_on_for_years_makes_an_event_a_year(club):
    for year in (2022, 2023):
        rows = "".join(f"{year}-{month:02}-15,Xia,Yuri,1-0,Friendly\n" for month in (2, 5, 8, 11))
        await club.load("date,white,black,result,event\n" + rows)
    assert club.sql("SELECT count(*) FROM games GROUP BY event") == [(4,), (4,)]


@pytest.mark.parametrize("length", [0, 30, 300, 3000])
def test_every_day_on_a_chart_has_its_year(length):
    first = date(2020, 12, 20).toordinal()
    with canvas.figure() as figure:
        axes = figure.add_subplot()
        days.scale(axes, first, first + length)
        ticks = [
            (date.fromordinal(int(one.get_position()[0])), one.get_text()) for one in axes.get_xticklabels()
        ]
    assert ticks and all(label.endswith(str(day.year)) for day, label in ticks)


@pytest.mark.parametrize("name", ["glicko", "glicko2", "lichess", "openskill", "trueskill"])
def test_a_charts_band_holds_its_line(name):
    low, high = made(name).band(State(12.5, 4))
    assert low <= 12.5 < high
