"""Gaps: the times that a club's data knows nothing of, because of a restore or a fresh start."""

from datetime import datetime

from bot.club.core.actor import Actor
from bot.store.tables.gaps import Gap, milliseconds


async def ended_by(actor: Actor, moment: datetime) -> list[Gap]:
    """End any gap that is still open at this moment, and return all gaps as they were before."""
    async with actor.read() as store:
        gaps = await store.club.gaps.all()
    if any(gap.until is None or gap.until > milliseconds(moment) for gap in gaps):
        async with actor.write() as store:
            await store.club.gaps.close(moment)
    return gaps


async def knows_card(actor: Actor, message: int) -> bool:
    """Whether the data names this message, so that its buttons still mean what it shows."""
    async with actor.read() as store:
        return await store.club.gaps.knows_card(message)
