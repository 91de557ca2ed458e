"""Turns the Discord member behind an interaction or a message into an actor."""

import asyncio
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any

import discord

from bot.chat.plumbing import member_search, permissions
from bot.chat.plumbing.member_search import person as person
from bot.club.core import actor as actors
from bot.club.core.actor import Actor
from bot.club.core.lookup import MENTION
from bot.locales import Markup, language_of
from bot.model.errors import UserError
from bot.model.league import Club
from bot.model.player import Person
from bot.store import Database

MAX_MENTIONS = 100


def _is_organiser(member: discord.Member, manages: bool, club: Club) -> bool:
    return manages or (club.organiser_role is not None and member.get_role(club.organiser_role) is not None)


async def fetch_member(guild: discord.Guild, user: int) -> discord.Member | None:
    try:
        return await guild.fetch_member(user)
    except discord.NotFound:
        return None


async def _has_colleague(
    guild: discord.Guild, club: Club, users: set[int], involved: set[int | None]
) -> bool:
    if guild.owner_id not in {None, *involved}:
        return True
    for user in users - involved:
        member = await fetch_member(guild, user)
        if member and _is_organiser(member, member.guild_permissions.manage_guild, club):
            return True
    return False


async def mentioned_in(guild: discord.Guild, texts: Iterable[object]) -> dict[int, Person]:
    users = {int(user) for text in texts if isinstance(text, str) for user in MENTION.findall(text)}
    if len(users) > MAX_MENTIONS:
        raise UserError("That mentions more than {limit} members. Split it up.", limit=MAX_MENTIONS)
    members = await asyncio.gather(*(fetch_member(guild, user) for user in users if user < 1 << 63))
    return {member.id: person(member) for member in members if member}


async def actor_of(
    db: Database, interaction: discord.Interaction[Any], texts: Iterable[object] = ()
) -> Actor:
    guild, member = interaction.guild, interaction.user
    if guild is None or not isinstance(member, discord.Member):
        raise UserError("Ratings belong to a server. Use this command in a channel of your club's server.")
    # A server can install the commands alone. We would never hear it leave, and so never delete its data.
    if interaction.client.get_guild(guild.id) is None:
        raise UserError(
            "This server has my commands, but I'm not a member of it, so I can't keep ratings here. "
            "Someone with Manage Server can invite me: {link}",
            link=Markup(f"<{permissions.invite_link(interaction.application_id)}>"),
        )
    actor = await actor_for(db, member, interaction.permissions, interaction.created_at, texts)
    pressed = interaction.message
    return replace(
        actor,
        channel=interaction.channel_id,
        message=pressed.id if pressed else None,
        footer=next((embed.footer.text for embed in pressed.embeds), None) if pressed else None,
        obstacle_in=partial(permissions.obstacle_for, interaction),
    )


async def actor_for(
    db: Database, member: discord.Member, held: discord.Permissions, at: datetime, texts: Iterable[object]
) -> Actor:
    """`at` is by Discord's own clock. That ends a gap, as it also dates the messages that are held against it."""
    guild, manages = member.guild, held.manage_guild or held.administrator
    is_organiser = partial(_is_organiser, member, manages)
    new = Club(guild.id, language_of(guild.preferred_locale.value))
    club, gaps = await actors.enter(db, new, person(member), is_organiser, at)
    return Actor(
        db,
        club,
        discord.utils.utcnow(),
        person(member),
        is_organiser(club),
        manages,
        mentioned=await mentioned_in(guild, texts),
        has_colleague=partial(_has_colleague, guild, club),
        obstacle_in=partial(permissions.obstacle_among, guild),
        gaps=gaps,
        bot_name=guild.me.display_name,
        server_name=guild.name,
        members_named=member_search.in_guild(guild),
    )
