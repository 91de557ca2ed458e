"""The weekly digest."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta

from bot.club.core import heavy, ledger, lookup
from bot.club.core.actor import Actor
from bot.club.core.ledger import Move
from bot.club.views import boards
from bot.model import position
from bot.model.league import League
from bot.model.rules import Period
from bot.ratings.registry import kind_of
from bot.ratings.system import Entry
from bot.store import Store


@dataclass(frozen=True, slots=True)
class Digest:
    league: League
    games: int
    busiest: list[tuple[int, int]]
    climbers: list[Move]
    leaders: list[Entry]
    names: dict[int, str]
    days: tuple[date, date]


async def _gain(store: Store, league: League, player: int, start: int, end: int) -> Move | None:
    """The player's rise in that time. None if they didn't rise, or if an organiser adjusted their rating."""
    if reset := league.last_reset(end):
        start = max(start, reset.position + 1)
    entries = await store.ratings.history_of(league.id, player, start, end)
    adjusted = any(
        one.league == league.id and start <= one.position <= end
        for one in await store.games.adjustments_of(player)
    )
    rose = entries and entries[-1].state.rating > entries[0].before
    return Move(player, entries[0].before, entries[-1].state.rating) if rose and not adjusted else None


@heavy.when_large
async def last_week(actor: Actor, league_id: int) -> Digest | None:
    """None if the digest is off or nobody played."""
    first, last = Period.WEEK.span(actor.today - timedelta(days=7))
    start, end = position.day_start(first), position.day_end(last)
    async with actor.read() as store:
        league = await lookup.league_by_id(store, league_id)
        games = [game for game in await store.games.packed_between(league.id, start, end) if game.rated]
        if not games or not league.policy.digest:
            return None
        played = Counter(player for game in games for player in game.players)
        gains = [await _gain(store, league, player, start, end) for player in played]
        ranked, unrated = await boards.ranking(store, league, last, end), kind_of(league.rules.system).unrated
        leaders = [entry for entry in ranked if entry.state.rating or not unrated][:3]
        names = await store.players.names({*played, *(entry.player for entry in leaders)})
    climbers = sorted(filter(None, gains), key=lambda move: (move.before or 0) - (move.after or 0))[:3]
    return Digest(league, len(games), played.most_common(3), climbers, leaders, names, (first, last))


async def schedule_next(actor: Actor, league_id: int) -> None:
    async with actor.write() as store:
        await ledger.schedule_digest(actor, store, await lookup.league_by_id(store, league_id))
