"""The rules of a pasted list: what must be asked first, and which games it adds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from bot.club.core import league_lists, lookup
from bot.club.core.actor import Actor
from bot.club.core.participants import Enrolment, Lineup, NameBook, members_in, names_of
from bot.club.games import (
    filing,
    fixture_matching,
    game_views,
    left_out,
    limits,
    lookalikes,
)
from bot.club.games.fixture_matching import Match
from bot.club.games.left_out import LeftOut, Repeat
from bot.club.games.reported_games import ReportedGame
from bot.club.games.same_game import Telling
from bot.club.games.series import listed
from bot.club.games.series.listed import LineInDoubt
from bot.club.games.series.scores import Reading
from bot.club.seasons.teams import captains
from bot.club.transfer import list_names
from bot.club.transfer.list_names import NameAnswers, UnknownNames
from bot.club.views.season_state import SeasonState
from bot.formats.values import Problem
from bot.model.errors import UserError
from bot.model.game import Game
from bot.model.league import Confirmation, League
from bot.model.lists import Lists
from bot.model.player import Person, Player
from bot.model.result import Result
from bot.results import Ambiguous, Line, ListEntry, NotPlayed, parse_list
from bot.seasons.series import Series
from bot.store import Store

MAX_GAMES = 100


class ListOptions(NameAnswers):
    """A list, and everything that its writer has answered about it."""

    text: str
    league: int | None
    day: date
    """For the lines that no heading gives a date."""
    people: tuple[Person, ...] = ()
    author: Person | None = None
    """Who "me" is."""
    readings: dict[int, Result] = field(default_factory=dict)
    skip: bool = False
    rematches: bool = False
    friendlies: bool = False
    rematch_of: tuple[int, ...] = ()
    """The stored games whose lookalikes in the list are games of their own. With `rematches`, all are."""
    dated: bool = False
    """Somebody typed `day`."""
    series: dict[int, Reading | None] = field(default_factory=dict)
    """By line, what its score means in a series. None for a line that only sums up others."""


@dataclass(frozen=True, slots=True)
class UnclearLine:
    number: int
    why: Ambiguous
    names: list[list[str]]


@dataclass(frozen=True, kw_only=True)
class ListFacts:
    league: League
    lists: Lists
    founds: bool
    """The club has no league yet, so the list starts this one."""
    enrolment: Enrolment
    games: Sequence[Game]
    """All new games, in the order of the list."""
    notes: Mapping[int, str | None]
    """The remarks on each of them, by its number."""
    members: Mapping[int, Sequence[int]]
    """The users whom each of them names as themselves, by its number."""
    reported_singly: Sequence[Game]
    """The writer's own games and a captain's boards. Each gets a card, so that it can be confirmed or disputed."""
    waiting: Mapping[int, Sequence[str]]
    """By the number of each game that won't count yet, the players it waits for. With none, it is an organiser."""
    fixtures: Mapping[int, Match]
    """The fixture that each game fills, by the game's number."""
    series: Mapping[int, Series]
    """Where each game leaves its series, by the game's number."""
    still_open: Mapping[int, Match]
    """By line, the open fixture of two players whose line is left out."""
    left_out: LeftOut
    problems: Sequence[Problem]
    unplayed: int


async def find(
    actor: Actor, store: Store, wanted: ListOptions
) -> ListFacts | tuple[League, UnclearLine | UnknownNames | LineInDoubt]:
    """The list's games, or else the first thing that only its writer can settle."""
    stored = await (
        store.leagues.get(wanted.league) if wanted.league else lookup.league_or_none(actor, store, None)
    )
    league = stored or await lookup.first_league(actor, store)
    lookup.require_open(league)
    await limits.require_not_suspended(actor, store)
    writer = replace(actor, person=wanted.author, mentioned={person.user: person for person in wanted.people})
    book = NameBook(writer, await store.players.keys())
    entries = parse_list(wanted.text, lookup.dialect(league), book.knows, actor.today)
    if len(entries) > MAX_GAMES:
        raise UserError("A list can have at most {limit} games. Split it up.", limit=MAX_GAMES)
    if unclear := await _unclear_line(wanted, store, book, entries):
        return league, unclear
    wanted, unknown = await list_names.settle(wanted, writer, store, book, entries)
    if unknown:
        return league, unknown
    enrolment, lists = Enrolment(store), await league_lists.of(store, league)
    tellings, problems = await _tellings(wanted, actor, store, lists, book, enrolment, entries)
    repeated = await _repeated(wanted, actor, store, league, tellings, enrolment.names)
    lines = {line: told.game for line, told in tellings.items() if line not in repeated.rows}
    with_fixtures = [] if wanted.friendlies else lists.ids
    seasons = [one for number in with_fixtures for one in await fixture_matching.running(store, number)]
    placed = await listed.place(store, lists, seasons, lines, enrolment.names, wanted.series)
    if isinstance(placed, LineInDoubt):
        return league, placed
    new, matches = list(placed.games.values()), placed.fixtures
    enrolment.keep_only({player for game in new for player in game.players})
    await list_names.find_confirmers(writer, enrolment, new)
    captained = {number for number, match in matches.items() if captains.leads_in(*match, actor.user)}
    singly, waiting = await _fates(actor, store, lists, new, enrolment.players, captained)
    await limits.check_list(actor, store, len(new) - len(singly))
    kept = [one for one in entries if one.number in placed.games]
    said = {game.number: _line(wanted, one) for game, one in zip(new, kept, strict=True)}
    return ListFacts(
        league=league,
        lists=lists,
        founds=stored is None,
        enrolment=enrolment,
        games=new,
        notes={number: line.note for number, line in said.items()},
        members={number: members_in(_lineup(wanted, book, line)) for number, line in said.items()},
        reported_singly=singly,
        waiting=waiting,
        fixtures=matches,
        series=placed.series,
        still_open=_still_open(placed.seasons, {line: tellings[line].game for line in repeated.rows}),
        left_out=repeated,
        problems=problems,
        unplayed=sum(isinstance(entry.reading, NotPlayed) for entry in entries),
    )


async def _fates(
    actor: Actor,
    store: Store,
    lists: Lists,
    games: list[Game],
    players: Mapping[int, Player],
    captained: set[int],
) -> tuple[list[Game], dict[int, list[str]]]:
    """The games that are reported singly, and whom each game waits for.

    `captained` has the boards of the writer's own team. They wait for their players, and not for an organiser.
    """
    singly, waiting = [], {}
    for game in games:
        league = lists.for_sides(game.sides)
        trusting = league.policy.confirmation is Confirmation.NONE
        counts, referral = await filing.counts_at_once(actor, store, league, game, players)
        if (actor.organiser or game.number in captained) and not counts:
            asked = [] if referral else game_views.confirmers(game, actor.user, players)
            waiting[game.number] = [players[one].name for one in game.players if players[one].user in asked]
            singly.append(game)
        elif not actor.organiser and counts and (trusting or game.number in captained):
            singly.append(game)
        elif not actor.organiser:
            waiting[game.number] = []
    return singly, waiting


def _line(wanted: ListOptions, entry: ListEntry) -> Line:
    reading = entry.reading
    if isinstance(reading, Ambiguous) and entry.number in wanted.readings:
        return reading.line(wanted.readings[entry.number])
    if isinstance(reading, UserError):
        raise reading
    return reading


async def _unclear_line(
    wanted: ListOptions, store: Store, book: NameBook, entries: list[ListEntry]
) -> UnclearLine | None:
    for entry in entries:
        if isinstance(reading := entry.reading, Ambiguous) and entry.number not in wanted.readings:
            try:
                lineup = book.lineup(reading.sides)
            except UserError:
                continue
            if lineup:
                return UnclearLine(entry.number, reading, await names_of(store, lineup))
    return None


def _lineup(wanted: ListOptions, book: NameBook, line: Line) -> Lineup:
    return tuple(tuple(map(wanted.meant, side)) for side in book.lineup(line.sides))


async def _tellings(
    wanted: ListOptions,
    actor: Actor,
    store: Store,
    lists: Lists,
    book: NameBook,
    enrolment: Enrolment,
    entries: list[ListEntry],
) -> tuple[dict[int, Telling], list[Problem]]:
    """The game of each line, and the lines that can't be one."""
    tellings, problems = {}, []
    number = await store.last_id("games") + 1
    for entry in entries:
        try:
            line = _line(wanted, entry)
            lineup = _lineup(wanted, book, line)
            sides = await enrolment.sides(lineup)
            filing.check_players(actor, {p: enrolment.players[p] for side in sides for p in side})
            league = lists.for_sides(sides)
            reported = ReportedGame(league.id, lineup, line.result, entry.day or wanted.day, line.ordered)
            game = await filing.new_game(actor, store, league, number, sides, reported)
            tellings[entry.number] = Telling(
                game._replace(round=entry.round), wanted.dated or entry.day is not None
            )
        except NotPlayed:
            continue
        except UserError as error:
            problems.append(Problem(entry.number, error.text))
    return tellings, problems


async def _repeated(
    wanted: ListOptions,
    actor: Actor,
    store: Store,
    league: League,
    found: dict[int, Telling],
    names: dict[int, str],
) -> LeftOut:
    """The lines that repeat stored games, and what becomes of them."""
    twins = listed.with_parts(await lookalikes.pair_up(actor, store, league.id, found, names), found)
    repeats = [
        Repeat(line, line, twin.game.number, twin.agrees, twin.amended, twin.part)
        for line, twin in twins.items()
    ]
    return await left_out.sort_out(
        actor, store, repeats, lambda _, game: wanted.rematches or game in wanted.rematch_of
    )


def _still_open(seasons: list[SeasonState], games: Mapping[int, Game]) -> dict[int, Match]:
    """Gives each line that is left out the earliest open fixture of its sides that no line before it has taken."""
    taken: dict[int, Match] = {}
    for line, game in games.items():
        used = {one.fixture.id for one in taken.values()}
        if free := [
            one for one in fixture_matching.open_for(seasons, game.sides) if one.fixture.id not in used
        ]:
            taken[line] = free[0]
    return taken
