"""Which system would have forecast a league's games best."""

from typing import NamedTuple

from bot.club.core import audit, child_process, lookup, previews
from bot.club.core.actor import Actor
from bot.club.leagues.leagues import Settings
from bot.locales import Text
from bot.model.errors import UserError
from bot.model.game import rated_among
from bot.model.league import League
from bot.ratings.compare import Comparison, compare
from bot.store.threads import aside

_running: set[int] = set()


class Compared(NamedTuple):
    league: League
    comparison: Comparison
    switch: int | None
    """The draft of the change that is recommended."""


async def compare_systems(actor: Actor, name: str | None) -> Compared:
    actor.require_organiser()
    if actor.club.id in _running or len(_running) > 1:
        raise UserError("A comparison is running already. Try again in a minute.")
    _running.add(actor.club.id)
    try:
        async with actor.read() as store:
            league = await lookup.league(actor, store, name)
            record, born = await audit.whole_record(store, league), await store.players.birth_years()
        await actor.progress(Text("Replaying the games under each system …"))
        games, adjustments = (
            child_process.Long(await aside(rated_among, record.games)),
            list(record.adjustments),
        )
        found = await child_process.run(
            compare, games, adjustments, born, league.rulebook, dict(record.events), league.resets
        )
    finally:
        _running.discard(actor.club.id)
    if found.best is None or found.best.rulebook is None:
        return Compared(league, found, None)
    best = found.best.rulebook
    switch = Settings(league.id, league.name, best[-1].rules, league.policy, rulebook=best, given=())
    return Compared(league, found, await previews.shelve(actor, switch))
