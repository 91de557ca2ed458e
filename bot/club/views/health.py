"""A league's drift and activity."""

from dataclasses import dataclass

from bot.club.core import heavy, lookup
from bot.club.core.actor import Actor
from bot.model.errors import UserError
from bot.model.league import League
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
        history, games = await store.ratings.history(league.id), await store.games.between(league.id)
        players = await store.players.all()
    days, system, today = (
        league.policy.inactive_days or 365,
        system_for(league.rules),
        actor.today.toordinal(),
    )

    def work() -> Health:
        states = {entry.player: entry.state for entry in history if entry.state.last_day}
        if not states:
            raise UserError(
                "{league} has no rated games yet, so there is nothing to examine.", league=league.name
            )
        gone = {p for p, state in states.items() if state.last_day < today - days or players[p].retired}
        active = [state for player, state in states.items() if player not in gone]
        recent = [game for game in games if game.rated and game.day.toordinal() >= today - days]
        closed = health.closed_pairs(recent)
        named = {pair[:2] for pair in closed}
        return Health(
            league,
            days,
            health.means(history, actor.today, days),
            len(active),
            sum(system.uncertain(system.idle(state, today)) for state in active),
            len(gone),
            health.points_taken(history, gone),
            health.groups(recent),
            closed,
            [pair for pair in health.frequent_pairs(recent) if pair[:2] not in named],
            {number: player.name for number, player in players.items()},
        )

    return await aside(work)
