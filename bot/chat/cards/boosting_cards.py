"""The alert about results that look like boosting. Where members can read it, it names nobody."""

from bot.chat import actions
from bot.chat.cards.drawing import draws
from bot.chat.cards.layout import Button, Card, Tone, danger, primary
from bot.club.core.actor import Actor
from bot.club.games.fair_play import boosting_alerts
from bot.club.games.fair_play.boosting_alerts import AlertView
from bot.locales import Joined, Plural, Text
from bot.model.stored.subjects import BoostingCard

SHOWN_FEEDERS = 12


@draws(BoostingCard)
async def _draw(actor: Actor, subject: BoostingCard) -> Card:
    view = await boosting_alerts.show(actor, subject.alert)
    if subject.named:
        return alert_card(view)
    show = actions.ShowBoosting(subject.alert)
    if not view.open:
        buttons = [Button(Text("Show me"), show)]
        return Card(Text("The organisers have seen to this"), buttons=buttons, tone=Tone.MUTED)
    lines = [Text("Only organisers can open it.")]
    buttons = [primary(Text("Show me"), show)]
    return Card(Text("I have a note for the organisers"), lines, buttons=buttons, tone=Tone.WAITING)


def _record(view: AlertView, feeder: int) -> Text:
    games = [game for game in view.counted or view.games if feeder in game.players]
    lost = sum(bool(game.winners) and feeder not in game.winners for game in games)
    name = view.players[feeder].name
    return Plural(
        "{name} lost {lost} of {n} game", "{name} lost {lost} of {n} games", len(games), name=name, lost=lost
    )


def alert_card(view: AlertView) -> Card:
    alert = view.alert
    winners = Joined(" & ", *(view.players[one].name for one in alert.winners))
    more = len(alert.feeders) - SHOWN_FEEDERS
    suspended = [one.name for one in view.players.values() if one.suspended]
    lines = [
        Text("Against {names}:", names=winners),
        *(_record(view, feeder) for feeder in alert.feeders[:SHOWN_FEEDERS]),
        Plural("… and {n} more player", "… and {n} more players", more) if more > 0 else None,
        "",
        Text("Suspended: {names}", names=Joined(", ", *suspended)) if suspended else None,
    ]
    days = dict.fromkeys(game.day for game in (*view.games[:1], *view.games[-1:]))
    footer = Joined(" · ", view.league.name, Joined(" – ", *days))
    suspend = [Button(Text("Suspend …"), actions.OfferSuspension(alert.id))] if view.to_suspend else []
    if not view.counted:
        lines.append(Text("`/game restore` with `player` brings them back."))
        return Card(Text("Settled: the games were voided"), lines, footer, suspend, tone=Tone.MUTED)
    if alert.fine:
        lines.append(Text("Games between these players raise no more alerts."))
        again = Button(Text("Watch them again"), actions.CallFine(alert.id, False))
        return Card(Text("Settled: these games are fine"), lines, footer, [again], tone=Tone.MUTED)
    lines.append(Text("The games may be honest. They count until you decide, and the players aren't told."))
    void = Plural("Void {n} game …", "Void {n} games …", len(view.counted))
    buttons = [
        danger(void, actions.VoidBoosted(alert.id)),
        *suspend,
        Button(Text("It's fine"), actions.CallFine(alert.id, True)),
    ]
    return Card(Text("These results look like boosting"), lines, footer, buttons, tone=Tone.WAITING)
