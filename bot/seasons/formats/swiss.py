"""Entrants with similar scores meet, by FIDE's Dutch or team system, and nobody meets an opponent twice."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations
from typing import TYPE_CHECKING

from bot.locales import Text
from bot.model.errors import UserError
from bot.model.result import DRAW, Kind
from bot.model.seasons.rules import SeasonRules, TieBreak
from bot.model.seasons.season import Division, Tie
from bot.seasons import dutch
from bot.seasons.formats.protocol import NoLegalPairing, OpenTies, SeasonFormat
from bot.seasons.scoring import DECIMALS, FULL_BYE, HALF_BYE, outcomes

if TYPE_CHECKING:
    from bot.seasons.simulation import Forecast, Simulation


class Swiss(SeasonFormat):
    label = Text("Swiss")
    leads_to_playoffs = True
    trf_type = "Swiss-System"
    trf_lists_absences = True
    open_ties = OpenTies.MAY_COUNT_AS_DRAWS
    grants_byes = True
    adjusts_unplayed_rounds = True
    team_tie_breaks = (
        TieBreak.BOARD_POINTS,
        TieBreak.TEAM_DIRECT,
        TieBreak.TEAM_SONNEBORN,
        TieBreak.BUCHHOLZ,
    )

    def check_rules(self, rules: SeasonRules) -> None:
        """Any number of rounds is accepted. `round_count` lowers it to what the field allows."""

    def round_count(self, division: Division) -> int:
        size, field = len(division.starters), len(division.entrants)
        if size < 2:
            return 0
        # This many rounds leave at most one entrant who has won every game.
        needed = (size - 1).bit_length()
        # Up to half the field's size, a round without a rematch always exists (Dirac's theorem).
        suited = max(needed, min(needed + 1, size // 2))
        return min(division.rules.rounds or suited, field - 1 + field % 2)

    def pair(self, division: Division, round: int, relaxed: bool) -> list[Tie]:
        active = [e for e in division.entrants if not e.withdrawn and e.first_round <= round]
        if len(active) < 2:
            return []
        present = [e.id for e in active if round not in e.byes and e.id not in division.absent]
        boards: list[dutch.Board] | None = [(entrant, None) for entrant in present]
        if len(present) > 1:
            boards = dutch.pair(
                division, round, self.round_count(division), set(present), _met(division, round)
            )
        if boards is None and not relaxed:
            raise NoLegalPairing(
                "Round {n} has no pairing that keeps every Swiss rule. Relax the rules, or end the season.",
                n=round,
            )
        if boards is None:
            boards = _relaxed(division, round, present)
        sides = [(first, second, FULL_BYE if second is None else None) for first, second in boards]
        sides += [(entrant.id, None, HALF_BYE) for entrant in active if round in entrant.byes]
        return [Tie(round, board, *tie) for board, tie in enumerate(sides, 1)]

    def check_swap(
        self, division: Division, before: Sequence[Tie], after: Sequence[Tie], two: set[int]
    ) -> None:
        super().check_swap(division, before, after, two)
        byes, met = _full_byes(division, before[0].round), _met(division, before[0].round)
        for old, new in zip(before, after, strict=True):
            if old == new:
                continue
            if old.result == HALF_BYE:
                raise UserError("One of the two asked for a bye in this round. Choose someone else.")
            if new.second is None and byes[new.first] > byes[old.first]:
                raise UserError(
                    "That would give someone a second bye while another can take it. Choose someone else."
                )
            if new.second is not None and frozenset((new.first, new.second)) in met:
                raise UserError("Two entrants would then meet a second time. Choose someone else.")

    def default_tie_breaks(self, goals: bool) -> tuple[TieBreak, ...]:
        return TieBreak.BUCHHOLZ_CUT, TieBreak.BUCHHOLZ, TieBreak.DIFFERENCE if goals else TieBreak.SONNEBORN

    def forecast(self, simulation: "Simulation") -> "Forecast":
        """The Dutch system is too slow for this, so score groups are paired at random. The last gets the bye."""
        import numpy as np

        points, finished = forecast = simulation.play_ties()
        if not simulation.coming:
            return forecast
        finished[:] = False
        entrants, expected, worth = simulation.division.entrants, simulation.expectations(), simulation.worth
        rows = np.arange(len(points))[:, None]
        for round in simulation.coming:
            entered = simulation.active & [entrant.first_round <= round for entrant in entrants]
            if entered.sum() < 2:
                continue
            resting = entered & [round in entrant.byes for entrant in entrants]
            points[:, resting] += worth[1]
            present = np.flatnonzero(entered & ~resting)
            lots = simulation.random.random((len(points), len(present))) * 10.0**-DECIMALS
            order = present[np.argsort(lots - points[:, present])]
            if len(present) % 2:
                points[rows, order[:, -1:]] += worth[0]
                order = order[:, :-1]
            first, second = order[:, ::2], order[:, 1::2]
            results = simulation.play(expected[first, second])
            points[rows, first] += worth[results]
            points[rows, second] += worth[2 - results]
        return forecast


def _met(division: Division, round: int) -> set[frozenset[int]]:
    """The pairs who met before a round.

    Unlike with FIDE, a forfeit counts as a meeting: nobody wants to wait for the same opponent twice.
    """
    return {
        frozenset((tie.first, tie.second))
        for tie in division.ties
        if tie.round < round and tie.second is not None and not tie.annulled
    }


def _full_byes(division: Division, round: int) -> Counter[int]:
    """How many full-point byes each entrant had before a round."""
    sides = outcomes(tie for tie in division.ties if tie.round < round)
    return Counter(side.entrant for side in sides if side.kind is Kind.BYE and side.score == 1)


def _relaxed(division: Division, round: int, present: list[int]) -> list[dutch.Board]:
    """Pair the closest scores without a rematch. The bye goes to one of those who had the fewest."""
    import networkx  # type: ignore[import-untyped]

    earlier = [
        t._replace(result=t.result or DRAW) for t in division.ties if t.round < round and not t.annulled
    ]
    points: dict[int, float] = defaultdict(float)
    for side in outcomes(earlier):
        points[side.entrant] += side.points(division.rules)
    levels = sorted({points[entrant] for entrant in present})
    level = {entrant: levels.index(points[entrant]) for entrant in present}
    order = sorted(present, key=lambda entrant: -level[entrant])
    seen, byes, nobody = _met(division, round), _full_byes(division, round), len(order)
    graph = networkx.Graph()
    for (i, a), (j, b) in combinations(enumerate(order), 2):
        if frozenset((a, b)) not in seen:
            graph.add_edge(i, j, weight=(level[a] - level[b]) ** 2)
    if len(order) % 2:
        # One bye more outweighs all the score differences together.
        for i, a in enumerate(order):
            graph.add_edge(i, nobody, weight=byes[a] * len(order) ** 3 + (level[a] + 1) ** 2)
    matching = sorted(map(sorted, networkx.min_weight_matching(graph)), key=lambda p: (nobody in p, p))
    if 2 * len(matching) < len(order):
        raise NoLegalPairing(
            "Round {n} can't be paired unless two entrants meet again. Add an entrant, or end the season.",
            n=round,
        )
    games = [tie for tie in earlier if tie.result and tie.result.kind is Kind.PLAYED]
    whites = Counter(tie.first for tie in games)
    whites.subtract(tie.second for tie in games if tie.second is not None)
    boards: list[dutch.Board] = []
    for i, j in matching:
        if j == nobody:
            boards.append((order[i], None))
        else:
            a, b = order[i], order[j]
            boards.append((a, b) if whites[a] <= whites[b] else (b, a))
    return boards
