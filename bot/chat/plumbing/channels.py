"""Keeps requests away from channels that would refuse them.

Discord bans an address for too many refusals. So the bot's permissions are looked up first, and a
refusal that they don't explain is remembered for some hours.
"""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from weakref import WeakKeyDictionary

import discord

from bot.chat.plumbing import permissions
from bot.locales import Text

PAUSE = 6 * 3600
UNKNOWN_CHANNEL, ARCHIVED_THREAD, LOCKED_THREAD = 10003, 50083, 160005


class Blocked(Exception):
    """The bot can't write in a channel. Unless something changes, it needn't try before `until`."""

    def __init__(self, why: Text, until: int | None = None) -> None:
        super().__init__(why)
        self.why = why
        self.until = until or now() + PAUSE


class Closed(Blocked):
    """The channel is deleted, locked or in another server, which no permission will mend."""


_REFUSALS: WeakKeyDictionary[discord.Client, dict[int, dict[int, Blocked]]] = WeakKeyDictionary()
"""By club and channel."""


def now() -> int:
    return int(discord.utils.utcnow().timestamp())


def _refusals(client: discord.Client, club: int) -> dict[int, Blocked]:
    return _REFUSALS.setdefault(client, {}).setdefault(club, {})


def forget_refusals(client: discord.Client, club: int) -> None:
    _refusals(client, club).clear()


@asynccontextmanager
async def writing_in(
    client: discord.Client, club: int, channel: int, needs: Sequence[str] = permissions.TO_POST
) -> AsyncIterator[discord.PartialMessageable]:
    """Raises `Blocked` instead of a request that would be refused, and for one that was."""
    refusals = _refusals(client, club)
    if (known := refusals.get(channel)) and known.until > now():
        raise type(known)(known.why, known.until)
    try:
        found = client.get_channel(channel) or await client.fetch_channel(channel)
        # A channel's id may have come from a file, and must never lead into another server.
        if not isinstance(found, discord.abc.GuildChannel | discord.Thread) or found.guild.id != club:
            raise Closed(permissions.closed(channel))
        if why := permissions.obstacle_in(found, needs):
            raise Blocked(why)
        yield client.get_partial_messageable(channel)
    except discord.HTTPException as error:
        if error.code in (UNKNOWN_CHANNEL, ARCHIVED_THREAD, LOCKED_THREAD):
            refusal: Blocked = Closed(permissions.closed(channel))
        elif isinstance(error, discord.Forbidden):
            refusal = Blocked(permissions.refused(channel))
        else:
            raise
        refusals[channel] = type(refusal)(refusal.why)
        raise refusal from error


async def obstacle(client: discord.Client, club: int, channel: int) -> Text | None:
    """What is known to keep the bot from posting in a channel."""
    try:
        async with writing_in(client, club, channel):
            return None
    except Blocked as blocked:
        return blocked.why
