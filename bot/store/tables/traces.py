"""Keyed hashes by which the club recognises a forgotten person without holding their id or name."""

import hmac
import json
import secrets
from collections import defaultdict
from collections.abc import Iterable
from enum import StrEnum

from bot.store.scope import Tables
from bot.store.threads import compute


class Trace(StrEnum):
    USER = "user"
    NAME = "name"
    """A name by which an organiser or a file knew the player."""
    NICKNAME = "nickname"
    """Any name that they had. Anybody can take any nickname, so it only tells their old games."""


def _hashed(key: str, word: str) -> str:
    return hmac.digest(key.encode(), word.encode(errors="replace"), "sha256").hex()


class Traces(Tables):
    async def add(self, kind: Trace, words: Iterable[str], player: int) -> None:
        await self._scope.run("INSERT OR IGNORE INTO trace_keys VALUES (?1, ?2)", secrets.token_hex(32))
        key = await self._scope.value("SELECT key FROM trace_keys WHERE club = ?1")
        await self._scope.many(
            "INSERT OR IGNORE INTO traces VALUES (?1, ?2, ?3, ?4)",
            [(kind, _hashed(key, word), player) for word in words],
        )

    async def find(self, kind: Trace, words: Iterable[str]) -> dict[str, list[int]]:
        """The placeholders that each word leads to, oldest first. Other words are left out."""
        rows = await self._scope.rows(
            "SELECT key, hash, player FROM traces JOIN trace_keys USING (club)"
            " WHERE club = ?1 AND kind = ?2 ORDER BY player",
            kind,
        )
        if not rows:
            return {}
        players = defaultdict(list)
        for _, hashed, player in rows:
            players[hashed].append(player)
        key, wanted = rows[0][0], list(words)
        return await compute(
            len(wanted),
            lambda: {word: found for word in wanted if (found := players.get(_hashed(key, word)))},
        )

    async def drop(self, kind: Trace, player: int) -> None:
        await self._scope.run(
            "DELETE FROM traces WHERE club = ?1 AND kind = ?2 AND player = ?3", kind, player
        )

    async def any(self, kind: Trace) -> bool:
        return bool(
            await self._scope.value("SELECT 1 FROM traces WHERE club = ?1 AND kind = ?2 LIMIT 1", kind)
        )

    async def sharing(self, kind: Trace) -> list[list[int]]:
        """The placeholders, grouped by the word that leads to them."""
        rows = await self._scope.rows(
            "SELECT json_group_array(player) FROM traces WHERE club = ?1 AND kind = ?2 GROUP BY hash", kind
        )
        return [json.loads(players) for (players,) in rows]
