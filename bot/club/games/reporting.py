"""Reporting a game."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from typing import Literal

from bot.club.core import ledger, lookup, periods
from bot.club.core.actor import Actor
from bot.club.core.ledger import Edit
from bot.club.core.participants import Enrolment, Lineup, NameBook, names_of
from bot.club.games import (
    confirmations,
    double_reports,
    duplicate_games,
    fixture_matching,
    game_views,
    limits,
    reported_games,
)
from bot.club.games.game_views import GameView
from bot.club.games.reported_games import Online, Question, ReportedGame
from bot.club.words.wording import describe
from bot.locales import Text
from bot.model import jobs, position
from bot.model.errors import UserError
from bot.model.game import Game, Sides, Status
from bot.model.league import Confirmation, League
from bot.model.log import Action
from bot.model.player import Person, Player
from bot.model.report import Referral, Report
from bot.model.result import LOSS, WIN, Kind, Result
from bot.model.rules import rules_at
from bot.ratings.registry import check_sides
from bot.ratings.system import points_of_first
from bot.results import Ambiguous, Line, parse_day, parse_line, parse_own
from bot.store import Store

LATE_DAYS = 14
UNDO_SECONDS = 600


Colour = Literal["white", "black"]


@dataclass(frozen=True, slots=True)
class Filed:
    view: GameView
    new: bool = True


async def report(
    actor: Actor,
    opponent: Person,
    result: str,
    colour: Colour | None = None,
    day: str | None = None,
    league: str | None = None,
) -> Filed | Question:
    """The actor's own game, with the result from their side."""
    assert actor.person is not None
    lineup, names = ((actor.person,), (opponent,)), (actor.person.name, opponent.name)
    return await report_own(actor, lineup, names, result, colour, day, league)


async def report_own(
    actor: Actor,
    lineup: Lineup,
    names: tuple[str, str],
    result: str,
    colour: Colour | None,
    day: str | None,
    league: str | None,
    fixture: int | None = None,
) -> Filed | Question:
    """The actor's side comes first in `lineup` and in the result."""
    played = parse_day(day, actor.today) if day else None
    async with actor.write() as store:
        chosen = await lookup.league_or_none(actor, store, league)

        def reported(own: Result) -> ReportedGame:
            sides, result = (lineup[::-1], own.flipped()) if colour == "black" else (lineup, own)
            return ReportedGame(
                chosen.id if chosen else None, sides, result, played, colour is not None, fixture=fixture
            )

        try:
            dialect = lookup.dialect(chosen or await lookup.first_league(actor, store))
            # A fixture's colour is only assumed, so it doesn't settle whose 1-0 it is.
            own = parse_own(result, dialect, "black" if fixture else colour, names=names)
        except Ambiguous as doubt:
            await Enrolment(store).sides(lineup)
            options = [(_own_words(reading, names[1]), reported(reading)) for reading in doubt.readings]
            return await reported_games.ask(actor, store, doubt.text, options)
        outcome = await submit(actor, store, reported(own), chosen)
    return await load_outcome(actor, outcome)


def _own_words(result: Result, opponent: str) -> Text:
    if result == WIN:
        return Text("I won")
    if result == LOSS:
        return Text("I lost")
    return describe([[Text("Me")], [opponent]], result)


async def record(
    actor: Actor,
    text: str,
    day: str | None = None,
    league: str | None = None,
    neutral: bool = False,
    weight: float | None = None,
) -> Filed | Question:
    """Report one game between any players from a line such as “Anna - Ben 1-0”."""
    played = parse_day(day, actor.today) if day else None
    async with actor.write() as store:
        chosen = await lookup.league_or_none(actor, store, league)
        book = NameBook(actor, await store.players.keys())

        def reported(line: Line) -> ReportedGame:
            lineup, first_moves = book.lineup(line.sides), line.ordered and not neutral
            return ReportedGame(
                chosen.id if chosen else None, lineup, line.result, played, first_moves, weight
            )

        try:
            line = parse_line(
                text, lookup.dialect(chosen or await lookup.first_league(actor, store)), book.knows
            )
        except Ambiguous as doubt:
            if not doubt.sides:
                raise
            names = await names_of(store, book.lineup(doubt.sides))
            options = [
                (describe(names, one), reported(Line(doubt.sides, one, doubt.ordered)))
                for one in doubt.readings
            ]
            return await reported_games.ask(actor, store, doubt.text, options)
        outcome = await submit(actor, store, reported(line), chosen)
    return await load_outcome(actor, outcome)


async def answer(actor: Actor, draft: int, index: int) -> Filed | Question:
    async with actor.write() as store:
        reported = await reported_games.chosen(actor, store, draft, index)
        if reported.relation == "another" and reported.twin is not None:
            await confirmations.reopen(actor, store, reported.twin)
            reported = reported.other_than([reported.twin])
        outcome = await submit(actor, store, reported, await _league_of(actor, store, reported))
    return await load_outcome(actor, outcome)


async def _league_of(actor: Actor, store: Store, reported: ReportedGame) -> League | None:
    if reported.league is None:
        return await lookup.league_or_none(actor, store, None)
    return await lookup.league_by_id(store, reported.league)


async def load_outcome(actor: Actor, outcome: tuple[int, bool] | Question) -> Filed | Question:
    if isinstance(outcome, Question):
        return outcome
    return Filed(await game_views.show(actor, outcome[0]), outcome[1])


async def submit(
    actor: Actor, store: Store, reported: ReportedGame, league: League | None
) -> tuple[int, bool] | Question:
    """File the reported. Returns the game's number and whether it is new, or what must be asked first."""
    if reported.online is None or not reported.online.proved:
        await limits.require_not_suspended(actor, store)
    if question := await reported_games.ask_about_stranger(actor, store, reported):
        return question
    if league is None:
        await lookup.found_league(actor, store, league := await lookup.first_league(actor, store))
    lookup.require_open(league)
    enrolment = Enrolment(store)
    sides = await enrolment.sides(reported.lineup)
    check_players(actor, enrolment.players)
    game = await new_game(actor, store, league, await store.last_id("games") + 1, sides, reported)
    if reported.relation == "dispute" and reported.twin is not None:
        await confirmations.open_dispute(
            actor, store, await game_views.load(store, reported.twin), Text("My result"), game
        )
        return reported.twin, False
    matches = (
        []
        if reported.fixture is not None
        else fixture_matching.open_for(await fixture_matching.running(store, league.id), sides)
    )
    if reported.online is None:
        question = await double_reports.meet(actor, store, reported, game, enrolment.names, bool(matches))
    else:
        await duplicate_games.require_new(store, reported.online.key)
        if reported.relation == "same" and reported.twin is not None:
            await duplicate_games.same_as(actor, store, reported.twin, game, reported.online)
            return reported.twin, False
        question = await duplicate_games.ask(actor, store, reported, game, enrolment.names)
    if question is not None:
        return question
    if matches:
        options = [(match.label, replace(reported, fixture=match.fixture.id)) for match in matches[:4]]
        prompt = Text("These players have an open fixture. Was this that game, or a friendly?")
        return await reported_games.ask(
            actor, store, prompt, [*options, (Text("A friendly"), replace(reported, fixture=0))]
        )
    if reported.fixture:
        game = (await fixture_matching.still_open(store, reported.fixture, sides)).filled_by(game)
        await store.seasons.attach(game.number, reported.fixture)
    await enrolment.save(store)
    await store.next_id("games")
    await store_game(
        actor,
        store,
        await played_here(actor, store, league),
        game,
        enrolment.players,
        actor.person is not None,
        reported.online,
    )
    if reported.online is not None:
        await duplicate_games.remember(store, game.number, reported.online.key)
    return game.number, True


async def played_here(actor: Actor, store: Store, league: League) -> League:
    if actor.person is not None and actor.can_post_here() and league.channel != actor.channel:
        await store.leagues.save(league := replace(league, channel=actor.channel))
    return league


def check_players(actor: Actor, players: Mapping[int, Player]) -> None:
    for player in players.values():
        if player.forgotten:
            raise UserError("This player has been forgotten already.")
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
    return (actor.organiser and own is None) or (
        referral is None and (conceded or trusted or proved)
    ), referral


async def store_game(
    actor: Actor,
    store: Store,
    league: League,
    game: Game,
    players: Mapping[int, Player],
    replying: bool = True,
    online: Online | None = None,
) -> None:
    """Store a new game, and count it or set it waiting."""
    counts, referral = await counts_at_once(actor, store, league, game, players, online)
    proved = online is not None and online.proved
    if not proved:
        await limits.check_report(actor, store, game, players, waits=not counts)
    # This posts the card if the reply failed to. Without a reply, it must come before an alert.
    due = actor.time + (game_views.IN_CASE_SECONDS if replying else 0)
    await store.jobs.schedule(jobs.RedrawGame(game.number, jobs.Redraw.IN_CASE), due)
    report = Report(game.number, actor.user, actor.time, actor.channel)
    if counts and proved:
        # No Undo: a loser could otherwise strike out what the site has shown.
        await confirmations.count(actor, store, league, game, report)
    elif counts:
        await confirmations.count(
            actor, store, league, game, replace(report, undo_until=actor.time + UNDO_SECONDS)
        )
        await store.jobs.schedule(
            jobs.RedrawGame(game.number, jobs.Redraw.UNDO_ENDS), actor.time + UNDO_SECONDS + 1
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
