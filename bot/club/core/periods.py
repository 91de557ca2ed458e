"""Periods: which one a game is rated in, what is pending, and closing those that have ended."""

from functools import partial
from typing import NamedTuple

from bot.club.core import heavy, ledger
from bot.club.core.actor import Actor
from bot.club.core.edited_record import EditedRecord, players_of
from bot.club.core.ledger import Edit
from bot.model import position
from bot.model.game import Game, Status
from bot.model.league import League
from bot.model.rules import Period, rules_at
from bot.ratings.history import History
from bot.ratings.registry import system_for
from bot.ratings.replay import in_parts, rate_step, replay
from bot.ratings.system import Entry, State, Terms
from bot.ratings.timeline import Cutter, Record, Step, period_end, period_start
from bot.store import Store
from bot.store.threads import compute


class Located(NamedTuple):
    step: Step
    open: bool = False
    alone: bool = True
    """The game is a period of its own."""


async def locate(store: Store, league: League, game: Game) -> Located:
    """The step that rates a game. One that doesn't count yet is taken as if it did."""
    rules, ratable = rules_at(league.rulebook, game.position), game.ratable
    game = game._replace(status=Status.COUNTED)
    record = EditedRecord(store, league.id, (), [game])
    if ratable and rules.period.by_calendar:
        first, last = period_start(league.rulebook, game.position), period_end(league.rulebook, game.position)
        windows, events = record.windows(first, last), set[int]()
    elif ratable and rules.period is Period.EVENT and game.event is not None:
        windows, events = (
            record.windows(position.END, events={game.event}),
            await store.games.open_events(league.id),
        )
    else:
        return Located(Step(game.position, rules, (game,)))
    cutter, closed = Cutter(Record(league.rulebook, (), league.today), events), []
    async for games in windows:
        closed += cutter.take(games)
    steps = cutter.finish()
    step = next(step for step in closed + steps.closed + steps.open if game in step.games)
    return Located(step, any(step is other for other in steps.open), alone=False)


async def rate_again(
    store: Store, league: League, step: Step, terms: Terms | None = None
) -> tuple[dict[int, State], dict[int, Entry]]:
    """The stored states before a step, and what it does to them."""
    players = await compute(len(step.games), lambda: players_of(step.games))
    before = await store.ratings.before(league.id, players, step.position)
    system = system_for(step.rules, await ledger.ages_of(store, Edit(league)))
    states = {player: entry.state for player, entry in before.items()}
    entries = await compute(len(step.games), lambda: rate_step(system, step, dict(states), terms))
    return states, {entry.player: entry for entry in entries}


class Pending(NamedTuple):
    official: float
    state: State


async def pending(store: Store, league: League, plan: ledger.Plan | None = None) -> dict[int, Pending]:
    """Where the open periods would leave those who played in them, also after a planned edit."""
    if not ledger.uses(league, lambda period: period is not Period.GAME):
        return {}
    edit = plan.edit if plan else Edit(league)
    today = plan.today if plan else league.today
    events, first = await ledger.open_events(store, edit), position.END
    if ledger.uses(league, lambda period: period.by_calendar):
        first = period_start(edit.league.rulebook, position.day_start(min(league.today, today)))
    record, cutter = ledger.record_after(store, edit), Cutter(Record(edit.league.rulebook, (), today), events)
    async for games in record.windows(first, events=events):
        cutter.take(games)
    steps, players = cutter.finish().open, record.players_met()
    entries = await store.ratings.before(league.id, players)
    if plan:
        entries = {p: entry for p, entry in entries.items() if p not in plan.before} | plan.after
    states = {player: entry.state for player, entry in entries.items()}
    ages = await ledger.ages_of(store, edit)
    official: dict[int, float] = {}
    for part, size in in_parts(steps, len(states)):
        history = History()
        await compute(size, partial(replay, part, states, ages, history))
        for entry in history:
            official.setdefault(entry.player, entry.before)
    return {player: Pending(rating, states[player]) for player, rating in official.items()}


async def is_closed(store: Store, league: League, game: Game, actor: Actor) -> bool:
    """Whether the game belongs to a period that has ended."""
    period = rules_at(league.rulebook, game.position).period
    if period.by_calendar:
        return period_end(league.rulebook, game.position) < position.day_start(actor.today)
    event = await store.leagues.event(game.event) if period is Period.EVENT else None
    return event is not None and event.last_day is not None


@heavy.when_large
async def close_ended(actor: Actor, league_id: int) -> None:
    """Rate every period that has ended by today, however long the bot was away."""
    async with actor.write() as store:
        league = await store.leagues.get(league_id)
        if league is not None:
            plan = await ledger.change(actor, store, Edit(league))
            if plan.today == league.today:
                await ledger.save_league(actor, store, league)
