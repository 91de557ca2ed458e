"""The sum behind a rating change."""

from dataclasses import dataclass

from bot.club.core import ledger, lookup, periods
from bot.club.core.actor import Actor
from bot.club.core.ledger import Edit
from bot.club.core.periods import Located
from bot.club.games import game_views
from bot.club.games.game_views import GameView
from bot.locales import Text
from bot.model.choices import Unclear
from bot.model.errors import UserError
from bot.model.game import Reset
from bot.ratings.registry import system_for
from bot.ratings.sums import Sum, sums
from bot.ratings.system import Entry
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
        located = await periods.locate(store, view.league, game)
        step, asker = located.step, await store.players.of_user(actor.user)
        everybody = {other for one in step.games for other in one.players}
        before = await store.ratings.before(view.league.id, everybody, step.position)
        system = system_for(step.rules, await ledger.ages_of(store, Edit(view.league)))
        names = await store.players.names(everybody)
    shown = [one for one in game.players if not player or one == chosen]
    shown.sort(key=lambda one: asker is None or one != asker.id)
    states = {one: entry.state for one, entry in before.items()}
    found = await compute(len(step.games) + len(shown), lambda: sums(system, step, states, shown))
    reset = view.league.last_reset(step.position)
    restarts = {
        one: (reset, entry) for one, entry in before.items() if reset and entry.position == reset.position
    }
    return Explanation(view, located, [found[one] for one in shown], names, restarts)
