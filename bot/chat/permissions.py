"""What the bot may do in a server, asked over HTTP alone, which costs no login."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import discord

from bot.locales import Text
from bot.model.job import Chore
from bot.store import Store

_READ = ("view_channel", "embed_links", "attach_files", "read_message_history")
_LABELS = {"send_messages_in_threads": "Send Messages in Threads"}


@dataclass(frozen=True, slots=True)
class Needs:
    chosen: set[int] = field(default_factory=set)
    """Channels that an organiser set up."""
    used: set[int] = field(default_factory=set)
    """Channels that the bot posts in as long as they exist."""
    roles: set[int] = field(default_factory=set)


async def needs_of(store: Store) -> Needs:
    club = await store.club.get()
    if club is None:
        return Needs()
    used = [league.channel for league in await store.leagues.all() if not league.archived]
    used += [follower.channel for follower in await store.followers.all() if follower.kind is not Chore.ROLES]
    used += await store.leagues.channels()
    return Needs(
        set(filter(None, (club.results_channel, club.organiser_channel))),
        set(filter(None, used)),
        {rule.role for rule in await store.followers.roles()},
    )


def _lacking(held: discord.Permissions, names: Iterable[str]) -> list[str]:
    return [_LABELS.get(name, name.replace("_", " ").title()) for name in names if not getattr(held, name)]


async def problems(guild: discord.Guild, user: int, needs: Needs) -> list[Text]:
    me = await guild.fetch_member(user)
    channels = {channel.id: channel for channel in await guild.fetch_channels()}
    found: list[Text] = []
    # Once the channels are known they decide, as each can override what the server grants.
    if not needs.chosen | needs.used and (names := _lacking(me.guild_permissions, (*_READ, "send_messages"))):
        found.append(Text("The bot lacks {names}. Give them to its role.", names=names))
    for number in sorted(needs.chosen | needs.used):
        try:
            place = channels.get(number) or await guild.fetch_channel(number)
        except (discord.NotFound, discord.InvalidData):
            if number in needs.chosen:
                found.append(
                    Text("The channel {id} is gone. Choose another with `/league setup`.", id=number)
                )
            continue
        except discord.Forbidden:
            found.append(Text("The bot can't see the channel {id}. Give it access.", id=number))
            continue
        if isinstance(place, discord.Thread):
            held, send = channels[place.parent_id].permissions_for(me), "send_messages_in_threads"
        else:
            held, send = place.permissions_for(me), "send_messages"
        if names := _lacking(held, (*_READ, send)):
            found.append(
                Text(
                    "In #{channel} the bot lacks {names}. Change that channel's permissions.",
                    channel=place.name,
                    names=names,
                )
            )
    for role in filter(None, map(guild.get_role, sorted(needs.roles))):
        if not me.guild_permissions.manage_roles or role >= me.top_role:
            found.append(
                Text(
                    "The bot can't give the role {role}. It needs Manage Roles and a role of its own above that one.",
                    role=role.name,
                )
            )
    return found
