"""Cuts a league's record into the steps that are rated one after another."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from operator import attrgetter
from typing import NamedTuple

from bot.model import position
from bot.model.game import Adjustment, Event, Game, Reset, rated_among
from bot.model.rules import Period, Rulebook, Rules, rules_at


class Record(NamedTuple):
    """Everything that a league's ratings are computed from."""

    rulebook: Rulebook
    games: Iterable[Game]
    today: date
    adjustments: Iterable[Adjustment] = ()
    events: Mapping[int, Event] = {}
    resets: Sequence[Reset] = ()


class Step(NamedTuple):
    """One period's games, the adjustments made at one point, or a reset."""

    position: int
    rules: Rules
    games: Sequence[Game]
    adjustments: Sequence[Adjustment] = ()
    reset: Reset | None = None


class Timeline(NamedTuple):
    closed: list[Step]
    open: list[Step]
    """Periods that haven't ended. They give the pending changes."""


def period_end(rulebook: Rulebook, at: int) -> int:
    """The position at which the calendar period around `at` is rated. New rules cut a period short."""
    last_day = rules_at(rulebook, at).period.span(position.day_of(at))[1]
    return min([position.day_end(last_day), *(dated.since - 1 for dated in rulebook if dated.since > at)])


def period_start(rulebook: Rulebook, at: int) -> int:
    """The earliest position of a game that shares a calendar period with `at`."""
    period = rules_at(rulebook, at).period
    if not period.by_calendar or position.ordinal(at) < 7:
        return at
    return position.day_start(period.span(position.day_of(at))[0])


def timeline(record: Record) -> Timeline:
    rulebook = record.rulebook
    closed: list[Step] = []
    still_open: list[Step] = []
    by_calendar: dict[int, list[Game]] = defaultdict(list)
    by_event: dict[int, list[Game]] = defaultdict(list)
    rules, following, end = rulebook[0].rules, 1, -1
    # This loop runs for every game, so it uses local names and builds bare tuples, which is faster.
    per_game, per_event, new = Period.GAME, Period.EVENT, tuple.__new__
    for game in sorted(rated_among(record.games), key=attrgetter("position")):
        at = game.position
        while following < len(rulebook) and rulebook[following].since <= at:
            rules, following = rulebook[following].rules, following + 1
        if rules.period is per_game or (rules.period is per_event and game.event is None):
            closed.append(new(Step, (at, rules, (game,), (), None)))
        elif game.event is not None and rules.period is per_event:
            by_event[game.event].append(game)
        else:
            if at > end:
                end = period_end(rulebook, at)
            by_calendar[end].append(game)
    today = position.day_start(record.today)
    for end, games in by_calendar.items():
        step = Step(end, rules_at(rulebook, games[0].position), games)
        (closed if end < today else still_open).append(step)
    for event, games in by_event.items():
        # Events are rated in the order of their last games.
        step = Step(games[-1].position, rules_at(rulebook, games[0].position), games)
        (still_open if record.events[event].last_day is None else closed).append(step)
    by_position: dict[int, list[Adjustment]] = defaultdict(list)
    for adjustment in sorted(record.adjustments, key=attrgetter("id")):
        by_position[adjustment.position].append(adjustment)
    # The sort keeps this order, so a reset comes before the adjustments at its position.
    closed += [Step(one.position, rules_at(rulebook, one.position), (), reset=one) for one in record.resets]
    closed += [Step(at, rules_at(rulebook, at), (), made) for at, made in by_position.items()]
    if by_calendar or by_event or by_position or record.resets:
        closed.sort(key=attrgetter("position"))
    return Timeline(closed, sorted(still_open, key=attrgetter("position")))
