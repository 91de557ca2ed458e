"""A report must not make the bot draw cards that it can't have changed."""

import pytest


@pytest.mark.parametrize("period", ["game", "month"])
async def test_waiting_report_leaves_the_cards_of_earlier_ones_alone(club, period):
    await club.organise("league create", name="Blitz", period=period)
    await club.report(club.anna, club.ben)
    marks = "SELECT changes FROM cards WHERE topic = 'game' AND key = 1"
    before = club.sql(marks)
    await club.report(club.anna, club.cem)
    assert club.statuses() == ["pending"] * 2 and len(before) == 1 and club.sql(marks) == before
