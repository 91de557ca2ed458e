"""A leaderboard's filter: who is on it, which time it covers, and its order."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from enum import IntEnum

from bot.club.core.actor import Actor
from bot.club.views.lists import groups, spans
from bot.club.views.lists.spans import Figures, Span
from bot.model.errors import UserError
from bot.model.league import League
from bot.ratings import classes
from bot.ratings.system import Entry
from bot.store import Store
from bot.store.tables.groups import Basis, Group


class Order(IntEnum):
    """Posted buttons hold these numbers."""

    RATING = 0
    GAIN = 1
    GAMES = 2
    SCORE = 3


@dataclass(frozen=True, slots=True)
class Filter:
    group: int | None = None
    level: int | None = None
    """A rating class, as `classes.level` counts them."""
    span: int | None = None
    """A code from `spans`."""
    order: Order = Order.RATING


NO_FILTER = Filter()


@dataclass(frozen=True, slots=True)
class Selection:
    """What a filter comes to in one league."""

    wanted: Filter = NO_FILTER
    group: Group | None = None
    span: Span | None = None
    figures: Mapping[int, Figures] = field(default_factory=dict)
    players: frozenset[int] | None = None
    """Those who pass the filter, or None for everybody."""
    without_birth_year: int = 0
    """How many players an age group can't place. Only organisers are told."""

    def admits(self, player: int) -> bool:
        return self.players is None or player in self.players

    def ordered(
        self, entries: Sequence[Entry], unranked: Mapping[int, object]
    ) -> tuple[list[Entry], dict[int, int]]:
        """The entries in the order of a figure, and their ranks. Equal figures share a rank.

        Those without the figure come last, and have no rank.
        """

        def key(entry: Entry) -> float:
            one = self.figures[entry.player]
            gain = -math.inf if one.gain is None else one.gain
            return {Order.GAIN: gain, Order.GAMES: one.games}.get(self.wanted.order, one.points)

        best = sorted(entries, key=key, reverse=True)
        first_with: dict[float, int] = {}
        ranked = (entry for entry in best if entry.player not in unranked and key(entry) > -math.inf)
        return best, {e.player: first_with.setdefault(key(e), index) for index, e in enumerate(ranked, 1)}


async def resolve(store: Store, league: League, wanted: Filter) -> Selection:
    """The group and the span that the filter names."""
    if wanted.level is not None and not (classes.apply_to(league) and wanted.level in classes.LEVELS):
        raise UserError("{league} has no such rating class. Open `/leaderboard` again.", league=league.name)
    group = None if wanted.group is None else await groups.by_id(store, wanted.group)
    return Selection(
        wanted, group, None if wanted.span is None else await spans.by_code(store, league, wanted.span)
    )


async def select(
    actor: Actor, store: Store, league: League, found: Selection, day: date, ratings: Mapping[int, float]
) -> Selection:
    """Add who passes the filter, given everybody's rating on the list's day.

    Over a span, a class or a rule of rating goes by the rating at its start. Otherwise whoever gained most would have
    left the list.
    """
    wanted, group = found.wanted, found.group
    if group and not (actor.organiser or groups.is_public(group, day, actor.today)):
        raise UserError(
            "The lists of an age group go back only to last year, since older ones would tell birth years. "
            "An organiser can see them."
        )
    passing = set(ratings)
    if found.span or wanted.order is not Order.RATING:
        played = await spans.figures(store, league, found.span or Span(date.min, day), actor.today)
        found, passing = replace(found, figures=played), set(played)
        if found.span:
            ratings = {player: one.start for player, one in played.items()}
    if wanted.level is not None:
        rated = groups.shown_ratings(league, ratings)
        passing &= {player for player, rating in rated.items() if classes.level(rating) == wanted.level}
    if group:
        passing &= await groups.members(store, group, league, day, ratings)
    if group and group.basis is Basis.AGE and actor.organiser:
        found = replace(found, without_birth_year=len(await store.players.without_birth_year()))
    return replace(found, players=frozenset(passing))
