import re

import pytest

from tests.season import Season
from tests.world import DAY, buttons, text


def ties(season, round):
    return {frozenset(filter(None, pair)) for pair in season.pairs(round)}


def meetings(*pairs):
    return {frozenset(pair.split()) for pair in pairs}


async def amend(club, game, result):
    await club.correct("game amend", game=game, result=result)


@pytest.fixture
async def drawn(club, four):
    """Anna beat Dora and Ben beat Cem in groups of two, and the winners are in the final."""
    season = await Season.start(club, four, divisions=2, playoffs=2)
    await season.play("Anna", "Dora")
    await season.play("Ben", "Cem")
    await club.correct("season round")
    assert ties(season, 2) == meetings("Anna Ben")
    return season


async def test_two_groups_lead_to_a_podium_and_a_next_season(club, four):
    season = await Season.start(club, four, divisions=2, playoffs=4, third_place=True)
    await season.play("Dora", "Anna")
    assert "Still open" in text(await club.organise("season round"))
    table = await club.organise("standings", division=2)
    assert "playoffs 100%" in text(await club.press(club.olga, table, "Details"))
    await season.play("Ben", "Cem")
    preview = await club.press(club.olga, club.posts("all games are settled")[0], "Draw the playoffs")
    assert "`1` Ben · Group 2\n`2` Dora · Group 1\n`3` Cem · Group 2\n`4` Anna · Group 1" in text(preview)
    await club.press(club.olga, preview, "Apply")
    assert ties(season, 2) == meetings("Ben Anna", "Dora Cem") and club.posts("Semi-finals of Season 1")
    await season.play("Anna", "Ben")
    await season.play("Cem", "Dora")
    await club.correct("season round")
    assert "Match for third place" in text(club.posts("of Season 1")[-1])
    assert text(club.posts("Round 1 of Season 1")[0]).count("Round 1") == 1
    details = await club.press(club.olga, await club.organise("standings"), "Details")
    assert "Playoffs" in text(details) and text(details).count("first place 0%") == 2
    await season.play("Cem", "Anna")
    await season.play("Dora", "Ben")
    await club.correct("season close")
    (podium,) = club.posts("The podium of")
    assert re.findall(r"`(\d)` (\w+)", text(podium)) == [("1", "Cem"), ("2", "Anna"), ("3", "Dora")]
    assert await season.table(division=1) == [("Dora", "1"), ("Anna", "0")]
    for options in ({}, {"format": "trf", "division": 3}):
        assert "of Season 1" in text(await club.organise("season export", **options))
    await club.correct("season close", undo=True)
    await club.correct("season close")
    (podium,) = club.posts("The podium of")
    await club.press(club.olga, await club.press(club.olga, podium, "Start the next season"), "Apply")
    assert "Then 4 go on to the playoffs" in text(await club.organise("season start"))


async def test_an_unattended_swiss_draws_its_playoffs_without_one_who_withdrew(club, world, four):
    season = await Season.start(club, four, format="swiss", rounds=1, playoffs=2, automatic=True, days=1)
    await season.play("Anna", "Cem")
    await season.play("Ben", "Dora")
    await club.correct("season withdraw", player="Anna")
    await world.wait(2 * DAY)
    assert ties(season, 2) == meetings("Ben Cem")
    assert "You aren't in the playoffs" in text(await club.run(club.dora, "fixtures"))


async def test_a_correction_before_any_tie_is_played_draws_again(club, drawn):
    await amend(club, 2, "Cem beat Ben")
    assert ties(drawn, 2) == meetings("Anna Cem") and not club.posts("A corrected result")


@pytest.mark.parametrize(
    ("answer", "final", "outcome"),
    [("Play again", "Anna Cem", "follows the corrected"), ("Let it stand", "Anna Ben", "stays as it was")],
)
async def test_a_correction_after_a_tie_is_put_to_the_organisers(club, drawn, answer, final, outcome):
    await drawn.play("Ben", "Anna")
    await amend(club, 2, "Cem beat Ben")
    (question,) = club.posts("Cem now qualifies for the playoffs instead of Ben")
    assert outcome in text(await club.press(club.olga, question, answer))
    assert ties(drawn, 2) == meetings(final)
    assert ("Report" in buttons(await club.run(club.anna, "fixtures"))) == (answer == "Play again")


async def test_a_newcomer_takes_the_place_of_one_who_hasnt_played(club, four):
    members = [*four, *(club.member(name) for name in ("Eva", "Finn"))]
    season = await Season.start(club, members, format="swiss", rounds=1, playoffs=4)
    for pair in (("Anna", "Dora"), ("Ben", "Eva"), ("Cem", "Finn")):
        await season.play(*pair)
    await club.correct("season round")
    await season.play("Ben", "Cem")
    await amend(club, 3, "Finn beat Cem")
    # Cem is now the best of those who lost, which puts Dora out.
    assert ties(season, 2) == meetings("Anna Finn", "Ben Cem") and not club.posts("A corrected result")


async def test_teams_on_boards_go_on_to_playoffs(club):
    await club.organise("season create", name="Season 1", boards=2, playoffs=2, format="swiss", rounds=1)
    for team in "ABCD":
        await club.organise("season enter", players=f"{team}one, {team}two", team=f"Team {team}", new=True)
    await club.correct("season start")
    for team in "AD":
        await club.correct("season forfeit", player=f"Team {team}")
    await club.correct("season round")
    (final,) = club.posts("Final of Season 1")
    assert "Team B" in text(final) and "Team C" in text(final) and "Btwo" in text(final)
    details = text(await club.press(club.olga, await club.organise("standings"), "Details"))
    assert [int(one) for one in re.findall(r"first place (\d+)%", details)] == pytest.approx([50, 50], abs=4)
    assert "TRF report" in text(await club.organise("season export", format="trf", division=2))
    await club.correct("season forfeit", player="Team B")
    await club.correct("season close")
    assert "`1` Team C · winner" in text(club.posts("The podium of")[0])


async def test_playoffs_that_make_no_sense_are_refused(club):
    for options, why in (
        ({"format": "knockout"}, "follow a round robin or a Swiss"),
        ({"divisions": 3}, "at least 3"),
        ({"divisions": 2, "equal_groups": False}, "equal strength"),
    ):
        assert why in text(await club.organise("season create", name="Cup", playoffs=2, **options))


async def test_a_season_that_settles_itself_draws_after_an_unanswered_report(club, world, four):
    options = {"divisions": 2, "playoffs": 3, "automatic": True, "settle": True, "days": 1}
    season = await Season.start(club, four, **options)
    await season.play("Anna", "Dora")
    await season.report("Ben")
    await world.wait(2 * DAY)
    # Anna has earned the bye, and keeps it even though that makes group mates meet.
    assert ties(season, 2) == meetings("Anna", "Ben Cem")


async def test_the_preview_of_a_correction_says_who_qualifies(club, drawn):
    preview = await club.organise("game amend", game=2, result="Cem beat Ben")
    assert "Qualified for the playoffs: Cem instead of Ben" in text(preview)
    preview = await club.organise("game void", player="Ben")
    assert "Round 1 of Season 1 is open again." in text(preview) and "Qualified" not in text(preview)


async def test_playoffs_of_series_are_swapped_and_exported(club, four):
    season = await Season.start(club, four, divisions=2, playoffs=4, best_of=3)
    await season.play("Anna", "Dora", "2-0")
    await season.play("Ben", "Cem", "2-1")
    form = await club.press(club.olga, await club.organise("season round"), "Swap")
    await club.press(
        club.olga, await club.olga.submit_modal(form, {"first": "Ben", "second": "Cem"}), "Apply"
    )
    await season.play("Anna", "Ben")
    await amend(club, 2, "Cem beat Ben 2-0")
    assert ties(season, 2) == meetings("Anna Ben", "Cem Dora")
    await season.play("Anna", "Ben")
    page = (await club.export("html")).decode()
    assert "Anna beat Ben 2–0" in page and "out in the semi-finals" in page


async def test_a_swiss_that_cant_be_paired_goes_on_to_its_playoffs(club, four):
    season = await Season.start(club, four, format="swiss", rounds=3, playoffs=2)
    await season.play("Anna", "Cem")
    await season.play("Ben", "Dora")
    for name in ("Ben", "Dora"):
        await club.correct("season withdraw", player=name)
    preview = await club.press(club.olga, await club.organise("season round"), "Go on to the playoffs")
    await club.press(club.olga, preview, "Apply")
    assert ties(season, 2) == meetings("Anna Cem") and club.posts("Final of Season 1")
