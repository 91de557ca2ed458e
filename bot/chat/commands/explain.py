"""/explain shows how a rating change was worked out."""

from bot.chat import actions
from bot.chat.cards.forms import Values
from bot.chat.cards.layout import Card
from bot.chat.cards.sum_cards import sum_card
from bot.chat.plumbing import options
from bot.chat.plumbing.routing import command, on_entry, suggests
from bot.club.core import heavy
from bot.club.core.actor import Actor
from bot.club.games import explain as explaining
from bot.locales import mark


@suggests(game=options.games, player=options.players)
@command(
    mark("Show the sum behind a rating change"),
    game=mark("The game's number. Your last game, if left out"),
    player=mark("Only this player's sum"),
)
async def explain(
    actor: Actor, game: options.Number | None = None, player: options.Name | None = None
) -> Card:
    return await _card(actor, game, player)


@on_entry(actions.ChooseSum)
async def other_sum(actor: Actor, sent: actions.ChooseSum, values: Values) -> Card:
    return await _card(actor, sent.game, values.id())


@heavy.when_large
async def _card(actor: Actor, game: int | None, player: str | int | None) -> Card:
    """An explanation holds a whole period's games, so a worker draws the card too."""
    return sum_card(await explaining.explain(actor, game, player), actor.organiser)
