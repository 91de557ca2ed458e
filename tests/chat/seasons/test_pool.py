"""Joining a season on boards alone, the draft, and substitutes."""

import json

from tests.pool_season import RATINGS, PoolSeason
from tests.world import Server, buttons, download, text

DAY = 24 * 3600


def pinged(message):
    return sorted(user.name for user in message.mentions)


def squads(club):
    query = "SELECT e.name, p.name FROM entrants e, json_each(e.players) j JOIN players p ON p.id = j.value"
    found = {}
    for team, player in club.sql(f"{query} ORDER BY e.id, j.key"):
        found.setdefault(team, []).append(player)
    return found


async def test_draft_does_what_its_preview_shows_and_tells_each_player(club):
    season = await PoolSeason.open(club)
    assert "in Season 1 already" in text(await season.press("Ada", season.card, "Join"))
    card = await club.press(club.anna, season.card, "Join as a substitute")
    assert "Joined alone: 6" in text(card) and "Substitutes: 1\nAnna" in text(card)
    preview = await club.organise("season start")
    assert "Badgers · mean 1700\nAda, Ed\nBears · mean 1700\nBo, Di" in text(preview)
    await club.press(club.anna, card, "Leave")
    preview = await club.press(club.olga, preview, "Apply")
    assert "has changed" in text(preview) and "Substitutes: 2\nCy (1950) · Flo (1450)" in text(preview)
    assert squads(club) == {}
    await club.press(club.olga, preview, "Apply")
    assert squads(club) == {"Badgers": ["Ada", "Ed"], "Bears": ["Bo", "Di"]}
    (team,) = club.posts("Board 1: Ada · captain\nBoard 2: Ed")
    assert pinged(team) == ["Ada", "Ed"] and pinged(*club.posts("you are asked here")) == ["Cy", "Flo"]
    assert "Only the team's captain" in text(await season.press("Ed", team, "Rename the team"))
    for name, answer in (("bears", "Choose another name"), ("Rooks", "Rooks")):
        form = await season.press("Ada", team, "Rename the team")
        assert answer in text(await season.members["Ada"].submit_modal(form, {"team": name}))
    assert list(squads(club)) == ["Rooks", "Bears"]


async def test_organiser_chooses_how_many_teams_join_the_entered_squads(club):
    season = await PoolSeason.open(club, {"Ada": 2000})
    assert "Players still needed: 3" in text(await club.organise("season start"))
    form = await club.press(club.anna, season.card, "Enter a team")
    await club.anna.submit_modal(form, {"team": "Badgers", "mates": [club.cem, club.ben]})
    assert "with the team Badgers" in text(await club.press(club.ben, season.card, "Join"))
    assert "for the draft" in text(
        await club.organise("season enter", players="Uma, Vic, Wim, Xia", new=True)
    )
    await club.correct("season withdraw", player="Xia")
    preview = await club.organise("season start")
    assert "Substitutes: 2" in text(preview)
    await club.press(club.olga, await club.choose(club.olga, preview, "Another number", "2"), "Apply")
    found = squads(club)
    assert found.pop("Badgers") == ["Anna", "Cem", "Ben"] and list(found) == ["Bears", "Bison"]
    assert sorted(name for squad in found.values() for name in squad) == ["Ada", "Uma", "Vic", "Wim"]


async def test_first_suitable_taker_plays_on_the_absent_players_board(club, world):
    season = await PoolSeason.start(club)
    await season.away("Ada", 2)
    await club.correct("season round")
    assert season.seated(2) == [{None, "Bo"}, {"Ed", "Di"}]
    await world.restart()
    (call,) = season.calls()
    assert pinged(call) == ["Cy", "Flo"] and "rated up to 2100" in text(call)
    assert "Only a substitute" in text(await season.press("Di", call, "I'll play"))
    take = call.components[0].children[0].custom_id
    answers = [club.send_press(season.members[name], call, take) for name in ("Cy", "Flo")]
    await club.env.settle()
    (taker,) = season.seated(2)[0] - {"Bo"}
    assert all(f"{taker} plays board 1 for Badgers." in text(one) for one in answers)
    assert "you are a reserve" in text(await season.away("Ada"))
    assert season.seated(2)[0] == {taker, "Bo"}
    await season.play(taker, "Bo")
    assert club.ratings()[taker] > RATINGS[taker] and club.ratings()["Ada"] == RATINGS["Ada"]
    await world.wait(60)
    assert not buttons(*club.posts(f"{taker} plays board 1"))


async def test_call_widens_and_follows_a_taker_who_backs_out_and_the_owner_who_returns(club, world):
    season = await PoolSeason.start(club)
    await season.away("Ed", 1)
    (call,) = season.calls()
    assert pinged(call) == ["Flo"]
    assert "up to 1550, and yours is 1950" in text(await season.press("Cy", call, "I'll play"))
    await world.wait(DAY + 60)
    (call,) = season.calls()
    assert pinged(call) == ["Cy", "Flo"]
    taken = await season.press("Flo", call, "I'll play")
    assert "isn't your fixture" in text(await season.press("Cy", taken, "Give the board back"))
    await season.press("Flo", taken, "Give the board back")
    (call,) = season.calls()
    assert pinged(call) == ["Cy"] and "Any substitute" in text(call)
    assert "marked as away" in text(await season.press("Flo", call, "I'll play"))
    assert "a board in round 1 again" in text(await season.away("Ed"))
    await world.wait(60)
    assert season.seated(1)[1] == {"Ed", "Di"} and not season.calls()


async def test_seat_that_nobody_takes_is_forfeited_at_the_deadline(club, world):
    season = await PoolSeason.start(club, automatic=True)
    await season.away("Ed", 1)
    await season.play("Bo", "Ada")
    assert ("Bears", "2") not in await season.table()
    await world.wait(8 * DAY)
    assert (await season.table())[0] == ("Bears", "2") and club.posts("Board 2 of Badgers stayed empty")
    assert season.seated(2) == [{"Ada", "Bo"}, {"Ed", "Di"}] and not club.posts("needs an organiser")


async def test_reserve_plays_before_the_pool_is_asked(club):
    season = await PoolSeason.start(club)
    await club.organise("season enter", team="Badgers", players="Ada, Ed, Flo")
    await season.away("Ed", 1)
    assert season.seated(1)[1] == {"Flo", "Di"} and not season.calls()
    await season.press("Di", await club.run(season.members["Di"], "fixtures"), "Claim a forfeit")
    assert "has claimed a forfeit" in text(await season.away("Flo", 1))
    assert season.seated(1)[1] == {"Flo", "Di"}


async def test_late_substitute_is_exported_merged_and_forgotten(club, world):
    season = await PoolSeason.start(club)
    season.members["Anna"] = club.anna
    await club.press(club.anna, *club.posts("Under way"), "Join as a substitute")
    await season.away("Anna", 2)
    data = json.loads(await download(await club.run(club.anna, "me export")))
    assert data["seasons"] == [{"season": "Season 1", "without_team": "substitute", "rounds_away": [2]}]
    assert "Both are in" in text(await club.organise("player merge", player="Anna", into="Ada"))
    await club.organise("player add", name="Xia")
    await club.correct("player merge", player="Anna", into="Xia")
    await season.away("Ed", 1)
    await season.press("Anna", *season.calls(), "I'll play")
    assert season.seated(1)[1] == {"Xia", "Di"}
    await club.correct("player forget", player="Xia")
    await world.wait(60)
    assert season.seated(1)[1] == {None, "Di"} and pinged(*season.calls()) == ["Flo"]
    assert club.sql("SELECT count(*) FROM attendance WHERE away = '[2]'") == [(0,)]


async def test_substitute_who_leaves_frees_the_board_and_the_rest_stay_for_the_next_season(club, world):
    season = await PoolSeason.start(club)
    await season.away("Ed", 1)
    await season.press("Flo", *season.calls(), "I'll play")
    preview = await season.press("Flo", *club.posts("Under way"), "Leave")
    assert "board 2 needs another player" in text(preview)
    await season.press("Flo", preview, "Apply")
    await world.wait(60)
    assert pinged(*season.calls()) == ["Cy"]
    await club.correct("season close")
    preview = await club.press(club.olga, *club.posts("The podium"), "Start the next season")
    await club.press(club.olga, preview, "Apply")
    assert "Joined alone: 1\nCy" in text(*club.posts("Open for entries")) and not season.calls()


async def test_parting_takes_the_place_in_the_pool_and_the_board_along(club):
    season = await PoolSeason.start(club)
    await club.organise("player add", name="Kim", rating=1400.0)
    season.members["Kim"] = club.member("Kim")
    await season.press("Kim", *club.posts("Under way"), "Join as a substitute")
    await season.away("Ed", 1)
    await season.press("Kim", *season.calls(), "I'll play")
    await season.play("Kim", "Di")
    await club.correct("player link", player="Kim", undo=True)
    ((own,),) = club.sql("SELECT id FROM players WHERE user = ?", season.members["Kim"].id)
    assert club.sql("SELECT player FROM attendance ORDER BY joined DESC LIMIT 1") == [(own,)]
    assert club.ratings()["Kim"] == 1400 and "Kim" not in season.seated(1)[1]
    assert club.sql("SELECT count(*) FROM fixtures, json_each(players) WHERE game AND value = ?", own) == [
        (1,)
    ]


async def test_sixty_who_are_entered_at_once_make_eight_teams_and_a_pool(club):
    await club.organise("season create", name="Season 1", boards=6, format="swiss", rounds=5)
    names = [f"Guest {number}" for number in range(60)]
    await club.organise("season enter", players=", ".join([*names, names[0]]), new=True)
    preview = await club.organise("season start")
    assert "Substitutes: 12" in text(preview)
    await club.press(club.olga, preview, "Apply")
    assert [len(squad) for squad in squads(club).values()] == [6] * 8


async def test_pool_and_absences_move_with_the_club(club, world):
    season = await PoolSeason.start(club)
    await season.away("Ed", 1, 2)
    there = Server(world, "New home")
    await world.env.settle()
    await there.load(await club.export("json"), "club.json")
    for query in ("player, offer, joined, away FROM attendance", "fixture, entrant, ceiling FROM vacancies"):
        old, new = (one.sql(f"SELECT {query} WHERE club = ?", one.guild.id) for one in (club, there))
        assert new == old != []


async def test_a_captain_is_not_asked_for_results_while_only_an_empty_seat_is_open(club):
    season = await PoolSeason.start(club)
    await season.away("Ed", 1)
    assert "Enter the results" in buttons(await club.run(season.members["Ada"], "fixtures"))
    await season.play("Ada", "Bo")
    card = await club.run(season.members["Ada"], "fixtures")
    assert "Line-up" in buttons(card) and "Enter the results" not in buttons(card)
