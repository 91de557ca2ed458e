"""The buttons and forms with which organisers keep the groups of players."""

from bot.chat import actions
from bot.chat.cards.forms import Form, Values
from bot.chat.cards.layout import Card
from bot.chat.cards.lists import group_cards
from bot.chat.cards.preview_cards import preview_card
from bot.chat.plumbing.routing import on_entry, on_press
from bot.club.core import previews
from bot.club.core.actor import Actor
from bot.club.players import groups
from bot.locales import Plural
from bot.store.tables.groups import Basis


@on_press(actions.ShowGroups)
async def show_groups(actor: Actor, pressed: actions.ShowGroups) -> Card:
    return group_cards.overview_card(await groups.overview(actor))


@on_entry(actions.OpenGroup)
async def open_group(actor: Actor, sent: actions.OpenGroup, values: Values) -> Card:
    return group_cards.group_card(await groups.overview(actor), values.id() or 0)


@on_press(actions.EditGroup)
async def edit_group(actor: Actor, pressed: actions.EditGroup) -> Form:
    found = await groups.overview(actor)
    return group_cards.group_form(None if pressed.group is None else found.of(pressed.group).group)


@on_entry(actions.GroupForm)
async def group_form(actor: Actor, sent: actions.GroupForm, values: Values) -> Card:
    actor.require_organiser()
    basis = next((one for one in Basis if one == values.text("basis")), None)
    limits = values.number("least"), values.number("under")
    number = await groups.save(actor, sent.group, values.text("name") or "", basis, *limits)
    return group_cards.group_card(await groups.overview(actor), number)


@on_press(actions.PlacePlayers)
async def place_players(actor: Actor, pressed: actions.PlacePlayers) -> Form:
    return group_cards.players_form((await groups.overview(actor)).of(pressed.group).group, pressed.inside)


@on_entry(actions.PlacePlayersForm)
async def place_players_form(actor: Actor, sent: actions.PlacePlayersForm, values: Values) -> Card:
    names = [line for line in (values.text("names") or "").splitlines() if line.strip()]
    count = await groups.place(actor, sent.group, names, sent.inside)
    outcome = (
        Plural("{n} player was added.", "{n} players were added.", count)
        if sent.inside
        else Plural("{n} player was taken out.", "{n} players were taken out.", count)
    )
    return group_cards.group_card(await groups.overview(actor), sent.group, outcome)


@on_press(actions.DeleteGroup)
async def delete_group(actor: Actor, pressed: actions.DeleteGroup) -> Card:
    return preview_card(await previews.propose(actor, groups.DeleteGroup(pressed.group)))
