"""Recognises a new member among the players who aren't linked, so that no second player is made for them.

A name proves nothing, so the link is on trial: the member is asked, the organisers are told, and enough
is noted to take it back. `players/recognised.py` has the answers.
"""

from collections.abc import Iterable
from dataclasses import replace

from bot.club.core import forgotten, member_names
from bot.club.core.actor import Actor
from bot.model.game import Sides
from bot.model.log import Action
from bot.model.names import Fit, may_fit
from bot.model.player import Person, Player, name_key
from bot.model.stored import jobs
from bot.store import Store
from bot.store.tables.identities import Recognition

MOST_CANDIDATES = 4
UNANSWERED_SECONDS = 15 * 60
"""After this long without an answer, the organisers hear of the link all the same."""


def is_free(player: Player) -> bool:
    """Whether a member may be taken for this player. An organiser's ruling on a player keeps others off."""
    return not (player.user or player.merged_into or player.forgotten or player.suspended or player.retired)


async def candidates(store: Store, member: Person, but: Iterable[int] = ()) -> list[Player]:
    """The unlinked players whose names fit a new member best. Nobody is asked twice."""
    if await store.identities.recognition(member.user) or await forgotten.placeholders_of(store, member.user):
        return []
    # A claim is the organisers' to decide, so a name doesn't get around one that waits or was refused.
    claims = await store.identities.claims()
    but = [*but, *(one.player for one in claims if one.user == member.user or one.outcome is None)]
    fits: dict[int, Fit] = {}
    spellings = await store.players.spellings()
    for spelling in may_fit(member.names, spellings):
        if fit := member_names.fit(spelling, member):
            fits[spellings[spelling]] = max(fit, fits.get(spellings[spelling], fit))
    free = [one for one in (await store.players.some(fits.keys() - set(but))).values() if is_free(one)]
    return [one for one in free if fits[one.id] == max(fits[other.id] for other in free)][:MOST_CANDIDATES]


async def player_of(store: Store, member: Person) -> int | None:
    """The player whom the member is, or would be taken for."""
    if own := await store.players.of_user(member.user):
        return own.id
    likely = await candidates(store, member)
    return likely[0].id if len(likely) == 1 else None


async def members_behind(actor: Actor, store: Store, players: Iterable[Player]) -> dict[int, Person]:
    """For each unlinked player, the one new member who goes by their name. The door must be `searching`."""
    free = [player for player in players if is_free(player)]
    found = member_names.found(actor, (player.name for player in free))
    behind = {}
    for player in free:
        people = {*found.get(name_key(player.name), ()), *filter(None, [actor.person])}
        fits = {
            member: member_names.fit(player.name, member)
            for member in people
            if await player_of(store, member) == player.id
        }
        best = [member for member, fit in fits.items() if fit == max(fits.values())]
        if actor.person in best or len(best) == 1:
            behind[player.id] = actor.person if actor.person and actor.person in best else best[0]
    return behind


async def link(store: Store, asked: Recognition, player: Player) -> Recognition:
    """Link the member on trial, and note what the player had by then."""
    await store.players.update(replace(player, user=asked.user, follows_discord=False))
    return replace(
        asked,
        player=player.id,
        last_game=await store.last_id("games"),
        last_entrant=await store.last_id("entrants"),
        sites=tuple(account.site for account in await store.accounts.of_player(player.id)),
    )


async def begin(actor: Actor, store: Store, asked: Recognition) -> None:
    """Ask the member. If only one player fits, they play as that one meanwhile."""
    if asked.player is not None and (player := await store.players.get(asked.player)):
        asked = await link(store, asked, player)
        await actor.log(store, Action.LINK, player=player.id, after={"linked": True})
    await store.identities.save_recognition(replace(asked, channel=actor.channel))
    await store.jobs.schedule(jobs.AskWhoTheyAre(asked.user), actor.time)
    await store.jobs.schedule(jobs.AlertAboutLink(asked.user), actor.time + UNANSWERED_SECONDS)


async def _link_of(store: Store, user: int | None) -> Recognition | None:
    """The member's link by name. Organisers can take it back even after they have agreed to it."""
    asked = await store.identities.recognition(user)
    if asked is None or asked.player is None:
        return None
    own = await store.players.of_user(user)
    return asked if own is not None and own.id == asked.player else None


async def on_trial(store: Store, user: int | None) -> Recognition | None:
    """The member's link, if no organiser has agreed to it yet."""
    asked = await _link_of(store, user)
    return None if asked is None or asked.answer.by_organiser else asked


async def all_on_trial(store: Store) -> set[int]:
    """The players whose links no organiser has agreed to yet."""
    users = await store.players.users()
    return {
        asked.player
        for asked in await store.identities.recognitions()
        if asked.player and users.get(asked.player) == asked.user and not asked.answer.by_organiser
    }


async def stood_behind(store: Store, game: int) -> set[int | None]:
    """The users who reported or confirmed the game."""
    entries = await store.log.page(game, -1, 0)
    return {one.actor for one in entries if one.action in (Action.REPORT, Action.CONFIRM)}


async def as_members(
    store: Store, sides: Sides, like_game: int | None = None
) -> tuple[tuple[int | Person, ...], ...]:
    """The sides on a card, with each member linked by name as themselves, so that its game is theirs anyway.

    With `like_game`, that goes only for those whose game that one is.
    """
    members: dict[int, Person] = {}
    for player in (await store.players.some(one for side in sides for one in side)).values():
        if (asked := await _link_of(store, player.user)) and (
            like_game is None
            or like_game in asked.games
            or asked.user in await stood_behind(store, like_game)
        ):
            members[player.id] = Person(asked.user, asked.name)
    return tuple(tuple(members.get(one, one) for one in side) for side in sides)


async def note_game(store: Store, number: int, users: Iterable[int]) -> None:
    """These members were named as themselves, so the game is theirs whichever player they turn out to be."""
    for user in users:
        if asked := await _link_of(store, user):
            await store.identities.save_recognition(replace(asked, games=(*asked.games, number)))
