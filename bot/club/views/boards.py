"""The leaderboard and the list that is posted when a period ends."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from bot.club.core import lookup, periods
from bot.club.core.actor import Actor
from bot.club.views import universal
from bot.locales import Text
from bot.model import position
from bot.model.errors import UserError
from bot.model.league import League
from bot.model.rules import Period, rules_at
from bot.ratings.registry import system_for
from bot.ratings.system import Entry, State
from bot.results import parse_day
from bot.store import Store
from bot.store.tables.ratings import Listing

PAGE = 15
MOVEMENT_DAYS = 7


class BoardRow(NamedTuple):
    player: int
    name: str
    rank: int | None
    """None for someone whose first games are still pending."""
    state: State
    uncertain: bool
    earlier: float
    """The rating that the movement is measured from."""
    pending: float | None


@dataclass(frozen=True, slots=True)
class Board:
    league: League
    rows: list[BoardRow]
    page: int
    pages: int
    size: int
    period: Period
    at: int | None = None
    """The position of the past list that is shown, or None for today's."""
    me: int | None = None
    next_list: date | None = None
    note: Text | None = None


def listing(league: League, day: date) -> Listing:
    idle = league.policy.inactive_days
    return Listing(league.id, day.toordinal() - idle if idle else 0)


def paged(size: int, page: int, length: int) -> tuple[int, int]:
    """The page that exists nearest to `page`, and how many there are."""
    pages = max(1, -(-size // length))
    return max(0, min(page, pages - 1)), pages


async def leaderboard(actor: Actor, league: str | None = None, as_of: str | None = None) -> Board:
    day = parse_day(as_of, actor.today) if as_of else actor.today
    async with actor.read() as store:
        if await universal.is_meant(store, league):
            chosen = universal.as_league(actor)
        else:
            chosen = await lookup.league_or_none(actor, store, league) or await lookup.first_league(
                actor, store
            )
        return await board(actor, store, chosen, 0, position.day_end(day) if day < actor.today else None)


async def turn(actor: Actor, league: int, page: int | None, at: int | None) -> Board:
    """Another page of a leaderboard. With None, it is the page that lists the actor."""
    async with actor.read() as store:
        chosen = (
            universal.as_league(actor) if league == universal.ID else await lookup.league_by_id(store, league)
        )
        return await board(actor, store, chosen, page, at)


async def league_and_names(
    actor: Actor, league: int, players: Iterable[int]
) -> tuple[League, dict[int, str]] | None:
    """What a correction to a published list shows. None if the league no longer exists."""
    async with actor.read() as store:
        found = await store.leagues.get(league)
        return None if found is None else (found, await store.players.names(players))


async def ranking(store: Store, league: League, day: date, at: int | None = None) -> list[Entry]:
    """Everybody who is listed, best first."""
    if at is None:
        return await store.ratings.page(listing(league, day), -1, 0)
    since = listing(league, day).active_since
    players = await store.players.all()
    entries = await store.ratings.all_before(league.id, at + 1)
    listed = [e for e in entries if not players[e.player].retired and not 0 < e.state.last_day < since]
    return sorted(listed, key=lambda entry: (-entry.state.rating, entry.state.last_day, entry.player))


async def percentile(store: Store, league: League, day: date, rating: float) -> int | None:
    """The share of the league's listed players whose rating is lower."""
    size = await store.ratings.size(listing(league, day))
    return 100 * await store.ratings.size(listing(league, day), below=rating) // size if size > 1 else None


def ranks_of(entries: list[Entry]) -> dict[int, int]:
    first_with: dict[float, int] = {}
    return {e.player: first_with.setdefault(e.state.rating, index) for index, e in enumerate(entries, 1)}


async def board(actor: Actor, store: Store, league: League, page: int | None, at: int | None = None) -> Board:
    day = actor.today if at is None else position.day_of(at)
    rules = rules_at(league.rulebook, position.day_end(day) if at is None else at)
    listed = listing(league, day)
    pending = await periods.pending(store, league) if at is None else {}
    me, note = None, None
    if at is None and page is not None and not pending and league.id != universal.ID:
        # The usual case reads one page, however large the league is.
        size = await store.ratings.size(listed)
        page, pages = paged(size, page, PAGE)
        entries = await store.ratings.page(listed, PAGE, page * PAGE)
        ranks = await store.ratings.ranks(listed, [entry.player for entry in entries])
    else:
        if league.id == universal.ID:
            entries, note = await universal.ranking(store, day)
        else:
            entries = await ranking(store, league, day, at)
        ranks = ranks_of(entries)
        entries += await _unlisted(store, {p: waiting for p, waiting in pending.items() if p not in ranks})
        if page is None:
            me, page = await _find(actor, store, entries)
        size = len(entries)
        page, pages = paged(size, page, PAGE)
        entries = entries[page * PAGE : (page + 1) * PAGE]
    names = await store.players.names(entry.player for entry in entries)
    earlier = await _earlier(store, league, rules.period, entries, day, at)
    system = system_for(rules)
    rows = []
    for player, _, _, state in entries:
        uncertain = system.uncertain(system.idle(state, day.toordinal()))
        waiting = pending[player].state.rating if player in pending else None
        movement = earlier.get(player, state.rating)
        rows.append(BoardRow(player, names[player], ranks.get(player), state, uncertain, movement, waiting))
    next_list = (
        rules.period.span(day)[1] + timedelta(days=1) if rules.period.by_calendar and at is None else None
    )
    return Board(league, rows, page, pages, size, rules.period, at, me, next_list, note)


async def _unlisted(store: Store, pending: dict[int, periods.Pending]) -> list[Entry]:
    """Those who are on no official list yet come last, in the order of their pending ratings."""
    players = await store.players.some(pending)
    order = sorted((p for p in pending if not players[p].retired), key=lambda p: -pending[p].state.rating)
    return [
        Entry(p, 0, pending[p].official, pending[p].state._replace(rating=pending[p].official)) for p in order
    ]


async def _find(actor: Actor, store: Store, entries: list[Entry]) -> tuple[int, int]:
    me = await store.players.of_user(actor.user)
    for index, entry in enumerate(entries):
        if me is not None and entry.player == me.id:
            return me.id, index // PAGE
    raise UserError("You aren't on this leaderboard. A rated game puts you on it: `/report`.")


async def _earlier(
    store: Store, league: League, period: Period, entries: list[Entry], day: date, at: int | None
) -> dict[int, float]:
    """The ratings that movement is measured from: a week ago, or with periods, before the latest list."""
    if period is Period.GAME:
        since = position.day_start(day - timedelta(days=MOVEMENT_DAYS - 1))
        return await store.ratings.first_from(
            league.id, [e.player for e in entries if e.position >= since], since
        )
    latest = await store.ratings.last_position(league.id, position.END if at is None else at)
    return {entry.player: entry.before for entry in entries if entry.position == latest}
