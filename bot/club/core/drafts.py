"""Keeps a preview or a question until its button is pressed, also across a restart."""

from collections.abc import Iterable

from bot.club.core.actor import Actor
from bot.model.errors import NotAllowed, UserError
from bot.model.job import Chore
from bot.store import Store
from bot.store.tables.drafts import Draft

LIFETIME = 24 * 3600


async def keep(
    actor: Actor, store: Store, kind: str, body: str, seen: str | None = None, about: Iterable[int] = ()
) -> int:
    number = await store.next_id("drafts")
    draft = Draft(number, actor.user or 0, actor.time + LIFETIME, kind, body, seen, tuple(about))
    await store.drafts.save(draft)
    hour = draft.expires // 3600 + 1
    await store.jobs.schedule(Chore.EXPIRE_DRAFTS, hour, hour * 3600)
    return draft.id


async def fetch(actor: Actor, store: Store, number: int) -> Draft:
    draft = await store.drafts.get(number)
    if draft is None or draft.expires <= actor.time:
        raise UserError("This was answered already, or it has expired. Run the command again if you need to.")
    if draft.owner != (actor.user or 0):
        raise NotAllowed("This question is for someone else. Run the command yourself.")
    return draft


async def discard(actor: Actor, number: int) -> None:
    async with actor.write() as store:
        await store.drafts.delete((await fetch(actor, store, number)).id)


async def expire(actor: Actor) -> None:
    async with actor.write() as store:
        await store.drafts.expire(actor.time)
