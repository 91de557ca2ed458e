"""Changing a league's system, and changing it back."""

import pytest

from bot.ratings.registry import SYSTEMS
from tests.chat.leagues.test_systems import home_wins
from tests.world import DAY, HOUR, text

GAMES = "".join(
    f"2026-0{1 + n % 2}-{1 + n:02},Xia,{'Yuri' if n % 3 else 'Zoe'},{'1-0' if n % 5 else '0-1'}\n"
    for n in range(20)
)


@pytest.mark.parametrize("system", sorted(set(SYSTEMS) - {"elo"}))
async def test_switching_there_and_back_gives_the_same_ratings(club, system):
    await club.organise("league create", name="Blitz", period="week", k=64.0, start=1200.0)
    await club.correct("league settings", floor=1150.0, newcomer_k=80.0, cap_400=True, advantage=30.0)
    await club.correct("league settings", split_matches=True)
    await club.load(GAMES)
    ratings, settings = club.ratings(), text(await club.organise("league settings"))
    await club.correct("league settings", system=system)
    assert club.ratings() != ratings
    await club.correct("league settings", system="elo")
    assert (club.ratings(), text(await club.organise("league settings"))) == (ratings, settings)


async def test_preview_names_what_the_new_system_lacks_and_what_comes_back(club):
    await club.organise("league create", name="Blitz", period="month", k=24.0, start=1200.0)
    await club.correct("league settings", floor=1000.0)
    preview = await club.organise("league settings", system="lichess")
    for line in (
        "K: 24 → not in this system",
        "Rating floor: 1000 → not in",
        "once a month → after each game",
    ):
        assert line in text(preview)
    await club.press(club.olga, preview, "Apply")
    assert "Start rating: 1200" in text(await club.organise("league settings"))
    back = text(await club.organise("league settings", system="elo"))
    assert "K: 24" in back and "Rating floor: 1000" in back and "after each game → once a month" in back


async def test_dated_rules_come_back_after_two_switches_and_a_new_time_zone(club, world):
    await club.play(club.anna, club.ben)
    await world.wait(HOUR)
    await club.correct("league settings", k=10.0)
    await world.wait(HOUR)
    await club.play(club.cem, club.dora)
    assert club.ratings() == {"Anna": 1520, "Ben": 1480, "Cem": 1505, "Dora": 1495}
    preview = await club.organise("league settings", system="glicko")
    assert "no longer apply:\n• From 10 Mar 2026: K: 20 (10 once a player has reached 2400) → 10" in text(
        preview
    )
    await club.press(club.olga, preview, "Apply")
    await club.correct("league settings", system="fide")
    await world.restart(away=DAY)
    await club.organise("league setup", time_zone="Asia/Tokyo")
    await club.correct("league settings", system="elo")
    assert club.ratings() == {"Anna": 1520, "Ben": 1480, "Cem": 1505, "Dora": 1495}


async def test_setting_given_with_the_switch_back_wins(club):
    await club.organise("league create", name="Blitz", k=24.0, start=1200.0)
    await club.play(club.anna, club.ben)
    await club.correct("league settings", system="openskill")
    await club.correct("league settings", system="elo", k=10.0)
    assert club.ratings() == {"Anna": 1205, "Ben": 1195}


async def test_switch_offered_by_compare_reverts_nothing_else_and_can_be_taken_back(club):
    await club.organise("league create", name="Blitz", k=64.0, start=1200.0)
    await club.load(home_wins(600))
    before, offer = club.ratings(), await club.organise("league compare")
    await club.organise("league settings", name="Rapid", confirmation="none")
    await club.press(club.olga, await club.press(club.olga, offer, "Preview the switch"), "Apply")
    settings = text(await club.organise("league settings"))
    assert "Rapid" in settings and "not needed" in settings and club.ratings() != before
    await club.correct("league settings", system="elo")
    assert club.ratings() == before


async def test_waiting_preview_changes_only_what_it_was_asked_to(club):
    await club.play(club.anna, club.ben)
    waiting = await club.organise("league settings", k=10.0)
    await club.correct("league settings", floor=1400.0, inactive_days=7)
    await club.press(club.olga, waiting, "Apply")
    settings = text(await club.organise("league settings"))
    assert "K: 10" in settings and "Rating floor: 1400" in settings and "after 7 days" in settings


async def test_system_without_teams_is_refused_during_a_season_of_teams(club):
    await club.organise("season create", name="Doubles", team_size=2)
    assert "only games of one against one" in text(await club.organise("league settings", system="glicko"))


async def test_whoever_fide_has_as_unrated_is_a_newcomer_in_elo_and_unrated_again_afterwards(club):
    await club.organise("league create", name="Blitz", preset="fide", start=0.0)
    await club.load("name,rating\nXia,0\nYuri,1500\n", "players.csv")
    await club.load("2026-01-05,Xia,Yuri,1-0\n2026-01-06,Zoe,Wim,1-0\n")
    before = club.ratings()
    await club.correct("league settings", system="elo")
    assert club.ratings() == {"Xia": 1520, "Yuri": 1480, "Zoe": 1520, "Wim": 1480}
    for command in ("profile", "history"):
        assert "Xia" in text(await club.run(club.anna, command, player="Xia"))
    await club.correct("league settings", system="fide")
    assert club.ratings() == before
    await club.correct("player rating", player="Zoe", rating=0.0)
    assert "later set to 0" in text(await club.organise("league settings", system="elo"))


async def test_a_preview_says_when_the_scale_changes(club):
    await club.play(club.anna, club.ben)
    assert "another scale" in text(await club.organise("league settings", system="openskill"))
    assert "another scale" not in text(await club.organise("league settings", system="margin"))
