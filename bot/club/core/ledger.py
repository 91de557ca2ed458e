"""The one way that the record changes: edit it, and replay from the earliest point touched.

`plan` only reads, so it is also the preview. `apply` writes the edit and its ratings together.
"""

from array import array
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, time, timedelta
from itertools import chain
from typing import NamedTuple

from bot.club.core import finals, pair_caps
from bot.club.core.actor import Actor
from bot.club.core.edited_record import EditedRecord, numbers_of, players_of
from bot.club.core.replaying import Replay
from bot.model import position
from bot.model.game import Adjustment, Event, Game
from bot.model.league import League
from bot.model.rules import Period, rules_at
from bot.model.stored import jobs
from bot.model.stored.subjects import Topic
from bot.ratings.decay import decays
from bot.ratings.history import History
from bot.ratings.registry import kind_of
from bot.ratings.system import Ages, Entry, no_ages
from bot.ratings.timeline import period_end, period_start
from bot.store import Store, effort
from bot.store.threads import compute

ZONE_SLACK = timedelta(days=1)
"""A change of time zone may put the day back by this much. A period that was closed then stays so."""
FEW_GAMES = 200
"""After a larger edit, it isn't worth working out whose cards it touches."""


@dataclass(frozen=True, slots=True)
class Edit:
    """The old versions are taken out of the record and the new ones put in. Each names a game at most once."""

    league: League
    old: Sequence[Game] = ()
    new: Sequence[Game] = ()
    old_adjustments: Sequence[Adjustment] = ()
    new_adjustments: Sequence[Adjustment] = ()
    events: Sequence[Event] = ()
    since: int = position.END
    """Replay from here at the latest, because the rules, the resets or a birth year changed."""
    birth_years: dict[int, int | None] = field(default_factory=dict)

    @property
    def size(self) -> int:
        return len(self.old) + len(self.new)


class Move(NamedTuple):
    player: int
    before: float | None
    after: float | None


@dataclass(frozen=True, slots=True)
class Plan:
    edit: Edit
    today: date
    cut: int = position.END
    history: History = field(default_factory=History)
    before: dict[int, Entry] = field(default_factory=dict)
    after: dict[int, Entry] = field(default_factory=dict)
    new_lists: Sequence[int] = ()
    last_list: int | None = None
    """The latest list among those that were replayed."""

    @property
    def moves(self) -> list[Move]:
        return moves_between(
            {player: entry.state.rating for player, entry in self.before.items()},
            {player: entry.state.rating for player, entry in self.after.items()},
        )


def moves_between(before: dict[int, float], after: dict[int, float]) -> list[Move]:
    """The players whose rating differs between the two, the largest change first."""
    moves = [Move(p, before.get(p), after.get(p)) for p in sorted(before.keys() | after.keys())]
    moved = [move for move in moves if move.before != move.after]
    return sorted(
        moved, key=lambda m: -(m.after or 0) if None in m else -abs((m.after or 0) - (m.before or 0))
    )


async def present(actor: Actor, store: Store) -> int:
    """The position of a change that takes effect now: after every game entered so far."""
    return position.after(position.of_moment(actor.now, actor.club.zone, await store.last_id("games")))


def uses(league: League, period: Callable[[Period], bool]) -> bool:
    return any(period(dated.rules.period) for dated in league.rulebook)


def uses_events(league: League) -> bool:
    return uses(league, lambda period: period is Period.EVENT)


def by_age(league: League) -> bool:
    return any(kind_of(dated.rules.system).by_age for dated in league.rulebook)


async def ages_of(store: Store, edit: Edit) -> Ages:
    if not by_age(edit.league):
        return no_ages
    years = await store.players.birth_years() | edit.birth_years
    bands = await store.players.age_bands()

    def age(player: int, year: int) -> int | None:
        born = years.get(player)
        return bands.get((player, year)) if born is None else year - born

    return age


async def with_birth_years(store: Store, edits: list[Edit], years: Mapping[int, int | None]) -> list[Edit]:
    """Add to the edits a replay of every league whose ratings depend on these new birth years."""
    if not years:
        return edits
    edited = {edit.league.id for edit in edits}
    edits = edits + [Edit(one) for one in await store.leagues.all() if one.id not in edited and by_age(one)]
    return [
        replace(edit, since=0, birth_years=dict(years)) if by_age(edit.league) else edit for edit in edits
    ]


async def open_events(store: Store, edit: Edit) -> set[int]:
    """The events that are open after the edit, if the league rates by event."""
    if not uses_events(edit.league):
        return set()
    stored = await store.games.open_events(edit.league.id) - {event.id for event in edit.events}
    return stored | {event.id for event in edit.events if event.last_day is None}


def record_after(store: Store, edit: Edit) -> EditedRecord:
    return EditedRecord(store, edit.league.id, edit.old, edit.new)


async def plan(store: Store, edit: Edit, today: date) -> Plan:
    """The plan holds no connection, and can be applied again after an attempt that was rolled back."""
    effort.spend(edit.size + len(edit.new_adjustments))
    league = edit.league
    if league.today > today + ZONE_SLACK:
        # The clock was ahead, and has closed periods that are still open.
        edit = replace(edit, since=0)
    else:
        today = max(today, league.today)
    old, new = await pair_caps.applied(store, league, edit.old, edit.new, edit.since)
    edit = replace(edit, old=old, new=new)
    still_open = await open_events(store, edit)
    cut = await _earliest_touched(store, edit, still_open, today)
    if cut == position.END:
        return Plan(edit, today)
    stored = await store.games.adjustments(league.id, cut)
    dropped = {adjustment.id for adjustment in edit.old_adjustments}
    adjustments = [a for a in stored if a.id not in dropped] + list(edit.new_adjustments)
    others = {adjustment.player for adjustment in (*stored, *edit.new_adjustments)}
    if _reaches_everybody(edit, cut, today):
        others.update(entry.player for entry in await store.ratings.standings(league.id))
    made = Replay(store, league, cut, await ages_of(store, edit))
    await made.run(record_after(store, edit), today, adjustments, still_open, others)
    new_lists = [at for at in made.lists if at >= position.day_start(league.today)]
    return Plan(
        edit, today, cut, made.history, made.before, made.after, new_lists, max(made.lists, default=None)
    )


def _reaches_everybody(edit: Edit, cut: int, today: date) -> bool:
    """Whether a decay or a reset is replayed, or may have been taken out. Those move players without a game."""
    league = edit.league
    return (
        edit.since != position.END
        or any(reset.position >= cut for reset in league.resets)
        or (decays(league.rulebook) and cut <= position.day_start(today.replace(day=1)))
    )


async def _earliest_touched(store: Store, edit: Edit, still_open: set[int], today: date) -> int:
    league = edit.league
    touched = [edit.since, *(a.position for a in (*edit.old_adjustments, *edit.new_adjustments))]
    by_calendar = uses(league, lambda period: period.by_calendar)
    if (by_calendar or decays(league.rulebook)) and today > league.today:
        touched.append(position.day_start(league.today))
    first, events = await compute(edit.size, lambda: _rated_in(edit))
    if uses_events(league):
        # An event is rated where its last game stands, so one change can move all of it.
        changed = events | {event.id for event in edit.events}
        touched.append(await store.games.first_of_events(changed - still_open))
    if first != position.END:
        waits = rules_at(league.rulebook, first).period.by_calendar and (
            period_end(league.rulebook, first) >= position.day_start(today)
        )
        # Nothing is stored for a calendar period that is still open.
        if not waits:
            touched.append(first)
    return min(touched)


def _rated_in(edit: Edit) -> tuple[int, set[int]]:
    """The first position and the events of the edit's rated games."""
    first, events = position.END, set()
    for game in chain(edit.old, edit.new):
        if (game.position < first or game.event not in events) and game.rated:
            first = min(first, game.position)
            events.add(game.event)
    return first, {event for event in events if event is not None}


async def apply(actor: Actor, store: Store, *plans: Plan) -> None:
    def gone() -> Sequence[int]:
        kept = numbers_of(*(plan.edit.new for plan in plans))
        return array(
            "q", (game.number for plan in plans for game in plan.edit.old if game.number not in kept)
        )

    if any(plan.edit.old for plan in plans):
        await store.games.delete(await compute(sum(plan.edit.size for plan in plans), gone))
    for plan in plans:
        edit = plan.edit
        await store.leagues.save_events(*edit.events)
        await store.games.save(edit.new)
        await store.games.delete_adjustments([adjustment.id for adjustment in edit.old_adjustments])
        await store.games.save_adjustments(edit.new_adjustments)
        stale = {player for player, entry in plan.before.items() if entry.position >= plan.cut}
        await store.ratings.cut(edit.league.id, stale, plan.cut)
        standings = [e for player, e in plan.after.items() if player in stale or e.position >= plan.cut]
        await store.ratings.append(edit.league.id, plan.history, standings)
        await _follow_up(actor, store, plan)


async def change(actor: Actor, store: Store, edit: Edit) -> Plan:
    made = await plan(store, edit, actor.today)
    await apply(actor, store, made)
    return made


async def save_league(actor: Actor, store: Store, league: League) -> None:
    """Store the league, and see that its periods will be closed and its ranking ended."""
    league = replace(league, ending=league.next_ending(actor.today))
    await store.leagues.save(league)
    if league.ending:
        first_day = league.ending.last_day + timedelta(days=1)
        await store.jobs.schedule(jobs.EndRanking(league.id), actor.time_at(first_day))
    current = rules_at(league.rulebook, position.day_start(league.today))
    if current.period.by_calendar or league.rules.period.by_calendar or decays(league.rulebook):
        due = actor.time_at(actor.today + timedelta(days=1)) if league.today >= actor.today else actor.time
        await store.jobs.schedule(jobs.ClosePeriods(league.id), due)
    await schedule_missing_digest(actor, store, league)


async def schedule_missing_digest(actor: Actor, store: Store, league: League) -> None:
    if not await store.jobs.is_scheduled(jobs.PostDigest(league.id)):
        await schedule_digest(actor, store, league)


async def schedule_digest(actor: Actor, store: Store, league: League) -> None:
    if league.policy.digest:
        monday = Period.WEEK.span(actor.today)[1] + timedelta(days=1)
        await store.jobs.schedule(jobs.PostDigest(league.id), actor.time_at(monday, time(9)))


async def _follow_up(actor: Actor, store: Store, plan: Plan) -> None:
    league = plan.edit.league
    await store.followers.touch(actor.time, league.id)
    await finals.follow(store, league, plan.cut)
    await _owe_cards(store, plan)
    await _owe_questions(store, plan.edit)
    listed = {player for player, entry in (plan.after | plan.before).items() if entry.state.last_day}
    moves = (
        [move for move in plan.moves if move.player in listed] if plan.cut <= (league.published or -1) else []
    )
    if moves:
        unique = await store.next_id("notices")
        await store.jobs.schedule(jobs.PostListCorrection(league.id, unique, tuple(moves)), actor.time)
    for at in plan.new_lists:
        await store.jobs.schedule(jobs.PostList(league.id, at), actor.time)
    if plan.today != league.today or plan.edit.since != position.END:
        await save_league(actor, store, advanced(plan))


async def _owe_questions(store: Store, edit: Edit) -> None:
    """“Is that you?” and the organisers' notice of it say how many games a player has."""
    if edit.size:
        players = players_of(chain(edit.old, edit.new)) if edit.size <= FEW_GAMES else None
        for user in await store.identities.asked_about(players):
            await store.cards.touch(Topic.CLAIM, user)


async def _owe_cards(store: Store, plan: Plan) -> None:
    """The triggers see the games that were edited, but not those whose ratings follow from them."""
    edit, league = plan.edit, plan.edit.league
    since, players = 0, None
    if edit.size <= FEW_GAMES:
        games = [*edit.old, *edit.new]
        replayed = bool(plan.history or edit.events) or plan.before != plan.after
        # A game that isn't rated, such as one that waits, changes no figure on another game's card.
        since = min(
            [plan.cut if replayed else position.END, *(game.position for game in games if game.rated)]
        )
        # A card shows its period's total, which moves with the rating of any opponent in that period.
        in_event = uses_events(league) and any(game.rated and game.event is not None for game in games)
        if not (in_event or (replayed and uses(league, lambda period: period is not Period.GAME))):
            players = {*plan.before, *plan.after, *players_of(games)}
    # A period's end changes what its waiting cards say, even if it moves no rating.
    was = position.day_start(league.today)
    if rules_at(league.rulebook, was).period.by_calendar and period_end(
        league.rulebook, was
    ) < position.day_start(plan.today):
        since, players = min(since, was), None
    if since != position.END:
        since = period_start(league.rulebook, since)
    gathering = await open_events(store, edit)
    if uses_events(league):
        gathering |= {event.id for event in edit.events}
        gathering |= await compute(
            edit.size, lambda: {g.event for g in chain(edit.old, edit.new) if g.event is not None}
        )
    await store.cards.ratings_moved(league.id, since, gathering, players)


def advanced(plan: Plan) -> League:
    """The league with the day and the latest published list that the plan leaves it at."""
    league = plan.edit.league
    published = plan.new_lists[-1] if plan.new_lists else league.published
    if published and published >= position.day_start(plan.today):
        published = plan.last_list
    return replace(league, today=plan.today, published=published)
