"""A game's card: the report that waits, and the rating-change reply that it becomes."""

from dataclasses import replace
from datetime import timedelta
from functools import partial

from bot.chat import actions
from bot.chat.cards.layout import Button, Card, Show, Tone, danger, primary
from bot.club.core.actor import Actor
from bot.club.games import game_views
from bot.club.games.game_views import GameView
from bot.club.games.milestones import milestones
from bot.club.words import figures
from bot.club.words.wording import describe_game
from bot.locales import Joined, Layout, Markup, Plural, Text
from bot.model import position
from bot.model.game import Status
from bot.model.league import Confirmation
from bot.model.player import stand_in
from bot.model.report import Referral
from bot.model.result import Kind
from bot.sites import address_of

REFERRALS = {
    Referral.NOT_ON_DISCORD: Text("Nobody on Discord can confirm this, so an organiser will."),
    Referral.LIST: Text("This came in a member's list, so an organiser has to confirm it."),
    Referral.CHEAT: Text("The site ended this game for cheating, so an organiser decides."),
    Referral.LATE: Text("This is a late report, so an organiser has to confirm it."),
    Referral.UNANSWERED: Text("Nobody answered for three days, so an organiser can decide."),
}


def game_card(actor: Actor, view: GameView, show: Show = Show.HERE) -> Card:
    game, report = view.game, view.report
    title = describe_game(game, view.names)
    footer = Joined(
        " · ",
        Text("Game #{number}", number=game.number),
        view.league.name,
        view.event.name if view.event else None,
        Text("Round {round}", round=game.round) if game.round else None,
        game.day,
        Text("weight {weight}", weight=f"{game.weight:g}") if game.weight else None,
    )
    ours = show is Show.PUBLIC or (show is Show.HERE and actor.message == report.message)
    on_sent = partial(game_views.card_shown, actor, game.number) if ours else None
    address = Layout("<{address}>", address=Markup(address_of(view.site))) if view.site else None
    card = Card(
        title,
        [address, *_ratings(view), *(Joined("", Markup("★ "), one) for one in milestones(view))],
        footer,
        tone=Tone.GOOD,
        show=show,
        on_sent=on_sent,
    )
    if game.status in (Status.VOID, Status.WITHDRAWN):
        why = (
            Text("Voided by an organiser.")
            if game.status is Status.VOID
            else Text("Taken back by the reporter.")
        )
        return replace(
            card, title=None, lines=[Joined("", Markup("~~"), title, Markup("~~")), why], tone=Tone.MUTED
        )
    if report.dispute is not None:
        return _disputed(card, view)
    if game.status is Status.PENDING:
        return _pending(card, view)
    buttons = [] if report.ruled else [Button(Text("Dispute"), actions.OpenDisputeForm(game.number))]
    if actor.time <= (report.undo_until or 0):
        buttons.insert(0, Button(Text("Undo"), actions.Withdraw(game.number)))
        card = replace(card, users=view.to_tell if len(game.players) > 2 else ())
    ruling = [Text("An organiser has ruled on this game.")] if report.ruled else []
    return replace(card, lines=[*card.lines, *ruling], buttons=buttons)


def _pending(card: Card, view: GameView) -> Card:
    number, policy = view.game.number, view.league.policy
    buttons = [
        primary(Text("Confirm"), actions.Confirm(number)),
        danger(Text("Dispute"), actions.OpenDisputeForm(number)),
        Button(Text("Withdraw"), actions.Withdraw(number)),
    ]
    card = replace(card, buttons=buttons, tone=Tone.WAITING, users=view.to_tell)
    if view.report.referral is Referral.CHEAT:
        card = replace(card, buttons=[buttons[0], danger(Text("Void"), actions.ProposeVoid(number))])
    if view.report.referral is not None:
        return replace(card, lines=[*card.lines, "", REFERRALS[view.report.referral]])
    names = [player.name for player in view.players.values() if player.user in view.confirmers]
    lines = [*card.lines, "", Text("Waiting for {names} to confirm.", names=Joined(" / ", *names))]
    if policy.confirmation is Confirmation.AUTOMATIC:
        lines.append(
            Plural(
                "It counts by itself after {n} hour.",
                "It counts by itself after {n} hours.",
                policy.confirm_hours,
            )
        )
    return replace(card, lines=lines, call=Text("Is this right?"))


def _disputed(card: Card, view: GameView) -> Card:
    number = view.game.number
    report = view.report
    names = (p.name for p in view.players.values() if report.disputer == (p.user or stand_in(p.id)))
    disputer = next(names, Text("an organiser"))
    counter = report.counter and describe_game(view.game._replace(result=report.counter), view.names)
    counted = view.game.status is Status.COUNTED
    lines = [
        *card.lines,
        "",
        Text("Disputed by {name}: “{reason}”", name=disputer, reason=Joined(": ", report.dispute, counter)),
        Text("It stands until an organiser rules.")
        if counted
        else Text("It doesn't count until an organiser rules."),
    ]
    buttons = [
        primary(Text("Uphold"), actions.Uphold(number)),
        Button(Text("Amend"), actions.OpenAmendForm(number)),
        danger(Text("Void"), actions.ProposeVoid(number)),
    ]
    if not counted:
        buttons.append(Button(Text("Withdraw"), actions.Withdraw(number)))
    return replace(card, lines=lines, buttons=buttons, tone=Tone.BAD)


def _ratings(view: GameView) -> list[object]:
    game, located = view.game, view.located
    if game.result.kind is not Kind.PLAYED or game.unrated:
        return [Text("This changes no rating.")]
    if located is None:
        return []
    rules, last_day = located.step.rules, position.day_of(located.step.position)
    ranks = {player: (before, after) for player, before, after in view.report.ranks} if located.alone else {}
    lines: list[object] = []
    for player in sorted(game.players, key=lambda player: game.result.places[game.side_of(player) or 0]):
        name, before, after = (
            view.names[player],
            view.changes[player].before,
            view.changes[player].state.rating,
        )
        if located.open:
            official, change = figures.rating(before, rules), figures.change(before, after, rules)
            lines.append(
                Text("{name} {rating} ({change} pending)", name=name, rating=official, change=change)
            )
        else:
            lines.append(Joined(" · ", figures.shift(name, before, after, rules), _rank(ranks.get(player))))
    if game.status is Status.PENDING:
        return [Text("If it counts:"), *lines]
    if located.alone:
        return lines
    if rules.period.by_calendar:
        day = last_day + timedelta(days=1)
        when = (
            Text("Takes effect on {day}.", day=day)
            if located.open
            else Text("All games for the list of {day}.", day=day)
        )
    else:
        when = (
            Text("Takes effect when the event closes.") if located.open else Text("All games of the event.")
        )
    return [*lines, when]


def _rank(move: tuple[int | None, int] | None) -> Text | None:
    if move is None or move[0] == move[1]:
        return None
    if move[0] is None:
        return Text("rank {rank}", rank=move[1])
    return Text("rank {before} → {after}", before=move[0], after=move[1])
