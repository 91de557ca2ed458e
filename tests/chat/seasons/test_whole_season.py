import pytest

from tests.reference import elo
from tests.season import Season
from tests.world import DAY, text


@pytest.mark.long
async def test_forty_members_in_four_divisions_into_the_next_season(club, world):
    """The higher number always wins, so every division ends upside down."""
    members = [club.member(f"P{number:02}") for number in range(40)]
    await club.organise("league create", name="League")
    season = await Season.start(club, members, divisions=4, days=2)
    games, late = [], None
    for round in range(1, 10):
        for pair in season.pairs(round):
            loser, winner = sorted(pair)
            if round >= 5 and "P15" in pair:
                continue
            if (round, late) == (3, None):
                late = (len(games), winner, loser)
                continue
            if round == 2 and pair == season.pairs(2)[0]:
                wrong = await season.report(loser)
                await club.dispute(season.members[winner], wrong)
                form = await club.press(club.olga, wrong, "Amend")
                await club.press(
                    club.olga,
                    await club.olga.submit_modal(form, {"result": f"{winner} beat {loser}"}),
                    "Apply",
                )
            else:
                await season.play(winner, loser)
            games.append((round, winner, loser, 1))
        await (world.restart(away=2 * DAY) if round == 6 else world.wait(2 * DAY))
        if round == 3:
            await world.wait(DAY)
            assert "overdue" in text(await club.organise("season overdue"))
            await season.play(*late[1:], date="yesterday")
            games.append((round, *late[1:], 1))
        if round == 4:
            await club.correct("season withdraw", player="P15")
        if round < 9:
            await club.correct("season round")

    assert len(games) == 4 * 45 - 5 and club.statuses() == ["counted"] * len(games)
    starts = {member.name: 2000 - 10 * index for index, member in enumerate(members)}
    assert club.ratings() == pytest.approx(elo(games, starts=starts))
    assert await season.table(division=1) == [(f"P{number:02}", str(number)) for number in range(9, -1, -1)]
    assert club.posts("All games are settled")
    await club.correct("season close")
    (podium,) = club.posts("The podium of Season 1")
    assert "Division 4\n`1` P39 · 9 points\n`2` P38 · 8 points" in text(podium)

    await club.press(club.olga, await club.press(club.olga, podium, "Start the next season"), "Apply")
    await club.correct("season start")
    tables = [{name for name, _ in await season.table(division=number)} for number in range(1, 5)]
    assert tables[0] == {f"P{number:02}" for number in (*range(2, 10), 18, 19)}
    assert tables[3] == {f"P{number:02}" for number in (20, 21, *range(30, 38))}
    assert sum(map(len, tables)) == 39 and not any("P15" in table for table in tables)
    assert (await season.table(season="Season 1", division=1))[0] == ("P09", "9")
