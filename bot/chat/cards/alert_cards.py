"""The cards that call the organisers to a game or to a member's list, and say when that is settled."""

from bot.chat import actions
from bot.chat.cards.drawing import GONE, draws
from bot.chat.cards.game_cards import screenshots, status_lines, which_screenshot
from bot.chat.cards.layout import Card, Tone, primary, struck
from bot.club.core import posted_cards
from bot.club.core.actor import Actor
from bot.club.games import game_views, members_lists
from bot.club.games.game_views import GameView
from bot.club.words.wording import describe_game
from bot.locales import Joined, Layout, Markup, Plural, Text
from bot.model.game import Game, Status
from bot.model.report import Report
from bot.model.stored.subjects import GameAlert, GameCard, MembersList

SHOWN_GAMES = 30
_STATES = {
    Status.COUNTED: Text("counts"),
    Status.VOID: Text("voided"),
    Status.WITHDRAWN: Text("taken back"),
}
_SETTLED = {
    Status.PENDING: Text("Settled: the game waits for its players again."),
    Status.COUNTED: Text("Settled: the game counts."),
    Status.VOID: Text("Settled: the game was voided."),
    Status.WITHDRAWN: Text("Settled: the report was taken back."),
}


def needs_organiser(view: GameView) -> bool:
    referred = view.game.status is Status.PENDING and view.report.referral is not None
    return referred or view.report.dispute is not None


def reason_for_alert(view: GameView) -> Text | None:
    """It stands beside the ping, since a phone's notification shows nothing else."""
    if view.report.dispute is None:
        return None
    return Text("Game #{number} is disputed: “{reason}”", number=view.game.number, reason=view.report.dispute)


@draws(GameAlert)
async def _game_alert(actor: Actor, subject: GameAlert) -> Card:
    view = await game_views.show(actor, subject.game)
    shown = await posted_cards.of(actor, GameCard(subject.game))
    link = Markup(shown[0].link) if shown else None
    title = describe_game(view.game, view.names)
    footer = Joined(" · ", Text("Game #{number}", number=subject.game), view.league.name, view.game.day)
    if not needs_organiser(view):
        where = Text("[Go to the game]({link})", link=link) if link else None
        gone = view.game.status in (Status.VOID, Status.WITHDRAWN)
        words = struck(title) if gone else title
        return Card(_SETTLED[view.game.status], [words, where], footer, tone=Tone.MUTED)
    where = (
        Text("[Go to the game]({link}), or use `/game pending`.", link=link)
        if link
        else Text("`/game pending` has the game.")
    )
    disputed = view.report.dispute is not None
    lines = [*status_lines(view), where, *which_screenshot(view)]
    return Card(title, lines, footer, files=screenshots(view), tone=Tone.BAD if disputed else Tone.WAITING)


def _state(game: Game, report: Report) -> Text | None:
    """None for a game that waits for approval."""
    return Text("disputed") if report.dispute is not None else _STATES.get(game.status)


@draws(MembersList, actions.ConfirmList)
async def _list_alert(actor: Actor, subject: MembersList) -> Card:
    listed = await members_lists.show(actor, subject.first, subject.last)
    if not listed.games:
        return GONE
    # What still waits comes first, so that it is the last to be cut off.
    rows = sorted(
        ((game, _state(game, report)) for game, report in listed.games), key=lambda row: row[1] is not None
    )
    lines: list[Text] = [
        Joined(" · ", Layout("`#{n}` {game}", n=game.number, game=describe_game(game, listed.names)), state)
        for game, state in rows[:SHOWN_GAMES]
    ]
    if more := len(rows[SHOWN_GAMES:]):
        lines.append(Plural("… and {n} more game", "… and {n} more games", more))
    footer = Text("Sent by {name}", name=listed.sender) if listed.sender else None
    waiting = sum(state is None for _, state in rows)
    if not waiting:
        return Card(Text("This list is settled"), lines, footer, tone=Tone.MUTED)
    title = (
        Plural("A list of {n} game waits for approval", "A list of {n} games waits for approval", waiting)
        if waiting == len(rows)
        else Plural("{n} game of a list waits for approval", "{n} games of a list wait for approval", waiting)
    )
    lines.append(Text("`/game pending` lets you confirm or void them one by one."))
    confirm = primary(Text("Confirm all"), actions.ConfirmList(subject.first, subject.last))
    return Card(title, lines, footer, [confirm], tone=Tone.WAITING)
