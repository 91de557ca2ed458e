"""Forgets again the players whom a restored backup brought back."""

import logging
from datetime import datetime

from bot.club.core import previews, rounds
from bot.club.core.actor import Actor, operator
from bot.club.players.privacy import Forget
from bot.model.errors import UserError
from bot.model.shards import Shards
from bot.store import Database, Unusable
from bot.store.database import ALL

log = logging.getLogger(__name__)


async def forget_again(db: Database, now: datetime, shards: Shards = ALL) -> None:
    back = await db.to_forget(shards)

    async def forget_in(club: int) -> None:
        if actor := await operator(db, club, now):
            for player in [player for one, player in back if one == club]:
                await _forget(actor, player)

    await rounds.for_each(db, dict(back), forget_in)


async def _forget(actor: Actor, player: int) -> None:
    try:
        await previews.at_once(actor, Forget(player))
        log.info("club %s: player %s is forgotten again after a restore", actor.club.id, player)
    except Unusable:
        raise
    except UserError:
        # The command line may have been first, or the player was forgotten with the one they are merged into.
        pass
    async with actor.write() as store:
        await store.club.forgot_again(player)
