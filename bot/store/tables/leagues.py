"""Leagues, the channels they belong to, and their events."""

import json
from collections.abc import AsyncIterator, Iterable
from datetime import date

from bot.model.game import Event
from bot.model.league import League
from bot.model.portions import portions
from bot.store import effort
from bot.store.scope import Tables, as_json


class Leagues(Tables):
    async def all(self) -> list[League]:
        return await self._scope.select(League, "leagues")

    async def get(self, league: int) -> League | None:
        return await self._scope.find(League, "leagues", "id = ?2", league)

    async def save(self, league: League) -> None:
        await self._scope.save("leagues", league)

    async def channels(self) -> dict[int, int]:
        """Each channel's default league."""
        rows = await self._scope.rows("SELECT channel, league FROM channel_leagues WHERE club = ?1")
        return {row[0]: row[1] for row in rows}

    async def set_channel(self, channel: int, league: int) -> None:
        await self._scope.run("REPLACE INTO channel_leagues VALUES (?1, ?2, ?3)", channel, league)

    async def events(self, league: int) -> dict[int, Event]:
        return {event.id: event for event in await self._scope.select(Event, "events", "league = ?2", league)}

    async def event_names(self, league: int) -> list[str]:
        """In the order in which the events were made."""
        sql = "SELECT json_group_array(name) FROM (SELECT name FROM events WHERE club = ?1 AND league = ?2 ORDER BY id)"
        names: list[str] = json.loads(await self._scope.value(sql, league))
        effort.spend(len(names))
        return names

    async def events_called(self, league: int, names: Iterable[str]) -> AsyncIterator[Event]:
        where = "league = ?2 AND name IN (SELECT value FROM json_each(?3))"
        sql = f"SELECT json_group_array(id) FROM events WHERE club = ?1 AND {where}"
        ids = json.loads(await self._scope.value(sql, league, as_json(list(names))))
        for some in portions(sorted(ids), 2000):
            for event in await self._scope.select(
                Event, "events", "id IN (SELECT value FROM json_each(?2))", as_json(some)
            ):
                yield event

    async def event(self, event: int | None) -> Event | None:
        return None if event is None else await self._scope.find(Event, "events", "id = ?2", event)

    async def event_on(self, league: int, day: date) -> Event | None:
        """The event that a game on this day joins by itself."""
        return await self._scope.find(
            Event,
            "events",
            "league = ?2 AND gathers AND first_day <= ?3 AND coalesce(last_day, ?3) >= ?3 ORDER BY id DESC",
            league,
            day.isoformat(),
        )

    async def save_events(self, *events: Event) -> None:
        await self._scope.save("events", *events)

    async def drop_unused(self, events: Iterable[int], league: int | None) -> None:
        """Delete those of the events, and the league, that nothing refers to."""
        await self._scope.run(
            "DELETE FROM events WHERE club = ?1 AND id IN (SELECT value FROM json_each(?2))"
            " AND NOT EXISTS (SELECT 1 FROM games INDEXED BY games_by_event WHERE club = ?1 AND event = events.id)"
            " AND id NOT IN (SELECT event FROM seasons WHERE club = ?1)",
            as_json(list(events)),
        )
        users = ("games", "adjustments", "events", "channel_leagues", "imports")
        unused = " AND ".join(
            f"NOT EXISTS (SELECT 1 FROM {table} WHERE club = ?1 AND league = ?2)" for table in users
        )
        await self._scope.run(f"DELETE FROM leagues WHERE club = ?1 AND id = ?2 AND {unused}", league)
