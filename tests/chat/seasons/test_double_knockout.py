"""A double knockout and a match for third place, as members and organisers see them."""

import pytest

from tests.season import Season
from tests.world import buttons, download, text


def met(season, round):
    return [set(pair) for pair in season.pairs(round)]


@pytest.fixture
async def second_round(club, four):
    """Anna meets Ben among the winners, and Cem meets Dora among the losers."""
    season = await Season.start(club, four, format="double_knockout")
    await season.play("Anna", "Dora")
    await season.play("Ben", "Cem")
    await club.correct("season round")
    return season


async def test_a_correction_mends_the_winners_tie_and_the_losers(club, second_round):
    (pairings,) = club.posts("Round 2 of Season 1")
    assert "Winners' final" in text(pairings) and "Losers' round 1" in text(pairings)
    await club.correct("game amend", game=2, result="Cem beat Ben")
    assert met(second_round, 2) == [{"Anna", "Cem"}, {"Ben", "Dora"}] and not club.posts("A corrected result")
    assert "Losers' round 1" in text(await club.run(club.ben, "fixtures"))
    for format, start in (("pdf", b"%PDF"), ("trf", b"012 Season 1")):
        assert (await download(await club.organise("season export", format=format))).startswith(start)


@pytest.mark.parametrize(
    ("answer", "both", "up", "down"),
    [("Play again", True, "Cem", "Ben"), ("Let it stand", False, "Ben", "Cem")],
)
async def test_one_answer_decides_on_both_ties(club, second_round, answer, both, up, down):
    await second_round.play("Dora", "Cem")
    if both:
        await second_round.play("Anna", "Ben")
    await club.correct("game amend", game=2, result="Cem beat Ben")
    (question,) = club.posts("A corrected result")
    assert ("Winners' final" in text(question)) == both and "Losers' round 1" in text(question)
    assert met(second_round, 2) == [{"Anna", "Ben"}, {"Cem", "Dora"}]
    await club.press(club.olga, question, answer)
    assert met(second_round, 2) == [{"Anna", up}, {down, "Dora"}] and not club.posts("A corrected result")


async def test_a_corrections_preview_says_who_moves(club, second_round):
    await second_round.play("Anna", "Ben")
    shown = text(await club.organise("game amend", game=2, result="Cem beat Ben"))
    assert "Winners' final of Season 1: Cem instead of Ben\nIt was played already" in shown
    assert "Losers' round 1 of Season 1: Ben instead of Cem" in shown and shown.count("played already") == 1
    shown = text(await club.organise("game amend", game=3, result="Ben beat Anna"))
    assert "Grand final of Season 1: Ben instead of Anna" in shown
    assert "Losers' final of Season 1: Anna instead of Ben" in shown


async def test_ties_wait_while_the_one_before_them_is_undecided(club, second_round):
    preview = await club.organise("game void", game=2)
    assert text(preview).count("waits until both its sides are known") == 2
    await club.press(club.olga, preview, "Apply")
    assert text(*club.posts("Round 2 of Season 1")).count("waits for an earlier tie") == 2
    mine = await club.run(club.anna, "fixtures")
    assert "Report" not in buttons(mine) and "in the winners' final" in text(mine)
    assert "Winners' final of Season 1 opens for" in text(await club.organise("game restore", game=2))
    await club.play(club.anna, club.ben)
    assert club.sql("SELECT round FROM games WHERE number = 3") == [(None,)]
    await second_round.play("Cem", "Ben")
    assert met(second_round, 2) == [{"Anna", "Cem"}, {"Ben", "Dora"}]
    assert "Report" in buttons(await club.run(club.anna, "fixtures"))


async def test_a_round_of_only_a_bye_is_skipped(club, second_round):
    await second_round.play("Anna", "Ben")
    await second_round.play("Cem", "Dora")
    await club.correct("season withdraw", player="Cem")
    await club.correct("season round")
    assert (met(second_round, 3), met(second_round, 4)) == ([{"Ben", None}], [{"Anna", "Ben"}])
    assert club.posts("Grand final of Season 1") and not club.posts("Ben: bye")


async def test_a_reset_comes_and_goes_with_the_grand_finals_result(club):
    async def first():
        return text(await club.run(club.anna, "standings")).split("`1` ")[1].splitlines()[0]

    season = await Season.start(club, [club.anna, club.ben], format="double_knockout")
    await season.play("Anna", "Ben")
    await club.correct("season round")
    await club.correct("season forfeit", player="Ben")
    assert "no round left" in text(await club.organise("season round"))
    await club.correct("season forfeit", player="Ben", undo=True)
    await season.play("Ben", "Anna")
    await club.correct("season round")
    assert club.posts("Grand final reset of Season 1")
    await club.correct("game amend", game=2, result="Anna beat Ben")
    assert await first() == "Anna · winner" and "Report" not in buttons(await club.run(club.ben, "fixtures"))
    await club.correct("game amend", game=2, result="Ben beat Anna")
    await season.play("Ben", "Anna")
    assert await first() == "Ben · winner"
    await club.correct("game amend", game=2, result="Anna beat Ben")
    await club.press(club.olga, club.posts("That tie is no longer needed")[0], "Strike it out")
    assert await first() == "Anna · winner" and club.statuses() == ["counted"] * 3


async def test_a_round_that_nobody_is_left_for_is_skipped(club):
    season = await Season.start(club, [club.member(f"P{n}") for n in range(1, 6)], format="double_knockout")
    await club.correct("season withdraw", player="P5")
    await club.correct("season round")
    for name in ("P4", "P3"):
        await club.correct("season withdraw", player=name)
    await club.correct("season round")
    assert (met(season, 3), met(season, 4)) == ([], [{"P1", "P2"}])
    assert b"132" in await download(await club.organise("season export", format="trf"))


async def test_third_place_follows_a_corrected_semi_final(club, four):
    assert "needs a single knockout" in text(
        await club.organise("season create", name="No", third_place=True)
    )
    season = await Season.start(club, four, format="knockout", third_place=True)
    await season.play("Anna", "Dora")
    await season.play("Ben", "Cem")
    await club.correct("season round")
    await club.correct("game amend", game=2, result="Cem beat Ben")
    assert "Match for third place" in text(await club.run(club.ben, "fixtures"))
    await season.play("Dora", "Ben")
    await season.play("Cem", "Anna")
    await club.correct("season close")
    assert "`3` Dora · third place" in text(*club.posts("The podium"))


async def test_a_large_bracket_has_pages(club):
    await club.organise("season create", name="Open", format="double_knockout")
    await club.organise("season enter", players=", ".join(f"Player {n}" for n in range(17)), new=True)
    await club.correct("season start")
    first = await club.press(club.anna, await club.run(club.anna, "standings"), "Bracket")
    before = await download(first)
    assert await download(await club.press(club.anna, first, "Next")) != before


async def test_each_division_names_its_ties_once(club):
    await club.organise("season create", name="Cup", format="double_knockout", divisions=2)
    await club.organise("season enter", players="Ada, Bo, Cy, Di, Ed", new=True)
    await club.correct("season start")
    shown = text(club.posts("Round 1 of Cup")[0])
    assert "Division 1\nWinners' round 1\nAda: bye\nBo – Cy\nDivision 2\nWinners' final\nDi – Ed" in shown
    for name in ("Di", "Cy"):
        await club.correct("season withdraw", player=name)
    await club.correct("season round")
    await club.correct("season forfeit", player="Bo")
    assert "Division 1\nGrand final\n" in text(await club.organise("season round"))
