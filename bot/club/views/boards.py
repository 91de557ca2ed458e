"""The leaderboard and the list that is posted when a period ends."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from enum import Enum, auto
from typing import NamedTuple

from bot.club.core import heavy, league_lists, lookup, periods
from bot.club.core.actor import Actor
from bot.club.views import universal
from bot.club.views.lists import filters
from bot.club.views.lists.filters import NO_FILTER, Filter, Order, Selection
from bot.locales import Text
from bot.model import position
from bot.model.errors import UserError
from bot.model.game import Reset
from bot.model.league import League
from bot.model.player import Player
from bot.model.rules import Period, Rules, rules_at
from bot.model.seasons.season import Season
from bot.ratings.registry import system_for
from bot.ratings.resets import played, ranks_of
from bot.ratings.system import Entry, State
from bot.results import parse_day
from bot.store import Store
from bot.store.tables.groups import Group
from bot.store.tables.ratings import Listing

PAGE = 15
MOVEMENT_DAYS = 7


class Absence(Enum):
    """Why someone with a rating isn't listed."""

    INACTIVE = auto()
    RETIRED = auto()
    UNRANKED = auto()
    """They haven't played their placement games."""


class BoardRow(NamedTuple):
    player: int
    name: str
    rank: int | None
    """None for someone who has no official rating yet, or who isn't listed."""
    state: State
    uncertain: bool
    earlier: float
    """The rating that the movement is measured from."""
    pending: float | None
    absence: Absence | None = None


@dataclass(frozen=True, slots=True)
class Board:
    league: League
    rows: list[BoardRow]
    page: int
    pages: int
    size: int
    rules: Rules
    at: int | None = None
    """The position of the past list that is shown, or None for today's."""
    me: int | None = None
    next_list: date | None = None
    note: Text | None = None
    absent: tuple[int, int, int] = (0, 0, 0)
    """How many rated players are inactive, how many have retired, and how many are unranked."""
    idle_days: int = 0
    """The days without a game that make a player inactive."""
    everybody: bool = False
    """The rows include those who are absent."""
    dormant: bool = False
    """Everybody is absent. They are shown all the same, so that the board isn't empty."""
    young: bool = False
    """The ranking began within the days that movement is measured over."""
    final: Reset | None = None
    """The reset whose final board this is."""
    corrected: bool = False
    """That board has changed since the reset."""
    selection: Selection = field(default_factory=Selection)
    groups: Sequence[Group] = ()
    seasons: Sequence[Season] = ()
    """The groups and the league's seasons are what a filter can choose from."""

    @property
    def filtered(self) -> bool:
        return self.selection.wanted != NO_FILTER

    @property
    def least_games(self) -> int:
        return self.league.least_games(position.END if self.at is None else self.at)


def listing(league: League, day: date, at: int | None = None) -> Listing:
    least = league.least_games(position.END if at is None else at)
    return Listing(league.id, _active_since(day, league.policy.inactive_days), least)


def _active_since(day: date, idle_days: int) -> int:
    return day.toordinal() - idle_days if idle_days else 0


def paged(size: int, page: int, length: int) -> tuple[int, int]:
    """The page that exists nearest to `page`, and how many there are."""
    pages = max(1, -(-size // length))
    return max(0, min(page, pages - 1)), pages


@heavy.when_large
async def leaderboard(actor: Actor, league: str | None = None, as_of: str | None = None) -> Board:
    day = parse_day(as_of, actor.today) if as_of else actor.today
    async with actor.read() as store:
        if await universal.is_meant(store, league):
            chosen = universal.as_league(actor)
        else:
            chosen = await lookup.league_or_none(actor, store, league) or await lookup.first_league(
                actor, store
            )
        if not league and chosen.policy.other_list:
            chosen = await _list_with_games(store, chosen)
        return await board(actor, store, chosen, 0, position.day_end(day) if day < actor.today else None)


async def _list_with_games(store: Store, league: League) -> League:
    """A club that has played only doubles isn't shown its empty singles first."""
    other = await league_lists.other(store, league) or league
    for one in (league, other):
        if await store.games.newest_of(one.id) is not None:
            return one
    return league


@heavy.when_large
async def turn(
    actor: Actor,
    league: int,
    page: int | None,
    at: int | None,
    everybody: bool = False,
    only: Filter = NO_FILTER,
) -> Board:
    """Another page of a leaderboard. With None, it is the page that lists the actor."""
    async with actor.read() as store:
        chosen = (
            universal.as_league(actor) if league == universal.ID else await lookup.league_by_id(store, league)
        )
        return await board(actor, store, chosen, page, at, everybody, only)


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
    players, listed = await store.players.all(), listing(league, day, at)
    entries = [entry for entry in await _rated(store, league, at) if not players[entry.player].suspended]
    return [entry for entry in entries if _absence(players[entry.player], entry, listed) is None]


async def _rated(store: Store, league: League, at: int | None) -> list[Entry]:
    """Everybody with a rating, listed or not, best first."""
    entries = await (
        store.ratings.standings(league.id) if at is None else store.ratings.all_before(league.id, at + 1)
    )
    return sorted(entries, key=lambda entry: (-entry.state.rating, entry.state.last_day, entry.player))


def _absence(player: Player, entry: Entry, listed: Listing) -> Absence | None:
    if player.retired:
        return Absence.RETIRED
    if 0 < entry.state.last_day < listed.active_since:
        return Absence.INACTIVE
    return Absence.UNRANKED if played(entry.state) < listed.least_games else None


async def percentile(store: Store, league: League, day: date, rating: float) -> int | None:
    """The share of the league's listed players whose rating is lower."""
    size = await store.ratings.size(listing(league, day))
    return 100 * await store.ratings.size(listing(league, day), below=rating) // size if size > 1 else None


@dataclass(frozen=True, slots=True)
class _Page:
    """A board without its rows, and what they are made from."""

    board: Board
    entries: list[Entry]
    ranks: dict[int, int]
    absences: dict[int, Absence]


async def board(
    actor: Actor,
    store: Store,
    league: League,
    page: int | None,
    at: int | None = None,
    everybody: bool = False,
    only: Filter = NO_FILTER,
) -> Board:
    """One page of a league's list. A span in the filter takes the place of `at`: the list is that of its last day."""
    selection = await filters.resolve(store, league, only)
    if selection.span:
        at = position.day_end(selection.span.last) if selection.span.last < actor.today else None
    seasons = [season for season in await store.seasons.all() if season.league == league.id]
    day = actor.today if at is None else position.day_of(at)
    rules = rules_at(league.rulebook, position.day_end(day) if at is None else at)
    pending = await periods.pending(store, league) if at is None else {}
    next_list = (
        rules.period.span(day)[1] + timedelta(days=1) if rules.period.by_calendar and at is None else None
    )
    idle_days = league.policy.inactive_days
    blank = Board(
        league, [], 0, 1, 0, rules, at, next_list=next_list, idle_days=idle_days, everybody=everybody
    )
    blank = replace(blank, selection=selection, groups=await store.groups.all(), seasons=seasons)
    found, whole = None, not (pending or everybody or blank.filtered)
    if at is None and page is not None and whole and league.id != universal.ID:
        found = await _one_page(store, blank, day, page)
    found = found or await _from_all(actor, store, blank, day, page, pending)
    names = await store.players.names(entry.player for entry in found.entries)
    earlier = await _earlier(store, blank, found.entries, day)
    system = system_for(rules)
    needs_rating = system.unrated and only.order is Order.RATING
    rows = [
        BoardRow(
            player,
            names[player],
            found.ranks.get(player) if state.rating or not needs_rating else None,
            state,
            system.uncertain(system.idle(state, day.toordinal())),
            earlier.get(player, state.rating),
            pending[player].state.rating if player in pending else None,
            found.absences.get(player),
        )
        for player, _, _, state in found.entries
    ]
    reset = league.last_reset(position.END if at is None else at)
    young = reset is not None and day.toordinal() - position.ordinal(reset.position) < MOVEMENT_DAYS
    return replace(found.board, rows=rows, young=young)


async def _one_page(store: Store, blank: Board, day: date, page: int) -> _Page | None:
    """The usual case reads one page, however large the league is. None if nobody is listed."""
    listed = listing(blank.league, day)
    size = await store.ratings.size(listed)
    if not size:
        return None
    page, pages = paged(size, page, PAGE)
    entries = await store.ratings.page(listed, PAGE, page * PAGE)
    ranks = await store.ratings.ranks(listed, [entry.player for entry in entries])
    absent = await store.ratings.unlisted(listed)
    return _Page(replace(blank, page=page, pages=pages, size=size, absent=absent), entries, ranks, {})


async def _from_all(
    actor: Actor, store: Store, blank: Board, day: date, page: int | None, pending: dict[int, periods.Pending]
) -> _Page:
    if blank.league.id == universal.ID:
        rated, note, idle_days = await universal.ranking(store, day)
        blank = replace(blank, note=note, idle_days=idle_days)
    else:
        rated = await _rated(store, blank.league, blank.at)
    players = await store.players.all()
    if blank.filtered:
        ratings = {p: one[0] for p, one in pending.items()} | {e.player: e.state.rating for e in rated}
        selection = await filters.select(actor, store, blank.league, blank.selection, day, ratings)
        # Whoever played in a span belongs on its list, however long ago that was.
        blank = replace(blank, selection=selection, idle_days=0 if selection.span else blank.idle_days)
        rated = [entry for entry in rated if selection.admits(entry.player)]
        pending = {player: one for player, one in pending.items() if selection.admits(player)}
    by_rating = blank.selection.wanted.order is Order.RATING
    listed = Listing(
        blank.league.id, _active_since(day, blank.idle_days), blank.least_games if by_rating else 0
    )
    rated = [e for e in rated if not (players[e.player].forgotten or players[e.player].suspended)]
    absences = {e.player: why for e in rated if (why := _absence(players[e.player], e, listed))}
    ranks = ranks_of([entry for entry in rated if entry.player not in absences])
    # Those whose games are all pending have no rank yet. They come last, by their pending ratings.
    waiting = [
        Entry(player, 0, official, state._replace(rating=official))
        for player, (official, state) in sorted(
            pending.items(), key=lambda one: (-one[1].state.rating, one[0])
        )
        if player not in ranks and not (players[player].retired or players[player].suspended)
    ]
    for entry in waiting:
        absences.pop(entry.player, None)
    reasons = list(absences.values())
    absent = reasons.count(Absence.INACTIVE), reasons.count(Absence.RETIRED), reasons.count(Absence.UNRANKED)
    me = next((p.id for p in players.values() if page is None and p.user == actor.user), None)
    # While nobody is ranked, the board shows those who are on their way.
    placing = set() if ranks else {player for player, why in absences.items() if why is Absence.UNRANKED}
    dormant = not ranks and not waiting and not placing and bool(absences)
    everybody = not dormant and (blank.everybody or (me in absences and me not in placing))
    shown = ranks.keys() | (absences if everybody or dormant else placing)
    entries = [entry for entry in rated if entry.player in shown]
    absent = (*absent[:2], 0) if placing else absent
    entries += waiting
    if dormant:
        absences = {player: why for player, why in absences.items() if why is Absence.RETIRED}
        ranks = ranks_of([entry for entry in entries if entry.player not in absences])
    if not by_rating:
        entries, ranks = blank.selection.ordered(entries, absences)
    if page is None and blank.filtered and all(entry.player != me for entry in entries):
        raise UserError("You aren't on this list. Choose another in its menus, or open `/leaderboard`.")
    page, pages = paged(len(entries), page_listing(me, entries) if page is None else page, PAGE)
    return _Page(
        replace(
            blank,
            page=page,
            pages=pages,
            size=len(entries),
            me=me,
            absent=absent,
            everybody=everybody,
            dormant=dormant,
        ),
        entries[page * PAGE : (page + 1) * PAGE],
        ranks,
        absences,
    )


def page_listing(player: int | None, entries: list[Entry]) -> int:
    for index, entry in enumerate(entries):
        if entry.player == player:
            return index // PAGE
    raise UserError("You aren't on this leaderboard. A rated game puts you on it: `/report`.")


async def fresh_start(store: Store, league: League, seasons: Sequence[Season], until: int) -> int:
    """Where the ranking began, or where the ratings were pulled or reset for a season since. −1 if nowhere."""
    began = reset.position if (reset := league.last_reset(until)) else -1
    handovers = (one.handover for one in seasons)
    made = {number for one in handovers if one for number in one.adjustments}
    adjustments = await store.games.adjustments(league.id, began) if made else []
    return max([began, *(one.position for one in adjustments if one.id in made and one.position <= until)])


async def _earlier(store: Store, blank: Board, entries: list[Entry], day: date) -> dict[int, float]:
    """The ratings that movement is measured from: a week ago, or with periods, before the latest list.

    It never reaches back beyond a fresh start.
    """
    league, until = blank.league, position.END if blank.at is None else blank.at
    began = await fresh_start(store, league, blank.seasons, until)
    if blank.rules.period is Period.GAME:
        since = position.day_start(date.fromordinal(max(1, day.toordinal() - MOVEMENT_DAYS + 1)))
        since = max(since, began + 1)
        return await store.ratings.first_from(
            league.id, [e.player for e in entries if e.position >= since], since
        )
    latest = await store.ratings.last_position(league.id, until)
    return {entry.player: entry.before for entry in entries if began < entry.position == latest}
