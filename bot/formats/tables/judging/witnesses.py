"""The plausible answers to “what tells the result?” for one lineup."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from bot.formats.tables.cells import as_number
from bot.formats.tables.content import (
    PAIR,
    TOTO,
    is_mangled,
    is_number,
    mostly,
    plain_result,
    says_unplayed,
    unmarked,
)
from bot.formats.tables.headers import ID, Meaning, tokens
from bot.formats.tables.judging.bearings import OWN_LOSSES, OWN_WINS, faces_either_way, side_of
from bot.formats.tables.judging.lineups import Lineup
from bot.formats.tables.judging.listings import has_one_for_each
from bot.formats.tables.judging.pools import echoes
from bot.formats.tables.judging.profiles import Profile, share
from bot.formats.tables.judging.scores import (
    SCORES,
    are_sets,
    groups_by_header,
    is_carried_down,
    is_race,
    pairs_in,
    score_witnesses,
)
from bot.formats.tables.judging.seatwise import seatwise_witnesses
from bot.formats.tables.judging.witness import CHOSEN, DOUBTFUL, HEADED, NAMED, PLAUSIBLE, Witness
from bot.formats.tables.rows.flags import in_english
from bot.formats.tables.words import LOST, WON
from bot.formats.values import Role
from bot.locales import Text
from bot.model.errors import excerpt
from bot.results import spelling

_RESULTS = (Role.RESULT, Role.SECOND_RESULT, Role.FIRST_SCORE, Role.SECOND_SCORE)
_OPPOSITES = {Role.RESULT: Role.SECOND_RESULT, Role.FIRST_SCORE: Role.SECOND_SCORE, Role.WINNER: Role.LOSER}
_OPPOSITES |= {other: one for one, other in _OPPOSITES.items()}
_RATES = {"rate", "winrate", "ratio", "pct", "prob", "probability", "chance", "expected"}
_POINTS = {"pts", "pkt", "points", "punkte"}
_BETWEEN_SCORES = {"x", "X", "×", ":"}
_FOREMOST = re.compile(r"1st(?: place)?|first place|champ(?:ion)?|w|[🏆🥇👑]", re.IGNORECASE)
_CLOCK = re.compile(r"[0-5]?\d:[0-5]\d")
_DAY = re.compile(r"[0-3]?\d/[0-3]?\d")
_DRAW_WORDS = {"draw", "drawn", "tie", "tied", "remis", "unentschieden", "stalemate"}
_LETTERS = {"w", "l", "d", "x", plain_result("n")}


def witnesses(lineup: Lineup, columns: Sequence[Profile]) -> list[Witness]:
    """The lineup's witnesses, the best first."""
    others = [column for column in columns if column not in lineup.seats]
    free = [c for c in others if c.is_open or (c.meant.role in _RESULTS and not c.chosen)][:80]
    standings = _points_so_far(others) + _match_totals(free)
    free = [column for column in free if not marks_draws(column) and column not in standings]
    sets = _set_columns(free)
    found = [*_chosen(lineup, others), *score_witnesses(lineup, free), *seatwise_witnesses(lineup, free)]
    if sets:
        vouched = any(column.meant.role is Role.RESULT for column in sets)
        meanings = {column.at: Meaning(Role.RESULT, tag="set") for column in sets}
        found.append(Witness(meanings, HEADED - 1 if vouched else PLAUSIBLE + 3, vouched))
    team = [] if lineup.ranked else _winning_team(free)
    for column in free:
        if team and column.at in team[0].meanings and _is_half_a_team(column, team[0], columns):
            continue
        if aliases := _aliases(column, lineup, others):
            named = _winner(column, NAMED)
            found.append(named._replace(meanings=named.meanings | aliases))
        elif lineup.roles == [Role.PLAYER] and has_one_for_each(column, lineup.seats[0]):
            found.append(Witness({column.at: Meaning(Role.RESULT)}, HEADED, True))
        elif column not in sets:
            found += _from_column(column, lineup, columns)
    if not lineup.ranked:
        found += team + _marked_winner(lineup)
    found += [_turned(one) for one in found if _has_no_bearing(one, lineup, columns)]
    if lineup.shaky:
        found = [one for one in found if one.vouched or columns[min(one.meanings)].holds_results]
    return sorted(found, key=lambda witness: -witness.points)[:16]


def _points_so_far(columns: Sequence[Profile]) -> list[Profile]:
    """The points on either side of a mostly empty “Result” in a list of pairings, which are the standings."""
    for before, result, after in zip(columns[:30], columns[1:], columns[2:], strict=False):
        if result.meant == Meaning(Role.RESULT) and all(
            c.tokens & _POINTS and not c.chosen for c in (before, after)
        ):
            pairs = pairs_in([before, after])
            written = sum(bool(cell) and not says_unplayed(cell) for cell in result.cells)
            return [before, after] if 2 * written < len(pairs) and not is_race(pairs) else []
    return []


def _match_totals(columns: Sequence[Profile]) -> list[Profile]:
    """Of several results, those that are a team match's, and so repeated beside each of its boards."""
    results = [column for column in columns if column.meant.role is Role.RESULT and column.holds_results]
    totals = [column for column in results if is_carried_down([column])]
    return totals if len(totals) < len(results) else []


def _has_no_bearing(witness: Witness, lineup: Lineup, columns: Sequence[Profile]) -> bool:
    """Whether the witness counts on knowing which side is the first, and the table doesn't show that."""
    told = [columns[at] for at in witness.meanings]
    by_name = any(echoes(column, lineup.seats) > 0 for column in told)
    in_words = witness.kind is Role.WINNER and not all(column.holds_numbers for column in told)
    return (
        witness.points > DOUBTFUL and not by_name and not in_words and faces_either_way(told, lineup, columns)
    )


def _turned(witness: Witness) -> Witness:
    """The same columns, read from the other side."""
    meanings = {
        at: meant._replace(role=_OPPOSITES.get(meant.role, meant.role), side=meant.side and 3 - meant.side)
        for at, meant in witness.meanings.items()
    }
    return witness._replace(meanings=meanings)


def _chosen(lineup: Lineup, columns: Sequence[Profile]) -> Iterator[Witness]:
    """The organiser's result columns. A header may supply the other half of a score."""
    roles = {column.chosen for column in columns} & {*_RESULTS, Role.WINNER, Role.LOSER}
    meanings = {column.at: column.meant for column in columns if column.chosen in roles}
    for witness in seatwise_witnesses(lineup, [column for column in columns if column.chosen in roles]):
        meanings |= witness.meanings
    halves = {Role.FIRST_SCORE, Role.SECOND_SCORE}
    if len(roles & halves) == 1:
        rest = [column for column in columns if column.meant.role in halves - roles]
        meanings |= {c.at: c.meant for c in sorted(rest, key=lambda column: column.meant.rank)[:1]}
    for column in columns:
        meanings |= _aliases(column, lineup, columns) if column.chosen in (Role.WINNER, Role.LOSER) else {}
    if meanings:
        yield Witness(meanings, CHOSEN, vouched=True)


def _aliases(winner: Profile, lineup: Lineup, columns: Sequence[Profile]) -> dict[int, Meaning]:
    """The columns whose cells a winner's column repeats in place of the names, such as ids or decks."""
    if lineup.ranked or len(lineup.sides) < 2 or not (_says_who(winner) or winner.meant.role is Role.LOSER):
        return {}
    rest = [c for c in columns[:80] if c is not winner and c.chosen in (None, Role.IGNORE)]
    for group in groups_by_header(lineup, [column for column in rest if column.meant.role not in _RESULTS]):
        if winner.meant.role is Role.IGNORE and not winner.holds_text:
            continue
        hits = sum(echoes(winner, [column]) for column in group)
        if echoes(winner, group) >= 0.8 > echoes(winner, lineup.seats) and (hits <= 1.1 or len(group) > 2):
            return {column.at: Meaning(Role.IGNORE, 0, side, "alias") for side, column in enumerate(group, 1)}
    return {}


def marks_draws(column: Profile) -> bool:
    """Whether the column says yes or no to “was it a draw?”."""
    headed = column.tokens & _DRAW_WORDS and "break" not in column.tokens
    flags = {as_number(plain_result(cell)) for cell in column.said if cell.casefold() not in ("x", "t", "f")}
    return bool(headed) and flags <= {0, 1} and not column.chosen


def holds_a_set(column: Profile) -> bool:
    return are_sets([column.pairs]) and not _tells_time(column)


def _tells_time(column: Profile) -> bool:
    """Whether cells such as 19:30 are times, or such as 7/10 days. In a race to a number, they are scores."""
    if all(map(_DAY.fullmatch, column.said)) and all(
        pair and 0 < min(pair) <= 12 for pair in column.pairs if pair
    ):
        return not is_race(column.pairs) or any(re.search(r"\b0\d", cell) for cell in column.said)
    if not all(map(_CLOCK.fullmatch, column.said)):
        return False
    late = any(pair[1] > 21 for pair in column.pairs if pair) and not is_race(column.pairs)
    return late or any(":0" in cell for cell in column.said)


def _set_columns(columns: Sequence[Profile]) -> list[Profile]:
    """The columns that hold a set each: by their headers, or because they hold like scores."""
    scored = [
        c for c in columns if c.holds_results and c.mostly(lambda cell: PAIR.search(plain_result(cell)))
    ]
    scored = [
        c
        for c in scored
        if not c.mostly(lambda cell: len(PAIR.findall(cell.split("(")[0].replace(",", " "))) > 1)
    ]
    stems = Counter(
        re.sub(r"\d+", "#", column.header) for column in scored if re.search(r"\d", column.header)
    )
    sets = [
        column
        for column in columns
        if (column.meant.tag == "set" and not column.holds_numbers)
        or (column in scored and (stems[re.sub(r"\d+", "#", column.header)] > 1 or holds_a_set(column)))
    ]
    numbered = any(count > 1 for count in stems.values()) or any(c.meant.tag == "set" for c in sets)
    if numbered:  # A header that is known for something else then stands over a total.
        sets = [
            column for column in sets if column.meant.role is not Role.RESULT or column.meant.tag == "set"
        ]
    return sets if len(sets) > 1 and (numbered or are_sets([column.pairs for column in sets])) else []


def _from_column(column: Profile, lineup: Lineup, columns: Sequence[Profile]) -> Iterator[Witness]:
    if not column.said and column.meant.role in SCORES:
        return
    if len(column.said) > 7 and set(column.said) <= _BETWEEN_SCORES and column.meant.role is not Role.RESULT:
        return
    headed = column.meant.role in _RESULTS
    points = HEADED - 2 * min(column.meant.rank, 2) if headed else PLAUSIBLE + 0.5 + 2 * is_race(column.pairs)
    cells = [plain_result(cell).casefold() for cell in column.said]
    figures = mostly(cells, lambda cell: is_number(unmarked(cell)))
    letters = mostly(cells, lambda cell: len(cell) == 1)
    if lineup.ranked:
        # Beside a winner and a loser, a bare number is a margin or a length, unless it can mark a draw.
        numbers = set(map(as_number, cells))
        if headed and {-1, 1} <= numbers <= {-1, 0, 1}:  # A -1 contradicts the headers, and mustn't be lost.
            yield Witness({column.at: Meaning(Role.RESULT)}, NAMED + 1, True)
        elif numbers <= {0, 0.5, 1} and headed if figures else headed or column.holds_results:
            yield Witness({column.at: Meaning(Role.RESULT)}, points, headed)
    elif "x" in cells and len(set(cells)) > 1 and set(cells) <= TOTO and not _says_who(column):
        yield from _written(column, lineup, columns, points, headed)
    elif figures:
        yield from _from_figures(column, lineup, columns)
    elif echoes(column, lineup.seats) >= 0.5:
        named = HEADED if column.meant.role is Role.IGNORE else NAMED  # “Winner” comes before “Toss winner”.
        yield (witness := _winner(column, named if _says_who(column) else points))
        if not witness.vouched and _may_name_another(column, lineup, columns):
            yield _turned(witness)._replace(assumption=None)
    elif headed and in_english(column.said, any(seat.meant.tag == "opponent" for seat in lineup.seats)):
        yield from _written(column, lineup, columns, points, True)
    elif in_english(column.said, letters=False):
        yield from _written(column, lineup, columns, points, _says_who(column))
    elif not column.header and set(cells) == {"a", "b"} and len(lineup.sides) == 2:
        yield _winner(column, DOUBTFUL)  # The letters could also be groups or courts.
    elif letters and not set(cells) <= _LETTERS and not column.holds_results:
        if _says_who(column) or headed or _repeats_labels(cells, lineup):
            yield _winner(column, HEADED if _says_who(column) else points)
    elif headed or letters or column.holds_results or (not column.header and column.mostly(is_mangled)):
        if headed or not _tells_time(column):
            points = HEADED if _says_who(column) else points
            yield from _written(column, lineup, columns, points, headed or _says_who(column))
    elif column.holds_text and (_says_who(column) or _repeats_labels(cells, lineup)):
        yield _winner(column, HEADED if _says_who(column) else PLAUSIBLE + 0.5)


def _may_name_another(column: Profile, lineup: Lineup, columns: Sequence[Profile]) -> bool:
    """Whether one of several, under an unknown header, may be the last, the host or the player of the match."""
    several = len(lineup.seats) > (2 if any(other.header for other in columns) else 6)
    return (
        several and column.names.total() < 1.5 * len(column.said) and not _FOREMOST.fullmatch(column.header)
    )


def _repeats_labels(cells: Sequence[str], lineup: Lineup) -> bool:
    """Whether the cells call both sides what their headers do, or by its first letter, or say H and A."""
    words = {word for cell in set(cells) for word in tokens(cell)}
    named = all(any(word in words or word[0] in words for word in label) for label in lineup.labels)
    return named or {"h", "a"} <= set(cells)


def _says_who(column: Profile) -> bool:
    """Whether the header speaks of winning or losing."""
    return bool(column.tokens & (WON | LOST)) or column.meant.role is Role.WINNER


def _winner(column: Profile, points: float) -> Witness:
    """A column that names a side, by its players or by its label."""
    meanings = {column.at: Meaning(Role.LOSER if column.tokens & LOST else Role.WINNER)}
    if _says_who(column) or column.meant.role is Role.RESULT:
        return Witness(meanings, points, True)
    return Witness(
        meanings, points, False, Text("I took column “{column}” for the winner.", column=column.name)
    )


def _written(
    column: Profile, lineup: Lineup, columns: Sequence[Profile], points: float, vouched: bool
) -> Iterator[Witness]:
    """A column of results such as 3:1 or “won”, from the view of the side that it belongs to."""
    side = side_of(column, lineup)[0]
    yield Witness({column.at: Meaning(Role.SECOND_RESULT if side == 1 else Role.RESULT)}, points, vouched)
    if side is None and column.mostly(PAIR.search) and _faces_either_way(column, lineup, columns):
        yield Witness({column.at: Meaning(Role.SECOND_RESULT)}, points, vouched)


def _faces_either_way(column: Profile, lineup: Lineup, columns: Sequence[Profile]) -> bool:
    """Whether “Black, White, 1-0” or “Away, Home, 3-1” could start with either side.

    It doesn't where the sides are numbered, where a program has sorted the headers, or in chess.
    """
    if len(lineup.sides) != 2 or not lineup.sides[0] or any(seat.chosen for seat in lineup.seats):
        return False
    if lineup.sides[0][0].at < lineup.sides[1][0].at or any(len(word) == 1 for word in lineup.labels[0]):
        return False
    headers = [other.header.casefold() for other in columns]
    return headers != sorted(headers) and not any("½" in spelling.folded(cell) for cell in column.said)


def _from_figures(column: Profile, lineup: Lineup, columns: Sequence[Profile]) -> Iterator[Witness]:
    """A column of 1 and 0, of 1 and 2, or of yes and no. Only a header or a custom says which way it points."""
    counts = Counter(as_number(plain_result(cell)) for cell in column.said)
    signed = any(figure and figure < 0 for figure in counts)
    small = share(sum(counts[figure] for figure in (0, 0.5, 1, 2, None)), counts.total()) >= 0.8
    first, second = ({column.at: Meaning(view)} for view in (Role.RESULT, Role.SECOND_RESULT))
    role, rank = column.meant.role, column.meant.rank
    if _says_who(column) and echoes(column, lineup.seats) >= 0.8:
        yield _winner(column, NAMED)
    elif echoes(column, lineup.seats) > 0.1 and not any(
        seat.holds_numbers or seat.numbered for seat in lineup.seats
    ):
        return  # A formula gives 0 for the winner's partner in singles.
    elif rank == ID or column.tokens & _RATES or not (small or signed or (role is Role.RESULT and not rank)):
        return
    elif _says_who(column) and (told := _from_won(column, counts, lineup, columns)) is not None:
        yield from told
    elif role in SCORES:  # One side's points are enough, unless the other side's stand beside them.
        if not counts[2] and sum(other.meant.role in SCORES for other in columns) == 1:
            side = side_of(column, lineup)[0]
            theirs = role is Role.SECOND_SCORE if side is None else side == 1
            yield Witness(second if theirs else first, PLAUSIBLE + 1, True)
    elif role is Role.RESULT and not (rank and counts[2] and not signed and (rank > 1 or counts[0])):
        # Under “Points”, 2 may beat 1.
        if not rank or sum(other.meant == column.meant for other in columns) == 1:
            yield Witness(first, HEADED - 2 * min(rank, 2) - 1 if small or signed else PLAUSIBLE, True)
    elif not signed and ((counts[0.5] and not counts[2]) or not any(other.header for other in columns)):
        note = Text("I took a 1 in column “{column}” for a win of the first side.", column=column.name)
        placed = column.at > min(seat.at for seat in lineup.seats) or counts[0.5]
        if placed and not _is_half_a_score(column, columns):
            yield Witness(first, PLAUSIBLE + 0.5 * bool(counts[0.5]), False, note)
    elif (signed or not (counts[0] and counts[2])) and (len(set(column.said)) > 1 or counts.total() < 4):
        yield from (Witness(view, DOUBTFUL) for view in (first, second))


def _is_half_a_score(column: Profile, columns: Sequence[Profile]) -> bool:
    """Whether the next column makes up each figure to 1, or either of the two has both 0 and 2, as goals do."""
    return any(
        all(
            a is not None and b == 1 - a for a, b in zip(column.numbers, other.numbers, strict=True) if a or b
        )
        or (
            not other.header
            and 0.5 not in column.figures
            and any({0, 2} <= set(one.figures) <= set(range(10)) for one in (column, other))
        )
        for other in columns[max(column.at - 1, 0) : column.at + 2]
        if other is not column and other.holds_numbers
    )


def _from_won(
    column: Profile, counts: Counter[float | None], lineup: Lineup, columns: Sequence[Profile]
) -> list[Witness] | None:
    """What figures under a header such as “Red won” or “Winner” tell. None if the header doesn't settle it."""
    side = side_of(column, lineup)[0]
    if side is None and column.tokens - {"is", "did", "has"} <= OWN_WINS:
        side = 0
    if side is not None:
        # Beside a column for the other side's wins, a 0 may be a draw, so the two count as scores.
        paired = (
            sum(other.holds_numbers and bool(other.tokens & (OWN_WINS | OWN_LOSSES)) for other in columns) > 1
        )
        lost = bool(column.tokens & LOST) and not column.tokens <= OWN_LOSSES
        view = Role.RESULT if (side == 0) != lost else Role.SECOND_RESULT
        return [] if counts[2] or paired else [Witness({column.at: Meaning(view)}, HEADED, True)]
    # Sides are numbered from 1, with 0 for a draw, unless the headers start at 0.
    numbered = counts[0] <= min(counts[1], counts[2]) or any("0" in label for label in lineup.labels)
    if column.holds_numbers and numbered and (counts[2] or column.meant.role is Role.WINNER):
        return [_winner(column, HEADED)]
    return None


def _winning_team(columns: Sequence[Profile]) -> list[Witness]:
    """The columns “Winner 1” and “Winner 2”, taken together."""
    named = [c for c in columns if c.meant.role is Role.WINNER and c.holds_names and not c.tokens & {"team"}]
    return [Witness({c.at: Meaning(Role.WINNER) for c in named}, NAMED, True)] if len(named) > 1 else []


def _is_half_a_team(column: Profile, team: Witness, columns: Sequence[Profile]) -> bool:
    """Whether the other winners' columns name other people, and aren't just the same winner again."""
    others = [columns[at] for at in team.meanings if at != column.at]
    return all(other.meant.rank == column.meant.rank for other in others) and echoes(column, others) < 0.1


def _marked_winner(lineup: Lineup) -> list[Witness]:
    """A mark on a name in most rows. It could also show who began, so any other result comes first."""
    rows = list(zip(*(seat.cells for seat in lineup.seats), strict=True))
    marked = [next((cell for cell in row if unmarked(cell) != cell), "") for row in rows]
    if len(lineup.sides) < 2 or share(sum(map(bool, marked)), len(rows)) < 0.8:
        return []
    note = Text("I took a mark as in “{text}” to show the winner.", text=excerpt(max(marked)))
    meanings = {at: meant._replace(tag="marked") for at, meant in lineup.meanings.items()}
    return [Witness(meanings, DOUBTFUL + 0.25, False, note)]
