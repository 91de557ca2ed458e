"""The plans of a knockout and of a double knockout. `depth` is the number of rounds that halve the field to one."""

from collections.abc import Sequence
from functools import lru_cache

from bot.locales import Text
from bot.seasons.brackets.plan import Part, Plan, Route, Seed, Slot, Stage, seed_order

Words = tuple[Text | None, Text, Text]
"""A stage's name, and what a table says of those who are in it and of those who went out in it."""

_LAST_ROUNDS: list[Words] = [
    (Text("Final"), Text("in the final"), Text("lost the final")),
    (Text("Semi-finals"), Text("in the semi-finals"), Text("out in the semi-finals")),
    (Text("Quarter-finals"), Text("in the quarter-finals"), Text("out in the quarter-finals")),
]
_THIRD_PLACE = Text("Match for third place"), Text("playing for third place"), Text("fourth place")
_WINNERS_FINAL = Text("Winners' final"), Text("in the winners' final"), Text("out in the winners' final")
_LOSERS_FINAL = Text("Losers' final"), Text("in the losers' final"), Text("out in the losers' final")
_GRAND_FINAL = Text("Grand final"), Text("in the grand final"), Text("lost the grand final")
_RESET = Text("Grand final reset"), *_GRAND_FINAL[1:]


def depth_for(entrants: int) -> int:
    return max(entrants - 1, 0).bit_length()


@lru_cache(maxsize=8)
def single(depth: int, third_place: bool = False) -> Plan:
    sides: Sequence[Seed | Route] = [Seed(one) for one in seed_order(1 << depth)]
    slots: list[Slot] = []
    for round in range(1, depth + 1):
        left = depth - round
        numbered = None, Text("in round {n}", n=round), Text("out in round {n}", n=round)
        words = _LAST_ROUNDS[left] if left < len(_LAST_ROUNDS) else numbered
        place = 4 if third_place and left == 1 else (1 << left) + 1
        ties = _round(round, Stage(Part.MAIN, *words, place), sides)
        slots += ties if left else [ties[0]._replace(prize=1)]
        sides = _winners(ties)
    if third_place:
        (match,) = _round(depth, Stage(Part.DECIDERS, *_THIRD_PLACE, 4), _losers(slots[-3:-1]), board=2)
        slots.append(match._replace(prize=3))
    return Plan(slots)


@lru_cache(maxsize=8)
def double(depth: int) -> Plan:
    """The losers' bracket takes turns: in one round its players meet, and in the next they meet new losers.

    The winners play beside the first kind, so that both brackets reach their finals together.
    """
    if not depth:
        return Plan([])
    size = 1 << depth
    upper = _round(1, _winners_stage(1, depth, size * 3 // 4 + 1), [Seed(one) for one in seed_order(size)])
    slots, survivors = list(upper), _losers(upper)
    for number in range(2, depth + 1):
        round, count = 2 * number - 2, size >> number
        # Of the 4 × count who are left, count go out in each of the next two rounds.
        early, late = 3 * count + 1, 2 * count + 1
        upper = _round(round, _winners_stage(number, depth, late), _winners(upper))
        among = _round(round, _losers_stage(round - 1, depth, early), survivors, board=count + 1)
        dropped, turn = _losers(upper), _turn(depth, number)
        sides = [side for at, own in enumerate(_winners(among)) for side in (dropped[at ^ turn], own)]
        lower = _round(round + 1, _losers_stage(round, depth, late), sides)
        slots += [*upper, *among, *lower]
        survivors = _winners(lower)
    unbeaten = Route(upper[0].spot)
    final = Slot(2 * depth, 1, Stage(Part.DECIDERS, *_GRAND_FINAL, 2), (unbeaten, survivors[0]), prize=1)
    again = Route(final.spot, loser=True), Route(final.spot)
    reset = Slot(final.round + 1, 1, Stage(Part.DECIDERS, *_RESET, 2), again, prize=1, if_beaten=unbeaten)
    return Plan([*slots, final, reset])


def _turn(depth: int, number: int) -> int:
    """How the losers of a winners' round are reordered, so that they land far from those whom they have met.

    It is a mask for the bits of each one's position. Up to 128 entrants these are the customary orders.
    """
    count = 1 << (depth - number)
    reverse, swap_halves, swap_pairs = count - 1, count // 2, 1
    orders = {
        4: [reverse ^ swap_halves, reverse],
        5: [reverse, swap_halves, 0],
        7: [reverse, swap_halves, swap_pairs, swap_pairs, swap_pairs],
    }.get(depth, [reverse, swap_halves, reverse, 0])
    return orders[(number - 2) % len(orders)] % count


def _winners_stage(n: int, depth: int, place: int) -> Stage:
    if n == depth:
        return Stage(Part.MAIN, *_WINNERS_FINAL, place)
    name = Text("Winners' round {n}", n=n)
    return Stage(
        Part.MAIN, name, Text("in winners' round {n}", n=n), Text("out in winners' round {n}", n=n), place
    )


def _losers_stage(n: int, depth: int, place: int) -> Stage:
    if n == 2 * depth - 2:
        return Stage(Part.LOSERS, *_LOSERS_FINAL, place)
    name = Text("Losers' round {n}", n=n)
    return Stage(
        Part.LOSERS, name, Text("in losers' round {n}", n=n), Text("out in losers' round {n}", n=n), place
    )


def _round(round: int, stage: Stage, sides: Sequence[Seed | Route], board: int = 1) -> list[Slot]:
    """Neighbours meet."""
    pairs = zip(sides[::2], sides[1::2], strict=True)
    return [Slot(round, number, stage, pair) for number, pair in enumerate(pairs, board)]


def _winners(slots: Sequence[Slot]) -> list[Route]:
    return [Route(slot.spot) for slot in slots]


def _losers(slots: Sequence[Slot]) -> list[Route]:
    return [Route(slot.spot, loser=True) for slot in slots]
