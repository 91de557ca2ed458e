"""“Is that you?”: the question to a member who has a player's name, and the organisers' notice of it."""

from dataclasses import replace

from bot.chat import actions
from bot.chat.cards.drawing import GONE, draws
from bot.chat.cards.layout import Button, Card, Show, Tone, danger, primary
from bot.club.core.actor import Actor
from bot.club.players import recognised
from bot.club.players.recognised import RecognitionView
from bot.locales import Plural, Text
from bot.model.player import Player
from bot.model.stored.subjects import LinkAlert, WhoCard
from bot.store.tables.identities import Answer


def who_card(view: RecognitionView, show: Show) -> Card:
    card = _question(view) if view.asked.answer is Answer.OPEN else _answer(view)
    return replace(card, show=show, subject=WhoCard(view.asked.user))


def _is_that_you(view: RecognitionView, player: Player) -> Text:
    if not view.games[player.id]:
        return Text("There is a player called {name}. Is that you?", name=player.name)
    return Plural(
        "There is a player called {name} with {n} game. Is that you?",
        "There is a player called {name} with {n} games. Is that you?",
        view.games[player.id],
        name=player.name,
    )


def _question(view: RecognitionView) -> Card:
    user = view.asked.user
    no = Button(Text("No, I'm someone else"), actions.SayNotMe(user))
    if player := view.linked:
        title = _is_that_you(view, player)
        lines = [
            Text(
                "For now, your games count for {name}, and the organisers hear of it. If you say no, your games "
                "move to a player of your own.",
                name=player.name,
            )
        ]
        buttons = [primary(Text("Yes, that's me"), actions.SayThatsMe(user, player.id)), no]
    elif view.offered and view.asked.player is None:
        title = Text("Are you one of these players?")
        lines = [
            Plural("{name}: {n} game", "{name}: {n} games", view.games[one.id], name=one.name)
            for one in view.offered
        ]
        lines.append(Text("If so, your games join theirs, and the organisers hear of it."))
        yes = [
            primary(Text("I am {name}", name=one.name), actions.SayThatsMe(user, one.id))
            for one in view.offered
        ]
        buttons = [*yes, no]
    else:
        return replace(GONE, final=False)
    return Card(title, lines, buttons=buttons, tone=Tone.WAITING, users=[user])


def _answer(view: RecognitionView) -> Card:
    asked, member = view.asked, view.asked.name
    if (player := view.linked) and asked.answer is Answer.NO:
        waits = Text(
            "The member {member} is not {name}. Some of their games are on a published list, so an organiser has "
            "to move them.",
            member=member,
            name=player.name,
        )
        back = Button(
            Text("I am {name} after all", name=player.name), actions.SayThatsMe(asked.user, player.id)
        )
        return Card(None, [waits], buttons=[back], tone=Tone.WAITING)
    if player:
        change = (
            [] if asked.answer.by_organiser else [Button(Text("That's not me"), actions.SayNotMe(asked.user))]
        )
        words = Text("The member {member} now plays as {name}", member=member, name=player.name)
        return Card(words, buttons=change, tone=Tone.GOOD)
    buttons = [
        Button(Text("I am {name} after all", name=one.name), actions.SayThatsMe(asked.user, one.id))
        for one in view.offered
        if not asked.answer.by_organiser
    ]
    return Card(None, [_apart(view)], buttons=buttons, tone=Tone.MUTED)


def _apart(view: RecognitionView) -> Text:
    if view.own is None:
        return Text(
            "The member {member} starts as a new player with their first game.", member=view.asked.name
        )
    return Text("The member {member} plays as {name}.", member=view.asked.name, name=view.own.name)


def alert_card(view: RecognitionView, show: Show) -> Card:
    asked, player = view.asked, view.linked
    card = Card(None, [_apart(view)], tone=Tone.MUTED, show=show, subject=LinkAlert(asked.user))
    if player is None:
        return card
    named = {"member": asked.name, "name": player.name}
    part = danger(Text("Not the same person"), actions.ProposeParting(asked.user))
    if asked.answer is Answer.VOUCHED:
        agreed = Text("An organiser agreed that the member {member} is {name}.", **named)
        return replace(card, lines=[agreed], buttons=[Button(part.label, part.action)], tone=Tone.GOOD)
    title = {
        Answer.YES: Text("The member {member} says that they are {name}.", **named),
        Answer.NO: Text("The member {member} says that they are not {name}.", **named),
    }.get(asked.answer, Text("The member {member} may be {name}, and hasn't answered yet.", **named))
    lines = [
        Plural(
            "The account @{account} plays on from that player's {n} earlier game.",
            "The account @{account} plays on from that player's {n} earlier games.",
            view.games[player.id],
            account=asked.account,
        ),
        Text("Until you say that it is the same person, they get no rating role."),
        Text("If they are two people, the member's games move to a new player. You see a preview first."),
    ]
    buttons = [primary(Text("Same person"), actions.VouchForLink(asked.user)), part]
    return replace(card, title=title, lines=lines, buttons=buttons, tone=Tone.WAITING)


@draws(WhoCard, actions.SayThatsMe, actions.SayNotMe)
async def _draw_question(actor: Actor, subject: WhoCard) -> Card:
    view = await recognised.show(actor, subject.user)
    return who_card(view, Show.PUBLIC) if view else GONE


@draws(LinkAlert, actions.VouchForLink, actions.ProposeParting)
async def _draw_alert(actor: Actor, subject: LinkAlert) -> Card:
    view = await recognised.show(actor, subject.user)
    return alert_card(view, Show.PUBLIC) if view else GONE
