"""The head of the leaderboard as a planned change would leave it."""

from typing import NamedTuple

from bot.club.core.ledger import Plan
from bot.locales import Plural, Text
from bot.ratings.resets import played
from bot.store import Store

LENGTH = 10


class Place(NamedTuple):
    rank: int
    player: int
    rating: float


class TopTen(NamedTuple):
    places: list[Place]
    note: Text | None = None
    """Says whom the league's rule for inactive players concerns."""


async def after(store: Store, plan: Plan) -> TopTen:
    """It follows the leaderboard's rules: official ratings of ranked players, and the inactive only if all are."""
    league = plan.edit.league
    entries = {e.player: e for e in await store.ratings.standings(league.id) if e.player not in plan.before}
    entries |= plan.after
    unlisted, least = await store.players.unlisted(), league.least_games()
    rated = [e for e in entries.values() if e.player not in unlisted and played(e.state) >= least]
    days = league.policy.inactive_days
    since = plan.today.toordinal() - days if days else 0
    active = [entry for entry in rated if not 0 < entry.state.last_day < since]
    best = sorted(active or rated, key=lambda e: (-e.state.rating, e.state.last_day, e.player))[:LENGTH]
    ratings = [entry.state.rating for entry in best]
    places = [Place(ratings.index(e.state.rating) + 1, e.player, e.state.rating) for e in best]
    return TopTen(places, _note(len(rated) - len(active), bool(active), days))


def _note(inactive: int, others: bool, days: int) -> Text | None:
    if not inactive:
        return None
    if not others:
        return Text(
            "Nobody has played in the last {days} days. After the next game, the leaderboard lists only those "
            "who have. `/league settings inactive_days:0` always lists everybody.",
            days=days,
        )
    return Plural(
        "{n} player isn't listed, having no game in the last {days} days. `/league settings inactive_days:0` "
        "lists everybody.",
        "{n} players aren't listed, having no game in the last {days} days. `/league settings inactive_days:0` "
        "lists everybody.",
        inactive,
        days=days,
    )
