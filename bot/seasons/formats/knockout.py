"""A seeded bracket: the winner of each tie goes on, and the loser is out."""

from bot.locales import Text
from bot.model.seasons.season import Division
from bot.seasons.brackets import shapes
from bot.seasons.brackets.plan import Plan
from bot.seasons.formats.elimination import Elimination


class Knockout(Elimination):
    label = Text("Knockout")
    trf_type = "Knockout"
    plays_for_third = True

    def plan(self, division: Division) -> Plan:
        """Of three entrants only one loses a semi-final, so there is no match for third place."""
        size = len(division.entrants)
        return shapes.single(shapes.depth_for(size), division.rules.third_place and size > 3)
