"""Tells people from their decks, characters and clubs, whose names recur on every side as theirs do."""

from collections.abc import Sequence

from bot.formats.tables.judging.profiles import Profile, share
from bot.formats.tables.words import NAMES, OPPOSING, OWNERS, PERSONS, PLAYED_WITH, TEAMS

Seats = Sequence[Profile]


def is_played_with(seats: Seats) -> bool:
    """Whether every header speaks of something that is played with, or as."""
    shared = frozenset.intersection(*(seat.tokens for seat in seats))
    return bool(shared & PLAYED_WITH) and not shared & OWNERS and not any(seat.chosen for seat in seats)


def belong_to(seats: Seats, others: Seats) -> bool:
    """Whether these columns name what the people in the others played with, one for each."""
    return len(seats) == len(others) and is_played_with(seats) and not is_played_with(others)


def leave_people_out(seats: Seats, ignored: Seats) -> bool:
    """Whether decks or the like would be rated, though the table also says who played them. Or clubs, likewise."""
    people = [c for c in ignored if c.holds_names and c.tokens & (PERSONS | OWNERS | OPPOSING)]
    if all(seat.tokens & TEAMS and not seat.chosen for seat in seats):
        return any(column.meant.tag == "opponent" and not column.tokens & TEAMS for column in people)
    people = [column for column in people if not is_played_with([column])]
    # One “Coach” or “Decided by” can't be the people behind both sides.
    owning = len(people) >= len(seats) or any(column.tokens & (PERSONS | OPPOSING) for column in people)
    return is_played_with(seats) and owning


def are_people(seats: Seats) -> bool:
    """Whether all that the headers share is a word for a player, or nearly each cell holds a changing team."""
    shared = {word for word in frozenset.intersection(*(seat.tokens for seat in seats)) if " " not in word}
    if shared & PERSONS and shared <= PERSONS | NAMES:
        return True
    teams = {people for seat in seats for people in seat.people if people}
    several = share(sum(len(people) > 1 for people in teams), len(teams)) >= 0.8
    return several and 2 * len(frozenset().union(*teams)) <= sum(map(len, teams))


def stay_in_their_columns(seats: Seats) -> bool:
    """Whether the headers are the players, and the cells what they played.

    Such columns have gaps wherever somebody was absent. So have columns for colours, but players change those.
    """
    if len(seats) < 4 or any(seat.chosen or seat.meant.side or not seat.header for seat in seats):
        return False
    if frozenset.intersection(*(seat.tokens for seat in seats)):
        return False
    rows = [list(map(bool, row)) for row in zip(*(seat.people for seat in seats), strict=True)]
    gaps = sum(row != sorted(row, reverse=True) for row in rows)
    names = {name for seat in seats for name in seat.names}
    at_home = sum(max(seat.names[name] for seat in seats) for name in names)
    return share(gaps, len(rows)) > 0.25 and share(at_home, sum(seat.names.total() for seat in seats)) > 0.7
