"""The weekly digest."""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta

from bot.club import boards, ledger, lookup
from bot.club.actor import Actor
from bot.club.ledger import Move
from bot.model import position
from bot.model.league import League
from bot.model.rules import Period
from bot.ratings.replay import Entry


@dataclass(frozen=True, slots=True)
class Digest:
    league: League
    games: int
    busiest: list[tuple[int, int]]
    climbers: list[Move]
    leaders: list[Entry]
    names: dict[int, str]


async def last_week(actor: Actor, league_id: int) -> Digest | None:
    """None if the digest is off or nobody played."""
    first, last = Period.WEEK.span(actor.today - timedelta(days=7))
    start, end = position.day_start(first), position.day_end(last)
    async with actor.read() as store:
        league = await lookup.league_by_id(store, league_id)
        games = [game for game in await store.games.between(league.id, start, end) if game.rated]
        if not games or not league.policy.digest:
            return None
        played = Counter(player for game in games for player in game.players)
        before, after = (
            await store.ratings.first_from(league.id, played, start),
            await store.ratings.before(league.id, played, end + 1),
        )
        leaders = (await boards.ranking(store, league, last, end))[:3]
        names = await store.players.names({*played, *(entry.player for entry in leaders)})
    gains = [
        Move(p, before[p], e.state.rating)
        for p, e in after.items()
        if e.position >= start and e.state.rating > before[p]
    ]
    climbers = sorted(gains, key=lambda move: (move.before or 0) - (move.after or 0))[:3]
    return Digest(league, len(games), played.most_common(3), climbers, leaders, names)


async def schedule_next(actor: Actor, league_id: int) -> None:
    async with actor.write() as store:
        await ledger.schedule_digest(actor, store, await lookup.league_by_id(store, league_id))
