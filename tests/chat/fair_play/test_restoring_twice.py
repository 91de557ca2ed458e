"""Restoring many games of which one was reported again."""

from tests.world import text


async def test_restoring_many_warns_of_a_game_that_was_reported_again(club):
    await club.play(club.anna, club.ben)
    await club.play(club.anna, club.cem)
    await club.correct("game void", player="Anna")
    assert "same players" not in text(await club.organise("game restore", player="Anna"))
    await club.play(club.anna, club.ben)
    preview = text(await club.organise("game restore", player="Anna"))
    assert "`#1` Game #3 has the same players" in preview and preview.count("same players") == 1
