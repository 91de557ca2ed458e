"""Which list an official list is compared with."""

from datetime import date, timedelta

from bot.model import position
from bot.model.league import League
from bot.model.rules import Period, rules_at
from bot.ratings.timeline import period_end, period_start
from bot.store import Store


def a_month_before(day: date) -> date:
    """The same day of the month before. From one month's end, it is that month's end."""
    end = day.replace(day=1) - timedelta(days=1)
    return end if day == Period.MONTH.span(day)[1] else end.replace(day=min(day.day, end.day))


async def _latest(store: Store, league: League, at: int) -> int | None:
    """Where the latest calendar period with games was rated, up to `at`."""
    closed = min(at, position.day_start(league.today) - 1)
    game = await store.lists.last_rated(league.id, closed)
    if game is not None and period_end(league.rulebook, game) > closed:
        game = await store.lists.last_rated(league.id, period_start(league.rulebook, game) - 1)
    return None if game is None else period_end(league.rulebook, game)


async def before(store: Store, league: League, at: int) -> int | None:
    """The position of the list before the one that holds at `at`, or None if none holds yet.

    A period or an event makes a list, and the first is compared with the ratings before it.
    Where ratings change with each game, it is the list of a month before.
    """
    period, day = rules_at(league.rulebook, at).period, position.day_of(at)
    if period.by_calendar:
        latest = await _latest(store, league, at)
        if latest is None:
            return None
        return await _latest(store, league, latest - 1) or period_start(league.rulebook, latest) - 1
    if period is Period.EVENT and (
        ends := [end for end in await store.lists.event_ends(league.id) if end <= at]
    ):
        return sorted(ends)[-2] if len(ends) > 1 else position.day_start(position.day_of(ends[0])) - 1
    return position.day_end(a_month_before(day)) if day.year > 1 else None
