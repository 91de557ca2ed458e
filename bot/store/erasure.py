"""The one place that removes a person's identity from the tables."""

import json
import re
from collections.abc import Collection
from dataclasses import replace

from bot.model.player import name_key
from bot.store.imports import Batch
from bot.store.scope import Tables, as_json

_USERS = (("log", "actor"), ("reports", "reporter"), ("reports", "echoed_by"), ("reports", "disputer"))
_ROWS_OF_USER = ("organisers", "name_claims", "grants")
# Not the names of leagues, events and seasons: a member called Blitz mustn't be able to rename one.
_FREE_TEXT = (
    ("log", "id", "reason"),
    ("reports", "game", "dispute"),
    ("entrants", "id", "name"),
    ("games", "number", "round"),
)


class Erasure(Tables):
    async def erase(self, players: Collection[int], users: Collection[int], names: Collection[str]) -> None:
        """The players' own rows are the caller's to rewrite."""
        ids, accounts = as_json(list(players)), as_json(list(users))
        among = "IN (SELECT value FROM json_each(?2))"
        for table, column in _USERS:
            await self._scope.run(
                f"UPDATE {table} SET {column} = NULL WHERE club = ?1 AND {column} {among}", accounts
            )
        for table in _ROWS_OF_USER:
            await self._scope.run(f"DELETE FROM {table} WHERE club = ?1 AND user {among}", accounts)
        await self._scope.run(f"DELETE FROM jobs WHERE club = ?1 AND subject {among}", accounts)
        for table, column in (
            ("names", "player"),
            ("accounts", "player"),
            ("name_claims", "player"),
            ("merges", "target"),
        ):
            await self._scope.run(f"DELETE FROM {table} WHERE club = ?1 AND {column} {among}", ids)
        seated = f"(SELECT game FROM seats WHERE club = ?1 AND player {among})"
        await self._scope.run(f"DELETE FROM doubts WHERE club = ?1 AND twin IN {seated}", ids)
        # A site's id for a game leads to the account that played it.
        await self._scope.run(f"UPDATE origins SET site = NULL WHERE club = ?1 AND game IN {seated}", ids)
        for draft, owner, body, has_file in await self._scope.rows(
            "SELECT id, owner, body, file IS NOT NULL FROM drafts WHERE club = ?1"
        ):
            said = json.dumps(json.loads(body), ensure_ascii=False) if body.startswith("[") else body
            quoted = any(str(word).casefold() in said.casefold() for word in (*names, *users))
            if owner in users or quoted or (has_file and players):
                await self._scope.run("DELETE FROM drafts WHERE club = ?1 AND id = ?2", draft)
        await self._from_imports(players, names)
        await self._from_free_text([*names, *map(str, users)])

    async def _from_imports(self, players: Collection[int], names: Collection[str]) -> None:
        keys = set(map(name_key, names))
        for batch in await self._scope.select(Batch, "imports"):
            aliases = tuple(name for name in batch.additions.aliases if name_key(name) not in keys)
            years = tuple(year for year in batch.additions.birth_years if year[0] not in players)
            additions = replace(batch.additions, aliases=aliases, birth_years=years)
            await self._scope.save("imports", replace(batch, additions=additions))

    async def _from_free_text(self, words: list[str]) -> None:
        if not words:
            return
        pattern = re.compile(
            "|".join(rf"(?<!\w){re.escape(w)}(?!\w)" for w in sorted(words, key=len, reverse=True)), re.I
        )
        for table, key, column in _FREE_TEXT:
            rows = await self._scope.rows(
                f"SELECT {key}, {column} FROM {table} WHERE club = ?1 AND {column} IS NOT NULL"
            )
            await self._scope.many(
                f"UPDATE {table} SET {column} = ?3 WHERE club = ?1 AND {key} = ?2",
                [(number, pattern.sub("…", text)) for number, text in rows if pattern.search(text)],
            )
