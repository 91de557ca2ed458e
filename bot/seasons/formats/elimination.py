"""What the formats with a bracket share. Each gives its plan, and everything else follows from that."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from bot.locales import Text
from bot.model.errors import UserError
from bot.model.seasons.rules import SeasonRules, TieBreak
from bot.model.seasons.season import Division, Tie
from bot.seasons.brackets import results
from bot.seasons.brackets.course import Course
from bot.seasons.brackets.plan import Part, Plan
from bot.seasons.formats.protocol import Diagram, SeasonFormat

if TYPE_CHECKING:
    from bot.seasons.simulation import Forecast, Simulation


class Elimination(SeasonFormat):
    late_entry_refusal = Text("A knockout takes no late entries, as its bracket is drawn.")
    eliminates = True
    diagram = Diagram.BRACKET

    @abstractmethod
    def plan(self, division: Division) -> Plan:
        """The division's bracket. It doesn't depend on the division's ties."""

    def course(self, division: Division) -> Course:
        return Course(self.plan(division), division)

    def round_count(self, division: Division) -> int:
        return self.course(division).last_round()

    def pair(self, division: Division, round: int, relaxed: bool) -> list[Tie]:
        course = self.course(division)
        if any(spot[0] == round and spot not in course.arrivals for spot in course.plan.slots):
            if course.misfits:
                raise UserError(
                    "A corrected result doesn't fit the bracket, and nobody has decided about it."
                )
            raise UserError("An earlier tie has no winner yet. Settle it before pairing the next round.")
        return [tie for tie in course.pairings() if tie.round == round]

    def ready(self, division: Division) -> list[Tie]:
        course = self.course(division)
        return [tie for tie in course.pairings() if (tie.round, tie.board) not in course.ties]

    def check_swap(
        self, division: Division, before: Sequence[Tie], after: Sequence[Tie], two: set[int]
    ) -> None:
        super().check_swap(division, before, after, two)
        if self.plan(division).slots[before[0].round, before[0].board].routes:
            raise UserError(
                "The bracket is fixed after round 1. You can only swap the sides of two who meet."
            )

    def is_decided(self, rules: SeasonRules, tie: Tie) -> bool:
        return results.is_decided(rules, tie)

    def winner(self, division: Division, tie: Tie) -> int | None:
        return results.winner(division, tie)

    def ranking_scores(self, division: Division, points: Mapping[int, float]) -> Mapping[int, float]:
        return {entrant: position.score for entrant, position in self.course(division).positions().items()}

    def stages(self, division: Division) -> dict[int, Text]:
        return {entrant: position.words for entrant, position in self.course(division).positions().items()}

    def round_name(self, division: Division, round: int) -> Text | None:
        """A round in which both brackets play goes by its number."""
        stages = [slot.stage for slot in self.plan(division).slots.values() if slot.round == round]
        both = {Part.MAIN, Part.LOSERS} <= {stage.part for stage in stages}
        return stages[0].name if stages and not both else None

    def tie_name(self, division: Division, round: int, board: int) -> Text | None:
        slot = self.plan(division).slots.get((round, board))
        return (slot and slot.stage.name) or self.round_name(division, round)

    def default_tie_breaks(self, goals: bool) -> tuple[TieBreak, ...]:
        return ()

    def annuls_on_withdrawal(self, rules: SeasonRules) -> bool:
        """Never, because an annulled tie would put the opponent out as well."""
        return False

    def rule_lines(self, rules: SeasonRules) -> list[object]:
        if rules.boards > 1 and not rules.seed_wins_draws:
            return [
                Text(
                    "A drawn match goes to the team that won on the higher boards, or else to the better seed."
                )
            ]
        return rules.words("seed_wins_draws")

    def forecast(self, simulation: "Simulation") -> "Forecast":
        from bot.seasons.brackets.forecast import forecast  # Loads numpy.

        return forecast(self.course(simulation.division), simulation)
