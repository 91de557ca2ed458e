"""The sum behind a rating change."""

from dataclasses import dataclass

from bot.club.core import lookup, periods
from bot.club.core.actor import Actor
from bot.club.core.periods import Located
from bot.club.games import game_views
from bot.club.games.game_views import GameView
from bot.model.errors import UserError
from bot.ratings.system import Entry, Term, Terms
from bot.store import Store


@dataclass(frozen=True, slots=True)
class Explanation:
    view: GameView
    located: Located
    sums: list[tuple[Entry, list[Term]]]
    names: dict[int, str]


async def _last_game(store: Store, player: int) -> int:
    for game in await store.games.page(player, None, 50, 0):
        if game.rated:
            return game.number
    raise UserError("There is no rated game to explain yet. Give the number of one as `game`.")


async def explain(actor: Actor, number: int | None, player: str | None) -> Explanation:
    """For a game that is rated with others, this is the sum of its whole period."""
    async with actor.read() as store:
        chosen = (
            (await lookup.player(actor, store, player, former=True)).id if player or number is None else None
        )
        view = await game_views.load(store, number or await _last_game(store, chosen or 0))
        game = view.game
        if not game.ratable:
            raise UserError(
                "Game #{number} changes no rating, so there is no sum to show.", number=game.number
            )
        if player and chosen not in game.players:
            raise UserError("That player wasn't in game #{number}. Leave `player` out.", number=game.number)
        located, terms = await periods.locate(store, view.league, game), Terms()
        _, entries = await periods.rate_again(store, view.league, located.step, terms)
        names = await store.players.names({other for one in located.step.games for other in one.players})
    shown = [one for one in game.players if not player or one == chosen]
    return Explanation(view, located, [(entries[one], terms[one]) for one in shown], names)
