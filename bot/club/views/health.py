"""A league's drift and activity."""

from dataclasses import dataclass
from datetime import timedelta

from bot.club.core import heavy, lookup
from bot.club.core.actor import Actor
from bot.model import position
from bot.model.errors import UserError
from bot.model.game import Game
from bot.model.league import League
from bot.model.packed import Packed
from bot.ratings import health
from bot.ratings.health import Mean, Pair
from bot.ratings.registry import system_for
from bot.store.threads import aside


@dataclass(frozen=True, slots=True)
class Health:
    league: League
    days: int
    """How long a player stays active, and how far back groups and pairs are looked for."""
    means: list[Mean]
    active: int
    provisional: int
    gone: int
    points_taken: float
    groups: list[list[int]]
    closed_pairs: list[tuple[int, int, int]]
    pairs: list[Pair]
    names: dict[int, str]


@heavy.when_large
async def examine(actor: Actor, name: str | None) -> Health:
    actor.require_organiser()
    async with actor.read() as store:
        league = await lookup.league(actor, store, name)
        players, days = await store.players.all(), league.policy.inactive_days or 365
        standings = await store.ratings.standings(league.id)
        states = {entry.player: entry.state for entry in standings if entry.state.last_day}
        if not states:
            raise UserError(
                "{league} has no rated games yet, so there is nothing to examine.", league=league.name
            )
        today, since = actor.today.toordinal(), actor.today - timedelta(days=days)
        gone = {p for p, state in states.items() if state.last_day < today - days or players[p].retired}
        month_ends, taken = [], 0.0
        for player in states:
            history = await store.ratings.history_of(league.id, player)
            month_ends += health.month_ends(history, actor.today)
            taken += health.points_taken(history, gone)
        games = await store.games.packed_between(league.id, position.day_start(since))

    def work() -> Health:
        active = [state for player, state in states.items() if player not in gone]
        system, recent = system_for(league.rules), Packed(Game, (game for game in games if game.rated))
        closed = health.closed_pairs(recent)
        named = {pair[:2] for pair in closed}
        return Health(
            league,
            days,
            health.means(month_ends, actor.today, days),
            len(active),
            sum(system.uncertain(system.idle(state, today)) for state in active),
            len(gone),
            taken,
            health.groups(recent),
            closed,
            [pair for pair in health.frequent_pairs(recent) if pair[:2] not in named],
            {number: player.name for number, player in players.items()},
        )

    return await aside(work)
