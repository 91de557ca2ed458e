"""Times that a clock which ran ahead has left in the future.

Only what is harmless to do early is moved, since it may be the present clock that is wrong.
"""

from bot.model.stored.jobs import EndRanking, PostDigest, ReviewVacancies
from bot.store.scope import Tables
from bot.store.tables.gaps import LAST_ACTIVITY
from bot.store.tables.jobs import names_of

SLACK = 2 * 86400
"""Nothing below is ever planned further ahead than this, except a digest."""
DIGEST_SLACK = 9 * 86400
_HARMLESS_EARLY = names_of(lambda kind: kind.harmless_early)
_NEVER_FAR = names_of(lambda kind: kind.harmless_early and kind not in (EndRanking, ReviewVacancies))
"""Those two wait for a day that may rightly be weeks away, so they tell nothing of the clock."""
RIGHT_FROM = f"""(SELECT coalesce(max(time), 0) FROM (
    SELECT CAST(strftime('%s', max(today)) AS INTEGER) - 86400 AS time FROM leagues
    UNION ALL SELECT max(done_at) - {SLACK} FROM followers
    UNION ALL SELECT max(max(polled_until, read_at)) - {SLACK} FROM accounts
    UNION ALL SELECT max(due) - {SLACK} FROM jobs WHERE kind IN (SELECT value FROM json_each('{_NEVER_FAR}'))
    UNION ALL SELECT max(due) - {DIGEST_SLACK} FROM jobs WHERE kind = '{PostDigest.stored_name}'
))"""
"""In a club's file, the earliest time at which nothing lies too far ahead."""


class Clocks(Tables):
    async def turn_back(self, now: int) -> None:
        """Digests that are due too late are dropped, for the caller to plan again."""
        run, limit = self._scope.run, now + SLACK
        await run(
            "UPDATE jobs SET due = ?2 WHERE club = ?1 AND due > ?3 AND kind IN (SELECT value FROM json_each(?4))",
            now,
            limit,
            _HARMLESS_EARLY,
        )
        self._scope.falls_due(now)
        await run(
            "DELETE FROM jobs WHERE club = ?1 AND due > ?2 AND kind = ?3",
            now + DIGEST_SLACK,
            PostDigest.stored_name,
        )
        await run("UPDATE followers SET done_at = 0 WHERE club = ?1 AND done_at > ?2", limit)
        await run("UPDATE accounts SET read_at = 0 WHERE club = ?1 AND read_at > ?2", limit)
        # The sites are asked again from the last moment at which the clock was right.
        right = await self._scope.value(LAST_ACTIVITY, now * 1000) // 1000
        await run(
            "UPDATE accounts SET polled_until = max(?3, min(linked_at, ?4)) WHERE club = ?1 AND polled_until > ?2",
            limit,
            right,
            now,
        )
