"""Berger tables, and make-up ties for those who enter late."""

from collections import Counter
from math import ceil

from bot.model.season import Division, Format, Tie

Pair = tuple[int, int]


def cycles(division: Division) -> int:
    return 2 if division.rules.format is Format.DOUBLE_ROUND_ROBIN else 1


def round_count(division: Division) -> int:
    size = len(founders(division))
    return cycles(division) * (size - 1 + size % 2) if size > 1 else 0


def founders(division: Division) -> list[int]:
    return [entrant.id for entrant in division.entrants if entrant.first_round == 1]


def berger(size: int, round: int) -> list[Pair]:
    """FIDE C.05 Annex 1, for an even `size`, with numbers from 0."""
    last = size - 1
    pivot = (round - 1) * (size // 2) % last
    top = (pivot, last) if round % 2 else (last, pivot)
    return [top, *(((pivot + step) % last, (pivot - step) % last) for step in range(1, size // 2))]


def _scheduled(division: Division, round: int) -> list[Pair]:
    field = founders(division)
    size = len(field) + len(field) % 2
    cycle, index = divmod(round - 1, size - 1)
    if cycles(division) == 2 and not cycle and size > 2:
        # As FIDE recommends, or somebody has the same colour three times running.
        index = {size - 2: size - 3, size - 3: size - 2}.get(index, index)
    pairs = [(field[a], field[b]) for a, b in berger(size, index + 1) if max(a, b) < len(field)]
    return [(b, a) for a, b in pairs] if cycle else pairs


def pair(division: Division, round: int) -> list[Tie]:
    earlier = [(t.first, t.second) for t in division.ties if t.round < round and t.second is not None]
    # The organiser may have swapped the colours of the first meeting.
    seen = set(earlier)
    pairs = [(b, a) if (a, b) in seen else (a, b) for a, b in _scheduled(division, round)]
    pairs += _make_ups(division, round, earlier, pairs)
    return [Tie(round, board, *sides) for board, sides in enumerate(pairs, 1)]


def _make_ups(division: Division, round: int, earlier: list[Pair], regular: list[Pair]) -> list[Pair]:
    active = [e.id for e in division.entrants if not e.withdrawn and e.first_round <= round]
    late = [e.id for e in division.entrants if not e.withdrawn and 1 < e.first_round <= round]
    if not late:
        return []
    present, last = set(active), round_count(division)

    def busy(pairs: list[Pair]) -> Counter[int]:
        return Counter(side for sides in pairs if present.issuperset(sides) for side in sides)

    met, load = Counter(earlier), busy(regular)
    whites = Counter(a for a, _ in earlier + regular)
    whites.subtract(b for _, b in earlier + regular)
    later = busy([sides for r in range(round + 1, last + 1) for sides in _scheduled(division, r)])
    rests = {entrant: last - round - later[entrant] for entrant in founders(division)}
    made: list[Pair] = []
    for entrant in late:
        owed = {o: cycles(division) - met[entrant, o] - met[o, entrant] for o in active if o != entrant}
        share = ceil((sum(owed.values()) + load[entrant]) / (last - round + 1))
        while load[entrant] < share and any(left > 0 for left in owed.values()):
            # Whoever rests now comes first, and whoever rests later is kept for then.
            other = min(
                (o for o, left in owed.items() if left > 0),
                key=lambda o: (load[o], rests.get(o, 0) - owed[o]),
            )
            if met[entrant, other] != met[other, entrant]:
                first = met[entrant, other] < met[other, entrant]
            else:
                first = whites[entrant] <= whites[other]
            sides = (entrant, other) if first else (other, entrant)
            made.append(sides)
            met[sides] += 1
            owed[other] -= 1
            load.update(sides)
            whites.update({sides[0]: 1, sides[1]: -1})
    return made
