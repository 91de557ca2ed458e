"""What each game adds to a player's change, where a period's games are rated together."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from bot.club.core import periods
from bot.model.league import League
from bot.ratings.registry import kind_of
from bot.ratings.system import Entry, State, Term, Terms
from bot.ratings.timeline import Step
from bot.store import Store

_ROUNDING = 0.5 + 1e-9


class Share(NamedTuple):
    """A player's running rating around one game. Shown as differences, a period's shares add up."""

    before: float
    after: float
    total: float
    """The rating after all of the period's games up to this one. After the last, a floor or bonus is in it."""


class Outcome(NamedTuple):
    """What one period does to some of its players."""

    earlier: dict[int, State]
    entries: dict[int, Entry]
    shares: dict[tuple[int, int], Share]
    """By player and game. Someone without a rating has no shares."""


async def outcome(store: Store, league: League, step: Step, players: Collection[int]) -> Outcome:
    unrated = kind_of(step.rules.system).unrated
    # Only a first rating makes a player's change depend on games that they weren't in.
    if not unrated:
        step = step._replace(games=[game for game in step.games if not set(players).isdisjoint(game.players)])
    terms = Terms(players)
    earlier, entries = await periods.rate_again(store, league, step, terms)
    shares = {
        (player, game): share
        for player in players
        if not unrated or (entries[player].before and entries[player].state.rating)
        for game, share in _shares(step, entries[player], terms[player])
    }
    return Outcome(earlier, {player: entries[player] for player in players}, shares)


def _shares(step: Step, entry: Entry, terms: Sequence[Term]) -> Iterator[tuple[int, Share]]:
    changes: dict[int | None, float] = defaultdict(float)
    for term in terms:
        changes[term.game] += term.change
    *games, last = (game.number for game in step.games if entry.player in game.players)
    rating, final = entry.before, entry.state.rating
    for game in games:
        after = rating + changes[game]
        yield game, Share(rating, after, after)
        rating = after
    after = rating + changes[last]
    # A system that rounds the period's change does so in its own way, which the last game takes up.
    yield last, Share(rating, final if abs(final - after) <= _ROUNDING else after, final)
