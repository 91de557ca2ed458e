"""Results of three or more sides that go by the seats: a column for each, or a winner who is called by one."""

from collections.abc import Iterator, Sequence

from bot.formats.tables.headers import LOST, PLACE_WORDS, WON, Meaning
from bot.formats.tables.judging.lineups import Lineup
from bot.formats.tables.judging.profiles import Profile, share
from bot.formats.tables.judging.scores import SCORES, Group, groups_by_header
from bot.formats.tables.judging.witness import HEADED, NAMED, Witness
from bot.formats.tables.rows.flags import place_in, worded_flags
from bot.formats.tables.rows.winners import seat_called
from bot.formats.values import Role


def seatwise_witnesses(lineup: Lineup, columns: Sequence[Profile]) -> Iterator[Witness]:
    if len(lineup.sides) < 3 or lineup.ranked:
        return
    for group in groups_by_header(lineup, columns):
        if _holds_standings(group):
            meanings = {
                c.at: Meaning(SCORES[min(at, 1)], 0, at + 1, "standing") for at, c in enumerate(group)
            }
            yield Witness(meanings, HEADED, True)
    for column in columns:
        if column.tokens & WON and _calls_seats(column, lineup):
            yield Witness({column.at: Meaning(Role.WINNER, tag="seat")}, NAMED + 1, True)


def _holds_standings(group: Group) -> bool:
    """Whether the cells say “won” or “2nd”, or say yes and no under a header about winning."""
    cells = [cell for column in group for cell in column.said]
    shared = frozenset.intersection(*(column.tokens for column in group))
    if shared & LOST or share(sum(place_in(cell) is not None for cell in cells), len(cells)) < 0.95:
        return False
    if all(cell[0].isdecimal() and cell[-1].isalpha() for cell in cells):
        return True
    return bool(worded_flags(cells) or shared & WON) and not shared & PLACE_WORDS


def _calls_seats(column: Profile, lineup: Lineup) -> bool:
    """Whether each cell repeats one seat's label. With only two of them, those could be teams."""
    seats = [seat_called(cell, lineup.labels) for cell in column.said]
    players = {name for seat in lineup.seats for name in seat.names}
    return None not in seats and len(set(seats)) > 2 and not players >= column.names.keys()
