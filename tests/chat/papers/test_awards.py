"""/league awards, as an organiser uses it."""

from tests.chat.lists.test_groups import new_group
from tests.ladder import Ladder
from tests.reference import elo
from tests.season import Season
from tests.world import buttons, controls, message_of, private, text

GAMES = [(f"2025-03-{day:02}", "Ida", "Jon", int(day < 12)) for day in range(1, 13)]
FILE = "".join(f"{day},{first},{second},{score}-{1 - score}\n" for day, first, second, score in GAMES)


async def awards(club, **options):
    return " ".join(text(await club.organise("league awards", **options)).split())


async def test_a_years_awards_are_seen_first_and_then_posted(club):
    await club.load("Name,Group\nIda,\nJon,Juniors\nKai,Seniors\n")
    await club.load(FILE)
    before, end = ({name: round(r) for name, r in elo(games).items()} for games in (GAMES[:-1], GAMES))
    shown = await club.organise("league awards")
    assert private(shown) and not club.posts("the awards of 2025")
    done = await club.press(club.olga, shown, "Post in this channel")
    (post,) = club.posts("the awards of 2025")
    found = " ".join(text(post).split())
    assert not buttons(post) and not buttons(done) and "Provisional:" not in found
    for line in (
        f"Champion Ida · {end['Ida']}",
        f"Most improved Ida · +{end['Ida'] - 1500}",
        "Most active (shared) Ida · 12 games Jon · 12 games",
        f"Jon ({before['Jon']}) beat Ida ({before['Ida']}) in game #12",
        "Longest streak Ida · 11 wins",
        f"Best of each group Juniors: Jon · {end['Jon']}",
        "Seniors: Not awarded. No member played 10 rated games.",
    ):
        assert line in found
    await club.correct("player forget", player="Ida")
    assert f"Champion Jon · {end['Jon']}" in await awards(club)


async def test_a_running_year_is_provisional_and_a_past_ranking_has_its_own_games(club):
    await club.load(FILE)
    await club.correct("league reset", name="Old", ratings="pull")
    await club.play(club.anna, club.ben)
    found = await awards(club)
    assert "Provisional: 2026 isn't over yet." in found
    assert "Champion Not awarded. Nobody played 10 rated games." in found
    found = await awards(club, ranking="old")
    assert "Champion Ida" in found and "final board" in found and "12 rated games" in found
    for options, refusal in [
        ({"year": 2024}, "no rated game in 2024"),
        ({"year": 2027}, "hasn't begun"),
        ({"ranking": "New"}, "no past ranking “New”"),
        ({"year": 2025, "ranking": "Old"}, "only one"),
    ]:
        assert refusal in await awards(club, **options)


async def test_a_seasons_champion_leads_its_table_and_other_games_do_not_count(club):
    season = await Season.start(club, [club.anna, club.ben, club.cem, club.dora], format="round_robin")
    await club.load("Name,Group\nCem,Juniors\n")
    assert "No result is in yet" in await awards(club, season="Season 1")
    order = ["Dora", "Cem", "Ben", "Anna"]
    for round in (1, 2, 3):
        for pair in season.pairs(round):
            await season.play(*sorted(pair, key=order.index))
        if round < 3 and not season.pairs(round + 1):
            await club.correct("season round")
    await club.load("2026-03-10,Anna,Xia,1-0\n")
    found = await awards(club, season="Season 1")
    assert "Champion Dora · 3 points" in found and "Most improved Dora" in found
    assert "Anna · 3 games" in found and "6 rated games" in found and "Juniors: Cem · Place 2" in found


async def test_a_knockouts_champion_won_its_final(club):
    season = await Season.start(club, [club.anna, club.ben], format="knockout")
    await season.play("Ben", "Anna")
    assert "Champion Ben · " in await awards(club, season="Season 1")


async def test_groups_before_playoffs_have_no_champion(club):
    await Season.start(club, [club.anna, club.ben, club.cem, club.dora], playoffs=2)
    assert "The playoffs haven't been drawn." in await awards(club, season="Season 1")


async def test_an_age_group_has_no_award_in_a_year_that_would_tell_a_birth_year(club):
    await club.load("Name,Born\nIda,1970\nJon,2012\n")
    await new_group(club, "U18", "age", under="18")
    await club.load(FILE.replace("2025", "2023") + FILE)
    assert "U18: Jon" in await awards(club, year=2025)
    assert "U18: Not awarded. Age groups go back" in await awards(club, year=2023)


async def test_playoffs_have_no_champion_until_their_final_is_decided(club):
    four = [club.anna, club.ben, club.cem, club.dora]
    season = await Season.start(club, four, format="swiss", rounds=1, playoffs=4)
    for pair in season.pairs(1):
        await season.play(*pair)
    await club.correct("season round")
    for pair in season.pairs(2):
        await season.play(*pair)
        assert "Champion Not awarded. The final hasn't been decided." in await awards(club, season="Season 1")
    if not season.pairs(3):
        await club.correct("season round")
    ((loser, winner),) = season.pairs(3)
    await season.play(winner, loser)
    await club.correct("season close")
    assert f"Champion {winner} · winner" in await awards(club, season="Season 1")


async def test_a_team_seasons_champion_is_a_team(club):
    await club.organise("season create", name="Cup", boards=2)
    for team in "AB":
        await club.organise("season enter", players=f"{team}one, {team}two", team=f"Team {team}", new=True)
    await club.correct("season start")
    await club.correct("season forfeit", player="Team A")
    assert "Champion Team B · 2 MP · 2 BP" in await awards(club, season="Cup")


async def test_a_ladders_champion_is_at_its_top_whoever_won_most(club):
    four = [club.anna, club.ben, club.cem, club.dora]
    ladder = await Ladder.start(club, four, reach=2)
    await ladder.climb("Dora", "Ben")
    assert "Champion Anna" in await awards(club, season="Pyramide")
    await ladder.climb("Dora", "Anna")
    assert "Champion Dora · 2 wins" in await awards(club, season="Pyramide")


async def test_fifty_groups_fit_on_the_card(club):
    await club.load("Name,Group\n" + "".join(f"Player {n},Department {n:02}\n" for n in range(50)))
    pairs = [f"Player {n},Player {n + 1}" for n in range(0, 40, 2)]
    await club.load("".join(f"2025-03-{day:02},{pair},1-0\n" for day in range(1, 11) for pair in pairs))
    shown = await club.organise("league awards")
    assert not message_of(shown).attachments and "Department 39: Player 39 · " in text(shown)
    assert "Department 47 and 2 more: Not awarded. No member played 10" in text(shown)


async def test_a_double_tap_posts_the_awards_once(club):
    await club.load(FILE)
    shown = await club.organise("league awards")
    presses = [club.send_press(club.olga, shown, controls(shown)[0]["custom_id"]) for _ in range(2)]
    await club.env.settle()
    assert len(club.posts("the awards of 2025")) == 1 and "pressed that already" in text(presses[1])
