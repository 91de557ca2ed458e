"""Everybody on a leaderboard, with what has changed since the list before."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from bot.club.core.actor import Actor
from bot.club.views import boards
from bot.club.views.lists import filters, previous
from bot.club.views.lists.filters import Selection
from bot.model import position
from bot.model.game import Reset
from bot.model.league import League
from bot.model.rules import Rules, rules_at
from bot.ratings.registry import system_for
from bot.ratings.resets import played, ranks_of
from bot.ratings.system import Entry
from bot.store import Store
from bot.store.tables.groups import Basis


class Row(NamedTuple):
    name: str
    rank: int | None
    """None for a player who has no official rating yet."""
    rating: float
    uncertain: bool
    earlier_rank: int | None
    earlier_rating: float | None
    games: int
    """Those since the earlier rating."""
    all_games: int
    """Those in the running ranking."""


@dataclass(frozen=True, slots=True)
class OfficialList:
    league: League
    rules: Rules
    group: str | None
    day: date
    rows: list[Row]
    compared: date | None
    """The day of the list before, or None if nobody was on one."""
    fresh_start: date | None
    """When the ratings began afresh, if that was after the list before. Their changes count from there."""
    reset: Reset | None
    """The reset with which the list's ranking began."""
    hidden: int
    """How many with a rating are inactive, retired or in placement."""


async def _listed(
    actor: Actor, store: Store, league: League, at: int, wanted: Selection, today: date
) -> tuple[list[Entry], int]:
    """Those on the leaderboard, best first, and how many it hides. If all are inactive, it shows them.

    An age group has its members of `today`, since being new in one would tell a birth year.
    """
    day, players = position.day_of(at), await store.players.all()
    rated = await store.ratings.all_before(league.id, at + 1)
    by_age = wanted.group is not None and wanted.group.basis is Basis.AGE
    ratings = {entry.player: entry.state.rating for entry in rated}
    chosen = await filters.select(actor, store, league, wanted, today if by_age else day, ratings)
    shown = {p for p in ratings if chosen.admits(p) and not (players[p].forgotten or players[p].suspended)}
    listed = [entry for entry in await boards.ranking(store, league, day, at) if entry.player in shown]
    # On the first day of all, nobody has been idle yet.
    listed = listed or [
        entry for entry in await boards.ranking(store, league, date.min, at) if entry.player in shown
    ]
    return listed, len(shown) - len(listed)


async def official_list(
    actor: Actor,
    store: Store,
    league: League,
    at: int | None,
    group: int | None = None,
    since: int | None = None,
) -> OfficialList:
    """The list at a position, or today's. `since` is that of the list to compare with, if not the one before."""
    at = position.day_end(actor.today) if at is None else at
    day, rules = position.day_of(at), rules_at(league.rulebook, at)
    system, wanted = system_for(rules), await filters.resolve(store, league, filters.Filter(group))

    def ranks(entries: list[Entry]) -> dict[int, int]:
        return ranks_of(entry for entry in entries if entry.state.rating or not system.unrated)

    entries, hidden = await _listed(actor, store, league, at, wanted, day)
    since = await previous.before(store, league, at) if since is None else since
    old_ranks = {} if since is None else ranks((await _listed(actor, store, league, since, wanted, day))[0])
    seasons = [season for season in await store.seasons.all() if season.league == league.id]
    began = await boards.fresh_start(store, league, seasons, at)
    ids, new_ranks = [entry.player for entry in entries], ranks(entries)
    earlier = {} if since is None else await store.ratings.before(league.id, ids, max(since, began) + 1)
    names, reset = await store.players.names(ids), league.last_reset(at)
    rows = []
    for player, _, _, state in entries:
        old = earlier[player].state if player in earlier else None
        rows.append(
            Row(
                names[player],
                new_ranks.get(player),
                state.rating,
                system.uncertain(system.idle(state, day.toordinal())),
                old_ranks.get(player),
                old.rating if old and (old.rating or not system.unrated) else None,
                played(state) - (played(old) if old else 0),
                played(state),
            )
        )
    compared = position.day_of(since) if since is not None and old_ranks else None
    fresh_start = position.day_of(began) if since is not None and began > since else None
    name = wanted.group.name if wanted.group else None
    return OfficialList(league, rules, name, day, rows, compared, fresh_start, reset, hidden)
