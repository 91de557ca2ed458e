"""Where the bot posts for a club, and whom it calls."""

from dataclasses import dataclass, field

from bot.club.core.actor import Actor
from bot.model.league import Club
from bot.model.stored.jobs import SyncRoles
from bot.store import Database, Store


@dataclass(frozen=True, slots=True)
class Needs:
    """The channels and roles for which the bot needs permissions."""

    chosen: set[int] = field(default_factory=set)
    """Channels that an organiser set up."""
    used: set[int] = field(default_factory=set)
    """Channels that the bot posts in as long as they exist."""
    roles: set[int] = field(default_factory=set)


def _chosen_by(club: Club | None) -> set[int]:
    return set(filter(None, (club.results_channel, club.organiser_channel))) if club else set()


async def needs_of(store: Store) -> Needs:
    club = await store.club.get()
    if club is None:
        return Needs()
    used = await _league_channels(store)
    used += [
        follower.channel
        for follower in await store.followers.all()
        if not isinstance(follower.work, SyncRoles)
    ]
    used += [season.channel for season in await store.seasons.unclosed()]
    used += await store.leagues.channels()
    return Needs(
        _chosen_by(club),
        set(filter(None, used)),
        {rule.role for rule in await store.followers.roles()},
    )


async def is_in_use(actor: Actor, channel: int) -> bool:
    async with actor.read() as store:
        needs = await needs_of(store)
    return channel in needs.chosen | needs.used


async def was_chosen(db: Database, club: int, channel: int) -> bool:
    """Whether an organiser named the channel in `/league setup`."""
    async with db.read(club) as store:
        return channel in _chosen_by(await store.club.get())


async def _league_channels(store: Store) -> list[int | None]:
    return [league.channel for league in await store.leagues.all() if not league.archived]


async def league_channels(actor: Actor) -> list[int | None]:
    """Where each open league was last played."""
    async with actor.read() as store:
        return await _league_channels(store)


async def known_organisers(actor: Actor) -> list[int]:
    """The members who were organisers when they last used the bot."""
    async with actor.read() as store:
        return sorted(await store.club.organisers())
