"""What becomes of an open fixture if nobody does anything more, in a season that settles its games by itself."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from bot.model.seasons.conduct import Cause
from bot.model.seasons.season import Fixture, Request, Wish

NOTICE = 24 * 3600
"""How long a player has to answer, before their silence counts."""
_ON_A_LADDER = {Cause.ONE_TRIED: Cause.NOT_ACCEPTED, Cause.NO_AGREEMENT: Cause.NOT_PLAYED}


class Step(Enum):
    FORFEIT = auto()
    GRANT = auto()
    CONFIRM = auto()
    ASK_ORGANISERS = auto()
    WAIT = auto()
    """The search for a substitute has its own end."""


class Case(NamedTuple):
    """An open fixture, with what its season knows about it."""

    fixture: Fixture
    requests: Sequence[Request] = ()
    reported_at: int | None = None
    """When the report was made that still waits."""
    with_organisers: Cause | None = None
    """Why that report is for the organisers to decide."""
    unreachable: frozenset[int] = frozenset()
    """The entrants who have nobody on Discord to play it."""
    empty_seat: bool = False
    eliminates: bool = False
    """Whoever loses it is out."""
    final: bool = False
    round_days: int = 7
    restored_at: int | None = None
    """When the club's data was last put back, which may have lost what its players did."""
    challenge: bool = False
    """On a ladder, making or accepting the challenge counts as proposing a time."""


class Outlook(NamedTuple):
    step: Step
    cause: Cause
    due: int
    loser: int | None = None
    """Who forfeits. None stands for both."""
    request: Request | None = None
    """What is granted."""


def outlook(case: Case, now: int) -> Outlook:
    found = _by_conduct(case, now)
    if case.challenge:
        found = found._replace(cause=_ON_A_LADDER.get(found.cause, found.cause))
    if case.restored_at and found.step in (Step.FORFEIT, Step.GRANT, Step.CONFIRM):
        return found._replace(due=max(found.due, case.restored_at + NOTICE))
    return found


def _by_conduct(case: Case, now: int) -> Outlook:
    fixture = case.fixture
    if case.empty_seat:
        return Outlook(Step.WAIT, Cause.EMPTY_SEAT, fixture.deadline)
    if case.with_organisers:
        return _for_organisers(fixture, case.with_organisers)
    if case.reported_at is not None:
        return Outlook(Step.CONFIRM, Cause.UNCONFIRMED, max(fixture.deadline, case.reported_at + NOTICE))
    if fixture.conduct.held:
        return _for_organisers(fixture, fixture.conduct.held)
    if fixture.game is not None:
        # Its game was voided, taken back, or drawn in a knockout, so the proposals say nothing about who is to blame.
        return _for_organisers(fixture, Cause.NO_DECIDING_GAME)
    return _on_request(case, now) if case.requests else _unplayed(case, now)


def _for_organisers(fixture: Fixture, cause: Cause) -> Outlook:
    return Outlook(Step.ASK_ORGANISERS, cause, fixture.deadline)


def _on_request(case: Case, now: int) -> Outlook:
    fixture = case.fixture
    # Whoever both claims and asks for more time is still willing to play.
    request = min(case.requests, key=lambda one: one.wish is not Wish.POSTPONE)
    both = len({one.entrant for one in case.requests}) > 1
    if both and any(one.wish is Wish.FORFEIT for one in case.requests):
        return _for_organisers(fixture, Cause.BOTH_ASK)
    if fixture.opponent_of(request.entrant) in case.unreachable:
        return _for_organisers(fixture, Cause.UNREACHABLE)
    told = request.told or now
    if request.wish is Wish.FORFEIT:
        # Nobody has missed anything before the agreed time or the deadline.
        due = max(told, fixture.agreed) + NOTICE if fixture.agreed else max(told + NOTICE, fixture.deadline)
        return Outlook(Step.GRANT, Cause.CLAIMED, due, request=request)
    if fixture.conduct.postponed:
        return _for_organisers(fixture, Cause.POSTPONED_BEFORE)
    return Outlook(Step.GRANT, Cause.POSTPONEMENT, now if both else told + NOTICE, request=request)


def _unplayed(case: Case, now: int) -> Outlook:
    fixture, conduct = case.fixture, case.fixture.conduct
    # What comes later leaves the other side less than a day to answer, or than half of a shorter round.
    in_good_time = fixture.deadline - min(NOTICE, case.round_days * NOTICE // 2)
    late_line_up = fixture.match is not None and fixture.published > in_good_time
    one_in_time = len(conduct.tried) == 1 and (conduct.first_proposed or 0) <= in_good_time
    if late_line_up and not one_in_time:
        cause = Cause.LATE_LINE_UP
    elif not conduct.tried:
        if case.eliminates and case.final:
            return _for_organisers(fixture, Cause.NEEDS_WINNER)
        return Outlook(Step.FORFEIT, Cause.NOBODY_TRIED, fixture.deadline)
    elif len(conduct.tried) > 1:
        cause = Cause.NOT_REPORTED if fixture.agreed else Cause.NO_AGREEMENT
    elif (silent := fixture.opponent_of(conduct.tried[0])) in case.unreachable:
        return _for_organisers(fixture, Cause.UNREACHABLE)
    elif one_in_time:
        # A team can't turn its forfeit into a double one by seating somebody else at the last moment.
        cause = Cause.LATE_LINE_UP if late_line_up else Cause.ONE_TRIED
        return Outlook(Step.FORFEIT, cause, fixture.deadline, silent)
    else:
        cause = Cause.LATE_PROPOSAL
    due = (conduct.last_call or max(fixture.deadline, now)) + NOTICE
    if case.eliminates and due <= now:
        return _for_organisers(fixture, Cause.NEEDS_WINNER)
    return Outlook(Step.FORFEIT, cause, due)


def at_fault(fixture: Fixture, cause: Cause) -> tuple[int, ...]:
    """For whom a forfeit at the deadline is a no-show: whoever had the time to propose a game, and didn't."""
    sides = () if cause is Cause.LATE_LINE_UP else (fixture.first, fixture.opponent_of(fixture.first))
    return tuple(one for one in sides if one not in fixture.conduct.tried)
