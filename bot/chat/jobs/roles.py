"""Keeps members' rating roles right. Only a role that we gave is ever taken away."""

from dataclasses import replace

import discord

from bot.chat.cards.layout import Card, Tone
from bot.chat.jobs.club_jobs import to_organisers
from bot.chat.jobs.registry import does
from bot.chat.plumbing.members import fetch_member
from bot.club.core.actor import Actor
from bot.club.leagues import live_updates
from bot.locales import Markup, Text
from bot.model import jobs
from bot.model.errors import NotAllowed, UserError
from bot.model.job import Job

_POWERS = discord.Permissions.elevated() | discord.Permissions(
    manage_nicknames=True,
    manage_events=True,
    view_audit_log=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
    mention_everyone=True,
    pin_messages=True,
)
REASON = "Rating role"


def mention(role: int) -> Markup:
    return Markup(f"<@&{role}>")


def _is_powerful(role: discord.Role) -> bool:
    """Whether it carries a moderation permission that not everybody has, in the server or a channel."""
    given = role.permissions.value & ~role.guild.default_role.permissions.value
    for channel in role.guild.channels:
        given |= channel.overwrites_for(role).pair()[0].value
    return bool(given & _POWERS.value)


def can_give(role: discord.Role) -> bool:
    return role.guild.me.guild_permissions.manage_roles and role.is_assignable()


async def check_role(actor: Actor, role: discord.Role) -> None:
    actor.require_organiser()
    if role.is_default() or role.managed:
        raise UserError("Discord lets nobody give that role. Choose another.")
    if _is_powerful(role):
        raise UserError(
            "That role has moderation permissions, which mustn't be won by playing. Choose another."
        )
    member = await fetch_member(role.guild, actor.user or 0)
    if actor.user != role.guild.owner_id and not (
        member and member.guild_permissions.manage_roles and member.top_role > role
    ):
        raise NotAllowed(
            "You couldn't give that role yourself. That takes Manage Roles and a higher role of your own."
        )


async def _note(actor: Actor, role: int, user: int, held: bool | None) -> None:
    async with actor.write() as store:
        await store.followers.set_grant(role, user, held)


async def _give(actor: Actor, guild: discord.Guild, role: int, user: int, ours: bool) -> None:
    member = await fetch_member(guild, user)
    if member is None or member.get_role(role):
        # It isn't ours if they have left, or had it by hand.
        await _note(actor, role, user, member is not None and ours)
        return
    # Noted first: after a crash or a full disk, a role without a note would pass as given by hand for good.
    await _note(actor, role, user, True)
    try:
        await member.add_roles(discord.Object(role), reason=REASON)
    except discord.HTTPException:
        await _note(actor, role, user, None)
        raise


async def _remove(guild: discord.Guild, role: int, user: int) -> None:
    if member := await fetch_member(guild, user):
        await member.remove_roles(discord.Object(role), reason=REASON)


@does(jobs.SyncRoles)
async def _sync(client: discord.Client, actor: Actor, job: Job[jobs.SyncRoles]) -> None:
    follower, guild = (
        await live_updates.begin_update(actor, job.work),
        client.get_guild(job.club),
    )
    if guild is None or guild.unavailable:
        raise ConnectionError("the server is unavailable")
    async with actor.read() as store:
        wanted, grants = await live_updates.deserved(actor, store), await store.followers.grants()
        rules = await store.followers.roles()
    blocked = set()
    # Once a day every holder is looked at, since leaving the server takes all roles. So they are
    # after an attempt that broke off, which may have noted a role without giving it.
    differing = wanted | grants.keys() if job.work.everybody or job.attempts else wanted ^ grants.keys()
    for number, user in sorted(differing, key=lambda grant: grant in wanted):
        give, role = (number, user) in wanted, guild.get_role(number)
        if role is not None and (give or grants[number, user]):
            # The role may have gained powers, or become the organisers', since it was chosen.
            if (
                number in blocked
                or not can_give(role)
                or (give and (_is_powerful(role) or number == actor.club.organiser_role))
            ):
                blocked.add(number)
                continue
            try:
                if give:
                    await _give(actor, guild, number, user, grants.get((number, user), False))
                    continue
                await _remove(guild, number, user)
            except discord.Forbidden:
                blocked.add(number)
                continue
        await _note(actor, number, user, None)
    if news := [mention(rule.role) for rule in rules if rule.role in blocked and not rule.warned]:
        advice = Text(
            "I can't keep {roles} up to date. I need Manage Roles and a role of my own above it, and it must have "
            "no moderation permissions. I'll catch up when that is so.",
            roles=news,
        )
        await to_organisers(
            client, actor, job, Card(None, [advice], tone=Tone.BAD), follower.channel if follower else None
        )
    async with actor.write() as store:
        for rule in await store.followers.roles():
            if guild.get_role(rule.role) is None:
                await store.followers.drop_role(rule.role)
            elif rule.warned != (rule.role in blocked):
                await store.followers.save_role(replace(rule, warned=not rule.warned))


@does(jobs.TakeRole)
async def _take(client: discord.Client, actor: Actor, job: Job[jobs.TakeRole]) -> None:
    """For someone who is being forgotten. It is tried once, since waiting would keep their id."""
    guild = client.get_guild(job.club)
    try:
        if guild is not None:
            await _remove(guild, job.work.role, job.work.user)
    except discord.HTTPException as error:
        raise UserError(
            "Discord won't let me do that here. Ask an organiser to check my permissions."
        ) from error
