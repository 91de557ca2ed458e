"""Rating roles: who may set one up, who deserves it, and which members got it from the bot."""

from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.club.core import lookup, recognition
from bot.club.core.actor import Actor
from bot.club.leagues.live_updates import follow
from bot.club.views import boards
from bot.model.errors import NotAllowed, UserError
from bot.model.league import League
from bot.model.log import Action
from bot.model.rules import RATING_RANGE
from bot.model.setting import check_range
from bot.model.stored import jobs
from bot.ratings.registry import kind_of
from bot.ratings.resets import ranks_of
from bot.ratings.system import shown
from bot.store import Store
from bot.store.tables.followers import GATHER_SECONDS, Follower, RatingRole

MAX_ROLES = 25

Grant = tuple[int, int]
"""A role and a user."""


@dataclass(frozen=True, slots=True, kw_only=True)
class RoleFacts:
    """What only Discord knows about a role, and about the member who wants it given."""

    id: int
    reserved: bool
    """It is @everyone, or belongs to an integration."""
    moderates: bool
    """It has a moderation permission that not everybody has."""
    actor_owns_server: bool
    actor_manages_roles: bool
    actor_ranks_higher: bool


def _require_may_offer(role: RoleFacts) -> None:
    """The bot must not be a way to hand out a role that the organiser couldn't give by hand."""
    if role.reserved:
        raise UserError("Discord lets nobody give that role. Choose another.")
    if role.moderates:
        raise UserError(
            "That role has moderation permissions, which mustn't be won by playing. Choose another."
        )
    if not (role.actor_owns_server or (role.actor_manages_roles and role.actor_ranks_higher)):
        raise NotAllowed(
            "You couldn't give that role yourself. That takes Manage Roles and a higher role of your own."
        )


def may_still_be_won(actor: Actor, role: int, moderates: bool) -> bool:
    """A role may have gained permissions, or become the organisers', since it was set up."""
    return not moderates and role != actor.club.organiser_role


async def set_role(
    actor: Actor, role: RoleFacts, league: str | None, rating: float | None, rank: int | None
) -> None:
    actor.require_organiser()
    _require_may_offer(role)
    if (rating is None) == (rank is None):
        raise UserError("Give either a `rating` or a `rank` for this role.")
    check_range("rating", rating, RATING_RANGE)
    if role.id == actor.club.organiser_role:
        raise UserError("The organiser role can't be won by playing. Choose another.")
    async with actor.write() as store:
        if sum(one.role != role.id for one in await store.followers.roles()) >= MAX_ROLES:
            raise UserError("A club can have {limit} rating roles. Remove one first.", limit=MAX_ROLES)
        chosen = await lookup.league(actor, store, league, ask=True)
        await store.followers.save_role(RatingRole(role.id, chosen.id, rating, rank))
        await _note_change(actor, store, role.id, rating, rank)


async def remove_role(actor: Actor, role: int) -> None:
    actor.require_organiser()
    async with actor.write() as store:
        if all(one.role != role for one in await store.followers.roles()):
            raise UserError("I don't give that role. `/league roles` lists those that I do.")
        await store.followers.drop_role(role)
        await _note_change(actor, store, role, None, None)


async def _note_change(actor: Actor, store: Store, role: int, rating: float | None, rank: int | None) -> None:
    await follow(actor, store, Follower(jobs.SyncRoles(), None, actor.channel))
    await actor.log(store, Action.ROLES, after={"role": role, "rating": rating, "rank": rank})


async def overview(actor: Actor) -> list[tuple[RatingRole, League]]:
    actor.require_organiser()
    async with actor.read() as store:
        found = sorted(
            await store.followers.roles(), key=lambda one: (one.league, one.rank or 0, -(one.rating or 0))
        )
        return [(one, await lookup.league_by_id(store, one.league)) for one in found]


async def held_back(actor: Actor) -> list[str]:
    """The players who get no role while their link is on trial."""
    async with actor.read() as store:
        return sorted((await store.players.names(await recognition.all_on_trial(store))).values())


async def _deserved(actor: Actor, store: Store) -> set[Grant]:
    """In each league a listed player gets their best rating role and their best rank role."""
    by_league = defaultdict(list)
    for rule in await store.followers.roles():
        by_league[rule.league].append(rule)
    # A role may open a channel, so a borrowed name mustn't earn one.
    unproved, wanted = await recognition.all_on_trial(store), set()
    users = {player: user for player, user in (await store.players.users()).items() if player not in unproved}
    for number, rules in by_league.items():
        league = await lookup.league_by_id(store, number)
        entries = [] if league.archived else await boards.ranking(store, league, actor.today)
        ranks, decimals = ranks_of(entries), kind_of(league.rules.system).decimals
        tiers = sorted(((rule.rating, rule.role) for rule in rules if rule.rating is not None), reverse=True)
        places = sorted((rule.rank, rule.role) for rule in rules if rule.rank is not None)
        for player, _, _, state in (entry for entry in entries if entry.player in users):
            reached = [role for least, role in tiers if shown(state.rating, decimals) >= least][:1]
            reached += [role for worst, role in places if ranks[player] <= worst][:1]
            wanted |= {(role, users[player]) for role in reached}
    return wanted


class Holders(NamedTuple):
    rules: list[RatingRole]
    deserved: set[Grant]
    granted: dict[Grant, bool]
    """True where the bot gave the role. False where the member had it already or had left."""


async def holders(actor: Actor) -> Holders:
    async with actor.read() as store:
        return Holders(
            await store.followers.roles(), await _deserved(actor, store), await store.followers.grants()
        )


async def note_grant(actor: Actor, role: int, user: int, by_bot: bool | None) -> None:
    """With None, the grant is forgotten."""
    async with actor.write() as store:
        await store.followers.set_grant(role, user, by_bot)


async def finish_sync(actor: Actor, exists: Callable[[int], bool], blocked: Collection[int]) -> None:
    """Drop the roles that were deleted, and remember which ones the organisers were warned about."""
    async with actor.write() as store:
        for rule in await store.followers.roles():
            if not exists(rule.role):
                await store.followers.drop_role(rule.role)
            elif rule.warned != (rule.role in blocked):
                await store.followers.save_role(replace(rule, warned=not rule.warned))


async def sync_soon(actor: Actor) -> None:
    """Does nothing in a club that never had a rating role."""
    async with actor.write() as store:
        if await store.followers.get(jobs.SyncRoles()):
            await store.jobs.schedule(jobs.SyncRoles(), actor.time + GATHER_SECONDS)
