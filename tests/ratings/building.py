"""Games and states for the tests of the rating systems."""

from datetime import date

from bot.model import position
from bot.model.game import Adjustment, Event, Game
from bot.model.result import DRAW, LOSS, WIN, Result
from bot.model.rules import DatedRules, Rules
from bot.ratings.registry import SYSTEMS, checked, system_for
from bot.ratings.replay import final_states, rate_step
from bot.ratings.system import Terms, no_ages
from bot.ratings.timeline import Record, Step

DAY = date(2026, 3, 10)


def game(number, sides, result, day=DAY, **more):
    """The result may be given as the first side's points."""
    sides = tuple(side if isinstance(side, tuple) else (side,) for side in sides)
    result = result if isinstance(result, Result) else {1: WIN, 0.5: DRAW, 0: LOSS}[result]
    return Game(number, 1, position.of_game(day, 0, number), sides, result, **more)


def rules_of(system, **rules):
    return checked(Rules(system, **{"period": SYSTEMS[system].periods[0]} | rules))


def made(system, **rules):
    return system_for(rules_of(system, **rules))


def period(system, states, games, ages=no_ages, **rules):
    """The states after one period, and its terms."""
    rules, terms = rules_of(system, **rules), Terms()
    states = dict(states if isinstance(states, dict) else enumerate(states))
    rate_step(system_for(rules, ages), Step(games[-1].position, rules, games), states, terms)
    return states, terms


def record(system, ratings, games, played=None, adjustments=(), **rules):
    starts = [Adjustment(n, 1, n, 0, rating, games=played) for n, rating in enumerate(ratings) if rating]
    events = {g.event: Event(g.event, 1, "", date.min, date.max) for g in games if g.event is not None}
    return Record(
        (DatedRules(0, rules_of(system, **rules)),), games, date.max, [*starts, *adjustments], events
    )


def replayed(system, ratings, games, **more):
    """Player n starts at ratings[n], or as a newcomer where that is None."""
    return final_states(record(system, ratings, games, **more))


def said(terms):
    return "\n".join(str(term.text) for term in terms)
