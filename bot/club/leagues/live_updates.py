"""Followers: the live messages and roles that are brought up to date whenever something changes."""

from dataclasses import replace
from datetime import timedelta

from bot.club.core import lookup
from bot.club.core.actor import Actor
from bot.locales import Text
from bot.model.league import League
from bot.model.stored import jobs
from bot.model.stored.job import Work
from bot.store import Store
from bot.store.tables.followers import Follower


async def follow(actor: Actor, store: Store, follower: Follower) -> None:
    await store.followers.save(follower)
    await store.jobs.schedule(follower.work, actor.time)
    await _schedule_daily(actor, store)


async def _schedule_daily(actor: Actor, store: Store) -> None:
    await store.jobs.schedule(jobs.StartDay(), actor.time_at(actor.today + timedelta(days=1)) + 60)


async def new_day(actor: Actor) -> None:
    """Update every follower daily, because players turn inactive and messages get deleted without any game."""
    async with actor.write() as store:
        if await store.followers.all():
            if await store.followers.roles():
                await store.jobs.schedule(jobs.SyncRoles(everybody=True), actor.time)
            await store.followers.touch(actor.time)
            await _schedule_daily(actor, store)


async def set_board(actor: Actor, name: str | None, remove: bool) -> tuple[League, Text | None]:
    """Put the league's live leaderboard in the actor's channel. A league has only one.

    Returns the league, and a line if it had to be founded.
    """
    actor.require_organiser()
    async with actor.write() as store:
        if remove:
            league, founded = await lookup.league(actor, store, name, ask=True), None
        else:
            league, founded = await lookup.league_or_founded(actor, store, name, ask=True)
        await set_live(
            actor, store, Follower(jobs.RedrawLiveBoard(league.id), league.id, actor.channel), remove
        )
    return league, founded


async def set_live(actor: Actor, store: Store, new: Follower, remove: bool) -> None:
    if not remove:
        actor.require_can_post(new.channel)
    old = await store.followers.get(new.work)
    if old is not None and old.message is not None:
        await store.jobs.schedule(jobs.DeleteMessage(old.channel or 0, old.message), actor.time)
    await (store.followers.drop(new.work) if remove else follow(actor, store, new))


async def begin_update(actor: Actor, work: Work) -> Follower | None:
    """Note that the follower is being updated now. None if it was removed meanwhile."""
    async with actor.write() as store:
        await store.followers.done(work, actor.time)
        return await store.followers.get(work)


async def posted(actor: Actor, follower: Follower, channel: int, message: int) -> None:
    """Remember a live message that was just posted, unless it has moved meanwhile."""
    async with actor.write() as store:
        current = await store.followers.get(follower.work)
        if current is not None and current.channel == channel:
            await store.followers.save(replace(current, message=message))


async def lost(actor: Actor, follower: Follower) -> None:
    """Give up a live message whose channel is gone, unless it has moved meanwhile."""
    async with actor.write() as store:
        current = await store.followers.get(follower.work)
        if current is not None and current.channel == follower.channel:
            await store.followers.drop(follower.work)
