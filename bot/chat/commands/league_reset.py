"""/league reset, and the archive of final boards."""

from discord import app_commands

from bot.chat import actions
from bot.chat.cards.board_cards import board_card
from bot.chat.cards.forms import Values
from bot.chat.cards.layout import Card, Show
from bot.chat.cards.preview_cards import preview_card
from bot.chat.commands.league import league_group
from bot.chat.plumbing import options
from bot.chat.plumbing.routing import command, on_entry, on_press, suggests
from bot.club.core.actor import Actor
from bot.club.leagues.resets import proposals
from bot.club.views import past_rankings
from bot.locales import mark
from bot.model.game import Carry
from bot.model.league import CARRIES, REPEATS, Repeat


@suggests(league=options.leagues)
@app_commands.choices(
    ratings=options.choices({one.value: label for one, label in CARRIES.items()}),
    repeat=options.choices({one.value: label for one, label in REPEATS.items()}),
)
@command(
    mark("End the running ranking and archive it"),
    league_group,
    name=mark("What to call the ranking that ends"),
    ratings=mark("What becomes of the ratings"),
    repeat=mark("How often the ranking ends by itself"),
    undo=mark("Take back the latest reset"),
    league=options.LEAGUE,
)
async def reset(
    actor: Actor,
    name: options.Name | None = None,
    ratings: str | None = None,
    repeat: str | None = None,
    undo: bool = False,
    league: options.Name | None = None,
) -> Card:
    carry, every = Carry(ratings) if ratings else None, Repeat(repeat) if repeat else None
    return preview_card(await proposals.propose(actor, league, name, carry, every, undo))


@on_entry(actions.ChooseRanking)
async def past_ranking(actor: Actor, sent: actions.ChooseRanking, values: Values) -> Card:
    return board_card(await past_rankings.final_board(actor, sent.league, values.id() or 0), Show.PRIVATE)


@on_press(actions.ViewFinal)
async def view_final(actor: Actor, pressed: actions.ViewFinal) -> Card:
    board = await past_rankings.final_board(actor, pressed.league, pressed.reset, pressed.page)
    return board_card(board, Show.PRIVATE, pressed.records)
