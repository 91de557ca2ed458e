"""Leagues, the channels they belong to, and their events."""

from collections.abc import Iterable
from datetime import date

from bot.model.game import Event
from bot.model.league import League
from bot.store.scope import Tables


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
        await self._scope.many(
            "DELETE FROM events WHERE club = ?1 AND id = ?2"
            " AND NOT EXISTS (SELECT 1 FROM games WHERE club = ?1 AND event = ?2)"
            " AND id NOT IN (SELECT event FROM seasons WHERE club = ?1)",
            [(event,) for event in events],
        )
        users = ("games", "adjustments", "events", "channel_leagues", "imports")
        unused = " AND ".join(
            f"NOT EXISTS (SELECT 1 FROM {table} WHERE club = ?1 AND league = ?2)" for table in users
        )
        await self._scope.run(f"DELETE FROM leagues WHERE club = ?1 AND id = ?2 AND {unused}", league)
