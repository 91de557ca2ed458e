"""Results that go by the seats: a word or a list of sets for each, or a winner who is called by a seat."""

from collections.abc import Iterator, Sequence

from bot.formats.tables.cells import as_number
from bot.formats.tables.content import is_number, is_result, number_list, plain_result
from bot.formats.tables.headers import Meaning
from bot.formats.tables.judging.lineups import Lineup
from bot.formats.tables.judging.profiles import Profile, share
from bot.formats.tables.judging.scores import SCORES, Group, are_sets, groups_by_header, is_race
from bot.formats.tables.judging.witness import HEADED, NAMED, PLAUSIBLE, Witness
from bot.formats.tables.rows.flags import WORDS, place_in
from bot.formats.tables.rows.winners import seat_called
from bot.formats.tables.words import LOST, PERSONS, PLACE_WORDS, WON
from bot.formats.values import Role

_FINISH = PLACE_WORDS | {"finish", "finished", "result", "standing"}
_PLAIN = {"is", "did", "has", "team", "seat", "side", "colour", "color", "position", "number", "index"}


def seatwise_witnesses(lineup: Lineup, columns: Sequence[Profile]) -> Iterator[Witness]:
    if len(lineup.sides) < 2 or not all(lineup.sides) or lineup.ranked:
        return
    for group in groups_by_header(lineup, columns):
        if _lists_sets(group):
            meanings = {c.at: Meaning(SCORES[at], 0, at + 1, "sets") for at, c in enumerate(group)}
            vouched = any(column.meant.role in SCORES for column in group)
            yield Witness(meanings, HEADED - 1 if vouched else PLAUSIBLE + 3, vouched)
        elif _holds_standings(group) and (len(group) > 2 or not _tells_alone(group[0])):
            meanings = {
                c.at: Meaning(SCORES[min(at, 1)], 0, at + 1, "standing") for at, c in enumerate(group)
            }
            yield Witness(meanings, HEADED, True)
    for column in columns:
        if _says_only_won(column.tokens) and _calls_seats(column, lineup):
            yield Witness({column.at: Meaning(Role.WINNER, tag="seat")}, NAMED + 1, True)


def _says_only_won(words: frozenset[str]) -> bool:
    """Whether a header is about winning the game, and not the toss, or the turn in which it was won."""
    return bool(words & WON) and words <= WON | PERSONS | _PLAIN


def _lists_sets(group: Group) -> bool:
    """Whether each of two columns lists its side's points in the sets, as “11, 9, 11” does."""
    if len(group) != 2 or not all(
        column.mostly(number_list) and not column.holds_numbers for column in group
    ):
        return False
    rows = [tuple(map(number_list, row)) for row in zip(group[0].cells, group[1].cells, strict=True)]
    sets = [(as_number(a) or 0, as_number(b) or 0) for row in rows for a, b in zip(*row, strict=False)]
    return are_sets([sets]) and is_race(sets)


def _tells_alone(column: Profile) -> bool:
    """Whether one side's column gives the result without the other's. A tick for its wins doesn't."""
    said = set(column.said)
    return len(said) > 1 and all(is_number(cell) or is_result(plain_result(cell)) for cell in said)


def _holds_standings(group: Group) -> bool:
    """Whether the cells say “won” or “2nd”, or say yes and no under a header about winning."""
    cells = [cell for column in group for cell in column.said]
    shared = frozenset.intersection(*(column.tokens for column in group))
    if shared & LOST or share(sum(place_in(cell) is not None for cell in cells), len(cells)) < 0.95:
        return False
    if all(cell[0].isdecimal() and cell[-1].isalpha() for cell in cells):
        return bool(shared & _FINISH)
    worded = any(WORDS.get(cell.casefold()) == 1 or cell in ("W", "w") for cell in cells)
    return (worded or _says_only_won(shared)) and not shared & PLACE_WORDS


def _calls_seats(column: Profile, lineup: Lineup) -> bool:
    """Whether each cell repeats one seat's label. With only two of them, those could be teams."""
    seats = [seat_called(cell, lineup.labels) for cell in column.said]
    players = {name for seat in lineup.seats for name in seat.names}
    return None not in seats and len(set(seats)) > 2 and not players >= column.names.keys()
