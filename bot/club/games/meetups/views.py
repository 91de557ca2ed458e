"""What a meetup's card shows, and which game was reported for it."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import inf

from bot.club.core import lookup, pair_caps
from bot.club.core.actor import Actor
from bot.club.games.meetups.matching import Matcher
from bot.club.games.series import finding
from bot.club.views.profiles import states_of
from bot.model import position
from bot.model.errors import UserError
from bot.model.game import Game, Sides, Status
from bot.model.league import League
from bot.model.player import Player
from bot.model.result import WIN
from bot.model.stored.subjects import GameCard
from bot.ratings import what_if
from bot.ratings.registry import require_teams
from bot.ratings.system import State
from bot.store import Store
from bot.store.tables.meetups import Meetup, Stage, Waiter

READY_SECONDS = 7 * 24 * 3600
ACTIVE_DAYS = 60


@dataclass(frozen=True, slots=True)
class MeetupView:
    meetup: Meetup
    league: League
    players: dict[int, Player]
    states: dict[int, State]
    expected: float | None = None
    suggested: tuple[int, ...] = ()
    game: int | None = None
    link: str | None = None
    """To the game's card."""
    held: tuple[int, ...] = ()
    """Those in a queue who are in another queue's ready check."""
    next_game: int | None = None
    """When a queue forms a game if nobody comes or goes."""
    series_goes_on: bool = False
    capped: bool = False
    """Its sides have had their rated games of today."""


def _line_up(sides: Sides) -> set[frozenset[int]]:
    return set(map(frozenset, sides))


async def game_of(actor: Actor, store: Store, meetup: Meetup) -> int | None:
    """The game that was reported for it, by its buttons or any other way, and not taken back."""
    if meetup.stage is not Stage.READY:
        return meetup.game
    pressed = await store.games.get(meetup.game) if meetup.game else None
    if pressed is not None and pressed.status is not Status.WITHDRAWN:
        return pressed.number
    line_up, formed = _line_up(meetup.sides), actor.day_at(meetup.expires - READY_SECONDS)
    others = [
        one
        for one in await store.meetups.all()
        if one.id != meetup.id and one.league == meetup.league and _line_up(one.sides) == line_up
    ]
    # Where the same sides were formed again, a later game is the newer meetup's.
    last = min(
        (one.formed_after for one in others if (one.formed_after, one.id) > (meetup.formed_after, meetup.id)),
        default=inf,
    )
    return min(
        (
            game.number
            for game in await store.games.some(await store.meetups.games_since(meetup))
            if (game.league, _line_up(game.sides)) == (meetup.league, line_up)
            and game.status is not Status.WITHDRAWN
            and game.day >= formed
            and game.number <= last
            and all(one.game != game.number for one in others)
        ),
        default=None,
    )


async def series_goes_on(store: Store, meetup: Meetup, first: int) -> bool:
    """Whether `first`, the game that was reported for it, is part of a series that isn't over yet."""
    game = await store.games.get(first) if meetup.stage is Stage.READY else None
    return game is not None and (await finding.place_of(store, game)).goes_on


async def is_unfinished(actor: Actor, store: Store, meetup: Meetup) -> bool:
    """Whether its game has no result yet, or only part of a series."""
    game = await game_of(actor, store, meetup)
    return game is None or await series_goes_on(store, meetup, game)


def _foreseen_sides(meetup: Meetup) -> Sides:
    """Who will play whom, if that is known."""
    two = [*meetup.players, *filter(None, [meetup.invited])]
    return meetup.sides or (tuple((one,) for one in two) if len(two) == 2 else ())


async def _would_be_capped(actor: Actor, store: Store, league: League, sides: Sides) -> bool:
    game = Game(await store.last_id("games") + 1, league.id, position.day_end(actor.today), sides, WIN)
    _, new = await pair_caps.applied(store, league, [], [game.in_series(league.policy.best_of)], position.END)
    return new[0].capped


def eligible(meetup: Meetup, league: League, players: Mapping[int, Player]) -> list[Waiter]:
    """Those who wait and may still play. Nobody may if the league can no longer take the game."""
    try:
        lookup.require_open(league)
        if meetup.size > 2:
            require_teams(league.rules)
    except UserError:
        return []
    barred = {one.id for one in players.values() if one.merged_into or one.suspended or one.retired}
    return [one for one in meetup.waiting if one.player in players and one.player not in barred]


async def outside_checks(store: Store, waiting: Sequence[Waiter]) -> list[Waiter]:
    """A player may wait in several queues, but is in one ready check at a time."""
    held = {player for check in await store.meetups.at(Stage.CHECK) for player in check.players}
    return [one for one in waiting if one.player not in held]


async def matcher_for(actor: Actor, store: Store, meetup: Meetup, waiting: Sequence[Waiter]) -> Matcher:
    league = await lookup.league_by_id(store, meetup.league)
    system, states = await states_of(store, league, (one.player for one in waiting))
    return Matcher(system, states, position.day_end(actor.today), meetup.size)


async def _queue_view(actor: Actor, store: Store, queue: Meetup, league: League) -> MeetupView:
    players = await store.players.some(queue.players)
    waiting = eligible(queue, league, players)
    free = await outside_checks(store, waiting)
    system, states = await states_of(store, league, players)
    matcher = Matcher(system, states, position.day_end(actor.today), queue.size)
    return MeetupView(
        replace(queue, waiting=tuple(waiting)),
        league,
        players,
        states,
        held=tuple(one.player for one in waiting if one not in free),
        next_game=await asyncio.to_thread(matcher.forecast, free, queue.expires),
    )


async def view(actor: Actor, store: Store, meetup: Meetup) -> MeetupView:
    league = await lookup.league_by_id(store, meetup.league)
    if meetup.stage is Stage.QUEUE:
        return await _queue_view(actor, store, meetup, league)
    is_open = meetup.stage is Stage.CHALLENGE and meetup.invited is None
    suggested = await _close_to(actor, store, league, meetup.players[0]) if is_open else ()
    people = [*meetup.players, *suggested, *filter(None, [meetup.invited])]
    system, states = await states_of(store, league, people)
    expected = (
        what_if.expected(system, meetup.sides, states, position.day_end(actor.today))
        if meetup.sides
        else None
    )
    game = await game_of(actor, store, meetup)
    link = next((one.link for one in await store.cards.of(GameCard(game))), None) if game else None
    sides = () if game or meetup.has_ended else _foreseen_sides(meetup)
    return MeetupView(
        meetup,
        league,
        await store.players.some(people),
        states,
        expected,
        suggested,
        game,
        link,
        series_goes_on=game is not None and await series_goes_on(store, meetup, game),
        capped=bool(sides) and await _would_be_capped(actor, store, league, sides),
    )


async def _close_to(actor: Actor, store: Store, league: League, player: int) -> tuple[int, ...]:
    _, states = await states_of(store, league, [player])
    users, since = await store.players.users(), actor.today.toordinal() - ACTIVE_DAYS
    # The leaderboard would leave out those who still play their placement games.
    active = [
        e for e in await store.ratings.standings(league.id) if e.player in users and e.state.last_day >= since
    ]
    closest = sorted(active, key=lambda entry: abs(entry.state.rating - states[player].rating))[:20]
    players = await store.players.some(entry.player for entry in closest)
    barred = {player, *(one.id for one in players.values() if one.suspended or one.retired)}
    return tuple(entry.player for entry in closest if entry.player not in barred)[:3]


async def show(actor: Actor, number: int) -> MeetupView | None:
    async with actor.read() as store:
        meetup = await store.meetups.get(number)
        return None if meetup is None else await view(actor, store, meetup)
