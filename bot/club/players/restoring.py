"""Forgets again the players whom a restored backup brought back."""

import logging
from contextlib import suppress
from datetime import datetime

from bot.club.core import previews
from bot.club.core.actor import operator
from bot.club.players.privacy import Forget
from bot.model.errors import UserError
from bot.store import Database

log = logging.getLogger(__name__)


async def forget_again(db: Database, now: datetime) -> None:
    for club, player in await db.to_forget():
        if actor := await operator(db, club, now):
            # Another shard may have been first, or the player was forgotten with the one they are merged into.
            with suppress(UserError):
                await previews.at_once(actor, Forget(player))
                log.info("club %s: player %s is forgotten again after a restore", club, player)
            async with actor.write() as store:
                await store.club.forgot_again(player)
