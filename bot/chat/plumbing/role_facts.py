"""What Discord knows about a role. `club.leagues.rating_roles` decides what follows from it."""

import discord

from bot.chat.plumbing.members import fetch_member
from bot.club.leagues.rating_roles import RoleFacts
from bot.locales import Markup

_MODERATION = discord.Permissions.elevated() | discord.Permissions(
    manage_nicknames=True,
    manage_events=True,
    view_audit_log=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
    mention_everyone=True,
    pin_messages=True,
)


def mention(role: int) -> Markup:
    return Markup(f"<@&{role}>")


def moderates(role: discord.Role) -> bool:
    """Whether it carries a moderation permission that not everybody has, in the server or a channel."""
    given = role.permissions.value & ~role.guild.default_role.permissions.value
    for channel in role.guild.channels:
        given |= channel.overwrites_for(role).pair()[0].value
    return bool(given & _MODERATION.value)


def bot_can_give(role: discord.Role) -> bool:
    return role.guild.me.guild_permissions.manage_roles and role.is_assignable()


async def facts_of(role: discord.Role, user: int | None) -> RoleFacts:
    member = await fetch_member(role.guild, user or 0)
    return RoleFacts(
        id=role.id,
        reserved=role.is_default() or role.managed,
        moderates=moderates(role),
        actor_owns_server=user == role.guild.owner_id,
        actor_manages_roles=member is not None and member.guild_permissions.manage_roles,
        actor_ranks_higher=member is not None and member.top_role > role,
    )
