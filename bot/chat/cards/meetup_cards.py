"""The card of a challenge, a queue or two teams, which ends in the buttons for the result."""

from collections.abc import Iterable, Sequence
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
from bot.club.words.series import ending
from bot.locales import Joined, Layout, Markup, Moment, Plural, Strong, Text
from bot.model.errors import UserError
from bot.model.stored.subjects import MeetupCard
from bot.ratings.registry import check_sides
from bot.seasons.series import whole_scores
from bot.store.tables.meetups import Stage

MOST_ROWS = 20
MOST_ON_BUTTONS = 7
"""The longest series whose scores a card offers."""
_AGAIN = Text("Start again with `/challenge`, `/queue` or `/teams`.")


def _rated(view: MeetupView, player: int) -> Text:
    rating = figures.rating(view.states[player].rating, view.league.rules)
    return Layout("{name} ({rating})", name=view.players[player].name, rating=rating)


def _rows(view: MeetupView, rows: Iterable[Text]) -> list[Text]:
    names = [player.name for player in view.players.values()]
    return [OneLine(row, names) for row in rows]


def _cap(view: MeetupView) -> Text | None:
    return (
        Text("This game will be unrated: these opponents have had today's rated games.")
        if view.capped
        else None
    )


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
    return Card(title, [_cap(view), ends], buttons=buttons, users=to_ping([invited]))


def _outlook(view: MeetupView) -> list[Text | None]:
    """What happens next in a queue."""
    meetup = view.meetup
    if (missing := meetup.size - len(meetup.waiting) + len(view.held)) > 0:
        return [
            Plural("A game needs {n} more player.", "A game needs {n} more players.", missing),
            Text("Close ratings are matched first. The longer you wait, the wider the range."),
        ]
    when = Moment(view.next_game, "R") if view.next_game else None
    return [
        Text("A game would be uneven, so I'm waiting for closer ratings."),
        Text("If nobody else joins, I match you anyway {when}.", when=when) if when else None,
        Text("It starts sooner if {size} of you press **Play now**.", size=meetup.size),
    ]


def _queue(view: MeetupView) -> Card:
    meetup, count = view.meetup, len(view.meetup.waiting)
    rows = [
        Text("{name}, in a ready check", name=_rated(view, one.player))
        if one.player in view.held
        else Text("{name}, leaves {when}", name=_rated(view, one.player), when=Moment(one.until, "R"))
        for one in meetup.waiting[:MOST_ROWS]
    ]
    hidden = count - MOST_ROWS
    more = Plural("{n} more player waits.", "{n} more players wait.", hidden) if hidden > 0 else None
    names = [view.players[one.player].name for one in meetup.waiting if one.plays_now]
    agreed = Text("Would play now: {names}", names=names) if names else None
    buttons = [
        primary(Text("Join"), actions.JoinQueue(meetup.id)),
        Button(Text("Leave"), actions.LeaveQueue(meetup.id)),
    ]
    title = Text("Queue: {count} of {size}", count=count, size=meetup.size)
    if count - len(view.held) >= meetup.size:
        title = Text("Queue: {count} waiting, {size} to a game", count=count, size=meetup.size)
        buttons.append(Button(Text("Play now"), actions.PlayNow(meetup.id)))
    lines = [*_rows(view, rows), more, "", *_outlook(view), agreed]
    return Card(title, lines, buttons=buttons, homes=[meetup.channel])


def _check(view: MeetupView) -> Card:
    meetup = view.meetup
    rows = [
        Text("{name} is ready", name=_rated(view, one.player))
        if one.ready
        else Text("{name} hasn't answered", name=_rated(view, one.player))
        for one in meetup.waiting
    ]
    ends = Text(
        "The check ends {when}. Whoever isn't ready by then leaves the queue, and I look for a replacement.",
        when=Moment(meetup.expires, "R"),
    )
    buttons = [
        primary(Text("I'm ready"), actions.ConfirmReady(meetup.id)),
        Button(Text("Leave the queue"), actions.LeaveQueue(meetup.id)),
    ]
    title = Text(
        "Ready check: {count} of {size}", count=sum(one.ready for one in meetup.waiting), size=meetup.size
    )
    lines = [*_rows(view, rows), "", _cap(view), ends]
    return Card(title, lines, buttons=buttons, tone=Tone.WAITING, homes=[meetup.channel])


def _missed(view: MeetupView) -> Card:
    names = [view.players[player].name for player in view.meetup.players]
    lines = [
        Text("Back in the queue, with their waiting time: {names}", names=names) if names else None,
        Text("Whoever has left can join again with `/queue`."),
    ]
    footer = Layout("{league}", league=view.league.name)
    return Card(Text("Not everybody was ready"), lines, footer, tone=Tone.MUTED, final=True)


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
    best_of, call = view.league.policy.best_of, Text("Press the result when you have played.")
    labels = [Text("{name} won", name=names[0]), Text("Draw"), Text("{name} won", name=names[1])]
    if best_of > 1:
        labels = [Text("First game: {result}", result=label) for label in labels]
        call = Joined(" · ", Text("Best of {count}", count=best_of), call)
    buttons = [
        Button(label, actions.ReportMeetup(meetup.id, n), discord.ButtonStyle.primary)
        for n, label in enumerate(labels)
    ]
    buttons = [*_series_buttons(meetup.id, best_of, names), *buttons, call_off]
    return Card(title, [*lineup, "", expected, _cap(view), call], buttons=buttons, tone=Tone.GOOD)


def _series_buttons(meetup: int, best_of: int, names: Sequence[object]) -> list[Button]:
    """One for each score of a whole series. A long series has too many, and its score is typed."""
    buttons = []
    for result in whole_scores(best_of, draws=False) if best_of <= MOST_ON_BUTTONS else ():
        first, second = map(int, result.scores or ())
        pressed = actions.ReportMeetup(meetup, 0, first, second)
        buttons.append(Button(ending(result, names), pressed, discord.ButtonStyle.primary))
    return buttons


def _outcome(view: MeetupView) -> Card:
    """It shows no ratings, since those move on."""
    meetup = view.meetup
    sides = meetup.sides or [[one] for one in (*meetup.players, meetup.invited) if one]
    names = [Joined(" & ", *(view.players[player].name for player in side)) for side in sides]
    title = Text("{first} against {second}", first=names[0], second=names[1]) if len(names) == 2 else None
    if len(names) == 1:
        title = Text("{name} was looking for a game", name=names[0])
    if not names:
        lines = [Text("Nobody waits in this queue any more. `/queue` opens a new one.")]
    elif meetup.stage is Stage.CLOSED:
        lines = [Text("This has ended without a game."), _AGAIN]
    elif view.game is None:
        lines = [Text("The result has been reported.")]
    else:
        game = Text("game #{number}", number=view.game)
        linked = Layout("[{game}]({link})", game=game, link=Markup(view.link)) if view.link else game
        lines = [Text("The result has been reported as {game}.", game=linked)]
    footer = Layout("{league}", league=view.league.name)
    if view.series_goes_on:
        goes_on = Text(
            "The series goes on. Report each game on the card of the one before, or with `/report`."
        )
        leave = Text("If you stop early, press **Call off**. The games that you played stay.")
        return Card(
            title, [goes_on, leave], footer, buttons=[Button(Text("Call off"), actions.CallOff(meetup.id))]
        )
    return Card(title, lines, footer, tone=Tone.MUTED, final=meetup.has_ended)


_OPEN = {Stage.CHALLENGE: _challenge, Stage.QUEUE: _queue, Stage.CHECK: _check, Stage.READY: _game}


def meetup_card(actor: Actor, view: MeetupView, show: Show) -> Card:
    meetup = view.meetup
    if meetup.stage is Stage.MISSED:
        card = _missed(view)
    elif meetup.has_ended or view.game is not None:
        card = _outcome(view)
    else:
        card = replace(
            _OPEN[meetup.stage](view),
            footer=Text("{league} · ratings in brackets", league=view.league.name),
            # Who is active, and how certain a rating is, depend on the day.
            holds_until=actor.time_at(actor.today + timedelta(days=1)),
        )
    return replace(card, show=show, subject=MeetupCard(meetup.id))


def calling_card(actor: Actor, view: MeetupView, asked: Sequence[int] = ()) -> Card:
    """The card as a new message that pings whom it concerns, since an edit pings nobody."""
    meetup, card = view.meetup, meetup_card(actor, view, Show.PUBLIC)
    if meetup.stage is Stage.READY:
        players, call = meetup.players, Text("Your game is on.")
    elif meetup.stage is Stage.CHECK:
        players = [one.player for one in meetup.waiting if not one.ready]
        call = Text("I found a game. Are you ready?")
    elif asked:
        players, call = list(asked), Text("Would you play now, even if the game is uneven?")
    else:
        return card
    users = [user for player in players if (user := view.players[player].user) and user != actor.user]
    return replace(card, users=users, call=call)


@draws(
    MeetupCard,
    actions.AcceptChallenge,
    actions.DeclineChallenge,
    actions.CallOff,
    actions.JoinQueue,
    actions.LeaveQueue,
    actions.PlayNow,
    actions.ConfirmReady,
    actions.ReportMeetup,
)
async def _draw(actor: Actor, subject: MeetupCard) -> Card:
    view = await views.show(actor, subject.meetup)
    if view is None:
        return Card(None, [Text("This is over."), _AGAIN], tone=Tone.MUTED, final=True)
    return meetup_card(actor, view, Show.PUBLIC)
