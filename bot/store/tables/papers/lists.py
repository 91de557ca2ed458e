"""Where a league's periods and events were rated."""

from bot.store.scope import Tables

_RATED = "status = 'counted' AND json_extract(result, '$[2]') = 'played' AND NOT unrated AND NOT capped"


class Lists(Tables):
    async def last_rated(self, league: int, last: int) -> int | None:
        """The position of the latest rated game up to `last`."""
        found: int | None = await self._scope.value(
            f"SELECT (SELECT position FROM games WHERE club = ?1 AND league = ?2 AND position <= ?3 AND {_RATED}"
            " ORDER BY position DESC LIMIT 1)",
            league,
            last,
        )
        return found

    async def event_ends(self, league: int) -> list[int]:
        """The position of the last rated game of each closed event."""
        rows = await self._scope.rows(
            "SELECT max(position) FROM games INDEXED BY games_by_event WHERE club = ?1 AND event IN"
            " (SELECT id FROM events WHERE club = ?1 AND league = ?2 AND last_day IS NOT NULL)"
            f" AND {_RATED} GROUP BY event",
            league,
        )
        return [end for (end,) in rows]
