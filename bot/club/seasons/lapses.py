"""Ending a request, also when its fixture gets other players."""

from dataclasses import replace

from bot.club.core.actor import Actor
from bot.model.seasons.season import Fixture, Outcome, Request
from bot.model.stored import jobs
from bot.store import Store


async def conclude(actor: Actor, store: Store, request: Request) -> None:
    """Store a request that has got its outcome, and have its players told."""
    await store.seasons.save_request(request)
    await store.jobs.schedule(jobs.PostVerdict(request.season, request.id), actor.time)


async def note_new_pairing(actor: Actor, store: Store, old: Fixture) -> None:
    """Conclude the requests about a fixture that is getting other entrants or players."""
    for request in await store.seasons.requests(old.season):
        if request.fixture == old.id:
            opponent = old.opponent_of(request.entrant)
            await conclude(actor, store, replace(request, opponent=opponent, outcome=Outcome.PAIRING_CHANGED))
