"""A Swiss round: who takes part, and the way on when the Dutch system finds no pairing."""

from collections import Counter, defaultdict
from itertools import combinations

from bot.model.errors import UserError
from bot.model.result import DRAW, Kind
from bot.model.season import Division, Tie
from bot.seasons import dutch
from bot.seasons.round_robin import founders
from bot.seasons.scoring import FULL_BYE, HALF_BYE, outcomes


class NoLegalPairing(UserError):
    """The field has run out of pairings."""


def round_count(division: Division) -> int:
    size, field = len(founders(division)), len(division.entrants)
    if size < 2:
        return 0
    needed = (size - 1).bit_length()
    # Up to half the field's size, a round without a rematch always exists (Dirac's theorem).
    suited = max(needed, min(needed + 1, size // 2))
    return min(division.rules.rounds or suited, field - 1 + field % 2)


def met(division: Division, round: int) -> set[frozenset[int]]:
    """A forfeit counts, unlike with FIDE: nobody wants to wait for the same opponent twice."""
    return {
        frozenset((tie.first, tie.second))
        for tie in division.ties
        if tie.round < round and tie.second is not None and not tie.annulled
    }


def full_byes(division: Division, round: int) -> Counter[int]:
    sides = outcomes(tie for tie in division.ties if tie.round < round)
    return Counter(side.entrant for side in sides if side.kind is Kind.BYE and side.score == 1)


def pair(division: Division, round: int, relaxed: bool) -> list[Tie]:
    active = [e for e in division.entrants if not e.withdrawn and e.first_round <= round]
    if len(active) < 2:
        return []
    present = [entrant.id for entrant in active if round not in entrant.byes]
    boards: list[dutch.Board] | None = [(entrant, None) for entrant in present]
    if len(present) > 1:
        boards = dutch.pair(division, round, round_count(division), set(present), met(division, round))
    if boards is None and not relaxed:
        raise NoLegalPairing(
            "Round {n} has no pairing that keeps every Swiss rule. Relax the rules on colours and byes, or end the season.",
            n=round,
        )
    if boards is None:
        boards = _relaxed(division, round, present)
    sides = [(first, second, FULL_BYE if second is None else None) for first, second in boards]
    sides += [(entrant.id, None, HALF_BYE) for entrant in active if round in entrant.byes]
    return [Tie(round, board, *tie) for board, tie in enumerate(sides, 1)]


def _relaxed(division: Division, round: int, present: list[int]) -> list[dutch.Board]:
    """The closest scores without a rematch. The bye goes to one of those who had the fewest."""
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
    seen, byes, nobody = met(division, round), full_byes(division, round), len(order)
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
