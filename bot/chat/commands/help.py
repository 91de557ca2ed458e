"""/help, fitted to what this person may do and to what the club plays."""

from bot.chat import actions
from bot.chat.cards.forms import Values
from bot.chat.cards.help_cards import help_card
from bot.chat.cards.layout import Card
from bot.chat.plumbing.routing import command, on_entry
from bot.club.core.actor import Actor
from bot.club.leagues.outline import outline
from bot.locales import mark


@command(mark("What this bot can do for you"))
async def help(actor: Actor) -> Card:
    return help_card(await outline(actor))


@on_entry(actions.ChooseHelpTopic)
async def help_topic(actor: Actor, sent: actions.ChooseHelpTopic, values: Values) -> Card:
    return help_card(await outline(actor), values.text())
