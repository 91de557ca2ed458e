"""Reads one game as a member typed it, with or without its players, and submits it."""

from collections.abc import Sequence
from datetime import date
from typing import Literal, NamedTuple

from bot.club.core import heavy, lookup, member_names
from bot.club.core.actor import Actor
from bot.club.core.participants import Enrolment, Lineup, NameBook, Participant, names_of
from bot.club.games import (
    reported_games,
)
from bot.club.games.reported_games import Question, ReportedGame
from bot.club.games.submitting import Filed, load_outcome, submit
from bot.club.words.wording import describe
from bot.locales import Text
from bot.model.errors import UserError
from bot.model.player import Person, Player
from bot.model.result import LOSS, WIN, Result
from bot.results import Ambiguous, Line, Told, parse_day, parse_line, parse_own
from bot.store import Store

Colour = Literal["white", "black"]


class OwnGame(NamedTuple):
    """What is known of the actor's game before its result is read."""

    lineup: Lineup
    """The actor's side comes first, here and in the result."""
    colour: Colour | None = None
    colour_is_assumed: bool = False
    """It comes from a pairing or the game before, so it doesn't settle whose 1-0 it is."""
    fixture: int | None = None
    newer_than: int = 0
    """It was played after the game with this number."""
    team_names: tuple[str | None, str | None] = (None, None)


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
    return await report_own(actor, OwnGame(((actor.person,), (opponent,)), colour), result, day, league)


@heavy.when_large
@member_names.searching
async def report_own(
    actor: Actor, game: OwnGame, result: str, day: str | None, league: str | None
) -> Filed | Question:
    async with actor.write() as store:
        chosen = await lookup.league_to_play(actor, store, league)

        def reported(told: Told) -> ReportedGame:
            turned = game.colour == "black"
            return ReportedGame(
                chosen.id if chosen else None,
                game.lineup[::-1] if turned else game.lineup,
                told.result.flipped() if turned else told.result,
                _day_of(actor, day, told.when),
                game.colour is not None,
                fixture=game.fixture,
                newer_than=game.newer_than,
                note=told.note,
            )

        dialect = lookup.dialect(chosen or await lookup.first_league(actor, store))
        called = [
            await _ways_to_call(store, side, team)
            for side, team in zip(game.lineup, game.team_names, strict=True)
        ]
        try:
            own = parse_own(
                result, dialect, "unsure" if game.colour_is_assumed else game.colour, names=called
            )
        except Ambiguous as doubt:
            await Enrolment(store).sides(game.lineup)
            names = await names_of(store, game.lineup)
            options = [
                (_own_words(one, names), reported(Told(one, doubt.note, doubt.when)))
                for one in doubt.readings
            ]
            return await reported_games.ask(actor, store, doubt.text, options)
        outcome = await submit(actor, store, reported(own), chosen)
    return await load_outcome(actor, outcome)


async def _ways_to_call(store: Store, side: Sequence[Participant], team: str | None) -> list[str]:
    """The team's name, and each player's name on Discord, their name in the club and their mention."""
    players = list((await store.players.some(one for one in side if isinstance(one, int))).values())
    people = [one for one in side if isinstance(one, Person)]
    players += [player for one in people if (player := await store.players.of_user(one.user))]
    everybody: list[Person | Player] = [*people, *players]
    ways = [team, *(one.name for one in everybody), *(f"<@{one.user}>" for one in everybody if one.user)]
    return list(dict.fromkeys(filter(None, ways)))


def _day_of(actor: Actor, option: str | None, said: str | None) -> date | None:
    """The day that the option `date` gives, or the result's own words, such as “yesterday”."""
    days = {parse_day(typed, actor.typed_on) for typed in (option, said) if typed}
    if len(days) > 1:
        raise UserError(
            "“{said}” and the date “{option}” are different days. Give only one.", said=said, option=option
        )
    return next(iter(days), None)


def _own_words(result: Result, names: list[list[str]]) -> Text:
    if result == WIN:
        return Text("I won")
    if result == LOSS:
        return Text("I lost")
    return describe(names, result)


@heavy.when_large
@member_names.searching
async def record(
    actor: Actor,
    text: str,
    day: str | None = None,
    league: str | None = None,
    neutral: bool = False,
    weight: float | None = None,
    newer_than: int = 0,
) -> Filed | Question:
    """Report one game between any players from a line such as “Anna - Ben 1-0”."""
    async with actor.write() as store:
        book = NameBook(actor, await store.players.keys())
        try:
            chosen = await lookup.league_to_play(actor, store, league)
        except UserError:
            await _require_result(store, text, book)
            raise

        def reported(line: Line) -> ReportedGame:
            lineup, first_moves = book.lineup(line.sides), line.ordered and not neutral
            return ReportedGame(
                chosen.id if chosen else None,
                lineup,
                line.result,
                _day_of(actor, day, line.when),
                first_moves,
                weight,
                newer_than=newer_than,
                note=line.note,
            )

        try:
            line = parse_line(
                text, lookup.dialect(chosen or await lookup.first_league(actor, store)), book.knows
            )
        except Ambiguous as doubt:
            if not doubt.sides:
                raise
            names = await names_of(store, book.lineup(doubt.sides))
            options = [(describe(names, one), reported(doubt.line(one))) for one in doubt.readings]
            return await reported_games.ask(actor, store, doubt.text, options)
        outcome = await submit(actor, store, reported(line), chosen)
    return await load_outcome(actor, outcome)


async def _require_result(store: Store, text: str, book: NameBook) -> None:
    """Words that are a result in no league are told so, and not asked for their league."""
    refusal = None
    for dialect in dict.fromkeys(map(lookup.dialect, await store.leagues.all())):
        try:
            parse_line(text, dialect, book.knows)
        except UserError as error:
            refusal = error
        else:
            return
        if isinstance(refusal, Ambiguous):
            return
    if refusal:
        raise refusal
