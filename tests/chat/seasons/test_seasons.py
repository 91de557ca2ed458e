from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from bot.formats.trf import read_trf
from bot.formats.values import ReadOptions
from tests.season import Season, ask_for_bye
from tests.world import DAY, HOUR, Server, buttons, download, private, text


@pytest.fixture
async def season(club, four):
    """Round 1 of Berger's table: Anna – Dora, Ben – Cem."""
    return await Season.start(club, four)


async def test_entry_by_button_and_by_organiser_within_limits(club, four):
    await Season.open(club, four, min_rating=1985.0)
    (card,) = club.posts("Open for entries")
    assert "2 entrants" in text(card) and "outside the limits" in text(
        await club.press(club.cem, card, "Join")
    )
    assert "already" in text(await club.press(club.anna, card, "Join"))
    await club.press(club.ben, card, "Leave")
    assert "I don't know Opa Kurt" in text(await club.organise("season enter", players="Cem, Opa Kurt"))
    await club.organise("season enter", players="Cem, Opa Kurt", new=True)
    assert "Anna · Cem · Opa Kurt" in text(club.posts("Open for entries")[0])


async def test_round_is_previewed_swapped_and_published(club, four):
    season = await Season.open(club, four, format="swiss")
    preview = await club.organise("season start")
    assert private(preview) and season.pairs(1) == []
    preview = await club.olga.submit_modal(
        await club.press(club.olga, preview, "Swap"), {"first": "Ben", "second": "Cem"}
    )
    await club.press(club.olga, preview, "Apply")
    assert {frozenset(pair) for pair in season.pairs(1)} == {
        frozenset({"Anna", "Ben"}),
        frozenset({"Cem", "Dora"}),
    }
    (post,) = club.posts("Round 1 of Season 1")
    assert {user.name for user in post.mentions} == set(season.members)


@pytest.mark.parametrize(
    ("line", "winner"),
    [
        ("Anna - Dora 1-0", "Anna"),
        ("Dora - Anna 0-1", "Anna"),
        ("Dora beat Anna", "Dora"),
        ("Dora - Anna +:-", "Dora"),
        ("Anna - Dora -:+", "Dora"),
    ],
)
async def test_order_of_the_names_never_reverses_a_result_or_a_forfeit(club, season, line, winner):
    await club.press(club.olga, await club.organise("record", games=line), "Round 1 of Season 1")
    assert (await season.table())[0] == (winner, "1")


@pytest.mark.parametrize("colours", ["paired", "swapped"])
@pytest.mark.parametrize(("reporter", "other"), [("Anna", "Dora"), ("Dora", "Anna")])
async def test_fixture_is_reported_from_either_side_in_either_colour(club, four, reporter, other, colours):
    await club.organise("league create", name="Chess", preset="chess")
    season = await Season.start(club, four)
    await season.play(reporter, other, colours=[colours])
    assert (await season.table())[0] == (reporter, "1")
    had_white = (reporter == "Anna") == (colours == "paired")
    assert f"With White: {int(had_white)}/0/0" in text(await club.run(club.anna, "profile", player=reporter))


async def test_report_asks_round_or_friendly_and_amend_can_change_that(club, season):
    question = await club.report(club.dora, club.anna, "lost")
    assert buttons(question)[:2] == ["Round 1 of Season 1", "A friendly"]
    await club.press(club.dora, question, "A friendly")
    assert {points for _, points in await season.table()} == {"0"}
    await club.correct("game amend", game=1, round=1)
    assert (await season.table())[0] == ("Anna", "1")
    await club.correct("game amend", game=1, result="Dora beat Anna")
    assert (await season.table())[0] == ("Dora", "1")
    await club.correct("game amend", game=1, round=0)
    assert "Against Dora" in text(await club.run(club.anna, "fixtures"))


async def test_both_players_report_one_fixture(club, season):
    await season.report("Anna")
    assert "confirmed it" in text(await season.report("Dora", "lost"))
    assert club.statuses() == ["counted"]


async def test_pasted_list_fills_fixtures(club, season):
    form = await club.organise("record")
    await club.press(
        club.olga, await club.olga.submit_modal(form, {"games": "Dora - Anna 1-0\nAnna - Ben 1-0"}), "Apply"
    )
    assert [row for row in await season.table() if row[1] != "0"] == [("Dora", "1")]


async def test_forfeit_changes_no_rating_and_can_be_claimed(club, season):
    before = club.ratings()
    await club.press(club.dora, await club.run(club.dora, "fixtures"), "Claim a forfeit")
    (alert,) = club.posts("Round 1: Dora claims a forfeit win against Anna")
    assert "Only organisers" in text(await club.press(club.dora, alert, "Grant"))
    await club.press(club.olga, alert, "Grant")
    await club.correct("season forfeit", player="Ben")
    assert {name for name, points in await season.table() if points == "1"} == {"Dora", "Cem"}
    assert club.ratings() == before
    await club.correct("season forfeit", player="Ben", undo=True)
    assert "Against Cem" in text(await club.run(club.ben, "fixtures"))


async def test_time_is_proposed_accepted_and_recalled(club, world, season):
    await club.organise("league setup", time_zone="Europe/Berlin")
    form = await club.press(club.anna, await club.run(club.anna, "fixtures"), "Propose a time")
    shown = await club.anna.submit_modal(form, {"day": ["2026-03-12"], "time": "19:30"})
    assert f"<t:{int(datetime(2026, 3, 12, 18, 30, tzinfo=UTC).timestamp())}:f>" in text(shown)
    assert "waits for your opponent" in text(await club.press(club.anna, shown, "Accept the time"))
    assert "isn't your fixture" in text(await club.press(club.ben, shown, "Accept the time"))
    await club.press(club.dora, shown, "Accept the time")
    await world.wait(2 * DAY + 6 * HOUR + 60)
    assert {user.name for user in club.posts("Your game starts")[0].mentions} == {"Anna", "Dora"}


async def test_reminder_overdue_list_and_postponement(club, world, season):
    await season.play("Anna", "Dora")
    await world.restart(away=7 * DAY)
    assert {user.name for user in club.posts("Still to play")[0].mentions} == {"Ben", "Cem"}
    await world.wait(DAY)
    assert len(club.posts("Overdue in")) == 1 and "Ben – Cem · overdue" in text(
        await club.organise("season overdue")
    )
    await club.press(club.ben, await club.run(club.ben, "fixtures"), "Ask to postpone")
    await club.press(
        club.olga, await club.choose(club.olga, await club.organise("season overdue"), "Decide", "1"), "Grant"
    )
    assert "overdue" not in text(await club.run(club.cem, "fixtures")) and club.posts("Granted")


async def test_deadline_stays_at_2355_across_summer_time(club, world, four):
    await club.organise("league setup", time_zone="Europe/Berlin")
    await Season.start(club, four, format="double_round_robin", automatic=True)
    await world.wait(22 * DAY)
    deadlines = [
        datetime.fromtimestamp(at, ZoneInfo("Europe/Berlin"))
        for (at,) in club.sql("SELECT DISTINCT deadline FROM fixtures")
    ]
    assert [f"{one:%d.%m. %H:%M %Z}" for one in deadlines] == [
        "17.03. 23:55 CET",
        "24.03. 23:55 CET",
        "31.03. 23:55 CEST",
        "07.04. 23:55 CEST",
    ]


async def test_game_just_after_midnight_falls_in_the_new_month(club, world):
    await club.organise("league setup", time_zone="Europe/Berlin")
    await club.organise("league create", name="Classic", period="month")
    await world.wait(21 * DAY + 10 * HOUR + 300)  # 22:05 UTC on 31 March
    assert "Takes effect on 1 May 2026" in text(await club.play(club.anna, club.ben))


async def test_swiss_gives_each_bye_once_and_says_when_it_cannot_pair(club):
    members = [club.member(f"P{number}") for number in range(5)]
    season = await Season.start(club, members, format="swiss", rounds=5)
    assert "Pair them as draws" in buttons(await club.organise("season round"))
    met = []
    for round in range(1, 6):
        met += season.pairs(round)
        for white, black in season.pairs(round):
            if black:
                await season.play(min(white, black), max(white, black))
        preview = await club.organise("season round")
        if "Relax the pairing rules" in buttons(preview):
            preview = await club.press(club.olga, preview, "Relax the pairing rules")
        if "Apply" not in buttons(preview):
            break
        await club.press(club.olga, preview, "Apply")
    assert len({frozenset(pair) for pair in met}) == len(met) >= 9
    await club.press(club.olga, await club.press(club.olga, preview, "Close the season"), "Apply")
    assert club.posts("The podium")


async def test_swiss_without_a_legal_pairing_offers_a_way_on(club, four):
    season = await Season.start(club, four, format="swiss", rounds=3)
    (first, second), (third, fourth) = season.pairs(1)
    await season.play(first, second)
    for name in (third, fourth):
        await club.correct("season withdraw", player=name)
    preview = await club.organise("season round")
    assert "Apply" not in buttons(preview) and "Close the season" in buttons(preview)


async def test_bye_on_request_and_late_entry(club, four):
    season = await Season.start(club, four, format="swiss", rounds=3)
    await ask_for_bye(club, club.anna)
    await club.press(club.olga, club.posts("half-point bye")[0], "Grant")
    await club.organise("season enter", players="Late", new=True)
    await club.press(
        club.olga,
        await club.press(club.olga, await club.organise("season round"), "Pair them as draws"),
        "Apply",
    )
    assert ("Anna", None) in season.pairs(2) and ("Anna", "½") in await season.table()
    assert any("Late" in pair and None not in pair for pair in season.pairs(2))


@pytest.mark.parametrize(("rule", "points"), [("forfeit", "1"), ("annul", "0")])
async def test_withdrawal_follows_the_rule_and_blocks_no_round(club, four, rule, points):
    season = await Season.start(club, four, withdrawal=rule)
    await club.press(club.dora, await club.press(club.dora, club.posts("Under way")[0], "Leave"), "Apply")
    await club.correct("season round")
    table = dict(await season.table())
    assert table["Anna"] == table["Cem"] == points and "Dora" not in text(
        await club.organise("season overdue")
    )


async def test_knockout_draw_is_played_again_and_top_seeds_get_byes(club, four):
    season = await Season.start(club, four[:3], format="knockout")
    assert ("Anna", None) in season.pairs(1)
    await season.play("Ben", "Cem", "draw")
    assert "play again" in text(await club.run(club.ben, "fixtures")) and "Apply" not in buttons(
        await club.organise("season round")
    )
    await season.play("Ben", "Cem", "lost")
    await club.correct("season round")
    assert set(season.pairs(2)[0]) == {"Anna", "Cem"}


async def test_corrected_winner_moves_into_an_unplayed_tie(club, final):
    await club.correct("game amend", game=2, result="Cem beat Ben")
    assert set(final.pairs(2)[0]) == {"Anna", "Cem"} and not club.posts("A corrected result")


@pytest.mark.parametrize(("answer", "finalist"), [("Play again", "Cem"), ("Let it stand", "Ben")])
async def test_correction_behind_a_played_tie_asks_the_organiser(club, world, final, answer, finalist):
    await final.play("Ben", "Anna")
    await club.correct("game amend", game=2, result="Cem beat Ben")
    await world.wait(DAY)
    (question,) = club.posts("A corrected result")
    assert set(final.pairs(2)[0]) == {"Anna", "Ben"}
    await club.press(club.olga, question, answer)
    assert set(final.pairs(2)[0]) == {"Anna", finalist} and club.statuses() == ["counted"] * 3
    assert bool(club.posts("All games are settled")) == (answer == "Let it stand")
    assert not club.posts("A corrected result")
    assert (
        await download(await club.press(club.anna, await club.run(club.anna, "standings"), "Bracket"))
    ).startswith(b"\x89PNG")


async def test_fixed_teams_with_three_points_for_a_win(club, four):
    await club.organise("league create", name="Kicker", preset="table-tennis")
    await club.organise("season create", name="Doubles", team_size=2, points="3-1-0")
    (card,) = club.posts("Open for entries")
    for captain, mate, team in ((club.anna, club.ben, "Reds"), (club.cem, club.dora, "Blues")):
        await captain.submit_modal(await club.press(captain, card, "Join"), {"team": team, "mates": [mate]})
    await club.correct("season start")
    season = Season(club, four)
    await season.play("Dora", "Ben", "3-1")
    assert await season.table() == [("Blues", "3"), ("Reds", "0")] and club.ratings(2)["Cem"] == 1520


async def test_season_is_unrated_or_one_event_period(club, four):
    await club.organise("league create", name="Classic", period="event")
    season = await Season.start(club, four[:2], format="double_round_robin")
    await season.play("Ben", "Anna")
    assert club.ratings() == {"Anna": 2000, "Ben": 1990}
    await club.correct("season close")
    rated = club.ratings()
    assert rated["Ben"] == pytest.approx(2010.58, abs=0.01)
    await club.organise("season create", name="Fun", rated=False)
    await club.organise("season enter", players="Anna, Ben")
    await club.correct("season start")
    assert "changes no rating" in text(await season.play("Anna", "Ben"))
    await club.correct("season close")
    assert club.ratings() == rated and await season.table() == [("Anna", "1"), ("Ben", "0")]


async def test_live_table_chances_and_exports(club, world, season):
    await club.organise("season board")
    await season.play("Dora", "Anna")
    await world.wait(30)
    assert "`1` Dora · 1 point\n" in text(club.posts("Live")[0])
    shown = await club.run(club.anna, "standings")
    details = text(await club.press(club.anna, shown, "Details"))
    assert "Chances: first place" in details and "Performance 2400" in details
    assert (await download(await club.press(club.anna, shown, "Crosstable"))).startswith(b"\x89PNG")
    assert (await download(await club.organise("season export"))).startswith(b"%PDF")
    trf = await download(await club.organise("season export", format="trf"))
    assert [(game.sides, game.result.places) for game in read_trf(trf.decode(), ReadOptions()).games] == [
        ((("Anna",), ("Dora",)), (2, 1))
    ]
    assert b"Ben \xe2\x80\x93 Cem" in await club.export("html")
    other = Server(world, "Other")
    await other.load(await club.export("json"), "club.json")
    assert await Season(other, []).table() == await season.table()


@pytest.mark.parametrize(
    ("choice", "anna"), [("Pull ratings to the mean", 1995), ("Reset the ratings", 1500)]
)
async def test_next_season_can_pull_or_reset_the_ratings(club, season, choice, anna):
    assert "Anna – Dora" in text(await club.organise("season close"))
    await club.correct("season close")
    preview = await club.press(club.olga, club.posts("The podium")[0], "Start the next season")
    await club.press(club.olga, await club.press(club.olga, preview, choice), "Apply")
    assert club.ratings()["Anna"] == anna
    (podium,) = club.posts("The podium")
    assert "Next season: Season 2" in text(podium) and "Start the next season" not in buttons(podium)
    again = club.send_press(club.olga, podium, "elo:next_season:1")
    await club.env.settle()
    assert "exists already: Season 2" in text(again)


async def test_pinned_entrant_leaves_the_split_by_rating_alone(club, four):
    season = await Season.open(club, four, divisions=2)
    await club.organise("season enter", players="Kurt", new=True, division=1)
    await club.correct("season start")
    assert {name for name, _ in await season.table(division=1)} == {"Kurt", "Anna", "Ben"}


async def test_running_season_guards_against_merging_and_archiving(club, season):
    assert "Both are in Season 1" in text(await club.organise("player merge", player="Anna", into="Ben"))
    assert "Close it first" in text(await club.organise("league archive"))


async def test_organiser_cannot_win_by_withdrawing_their_opponent(club):
    await Season.start(club, [club.olga, club.anna])
    assert "your own fixture" in text(await club.organise("season withdraw", player="Anna"))


async def test_restored_game_fills_its_fixture_again(club, season):
    for number, winner, loser in ((1, "Anna", "Dora"), (2, "Dora", "Anna")):
        await season.play(winner, loser)
        await club.correct("game void", game=number)
    await club.correct("game restore", game=1)
    assert (await season.table())[0] == ("Anna", "1")


async def test_voided_game_of_someone_who_left_blocks_nothing(club, season):
    await season.play("Anna", "Dora")
    await club.correct("season withdraw", player="Anna")
    await club.correct("game void", game=1)
    assert (await season.table())[0] == ("Dora", "1")


async def test_winner_advances_into_a_branch_that_was_empty(club):
    season = await Season.start(club, [club.member(f"P{number}") for number in range(8)], format="knockout")
    pairs = season.pairs(1)
    for first, _ in pairs[:2]:
        await club.correct("season forfeit", player=first, both=True)
    for pair in pairs[2:]:
        await season.play(*pair)
    await club.correct("season round")
    await club.correct("season forfeit", player=pairs[0][0], undo=True)
    await season.play(*pairs[0])
    assert (pairs[0][0], None) in season.pairs(2)
