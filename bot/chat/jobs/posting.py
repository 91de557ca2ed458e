"""The ways of posting that jobs share: calling the organisers, reminding players, and live messages."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace
from functools import partial

import discord

from bot.chat.cards.drawing import linked
from bot.chat.cards.layout import Card, Tone
from bot.chat.plumbing import posts
from bot.chat.plumbing.channels import Closed
from bot.club.core.actor import Actor
from bot.club.leagues import destinations, live_updates
from bot.locales import Joined, Markup, Text
from bot.model.player import Notify, Player
from bot.model.stored.job import Job, Work

NEEDS_ORGANISER = Text("This needs an organiser.")


async def organisers_to_ping(client: discord.Client, actor: Actor) -> list[int]:
    """Up to five organisers who have used the bot, or else the server's owner."""
    users = (await destinations.known_organisers(actor))[:5]
    guild = client.get_guild(actor.club.id)
    return users or ([guild.owner_id] if guild and guild.owner_id else [])


async def calling_organisers(
    client: discord.Client, actor: Actor, card: Card, call: Text = NEEDS_ORGANISER
) -> Card:
    """The card with a ping of the organiser role. Where that can't notify anyone, it pings organisers by name."""
    club, guild = actor.club, client.get_guild(actor.club.id)
    role = guild.get_role(club.organiser_role or 0) if guild else None
    users = [] if role and role.mentionable else await organisers_to_ping(client, actor)
    return replace(card, users=users, role=club.organiser_role, call=call)


async def to_organisers(
    client: discord.Client,
    actor: Actor,
    job: Job[Work],
    card: Card,
    *channels: int | None,
    call: Text = NEEDS_ORGANISER,
) -> None:
    """Call the organisers in their channel, or else in one that members read."""
    club, homes = actor.club, await destinations.league_channels(actor)
    card = await calling_organisers(client, actor, card, call)
    await posts.post(client, job, card, club.organiser_channel, *channels, club.results_channel, *homes)


async def remind(
    client: discord.Client,
    actor: Actor,
    job: Job[Work],
    card: Card,
    players: Iterable[Player],
    *channels: int | None,
) -> None:
    """Remind each player as they chose. Whoever's DM doesn't arrive is pinged in the channel instead."""
    users = []
    channel = next(filter(None, channels), None)
    where = Text("Answer in {channel}.", channel=Markup(f"<#{channel}>")) if channel else None
    private = replace(card, lines=[*card.lines, where], buttons=(), menus=(), users=())
    for player in players:
        if player.user is not None and player.notify is not Notify.OFF:
            # A DM goes out only on the first attempt, so that a failing channel doesn't repeat it.
            by_dm = player.notify is Notify.DM and not job.attempts
            if not (by_dm and await posts.direct(client, player.user, private)):
                users.append(player.user)
    if users:
        await posts.post(client, job, replace(card, users=users), *channels)


async def keep_live(
    client: discord.Client, actor: Actor, job: Job[Work], make: Callable[[], Awaitable[Card]]
) -> None:
    """Edit a live message, or post it again if it is gone."""
    follower = await live_updates.begin_update(actor, job.work)
    if follower is not None:
        card = await linked(actor, await make())
        card = replace(
            card,
            footer=Joined(" · ", Text("Live"), card.footer),
            on_sent=partial(live_updates.posted, actor, follower),
        )
        try:
            if follower.channel and not await posts.edit(
                client, job, card, follower.channel, follower.message
            ):
                await posts.send(client, job, card, follower.channel)
        except Closed:
            advice = Text(
                "The channel of this live message is deleted or locked. Run `/league board` or `/season board` "
                "in another."
            )
            await to_organisers(client, actor, job, Card(card.title, [advice], tone=Tone.BAD))
            await live_updates.lost(actor, follower)
