"""Stretches of time that a club's data knows nothing of.

One lies between a backup and its restore, and one before the club's beginning. Discord keeps the
messages of such a time, but the games, players and previews that their buttons name are gone.
"""

from dataclasses import dataclass
from datetime import datetime

from bot.store.scope import Tables
from bot.store.tables.cards import DISTRUST

_LAST_ACTIVITY = """
SELECT coalesce(max(at), 1) FROM (
    SELECT club, at * 1000 AS at FROM log
    UNION ALL SELECT club, reported_at * 1000 FROM reports
    UNION ALL SELECT club, done_at * 1000 FROM followers
    UNION ALL SELECT club, (expires - 86400) * 1000 FROM drafts
    UNION ALL SELECT club, (message >> 22) + 1420070400000 FROM ({messages})
) WHERE coalesce(club = ?1, TRUE) AND at <= ?2
"""
LAST_ACTIVITY_IN_FORMAT_1 = _LAST_ACTIVITY.format(
    messages=" UNION ALL ".join(
        f"SELECT club, message FROM {table}" for table in ("reports", "meetups", "seasons")
    )
)
LAST_ACTIVITY = _LAST_ACTIVITY.format(messages="SELECT club, message FROM cards")
"""The latest moment up to ?2 that the data proves to have seen, in club ?1 or, with NULL, in any.

It dates a copy that doesn't say when it was made. A draft lives for a day, and a message's id
begins with the milliseconds since 2015.
"""


def milliseconds(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)


@dataclass(frozen=True, slots=True)
class Gap:
    since: int
    """In Unix milliseconds. It is 0 for the time before the club began."""
    until: int | None
    """None in a copy that hasn't been put to use, and in a club that no member has used."""

    def reaches_past(self, moment: datetime) -> bool:
        return self.until is None or self.until > milliseconds(moment)

    def holds(self, moment: int) -> bool:
        return self.since < moment and (self.until is None or moment < self.until)


class Gaps(Tables):
    async def all(self) -> list[Gap]:
        return await self._scope.select(Gap, "gaps")

    async def begin(self) -> None:
        """A new club may follow a deleted one, which has left no trace but its messages."""
        await self._scope.run("INSERT INTO gaps VALUES (?1, 0, NULL)")

    async def close(self, now: datetime) -> None:
        """The data is in use, so no gap reaches past this moment."""
        await self._scope.run(
            "UPDATE gaps SET until = ?2 WHERE club = ?1 AND coalesce(until > ?2, TRUE)", milliseconds(now)
        )

    async def moved_in(self, now: datetime, same_server: bool) -> None:
        """Note that the data has just come from an export, with that export's gaps."""
        await self._scope.run(
            "DELETE FROM gaps WHERE club = ?1 AND (NOT ?2 OR until IS NULL AND since NOT BETWEEN 1 AND ?3)",
            same_server,
            milliseconds(now),
        )
        if all(gap.until is not None for gap in await self.all()):
            since = await self._scope.value(LAST_ACTIVITY, milliseconds(now)) if same_server else 0
            await self._scope.run("INSERT INTO gaps VALUES (?1, ?2, NULL)", since)
        await self.close(now)
        for statement in DISTRUST:
            await self._scope.run(statement)

    async def knows_card(self, message: int) -> bool:
        """Whether this message is a card or a live list that the club's data knows."""
        known = (
            f"EXISTS (SELECT 1 FROM {t} WHERE club = ?1 AND message = ?2)" for t in ("cards", "followers")
        )
        return bool(await self._scope.value(f"SELECT {' OR '.join(known)}", message))
