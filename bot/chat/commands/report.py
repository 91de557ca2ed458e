"""/report, and the buttons on a game's card."""

from dataclasses import replace
from typing import cast

import discord
from discord import app_commands

from bot.chat import actions
from bot.chat.cards.forms import Field, Form, Values
from bot.chat.cards.game_cards import game_card
from bot.chat.cards.layout import Button, Card, Show, Tone
from bot.chat.plumbing import options, rate_limits, screenshots
from bot.chat.plumbing.members import person
from bot.chat.plumbing.routing import command, on_entry, on_press, suggests
from bot.club.core.actor import MAX_REASON, Actor
from bot.club.games import confirmations, reporting, submitting
from bot.club.games.reported_games import Question
from bot.club.games.reporting import Colour
from bot.club.games.submitting import Filed
from bot.club.online import links
from bot.locales import Text, mark
from bot.model.choices import Choice, Unclear
from bot.model.errors import UserError
from bot.model.player import Person
from bot.results.reading import MAX_NOTE
from bot.sites import GameLink, game_link

OWN_RESULT = Field(
    "result", Text("How did it go for you?"), hint=Text("won, lost, draw, or your score first, like 3-1")
)


def outcome_card(actor: Actor, outcome: Filed | Question) -> Card:
    if isinstance(outcome, Filed):
        return game_card(actor, outcome.view, Show.PUBLIC if outcome.new else Show.PRIVATE)
    buttons = [
        Button(label, actions.Answer(outcome.draft, index)) for index, label in enumerate(outcome.labels)
    ]
    if outcome.about is not None:
        card = game_card(actor, outcome.about, Show.PRIVATE)
        return replace(card, lines=[*card.lines, "", outcome.prompt], buttons=buttons, users=(), call=None)
    buttons = [button._replace(style=discord.ButtonStyle.primary) for button in buttons]
    cancel = Button(Text("Cancel"), actions.Cancel(outcome.draft))
    return Card(None, [outcome.prompt], buttons=[*buttons, cancel], tone=Tone.WAITING)


async def by_address(
    actor: Actor, address: GameLink, opponent: Person | None, league: str | None, more_given: bool
) -> Card:
    rate_limits.take(actor, rate_limits.SITES)
    if more_given:
        raise UserError("The site says how that game was played. Give only its address and the league.")
    return outcome_card(actor, await links.report(actor, address, opponent, league))


async def against(
    actor: Actor,
    opponent: Person,
    result: str,
    colour: str | None = None,
    date: str | None = None,
    league: str | None = None,
) -> Card:
    """Report the actor's game by its result or its address."""
    if address := game_link(result):
        if date or colour:
            option = "date" if date else "colour"
            leave_out = Choice(Text("Go by the site"), None)
            raise Unclear(
                Text("The site says how that game was played, so `{option}` isn't needed.", option=option),
                [leave_out],
                option=option,
            )
        return await by_address(actor, address, opponent, league, more_given=False)
    outcome = await reporting.report(actor, opponent, result, cast(Colour | None, colour), date, league)
    return outcome_card(actor, outcome)


async def _results(actor: Actor, typed: str) -> options.Suggestions:
    words = [str(text) for text in (Text("I won"), Text("I lost"), Text("Draw"))]
    fitting = [word for word in words if typed.strip().casefold() in word.casefold()]
    return [(word, word) for word in fitting or [typed[:100]]]


@suggests(result=_results, date=options.days, league=options.leagues)
@app_commands.choices(
    colour=options.choices({"white": Text("White or home"), "black": Text("Black or away")})
)
@command(
    mark("Report a game that you played"),
    opponent=mark("Who you played. For someone who isn't on Discord, use /record"),
    result=mark("How it went for you: won, lost, draw, your score first (3-1), or the game's address"),
    colour=mark("Your colour, if it matters"),
    date=options.DATE,
    league=options.LEAGUE,
    screenshot=mark("A picture of the result for the game's card, up to 10 MB"),
    note=mark("A remark for the game's card"),
)
async def report(
    actor: Actor,
    opponent: discord.User,
    result: options.Words,
    colour: str | None = None,
    date: options.Name | None = None,
    league: options.Name | None = None,
    screenshot: discord.Attachment | None = None,
    note: app_commands.Range[str, 1, MAX_NOTE] | None = None,
) -> Card:
    actor = await screenshots.with_proof(actor, screenshot, note)
    return await against(actor, person(opponent), result, colour, date, league)


@on_press(actions.Answer)
async def answer(actor: Actor, pressed: actions.Answer) -> Card:
    return outcome_card(actor, await submitting.answer(actor, pressed.draft, pressed.index))


@on_press(actions.Confirm)
async def confirm(actor: Actor, pressed: actions.Confirm) -> Card:
    return game_card(actor, await confirmations.confirm(actor, pressed.game))


@on_press(actions.Withdraw)
async def withdraw(actor: Actor, pressed: actions.Withdraw) -> Card:
    return game_card(actor, await confirmations.withdraw(actor, pressed.game))


@on_press(actions.OpenDisputeForm)
async def dispute(actor: Actor, pressed: actions.OpenDisputeForm) -> Form:
    await confirmations.before_dispute(actor, pressed.game)
    reason = Field(
        "reason",
        Text("What is wrong?"),
        "text",
        hint=Text("Everybody in the channel can read this."),
        length=MAX_REASON,
    )
    hint = Text("Up to 10 MB. It goes on the game's card.")
    fields = [reason, Field("screenshot", Text("Screenshot"), "file", required=False, hint=hint)]
    return Form(
        Text("Dispute game #{number}", number=pressed.game), actions.SendDispute(pressed.game), fields
    )


@on_entry(actions.SendDispute)
async def dispute_form(actor: Actor, sent: actions.SendDispute, values: Values) -> Card:
    actor = await screenshots.with_proof(actor, values.file("screenshot"))
    return game_card(actor, await confirmations.dispute(actor, sent.game, values.text("reason") or "–"))


@on_press(actions.RetractDispute)
async def retract_dispute(actor: Actor, pressed: actions.RetractDispute) -> Card:
    return game_card(actor, await confirmations.retract_dispute(actor, pressed.game))
