"""FIDE's Tournament Report File (TRF16), with the extra lines that pairing programs write."""

import re
from array import array
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from itertools import chain, product
from typing import Literal

from bot.formats.compact import Problems
from bot.formats.tables.dates import Dates
from bot.formats.tables.grid import MANY_NAMES, Memo
from bot.formats.tables.order import by_day
from bot.formats.text import lines_in
from bot.formats.values import AmbiguousDates, FileGame, FilePlayer, Problem, Reading, ReadOptions
from bot.locales import Text
from bot.model.errors import UserError, excerpt
from bot.model.packed import Packed
from bot.model.player import MAX_NAME, checked_name, name_key, tidy
from bot.model.result import BYE, DOUBLE_FORFEIT, DRAW, FORFEIT_LOSS, FORFEIT_WIN, LOSS, WIN
from bot.results import NotPlayed

Colour = Literal["w", "b"]

SAME_PLAYER = "### One player:"
"""Our comment before the starting numbers of somebody who played for several teams."""

_COLOURS: dict[str, Colour] = {"w": "w", "b": "b"}
_PLAYER_LINE = re.compile(r"^[ \t]*001 [ \d]{3}\d .{40}", re.MULTILINE)
_POINTS = re.compile(r"(?<= )\d{1,3}[.,]\d(?= |$)")
_PAIRING = re.compile(r"  ( *\d* *) ([-wb ]) ([-+=01WDLHFUZ ])", re.IGNORECASE)
_RESULTS = {"10": WIN, "01": LOSS, "==": DRAW, "+-": FORFEIT_WIN, "-+": FORFEIT_LOSS, "--": DOUBLE_FORFEIT}
# Games of less than one move aren't rated.
_RESULTS |= {"WL": FORFEIT_WIN, "LW": FORFEIT_LOSS, "LL": DOUBLE_FORFEIT}
_BYES = {"U": 1.0, "F": 1.0, "+": 1.0, "1": 1.0, "W": 1.0, "H": 0.5, "=": 0.5, "D": 0.5}


@dataclass(frozen=True, slots=True)
class Pairing:
    opponent: int | None
    colour: Colour | None
    code: str
    """The result as in the file: one of `1 = 0 + - W D L H F U Z` in either case, or empty."""


@dataclass(frozen=True, slots=True)
class TrfPlayer:
    """One player's line of the file."""

    line: int
    number: int
    name: str
    rating: int | None
    birth_year: int | None
    pairings: tuple[Pairing, ...]
    """One pairing for each round, up to the last round that the line fills in."""


@dataclass(frozen=True, slots=True)
class Tournament:
    name: str | None
    start: date | None
    end: date | None
    round_dates: tuple[date | None, ...]
    rounds: int | None
    """The number of rounds that are planned, if the file says."""
    first_colour: Colour | None
    """The top seed's colour in the first round."""
    players: tuple[TrfPlayer, ...]
    repeated: frozenset[int] = frozenset()
    """The starting numbers that are a further line of a player who has one already."""


_BLANK = Pairing(None, None, "")
_MAX_COLUMNS = 10_000
"""Room for the dates of about a thousand rounds. Each is tried in several orders, which is slow."""
_MAX_PROBLEMS = 10_000


def too_many_games(limit: int) -> UserError:
    return UserError("The file has more than {limit} games. Leave out the oldest ones.", limit=limit)


def is_trf(text: str) -> bool:
    return _PLAYER_LINE.search(text.replace("\r", "\n")) is not None


def parse_trf(text: str) -> Tournament:
    """Read a tournament. An unreadable player's line raises `UserError`, and an unreadable date is None."""
    tournament, problems, _ = _parse(text, ReadOptions())
    if problems:
        raise _refusal(problems[0])
    return tournament


def _refusal(problem: Problem) -> UserError:
    return UserError("Line {line}: {cause}", line=problem.line, cause=problem.cause)


def _parse(text: str, options: ReadOptions) -> tuple[Tournament, list[Problem], dict[int, UserError]]:
    """The tournament, the problems of the players' lines that were left out, and the errors in dates by line."""
    heads: dict[str, tuple[int, str]] = {}
    players: dict[int, TrfPlayer] = {}
    problems: list[Problem] = []
    entries, repeated, cells = 0, set[int](), Memo(_read_pairing, MANY_NAMES)
    for line, row in enumerate(lines_in(text.lstrip("\ufeff")), 1):
        row = row.strip()
        if len(row) > _MAX_COLUMNS and row.startswith("132"):
            raise UserError(
                "Line {line} has more than {limit} columns. Remove those that aren't needed.",
                line=line,
                limit=_MAX_COLUMNS,
            )
        if row.startswith(SAME_PLAYER):
            repeated.update(map(int, re.findall(r"\b\d{1,4}\b", row)[1:]))
        if row[:4].rstrip() != "001":
            heads.setdefault(row[:3], (line, row[3:]))
            continue
        # A game stands on two lines.
        entries += max(1, (len(row) - 80) // 10)
        if entries > 2 * options.max_rows:
            raise too_many_games(options.max_rows)
        try:
            player = _read_player(line, row, cells)
            if players.setdefault(player.number, player) is not player:
                raise UserError("Two players have the starting number {n}. Change one.", n=player.number)
        except UserError as error:
            problems.append(Problem(line, error.text))
            if len(problems) > _MAX_PROBLEMS:
                raise _refusal(problems[0]) from None
    said = {code: tidy(rest) for code, (_, rest) in heads.items()}
    start, end, round_dates, bad_dates = _dates(heads, replace(options, today=date.max))
    rounds = re.match(r"\d{1,4}", said.get("XXR") or said.get("142", ""))
    colour = re.search(r"\b([wb])(?:hite1?|lack1?)?\b", f"{said.get('XXC')} {said.get('152')}".lower())
    tournament = Tournament(
        name=said.get("012") or None,
        start=start,
        end=end,
        round_dates=round_dates,
        rounds=int(rounds[0]) if rounds else None,
        first_colour=_COLOURS[colour[1]] if colour else None,
        players=tuple(players.values()),
        repeated=frozenset(repeated),
    )
    return tournament, problems, bad_dates


def _read_pairing(text: str) -> Pairing | None:
    if not (cell := _PAIRING.fullmatch(text.ljust(10))):
        return None
    return Pairing(int(cell[1].strip() or 0) or None, _COLOURS.get(cell[2].lower()), cell[3].strip())


def _read_player(line: int, row: str, cells: Mapping[str, Pairing | None]) -> TrfPlayer:
    number = row[4:9].strip()
    if not number.isdecimal() or not int(number):
        raise UserError("The starting number is missing. It belongs in columns 5 to 8.")
    # A long name, or one padded by bytes and not by letters, moves every later column.
    points = _POINTS.search(row, 60, 120)
    shift = points.end() - 84 if points else 0
    name, rest = checked_name(row[14 : 47 + shift]), row[47 + shift :]
    rating, year = rest[1:5].strip(), re.search(r"(?:18|19|20)\d\d(?!\d)|^(?:19|20)\d\d", rest[22:32])
    pairings = []
    for round_, at in enumerate(range(42, len(rest), 10), 1):
        pairing = cells[rest[at : at + 10]]
        if not pairing:
            raise UserError(
                "I can't read “{text}” in round {n}. Write it like “12 w 1”, in the round's own columns.",
                text=excerpt(rest[at : at + 10]),
                n=round_,
            )
        pairings.append(pairing)
    known_rating = int(rating) or None if rating.isdecimal() else None
    return TrfPlayer(line, int(number), name, known_rating, int(year[0]) if year else None, tuple(pairings))


def _dates(
    heads: dict[str, tuple[int, str]], options: ReadOptions
) -> tuple[date | None, date | None, tuple[date | None, ...], dict[int, UserError]]:
    errors: dict[int, UserError] = {}
    (start_line, first), (_, last) = heads.get("042", (0, "")), heads.get("052", (0, ""))
    # FIDE's order is YY/MM/DD.
    first, last = (re.sub(r"^([0-6]\d/(?:0\d|1[0-2])/\d\d)$", r"20\1", tidy(text)) for text in (first, last))
    start = end = None
    try:
        start = Dates([first, last], options).read(first).day if first else None
    except UserError as error:
        errors[start_line] = error
    with suppress(UserError):
        end = Dates([first, last], options).read(last).day
    line, row = heads.get("132", (0, ""))
    days: list[date | None] = []
    for written in re.finditer(r"\S+", row):
        # A round without a date leaves its columns empty.
        days += [None] * ((written.start() - 84) // 10 - len(days))
        try:
            days.append(_round_day(written[0], start, options))
        except UserError as error:
            errors.setdefault(line, error)
            days.append(None)
    if days and days[0]:
        errors.pop(start_line, None)
    return start, end, tuple(days), errors


def _round_day(text: str, start: date | None, options: ReadOptions) -> date | None:
    """Read a round's date.

    FIDE asks for YY/MM/DD, but programs use other orders too. The reading nearest to the start date is
    taken.
    """
    if not re.search("[1-9]", text):
        return None
    year_first = re.sub(r"^(\d\d)([-./]\d\d[-./]\d\d)$", r"20\1\2", text)
    days = []
    for spelt, order in product((year_first, text), ("dmy", "mdy")):
        with suppress(UserError):
            days.append(Dates([], replace(options, dates="dmy" if order == "dmy" else "mdy")).read(spelt).day)
    if start and (found := [day for day in days if day]):
        return min(found, key=lambda day: abs(day - start))
    spelt = text if "." in text else year_first
    return Dates([spelt], options).read(spelt).day


def read_trf(text: str, options: ReadOptions) -> Reading:
    tournament, unread, bad_dates = _parse(text, options)
    problems = Problems(unread)
    for line, error in bad_dates.items():
        if isinstance(error, AmbiguousDates):
            return Reading(obstacle=error)
        problems.append(Problem(line, error.text))
    names, notes = _names(tournament)
    if tournament.start and not any(tournament.round_dates):
        notes.append(
            Text("The rounds have no dates, so every game has the start date, {day}.", day=tournament.start)
        )
    days = _round_days(tournament)
    games, unplayed = Packed(FileGame), []
    sides, rounds = {number: (name,) for number, name in names.items()}, Memo[int, str](str)
    for index, player, other in _meetings(tournament, problems):
        day = days[min(index, len(days) - 1)]
        try:
            game = _game(index, player, other, sides)
            if day and day > options.today:
                if other is None:
                    raise NotPlayed(Text("The game has no result."))
                raise UserError("{day} is in the future. Give the day the game was played.", day=day)
            games.append(game._replace(day=day, event=tournament.name, round=rounds[index + 1]))
        except NotPlayed:
            unplayed.append(player.line)
        except UserError as error:
            problems.append(Problem(player.line, error.text))
    if len(games) > options.max_rows:
        raise too_many_games(options.max_rows)
    numbers = array("i", map(int, games.column("round")))
    by_round = sorted(range(len(games)), key=numbers.__getitem__)
    order = array("i", chain.from_iterable(by_day(list(games.column("day")), by_round)))
    del by_round
    players = [FilePlayer(player.line, names[player.number]) for player in _people(tournament)]
    return Reading(games.in_order(order), players, unplayed, problems.by_line(), notes=notes)


def _round_days(tournament: Tournament) -> list[date | None]:
    """The day of each round. A round without a date of its own takes that of the round before."""
    day = tournament.start or next(filter(None, tournament.round_dates), None)
    return [day := own or day for own in tournament.round_dates or [None]]


def _people(tournament: Tournament) -> list[TrfPlayer]:
    return [player for player in tournament.players if player.number not in tournament.repeated]


def _names(tournament: Tournament) -> tuple[dict[int, str], list[Text]]:
    counts = Counter(name_key(player.name) for player in _people(tournament))
    names, notes = {}, {}
    for player in tournament.players:
        names[player.number] = player.name
        if counts[key := name_key(player.name)] > 1:
            names[player.number] = f"{player.name[: MAX_NAME - 8]} ({player.number})"
            notes[key] = Text(
                "Several players are called {name}, so I added their starting numbers.", name=player.name
            )
    return names, list(notes.values())


def _pairing(player: TrfPlayer, index: int) -> Pairing:
    return player.pairings[index] if index < len(player.pairings) else _BLANK


def _meetings(
    tournament: Tournament, problems: Problems
) -> Iterator[tuple[int, TrfPlayer, TrfPlayer | None]]:
    """Yield each bye, and each game on which both players' lines agree, once. Rounds count from 0."""
    players = {player.number: player for player in tournament.players}
    for player in sorted(tournament.players, key=lambda player: player.number):
        for index, own in enumerate(player.pairings):
            other = players.get(own.opponent or 0)
            if own.opponent is None:
                if own.code.upper() in _BYES:
                    yield index, player, None
            elif other is None or other is player or _pairing(other, index).opponent != player.number:
                cause = Text(
                    "{name} meets number {number} in round {n}, but no other line says so. Check both players.",
                    name=player.name,
                    number=own.opponent,
                    n=index + 1,
                )
                problems.append(Problem(player.line, cause))
            elif player.number < other.number:
                swap = own.colour == "b" if own.colour else other.pairings[index].colour == "w"
                yield (index, other, player) if swap else (index, player, other)


def _game(index: int, first: TrfPlayer, second: TrfPlayer | None, sides: dict[int, tuple[str]]) -> FileGame:
    own = first.pairings[index]
    if second is None:
        bye = BYE._replace(scores=(_BYES[own.code.upper()],))
        return FileGame(first.line, None, (sides[first.number],), bye)
    theirs = second.pairings[index]
    codes = (own.code + theirs.code).upper()
    if codes in ("", "DD"):
        raise NotPlayed(Text("The game has no result."))
    if codes not in _RESULTS or (own.colour and own.colour == theirs.colour):
        raise UserError(
            "In round {n}, {first} has “{own}” and {second} on line {line} has “{theirs}”. Make them agree.",
            n=index + 1,
            first=first.name,
            own=f"{own.colour or '-'} {own.code}".strip(),
            second=second.name,
            line=second.line,
            theirs=f"{theirs.colour or '-'} {theirs.code}".strip(),
        )
    pair = (sides[first.number], sides[second.number])
    return FileGame(first.line, None, pair, _RESULTS[codes], bool(own.colour or theirs.colour))
