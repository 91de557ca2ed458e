"""A best of 3, in a league and in a season."""

import pytest

from tests.ladder import Ladder
from tests.season import Season
from tests.world import DAY, buttons, text


async def best_of(club, count=3, preset="plain"):
    await club.organise("league create", name="Arena", preset=preset)
    form = await club.choose(
        club.olga, await club.organise("league settings"), "Change another setting", "best_of"
    )
    await club.olga.submit_modal(form, {"best_of": str(count)})
    for member in (club.anna, club.ben):
        await club.organise("player add", name=member.name, member=member)


async def confirmed(club, winner, loser, result="won"):
    """Report and confirm a game, about which nothing is asked."""
    card = await club.report(winner, loser, result)
    return text(await club.press(loser, card, "Confirm"))


async def test_a_league_series_game_by_game_follows_corrections(club):
    await best_of(club)
    assert "Anna leads 1–0, best of 3" in await confirmed(club, club.anna, club.ben, "13-7")
    assert "Level at 1–1, best of 3" in await confirmed(club, club.ben, club.anna)
    assert "Anna wins the series 2–1" in await confirmed(club, club.anna, club.ben, "13-7")
    total = await club.report(club.ben, club.anna, "lost 1-2")
    assert "reported already, game by game" in text(total)
    assert club.statuses() == ["counted"] * 3
    await club.correct("game void", game=2)
    assert club.posts("Anna wins the series 2–0") and not club.posts("Anna wins the series 2–1")
    await club.correct("game restore", game=2)
    assert club.posts("Anna wins the series 2–1")


async def test_both_sides_report_each_game_once(club):
    await best_of(club)
    for _ in range(2):
        assert "Once confirmed" in text(await club.report(club.anna, club.ben))
        assert "reported already" in text(await club.report(club.anna, club.ben))
        echo = await club.report(club.ben, club.anna, "lost")
        assert "your report confirmed it" in text(echo)
    assert "Anna wins the series 2–0" in text(echo)
    assert club.statuses() == ["counted"] * 2


async def test_a_counted_game_names_the_earlier_one_that_waits(club):
    await best_of(club)
    first = await club.report(club.anna, club.ben)
    assert "Once game #1 is confirmed: Level at 1–1" in text(await club.report(club.anna, club.ben, "lost"))
    await club.press(club.ben, first, "Confirm")
    assert club.posts("Level at 1–1") and not club.posts("Once ")


async def test_an_impossible_score_gets_the_possible_ones(club):
    await best_of(club, preset="table-tennis")
    level = await club.report(club.anna, club.ben, "1-1")
    assert set(buttons(level)) == {f"2–{n} for {who}" for who in ("Anna", "Ben") for n in "01"} | {"Cancel"}
    refused = await club.run(club.anna, "record", games="Anna - Ben 3-0")
    assert "A best of 3 can't end 3–0" in text(refused) and not club.statuses()
    await club.press(club.anna, refused, "2–0 for Anna")
    assert club.posts("Rated as one game.")
    amended = await club.organise("game amend", game=1, result="Ben - Anna 1-1")
    assert "Apply" not in buttons(amended)
    await club.press(club.olga, await club.press(club.olga, amended, "2–1 for Ben"), "Apply")
    assert club.posts("Ben wins the series 2–1")


async def test_goals_and_games_are_never_guessed(club):
    await best_of(club, preset="foosball")
    asked = await club.report(club.anna, club.ben, "2-1")
    assert buttons(asked) == ["The whole series", "One game, 2–1 in goals", "Cancel"]
    await club.press(club.anna, asked, "One game, 2–1 in goals")
    assert club.posts("Anna leads 1–0")


async def test_a_game_of_a_series_that_was_reported_whole_is_asked_about(club):
    await best_of(club)
    await confirmed(club, club.anna, club.ben, "2-1")
    assert buttons(await club.report(club.anna, club.ben, "13-7")) == ["A new series", "Dispute", "Cancel"]
    listed = await club.paste(club.olga, "Anna beat Ben\nBen beat Anna\nAnna beat Ben")
    assert "There is no new game in this list." in text(listed)


async def test_a_fixture_is_decided_only_when_its_series_is(club):
    season = await Season.start(club, [club.anna, club.ben], best_of=3)
    await season.play("Anna", "Ben")
    assert "Anna leads 1–0" in text(await club.run(club.ben, "fixtures"))
    assert dict(await season.table()) == {"Anna": "0", "Ben": "0"}
    assert "How did game 2 end?" in text(await season.report("Anna", "2-0"))
    await season.play("Ben", "Anna")
    await season.play("Anna", "Ben")
    assert dict(await season.table()) == {"Anna": "1", "Ben": "0"}
    assert "reported already, game by game" in text(await club.report(club.ben, club.anna, "lost 1-2"))
    await club.correct("game amend", game=1, result="Ben beat Anna")
    assert dict(await season.table()) == {"Anna": "0", "Ben": "1"}
    assert club.posts("The series was decided before this game.")
    await club.correct("game void", game=2)
    assert "Level at 1–1" in text(await club.run(club.ben, "fixtures"))
    await club.correct("game restore", game=2)
    assert dict(await season.table()) == {"Anna": "0", "Ben": "1"}
    assert "would count #1, #3 twice" in text(await club.organise("game amend", game=2, result="2-1"))


async def test_the_next_game_is_reported_from_the_card_and_a_forfeit_ends_the_series(club):
    await best_of(club, 5)
    season = await Season.start(club, [club.anna, club.ben])
    await season.play("Anna", "Ben")
    form = await club.press(club.anna, club.posts("Anna leads 1–0, best of 5")[0], "Report the next game")
    card = await club.anna.submit_modal(form, {"result": "won"})
    assert "Anna leads 2–0" in text(await club.press(club.ben, card, "Confirm"))
    await club.correct("season forfeit", player="Anna")
    assert dict(await season.table()) == {"Anna": "0", "Ben": "1"}
    assert club.statuses() == ["counted"] * 2


async def test_a_counter_score_must_be_possible(club):
    season = await Season.start(club, [club.anna, club.ben], best_of=3)
    await season.report("Anna", "2-1")
    refused = await club.press(club.ben, await club.report(club.ben, club.anna, "3-0"), "Dispute")
    assert "A best of 3 can't end 3–0" in text(refused)
    await club.press(club.ben, refused, "2–0 for Ben")
    assert club.posts("My result: Ben beat Anna 2–0")


@pytest.mark.parametrize("in_season", [False, True])
async def test_a_list_is_read_line_by_line(club, in_season):
    await best_of(club)
    if in_season:
        await Season.start(club, [club.anna, club.ben])
    asked = await club.paste(
        club.olga, "Anna beat Ben\nBen beat Anna\nAnna beat Ben\nAnna - Ben 2-1\nAnna - Ben 0-3"
    )
    asked = await club.press(club.olga, asked, "Their total")
    assert "A best of 3 can't end 3–0" in text(asked)
    preview = await club.press(club.olga, asked, "2–0 for Ben")
    assert "Anna wins the series 2–1" in text(preview) and "Ben wins the series 2–0" in text(preview)
    await club.press(club.olga, preview, "Apply")
    assert club.sql("SELECT series FROM games") == [(3,), (3,), (3,), (-3,)]
    assert club.sql("SELECT earlier, game FROM fixtures") == [("[1,2]", 3)] * in_season


async def test_old_games_are_imported_whatever_their_scores(club):
    await best_of(club)
    await club.load("date,white,black,result\n2020-01-02,Anna,Ben,3-0\n")
    assert club.sql("SELECT series, status FROM games") == [(0, "counted")]


async def test_the_two_ways_are_rated_as_documented(club):
    await best_of(club)
    await confirmed(club, club.anna, club.ben)
    await confirmed(club, club.anna, club.ben)
    await confirmed(club, club.cem, club.dora, "2-0")
    assert [round(club.ratings()[name]) for name in ("Anna", "Cem")] == [1538, 1520]


async def test_a_half_played_series_goes_to_the_organisers_at_its_deadline(club, world):
    season = await Season.start(club, [club.anna, club.ben], best_of=3, settle=True, days=1)
    await season.play("Anna", "Ben")
    await season.report("Ben")
    await world.wait(3 * DAY)
    (call,) = club.posts("This needs an organiser")
    assert "Level at 1–1" in text(call) and club.statuses() == ["counted"] * 2


async def test_a_level_series_in_a_knockout_goes_on_until_somebody_wins(club):
    season = await Season.start(club, [club.anna, club.ben], format="knockout", best_of=2)
    await season.play("Anna", "Ben", "1-1")
    assert "the next win decides" in text(await club.run(club.ben, "fixtures"))
    await season.play("Ben", "Anna")
    assert club.posts("Ben wins the series 2–1") and "no open fixture" in text(
        await club.run(club.ben, "fixtures")
    )


async def test_a_place_on_a_ladder_is_won_with_the_series(club):
    ladder = await Ladder.start(club, [club.anna, club.ben], best_of=3)
    await ladder.challenge("Ben", "Anna")
    await ladder.play("Ben", "Anna")
    assert await ladder.order() == ["Anna", "Ben"]
    await ladder.play("Ben", "Anna")
    assert await ladder.order() == ["Ben", "Anna"]


async def test_a_cup_opens_its_next_tie_when_the_series_is_over(club):
    await best_of(club)
    form = await club.organise("season create")
    await club.olga.submit_modal(form, {"name": "Friday", "preset": ["double_cup"]})
    season = Season(club, [club.anna, club.ben])
    await club.organise("season enter", players="Anna, Ben")
    await club.correct("season start")
    for winner, loser, result, ties in [
        ("Anna", "Ben", "won", 1),
        ("Anna", "Ben", "won", 2),
        ("Ben", "Anna", "2-1", 3),
    ]:
        await season.play(winner, loser, result)
        assert club.sql("SELECT count(*) FROM fixtures WHERE second") == [(ties,)]


@pytest.mark.parametrize(
    ("label", "words"), [("2–1 for Ben", "Ben wins the series 2–1"), ("First game: Ben won", "Ben leads 1–0")]
)
async def test_a_challenge_offers_the_whole_series_and_its_first_game(club, label, words):
    await best_of(club, preset="foosball")
    card = await club.press(club.ben, await club.run(club.anna, "challenge", opponent=club.ben), "Accept")
    await club.press(club.anna, card, label)
    assert club.posts(words)


def offering_the_next_game(club):
    return sum("Report the next game" in buttons(card) for card in club.posts("best of 3"))


async def test_the_next_game_is_offered_only_while_the_series_goes_on(club, world):
    await best_of(club)
    await confirmed(club, club.anna, club.ben)
    assert offering_the_next_game(club) == 1
    await confirmed(club, club.anna, club.ben)
    assert offering_the_next_game(club) == 0
    await club.correct("game void", game=2)
    assert offering_the_next_game(club) == 1
    await world.wait(DAY)
    assert offering_the_next_game(club) == 0


async def test_a_forfeit_takes_the_next_game_off_the_cards(club):
    season = await Season.start(club, [club.anna, club.ben], best_of=3)
    await season.play("Anna", "Ben")
    assert offering_the_next_game(club) == 1
    await club.correct("season forfeit", player="Ben")
    assert offering_the_next_game(club) == 0


@pytest.mark.parametrize("in_season", [False, True])
async def test_no_correction_counts_a_series_both_whole_and_game_by_game(club, in_season):
    await best_of(club)
    season = await Season.start(club, [club.anna, club.ben]) if in_season else None

    async def play(result):
        card = await (season.report("Anna", result) if season else club.report(club.anna, club.ben, result))
        await club.press(club.ben, await club.as_rematch(club.anna, card), "Confirm")

    await play("2-0")
    await club.correct("game void", player="Anna")
    await play("won")
    await play("won")
    assert "would count #2 twice" in text(await club.organise("game amend", game=3, result="2-0"))
    for options in ({"player": "Anna"}, {"game": 1}):
        asked = await club.organise("game restore", **options)
        assert "Apply" not in buttons(asked)
        assert ("Void #2 first" if in_season else "may count already, as #2, #3") in text(asked)
    if not in_season:
        await club.press(club.olga, await club.press(club.olga, asked, "That was another series"), "Apply")
    assert club.statuses() == ["void" if in_season else "counted", "counted", "counted"]
