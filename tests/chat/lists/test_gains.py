"""A leaderboard's gains, which are those of the awards, and its menus on other kinds of board."""

from tests.chat.lists.test_groups import listed, names, new_group, pick, rows
from tests.chat.papers.test_awards import awards
from tests.world import DAY, private, text


def gains(shown):
    """Each name with its rank and gain."""
    return {row.split()[-1]: tuple(row.split()[:2]) for row in rows(shown)}


async def test_decay_is_no_loss_and_a_corrected_game_is_followed(club, world):
    await club.load("Name,Rating\nIda,1800\nJon,1800\n")
    await club.load("2026-01-02,Ida,Jon,1-0\n")
    before = gains(await listed(club, "This year", "By rating gained"))
    won = club.ratings()["Ida"]
    await club.correct("league settings", decay=8.0, decay_days=30)
    await world.restart(away=60 * DAY)
    assert club.ratings()["Ida"] < won
    assert gains(await listed(club, "This year", "By rating gained")) == before
    assert before["Ida"] == ("1", f"+{won - 1800:.0f}")
    await club.correct("game void", game=1)
    assert "No rated game" in text(await listed(club, "This year", "By rating gained"))


async def test_a_first_fide_rating_is_no_gain_and_a_pending_month_is_named(club):
    await club.organise("league create", name="Club", preset="fide")
    await club.correct("league settings", first_rating=True)
    await club.load("Name,Rating,K\n" + "".join(f"P{n},1800,20\n" for n in range(5)))
    await club.load("".join(f"2026-01-0{n + 1},Ida,P{n},½-½\n" for n in range(5)) + "2026-03-02,P0,P1,1-0\n")
    shown = await listed(club, "This year", "By rating gained")
    assert club.ratings()["Ida"] == 1800 and names(shown)[-1] == "Ida"
    found = gains(shown)
    assert (found["Ida"], found["P0"], found["P1"][1]) == (("–", "–"), ("1", "+10"), "−10")
    assert "with what is pending" in text(shown) and "once a player has a rating" in text(shown)
    assert "Pending changes don't count yet." in await awards(club)


async def test_the_most_improved_leads_the_list_by_gain_where_first_ratings_leap(club):
    await club.organise("league create", name="Club", system="glicko2", period="game")
    games = [
        f"2025-03-{day:02},Ida,Jon,{int(day % 2 or day > 24)}-{int(not day % 2 and day < 25)}"
        for day in range(1, 29)
    ]
    await club.load("\n".join([*games, "2025-04-01,Kai,Jon,1-0"]))
    shown = await listed(club, "Last year", "By rating gained")
    found = gains(shown)
    assert found["Kai"] == ("–", "–") and found["Ida"][0] == "1" and "no longer provisional" in text(shown)
    assert f"Most improved Ida · {found['Ida'][1]}" in await awards(club)


async def test_a_group_by_rating_goes_by_the_rating_before_the_first_game(club, world):
    await club.load("2025-01-05,Ida,Jon,1-0\n")
    await club.correct("player rating", player="Ida", points=400.0)
    await world.wait(DAY)
    await club.load("2026-03-11,Ida,Jon,1-0\n")
    await new_group(club, "U1600", "rating", under="1600")
    assert names(await listed(club, "U1600", "This year")) == ["Jon"]


async def test_a_choice_on_a_live_board_is_private_and_follows_to_doubles_and_universal(club, world):
    await club.organise("league create", name="Pong", preset="table-tennis")
    await club.load("Name,Group\nIda,Sales\nJon,\nKai,\nLea,Sales\n")
    await club.load("date,first,second,result\n2026-03-01,Ida,Jon,3-1\n2026-03-02,Kai & Lea,Ida & Jon,3-0\n")
    await club.organise("league board", league="Pong")
    await world.wait(60)
    live = club.posts("Live")[-1]
    shown = await pick(club, club.ben, live, "Sales", "By rating gained")
    assert private(shown) and gains(shown) == {"Ida": ("1", "+20")}
    assert text(club.posts("Live")[-1]) == text(live)
    assert gains(await club.press(club.ben, shown, "Doubles")) == {"Lea": ("1", "+20"), "Ida": ("2", "−20")}
    assert sorted(names(await listed(club, "Sales", league="universal"))) == ["Ida", "Lea"]
