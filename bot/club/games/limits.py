"""What one member may put before an opponent or the organisers. Organisers have no such limits.

A report is open until it is confirmed or voided. One that was taken back stays open for a day from
when it was made, since its ping has gone out.
"""

from collections.abc import Mapping

from bot.club.core import forgotten
from bot.club.core.actor import Actor
from bot.club.games import game_views
from bot.club.games.game_views import GameView
from bot.locales import Moment
from bot.model.errors import NotAllowed, UserError
from bot.model.game import Game, Status
from bot.model.log import Action
from bot.model.player import Player
from bot.model.report import Referral, Report
from bot.model.seconds import DAY, HOUR
from bot.store import Store
from bot.store.tables.reports import ReportSummary

REPORTS_AN_HOUR = 100
OPEN_REPORTS = 100
OPEN_AGAINST_ONE = 40
OPEN_LISTS = 10
OPEN_LISTED_GAMES = 200
OPEN_DISPUTES = 10
OPEN_REQUESTS = 6
ALERTS_A_DAY = 10
RETRACTIONS_A_DAY = 3

RETRACTED = {"undo": True}
"""The facts of a dispute's entry in the log when it is taken back."""


async def _made(actor: Actor, store: Store) -> list[ReportSummary]:
    return await store.reports.made_by(await forgotten.ids_of(store, actor.user or 0), actor.time - DAY)


async def require_not_suspended(actor: Actor, store: Store) -> None:
    """A suspended member reports no games, whoever played them."""
    if not actor.organiser:
        player = await store.players.of_user(actor.user)
        if (player is not None and player.suspended) or await forgotten.suspended(store, actor.user):
            raise NotAllowed("You are suspended, so you can't report games. Talk to an organiser.")


def _open(made: list[ReportSummary]) -> list[ReportSummary]:
    return [one for one in made if one.status in (Status.PENDING, Status.WITHDRAWN)]


async def check_report(
    actor: Actor, store: Store, game: Game, players: Mapping[int, Player], waits: bool
) -> None:
    if actor.organiser:
        return
    made = [one for one in await _made(actor, store) if not one.listed]
    recent = sorted(one.at for one in made if one.at > actor.time - HOUR)
    if len(recent) >= REPORTS_AN_HOUR:
        raise UserError(
            "You can report {limit} games in an hour. Try again {when}, or paste a list into the form of "
            "`/record`.",
            limit=REPORTS_AN_HOUR,
            when=Moment(recent[-REPORTS_AN_HOUR] + HOUR, "R"),
        )
    if not waits:
        return
    waiting = _open(made)
    if len(waiting) >= OPEN_REPORTS:
        raise UserError(
            "You have {limit} unconfirmed reports, which is the limit. Go on when some are confirmed. One "
            "that you withdrew counts for a day.",
            limit=OPEN_REPORTS,
        )
    asked = game_views.confirmers(game, actor.user, players)
    for player in (players[number] for number in game.players if players[number].user in asked):
        if sum(player.id in one.players for one in waiting) >= OPEN_AGAINST_ONE:
            raise UserError(
                "You have {limit} unconfirmed reports with {name}, which is the limit. Go on when they or an "
                "organiser have confirmed some. One that you withdrew counts for a day.",
                limit=OPEN_AGAINST_ONE,
                name=player.name,
            )


async def check_list(actor: Actor, store: Store, size: int) -> None:
    if actor.organiser or not size:
        return
    waiting = [one for one in _open(await _made(actor, store)) if one.listed]
    # The games of one list share their moment.
    if len({one.at for one in waiting}) >= OPEN_LISTS or len(waiting) + size > OPEN_LISTED_GAMES:
        raise UserError(
            "You can have {lists} lists with {games} games in all waiting for the organisers. Go on when they "
            "have confirmed some. A game that you withdrew counts for a day.",
            lists=OPEN_LISTS,
            games=OPEN_LISTED_GAMES,
        )


async def check_dispute(actor: Actor, store: Store, view: GameView) -> None:
    # Someone else's waiting report may count by silence, so saying no to it is never refused.
    if actor.organiser or (view.game.status is Status.PENDING and view.report.reporter != actor.user):
        return
    if (
        await store.reports.disputes_by(await forgotten.ids_of(store, actor.user or 0), actor.time - DAY)
        >= OPEN_DISPUTES
    ):
        raise UserError(
            "You have {limit} open disputes, which is the limit. Wait for a ruling, or talk to an organiser.",
            limit=OPEN_DISPUTES,
        )


async def check_retraction(actor: Actor, store: Store) -> None:
    """Each new dispute calls the organisers, so disputing and taking it back can't go on for ever."""
    if actor.organiser:
        return
    made = [
        entry
        for user in await forgotten.ids_of(store, actor.user or 0)
        for entry in await store.log.by(user)
        if entry.action is Action.DISPUTE and entry.after == RETRACTED and entry.at > actor.time - DAY
    ]
    if len(made) >= RETRACTIONS_A_DAY:
        raise UserError(
            "You can take back {limit} disputes in a day. Try again tomorrow, or let an organiser decide.",
            limit=RETRACTIONS_A_DAY,
        )


async def worth_an_alert(store: Store, report: Report) -> bool:
    """Organisers who were told of many of a member's reports find the rest of that day's in their list."""
    if report.reporter is None or report.referral is Referral.CHEAT:
        return True
    since = report.reported_at - DAY
    told = [
        one
        for one in _open(await store.reports.made_by(await forgotten.ids_of(store, report.reporter), since))
        if one.referral and not one.listed and one.at > since and one.game != report.game
    ]
    return len(told) < ALERTS_A_DAY
