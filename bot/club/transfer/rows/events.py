"""The events that a file's games belong to."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date
from functools import cache

from bot.formats.editions import EDITION_GAP, Editions
from bot.model.game import LONGEST_EVENT, Event
from bot.model.player import MAX_NAME, name_key
from bot.store import Store


async def namesakes(store: Store, league: int, names: Collection[str]) -> dict[str, list[Event]]:
    """The stored events that editions with these names may join, by the name's key."""
    stored = await store.leagues.event_names(league) if names else []
    if not stored:
        return {}
    # Of several spellings of a name, the latest holds.
    spellings = {name_key(name): name for name in stored}
    wanted = {spellings[key] for name in names if (key := name_key(name[:MAX_NAME])) in spellings}
    found = defaultdict(list)
    async for event in store.leagues.events_called(league, wanted):
        found[name_key(event.name)].append(event)
    return found


def events_for(
    editions: Editions, league: int, stored: dict[str, list[Event]], last_id: int
) -> tuple[list[int], list[Event]]:
    """The id of each edition's event, and the events that gain games."""
    ids: list[int] = []
    changed: dict[int, Event] = {}
    day = cache(date.fromordinal)
    for name, first, last in zip(
        editions.names, map(day, editions.first_days), map(day, editions.last_days), strict=True
    ):
        named = [changed.get(one.id, one) for one in stored.get(name_key(name[:MAX_NAME]), ())]
        event = _edition_for(named, first, last)
        if event is None:
            event = Event(last_id := last_id + 1, league, name[:MAX_NAME], first, last, gathers=False)
        elif not event.gathers and event.last_day is not None:
            event = replace(event, first_day=min(first, event.first_day), last_day=max(last, event.last_day))
        changed[event.id] = event
        ids.append(event.id)
    return ids, list(changed.values())


def _edition_for(events: Sequence[Event], first: date, last: date) -> Event | None:
    """The event that these days lie in, however long it is, or else a near one that they keep within a year."""
    for one in events:
        if one.first_day <= first and one.last_day is not None and last <= one.last_day:
            return one
    for one in events:
        near = max(one.first_day - last, first - (one.last_day or first)).days <= EDITION_GAP
        length = (max(last, one.last_day or last) - min(first, one.first_day)).days
        if near and (one.gathers or length <= LONGEST_EVENT):
            return one
    return None
