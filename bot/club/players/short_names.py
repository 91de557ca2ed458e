"""A player's wish to have their name shortened on the club's website."""

from dataclasses import replace

from bot.club.core import lookup, recognition
from bot.club.core.actor import Actor
from bot.club.core.participants import Enrolment
from bot.model.errors import UserError
from bot.model.log import Action
from bot.model.player import Player


async def own_wish(actor: Actor) -> bool:
    async with actor.read() as store:
        player = await store.players.of_user(actor.user)
    return player is not None and player.short_name


async def set_own(actor: Actor, short: bool) -> Player:
    assert actor.person is not None
    async with actor.write() as store:
        enrolment = Enrolment(store)
        player = await enrolment.player(actor.person)
        await enrolment.save(store, actor)
        # Whoever merely has a player's name mustn't publish it.
        if player.short_name and not short and await recognition.on_trial(store, actor.user):
            raise UserError(
                "No organiser has agreed yet that you are {name}, so the name stays shortened.",
                name=player.name,
            )
        await store.players.update(player := replace(player, short_name=short))
    return player


async def set_for(actor: Actor, who: str | int, short: bool) -> Player:
    """An organiser can shorten any name, but only a member brings their own full name back."""
    actor.require_organiser()
    async with actor.write() as store:
        player = await (
            lookup.player_by_id(store, who) if isinstance(who, int) else lookup.player(actor, store, who)
        )
        if player.short_name != short:
            if not short and player.user not in (None, actor.user):
                raise UserError(
                    "Only {name} can bring their full name back, with `/me notify`.", name=player.name
                )
            await store.players.update(player := replace(player, short_name=short))
            await actor.log(store, Action.WEBSITE, player=player.id, after={"short_name": short})
    return player
