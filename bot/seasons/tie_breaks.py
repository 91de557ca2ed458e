"""The tie-breaks, after FIDE C.07. docs/pairing.md lists where they differ from it."""

from collections.abc import Collection
from typing import NamedTuple

from bot.model.result import Kind
from bot.model.season import Division, Format, TieBreak
from bot.seasons.scoring import Outcome, outcomes

LEAST_FORFEIT_MARGIN = 3.0


class _Term(NamedTuple):
    """One round's share of Buchholz and Sonneborn-Berger."""

    opposition: float
    points: float
    missed: bool
    """A forfeit, an absence or a requested bye: FIDE's voluntary unplayed round."""


class Scores:
    def __init__(self, division: Division) -> None:
        self.rules = rules = division.rules
        self.sides: dict[int, list[Outcome]] = {entrant.id: [] for entrant in division.entrants}
        for side in outcomes(division.ties):
            self.sides[side.entrant].append(side)
        self.points = {e: sum((s.points(rules) for s in sides), 0.0) for e, sides in self.sides.items()}
        self._widest = max([LEAST_FORFEIT_MARGIN, *(s.margin for own in self.sides.values() for s in own)])
        if rules.format is Format.SWISS:
            self._terms = self._swiss_terms(division)
        else:
            # 15.2: with fixed pairings, a forfeit is a game like any other.
            self._terms = {
                e: [
                    _Term(self.points[s.opponent], s.points(rules), False)
                    for s in own
                    if s.opponent is not None
                ]
                for e, own in self.sides.items()
            }

    def _swiss_terms(self, division: Division) -> dict[int, list[_Term]]:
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
                    _Term(opposition, side.points(self.rules), not played and side.score < 1)
                )
        return terms

    def values(self, tie_break: TieBreak, level: Collection[int]) -> dict[int, float]:
        """For a group of entrants whom nothing before this tie-break separates."""
        if tie_break is TieBreak.DIRECT:
            return self._direct(set(level))
        return {entrant: self._value(tie_break, entrant) for entrant in level}

    def _direct(self, level: set[int]) -> dict[int, float]:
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
        buchholz = sum(term.opposition for term in terms)
        if tie_break is TieBreak.BUCHHOLZ or not terms:
            return buchholz
        # 16.5 cuts the lowest of the missed rounds, by which a second one can beat a lost game.
        missed = [term.opposition for term in terms if term.missed]
        return buchholz - (max(missed) if missed else min(term.opposition for term in terms))
