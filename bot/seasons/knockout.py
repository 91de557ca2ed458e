"""The seeded bracket, and who goes on in it."""

from collections import Counter

from bot.model.errors import UserError
from bot.model.season import Division, Tie
from bot.seasons.round_robin import founders
from bot.seasons.scoring import FULL_BYE


def round_count(division: Division) -> int:
    return max(len(founders(division)) - 1, 0).bit_length()


def winner(division: Division, tie: Tie) -> int | None:
    """None while it is undecided, and where nobody goes on."""
    if tie.advances is not None:
        return tie.advances
    if tie.annulled:
        return None
    if tie.second is None:
        return tie.first
    if tie.result is None:
        return None
    for first, second in filter(None, (tie.result.places, tie.result.shootout)):
        if first != second:
            return tie.first if first < second else tie.second
    if division.rules.seed_wins_draws and 1 in tie.result.places:
        return next(e.id for e in division.entrants if e.id in (tie.first, tie.second))
    return None


def decided(division: Division, tie: Tie) -> bool:
    both_lost = tie.result is not None and 1 not in tie.result.places
    return tie.annulled or both_lost or winner(division, tie) is not None


def boards(division: Division, round: int) -> dict[int, Tie]:
    """Of several ties on one board, the last is the replay."""
    return {tie.board: tie for tie in division.ties if tie.round == round}


def draw(division: Division) -> list[int | None]:
    """The first round's places from top to bottom. Seeds 1 and 2 can meet only in the final."""
    field, seeds = founders(division), [0]
    while len(seeds) < len(field):
        seeds = [seed for high in seeds for seed in (high, 2 * len(seeds) - 1 - high)]
    return [field[seed] if seed < len(field) else None for seed in seeds]


def _winners(division: Division, round: int) -> list[int | None]:
    ties = boards(division, round)
    if waiting := [board for board, tie in ties.items() if not decided(division, tie)]:
        raise UserError(
            "Board {board} of round {n} has no winner yet. Settle it before pairing the next round.",
            board=min(waiting),
            n=round,
        )
    count = 1 << (round_count(division) - round)
    return [winner(division, ties[board]) if board in ties else None for board in range(1, count + 1)]


def pair(division: Division, round: int) -> list[Tie]:
    places = draw(division) if round == 1 else _winners(division, round - 1)
    gone = {entrant.id for entrant in division.entrants if entrant.withdrawn}
    whites = Counter(tie.first for tie in division.ties if tie.round < round and tie.second is not None)
    ties = []
    for board, both in enumerate(zip(places[::2], places[1::2], strict=True), 1):
        sides = sorted((e for e in both if e is not None and e not in gone), key=lambda e: whites[e])
        if len(sides) == 2:
            ties.append(Tie(round, board, sides[0], sides[1]))
        elif sides:
            ties.append(Tie(round, board, sides[0], None, FULL_BYE))
    return ties


def progress(division: Division) -> dict[int, float]:
    """The round that each has reached, and a half more for those still in."""
    reached = {entrant.id: 0.0 for entrant in division.entrants}
    gone = {entrant.id for entrant in division.entrants if entrant.withdrawn}
    for tie in sorted(division.ties, key=lambda tie: tie.round):
        through, waiting = winner(division, tie), not decided(division, tie)
        for side in (tie.first, tie.second):
            if side is not None:
                alive = (waiting or side == through) and side not in gone
                reached[side] = tie.round + (side == through) + alive / 2
    return reached
