"""Settling an open game by button, answering an opponent's request, and coming back after no-shows."""

from dataclasses import replace

from bot.chat import actions
from bot.chat.cards.drawing import draw
from bot.chat.cards.forms import Values
from bot.chat.cards.layout import Card, Show, Tone
from bot.chat.cards.preview_cards import preview_card
from bot.chat.cards.seasons.settling_cards import ruling_buttons, why_open
from bot.chat.plumbing.routing import on_entry, on_press
from bot.club.core import previews
from bot.club.core.actor import Actor
from bot.club.seasons.rulings import Forfeit
from bot.club.seasons.unattended import contesting, no_shows, waiting
from bot.club.seasons.unattended.waiting import MoreTime
from bot.locales import Text
from bot.model.errors import UserError
from bot.model.stored.season_subjects import RequestCard


@on_entry(actions.ChooseFixtureToSettle)
async def settle_fixture(actor: Actor, sent: actions.ChooseFixtureToSettle, values: Values) -> Card:
    found, fixture = await waiting.for_organiser(actor, values.id() or 0)
    if fixture.id not in found.outlooks:
        raise UserError("This fixture has a result already. `/fixtures` shows what is open.")
    return Card(
        found.state.words.fixture(fixture),
        [why_open(found, fixture, actor.time)],
        buttons=ruling_buttons(found.state, fixture),
        show=Show.ASIDE,
    )


@on_press(actions.ProposeForfeit)
async def give_forfeit(actor: Actor, pressed: actions.ProposeForfeit) -> Card:
    return preview_card(await previews.propose(actor, Forfeit(pressed.fixture, pressed.loser)))


@on_press(actions.ProposeMoreTime)
async def more_time(actor: Actor, pressed: actions.ProposeMoreTime) -> Card:
    return preview_card(await previews.propose(actor, MoreTime(pressed.fixture)))


@on_press(actions.AnswerRequest)
async def answer_request(actor: Actor, pressed: actions.AnswerRequest) -> Card:
    season = await contesting.answer(actor, pressed.request, pressed.agree)
    return replace(await draw(actor, RequestCard(season, pressed.request)), show=Show.HERE)


@on_press(actions.SayBack)
async def say_back(actor: Actor, pressed: actions.SayBack) -> Card:
    state = await no_shows.say_back(actor, pressed.season)
    again = Text("You play in {season} again from its next round.", season=state.season.name)
    return Card(Text("Welcome back"), [again], tone=Tone.GOOD)
