"""What becomes of an open fixture, case by case. Times are in hours, and the deadline is at hour 168."""

from dataclasses import replace

import pytest

from bot.model.seasons.conduct import Cause, Conduct
from bot.model.seasons.season import Fixture, Request, Wish
from bot.seasons.overdue import Case, Step, at_fault, outlook

HOUR = 3600
FORFEIT, GRANT, CONFIRM, ASK = Step.FORFEIT, Step.GRANT, Step.CONFIRM, Step.ASK_ORGANISERS


def fixture(agreed=None, game=None, tried=(), **conduct):
    times = {name: conduct.pop(name) * HOUR for name in {"first_proposed", "last_call"} & set(conduct)}
    conduct = Conduct(tried=(1, 2) if agreed else tried, **times, **conduct)
    return Fixture(1, 1, 1, 1, 1, 1, 2, 168 * HOUR, game, time=agreed and agreed * HOUR, conduct=conduct)


def claim(entrant, hour, wish=Wish.FORFEIT):
    return Request(entrant, 1, entrant, wish, 1, 1, 3 - entrant, told=hour * HOUR)


def delay(entrant, hour):
    return claim(entrant, hour, Wish.POSTPONE)


CASES = {
    "nobody tried": (Case(fixture()), FORFEIT, 168, None),
    "one proposed in good time": (Case(fixture(tried=(1,), first_proposed=144)), FORFEIT, 168, 2),
    "one proposed at the last moment": (Case(fixture(tried=(1,), first_proposed=145)), FORFEIT, 194, None),
    "one proposed to a guest": (Case(fixture(tried=(1,)), unreachable=frozenset({2})), ASK, 168, None),
    "both proposed": (Case(fixture(tried=(2, 1), last_call=168)), FORFEIT, 192, None),
    "agreed, and the last call comes late": (Case(fixture(agreed=50)), FORFEIT, 194, None),
    "a late substitute": (
        Case(replace(fixture(last_call=168), match=9, published=160 * HOUR)),
        FORFEIT,
        192,
        None,
    ),
    "a late substitute against one who proposed in good time": (
        Case(replace(fixture(tried=(1,), first_proposed=20), match=9, published=160 * HOUR)),
        FORFEIT,
        168,
        2,
    ),
    "a claim after the agreed time": (Case(fixture(agreed=50), [claim(1, 51)]), GRANT, 75, None),
    "a claim before the agreed time": (Case(fixture(agreed=50), [claim(1, 2)]), GRANT, 74, None),
    "an early claim": (Case(fixture(), [claim(1, 2)]), GRANT, 168, None),
    "a claim just before the deadline": (Case(fixture(), [claim(1, 167)]), GRANT, 191, None),
    "a claim against a guest": (Case(fixture(), [claim(1, 2)], unreachable=frozenset({2})), ASK, 168, None),
    "both claim": (Case(fixture(), [claim(1, 2), claim(2, 3)]), ASK, 168, None),
    "a claim against a postponement": (Case(fixture(), [claim(1, 2), delay(2, 3)]), ASK, 168, None),
    "a claim after a contest": (Case(fixture(held=Cause.CONTESTED), [claim(1, 2)]), ASK, 168, None),
    "a postponement": (Case(fixture(), [delay(1, 160)]), GRANT, 184, None),
    "both want to postpone": (Case(fixture(), [delay(1, 160), delay(2, 169)]), GRANT, 170, None),
    "a second postponement": (Case(fixture(postponed=True), [delay(1, 160)]), ASK, 168, None),
    "an old report": (Case(fixture(game=1), [claim(1, 2)], 100 * HOUR), CONFIRM, 168, None),
    "a fresh report": (Case(fixture(game=1), [], 167 * HOUR), CONFIRM, 191, None),
    "a dispute": (Case(fixture(game=1), [], HOUR, Cause.DISPUTED), ASK, 168, None),
    "a voided game": (Case(fixture(game=1)), ASK, 168, None),
    "a knockout that nobody tried": (Case(fixture(), eliminates=True), FORFEIT, 168, None),
    "a final that nobody tried": (Case(fixture(), eliminates=True, final=True), ASK, 168, None),
    "a knockout that both tried": (Case(fixture(agreed=50, last_call=140), eliminates=True), ASK, 168, None),
    "an empty seat": (Case(fixture(), empty_seat=True), Step.WAIT, 168, None),
}


@pytest.mark.parametrize(("case", "step", "hour", "loser"), CASES.values(), ids=CASES)
def test_outlook_two_hours_after_the_deadline(case, step, hour, loser):
    found = outlook(case, 170 * HOUR)
    assert (found.step, found.due, found.loser) == (step, hour * HOUR, loser)


def test_only_whoever_could_have_tried_and_didnt_is_at_fault():
    assert at_fault(fixture(), Cause.NOBODY_TRIED) == (1, 2)
    assert at_fault(fixture(tried=(2,)), Cause.LATE_PROPOSAL) == (1,)
    assert at_fault(fixture(agreed=5), Cause.NOT_REPORTED) == at_fault(fixture(), Cause.LATE_LINE_UP) == ()
