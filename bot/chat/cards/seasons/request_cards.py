"""The cards of what a player asks the organisers for in a season."""

from dataclasses import replace
from datetime import timedelta

from bot.chat import actions
from bot.chat.cards.drawing import adopts, draws
from bot.chat.cards.layout import Button, Card, Show, Tone, danger, primary
from bot.chat.cards.seasons.season_cards import channels_of
from bot.chat.cards.seasons.time_cards import reported_words
from bot.club.core.actor import Actor
from bot.club.seasons import requests
from bot.club.seasons.unattended import contesting
from bot.club.views.outlooks import CAUSES
from bot.club.views.season_state import SeasonState
from bot.locales import Joined, Layout, Moment, Text
from bot.model.seasons.season import Outcome, Request, Wish
from bot.model.stored.season_subjects import (
    RequestCard,
)
from bot.seasons.overdue import Outlook

_TAKE_BACK = Text("Take my request back")


def own_words(state: SeasonState, request: Request) -> Text:
    """The request as its asker reads it, under the fixture that it is about."""
    title = state.words.round_title(request.round)
    return {
        Wish.POSTPONE: Text("You asked to postpone this game."),
        Wish.FORFEIT: Text("You claimed a forfeit win."),
        Wish.BYE: Text("{round}: you asked for a half-point bye.", round=title),
    }[request.wish]


def take_back_button(state: SeasonState, request: Request) -> Button:
    """It says which request it means, for a card that shows several."""
    labels = {
        Wish.POSTPONE: Text("Take the postponement request back"),
        Wish.FORFEIT: Text("Take the forfeit claim back"),
        Wish.BYE: Text("Take the bye request in {season} back", season=state.season.name),
    }
    return Button(labels[request.wish], actions.TakeRequestBack(request.id))


def silence_words(state: SeasonState, request: Request, outlook: Outlook | None) -> Text | None:
    """Says when the request is granted, if the opponent's silence can do that."""
    if outlook is None or outlook.request is None or request.opponent is None:
        return None
    if outlook.request.wish is not request.wish:
        return Text("The request to postpone this game is answered first.")
    name = requests.name_of(state, request, request.opponent)
    return Text("It is granted on {when}, unless {name} contests it.", name=name, when=Moment(outlook.due))


def answer_buttons(request: Request) -> list[Button]:
    agree = Text("Agree to postpone") if request.wish is Wish.POSTPONE else Text("Give up the game")
    return [
        danger(Text("Contest"), actions.AnswerRequest(request.id, agree=False)),
        Button(agree, actions.AnswerRequest(request.id, agree=True)),
    ]


async def request_card(actor: Actor, state: SeasonState, request: Request, to_decide: bool = False) -> Card:
    """A request with its buttons, or with its outcome. With `to_decide`, the buttons are an organiser's in any case."""
    footer = Layout("{name}", name=state.season.name)
    asked, fixture = requests.request_words(state, request), requests.fixture_of(state, request)
    card = Card(None, [asked], footer, tone=Tone.MUTED, subject=RequestCard(request.season, request.id))
    if outcome := requests.outcome_words(state, request):
        return replace(
            card, title=outcome, tone=Tone.GOOD if request.outcome is Outcome.GRANTED else Tone.MUTED
        )
    take_back = Button(_TAKE_BACK, actions.TakeRequestBack(request.id))
    if fixture and not requests.is_current(state, request):
        lapses = Text("The request lapses if that game counts.")
        return replace(card, lines=[asked, reported_words(state, fixture), lapses], buttons=[take_back])
    changes = []
    if fixture and request.wish is Wish.POSTPONE:
        # An overdue game is postponed from today, and a time that has passed needs no calling off.
        midnight = actor.time_at(actor.today + timedelta(days=1))
        changes = [max(midnight, fixture.deadline), fixture.agreed or 0]
    outlook = await contesting.outlook_of(actor, state, request)
    silence = silence_words(state, request, outlook)
    why = Joined(" ", CAUSES[outlook.cause], Text("An organiser decides.")) if outlook else None
    decisions = [
        primary(Text("Grant"), actions.DecideRequest(request.id, grant=True)),
        danger(Text("Refuse"), actions.DecideRequest(request.id, grant=False)),
    ]
    return replace(
        card,
        lines=[asked, *requests.grant_lines(actor, state, request), silence or why],
        buttons=[*(answer_buttons(request) if silence and not to_decide else decisions), take_back],
        tone=Tone.WAITING,
        homes=channels_of(actor, state) if silence else (),
        holds_until=min((moment for moment in changes if moment > actor.time), default=None),
    )


@draws(RequestCard)
async def _request(actor: Actor, subject: RequestCard) -> Card:
    return await request_card(actor, *await requests.show(actor, subject.request))


@adopts(actions.DecideRequest)
async def _request_of_button(actor: Actor, action: actions.DecideRequest) -> RequestCard:
    return RequestCard(await requests.season_of(actor, action.request), action.request)


async def asked_card(actor: Actor, state: SeasonState, request: Request) -> Card:
    """The answer to the player who has just asked."""
    silence = silence_words(state, request, await contesting.outlook_of(actor, state, request))
    return Card(
        None,
        [
            Text("Your opponent has been asked.")
            if silence
            else Text("The organisers have been asked. You will hear what they decide."),
            "",
            requests.request_words(state, request),
            *requests.grant_lines(actor, state, request),
            silence,
        ],
        buttons=[Button(_TAKE_BACK, actions.TakeRequestBack(request.id))],
        show=Show.ASIDE,
    )
