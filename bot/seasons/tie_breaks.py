"""The tie-breaks, after FIDE C.07. docs/organisers/pairing.md lists where they differ from it."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from bot.locales import Layout, Strong, Text
from bot.model.errors import UserError
from bot.model.result import Kind
from bot.model.seasons.rules import TIE_BREAKS, SeasonRules, TieBreak
from bot.model.seasons.season import Division
from bot.seasons import team_encounter
from bot.seasons.formats.registry import format_of
from bot.seasons.scoring import Outcome, outcomes

# The names of the tie-breaks in a table's heading.
SHORT = {
    TieBreak.DIRECT: Text("DE"),
    TieBreak.BUCHHOLZ: Text("BH"),
    TieBreak.BUCHHOLZ_CUT: Text("BH-1"),
    TieBreak.SONNEBORN: Text("SB"),
    TieBreak.WINS: Text("Wins"),
    TieBreak.DIFFERENCE: Text("Diff"),
    TieBreak.BOARD_POINTS: Text("BP"),
    TieBreak.TEAM_DIRECT: Text("EDE"),
    TieBreak.TEAM_SONNEBORN: Text("ESB"),
}

_MEANINGS = {
    TieBreak.DIRECT: Text("The points from the games among those who are level."),
    TieBreak.BUCHHOLZ: Text("The points of all opponents, added up."),
    TieBreak.BUCHHOLZ_CUT: Text("The points of all opponents but the weakest."),
    TieBreak.SONNEBORN: Text("Each opponent's points times the points won against them, added up."),
    TieBreak.WINS: Text("Forfeit wins and full byes count too."),
    TieBreak.DIFFERENCE: Text("What was scored, minus what was conceded."),
    TieBreak.BOARD_POINTS: Text(
        "1 for each board won and ½ for each one drawn, in finished matches. A bye wins every board."
    ),
    TieBreak.TEAM_DIRECT: Text(
        "How many of the teams that are level it is ahead of, by the matches among them."
    ),
    TieBreak.TEAM_SONNEBORN: Text(
        "Each opponent's match points times the board points won against them, added up."
    ),
}
FOR_TEAMS = (TieBreak.BOARD_POINTS, TieBreak.TEAM_DIRECT, TieBreak.TEAM_SONNEBORN)
PURPOSE = Text("Tie-breaks order those who have equal points in a season. Higher is better.")

# In the score difference, a forfeit is a loss by the division's widest margin, and at least by this.
LEAST_FORFEIT_MARGIN = 3.0


def for_new_season(rules: SeasonRules, goals: bool) -> tuple[TieBreak, ...]:
    """The organiser's tie-breaks, or else the format's. `goals` says that games end in goals or sets."""
    format = format_of(rules)
    if rules.boards > 1:
        return rules.tie_breaks or format.team_tie_breaks
    if unfit := [one for one in rules.tie_breaks if one in FOR_TEAMS]:
        raise UserError(
            "The tie-break “{name}” is for teams. Give `boards` too, or leave it out.", name=unfit[0]
        )
    return rules.tie_breaks or format.default_tie_breaks(goals)


def legend(tie_breaks: Iterable[TieBreak]) -> list[Text]:
    """A line for each tie-break, with its name, its abbreviation and what it means."""
    return [
        Layout(
            "{name}: {meaning}",
            name=Strong(Layout("{name} ({short})", name=TIE_BREAKS[one], short=SHORT[one])),
            meaning=_MEANINGS[one],
        )
        for one in tie_breaks
    ]


class _Term(NamedTuple):
    """One round's share of Buchholz and Sonneborn-Berger."""

    opposition: float
    points: float
    missed: bool
    """A forfeit, an absence or a requested bye: FIDE's voluntary unplayed round."""
    board_points: float = 0.0


class Scores:
    """Each entrant's points and tie-breaks in a division."""

    def __init__(self, division: Division, adjust_unplayed_rounds: bool) -> None:
        self.rules = rules = division.rules
        self._forfeits_are_games = not adjust_unplayed_rounds
        self.sides: dict[int, list[Outcome]] = {entrant.id: [] for entrant in division.entrants}
        for side in outcomes(division.ties):
            self.sides[side.entrant].append(side)
        self.points = {e: sum((s.points(rules) for s in sides), 0.0) for e, sides in self.sides.items()}
        self._widest = max([LEAST_FORFEIT_MARGIN, *(s.margin for own in self.sides.values() for s in own)])
        if adjust_unplayed_rounds:
            self._terms = self._adjusted_terms(division)
        else:
            # 15.2: with fixed pairings, a forfeit is a game like any other.
            self._terms = {
                e: [
                    _Term(self.points[s.opponent], s.points(rules), False, s.board_points(rules))
                    for s in own
                    if s.opponent is not None
                ]
                for e, own in self.sides.items()
            }

    def _adjusted_terms(self, division: Division) -> dict[int, list[_Term]]:
        rounds, draw = max((tie.round for tie in division.ties), default=0), self.rules.points[1]
        paired: dict[int, set[int]] = {entrant: set() for entrant in self.sides}
        for tie in division.ties:
            if tie.second is not None and not tie.annulled:
                paired[tie.first].add(tie.round)
                paired[tie.second].add(tie.round)
        adjusted = {}
        for entrant, sides in self.sides.items():
            # 16.3: to their opponents, the rounds after someone left count as draws.
            last = max(paired[entrant] | {side.round for side in sides if side.score == 1}, default=0)
            earned = sum(side.points(self.rules) for side in sides if side.round <= last)
            adjusted[entrant] = earned + draw * (rounds - last)
        terms = {}
        for entrant, sides in self.sides.items():
            # 16.4: an unplayed round is a game against a dummy with one's own score, within a limit.
            own = self.points[entrant]
            dummy = min(own, draw * rounds)
            absences = rounds - len(paired[entrant] | {side.round for side in sides})
            terms[entrant] = [_Term(dummy, 0.0, True)] * absences
            for side in sides:
                played = side.kind is Kind.PLAYED
                if side.opponent is None:
                    opposition = dummy
                else:
                    opposition = adjusted[side.opponent] if played else min(own, adjusted[side.opponent])
                terms[entrant].append(
                    _Term(
                        opposition,
                        side.points(self.rules),
                        not played and side.score < 1,
                        side.board_points(self.rules),
                    )
                )
        return terms

    def values(self, tie_break: TieBreak, level: Collection[int]) -> dict[int, float]:
        """A tie-break's value for each of a group of entrants who are level so far."""
        if tie_break is TieBreak.DIRECT:
            return self._direct(set(level))
        if tie_break is TieBreak.TEAM_DIRECT:
            met = {
                e: [s for s in self.sides[e] if self._forfeits_are_games or s.kind is Kind.PLAYED]
                for e in level
            }
            return team_encounter.teams_behind(met, self.rules)
        return {entrant: self._value(tie_break, entrant) for entrant in level}

    def _direct(self, level: set[int]) -> dict[int, float]:
        """The points from the ties among the group. They count only if all of them have met."""
        among = {e: [side for side in self.sides[e] if side.opponent in level] for e in level}
        if any(len({side.opponent for side in sides}) < len(level) - 1 for sides in among.values()):
            return dict.fromkeys(level, 0.0)
        return {e: sum(side.points(self.rules) for side in sides) for e, sides in among.items()}

    def _value(self, tie_break: TieBreak, entrant: int) -> float:
        sides, terms = self.sides[entrant], self._terms[entrant]
        if tie_break is TieBreak.WINS:
            return sum(side.score == 1 for side in sides)
        if tie_break is TieBreak.DIFFERENCE:
            return sum(-self._widest if side.forfeited else side.margin for side in sides)
        if tie_break is TieBreak.SONNEBORN:
            return sum(term.opposition * term.points for term in terms)
        if tie_break is TieBreak.BOARD_POINTS:
            return sum(side.board_points(self.rules) for side in sides)
        if tie_break is TieBreak.TEAM_SONNEBORN:
            return sum(term.opposition * term.board_points for term in terms)
        buchholz = sum(term.opposition for term in terms)
        if tie_break is TieBreak.BUCHHOLZ or not terms:
            return buchholz
        # 16.5 cuts the lowest missed round. We cut the highest, or else missing a second round could
        # give a better value than playing it and losing.
        missed = [term.opposition for term in terms if term.missed]
        return buchholz - (max(missed) if missed else min(term.opposition for term in terms))
