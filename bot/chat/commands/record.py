"""/record: one game in words, or a whole club night from a form or a message."""

from dataclasses import replace
from datetime import date as Day

import discord

from bot.chat import actions
from bot.chat.cards.forms import Field, Form, Values
from bot.chat.cards.layout import Button, Card, Menu, Option
from bot.chat.cards.preview_cards import controls, preview_card
from bot.chat.commands.report import by_address, outcome_card
from bot.chat.plumbing import options, screenshots
from bot.chat.plumbing.members import mentioned_in, person
from bot.chat.plumbing.routing import command, menu, on_entry, on_press, suggests
from bot.club.core import drafts, previews
from bot.club.core.actor import Actor
from bot.club.core.previews import Preview
from bot.club.games import reporting
from bot.club.transfer import club_night
from bot.club.transfer.club_night import ClubNight
from bot.club.transfer.imports import Import
from bot.locales import Text, mark
from bot.model.errors import UserError
from bot.model.league import League
from bot.results import parse_day
from bot.sites import game_link


def _list_field(text: str | None = None) -> Field:
    hint = Text("Anna - Ben 1-0. A line with a date above them dates the games.")
    return Field("games", Text("A game a line"), "text", text, hint=hint, length=4000)


def _form(league: int | None, leagues: list[League], day: Day) -> Form:
    fields = [_list_field()]
    if leagues:
        fields.append(
            Field(
                "league",
                Text("League"),
                "choice",
                str(leagues[0].id),
                options=[Option(one.name, str(one.id)) for one in leagues],
            )
        )
    return Form(Text("Record a club night"), actions.SendList(league, day.toordinal()), fields)


@controls(ClubNight)
def _night_controls(preview: Preview) -> tuple[list[Button], list[Menu]]:
    return [Button(Text("Edit"), actions.OpenListEditor(preview.draft))], []


@suggests(date=options.days, league=options.leagues)
@command(
    mark("Record a game between any players or teams, or a whole club night"),
    games=mark("In words: Anna - Ben 1-0, or @a @b beat @c @d 3:1. Leave it out for a form"),
    date=options.DATE,
    league=options.LEAGUE,
    neutral=mark("The first side had no home ground or first move"),
    weight=options.WEIGHT,
)
async def record(
    actor: Actor,
    games: options.Words | None = None,
    date: options.Name | None = None,
    league: options.Name | None = None,
    neutral: bool = False,
    weight: options.Weight | None = None,
    *,
    screenshot: discord.Attachment | None = None,
) -> Card | Form:
    if games is not None and "\n" not in games:
        actor = await screenshots.with_proof(actor, screenshot)
    if games is not None and (address := game_link(games)):
        return await by_address(
            actor, address, None, league, more_given=bool(date or neutral or weight is not None)
        )
    if games is not None and "\n" not in games:
        return outcome_card(actor, await reporting.record(actor, games, date, league, neutral, weight))
    chosen, leagues = await club_night.league_for(actor, league)
    day = parse_day(date, actor.today) if date else actor.typed_on
    if games is None:
        return _form(chosen, leagues, day)
    return await night_form(actor, actions.SendList(chosen, day.toordinal()), Values(games=[games]))


@menu(mark("Record games"))
async def record_message(actor: Actor, message: discord.Message) -> Card:
    # The message may have been meant for the bot, which was offline.
    text = message.content.replace(message.guild.me.mention, "").strip() if message.guild else ""
    if not text or message.guild is None:
        raise UserError("That message has no text. Choose one that lists games.")
    chosen, _ = await club_night.league_for(actor, None)
    people = tuple((await mentioned_in(message.guild, [text])).values())
    day = message.created_at.astimezone(actor.club.zone).date()
    night = ClubNight(text, chosen, min(day, actor.today), people, person(message.author))
    return preview_card(await previews.propose(actor, night))


@on_entry(actions.SendList)
async def night_form(actor: Actor, sent: actions.SendList, values: Values) -> Card:
    people = tuple(actor.mentioned.values())
    chosen, played = values.id("league") or sent.league, Day.fromordinal(sent.day)
    night = ClubNight(values["games"][0], chosen, played, people, actor.person, dated=played != actor.today)
    return preview_card(await previews.propose(actor, night))


@on_entry(actions.ChooseRematches)
async def add_rematches(actor: Actor, sent: actions.ChooseRematches, values: Values) -> Card:
    wanted = await previews.waiting(actor, sent.draft, previews.Proposal)
    if not isinstance(wanted, ClubNight | Import):
        raise UserError(drafts.EXPIRED)
    chosen = (*wanted.rematch_of, *map(int, values[""]))
    return preview_card(await previews.propose(actor, replace(wanted, rematch_of=chosen), sent.draft))


@on_press(actions.OpenListEditor)
async def night_edit(actor: Actor, pressed: actions.OpenListEditor) -> Form:
    field = _list_field((await previews.waiting(actor, pressed.draft, ClubNight)).text)
    return Form(Text("Record a club night"), actions.SendEditedList(pressed.draft), [field])


@on_entry(actions.SendEditedList)
async def night_edit_form(actor: Actor, sent: actions.SendEditedList, values: Values) -> Card:
    people = tuple(actor.mentioned.values())
    night = replace(
        await previews.waiting(actor, sent.draft, ClubNight),
        text=values["games"][0],
        people=people,
        readings={},
        skip=False,
    )
    return preview_card(await previews.propose(actor, night, sent.draft))
