"""Ending a ranking: its final board, titles, placement games, repeating and undoing."""

from datetime import date

import pytest

from bot.model.league import Repeat
from tests.chat.leagues.test_live import holders
from tests.reference import elo
from tests.season import Season
from tests.world import buttons, controls, table, text

DAY = 86400


async def three_games(club):
    await club.play(club.anna, club.ben)
    await club.play(club.anna, club.cem)
    await club.play(club.ben, club.cem)


async def archive(club, name):
    board = await club.run(club.anna, "leaderboard")
    (menu,) = (one for one in controls(board) if ":past_ranking:" in one.get("custom_id", ""))
    value = next(one["value"] for one in menu["options"] if one["label"] == name)
    return await club.choose(club.anna, board, "Past rankings", value)


async def profile(club, member):
    return text(await club.run(member, "profile"))


async def test_a_correction_before_a_reset_reaches_ratings_archive_and_titles(club, world):
    await three_games(club)
    a, b, c = (member.name for member in (club.anna, club.ben, club.cem))
    preview = await club.organise("league reset", name="Spring", ratings="pull")
    assert f"🥇 {a} 1539" in text(preview) and f"{a} 1539 → 1526" in text(preview)
    await club.press(club.olga, preview, "Apply")
    await world.wait(60)
    assert "+/−" not in await club.board() and "Place 1 in Spring" in await profile(club, club.anna)
    assert "corrected" not in text(await archive(club, "Spring"))
    await club.play(club.cem, club.dora)
    assert "When “Spring” ended: 1461 → 1474" in text(await club.run(club.cem, "explain"))
    assert "Won/drawn/lost: 1/0/0" in await profile(club, club.cem)

    await club.correct("game amend", game=1, result=f"{b} beat {a}")
    await world.wait(60)
    final = elo([(0, b, a, 1), (0, a, c, 1), (0, b, c, 1)])
    pulled = {name: rating + (1500 - rating) / 3 for name, rating in final.items()}
    assert club.ratings() == pytest.approx(elo([(0, c, club.dora.name, 1)], starts=pulled))
    (posted,) = club.posts("the final board of Spring")
    for shown in (posted, await archive(club, "Spring")):
        assert f"1 {final[b]:.0f} {b}" in table(shown) and "This board was corrected" in text(shown)
    assert "Place 1 in Spring (board corrected)" in await profile(club, club.ben)
    assert "Place 2 in Spring" in await profile(club, club.anna)
    assert f"Spring,2026-03-10,1,{b}," in (await club.export("csv", what="rankings")).decode()
    assert await world.wrong_ratings() == []


async def test_undoing_a_reset_equals_never_having_made_it(club, world):
    await three_games(club)
    before = club.ratings()
    await club.correct("league reset", ratings="reset")
    await world.wait(60)
    board = await club.board()
    assert f"– 1500? {club.anna.name} 0/1" in board and "+/−" not in board
    assert "nothing to end" in text(await club.organise("league reset"))
    await club.correct("league reset", undo=True)
    await world.wait(60)
    assert club.ratings() == before and "Titles" not in await profile(club, club.anna)
    assert not club.posts("the final board") and await world.wrong_ratings() == []
    assert "nothing to undo" in text(await club.organise("league reset", undo=True))


async def test_a_monthly_reset_keeps_its_midnight_through_an_outage(club, world):
    await club.organise("league setup", time_zone="Asia/Tokyo")
    await three_games(club)
    preview = await club.organise("league reset", repeat="monthly", ratings="pull")
    assert "ends after 31 Mar 2026" in text(preview)
    await club.press(club.olga, preview, "Apply")
    await world.restart(away=90 * DAY)
    await world.wait(60)
    (posted,) = club.posts("the final board")
    assert "March 2026" in text(posted) and "until 31 Mar 2026" in text(posted)
    # April and May had no game, so the ratings were pulled once.
    assert round(club.ratings()[club.anna.name]) == 1526
    await club.play(club.anna, club.ben)
    assert "ends after 30 Jun 2026" in await club.board()
    await world.restart(away=22 * DAY + 2 * 3600)
    assert not club.posts("June 2026")
    await world.wait(3700)
    assert club.posts("the final board of June 2026") and await world.wrong_ratings() == []


@pytest.mark.parametrize(
    ("repeat", "day", "last"),
    [
        ("monthly", "2028-02-01", "2028-02-29"),
        ("quarterly", "2026-03-31", "2026-03-31"),
        ("quarterly", "2026-10-01", "2026-12-31"),
        ("yearly", "2026-01-01", "2026-12-31"),
    ],
)
def test_a_repeating_ranking_follows_the_calendar(repeat, day, last):
    assert Repeat(repeat).last_day(date.fromisoformat(day)) == date.fromisoformat(last)


async def test_a_reset_waits_for_the_pending_games_of_a_period(club, world):
    await club.organise("league create", name="Chess", period="month")
    await three_games(club)
    await club.correct("league reset", name="Winter")
    assert "Call off" in text(await club.organise("league reset", undo=True))
    await world.restart(away=22 * DAY)
    await world.wait(60)
    assert f"1 1540 {club.anna.name}" in table(await archive(club, "Winter"))
    assert "+/−" not in await club.board() and not club.posts("a correction")


async def test_a_player_is_unranked_until_their_placement_games_are_played(club):
    await club.organise("league create", name="Ranked", preset="ranked")
    card = await club.choose(club.olga, await club.organise("league settings"), "Change", "placement_games")
    await club.olga.submit_modal(card, {"placement_games": "2"})
    assert "placement 1 of 2" in text(await club.report(club.anna, club.ben))
    await club.play(club.anna, club.cem)
    await club.play(club.anna, club.dora)
    board = await club.run(club.anna, "leaderboard")
    assert "1 player" in text(board) and "Hidden: 2 players in placement" in text(board)
    assert f"{club.cem.name} 1/2" in table(await club.press(club.anna, board, "Show everybody"))
    assert "unranked, placement 1 of 2" in await profile(club, club.cem)
    assert "rank 1 of 1" in await profile(club, club.anna)


async def test_a_suspended_player_leaves_the_leaderboard_and_wins_no_title(club):
    await three_games(club)
    await club.organise("player suspend", player=club.anna.name)
    board = await club.run(club.ben, "leaderboard")
    assert club.anna.name not in text(board) and "Show everybody" not in buttons(board)
    assert club.anna.name not in text(await club.press(club.ben, board, "Find me"))
    await club.correct("league reset", name="Spring")
    await club.organise("player suspend", player=club.anna.name, undo=True)
    assert club.anna.name in await club.board() and "Titles" not in await profile(club, club.anna)
    assert "Place 1 in Spring" in await profile(club, club.ben)


async def test_both_lists_reset_together_and_move_with_the_club(club, world):
    await club.organise("league create", name="Kicker", preset="foosball")
    for name in ("Alf", "Bob", "Cyd", "Dirk"):
        await club.organise("player add", name=name)
    night = await club.paste(club.olga, "Alf - Bob 10-7\nAlf & Bob - Cyd & Dirk 10-4")
    await club.press(club.olga, night, "Apply")
    await club.correct("league reset", name="Spring", ratings="reset")
    assert set(club.ratings(2).values()) == {1500}
    doubles = table(await club.press(club.anna, await archive(club, "Spring"), "Doubles"))
    assert "1 1520 Alf" in doubles and "3 1480 Dirk" in doubles
    await club.correct("player forget", player="Bob")
    other = type(club)(world, "Other")
    await other.load(await club.export("json"), "club.json")
    moved = table(await archive(other, "Spring"))
    assert "1 1520 Alf" in moved and "Bob" not in moved.split() and "corrected" not in moved
    assert await world.wrong_ratings() == []


async def test_a_merge_hands_on_the_title_and_the_digest_leaves_the_reset_out(club, world):
    await three_games(club)
    await club.organise("league settings", digest=True)
    await club.organise("player add", name="Zoe")
    await club.correct("league reset", name="Spring", ratings="pull")
    await club.play(club.cem, club.dora)
    await club.correct("player merge", player=club.anna.name, into="Zoe")
    assert "Place 1 in Spring" in text(await club.run(club.ben, "profile", player="Zoe"))
    await world.restart(away=6 * DAY)
    await world.wait(60)
    gains = text(club.posts("Last week")[0]).split("Biggest gains")[1].split("Most games")[0]
    assert gains.split() == ["Cem", "1474", "→", "1496", "(+22)"]
    assert await world.wrong_ratings() == []


async def test_roles_go_with_a_suspension_and_a_reset_of_the_ratings(club, world):
    await three_games(club)
    role = club.guild.create_role("Champion")
    await club.run(club.guild.add_member(club.owner), "league roles", role=role, rank=1)
    held = []
    for change in (
        lambda: club.organise("player suspend", player="Anna"),
        lambda: club.correct("league reset", ratings="reset"),
        lambda: club.play(club.cem, club.ben),
    ):
        await world.wait(30)
        await change()
        await world.wait(30)
        held.append(holders(club, role))
    assert held == [{"Ben"}, set(), {"Cem"}]


async def test_a_reset_leaves_a_running_season_alone_and_follows_a_new_time_zone(club, world):
    season = await Season.start(club, [club.anna, club.ben, club.cem, club.dora])
    await season.play(*season.pairs(1)[0])
    before = await season.table()
    await club.correct("league reset", name="Spring", ratings="pull")
    assert await season.table() == before
    await world.wait(60)
    await season.play(*season.pairs(1)[1])
    ratings = club.ratings()
    await club.organise("league setup", time_zone="Pacific/Auckland")
    final = text(await archive(club, "Spring"))
    assert "until 11 Mar 2026" in final and "2 players" in final and "corrected" not in final
    assert club.ratings() == ratings and await world.wrong_ratings() == []
