"""Keeps members' rating roles right. Only a role that the bot gave is ever taken away."""

import discord

from bot.chat.cards.layout import Card, Tone
from bot.chat.jobs.posting import to_organisers
from bot.chat.jobs.registry import does
from bot.chat.plumbing.members import fetch_member
from bot.chat.plumbing.role_facts import bot_can_give, mention, moderates
from bot.club.core.actor import Actor
from bot.club.leagues import live_updates, rating_roles
from bot.locales import Text
from bot.model.errors import UserError
from bot.model.stored import jobs
from bot.model.stored.job import Job

REASON = "Rating role"


async def _give(actor: Actor, guild: discord.Guild, role: int, user: int, ours: bool) -> None:
    member = await fetch_member(guild, user)
    if member is None or member.get_role(role):
        # It isn't ours if they have left, or had it by hand.
        await rating_roles.note_grant(actor, role, user, member is not None and ours)
        return
    # Noted first: after a crash or a full disk, a role without a note would pass as given by hand for good.
    await rating_roles.note_grant(actor, role, user, True)
    try:
        await member.add_roles(discord.Object(role), reason=REASON)
    except discord.HTTPException:
        await rating_roles.note_grant(actor, role, user, None)
        raise


async def _remove(guild: discord.Guild, role: int, user: int) -> None:
    if member := await fetch_member(guild, user):
        await member.remove_roles(discord.Object(role), reason=REASON)


@does(jobs.SyncRoles)
async def _sync(client: discord.Client, actor: Actor, job: Job[jobs.SyncRoles]) -> None:
    follower = await live_updates.begin_update(actor, job.work)
    guild = client.get_guild(job.club)
    if guild is None or guild.unavailable:
        raise ConnectionError("the server is unavailable")
    rules, wanted, grants = await rating_roles.holders(actor)
    blocked = set()
    # Usually only the differences matter. Every holder is checked once a day, because leaving the server
    # takes all roles, and after a failed attempt, which may have noted a role without giving it.
    differing = wanted | grants.keys() if job.work.everybody or job.attempts else wanted ^ grants.keys()
    for number, user in sorted(differing, key=lambda grant: grant in wanted):
        give, role = (number, user) in wanted, guild.get_role(number)
        if role is not None and (give or grants[number, user]):
            forbidden = give and not rating_roles.may_still_be_won(actor, number, moderates(role))
            if number in blocked or forbidden or not bot_can_give(role):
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
        await rating_roles.note_grant(actor, number, user, None)
    if news := [mention(rule.role) for rule in rules if rule.role in blocked and not rule.warned]:
        advice = Text(
            "I can't keep {roles} up to date. I need Manage Roles and a role of my own above it, and it must have "
            "no moderation permissions. I'll catch up when that is so.",
            roles=news,
        )
        await to_organisers(
            client, actor, job, Card(None, [advice], tone=Tone.BAD), follower.channel if follower else None
        )
    await rating_roles.finish_sync(actor, lambda role: guild.get_role(role) is not None, blocked)


@does(jobs.TakeRole)
async def _take(client: discord.Client, actor: Actor, job: Job[jobs.TakeRole]) -> None:
    """Take a role from someone who is being forgotten. It is tried once, since waiting would keep their id."""
    guild = client.get_guild(job.club)
    try:
        if guild is not None:
            await _remove(guild, job.work.role, job.work.user)
    except discord.HTTPException as error:
        raise UserError(
            "Discord won't let me do that here. Ask an organiser to check my permissions."
        ) from error
