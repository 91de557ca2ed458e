"""The buttons of playoffs and of a one-evening cup."""

from dataclasses import replace

from bot.chat import actions
from bot.chat.cards.drawing import draw
from bot.chat.cards.forms import Values
from bot.chat.cards.layout import Card, Show
from bot.chat.cards.preview_cards import preview_card
from bot.chat.cards.seasons.sign_up_cards import sign_up_card
from bot.chat.plumbing.routing import on_entry, on_press
from bot.club.core import previews
from bot.club.core.actor import Actor
from bot.club.seasons.rulings import Forfeit
from bot.club.seasons.stages import check_in, requalifying
from bot.model.stored.season_subjects import CheckInCard, PlayoffQuestion


@on_press(actions.OpenCheckIn)
async def open_check_in(actor: Actor, pressed: actions.OpenCheckIn) -> Card:
    return sign_up_card(actor, await check_in.begin(actor, pressed.season))


@on_press(actions.CheckIn)
async def check_in_button(actor: Actor, pressed: actions.CheckIn) -> Card:
    await check_in.arrive(actor, pressed.season)
    return replace(await draw(actor, CheckInCard(pressed.season)), show=Show.HERE)


@on_entry(actions.ChooseToCheckIn)
async def check_in_other(actor: Actor, sent: actions.ChooseToCheckIn, values: Values) -> Card:
    await check_in.arrive(actor, sent.season, values.id() or 0)
    return replace(await draw(actor, CheckInCard(sent.season)), show=Show.HERE)


@on_entry(actions.ChooseNoShow)
async def no_show(actor: Actor, sent: actions.ChooseNoShow, values: Values) -> Card:
    actor.require_organiser()
    fixture, _, loser = (values.text() or "0").partition(":")
    preview = await previews.propose(actor, Forfeit(int(fixture), int(loser or 0)))
    return replace(preview_card(preview), show=Show.ASIDE)


@on_press(actions.MendPlayoffs)
async def mend_playoffs(actor: Actor, pressed: actions.MendPlayoffs) -> Card:
    await requalifying.decide(actor, pressed.season, pressed.replay)
    return replace(await draw(actor, PlayoffQuestion(pressed.season)), show=Show.HERE)
