"""The buttons of the sign-up card."""

from bot.chat import actions
from bot.chat.cards.forms import Field, Form, Values
from bot.chat.cards.layout import Card
from bot.chat.cards.preview_cards import preview_card
from bot.chat.cards.seasons.ladder_cards import targets_card
from bot.chat.cards.seasons.sign_up_cards import sign_up_card
from bot.chat.plumbing.routing import on_entry, on_press
from bot.club.core import previews
from bot.club.core.actor import Actor
from bot.club.seasons import entry
from bot.club.seasons.teams import pool
from bot.club.seasons.withdrawal import Withdraw
from bot.club.views.season_state import SeasonState
from bot.locales import Text
from bot.model.player import MAX_NAME
from bot.model.seasons.season import Offer, Phase


def _joined_card(actor: Actor, state: SeasonState) -> Card:
    """Only a ladder can be joined while it runs, and from more cards than the sign-up card."""
    return (targets_card if state.season.phase is Phase.RUNNING else sign_up_card)(actor, state)


@on_press(actions.JoinSeason)
async def join(actor: Actor, pressed: actions.JoinSeason) -> Card | Form:
    state = await entry.show(actor, pressed.season)
    found = state.season
    if found.rules.boards > 1:
        return sign_up_card(actor, await pool.join(actor, pressed.season, Offer.ANY_TEAM))
    if found.rules.team_size == 1:
        return _joined_card(actor, await entry.join(actor, pressed.season))
    entry.require_open_to_members(state)
    fields = [
        Field("team", Text("The team's name"), required=False, length=MAX_NAME),
        Field("mates", Text("Your teammates"), "members", length=found.rules.team_size - 1),
    ]
    return Form(Text("Enter a team"), actions.SendTeam(pressed.season), fields)


@on_press(actions.JoinPool)
async def join_pool(actor: Actor, pressed: actions.JoinPool) -> Card:
    return sign_up_card(actor, await pool.join(actor, pressed.season, Offer.SUBSTITUTE))


@on_press(actions.OpenSquadForm)
async def join_as_squad(actor: Actor, pressed: actions.OpenSquadForm) -> Form:
    state = await entry.show(actor, pressed.season)
    entry.require_open_to_members(state)
    boards, hint = state.season.rules.boards, Text("In board order. You are the captain, on board 1.")
    fields = [
        Field("team", Text("The team's name"), length=MAX_NAME),
        Field(
            "mates", Text("Your teammates"), "members", hint=hint, length=2 * boards - 1, fewest=boards - 1
        ),
    ]
    return Form(Text("Enter a team"), actions.SendTeam(pressed.season), fields)


@on_entry(actions.SendTeam)
async def join_form(actor: Actor, sent: actions.SendTeam, values: Values) -> Card:
    people = {f"<@{user}>": person for user, person in actor.mentioned.items()}
    mates = [people[one] for one in values["mates"] if one in people]
    return _joined_card(actor, await entry.join(actor, sent.season, mates, values.text("team")))


@on_press(actions.LeaveSeason)
async def leave(actor: Actor, pressed: actions.LeaveSeason) -> Card:
    state = await entry.show(actor, pressed.season)
    if pool.own(state, actor.user):
        if state.season.phase is not Phase.ENTRY:
            return preview_card(await previews.propose(actor, pool.LeavePool(pressed.season)))
        await previews.at_once(actor, pool.LeavePool(pressed.season))
        return sign_up_card(actor, await entry.show(actor, pressed.season))
    if state.season.phase is Phase.ENTRY:
        return sign_up_card(actor, await entry.leave(actor, pressed.season))
    return preview_card(await previews.propose(actor, Withdraw(pressed.season)))
