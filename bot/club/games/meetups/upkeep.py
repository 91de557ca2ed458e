"""What becomes of meetups when time passes or a player goes."""

from bot.club.core.actor import Actor
from bot.club.games.meetups import waiting
from bot.club.games.meetups.steps import end, save
from bot.model.stored import jobs
from bot.store import Store
from bot.store.tables.meetups import Stage


async def tidy(actor: Actor, number: int) -> None:
    """Move a queue or a ready check on, end any other whose time is up, and delete one that has ended."""
    async with actor.write() as store:
        meetup = await store.meetups.get(number)
        if meetup is None:
            return
        if meetup.stage in (Stage.QUEUE, Stage.CHECK):
            await waiting.advance(actor, store, meetup)
        elif meetup.expires > actor.time:
            await save(store, meetup)
        elif meetup.has_ended:
            await store.meetups.delete(number)
        else:
            await end(actor, store, meetup)


async def drop_player(actor: Actor, store: Store, player: int) -> None:
    for meetup in await store.meetups.all():
        if player in (*meetup.players, meetup.invited) and not meetup.has_ended:
            if meetup.stage in (Stage.QUEUE, Stage.CHECK):
                await store.meetups.save(meetup.without(player))
                await store.jobs.schedule(jobs.TidyMeetup(meetup.id), actor.time)
            else:
                await end(actor, store, meetup)
