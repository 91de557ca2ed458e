"""The sum behind a rating change."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from bot.club.core import ledger, lookup, periods
from bot.club.core.actor import Actor
from bot.club.core.ledger import Edit
from bot.club.core.periods import Located
from bot.club.core.visitors import Visitor
from bot.club.games import game_views
from bot.club.games.game_views import GameView
from bot.locales import Text
from bot.model.choices import Unclear
from bot.model.errors import UserError
from bot.model.game import Reset
from bot.model.league import League
from bot.ratings.registry import system_for
from bot.ratings.sums import Sum, sums
from bot.ratings.system import Entry, State, System
from bot.ratings.timeline import Step
from bot.store import Store
from bot.store.threads import compute


@dataclass(frozen=True, slots=True)
class Explanation:
    view: GameView
    located: Located
    sums: list[Sum]
    """The sum of the member who asks comes first."""
    names: dict[int, str]
    restarts: dict[int, tuple[Reset, Entry]]
    """What a reset did to those who have not played between it and this game."""
    withheld: bool = False
    """The sums lack every line with a K, because the reader could tell an age from it."""


async def _last_game(store: Store, player: int) -> int:
    for game in await store.games.page(player, None, 50, 0):
        if game.rated:
            return game.number
    raise UserError("There is no rated game to explain yet. Give the number of one as `game`.")


async def _chosen(actor: Actor, store: Store, player: str | int | None) -> int:
    return player if isinstance(player, int) else (await lookup.player(actor, store, player, former=True)).id


async def explain(actor: Actor, number: int | None, player: str | int | None) -> Explanation:
    """For a game that is rated with others, this is the sum of its whole period."""
    async with actor.read() as store:
        chosen = await _chosen(actor, store, player) if player or number is None else None
        view = await game_views.load(store, number or await _last_game(store, chosen or 0))
        game = view.game
        if not game.ratable:
            raise UserError(
                "Game #{number} changes no rating, so there is no sum to show.", number=game.number
            )
        if player and chosen not in game.players:
            question = Text(
                "That player wasn't in game #{number}. Whose sum do you want?", number=game.number
            )
            raise Unclear(question, [view.names[one] for one in game.players], option="player")
        located, asker = (
            await periods.locate(store, view.league, game),
            await store.players.of_user(actor.user),
        )
        start = await _start(store, view.league, located.step)
        names = await store.players.names({other for one in located.step.games for other in one.players})
    shown = [one for one in game.players if not player or one == chosen]
    shown.sort(key=lambda one: asker is None or one != asker.id)
    found = await _sums(start, located.step, shown)
    return Explanation(view, located, [found[one] for one in shown], names, start.restarts)


class _Start(NamedTuple):
    """What a step's sums begin with."""

    system: System
    states: dict[int, State]
    restarts: dict[int, tuple[Reset, Entry]]


async def _start(store: Store, league: League, step: Step) -> _Start:
    everybody = {player for game in step.games for player in game.players}
    before = await store.ratings.before(league.id, everybody, step.position)
    system = system_for(step.rules, await ledger.ages_of(store, Edit(league)))
    reset = league.last_reset(step.position)
    restarts = {
        one: (reset, entry) for one, entry in before.items() if reset and entry.position == reset.position
    }
    return _Start(system, {one: entry.state for one, entry in before.items()}, restarts)


async def _sums(start: _Start, step: Step, players: Collection[int]) -> dict[int, Sum]:
    return await compute(
        len(step.games) + len(players), lambda: sums(start.system, step, start.states, players)
    )


def _without_k(one: Sum) -> Sum:
    """What is left are the gaps and the expected scores."""
    terms = [term for term in one.terms if term.game is not None and term.figure is None and not term.change]
    return Sum(one.entry, terms, [])


async def for_visitors(visitor: Visitor, numbers: Iterable[int]) -> list[tuple[GameView, Explanation | None]]:
    """Those of the games that count, each with its sums if it is rated. A period is worked out once for all.

    Where an age can decide a K, nobody's K is shown. Leaving out only the juniors' would point at them.
    """
    found: dict[int, Explanation] = {}
    async with visitor.read() as store:
        views = await game_views.several(store, numbers)
        for view in views:
            if not view.game.rated or view.game.number in found:
                continue
            located = await periods.locate(store, view.league, view.game)
            together = {game.number for game in located.step.games}
            fellows = [one for one in views if one.game.number in together]
            start = await _start(store, view.league, located.step)
            worked = await _sums(
                start, located.step, {player for one in fellows for player in one.game.players}
            )
            withheld = start.system.by_age and bool(
                await store.players.birth_years() or await store.players.age_bands()
            )
            for one in fellows:
                own = [
                    _without_k(worked[player]) if withheld else worked[player] for player in one.game.players
                ]
                found[one.game.number] = Explanation(one, located, own, one.names, start.restarts, withheld)
    return [(view, found.get(view.game.number)) for view in views]
