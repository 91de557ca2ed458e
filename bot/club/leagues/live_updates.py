"""Live messages and rating roles: setting them up, and what they should show."""

from collections import defaultdict
from dataclasses import replace
from datetime import timedelta

from bot.club.core import lookup
from bot.club.core.actor import Actor
from bot.club.views import boards
from bot.model import jobs
from bot.model.errors import UserError
from bot.model.job import Work
from bot.model.league import League
from bot.model.log import Action
from bot.model.rules import RATING_RANGE
from bot.model.setting import check_range
from bot.ratings.registry import kind_of
from bot.ratings.system import shown
from bot.store import Store
from bot.store.tables.followers import Follower, RatingRole

MAX_ROLES = 25


async def follow(actor: Actor, store: Store, follower: Follower) -> None:
    await store.followers.save(follower)
    await store.jobs.schedule(follower.work, actor.time)
    await _schedule_daily(actor, store)


async def _schedule_daily(actor: Actor, store: Store) -> None:
    await store.jobs.schedule(jobs.StartDay(), actor.time_at(actor.today + timedelta(days=1)) + 60)


async def new_day(actor: Actor) -> None:
    """Players turn inactive, messages get deleted and members come back, all without a game."""
    async with actor.write() as store:
        if await store.followers.all():
            if await store.followers.roles():
                await store.jobs.schedule(jobs.SyncRoles(everybody=True), actor.time)
            await store.followers.touch(actor.time)
            await _schedule_daily(actor, store)


async def set_board(actor: Actor, name: str | None, remove: bool) -> League:
    """One live leaderboard per league, in the actor's channel."""
    actor.require_organiser()
    async with actor.write() as store:
        league = await lookup.open_league(actor, store, name)
        await set_live(
            actor, store, Follower(jobs.RedrawLiveBoard(league.id), league.id, actor.channel), remove
        )
    return league


async def set_live(actor: Actor, store: Store, new: Follower, remove: bool) -> None:
    if not remove:
        actor.require_can_post(new.channel)
    old = await store.followers.get(new.work)
    if old is not None and old.message is not None:
        await store.jobs.schedule(jobs.DeleteMessage(old.channel or 0, old.message), actor.time)
    await (store.followers.drop(new.work) if remove else follow(actor, store, new))


async def begin_update(actor: Actor, work: Work) -> Follower | None:
    async with actor.write() as store:
        await store.followers.done(work, actor.time)
        return await store.followers.get(work)


async def posted(actor: Actor, follower: Follower, channel: int, message: int) -> None:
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


async def set_role(
    actor: Actor, role: int, league: str | None, rating: float | None, rank: int | None, remove: bool
) -> None:
    actor.require_organiser()
    async with actor.write() as store:
        if remove:
            await store.followers.drop_role(role)
        else:
            if (rating is None) == (rank is None):
                raise UserError("Give either a `rating` or a `rank` for this role.")
            check_range("rating", rating, RATING_RANGE)
            if role == actor.club.organiser_role:
                raise UserError("The organiser role can't be won by playing. Choose another.")
            if len([one for one in await store.followers.roles() if one.role != role]) >= MAX_ROLES:
                raise UserError("A club can have {limit} rating roles. Remove one first.", limit=MAX_ROLES)
            await store.followers.save_role(
                RatingRole(role, (await lookup.league(actor, store, league)).id, rating, rank)
            )
        await follow(actor, store, Follower(jobs.SyncRoles(), None, actor.channel))
        await actor.log(store, Action.ROLES, after={"role": role, "rating": rating, "rank": rank})


async def roles(actor: Actor) -> list[tuple[RatingRole, League]]:
    actor.require_organiser()
    async with actor.read() as store:
        found = sorted(
            await store.followers.roles(), key=lambda one: (one.league, one.rank or 0, -(one.rating or 0))
        )
        return [(one, await lookup.league_by_id(store, one.league)) for one in found]


async def deserved(actor: Actor, store: Store) -> set[tuple[int, int]]:
    """Role and user. In each league a listed player gets their best rating role and their best rank role."""
    by_league = defaultdict(list)
    for rule in await store.followers.roles():
        by_league[rule.league].append(rule)
    users, wanted = await store.players.users(), set()
    for number, rules in by_league.items():
        league = await lookup.league_by_id(store, number)
        entries = [] if league.archived else await boards.ranking(store, league, actor.today)
        ranks, decimals = boards.ranks_of(entries), kind_of(league.rules.system).decimals
        tiers = sorted(((rule.rating, rule.role) for rule in rules if rule.rating is not None), reverse=True)
        places = sorted((rule.rank, rule.role) for rule in rules if rule.rank is not None)
        for player, _, _, state in (entry for entry in entries if entry.player in users):
            reached = [role for least, role in tiers if shown(state.rating, decimals) >= least][:1]
            reached += [role for worst, role in places if ranks[player] <= worst][:1]
            wanted |= {(role, users[player]) for role in reached}
    return wanted
