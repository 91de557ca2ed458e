"""A seeded bracket whose losers go on in a second one, so that it takes two defeats to be out."""

from bot.locales import Text
from bot.model.seasons.rules import SeasonRules
from bot.model.seasons.season import Division
from bot.seasons.brackets import shapes
from bot.seasons.brackets.plan import Plan
from bot.seasons.formats.elimination import Elimination


class DoubleKnockout(Elimination):
    label = Text("Double knockout")
    trf_type = "Double Knockout"

    def plan(self, division: Division) -> Plan:
        return shapes.double(shapes.depth_for(len(division.entrants)))

    def rule_lines(self, rules: SeasonRules) -> list[object]:
        return [Text("You are out after two defeats, also in the grand final."), *super().rule_lines(rules)]
