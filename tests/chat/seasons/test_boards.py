"""The boards of a match: playing, correcting and forfeiting them, and the captain's line-up."""

import pytest

from bot.chat.cards.drawing import draw
from bot.model.stored.subjects import GameCard
from tests.team_season import TeamSeason
from tests.world import DAY, Server, buttons, controls, text

SQUADS = {"Rooks": ["Ada", "Bo", "Cy"], "Pawns": ["Di", "Ed"]}


@pytest.fixture
async def season(club):
    season = await TeamSeason.open(club, SQUADS)
    await club.correct("season start")
    assert season.boards(1) == [("Ada", "Di"), ("Ed", "Bo")]
    return season


async def fixtures(season, name):
    return await season.club.run(season.members[name], "fixtures")


async def seat(club, member, line_up, board, name):
    shown = await club.press(member, line_up, f"Board {board}")
    (menu,) = [one for one in controls(shown) if "options" in one]
    value = next(one["value"] for one in menu["options"] if one["label"] == name)
    return await club.choose(member, shown, "Who plays", value)


def pinged(season, post):
    return {name for name, member in season.members.items() if f"<@{member.id}>" in post.content}


def elo(rating, opponent, score):
    return rating + 40 * (score - 1 / (1 + 10 ** ((opponent - rating) / 400)))


async def test_each_player_sees_their_own_board_and_a_reserve_the_match(season):
    bo, cy = await fixtures(season, "Bo"), await fixtures(season, "Cy")
    assert "Against Ed\nRound 1 of Season 1, Board 2" in text(bo) and "For Rooks against Pawns" in text(bo)
    assert "Ada" not in text(bo) and "Line-up" not in buttons(bo)
    assert "`1` Ada – Di\n`2` Bo – Ed\nReserves: Cy" in text(cy) and "Report" not in buttons(cy)


async def test_correcting_one_board_changes_the_match_the_table_and_two_players_ratings(club, season):
    await season.play("Ada", "Di")
    bo, ed = season.members["Bo"], season.members["Ed"]
    report = await club.press(bo, await club.report(bo, ed), "Round 1 of Season 1, Board 2")
    await club.press(ed, report, "Confirm")
    # Ada, Bo, Di and Ed start at 2000, 1990, 1970 and 1960.
    first = {"Ada": elo(2000, 1970, 1), "Di": elo(1970, 2000, 0)}
    before = first | {"Bo": elo(1990, 1960, 1), "Ed": elo(1960, 1990, 0)}
    assert {name: club.ratings()[name] for name in before} == pytest.approx(before, abs=0.51)
    assert await season.table() == [("Rooks", "2"), ("Pawns", "0")]
    assert "Rooks beat Pawns 2–0" in text(await fixtures(season, "Cy"))

    await club.correct("game amend", game=2, result="Ed beat Bo")
    after = first | {"Bo": elo(1990, 1960, 0), "Ed": elo(1960, 1990, 1)}
    assert {name: club.ratings()[name] for name in after} == pytest.approx(after, abs=0.51)
    assert dict(await season.table()) == {"Rooks": "1", "Pawns": "1"}
    assert "Rooks and Pawns drew 1–1" in text(await fixtures(season, "Cy"))

    await club.correct("game void", game=2)
    assert "Against Ed" in text(await fixtures(season, "Bo"))
    await club.correct("game restore", game=2)
    assert "Rooks and Pawns drew 1–1" in text(await fixtures(season, "Bo"))


async def test_a_new_line_up_tells_its_players_and_ends_what_was_arranged(club, world, season):
    ada, bo = season.members["Ada"], season.members["Bo"]
    old = await fixtures(season, "Bo")
    await club.press(bo, await fixtures(season, "Bo"), "Ask to postpone")
    club.sql("UPDATE fixtures SET time = deadline - 60 WHERE match AND board = 2")
    line_up = await seat(club, ada, await club.press(ada, await fixtures(season, "Ada"), "Line-up"), 2, "Cy")
    await world.wait(1)
    assert season.boards(1) == [("Ada", "Di"), ("Ed", "Cy")] and "Reserves: Bo" in text(line_up)
    assert pinged(season, club.posts("The line-up has changed")[-1]) == {"Bo", "Cy", "Ed"}
    assert club.sql("SELECT outcome FROM requests") == [("pairing_changed",)]
    assert club.sql("SELECT 1 FROM fixtures WHERE time") == []
    assert "This isn't your fixture" in text(await club.press(bo, old, "Report"))

    line_up = await seat(club, ada, line_up, 1, "Cy")
    assert season.boards(1) == [("Cy", "Di"), ("Ed", "Ada")]
    await season.report("Cy")
    assert "its players are fixed" in text(await club.press(ada, line_up, "Board 1"))


async def test_an_empty_seat_forfeits_until_it_is_filled(club, season):
    async def organise(team, name):
        teams = await club.press(club.olga, await club.organise("fixtures"), "Line-ups in Season 1")
        await seat(club, club.olga, await club.choose(club.olga, teams, "Which team", f"1:{team}"), 2, name)
        return text(await fixtures(season, "Cy"))

    await season.play("Ada", "Di")
    assert "Rooks 2–0 Pawns" in await organise(2, "Nobody")
    assert "Rooks 1–0 Pawns" in await organise(1, "Nobody")
    assert "Rooks 1–1 Pawns" in await organise(2, "Ed")
    assert "Against Ed" in await organise(1, "Cy")


async def test_a_captain_cannot_escape_a_claim_after_the_deadline(club, world, season):
    ada = season.members["Ada"]
    line_up = await club.press(ada, await fixtures(season, "Ada"), "Line-up")
    club.sql("UPDATE fixtures SET deadline = published")
    assert "only an organiser can change" in text(await club.press(ada, line_up, "Board 2"))


async def test_a_captains_results_wait_for_their_players_and_for_no_organiser(club, world, season):
    ada = season.members["Ada"]
    form = await club.press(ada, await fixtures(season, "Ada"), "Enter the results")
    assert "Ada - Di \\nEd - Bo " in str(form.modal)
    unfinished = await ada.submit_modal(form, {"games": "Ada - Di 1-0\nEd - Bo "})
    assert "1 game without a result is left out" in text(unfinished) and "Apply" in buttons(unfinished)
    form = await club.press(ada, await fixtures(season, "Ada"), "Enter the results")
    preview = await ada.submit_modal(form, {"games": "Ada - Di 1-0\nEd - Bo 0-1\nCy - Di 1-0"})
    assert "Board 1 · waits for Di" in text(preview) and "Board 2 · waits for Ed" in text(preview)
    await club.press(ada, preview, "Apply")
    await world.wait(1)
    for name in ("Di", "Ed"):
        await club.press(season.members[name], await fixtures(season, name), "Confirm")
    # The friendly is like any line of a member's list.
    assert club.statuses() == ["counted", "counted", "pending"]
    assert await season.table() == [("Rooks", "2"), ("Pawns", "0")]


async def test_a_forfeit_is_for_one_board_or_for_all_that_a_team_has_open(club, season):
    assert "Cy has no open fixture" in text(await club.organise("season forfeit", player="Cy"))
    assert "Board 2: Forfeit win for Bo against Ed" in text(await club.correct("season forfeit", player="Ed"))
    shown = text(await club.correct("season forfeit", player="Rooks"))
    assert "Board 1: Forfeit win for Di against Ada" in shown and "Board 2" not in shown
    assert dict(await season.table()) == {"Rooks": "1", "Pawns": "1"}
    await club.correct("season forfeit", player="Pawns", undo=True)
    assert club.sql("SELECT 1 FROM fixtures WHERE ruling IS NOT NULL") == []


@pytest.mark.parametrize("played", [False, True])
async def test_a_corrected_board_mends_the_bracket_or_asks(club, world, played):
    squads = {team: [f"{team}1", f"{team}2"] for team in "ABCD"}
    season = await TeamSeason.open(club, squads, format="knockout")
    await club.correct("season start")
    await club.press(
        club.olga, await club.paste(club.olga, "A1 - D1 1-0\nD2 - A2 draw\nB1 - C1 1-0\nC2 - B2 0-1"), "Apply"
    )
    await club.correct("season round")
    if played:
        await season.play("A2", "B2")
    await club.correct("game amend", game=1, result="D1 beat A1")
    await world.wait(60)
    if played:
        assert {name for board in season.boards(2) for name in board} == {"A1", "A2", "B1", "B2"}
        (question,) = club.posts("But this was played already")
        assert "Board 2: A2 beat B2" in text(question)
        await club.press(club.olga, question, "Play again")
    assert [set(board) for board in season.boards(2)] == [{"D1", "B1"}, {"D2", "B2"}]
    assert "Against B2" in text(await fixtures(season, "D2"))


@pytest.mark.parametrize("system", ["fide", "dwz"])
async def test_a_board_is_rated_like_the_same_game_outside_a_season(club, world, system):
    other = Server(world, "Other")
    await world.env.settle()
    for server in (club, other):
        await server.organise("league create", name="Classic", system=system)
        await TeamSeason.open(server, SQUADS)
        if server is club:
            await club.correct("season start")
        await server.press(
            server.olga, await server.paste(server.olga, "Ada - Di 0-1\nEd - Bo draw"), "Apply"
        )
    assert club.sql("SELECT count(game) FROM fixtures") == [(2,)]
    await club.correct("season close")
    await world.wait(32 * DAY)
    assert club.ratings() == other.ratings() and club.ratings()["Di"] > 1970


async def test_a_mention_fills_the_board(club, season):
    ed, bo = season.members["Ed"], season.members["Bo"]
    card = await club.answer(bo, await club.say(bo, "beat Ed"), "Round 1 of Season 1, Board 2")
    await club.press(ed, card, "Confirm")
    assert "`2` Bo 1–0 Ed" in text(await fixtures(season, "Cy"))


async def test_a_voided_game_keeps_its_rounds_name_when_the_board_is_played_again(club):
    season = await TeamSeason.open(club, SQUADS, format="knockout")
    await club.correct("season start")
    await season.play("Ada", "Di")
    await club.correct("game void", game=1)
    await season.report("Ada", "draw")
    card = await draw(await club.world.actor(club.guild.id), GameCard(1))
    assert "Season 1 · Final" in str(card.footer)
