"""What becomes of meetups when time passes or a player goes."""

from bot.club.core.actor import Actor
from bot.club.games.meetups.queues import still_waiting
from bot.club.games.meetups.steps import end, keep_or_end
from bot.store import Store
from bot.store.tables.meetups import Stage


async def tidy(actor: Actor, number: int) -> None:
    """Take expired entries out of a queue, end a meetup whose time is up, and delete one that has ended."""
    async with actor.write() as store:
        meetup = await store.meetups.get(number)
        if meetup is None:
            return
        if meetup.has_ended and meetup.expires <= actor.time:
            await store.meetups.delete(number)
        else:
            in_queue = meetup.stage is Stage.QUEUE
            await keep_or_end(actor, store, still_waiting(actor, meetup) if in_queue else meetup)


async def drop_player(actor: Actor, store: Store, player: int) -> None:
    for meetup in await store.meetups.all():
        if player in (*meetup.players, meetup.invited) and not meetup.has_ended:
            if meetup.stage is Stage.QUEUE:
                await keep_or_end(actor, store, still_waiting(actor, meetup, player))
            else:
                await end(actor, store, meetup)
