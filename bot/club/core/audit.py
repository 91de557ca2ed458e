"""Compares the stored ratings with a replay of the whole record."""

from itertools import chain
from typing import NamedTuple

from bot.club.core import finals, ledger
from bot.club.core.actor import Actor
from bot.club.core.ledger import Edit
from bot.club.core.replaying import Replay
from bot.model import position
from bot.model.league import League
from bot.ratings.history import History
from bot.ratings.system import Entry
from bot.store import Store


class Finding(NamedTuple):
    league: League
    games: int
    wrong: list[str]
    """The players whose stored history, rating or title isn't what the record gives."""


def _same(one: Entry, two: Entry | None) -> bool:
    # Another machine's maths library may differ in the last bit.
    return two is not None and all(
        a == b or (isinstance(a, float) and isinstance(b, float) and abs(a - b) < 1e-6)
        for a, b in zip(
            (one.position, one.before, *one.state), (two.position, two.before, *two.state), strict=True
        )
    )


async def _wrong_history(store: Store, league: League, fresh: History) -> set[int]:
    """Both histories come by player and position, so they are gone through side by side."""
    wrong, entries = set[int](), iter(fresh)
    due = next(entries, None)
    async for window in store.ratings.windows(league.id):
        for stored in window:
            while due and due[:2] < stored[:2]:
                wrong.add(due.player)
                due = next(entries, None)
            if not due or due[:2] != stored[:2]:
                wrong.add(stored.player)
                continue
            if stored != due and not _same(stored, due):
                wrong.add(stored.player)
            due = next(entries, None)
    return wrong | {entry.player for entry in chain([due] if due else [], entries)}


async def _check_league(store: Store, league: League) -> Finding:
    edit, adjustments = Edit(league), await store.games.adjustments(league.id)
    fresh = Replay(store, league, position.BEGINNING, await ledger.ages_of(store, edit))
    still_open = await ledger.open_events(store, edit)
    adjusted = {adjustment.player for adjustment in adjustments}
    await fresh.run(ledger.record_after(store, edit), league.today, adjustments, still_open, adjusted)
    wrong, last = await _wrong_history(store, league, fresh.history), dict(fresh.after)
    wrong |= {
        e.player for e in await store.ratings.standings(league.id) if not _same(e, last.pop(e.player, None))
    }
    wrong |= last.keys()
    kept = await store.finals.of(league.id)
    for reset in league.resets:
        stored = kept[reset.id].titles if reset.id in kept else ()
        due = finals.titles(await finals.board(store, league, reset))
        wrong |= {player for player, _ in set(stored) ^ set(due)}
    names = await store.players.names(wrong)
    return Finding(league, await store.games.rated(league.id), sorted(names.get(p, f"#{p}") for p in wrong))


async def check(actor: Actor) -> list[Finding]:
    async with actor.read() as store:
        return [await _check_league(store, league) for league in await store.leagues.all()]


async def repair(actor: Actor, league: int) -> None:
    """Throw the league's stored ratings away and compute them again."""
    async with actor.write() as store:
        await store.ratings.clear(league)
        if found := await store.leagues.get(league):
            await ledger.change(actor, store, Edit(found, since=0))
