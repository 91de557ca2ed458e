"""The leaderboard's button for the official list."""

from dataclasses import replace

from bot.chat import actions
from bot.chat.cards.layout import Card, Show
from bot.chat.commands.data import export_card
from bot.chat.plumbing.routing import on_press
from bot.club.core.actor import Actor
from bot.club.views.lists import printing


@on_press(actions.PrintList)
async def print_list(actor: Actor, pressed: actions.PrintList) -> Card:
    made = await printing.of_league(actor, pressed.league, pressed.at, pressed.group)
    return replace(await export_card(actor, made), show=Show.ASIDE)
