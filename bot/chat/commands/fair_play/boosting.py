"""The buttons of an alert about boosting."""

from dataclasses import replace

from bot.chat import actions
from bot.chat.cards.boosting_cards import alert_card
from bot.chat.cards.forms import Values
from bot.chat.cards.layout import Card, Menu, Option, Show
from bot.chat.cards.preview_cards import preview_card
from bot.chat.plumbing.routing import on_entry, on_press
from bot.club.core import previews
from bot.club.core.actor import Actor
from bot.club.games.fair_play import boosting_alerts
from bot.club.games.fair_play.many_games import VoidAlerted
from bot.club.players import roster
from bot.locales import Text
from bot.model.errors import UserError
from bot.model.stored.subjects import BoostingCard


@on_press(actions.ShowBoosting)
async def show_boosting(actor: Actor, pressed: actions.ShowBoosting) -> Card:
    return alert_card(await boosting_alerts.show(actor, pressed.alert))


@on_press(actions.VoidBoosted)
async def void_boosted(actor: Actor, pressed: actions.VoidBoosted) -> Card:
    return replace(preview_card(await previews.propose(actor, VoidAlerted(pressed.alert))), show=Show.ASIDE)


@on_press(actions.CallFine)
async def call_fine(actor: Actor, pressed: actions.CallFine) -> Card:
    await boosting_alerts.call_fine(actor, pressed.alert, pressed.fine)
    card = alert_card(await boosting_alerts.show(actor, pressed.alert))
    return replace(card, show=Show.HERE, subject=BoostingCard(pressed.alert, True))


@on_press(actions.OfferSuspension)
async def offer_suspension(actor: Actor, pressed: actions.OfferSuspension) -> Card:
    view = await boosting_alerts.show(actor, pressed.alert)
    if not view.to_suspend:
        raise UserError("They are all suspended already. `/player suspend undo:True` lifts that.")
    options = [
        Option(one.name, str(one.id), Text("won the games") if one.id in view.alert.winners else None)
        for one in view.to_suspend
    ]
    lines = [
        Text("They can't report games, and no game of theirs can be reported."),
        Text("They leave the leaderboard. `/player suspend undo:True` lifts this."),
    ]
    menu = Menu(Text("Choose the players"), actions.SuspendChosen(pressed.alert), options, many=True)
    return Card(Text("Whom do you want to suspend?"), lines, menus=[menu], show=Show.ASIDE)


@on_entry(actions.SuspendChosen)
async def suspend_chosen(actor: Actor, sent: actions.SuspendChosen, values: Values) -> Card:
    for player in (await boosting_alerts.show(actor, sent.alert)).to_suspend:
        if str(player.id) in values[""]:
            await roster.suspend(actor, f"<@{player.user}>" if player.user else player.name, True, None)
    return alert_card(await boosting_alerts.show(actor, sent.alert))
