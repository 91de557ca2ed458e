"""Forgetting erases one person, changes nothing of anybody else's, and is no way around a rule."""

import json

import pytest

from tests.season import Season
from tests.world import DAY, HOUR, buttons, private, text

ROSTER = "player,rating,birth year\nZelda Quux,1700,2009\nXia,1600,1980\n"


async def forget(club, member):
    return await club.press(member, await club.run(member, "me forget"), "Forget for good")


def rename(club, member, nick):
    club.env.backend.get_guild(club.guild.id).members[member.id].nick = nick


async def passer_by(club, nick):
    """Somebody who becomes a player under this name, and leaves again."""
    member = club.member("passer-by", nick=nick)
    await club.run(member, "me notify", how="off")
    await forget(club, member)


async def test_nickname_rewrites_no_round(club):
    season = await Season.start(club, [club.anna, club.ben])
    await season.play("Anna", "Ben")
    await club.load("date,round,white,black,result\n2026-01-05,1,Xia,Yuri,1-0\n")
    await passer_by(club, "1")
    assert club.sql("SELECT round FROM games") == [("1",), ("1",)]


async def test_nickname_renames_no_team_and_changes_no_reason(club):
    await club.organise("season create", name="Doubles", team_size=2)
    await club.organise("season enter", players=f"{club.anna.mention} {club.ben.mention}", team="Dragons")
    await club.dispute(club.dora, await club.report(club.cem, club.dora), "Dragons watched")
    await passer_by(club, "Dragons")
    assert club.sql("SELECT name FROM entrants") == [("Dragons",)]
    assert club.sql("SELECT dispute FROM reports") == [("Dragons watched",)]
    assert "Dragons watched" in text(await club.organise("game log"))


async def test_nickname_deletes_nobody_elses_preview(club):
    await club.play(club.anna, club.ben)
    adjust = await club.organise("player rating", player="Ben", points=5.0)
    upload = await club.upload("2026-01-05,Xia,Yuri,1-0\n")
    await passer_by(club, "Al")
    assert "was changed" in text(await club.press(club.olga, adjust, "Apply"))
    assert "1 game imported" in text(await club.press(club.olga, upload, "Apply"))


async def test_nickname_keeps_nobody_out_of_an_import(club):
    squatter = club.member("squatter", nick="Xia")
    await club.report(squatter, club.ben, "lost")
    await forget(club, squatter)
    await club.load(ROSTER)
    assert club.ratings().items() >= {"Zelda Quux": 1700, "Xia": 1600}.items()


async def test_earlier_nickname_is_erased_too(club, world):
    zelda = club.member("z", nick="Zelda")
    await club.press(club.ben, await club.report(club.ben, zelda), "Withdraw")
    card = await club.report(zelda, club.ben, "draw")
    await club.press(club.ben, await club.report(club.ben, zelda, "lost"), "Dispute")
    await club.dispute(club.cem, await club.report(zelda, club.cem), "Zelda left early")
    assert "My result: Zelda beat Ben" in text(card)
    rename(club, zelda, "Hilda")
    await club.play(zelda, club.dora)
    await forget(club, zelda)
    assert b"Zelda" not in await club.export("json")
    assert "My result: Former player 2 beat Ben" in text(card)
    assert club.sql("SELECT dispute FROM reports WHERE game = 3") == [("… left early",)]


async def test_result_that_format_1_wrote_out_loses_its_names(club):
    await club.dispute(club.ben, await club.report(club.anna, club.ben), "My result: Ben beat Zelda")
    await forget(club, club.anna)
    assert b"Zelda" not in await club.export("json")


async def test_suspension_outlasts_forgetting_until_it_is_lifted(club, world):
    await club.play(club.anna, club.ben)
    await club.organise("player suspend", player="Anna")
    for _ in range(2):
        await forget(club, club.anna)
        await world.restart(away=100 * DAY)
        assert "suspended" in text(await club.report(club.anna, club.ben, "lost"))
        assert "suspended" in text(await club.report(club.ben, club.anna))
        await club.run(club.anna, "me notify", how="off")
    assert club.statuses() == ["counted"]
    await club.organise("player suspend", player="Former player 1", undo=True)
    assert "Undo" in buttons(await club.report(club.anna, club.ben, "lost"))


async def test_suspension_is_lifted_by_mention(club):
    await club.play(club.anna, club.cem)
    await club.organise("player suspend", player="Anna")
    await forget(club, club.anna)
    await club.organise("player suspend", player=club.anna.mention, undo=True)
    assert "Undo" in buttons(await club.report(club.anna, club.ben, "lost"))


async def test_placeholder_can_be_suspended_for_30_days(club, world):
    await club.play(club.anna, club.ben)
    await club.play(club.cem, club.dora)
    for member in (club.anna, club.cem):
        await forget(club, member)
    await world.wait(29 * DAY)
    await club.run(club.anna, "me notify", how="off")
    await club.organise("player suspend", player="Former player 1")
    await world.wait(2 * DAY)
    assert "suspended" in text(await club.report(club.anna, club.ben))
    assert club.sql("SELECT player FROM traces WHERE kind = 'user'") == [(1,)]


@pytest.mark.parametrize("plays", [True, False])
async def test_hourly_limit_outlasts_forgetting(club, world, plays):
    for member in (club.ben, club.cem):
        await club.organise("player add", member=member)
    words = "Ben beat me" if plays else "Ben beat Cem"
    card = await club.run(club.anna, "record", games=words)
    # The other 99 reports of her hour.
    for number in range(2, 101):
        club.sql(
            "INSERT INTO games (club, number, league, position, sides, result, status, first_moves, event, weight,"
            " played_at, round, unrated) SELECT club, ?1, league, position + 2 * ?1, sides, result, 'void', 0, NULL, NULL,"
            " NULL, NULL, 0 FROM games WHERE number = 1",
            number,
        )
        club.sql(
            "INSERT INTO reports (club, game, reporter, reported_at, ruled, ranks)"
            " SELECT club, ?1, reporter, reported_at, 0, '[]' FROM reports WHERE game = 1",
            number,
        )
    club.sql("UPDATE counters SET value = 100 WHERE name = 'games'")
    await forget(club, club.anna)
    assert not private(card) and "100 games in an hour" in text(
        await club.report(club.anna, club.dora, "lost")
    )
    await world.wait(HOUR)
    assert "Undo" in buttons(await club.report(club.anna, club.dora, "lost"))


async def test_organisers_hear_of_it_and_can_name_the_placeholder(club):
    await club.organise("help")
    await club.report(club.anna, club.ben, "lost")
    await forget(club, club.anna)
    (alert,) = club.posts("had themselves forgotten")
    assert "1 game stays under the name Former player 1" in text(alert) and "Anna" not in text(alert)
    assert [user.id for user in alert.mentions] == [club.olga.id]
    assert "└ Former player 1" in text(await club.organise("game log", game=1))
    assert "Ben beat Former player 1" in text(await club.organise("history", player="Former player 1"))
    await club.correct("game amend", game=1, result="Former player 1 beat Ben")
    assert club.ratings() == {"Former player 1": 1520, "Ben": 1480}
    assert "was forgotten" in text(
        await club.organise("player link", player="Former player 1", member=club.cem)
    )


async def test_placeholders_name_can_be_taken_already(club):
    await club.play(club.anna, club.member("Former player 1"))
    await forget(club, club.anna)
    assert set(club.ratings()) == {"Former player 1 (2)", "Former player 1"}


@pytest.mark.parametrize("format", ["csv", "xlsx", "pgn", "json"])
@pytest.mark.parametrize("made", ["before", "after", "before, and she is back"])
async def test_own_export_doubles_nothing(club, format, made):
    await club.play(club.anna, club.ben, colour="white")
    await club.play(club.cem, club.anna, date="yesterday")
    data = await club.export(format)
    await forget(club, club.anna)
    if made == "after":
        data = await club.export(format)
    elif made != "before":
        await club.run(club.anna, "me notify", how="off")
    assert "nothing new" in text(await club.upload(data, f"games.{format}"))


async def test_list_pasted_again_doubles_nothing(club):
    await club.play(club.anna, club.ben)
    await forget(club, club.anna)
    assert "no new game" in text(await club.paste(club.olga, "Anna - Ben 1-0"))
    club.member("anna")
    asked = await club.paste(club.olga, "Anna - Ben 1-0")
    assert "no new game" in text(await club.press(club.olga, asked, "Someone who isn't on Discord"))


@pytest.mark.parametrize("spelling", ["Zelda Quux", '"Quux, Zelda"'])
async def test_roster_again_brings_nobody_back(club, spelling):
    await club.load(ROSTER)
    await club.correct("player forget", player="Zelda Quux")
    await club.load(ROSTER.replace("Zelda Quux", spelling) + "Yuri,1500,1990\n")
    tables = json.loads(export := await club.export("json"))["tables"]
    assert b"Zelda" not in export and [player["birth_year"] for player in tables["players"]] == [
        None,
        1980,
        1990,
    ]


async def test_namesake_of_a_forgotten_player_is_one_choice_away(club):
    await club.load(ROSTER)
    await club.correct("player forget", player="Zelda Quux")
    preview = await club.upload("2026-01-05,Zelda Quux,Xia,1-0\n")
    assert "“Zelda Quux” is taken to be Former player 1" in text(preview)
    await club.press(club.olga, await club.choose(club.olga, preview, "Correct who", "0Zelda Quux"), "Apply")
    assert club.ratings()["Former player 1"] == 1700 and "Zelda Quux" in club.ratings()


async def test_suspended_member_reports_nobodys_games(club):
    await club.play(club.anna, club.ben)
    await club.play(club.cem, club.dora)
    question = await club.run(club.anna, "record", games="Cem beat Kurt")
    await club.organise("player suspend", player="Anna")
    for refused in (
        await club.run(club.anna, "record", games="Ben beat Cem"),
        await club.paste(club.anna, "Ben - Cem 1-0"),
        await club.press(club.anna, question, "Add Kurt"),
    ):
        assert "You are suspended" in text(refused)
    assert len(club.statuses()) == 2


@pytest.mark.parametrize("undone", [False, True])
async def test_roster_brings_back_no_member_without_games(club, undone):
    zelda = club.member("Zelda Quux")
    await club.run(zelda, "me notify", how="off")
    await club.load(ROSTER)
    await forget(club, zelda)
    if undone:
        await club.correct("data undo")
    await club.load(ROSTER + "Yuri,1500,1990\n")
    assert b"Zelda" not in (export := await club.export("json")) and b"2009," not in export


async def test_undoing_her_import_forgets_no_forgetting(club):
    await club.load(ROSTER)
    await club.correct("player forget", player="Zelda Quux")
    await club.correct("data undo")
    await club.load(ROSTER)
    assert b"Zelda" not in await club.export("json")


async def test_player_forgotten_without_a_trace_is_not_doubled_either(club):
    """Format 1 kept no hash of a name."""
    await club.play(club.anna, club.ben)
    export = await club.export("csv")
    await forget(club, club.anna)
    club.sql("DELETE FROM traces")
    assert "nothing new" in text(await club.upload(export))
    rename(club, club.anna, "Hilda")
    assert "already counts" in text(await club.report(club.ben, club.anna, "lost"))


async def test_claim_is_no_way_around_a_suspension(club):
    await club.play(club.anna, club.ben)
    await club.organise("player add", name="Kurt")
    await club.organise("player suspend", player="Anna")
    await forget(club, club.anna)
    await club.run(club.anna, "me claim", name="Kurt")
    refused = await club.press(club.olga, club.posts("says that they are Kurt")[0], "Approve")
    assert "suspended as Former player 1" in text(refused)


async def test_surname_and_possessive_are_erased_from_reasons(club):
    await club.load("2026-01-05,Zelda Quux,Xia,1-0\n")
    await club.correct("game void", game=1, reason="Zeldas Fehler, sagt Frau Quux")
    await club.correct("player forget", player="Zelda Quux")
    assert "“… Fehler, sagt Frau …”" in text(await club.organise("game log", game=1))
