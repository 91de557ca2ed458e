"""Keeps track of which public message shows which subject, and of what each is owed."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from bot.club.core.actor import Actor
from bot.club.core.job_attempts import pause_after
from bot.model.stored import jobs
from bot.model.stored.subjects import Subject
from bot.store.tables.cards import Posted

BATCH = 10
"""After so many cards, the club's other jobs get their turn."""
IN_CASE_SECONDS = 60
"""How long a card is left to the reply that is going to show it."""


class Redrawn(NamedTuple):
    card: Posted
    """With its new digest, and the time when it is due next."""
    edited: bool = False


async def shown(
    actor: Actor, subject: Subject, channel: int, message: int, digest: str | None, due: int | None
) -> None:
    async with actor.write(revises=False) as store:
        for older in await store.cards.of(subject) if subject.single else ():
            if older.message < message:
                await store.cards.drop(older.message)
                await store.jobs.schedule(jobs.DeleteMessage(older.channel, older.message), actor.time)
        await store.cards.save(subject, channel, message, digest, due)
        await store.cards.plan_job()
        if subject.fallback:
            await store.jobs.cancel(subject.fallback)


async def release(actor: Actor, message: int) -> None:
    """The message is gone, or will never change again."""
    async with actor.write(revises=False) as store:
        await store.cards.drop(message)


async def get(actor: Actor, message: int) -> Posted | None:
    async with actor.read() as store:
        return await store.cards.get(message)


async def of(actor: Actor, subject: Subject) -> list[Posted]:
    async with actor.read() as store:
        return await store.cards.of(subject)


async def owe(actor: Actor, message: int, whatever_it_shows: bool = False) -> None:
    async with actor.write(revises=False) as store:
        await store.cards.owe(message, whatever_it_shows)


async def due(actor: Actor) -> list[Posted]:
    async with actor.read() as store:
        return await store.cards.due(actor.time, BATCH)


def failed(actor: Actor, card: Posted, until: int | None = None) -> Redrawn:
    """The card waits by itself, so that it holds up no other. An edit may have arrived all the same."""
    wait = pause_after(card.attempts)
    return Redrawn(replace(card, digest=None, due=until or actor.time + wait, attempts=card.attempts + 1))


async def redrawn(actor: Actor, outcomes: Iterable[Redrawn]) -> None:
    async with actor.write(revises=False) as store:
        for card, edited in outcomes:
            await store.cards.update(card, edited)
        await store.cards.plan_job()
