"""The public messages that show a subject. Triggers mark them as due when that subject changes."""

import json
from collections.abc import Collection
from dataclasses import dataclass

from bot.model.stored.jobs import RedrawCards
from bot.model.stored.subjects import Subject, Topic
from bot.store.scope import Row, Tables, as_json
from bot.store.tables.jobs import Jobs

MOST_KNOCK_ONS = 200
"""A change that reaches further back leaves the older cards as they are, unless their game waits."""

_SELECT = "SELECT message, channel, kind, subject, digest, due, changes, attempts FROM cards WHERE club = ?1"
_MARK = "UPDATE cards SET due = 0, changes = changes + 1"
DISTRUST = (
    f"UPDATE cards SET digest = NULL, changes = changes + 1, due = iif(topic = '{Topic.GAME}', due, 0)"
    " WHERE coalesce(club = ?1, TRUE)",
    "INSERT INTO changed_widely SELECT id, NULL FROM clubs WHERE coalesce(id = ?1, TRUE)",
)
"""For data from an earlier time, in club ?1 or, with NULL, in all: a message may show something later."""


@dataclass(frozen=True, slots=True)
class Posted:
    club: int
    message: int
    channel: int
    subject: Subject | None
    """None if this version can't read it."""
    digest: str | None
    """Of what the message shows. None if that isn't known."""
    due: int | None
    """When it must be drawn again: 0 after a change, and None if nothing is owed."""
    changes: int
    """Rises with every change, so that a drawing can tell whether it was overtaken."""
    attempts: int

    @property
    def link(self) -> str:
        return f"https://discord.com/channels/{self.club}/{self.channel}/{self.message}"


class Cards(Tables):
    async def _select(self, where: str, *values: object) -> list[Posted]:
        return [self._read(row) for row in await self._scope.rows(f"{_SELECT} AND {where}", *values)]

    def _read(self, row: Row) -> Posted:
        message, channel, kind, values, *state = row
        try:
            subject = Subject.kind_named(kind).from_values(json.loads(values))
        except ValueError:
            subject = None
        return Posted(self._scope.club, message, channel, subject, *state)

    async def get(self, message: int) -> Posted | None:
        return next(iter(await self._select("message = ?2", message)), None)

    async def all(self) -> list[Posted]:
        return await self._select("TRUE")

    async def of(self, subject: Subject) -> list[Posted]:
        """The subject's cards, from the oldest."""
        found = await self._select("topic = ?2 AND key = ?3", subject.topic, subject.key)
        return sorted((one for one in found if one.subject == subject), key=lambda one: one.message)

    async def due(self, now: int, limit: int) -> list[Posted]:
        return await self._select("due <= ?2 ORDER BY due, message DESC LIMIT ?3", now, limit)

    async def save(
        self, subject: Subject, channel: int, message: int, digest: str | None, due: int | None
    ) -> None:
        await self._scope.run(
            "INSERT INTO cards (club, message, channel, kind, subject, topic, key, digest, due)"
            " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9) ON CONFLICT DO UPDATE SET kind = ?4, subject = ?5,"
            " topic = ?6, key = ?7, digest = ?8, due = ?9, changes = changes + 1, attempts = 0",
            message,
            channel,
            subject.stored_name,
            as_json(subject.to_values()),
            subject.topic,
            subject.key,
            digest,
            due,
        )

    async def update(self, card: Posted, edited: bool) -> None:
        """Store what became of a due card. If it changed meanwhile, an edit may have undone a newer one."""
        fresh = await self._scope.rows(
            "UPDATE cards SET digest = ?4, due = ?5, attempts = ?6"
            " WHERE club = ?1 AND message = ?2 AND changes = ?3 RETURNING 1",
            card.message,
            card.changes,
            card.digest,
            card.due,
            card.attempts,
        )
        if edited and not fresh:
            await self.owe(card.message, whatever_it_shows=True)

    async def drop(self, message: int) -> None:
        await self._scope.run("DELETE FROM cards WHERE club = ?1 AND message = ?2", message)

    async def plan_job(self) -> None:
        """Set the club's one redraw job to the moment when the next card is due."""
        due = await self._scope.value("SELECT min(due) FROM cards WHERE club = ?1 AND due IS NOT NULL")
        jobs = Jobs(self._scope)
        await (jobs.cancel(RedrawCards()) if due is None else jobs.schedule(RedrawCards(), due))

    async def owe(self, message: int, whatever_it_shows: bool = False) -> None:
        sql = f"{_MARK}, digest = iif(?3, NULL, digest) WHERE club = ?1 AND message = ?2"
        await self._scope.run(sql, message, whatever_it_shows)

    async def touch(self, topic: Topic, key: int) -> None:
        """Owe a redraw for a change that no trigger sees."""
        await self._scope.run("INSERT INTO changed_topic VALUES (?1, ?2, ?3)", topic, key)

    async def ratings_moved(
        self, league: int, since: int, events: Collection[int], players: Collection[int] | None
    ) -> None:
        """Owe the cards that show ratings of these players, or of anybody, from a position on or in events."""
        theirs = (
            "(?5 IS NULL OR EXISTS (SELECT 1 FROM json_tree(sides)"
            " WHERE atom IN (SELECT value FROM json_each(?5))))"
        )
        cards = f"FROM cards WHERE club = ?1 AND topic = '{Topic.GAME}'"
        # The first test spares a look-up for each game of an imported past.
        shown = f"number >= (SELECT min(key) {cards}) AND EXISTS (SELECT 1 {cards} AND key = number)"
        # No more games can be found than have cards, so the walk back ends there.
        most = f"(SELECT count(*) FROM (SELECT 1 {cards} LIMIT {MOST_KNOCK_ONS}))"
        games = "SELECT number FROM games INDEXED BY"
        await self._scope.run(
            f"INSERT INTO changed_topic SELECT ?1, '{Topic.GAME}', number FROM ("
            f" SELECT * FROM ({games} games_in_order WHERE club = ?1 AND league = ?2 AND position >= ?3"
            f" AND {shown} AND {theirs} ORDER BY position DESC LIMIT {most})"
            f" UNION SELECT * FROM ({games} games_by_event WHERE club = ?1 AND event IS NOT NULL"
            f" AND event IN (SELECT value FROM json_each(?4)) AND {shown} AND {theirs} LIMIT {most})"
            f" UNION {games} games_pending WHERE club = ?1 AND status = 'pending' AND league = ?2 AND {theirs}"
            # An event's game may be rated at the event's end, which is later than its own position.
            " AND (position >= ?3 OR event IS NOT NULL)"
            f") UNION ALL SELECT ?1, '{Topic.MEETUP}', id FROM meetups WHERE club = ?1 AND league = ?2"
            f" AND (sides = '[]' OR {theirs})"
            f" UNION ALL SELECT ?1, '{Topic.CLAIM}', user FROM recognitions WHERE club = ?1 AND (?5 IS NULL"
            " OR EXISTS (SELECT 1 FROM json_each(offered) WHERE value IN (SELECT value FROM json_each(?5))))",
            league,
            since,
            as_json(list(events)),
            None if players is None else as_json(list(players)),
        )
