"""Reporting without a command: a rematch from a game's card, and a game from a member's menu."""

from typing import cast

import discord

from bot.chat import actions
from bot.chat.cards.forms import Field, Form, Values
from bot.chat.cards.layout import Card, Option
from bot.chat.commands.report import OWN_RESULT, against, outcome_card
from bot.chat.plumbing.routing import menu, on_entry, on_press
from bot.club.core.actor import Actor
from bot.club.games import rematches
from bot.club.games.rematches import Rematch
from bot.club.games.reporting import Colour
from bot.club.transfer import club_night
from bot.club.words.seats import seats_in
from bot.locales import Joined, Text, mark
from bot.model.errors import UserError
from bot.results.spelling import MAX_LINE


def _places_field(rematch: Rematch) -> Field:
    """The places of the game before, to be put in their new order."""
    game, names = rematch.after.game, rematch.after.names
    ranked = sorted(zip(game.result.places, game.sides, strict=True))
    before = "\n".join(f"{place}. {' & '.join(names[one] for one in side)}" for place, side in ranked)
    hint = Text("These are the last game's places. Change them to this game's.")
    return Field("result", Text("Places"), "text", before, hint=hint, length=MAX_LINE)


def _colour_fields(rematch: Rematch) -> list[Field]:
    seats = seats_in(rematch.after.league)
    if seats is None:
        return []
    options = [Option(seats.first, "white"), Option(seats.second, "black")]
    return [Field("colour", Text("Your side"), "choice", rematch.colour, False, options=options)]


@on_press(actions.OpenRematchForm)
async def rematch_form(actor: Actor, pressed: actions.OpenRematchForm) -> Form:
    rematch = await rematches.after(actor, pressed.game)
    sides, sent = rematch.after.game.sides, actions.SendRematch(pressed.game)
    if len(sides) > 2:
        return Form(Text("Report a rematch"), sent, [_places_field(rematch)])
    opponents = Joined(" & ", *(rematch.after.names[one] for one in sides[1 - rematch.own]))
    return Form(Text("Again against {name}", name=opponents), sent, [OWN_RESULT, *_colour_fields(rematch)])


@on_entry(actions.SendRematch)
async def report_rematch(actor: Actor, sent: actions.SendRematch, values: Values) -> Card:
    result, colour = (
        " ".join((values.text("result") or "").split()),
        cast(Colour | None, values.text("colour")),
    )
    return outcome_card(actor, await rematches.report(actor, sent.game, result, colour))


@menu(mark("Report a game"))
async def report_menu(actor: Actor, member: discord.User) -> Form:
    """On the member's own entry or a bot's, the opponent is still to be chosen."""
    opponent = None if member.bot or member.id == actor.user else member.id
    fields = [Field("opponent", Text("Your opponent"), "members", opponent, length=1), OWN_RESULT]
    _, leagues = await club_night.league_for(actor, None)
    if leagues:
        options = [Option(league.name, league.name) for league in leagues]
        fields.append(Field("league", Text("League"), "choice", leagues[0].name, options=options))
    return Form(Text("Report a game"), actions.SendOwnGame(), fields)


@on_entry(actions.SendOwnGame)
async def report_from_menu(actor: Actor, sent: actions.SendOwnGame, values: Values) -> Card:
    chosen = values.text("opponent")
    opponent = next((one for user, one in actor.mentioned.items() if chosen == f"<@{user}>"), None)
    if opponent is None:
        raise UserError("That opponent isn't in this server. For a guest, use `/record`.")
    return await against(actor, opponent, values.text("result") or "", league=values.text("league"))
