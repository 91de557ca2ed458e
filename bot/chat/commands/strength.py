"""/strength: how strong the moves of chess games were."""

from dataclasses import replace

import discord

from bot.chat import actions
from bot.chat.cards import strength_cards
from bot.chat.cards.forms import Field, Form, Values
from bot.chat.cards.layout import Card, Show
from bot.chat.cards.preview_cards import preview_card
from bot.chat.plumbing import options, rate_limits
from bot.chat.plumbing.routing import command, on_entry, on_press, suggests
from bot.club.core.actor import Actor
from bot.club.strength import analysing, findings, start_ratings
from bot.club.strength.findings import Performer
from bot.club.strength.sources import File
from bot.locales import Text, mark


@suggests(player=options.players)
@command(
    mark("Estimate a chess player's strength from their moves"),
    None,
    None,
    True,
    game=mark("The address of a finished game on Lichess or Chess.com"),
    file=mark("Or a PGN file with up to 10 games"),
    player=mark("Or a linked player's last games. Yours, if you give nothing"),
)
async def strength(
    actor: Actor,
    game: options.Words | None = None,
    file: discord.Attachment | None = None,
    player: options.Name | None = None,
) -> Card:
    upload = File(file.size, file.read) if file else None
    outcome = await analysing.analyse(
        actor, game, upload, player, lambda: rate_limits.take(actor, rate_limits.ANALYSES)
    )
    if outcome is None:
        return strength_cards.how_to_start()
    return await strength_cards.outcome_card(
        actor, outcome, await start_ratings.candidates(actor, outcome.found)
    )


@on_entry(actions.ChooseAnalysedGame)
async def open_game(actor: Actor, chosen: actions.ChooseAnalysedGame, values: Values) -> Card:
    card = await strength_cards.game_card(actor, await findings.game(actor, chosen.draft, values.id()))
    return replace(card, show=Show.ASIDE)


async def _preview(actor: Actor, who: Performer, name: str | None = None) -> Card:
    """The analysis stays beside the preview, since it may have another newcomer."""
    return replace(preview_card(await start_ratings.propose(actor, who, name)), show=Show.ASIDE)


async def _take(actor: Actor, draft: int, index: int) -> Card | Form:
    who = await start_ratings.performer(actor, draft, index)
    if who.player is not None:
        return await _preview(actor, who)
    hint = Text("The name in this club. If they have none yet, use /player add first.")
    field = Field("player", Text("Which player is {name}?", name=who.name), hint=hint)
    return Form(Text("Take as a start rating"), actions.NameEstimated(draft, index), [field])


@on_press(actions.TakeEstimate)
async def take(actor: Actor, pressed: actions.TakeEstimate) -> Card | Form:
    return await _take(actor, pressed.draft, pressed.index)


@on_entry(actions.ChooseEstimate)
async def choose(actor: Actor, chosen: actions.ChooseEstimate, values: Values) -> Card | Form:
    actor.require_organiser()
    return await _take(actor, chosen.draft, values.id() or 0)


@on_entry(actions.NameEstimated)
async def named(actor: Actor, sent: actions.NameEstimated, values: Values) -> Card:
    who = await start_ratings.performer(actor, sent.draft, sent.index)
    return await _preview(actor, who, values.text("player"))
