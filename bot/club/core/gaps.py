"""Gaps: the times that a club's data knows nothing of, because of a restore or a fresh start."""

from bot.club.core.actor import Actor


async def knows_card(actor: Actor, message: int) -> bool:
    """Whether the data names this message, so that its buttons still mean what it shows."""
    async with actor.read() as store:
        return await store.club.gaps.knows_card(message)
