"""One person, one rating: aliases, claims and links to members."""

from dataclasses import replace

from bot.club.core import forgotten, lookup, previews
from bot.club.core.actor import Actor
from bot.club.core.previews import Change, Preview, Proposal, Wording
from bot.club.players.merging import MergePlayers
from bot.club.players.roster import require_free
from bot.locales import Text
from bot.model import jobs
from bot.model.errors import NotAllowed, UserError
from bot.model.log import Action
from bot.model.player import Person, Player, checked_name, name_key
from bot.store import Store
from bot.store.tables.identities import NameClaim

MAX_ALIASES = 50


async def alias(actor: Actor, player: str, name: str | None, remove: bool) -> tuple[Player, list[str]]:
    actor.require_organiser()
    async with actor.write() as store:
        found = await lookup.player(actor, store, player)
        names = await store.players.names_of(found.id)
        if name is not None and remove:
            if name_key(name) not in map(name_key, names) or name_key(name) == name_key(found.name):
                raise UserError("“{name}” isn't an alias of {player}.", name=name, player=found.name)
            await store.players.drop_alias(name)
        elif name is not None:
            if len(names) > MAX_ALIASES:
                raise UserError("A player can have {limit} aliases. Remove one first.", limit=MAX_ALIASES)
            await require_free(store, name := checked_name(name), found.id)
            await store.players.add_names([(found.id, name)])
        if name is not None:
            await actor.log(store, Action.ALIAS, player=found.id)
        return found, [
            one for one in await store.players.names_of(found.id) if name_key(one) != name_key(found.name)
        ]


class Link(Proposal, name="Link"):
    """A member who has games of their own is merged into the name."""

    player: int
    member: Person | None
    rematches: bool = False

    async def prepare(self, actor: Actor, store: Store) -> Change:
        player, member = await lookup.player_by_id(store, self.player), self.member
        barred = await forgotten.suspended(store, member.user) if member else None
        if barred is not None:
            raise UserError(
                "That member is suspended as {name}. Lift that with `/player suspend` first.",
                name=barred.name,
            )

        async def write(store: Store) -> None:
            await store.players.update(
                replace(player, user=member.user if member else None, follows_discord=False)
            )
            await store.identities.drop_claim(member.user if member else None)
            await actor.log(store, Action.LINK, player=player.id, after={"linked": member is not None})

        if member is None:
            done = Text("{name} is no longer linked to a member", name=player.name)
            return Change(Wording(Text("Unlink {name} from Discord?", name=player.name), done), then=write)
        _require_unlinked(player)
        if member.bot:
            raise UserError("{name} is a bot, and bots don't play. Choose a member.", name=member.name)
        if own := await store.players.of_user(member.user):
            change = await MergePlayers(own.id, player.id, self.rematches).prepare(actor, store)
            return replace(
                change, offers=[(label, replace(self, rematches=True)) for label, _ in change.offers]
            )
        question = Text("Is the member {member} the player {name}?", member=member.name, name=player.name)
        return Change(
            Wording(
                question,
                Text("The member {member} now plays as {name}", member=member.name, name=player.name),
            ),
            then=write,
        )


def _require_unlinked(player: Player) -> None:
    if player.user is not None:
        raise UserError(
            "{name} is linked to a member already. An organiser can change that with `/player link`.",
            name=player.name,
        )


async def link(actor: Actor, player: str, member: Person | None, undo: bool) -> Preview:
    actor.require_organiser()
    if member is None and not undo:
        raise UserError("Say which `member` this player is.")
    async with actor.read() as store:
        found = await lookup.player(actor, store, player)
    return await previews.propose(actor, Link(found.id, None if undo else member))


async def claim(actor: Actor, name: str) -> Player:
    assert actor.person is not None
    async with actor.write() as store:
        player = await lookup.player(actor, store, name)
        _require_unlinked(player)
        if await store.identities.claim_of(actor.user):
            raise UserError("Your last claim still waits for an organiser.")
        await store.identities.save_claim(
            NameClaim(actor.person.user, actor.person.name, player.id, actor.channel)
        )
        await store.jobs.schedule(jobs.AlertAboutClaim(actor.person.user), actor.time)
    return player


async def open_claims(actor: Actor) -> list[tuple[NameClaim, str]]:
    """The claims that wait for an organiser, each with the name that is claimed."""
    actor.require_organiser()
    async with actor.read() as store:
        found = await store.identities.claims()
        names = await store.players.names(one.player for one in found)
    return [(one, names[one.player]) for one in found]


async def _claim_to_decide(actor: Actor, store: Store, user: int, player: int) -> NameClaim:
    actor.require_organiser()
    found = await store.identities.claim_of(user)
    if found is None or found.player != player:
        raise UserError("This claim is settled. There is nothing more to do.")
    return found


async def approve(actor: Actor, user: int, player: int) -> Preview:
    async with actor.read() as store:
        found = await _claim_to_decide(actor, store, user, player)
        if user == actor.user and await actor.has_colleague(set(await store.club.organisers()), {user}):
            raise NotAllowed("This is your own claim, so ask another organiser to decide.")
    return await previews.propose(actor, Link(found.player, Person(found.user, found.name)))


async def refuse(actor: Actor, user: int, player: int) -> NameClaim:
    async with actor.write() as store:
        found = await _claim_to_decide(actor, store, user, player)
        await store.identities.drop_claim(user)
    return found
