"""Which columns of numbers are the sides' scores. Ratings, odds and ids come in pairs too."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, groupby, pairwise
from statistics import fmean, median

from bot.formats.tables.headers import Meaning, meaning, words_in
from bot.formats.tables.judging.bearings import (
    OWN_LOSSES,
    OWN_WINS,
    SET,
    labelled_side,
    side_beginning,
    side_of,
)
from bot.formats.tables.judging.lineups import Lineup
from bot.formats.tables.judging.profiles import Pair, Profile, share
from bot.formats.tables.judging.witness import DOUBTFUL, HEADED, PLAUSIBLE, Witness
from bot.formats.tables.words import LOST, PLACE_WORDS, WON
from bot.formats.values import Role
from bot.locales import Text

SCORES = (Role.FIRST_SCORE, Role.SECOND_SCORE)
_NO_SCORE = {"elo", "rating", "dwz", "ttr", "id", "age", "seed", "odds", "handicap", "komi", "table", "no"}
_NO_SCORE |= {"nr", "tnr", "diff", "delta", "change", "before", "after", "old", "new", "mmr", "mu", "sigma"}
_SETBACKS = LOST | {"left", "remaining", "conceded", "against", "errors", "strokes", "rest", "gegen"}
"""What the loser has more of."""
_LIVES = {"stocks", "lives", "life", "health", "hp"}
_SCORE_WORDS = frozenset({"score", "scores", "points", "punkte", "total"})
Group = Sequence[Profile]
"""A column for each side, in the order of the sides."""


def score_witnesses(lineup: Lineup, columns: Sequence[Profile]) -> Iterator[Witness]:
    numeric = [c for c in columns if c.holds_numbers or (c.meant.role in SCORES and not c.holds_text)]
    if not lineup.ranked:  # The winner's score says nothing about which side won.
        numeric = [c for c in numeric if not c.tokens & (WON | LOST) or side_of(c, lineup)[0] is not None]
    own, shared = _seats_scores(lineup, numeric)
    numeric = [column for column in numeric if column not in own]
    headed = groups_by_header(lineup, numeric) + shared
    taken = {column for group in headed for column in group}
    placed = _groups_by_place(lineup, [c for c in numeric if c not in taken and _could_score([c], lineup)])
    groups = [group for group in headed if _rank(group) is not None or _could_score(group, lineup)]
    groups = [group for group in groups if not _runs_up(group, lineup)]
    groups = [group for group in groups if not is_carried_down(group)] or groups
    sets = _sets(groups, placed, lineup)
    if sets:
        meanings = {
            at: meant._replace(rank=number)
            for number, group in enumerate(sets)
            for at, meant in _meanings(group, "set").items()
        }
        vouched = any(SET.search(" ".join(words_in(group[0].header[:60]))) for group in sets)
        yield Witness(meanings, HEADED - 1 if vouched else PLAUSIBLE + 3, vouched)
    in_sets = {column for group in sets for column in group}
    for group in groups + placed:
        if in_sets.isdisjoint(group):
            yield from _witness(group, lineup, twins=group in groups, alone=len(placed) == 1)


def _seats_scores(lineup: Lineup, numeric: Sequence[Profile]) -> tuple[list[Profile], list[Group]]:
    """In teams, the columns that each seat has, as “Player C score”. They are the teams' only if partners agree."""
    if len(lineup.seats) <= len(lineup.sides) or not all(seat.header for seat in lineup.seats):
        return [], []
    stems: dict[frozenset[str], dict[Profile, Profile]] = {}
    for seat in lineup.seats:
        for column in (c for c in numeric if c.header.casefold().startswith(seat.header.casefold())):
            stems.setdefault(frozenset(words_in(column.header[len(seat.header) : 80])), {})[seat] = column
    own: list[Profile] = []
    shared: list[Group] = []
    for columns in (found for found in stems.values() if len(found) == len(lineup.seats)):
        own += columns.values()
        rows = [
            row
            for side in lineup.sides
            for row in zip(*(columns[seat].numbers for seat in side), strict=True)
        ]
        if all(len(set(row) - {None}) < 2 for row in rows):
            shared.append([columns[side[0]] for side in lineup.sides])
    return own, shared


def groups_by_header(lineup: Lineup, numeric: Sequence[Profile]) -> list[Group]:
    """Columns whose headers differ only in the side, as “Racks 1” and “Racks 2” do, or not at all.

    Of the rest, those belong together that say “score” in whatever way.
    """
    stems: dict[object, list[tuple[int | None, Profile]]] = {}
    ranks: dict[object, list[tuple[int | None, Profile]]] = {}
    for column in (column for column in numeric if column.header):
        side, stem = side_of(column, lineup)
        if column.meant.role in SCORES and side is None:
            side, stem = column.meant.side - 1, ""
        stems.setdefault(" ".join(word for word in stem.split() if word != "s"), []).append((side, column))
        if column.meant.role in (*SCORES, Role.RESULT) and column.meant.tag != "set":
            ranks.setdefault(_score_rank(column), []).append((side, column))
    groups = list(filter(None, (_one_a_side(found, lineup) for found in stems.values())))
    taken = {column for group in groups for column in group}
    rest = ([pair for pair in found if pair[1] not in taken] for found in ranks.values())
    return groups + list(filter(None, (_one_a_side(found, lineup) for found in rest)))


def _one_a_side(found: Sequence[tuple[int | None, Profile]], lineup: Lineup) -> Group:
    """The columns in the order of the sides, if each side gets one. Those that name no side go by their place."""
    count = max(len(lineup.sides), 2)
    sided = {side: column for side, column in found if side is not None}
    unsided = [column for side, column in found if side is None]
    if len(sided) + len(unsided) != len(found) or (len(found) != count and len(sided) != count):
        return []
    by_place = sorted(range(count), key=lambda side: _position(lineup, side))
    sided |= zip([side for side in by_place if side not in sided], unsided, strict=False)
    return [sided[side] for side in range(count)] if set(sided) == set(range(count)) else []


def _position(lineup: Lineup, side: int) -> int:
    return lineup.sides[side][0].at if len(lineup.sides) > 1 and lineup.sides[side] else side - 2


def _score_rank(column: Profile) -> int:
    """Goals and sets come before a score, and a score before points, with or without a side in the header."""
    return meaning(f"{column.header} 1").rank if column.meant.role is Role.RESULT else column.meant.rank


def _rank(group: Group) -> int | None:
    """The best rank of the headers that say “score”, if any does."""
    ranks = [_score_rank(c) for c in group if c.meant.role in (*SCORES, Role.RESULT) and c.meant.tag != "set"]
    tallies = all(column.tokens & (OWN_WINS | OWN_LOSSES) for column in group)
    won = 2 if group[0].tokens & _SCORE_WORDS else 1
    return min(ranks, default=won if tallies and group[0].tokens & OWN_WINS else None)


def _groups_by_place(lineup: Lineup, numeric: Sequence[Profile]) -> list[Group]:
    """Columns that stand side by side, or each at the same distance from its side's names."""
    count, by_index = max(len(lineup.sides), 2), {column.at: column for column in numeric}
    starts = [_position(lineup, side) for side in range(count)]
    ranks = [sorted(starts).index(start) for start in starts]
    spots = [tuple(column.at + rank for rank in ranks) for column in numeric]
    if len(lineup.sides) > 1 and all(lineup.sides):
        spots += [tuple(side[-1].at + step for side in lineup.sides) for step in (1, 2)]
        spots += [tuple(side[0].at - 1 for side in lineup.sides)]
        spots += [(lineup.sides[0][0].at - 1, lineup.sides[1][-1].at + 1)] if count == 2 else []
    if len(numeric) == count == 2:
        spots.append(tuple(numeric[rank].at for rank in ranks))
    groups = ([by_index[at] for at in spot] for spot in spots if set(spot) <= by_index.keys())
    return list(filter(None, dict.fromkeys(tuple(_by_labels(group, lineup)) for group in groups)))


def _by_labels(group: Group, lineup: Lineup) -> Group:
    """The group as its headers order it, wherever its columns stand, or nothing if two are of one side."""
    sides = [labelled_side(column, lineup) for column in group]
    headers = [column.header.casefold() for column in group]
    for letter, rest in ((0, slice(1, None)), (-1, slice(-1))):  # As in “rs” and “bs” beside Red and Blue.
        if all(headers) and len({header[rest] for header in headers}) == 1 and set(sides) == {None}:
            sides = [side_beginning(header[letter], lineup) for header in headers]
    if all(side in (None, at) for at, side in enumerate(sides)):
        return group
    return _one_a_side(list(zip(sides, group, strict=True)), lineup)


def _could_score(group: Group, lineup: Lineup) -> bool:
    figures = [figure for column in group for figure in column.figures]
    if any(c.tokens & _NO_SCORE or c.meant.role is Role.ROUND or not c.figures for c in group):
        return False
    if share(sum(2 * figure % 1 > 0 for figure in figures), len(figures)) > 0.2:
        return False
    if median(figures) >= 800 and not (group[0].tokens & _SCORE_WORDS or _share_one_total(group)):
        return False
    if len(group) > 1 and re.fullmatch(
        r"(?:game|round|leg|frame|spiel|runde) ?\d", group[0].header.casefold()
    ):
        return False
    if any(len(c.figures) > 3 and all(b - a == 1 for a, b in pairwise(c.figures)) for c in group):
        return False
    if any(len(c.figures) > 11 and len(set(c.figures)) > 2 and c.figures == sorted(c.figures) for c in group):
        return False  # It counts the rounds or the seasons.
    if len(group) == 2 and min(figures) < 0 and all(sum(pair) == 0 for pair in pairs_in(group) if pair):
        return False
    return len(group) == 1 or not _clings_to_players(group, lineup)


def _share_one_total(group: Group) -> bool:
    """Whether three or more players always have the same sum, as in mahjong."""
    rows = zip(*(column.numbers for column in group), strict=True)
    return len(group) > 2 and len({sum(filter(None, row)) for row in rows} - {0}) == 1


def _histories(group: Group, lineup: Lineup) -> dict[str, list[float]]:
    """Each player's numbers in these columns, from game to game."""
    history: dict[str, list[float]] = {}
    for row in range(len(group[0].cells)):
        for side, column in zip(lineup.sides, group, strict=False):
            if side and side[0].cells[row] and (number := column.numbers[row]) is not None:
                history.setdefault(side[0].cells[row], []).append(number)
    return history


def is_carried_down(group: Group) -> bool:
    """Whether the cells stay the same for several rows, as a team match's total does beside its games."""
    cells = (column.numbers if column.holds_numbers else column.cells for column in group)
    rows = [row for row in zip(*cells, strict=True) if any(row)]
    runs = [row for row, _ in groupby(rows)]
    return len(set(runs)) > 3 and 2 * len(runs) <= len(rows)


def _runs_up(group: Group, lineup: Lineup) -> bool:
    """Whether each player's number only ever moves one way, as their wins so far do."""
    steps = [b - a for numbers in _histories(group, lineup).values() for a, b in pairwise(numbers) if a != b]
    rising = sum(step > 0 for step in steps)
    return len(steps) >= 12 and min(rising, len(steps) - rising) <= 0.05 * len(steps)


def _clings_to_players(group: Group, lineup: Lineup) -> bool:
    """Whether a player's number hardly changes from game to game, as with a rating, an age or an id."""
    history = _histories(group, lineup)
    steps = [abs(b - a) for numbers in history.values() for a, b in pairwise(numbers)]
    gaps = [abs(a[0] - b[0]) for a, b in combinations(list(history.values())[:20], 2)]
    return len(steps) >= 6 and len(history) > 2 and fmean(steps) < 0.2 * fmean(gaps)


def pairs_in(group: Group) -> list[Pair | None]:
    rows = zip(group[0].numbers, group[1].numbers, strict=True)
    return [None if a is None or b is None else (a, b) for a, b in rows]


def is_race(pairs: Sequence[Pair | None]) -> bool:
    """Whether the games go to a fixed number or share one out, and either side gets there."""
    played = [pair for pair in pairs if pair and any(pair)]
    if not (any(a > b for a, b in played) and any(a < b for a, b in played)):
        return False
    targets, totals = Counter(max(pair) for pair in played if pair[0] != pair[1]), Counter(map(sum, played))
    target, reached = targets.most_common(1)[0]
    # Any two columns of yes and no would be a race to 1.
    return share(reached, len(played)) >= (0.7 if target > 1 else 0.9) or len(totals) == 1


def are_sets(columns: Sequence[Sequence[Pair | None]]) -> bool:
    """Whether each column holds scores that could be a set's, and none is the half time of another."""
    for pairs in columns:
        played = [pair for pair in pairs if pair and any(pair)]
        if share(sum(a != b and 6 <= max(a, b) <= 35 for a, b in played), len(played)) < 0.8:
            return False
    for one, other in combinations(columns, 2):
        both = [(a, b) for a, b in zip(one, other, strict=True) if a and b and any(a) and any(b)]
        # A deciding set is shorter too, but unlike a half time, only some games have one.
        most = max(sum(bool(pair and any(pair)) for pair in pairs) for pairs in (one, other))
        for rows in (both, [row[::-1] for row in both]) if len(both) > 0.7 * most else ():
            if len(rows) > 1 and all(a[0] >= b[0] and a[1] >= b[1] and max(a) > max(b) for a, b in rows):
                return False
    return True


def _sets(headed: Sequence[Group], placed: Sequence[Group], lineup: Lineup) -> list[Group]:
    """The pairs of columns that hold a set each."""
    if len(lineup.sides) > 2:
        return []
    numbered = [group for group in headed if SET.search(side_of(group[0], lineup)[1])]
    if len(numbered) > 1:  # A deciding tie-break has a header of its own, and is often empty.
        last = max(column.at for group in numbered for column in group)
        return numbered + [
            group
            for group in headed
            if group[0].at == last + 1 and None in group[0].numbers and are_sets([pairs_in(group)])
        ]
    found: list[Group] = []
    for group in sorted([*headed, *placed], key=lambda group: min(column.at for column in group)):
        apart = all(column not in other for other in found for column in group)
        if apart and are_sets([pairs_in(group)]) and (is_race(pairs_in(group)) or found or group in placed):
            found.append(group)
    plain = all(_rank(group) is None for group in found[1:])
    if (
        len(found) > 1
        and any(group in headed for group in found[:2])
        and not _count_the_same(found[0], found[1], lineup)
    ):
        return []
    return found if len(found) > 1 and plain and are_sets(list(map(pairs_in, found))) else []


def _count_the_same(one: Group, other: Group, lineup: Lineup) -> bool:
    """Whether two pairs have a word in common or go to the same number, as sets do, and runs and hits don't."""
    own, theirs = (set(side_of(group[0], lineup)[1].split()) for group in (one, other))
    tops = [median([max(pair) for pair in pairs_in(group) if pair] or [0]) for group in (one, other)]
    return bool(own & theirs) or abs(tops[0] - tops[1]) <= 1


def _meanings(group: Group, tag: str = "") -> dict[int, Meaning]:
    return {c.at: Meaning(SCORES[min(side, 1)], 0, side + 1, tag) for side, c in enumerate(group)}


def _are_places(rows: Sequence[Sequence[float]]) -> bool:
    """Whether nearly every row counts from 1 to no more than its number of sides."""
    filled = list(filter(None, rows))
    return sum(min(row) == 1 and max(row) <= len(row) for row in filled) >= 0.9 * len(filled)


def _witness(group: Group, lineup: Lineup, twins: bool, alone: bool) -> Iterator[Witness]:
    rank, pairs = _rank(group), pairs_in(group)
    rows = [[n for n in row if n is not None] for row in zip(*(c.numbers for c in group), strict=True)]
    are_places = _are_places(rows)
    says_place = group[0].tokens & PLACE_WORDS
    if are_places and twins and says_place:
        yield Witness(_meanings(group, "place"), HEADED, True)
        return
    if says_place:
        return
    stems = [meaning(f"{side_of(column, lineup)[1]} 1") for column in group]
    if rank is None and twins and all(stem.role in SCORES for stem in stems):  # As in “Red goals”.
        rank = max(stem.rank for stem in stems)
    race = len(group) == 2 and is_race(pairs)
    common = frozenset.intersection(*(column.tokens for column in group))
    if rank is None and twins and race and "games" in common:  # Otherwise, they may be those played so far.
        rank = 1
    headless = not any(column.header for column in group)
    # A header may be merged over both scores, which leaves the second without one.
    if rank is not None and (twins or not group[1].header):
        yield Witness(_meanings(group), HEADED - 2 * min(rank, 2), True)
        return
    names = [column.name for column in group]
    note = Text("I took the columns {columns} for the scores.", columns=names)
    ranges = [(min(column.figures), max(column.figures)) for column in group]
    alike = max(low for low, _ in ranges) <= min(high for _, high in ranges)
    by_header = all(column.meant.role in (Role.FIRST, Role.SECOND) for column in group)
    reversible = len(group) == 2 and bool(common & _SETBACKS)
    reversible &= not (common & _LIVES and common & {"left", "remaining"})
    if not reversible and (race or by_header or twins or (headless and (alike or alone))):
        yield Witness(_meanings(group), PLAUSIBLE + 2 * (race or by_header) + twins / 2, False, note)
    elif len(group) == 2 and (reversible or alike or len(set(group[0].figures)) == 1):
        yield from (Witness(_meanings(order), DOUBTFUL, False, note) for order in (group, group[::-1]))
