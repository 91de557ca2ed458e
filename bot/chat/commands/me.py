"""/me: what a member decides about themselves."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.chat import actions
from bot.chat.cards.claim_cards import claim_card, own_claim_card
from bot.chat.cards.drawing import GONE
from bot.chat.cards.layout import Button, Card, Show, Tone
from bot.chat.cards.preview_cards import preview_card
from bot.chat.cards.recognition_cards import alert_card, who_card
from bot.chat.commands.data import export_card
from bot.chat.jobs.posting import to_organisers
from bot.chat.jobs.registry import does
from bot.chat.plumbing import options
from bot.chat.plumbing.routing import command, group, on_press, suggests
from bot.club.core import previews
from bot.club.core.actor import Actor
from bot.club.players import claims, identities, privacy, recognised, short_names
from bot.locales import Plural, Strong, Text, mark
from bot.model.player import Notify
from bot.model.stored import jobs
from bot.model.stored.job import Job

me_group = group("me", mark("Your name, accounts, reminders and data"))


@suggests(name=options.players)
@command(
    mark("Say that a name on the leaderboard is you"),
    me_group,
    name=mark("The name that your games are under"),
)
async def claim(actor: Actor, name: options.Name) -> Card:
    if view := await recognised.answer_by_claim(actor, name):
        return replace(who_card(view, Show.PRIVATE), users=())
    return own_claim_card(*await claims.make(actor, name))


async def _who_now(actor: Actor, user: int) -> Card:
    view = await recognised.show(actor, user)
    return who_card(view, Show.HERE) if view else GONE


@on_press(actions.SayThatsMe)
async def say_thats_me(actor: Actor, pressed: actions.SayThatsMe) -> Card:
    if claimed := await recognised.say_yes(actor, pressed.user, pressed.player):
        return own_claim_card(claimed)
    return await _who_now(actor, pressed.user)


@on_press(actions.SayNotMe)
async def say_not_me(actor: Actor, pressed: actions.SayNotMe) -> Card:
    await recognised.say_no(actor, pressed.user)
    return await _who_now(actor, pressed.user)


@on_press(actions.VouchForLink)
async def vouch_for_link(actor: Actor, pressed: actions.VouchForLink) -> Card:
    await recognised.vouch(actor, pressed.user)
    view = await recognised.show(actor, pressed.user)
    return alert_card(view, Show.HERE) if view else GONE


@on_press(actions.ProposeParting)
async def propose_parting(actor: Actor, pressed: actions.ProposeParting) -> Card:
    return preview_card(await recognised.part(actor, pressed.user))


@on_press(actions.TakeClaimBack)
async def take_claim_back(actor: Actor, pressed: actions.TakeClaimBack) -> Card:
    player = await claims.take_back(actor, pressed.player, pressed.instead)
    if pressed.instead is not None:
        return own_claim_card(player)
    return Card(None, [Text("You took back your claim to {name}.", name=player.name)], tone=Tone.MUTED)


@on_press(actions.ApproveClaim)
async def approve_claim(actor: Actor, pressed: actions.ApproveClaim) -> Card:
    return preview_card(await identities.approve(actor, pressed.user, pressed.player))


@on_press(actions.RefuseClaim)
async def refuse_claim(actor: Actor, pressed: actions.RefuseClaim) -> Card:
    return claim_card(await claims.refuse(actor, pressed.user, pressed.player), Show.HERE)


_NOTIFY = {
    Notify.PING: Text("A ping in the channel"),
    Notify.DM: Text("A direct message, or a ping if that is closed"),
    Notify.OFF: Text("No reminders"),
}


@app_commands.choices(how=options.choices({how.value: label for how, label in _NOTIFY.items()}))
@command(
    mark("Choose how I remind you, and how the website names you"),
    me_group,
    how=mark("How I remind you of open reports and deadlines"),
)
async def notify(actor: Actor, how: str | None = None) -> Card:
    chosen = await privacy.set_notify(actor, Notify(how) if how else None)
    return await _settings(actor, chosen)


async def _settings(actor: Actor, chosen: Notify) -> Card:
    buttons = [
        Button(Text("A direct message") if how is Notify.DM else _NOTIFY[how], actions.SetReminders(index))
        for index, how in enumerate(_NOTIFY)
        if how is not chosen
    ]
    about = (
        Text("I remind you of reports that wait for you, and of deadlines.")
        if chosen is not Notify.OFF
        else None
    )
    short = await short_names.own_wish(actor)
    label = Text("Show my full name") if short else Text("Shorten my name")
    shown = (
        Text("If the club has a website, it shortens your name.")
        if short
        else Text("If the club has a website, it shows your full name.")
    )
    heading = Text("Your name on the web")
    return Card(
        Text("Your reminders"),
        [Text("Now: {choice}", choice=_NOTIFY[chosen]), about, "", Strong(heading), shown],
        buttons=[*buttons, Button(label, actions.ShortenOwnName(not short))],
    )


@on_press(actions.ShortenOwnName)
async def shorten_own_name(actor: Actor, pressed: actions.ShortenOwnName) -> Card:
    return await _settings(actor, (await short_names.set_own(actor, pressed.short)).notify)


@on_press(actions.SetReminders)
async def set_reminders(actor: Actor, pressed: actions.SetReminders) -> Card:
    return await _settings(actor, await privacy.set_notify(actor, list(_NOTIFY)[pressed.how % len(_NOTIFY)]))


@command(mark("Get a copy of what this club stores about you"), me_group)
async def export(actor: Actor) -> Card:
    card = await export_card(actor, await privacy.own_data(actor))
    holds = Text("It holds your names, linked accounts, games and ratings, and what you did here.")
    return replace(card, lines=[*card.lines, holds])


@command(mark("Erase your name and account from this club"), me_group)
async def forget(actor: Actor) -> Card:
    return preview_card(await previews.propose(actor, privacy.Forget()))


@does(jobs.AlertAboutLeaver)
async def _player_left(client: discord.Client, actor: Actor, job: Job[jobs.AlertAboutLeaver]) -> None:
    player, games = await privacy.departure(actor, job.work.placeholder)
    lines = [
        Plural(
            "{n} game stays under the name {name}.",
            "{n} games stay under the name {name}.",
            games,
            name=player.name,
        ),
        Text("`/history` shows the games, and `/player suspend` still works with that name for 30 days."),
    ]
    card = Card(Text("A player had themselves forgotten"), lines)
    await to_organisers(
        client,
        actor,
        job,
        card,
        actor.club.results_channel,
        job.work.channel,
        call=Text("For your information."),
    )


@does(jobs.DropTrace)
async def _drop_trace(client: discord.Client, actor: Actor, job: Job[jobs.DropTrace]) -> None:
    await privacy.drop_trace(actor, job.work.placeholder)
