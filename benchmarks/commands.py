"""/report and /leaderboard through simcord, in the big club and in an empty one."""

import itertools
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack
from datetime import UTC, datetime

import simcord

from benchmarks.club import CLUB, BigClub
from benchmarks.figures import Figure, medians
from bot.app import create_bot
from bot.config import load
from bot.store import Database

ROUNDS = 100


class _Server:
    def __init__(self, env: simcord.Env, guild: int) -> None:
        server = env.create_guild("Club", id=guild)
        self._channel = server.create_text_channel("games")
        self._members = [server.add_member(env.create_user(f"Member {n}")) for n in range(ROUNDS + 1)]
        self._pairs = itertools.pairwise(self._members)

    async def report(self) -> None:
        """One's own loss counts at once, so this includes the rating."""
        member, opponent = next(self._pairs)
        shown = await member.slash(self._channel, "report", opponent=opponent, result="lost")
        assert shown.response and "→" in (shown.response.embeds[0].description or "")

    async def leaderboard(self) -> None:
        shown = await self._members[0].slash(self._channel, "leaderboard")
        assert shown.response and shown.response.embeds


async def commands(club: BigClub) -> AsyncIterator[Figure]:
    config = load(club.copy())
    # Otherwise the bot makes the day's backup at its start, for which simcord waits only five seconds.
    async with Database(config.database) as db:
        db.backups.daily(datetime.now(UTC), config.backup_days)
    bot = create_bot(config)
    try:
        # The clock is set before the start, or the bot would find the club's games in the future.
        env = simcord.Env(bot, settle_timeout=25)
        env.backend.advance_clock(max(0.0, (datetime.now(UTC) - env.now()).total_seconds()))
        async with AsyncExitStack() as running:
            await env.start()
            running.push_async_callback(env.shutdown)
            big, empty = _Server(env, CLUB), _Server(env, CLUB + 1)
            await env.settle()
            reports = await medians(ROUNDS, big.report, empty.report)
            boards = await medians(ROUNDS, big.leaderboard, empty.leaderboard)
    finally:
        await bot.release()
    for work, (took, in_empty) in (("/report", reports), ("/leaderboard", boards)):
        yield Figure(work, took * 1000, "ms", in_empty * 1000, 1.5)
