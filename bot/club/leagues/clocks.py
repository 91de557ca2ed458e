"""Brings clubs back to today after the machine's clock was ahead."""

import logging
from datetime import datetime, timedelta
from functools import partial

from bot.club.core import heavy, ledger, rounds
from bot.club.core.actor import Actor, operator
from bot.club.core.ledger import Edit
from bot.club.words.wording import first_few
from bot.model import position
from bot.model.shards import Shards
from bot.store import Database

log = logging.getLogger(__name__)


async def turn_back(db: Database, shards: Shards, now: datetime) -> None:
    await rounds.for_each(
        db, await db.clubs_ahead(int(now.timestamp()), shards), partial(_turn_back, db, now)
    )


async def _turn_back(db: Database, now: datetime, club: int) -> None:
    actor = await operator(db, club, now)
    if actor is None:
        return
    log.warning("club %s: the clock was ahead, so its periods and jobs return to %s", club, actor.today)
    for numbers in await _replayed(actor):
        log.warning("club %s: correct the date of games %s with /game amend", club, numbers)


@heavy.when_large
async def _replayed(actor: Actor) -> list[str]:
    """Returns the numbers of the games that are dated in the future, for each league that has any."""
    found = []
    async with actor.write() as store:
        await store.club.clocks.turn_back(actor.time)
        for league in await store.leagues.all():
            await ledger.schedule_missing_digest(actor, store, league)
            await ledger.change(actor, store, Edit(league))
            if later := await store.games.between(
                league.id, position.day_end(actor.today + timedelta(days=1))
            ):
                found.append(str(first_few([game.number for game in later], 50)))
    return found
