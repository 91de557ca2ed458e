"""A member's claim to a name, from `/me claim` until they have heard what became of it."""

from dataclasses import replace
from typing import NamedTuple

from bot.club.core import lookup
from bot.club.core.actor import Actor
from bot.model.errors import UserError
from bot.model.player import Player
from bot.model.stored import jobs
from bot.store import Store
from bot.store.tables.identities import NameClaim, Outcome

KEPT_SECONDS = 24 * 3600
"""How long a settled claim stays, so that its cards can say what became of it."""
PAUSE_SECONDS = 15 * 60
"""After a claim was taken back, the next waits this long, so that nobody can ping the organisers at will."""


class ClaimView(NamedTuple):
    claim: NameClaim
    player: Player

    @property
    def outcome(self) -> Outcome | None:
        """None while it waits. However the player came to be linked or merged, that settles it."""
        if self.claim.outcome is not None:
            return self.claim.outcome
        if self.player.user == self.claim.user:
            return Outcome.APPROVED
        return Outcome.LAPSED if self.player.user or self.player.merged_into else None


async def every(store: Store) -> list[ClaimView]:
    found = await store.identities.claims()
    players = await store.players.some(one.player for one in found)
    return [ClaimView(one, players[one.player]) for one in found]


async def waiting(store: Store) -> list[ClaimView]:
    return [one for one in await every(store) if one.outcome is None]


async def _of(store: Store, user: int | None) -> ClaimView | None:
    return next((one for one in await every(store) if one.claim.user == user), None)


async def show(actor: Actor, user: int) -> ClaimView | None:
    async with actor.read() as store:
        return await _of(store, user)


def require_unlinked(player: Player) -> None:
    if player.user is not None:
        raise UserError(
            "{name} is linked to a member already. An organiser can change that with `/player link`.",
            name=player.name,
        )


async def make(actor: Actor, name: str) -> tuple[Player, Player | None]:
    """The player with this name, and the one whose claim is in the way, if the actor's last still waits."""
    async with actor.write() as store:
        player, last = await lookup.player(actor, store, name), await _of(store, actor.user)
        _require_claimable(actor, player)
        if last is not None and last.outcome is None:
            return player, last.player
        await _file(actor, store, player, last is not None and last.outcome is Outcome.WITHDRAWN)
    return player, None


async def file_unless_waiting(actor: Actor, store: Store, player: Player) -> None:
    last = await _of(store, actor.user)
    if last is not None and last.outcome is None and last.player.id != player.id:
        raise UserError("Your claim to {name} still waits", name=last.player.name)
    if last is None or last.outcome is not None:
        await _file(actor, store, player, again=last is not None)


def _require_claimable(actor: Actor, player: Player) -> None:
    if player.user == actor.user:
        raise UserError("You are {name} already. `/profile` shows your games.", name=player.name)
    require_unlinked(player)


async def _file(actor: Actor, store: Store, player: Player, again: bool) -> None:
    assert actor.person is not None
    user = actor.person.user
    await store.identities.save_claim(NameClaim(user, actor.person.name, player.id, actor.channel))
    await store.jobs.schedule(jobs.AlertAboutClaim(user), actor.time + (PAUSE_SECONDS if again else 0))


async def still_open(store: Store, user: int | None, player: int) -> ClaimView:
    found = await _of(store, user)
    if found is None or found.outcome is not None or found.player.id != player:
        raise UserError("This claim is settled. There is nothing more to do.")
    return found


async def _end(actor: Actor, store: Store, view: ClaimView, outcome: Outcome) -> ClaimView:
    user = view.claim.user
    await store.identities.save_claim(claim := replace(view.claim, outcome=outcome))
    await store.jobs.schedule(jobs.DropClaim(user), actor.time + KEPT_SECONDS)
    if outcome is not Outcome.WITHDRAWN:
        await store.jobs.schedule(jobs.TellClaimant(user), actor.time)
    return view._replace(claim=claim)


async def take_back(actor: Actor, player: int, instead: int | None) -> Player:
    """Returns the player who is claimed instead, or else the one who was."""
    async with actor.write() as store:
        ended = await _end(actor, store, await still_open(store, actor.user, player), Outcome.WITHDRAWN)
        if instead is None:
            return ended.player
        other = await lookup.player_by_id(store, instead)
        _require_claimable(actor, other)
        await _file(actor, store, other, again=True)
    return other


async def refuse(actor: Actor, user: int, player: int) -> ClaimView:
    actor.require_organiser()
    async with actor.write() as store:
        return await _end(actor, store, await still_open(store, user, player), Outcome.REFUSED)


async def settle(actor: Actor, store: Store, user: int | None) -> None:
    """Call this after a link or a merge. `user` is the member who now has the player."""
    for view in await every(store):
        if view.claim.outcome is None and (view.outcome or view.claim.user == user):
            joined = view.claim.user == user and (await _holder(store, view.player)).user == user
            await _end(actor, store, view, Outcome.APPROVED if joined else Outcome.LAPSED)


async def _holder(store: Store, player: Player) -> Player:
    """The player who has this one's games."""
    return (await store.players.get(player.merged_into) or player) if player.merged_into else player


async def drop_if_settled(actor: Actor, user: int) -> None:
    async with actor.write() as store:
        if (found := await _of(store, user)) and found.outcome is not None:
            await store.identities.drop_claim(user)
