"""The card of a challenge, a queue or two teams, which ends in the buttons for the result."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta

import discord

from bot.chat import actions
from bot.chat.cards.drawing import draws
from bot.chat.cards.layout import Button, Card, Show, Tone, primary, to_ping
from bot.club.core.actor import Actor
from bot.club.games.meetups import views
from bot.club.games.meetups.views import MeetupView
from bot.club.words import figures
from bot.club.words.one_line import OneLine
from bot.locales import Joined, Layout, Markup, Moment, Plural, Strong, Text
from bot.model.errors import UserError
from bot.model.subjects import MeetupCard
from bot.ratings.registry import check_sides
from bot.store.tables.meetups import Stage

_AGAIN = Text("Start again with `/challenge`, `/queue` or `/teams`.")


def _rated(view: MeetupView, player: int) -> Text:
    rating = figures.rating(view.states[player].rating, view.league.rules)
    return Layout("{name} ({rating})", name=view.players[player].name, rating=rating)


def _rows(view: MeetupView, rows: Iterable[Text]) -> list[Text]:
    names = [player.name for player in view.players.values()]
    return [OneLine(row, names) for row in rows]


def _challenge(view: MeetupView) -> Card:
    meetup, me = view.meetup, _rated(view, view.meetup.players[0])
    buttons = [
        primary(Text("Accept"), actions.AcceptChallenge(meetup.id)),
        Button(Text("Call off"), actions.DeclineChallenge(meetup.id)),
    ]
    ends = Text("Ends {when}.", when=Moment(meetup.expires, "R"))
    if meetup.invited is None:
        names = [_rated(view, player) for player in view.suggested]
        close = Text("Close in rating: {names}", names=names) if names else None
        return Card(Text("{name} is looking for a game", name=me), [close, ends], buttons=buttons)
    invited = view.players[meetup.invited]
    title = Text("{name} challenges {other}", name=me, other=_rated(view, invited.id))
    return Card(title, [ends], buttons=buttons, users=to_ping([invited]))


def _queue(view: MeetupView) -> Card:
    meetup = view.meetup
    rows = [
        Text("{name}, leaves {when}", name=_rated(view, player), when=Moment(until, "R"))
        for player, until in meetup.waiting
    ]
    lines = _rows(view, rows)
    missing = meetup.size - len(meetup.waiting)
    lines.append(
        Plural(
            "The game forms when {n} more player joins.",
            "The game forms when {n} more players join.",
            missing,
        )
    )
    buttons = [
        primary(Text("Join"), actions.JoinQueue(meetup.id)),
        Button(Text("Leave"), actions.LeaveQueue(meetup.id)),
    ]
    return Card(
        Text("Queue: {count} of {size}", count=len(meetup.waiting), size=meetup.size), lines, buttons=buttons
    )


def _game(view: MeetupView) -> Card:
    meetup = view.meetup
    alone = len(meetup.players) == 2
    names = [
        view.players[side[0]].name if alone else Text("Team {number}", number=n)
        for n, side in enumerate(meetup.sides, 1)
    ]
    lineup = [
        line
        for name, side in zip(names, meetup.sides, strict=True)
        for line in (None if alone else Strong(name), *_rows(view, (_rated(view, one) for one in side)))
    ]
    percent = round(100 * (view.expected or 0))
    expected = Text("Expected score of {name}: {percent}%", name=names[0], percent=percent)
    title = Text("{first} against {second}", first=names[0], second=names[1])
    call_off = Button(Text("Call off"), actions.CallOff(meetup.id))
    try:
        check_sides(view.league.rules, meetup.sides)
    except UserError as unratable:
        # The league has changed its system since the sides were formed.
        return Card(title, [*lineup, "", unratable.text], buttons=[call_off], tone=Tone.BAD)
    labels = [Text("{name} won", name=names[0]), Text("Draw"), Text("{name} won", name=names[1])]
    buttons = [
        Button(label, actions.ReportMeetup(meetup.id, n), discord.ButtonStyle.primary)
        for n, label in enumerate(labels)
    ]
    buttons.append(call_off)
    return Card(
        title,
        [*lineup, "", expected, Text("Press the result when you have played.")],
        buttons=buttons,
        tone=Tone.GOOD,
    )


def _outcome(view: MeetupView) -> Card:
    """It shows no ratings, since those move on."""
    meetup = view.meetup
    sides = meetup.sides or [[one] for one in (*meetup.players, meetup.invited) if one]
    names = [Joined(" & ", *(view.players[player].name for player in side)) for side in sides]
    title = Text("{first} against {second}", first=names[0], second=names[1]) if len(names) == 2 else None
    if len(names) == 1:
        title = Text("{name} was looking for a game", name=names[0])
    if meetup.stage is Stage.CLOSED:
        lines = [Text("This has ended without a game."), _AGAIN]
    elif view.game is None:
        lines = [Text("The result has been reported.")]
    else:
        game = Text("game #{number}", number=view.game)
        linked = Layout("[{game}]({link})", game=game, link=Markup(view.link)) if view.link else game
        lines = [Text("The result has been reported as {game}.", game=linked)]
    footer = Layout("{league}", league=view.league.name)
    return Card(title, lines, footer, tone=Tone.MUTED, final=meetup.has_ended)


def meetup_card(actor: Actor, view: MeetupView, show: Show) -> Card:
    meetup = view.meetup
    if meetup.has_ended or view.game is not None:
        card = _outcome(view)
    else:
        card = replace(
            {Stage.CHALLENGE: _challenge, Stage.QUEUE: _queue, Stage.READY: _game}[meetup.stage](view),
            footer=Text("{league} · ratings in brackets", league=view.league.name),
            # Who is active, and how certain a rating is, depend on the day.
            holds_until=actor.time_at(actor.today + timedelta(days=1)),
        )
    return replace(card, show=show, subject=MeetupCard(meetup.id))


@draws(
    MeetupCard,
    actions.AcceptChallenge,
    actions.DeclineChallenge,
    actions.CallOff,
    actions.JoinQueue,
    actions.LeaveQueue,
    actions.ReportMeetup,
)
async def _draw(actor: Actor, subject: MeetupCard) -> Card:
    view = await views.show(actor, subject.meetup)
    if view is None:
        return Card(None, [Text("This is over."), _AGAIN], tone=Tone.MUTED, final=True)
    return meetup_card(actor, view, Show.PUBLIC)
