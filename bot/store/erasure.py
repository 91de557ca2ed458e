"""The one place that removes a person's identity from the tables.

Rows are found by reference to the person, never by their name: anybody can take the nickname "1".
"""

import re
from collections.abc import Collection
from dataclasses import replace

from bot.model import position, titles
from bot.model.player import name_key, stand_in
from bot.model.stored.subjects import Topic
from bot.store.scope import Tables, as_json
from bot.store.tables.imports import Batch

ERASED = "…"

_USERS = {"log": ("actor",), "reports": ("reporter", "echoed_by", "disputer")}
_ROWS_OF_USER = ("organisers", "name_claims", "recognitions", "grants")
_ROWS_OF_PLAYER = (
    ("names", "player"),
    ("earlier_names", "player"),
    ("group_members", "player"),
    ("accounts", "player"),
    ("attendance", "player"),
    ("name_claims", "player"),
    ("recognitions", "player"),
    ("merges", "target"),
)
_AMONG = "IN (SELECT value FROM json_each(?2))"
_THEIR_GAMES = f"(SELECT game FROM seats WHERE club = ?1 AND player {_AMONG})"
_TYPED_BY = {"log": {"reason": "actor"}, "reports": {"dispute": "disputer", "note": "reporter"}}
_ABOUT = (
    ("log", "id", "reason", f"(player {_AMONG} OR game IN {_THEIR_GAMES})"),
    ("reports", "game", "dispute", f"game IN {_THEIR_GAMES}"),
    ("reports", "game", "note", f"game IN {_THEIR_GAMES}"),
    ("entrants", "id", "name", f"EXISTS (SELECT 1 FROM json_each(players) WHERE value {_AMONG})"),
)
_ENTERED = f"SELECT season FROM entrants, json_each(players) WHERE club = ?1 AND value {_AMONG}"
_THEIR_EVENTS = (
    f"(SELECT event FROM games WHERE club = ?1 AND number IN {_THEIR_GAMES}"
    f" UNION SELECT event FROM seasons WHERE club = ?1 AND id IN ({_ENTERED}))"
)
_TITLES = (
    ("events", f"id IN {_THEIR_EVENTS}"),
    ("seasons", f"event IN {_THEIR_EVENTS}"),
    ("entrants", f"season IN (SELECT id FROM seasons WHERE club = ?1 AND event IN {_THEIR_EVENTS})"),
)
# Format 1 stored these reasons with the names written out, and kept no list of earlier nicknames.
_WITH_NAMES = re.compile(r"^(My result|Mein Ergebnis|The site says|Die Plattform sagt): .*", re.S)


class Erasure(Tables):
    async def has_imported_game(self, player: int) -> bool:
        """Whether one of their games came in a file, and wasn't reported."""
        found = await self._scope.value(
            "SELECT 1 FROM seats s WHERE club = ?1 AND player = ?2 AND NOT EXISTS"
            " (SELECT 1 FROM reports WHERE club = ?1 AND game = s.game AND reported_at) LIMIT 1",
            player,
        )
        return found is not None

    async def years_in(self, league: int, player: int) -> set[int]:
        """The years in which they played or were rated. A period is rated in the year it ends, which may be the next."""
        day = f"position >> {position.DAY_SHIFT}"
        rows = await self._scope.rows(
            f"SELECT {day} FROM seats s CROSS JOIN games g ON g.club = ?1 AND g.number = s.game"
            " WHERE s.club = ?1 AND s.player = ?3 AND g.league = ?2"
            f" UNION SELECT {day} FROM history WHERE club = ?1 AND league = ?2 AND player = ?3 AND position > 0",
            league,
            player,
        )
        return {position.day_of(ordinal << position.DAY_SHIFT).year for (ordinal,) in rows}

    async def erase(
        self, placeholder: int, players: Collection[int], users: Collection[int], names: Collection[str]
    ) -> None:
        """Erase these players, users and names everywhere but in the players' own rows, which the caller rewrites."""
        ids = as_json(list(players))
        await self._users(as_json(list(users)), stand_in(placeholder))
        for table, column in _ROWS_OF_PLAYER:
            await self._scope.run(f"DELETE FROM {table} WHERE club = ?1 AND {column} {_AMONG}", ids)
        await self._scope.run(f"DELETE FROM doubts WHERE club = ?1 AND twin IN {_THEIR_GAMES}", ids)
        # Anybody's picture of their game may show them.
        await self._scope.run(f"DELETE FROM screenshots WHERE club = ?1 AND game IN {_THEIR_GAMES}", ids)
        await self._scope.run(
            "DELETE FROM boosting_alerts WHERE club = ?1 AND EXISTS (SELECT 1 FROM (SELECT value FROM"
            f" json_each(winners) UNION ALL SELECT value FROM json_each(feeders)) WHERE value {_AMONG})",
            ids,
        )
        # A site's id for a game leads to the account that played it.
        await self._scope.run(
            f"UPDATE origins SET site = NULL WHERE club = ?1 AND game IN {_THEIR_GAMES}", ids
        )
        await self._scope.run(
            f"DELETE FROM drafts WHERE club = ?1 AND EXISTS (SELECT 1 FROM json_each(about) WHERE value {_AMONG})",
            ids,
        )
        await self._from_imports(players, names)
        await self._from_titles(ids, names)
        # A surname alone names them too.
        parts = [part for name in names for part in re.findall(r"[^\W\d]{4,}", name)]
        await self._from_texts_about(ids, [*names, *parts, *map(str, users)])

    async def _users(self, users: str, successor: int) -> None:
        # No index leads from a user to these long tables, so each is gone through only once.
        for table, columns in _USERS.items():
            changes = [f"{column} = iif({column} {_AMONG}, ?3, {column})" for column in columns] + [
                f"{text} = iif({author} {_AMONG} AND {text} IS NOT NULL, ?4, {text})"
                for text, author in _TYPED_BY[table].items()
            ]
            theirs = " OR ".join(f"{column} {_AMONG}" for column in columns)
            await self._scope.run(
                f"UPDATE {table} SET {', '.join(changes)} WHERE club = ?1 AND ({theirs})",
                users,
                successor,
                ERASED,
            )
        for table in _ROWS_OF_USER:
            await self._scope.run(f"DELETE FROM {table} WHERE club = ?1 AND user {_AMONG}", users)
        await self._scope.run(f"DELETE FROM mentions WHERE club = ?1 AND author {_AMONG}", users)
        await self._scope.run(f"DELETE FROM screenshots WHERE club = ?1 AND sender {_AMONG}", users)
        # The cards of their claims are still to be cleared, but no longer under their id.
        await self._scope.run(
            "UPDATE cards SET key = ?3, subject = json_set(subject, '$.user', ?3), due = 0, changes = changes + 1"
            f" WHERE club = ?1 AND topic = '{Topic.CLAIM}' AND key {_AMONG}",
            users,
            successor,
        )
        await self._scope.run(f"DELETE FROM jobs WHERE club = ?1 AND subject {_AMONG}", users)
        # Answering a draft that holds their Discord id would make them a player again.
        await self._scope.run(
            "DELETE FROM drafts WHERE club = ?1"
            " AND EXISTS (SELECT 1 FROM json_each(?2) WHERE value = owner OR instr(body, value))",
            users,
        )

    async def _from_imports(self, players: Collection[int], names: Collection[str]) -> None:
        keys = set(map(name_key, names))
        # A name that they once had may be another player's alias by now.
        keys -= {key for (key,) in await self._scope.rows("SELECT key FROM names WHERE club = ?1")}
        for batch in await self._scope.select(Batch, "imports"):
            aliases = tuple(name for name in batch.additions.aliases if name_key(name) not in keys)
            years = tuple(year for year in batch.additions.birth_years if year[0] not in players)
            placed = tuple(one for one in batch.additions.memberships if one[1] not in players)
            additions = replace(batch.additions, aliases=aliases, birth_years=years, memberships=placed)
            if additions != batch.additions:
                await self._scope.save("imports", replace(batch, additions=additions))

    async def _from_titles(self, players: str, names: Collection[str]) -> None:
        """Only a name of several words goes, since this can't be undone and anybody can take the nickname "Open"."""
        whole = sorted((name for name in names if len(titles.words_of(name)) > 1), key=len, reverse=True)
        for table, theirs in _TITLES:
            sql = f"SELECT id, name FROM {table} WHERE club = ?1 AND name IS NOT NULL AND {theirs}"
            changed = []
            for row, old in await self._scope.rows(sql, players):
                new = old
                for name in whole:
                    new = titles.replaced(new, name, ERASED)
                if new != old:
                    changed.append((row, new))
            await self._scope.many(f"UPDATE {table} SET name = ?3 WHERE club = ?1 AND id = ?2", changed)

    async def _from_texts_about(self, players: str, words: list[str]) -> None:
        if not words:
            return
        pattern = re.compile(
            "|".join(rf"(?<!\w){re.escape(w)}s?(?!\w)" for w in sorted(words, key=len, reverse=True)), re.I
        )
        for table, key, column, about_them in _ABOUT:
            rows = await self._scope.rows(
                f"SELECT {key}, {column} FROM {table} WHERE club = ?1 AND {column} IS NOT NULL AND {about_them}",
                players,
            )
            await self._scope.many(
                f"UPDATE {table} SET {column} = ?3 WHERE club = ?1 AND {key} = ?2",
                [(row, pattern.sub(ERASED, _WITH_NAMES.sub(rf"\1: {ERASED}", text))) for row, text in rows],
            )
