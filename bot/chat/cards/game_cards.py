"""A game's card: the report that waits, the rating-change reply that it becomes, and its details."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta

from bot.chat import actions
from bot.chat.cards.layout import Button, Card, Show, Tone, Upload, danger, primary, struck
from bot.chat.cards.series_lines import series_lines
from bot.club.core.actor import Actor
from bot.club.core.periods import Located
from bot.club.games import rematches
from bot.club.games.game_views import GameView, side_of_user
from bot.club.games.milestones import milestones
from bot.club.words import figures, rankings
from bot.club.words.one_line import OneLine
from bot.club.words.wording import describe_game, first_move
from bot.locales import Joined, Layout, Markup, Moment, Plural, Strong, Text
from bot.model import position
from bot.model.game import Status
from bot.model.league import Confirmation
from bot.model.player import stand_in
from bot.model.report import Referral
from bot.model.result import Kind
from bot.model.rules import Period, rules_at
from bot.model.stored.subjects import GameCard
from bot.ratings.registry import kind_of
from bot.sites import address_of
from bot.web import addresses

REFERRALS = {
    Referral.NOT_ON_DISCORD: Text("Nobody on Discord can confirm this, so an organiser will."),
    Referral.LIST: Text("This came in a member's list, so an organiser has to confirm it."),
    Referral.CHEAT: Text("The site ended this game for cheating, so an organiser decides."),
    Referral.LATE: Text("This is a late report, so an organiser has to confirm it."),
    Referral.UNANSWERED: Text("Nobody answered for three days, so an organiser can decide."),
}
_SO_FAR = {
    Period.DAY: Text("day so far"),
    Period.WEEK: Text("week so far"),
    Period.MONTH: Text("month so far"),
    Period.EVENT: Text("event so far"),
}


def game_card(actor: Actor, view: GameView, show: Show = Show.HERE) -> Card:
    game, report = view.game, view.report
    title = describe_game(game, view.names)
    footer = Joined(
        " · ",
        Text("Game #{number}", number=game.number),
        view.league.name,
        view.event.name if view.event else None,
        view.round,
        game.day,
        Text("weight {weight}", weight=game.weight) if game.weight else None,
    )
    undo_ends = (report.undo_until or 0) + 1 if _can_undo(actor, view) else None
    card = Card(
        title,
        (),
        footer,
        _buttons(actor, view),
        tone=Tone.GOOD,
        show=show,
        subject=GameCard(game.number),
        page=addresses.game(game.number) if game.status is Status.COUNTED else None,
        holds_until=min(filter(None, (undo_ends, _series_lapses(actor, view))), default=None),
    )
    if game.status in (Status.VOID, Status.WITHDRAWN):
        return replace(card, title=None, lines=[struck(title), *status_lines(view)], tone=Tone.MUTED)
    note = [Text("Note: {note}", note=report.note)] if report.note else []
    lines = _paragraphs(
        [*series_lines(view), *note, *status_lines(view)],
        _ratings(view),
        _placements(view),
        [Joined("", Markup("★ "), one) for one in milestones(view)],
        [Layout("<{address}>", address=Markup(address_of(view.site)))] if view.site else [],
        which_screenshot(view),
    )
    card = replace(card, lines=lines, files=screenshots(view))
    if report.dispute is not None:
        return replace(card, tone=Tone.BAD)
    if game.status is Status.PENDING:
        call = Text("Is this right?") if report.referral is None else None
        return replace(card, tone=Tone.WAITING, users=view.to_tell, call=call)
    return replace(card, users=view.to_tell if _can_undo(actor, view) and len(game.players) > 2 else ())


def screenshots(view: GameView) -> list[Upload]:
    """The first stands on the card, and a second one beside it."""
    both = [
        ("dispute.jpg", view.pictures.of_dispute, Text("The dispute's screenshot")),
        ("report.jpg", view.pictures.of_report, Text("The report's screenshot")),
    ]
    return [Upload(name, picture, words) for name, picture, words in both if picture]


def which_screenshot(view: GameView) -> list[object]:
    """In a dispute, it matters whose picture is whose."""
    of_report, of_dispute = view.pictures
    if view.report.dispute is None or not (of_report or of_dispute):
        return []
    if of_report and of_dispute:
        return [Text("The picture in this card came with the dispute, and the other with the report.")]
    if of_dispute:
        return [Text("The picture came with the dispute.")]
    return [Text("The picture came with the report.")]


def details_card(actor: Actor, view: GameView) -> Card:
    """The game's card for one reader, with what the public one leaves out, and an organiser's buttons."""
    card, number = game_card(actor, view, Show.ASIDE), view.game.number
    played = side_of_user(view.game, actor.user, view.players) is not None
    needless = [actions.ShowDetails(number), None if played else actions.OpenRematchForm(number)]
    buttons = [button for button in card.buttons if button.action not in needless]
    if actor.organiser and view.game.status in (Status.PENDING, Status.COUNTED):
        present = [button.action for button in buttons]
        buttons += [button for button in _corrections(number) if button.action not in present]
    lines = _paragraphs(list(card.lines), _period_totals(view), _facts(view))
    return replace(card, lines=lines, buttons=buttons, users=(), call=None)


def _paragraphs(*paragraphs: list[object]) -> list[object]:
    return [line for paragraph in paragraphs if paragraph for line in ("", *paragraph)][1:]


def status_lines(view: GameView) -> list[object]:
    """What the game waits for, or what was decided. A game that simply counts needs no word."""
    status, report, policy = view.game.status, view.report, view.league.policy
    if status is Status.VOID:
        return [Text("Voided by an organiser.")]
    if status is Status.WITHDRAWN:
        return [Text("Taken back by the reporter.")]
    if report.dispute is not None:
        return [
            dispute_line(view),
            Text("It stands until an organiser rules.")
            if status is Status.COUNTED
            else Text("It doesn't count until an organiser rules."),
        ]
    if status is Status.COUNTED:
        return [Text("An organiser has ruled on this game.")] if report.ruled else []
    if report.referral is not None:
        return [REFERRALS[report.referral]]
    lines: list[object] = [Text("Waiting for {names} to confirm.", names=Joined(" / ", *view.awaited))]
    if policy.confirmation is Confirmation.AUTOMATIC:
        lines.append(
            Plural(
                "It counts by itself after {n} hour.",
                "It counts by itself after {n} hours.",
                policy.confirm_hours,
            )
        )
    return lines


def dispute_line(view: GameView) -> Text:
    report = view.report
    counter = report.counter and describe_game(view.game._replace(result=report.counter), view.names)
    return Text(
        "Disputed by {name}: “{reason}”",
        name=_player_called(view, report.disputer) or Text("an organiser"),
        reason=Joined(": ", report.dispute, counter),
    )


def _player_called(view: GameView, user: int | None) -> str | None:
    return next((p.name for p in view.players.values() if user == (p.user or stand_in(p.id))), None)


def _can_undo(actor: Actor, view: GameView) -> bool:
    return actor.time <= (view.report.undo_until or 0)


def _series_lapses(actor: Actor, view: GameView) -> int | None:
    """When the game's unfinished series will lapse, if that is still to come."""
    local = view.in_series.lapses
    due = actor.time_at(local.date(), local.time()) if local else 0
    return due if due > actor.time else None


def _corrections(number: int) -> list[Button]:
    return [
        Button(Text("Amend"), actions.OpenAmendForm(number)),
        danger(Text("Void"), actions.ProposeVoid(number)),
    ]


def _buttons(actor: Actor, view: GameView) -> list[Button]:
    number, status, report = view.game.number, view.game.status, view.report
    if status in (Status.VOID, Status.WITHDRAWN):
        return []
    withdraw = Button(Text("Withdraw"), actions.Withdraw(number))
    if report.dispute is not None:
        return [
            Button(Text("Result stands"), actions.Uphold(number)),
            *_corrections(number),
            Button(Text("Take dispute back"), actions.RetractDispute(number)),
            *([withdraw] if status is Status.PENDING else []),
        ]
    if status is Status.PENDING:
        confirm = primary(Text("Confirm"), actions.Confirm(number))
        if report.referral is Referral.CHEAT:
            return [confirm, danger(Text("Void"), actions.ProposeVoid(number))]
        return [confirm, danger(Text("Dispute"), actions.OpenDisputeForm(number)), withdraw]
    goes_on = view.in_series.goes_on and (not view.in_series.lapses or _series_lapses(actor, view))
    rematch = Button(
        Text("Report the next game") if goes_on else Text("Report a rematch"), actions.OpenRematchForm(number)
    )
    return [
        *([rematch] if rematches.is_offered(view) else []),
        *([Button(Text("Undo"), actions.Withdraw(number))] if _can_undo(actor, view) else []),
        *([] if report.ruled else [Button(Text("Dispute"), actions.OpenDisputeForm(number))]),
        Button(Text("Details"), actions.ShowDetails(number)),
    ]


def _winners_first(view: GameView) -> list[int]:
    game = view.game
    return sorted(game.players, key=lambda player: game.result.places[game.side_of(player) or 0])


def _rows(view: GameView, rows: Iterable[Text]) -> list[Text]:
    return [OneLine(row, view.names.values()) for row in rows]


def _ratings(view: GameView) -> list[object]:
    game, located = view.game, view.located
    if game.result.kind is not Kind.PLAYED or game.unrated:
        return [Text("This changes no rating.")]
    if game.capped:
        return [
            Plural(
                "Unrated: this league rates {n} game a day between the same opponents.",
                "Unrated: this league rates {n} games a day between the same opponents.",
                rules_at(view.league.rulebook, game.position).pair_cap or 0,
            )
        ]
    if located is None:
        return []
    waits, rules = game.status is Status.PENDING, located.step.rules
    if kind_of(rules.system).unrated and not any(
        entry.before or entry.state.rating for entry in view.changes.values()
    ):
        return [Text("Nobody in this game has a rating yet, so none changes.")]
    if not located.alone:
        return [
            Text("If it counts:") if waits else Text("Rating change from this game:"),
            *_rows(view, (_share(view, located, player) for player in _winners_first(view))),
            _takes_effect(located, waits),
        ]
    ranks = {player: (before, after) for player, before, after in view.report.ranks}
    moves = {player: (entry.before, entry.state.rating) for player, entry in view.changes.items()}
    shifts = (
        Joined(
            " · ",
            figures.shift(view.names[player], *moves[player], rules, bold=True),
            None if waits else _rank(ranks.get(player)),
        )
        for player in _winners_first(view)
    )
    return [
        Text("If it counts:") if waits else Text("Ratings:"),
        *_rows(view, shifts),
        figures.scale(rules) if min(min(move) for move in moves.values()) <= 0 else None,
    ]


def _share(view: GameView, located: Located, player: int) -> Text:
    """One player's line where the game is rated with the others of its period."""
    name, entry, rules = view.names[player], view.changes[player], located.step.rules
    share = view.shares.get(player)
    if share is None:
        return figures.shift(name, entry.before, entry.state.rating, rules)
    own, total = (
        figures.change(share.before, share.after, rules),
        figures.change(entry.before, share.total, rules),
    )
    so_far = Joined(" ", _SO_FAR[rules.period], total) if total != own else None
    return Joined(" · ", Joined(" ", name, Strong(own)), so_far)


def _takes_effect(located: Located, waits: bool) -> Text:
    if not located.step.rules.period.by_calendar:
        if located.open:
            return Text("Takes effect when the event closes.")
        return Text("It would change the event's list.") if waits else Text("Rated when the event closed.")
    day = position.day_of(located.step.position) + timedelta(days=1)
    if located.open:
        return Text("Takes effect on {day}.", day=day)
    if waits:
        return Text("It would change the list of {day}.", day=day)
    return Text("Rated in the list of {day}.", day=day)


def _placements(view: GameView) -> list[object]:
    least = view.league.policy.placement_games
    rows = (
        Joined(": ", view.names[player], progress)
        for player in _winners_first(view)
        if player in view.changes and (progress := rankings.placement(view.changes[player].state, least))
    )
    return [*_rows(view, rows)]


def _rank(move: tuple[int | None, int] | None) -> Text | None:
    if move is None or move[0] == move[1]:
        return None
    if move[0] is None:
        return Text("rank {rank}", rank=move[1])
    return Text("rank {before} → {after}", before=move[0], after=move[1])


def _period_totals(view: GameView) -> list[object]:
    if view.located is None or view.located.alone:
        return []
    rules = view.located.step.rules
    entries = [view.changes[player] for player in _winners_first(view)]
    return [
        Text("With all games of the period:"),
        *_rows(
            view,
            (figures.shift(view.names[one.player], one.before, one.state.rating, rules) for one in entries),
        ),
    ]


def _facts(view: GameView) -> list[object]:
    game, report = view.game, view.report
    facts: list[object] = [first_move(game, view.names, view.league)]
    if report.reported_at and report.reporter is not None:
        who = _player_called(view, report.reporter) or Text("someone who didn't play")
        facts.append(Text("Reported by {name}, {time}", name=who, time=Moment(report.reported_at)))
    if view.located is not None:
        rules = view.located.step.rules
        facts += [
            Text("Rating system: {system}", system=kind_of(rules.system).label),
            Text("`/explain game:{number}` shows the sum.", number=game.number),
        ]
    return [fact for fact in facts if fact is not None]
