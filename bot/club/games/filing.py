"""A new game's date, whether it counts at once, and storing it. Reports and lists both come through here."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, date, datetime

from bot.club.core import ledger, periods, posted_cards
from bot.club.core.actor import Actor
from bot.club.core.ledger import Edit
from bot.club.games import (
    confirmations,
    game_views,
    limits,
)
from bot.club.games.reported_games import Online, ReportedGame
from bot.model import position
from bot.model.errors import UserError
from bot.model.game import Game, Sides, Status
from bot.model.league import Confirmation, League
from bot.model.log import Action
from bot.model.player import Player
from bot.model.report import Referral, Report
from bot.model.result import Kind
from bot.model.rules import rules_at
from bot.model.stored import jobs
from bot.ratings.registry import check_sides
from bot.ratings.system import points_of_first
from bot.store import Store

LATE_DAYS = 14
UNDO_SECONDS = 600


async def played_here(actor: Actor, store: Store, league: League) -> League:
    if actor.person is not None and actor.can_post_here() and league.channel != actor.channel:
        await store.leagues.save(league := replace(league, channel=actor.channel))
    return league


def check_players(actor: Actor, players: Mapping[int, Player]) -> None:
    for player in players.values():
        if player.forgotten:
            raise UserError(
                "{name} was forgotten and can play no new games. Choose another player.", name=player.name
            )
        if player.suspended and actor.source is not None:
            # Everybody reads the answer to a message, and a suspension isn't announced.
            raise UserError("I can't take this game here. `/record` tells you why, in private.")
        if player.suspended:
            raise UserError(
                "{name} is suspended, so this game can't be reported. An organiser can lift that with "
                "`/player suspend`.",
                name=player.name,
            )
        if player.retired and not actor.organiser:
            raise UserError(
                "{name} has retired. An organiser can bring them back with `/player retire`.",
                name=player.name,
            )


async def date_game(actor: Actor, store: Store, game: Game, day: date | None) -> Game:
    """Put the game on a day, or at this moment, and into the event that was open then."""
    if day is None:
        game = game._replace(
            position=position.of_moment(actor.now, actor.club.zone, game.number), played_at=actor.time
        )
    else:
        game = game._replace(
            position=await store.games.place_on(game.league, day, game.number), played_at=None
        )
    event = await store.leagues.event_on(game.league, game.day)
    # A game played on an event's closing day, at a known time, may have come after the closing.
    return game._replace(
        event=None if event is None or (day is None and event.last_day == game.day) else event.id
    )


async def new_game(
    actor: Actor, store: Store, league: League, number: int, sides: Sides, reported: ReportedGame
) -> Game:
    game = Game(
        number,
        league.id,
        0,
        sides,
        reported.result,
        Status.PENDING,
        reported.first_moves,
        weight=reported.weight,
    )
    if moment := reported.online.ended if reported.online else reported.made_at:
        actor = replace(actor, now=min(actor.now, datetime.fromtimestamp(moment, UTC)))
    game = await date_game(actor, store, game, None if reported.day == actor.today else reported.day)
    check_sides(rules_at(league.rulebook, game.position), sides)
    return game


async def counts_at_once(
    actor: Actor,
    store: Store,
    league: League,
    game: Game,
    players: Mapping[int, Player],
    online: Online | None = None,
) -> tuple[bool, Referral | None]:
    """Whether a new game counts without a confirmation, and else whether it needs an organiser's."""
    if online is not None and online.cheat:
        return False, Referral.CHEAT
    own = game_views.side_of_user(game, actor.user, players)
    referral = await _referral(actor, store, league, game, players)
    conceded = False
    if own is not None and len(game.players) == 2:
        # A match that is lost narrowly can still gain rating, so only a whitewash needs no confirmation.
        points, length = points_of_first(game, rules_at(league.rulebook, game.position))
        conceded = game.result.points(own, 1 - own) == 0 and (length == 1 or points in (0, length))
    trusted = league.policy.confirmation is Confirmation.NONE and own is not None
    proved = online is not None and online.proved
    if proved and referral is Referral.NOT_ON_DISCORD:
        referral = None
    if actor.organiser and own is None:
        return True, referral
    if referral is Referral.NOT_ON_DISCORD:
        return await game_views.may_judge(actor, store, game, players), referral
    return referral is None and (conceded or trusted or proved), referral


async def store_game(
    actor: Actor,
    store: Store,
    league: League,
    game: Game,
    players: Mapping[int, Player],
    replying: bool = True,
    online: Online | None = None,
    note: str | None = None,
) -> None:
    """Store a new game, and count it or set it waiting."""
    counts, referral = await counts_at_once(actor, store, league, game, players, online)
    proved = online is not None and online.proved
    if not proved:
        await limits.check_report(actor, store, game, players, waits=not counts)
    # This posts the card if the reply failed to. Without a reply, it must come before an alert.
    due = actor.time + (posted_cards.IN_CASE_SECONDS if replying else 0)
    await store.jobs.schedule(jobs.RedrawGame(game.number, jobs.Redraw.IN_CASE), due)
    report = Report(game.number, actor.user, actor.time, actor.channel, note=note)
    if counts and proved:
        # No Undo: a loser could otherwise strike out what the site has shown.
        await confirmations.count(actor, store, league, game, report)
    elif counts:
        await confirmations.count(
            actor, store, league, game, replace(report, undo_until=actor.time + UNDO_SECONDS)
        )
    else:
        await ledger.change(actor, store, Edit(league, new=[game]))
        await store.reports.save(report := replace(report, referral=referral))
        await confirmations.await_answer(actor, store, league, report)
    await actor.log(store, Action.REPORT, game=game.number, league=league.id, after=game_views.logged(game))


async def _referral(
    actor: Actor, store: Store, league: League, game: Game, players: Mapping[int, Player]
) -> Referral | None:
    if (actor.today - game.day).days > LATE_DAYS or await periods.is_closed(store, league, game, actor):
        return Referral.LATE
    if game.result.kind is Kind.BYE or not game_views.confirmers(game, actor.user, players):
        return Referral.NOT_ON_DISCORD
    return None
