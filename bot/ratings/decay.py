"""An optional monthly loss for those who stopped playing. It is a step of the replay like any other."""

from collections.abc import Iterator
from datetime import date, timedelta
from operator import attrgetter

from bot.model import position
from bot.model.rules import Period, Rulebook, rules_at
from bot.ratings.system import State, System
from bot.ratings.timeline import Step


def decays(rulebook: Rulebook) -> bool:
    return any(dated.rules.decay for dated in rulebook)


def is_decay(at: int) -> bool:
    """Whether the step at this position is a decay. Only those stand at the very start of a day."""
    return at > 0 and at == position.day_start(position.day_of(at))


def with_decay(
    steps: list[Step], rulebook: Rulebook, today: date, since: int = 0, until: int = position.END
) -> list[Step]:
    """Add a step without games at the start of each month between two positions."""
    first = since or next((step.position for step in steps if step.games), None)
    if first is None or not decays(rulebook):
        return steps
    added = []
    day = position.day_of(first).replace(day=1)
    while day <= today and (at := position.day_start(day)) <= until:
        if at >= first and (rules := rules_at(rulebook, at)).decay:
            added.append(Step(at, rules, ()))
        day = Period.MONTH.span(day)[1] + timedelta(days=1)
    return sorted(steps + added, key=attrgetter("position"))


def decayed(system: System, step: Step, states: dict[int, State]) -> Iterator[tuple[int, State]]:
    """The inactive players with their lowered ratings.

    Nobody sinks below the start rating, or staying away would be a way to get an easy comeback.
    """
    floor = system.start().rating or (1500.0 if system.unrated else 0.0)
    last_active = position.ordinal(step.position) - step.rules.decay_days
    points = step.rules.decay or 0.0
    for player, state in sorted(states.items()):
        if 0 < state.last_day < last_active and state.rating > floor:
            yield (
                player,
                state._replace(rating=max(floor, state.rating - (round(points) if system.whole else points))),
            )
