"""Compares the stored ratings with a replay of the whole record."""

from typing import NamedTuple

from bot.club.core import finals, ledger
from bot.club.core.actor import Actor
from bot.club.core.ledger import Edit
from bot.model.league import League
from bot.ratings.decay import with_decay
from bot.ratings.replay import replay
from bot.ratings.system import Entry
from bot.ratings.timeline import Record, timeline
from bot.store import Store
from bot.store.threads import aside


class Finding(NamedTuple):
    league: League
    games: int
    wrong: list[str]
    """The players whose stored history, rating or title isn't what the record gives."""


async def whole_record(store: Store, league: League) -> Record:
    games, adjustments = await store.games.between(league.id), await store.games.adjustments(league.id)
    events = await store.leagues.events(league.id)
    return Record(league.rulebook, games, league.today, adjustments, events, league.resets)


def _same(one: Entry, two: Entry | None) -> bool:
    # Another machine's maths library may differ in the last bit.
    return two is not None and all(
        a == b or (isinstance(a, float) and isinstance(b, float) and abs(a - b) < 1e-6)
        for a, b in zip(
            (one.position, one.before, *one.state), (two.position, two.before, *two.state), strict=True
        )
    )


def _wrong(fresh: list[Entry], history: list[Entry], standings: list[Entry]) -> set[int]:
    expected = {(entry.player, entry.position): entry for entry in fresh}
    last = {entry.player: entry for entry in fresh}
    wrong = {e.player for e in history if not _same(e, expected.pop((e.player, e.position), None))}
    wrong |= {entry.player for entry in standings if not _same(entry, last.pop(entry.player, None))}
    return wrong | {player for player, _ in expected} | last.keys()


async def _check_league(store: Store, league: League) -> Finding:
    record, ages = await whole_record(store, league), await ledger.ages_of(store, Edit(league))
    history, standings = await store.ratings.history(league.id), await store.ratings.standings(league.id)
    wrong = await aside(
        lambda: _wrong(
            replay(with_decay(timeline(record).closed, league.rulebook, league.today), {}, ages),
            history,
            standings,
        )
    )
    kept = await store.finals.of(league.id)
    for reset in league.resets:
        stored = kept[reset.id].titles if reset.id in kept else ()
        due = finals.titles(await finals.board(store, league, reset))
        wrong |= {player for player, _ in set(stored) ^ set(due)}
    names = await store.players.names(wrong)
    return Finding(
        league, sum(game.rated for game in record.games), sorted(names.get(p, f"#{p}") for p in wrong)
    )


async def check(actor: Actor) -> list[Finding]:
    async with actor.read() as store:
        return [await _check_league(store, league) for league in await store.leagues.all()]


async def repair(actor: Actor, league: int) -> None:
    """Throw the league's stored ratings away and compute them again."""
    async with actor.write() as store:
        await store.ratings.clear(league)
        if found := await store.leagues.get(league):
            await ledger.change(actor, store, Edit(found, since=0))
