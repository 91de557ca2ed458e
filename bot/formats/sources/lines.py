"""Text with a game on each line, as people type results. It becomes a table in the form of our own export."""

import re
import time
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from bot.formats.sources.direction import by_order
from bot.formats.sources.pages import Occasion, Passage, occasion
from bot.formats.sources.wordings import (
    in_known_words,
    on_one_line,
    with_marked_winner,
    with_partners_apart,
    without_kit,
)
from bot.formats.tables.asides import without_asides
from bot.formats.tables.dates import looks_like_date
from bot.formats.tables.export import games_sheet
from bot.formats.tables.grid import Memo, Table, gather, listed, too_many_rows
from bot.formats.values import FileGame, Problem, ReadOptions
from bot.locales import Plural, Text
from bot.model.errors import UserError, excerpt
from bot.model.packed import Packed
from bot.model.player import name_key
from bot.results import Ambiguous, Dialect, Line, NotPlayed, parse_line, spelling
from bot.results.days import ANY_DATE, DATE, WEEKDAY
from bot.results.lists import ROUND
from bot.results.reading import PLAIN

MAX_LINES = 20_000
MAX_CHARACTERS = 1_000_000
MAX_SECONDS = 30
"""Of processor time. A long line with many dashes or commas can be cut in thousands of ways."""
_SAMPLE = 60
_LONGEST_SAMPLE = 200

_TIME = r"\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?:z|[-+]\d\d:?\d\d| ?[ap]m| uhr)?"
_CLOCK = rf"(?:(?:t|,? (?:at )?){_TIME}(?: [a-z]{{3,4}} (?P<year>\d{{4}}))?)"
_DAY = rf"[(\[]?(?:(?:{WEEKDAY})\.?,? )?(?P<day>{ANY_DATE}|[12]\d{{7}}|1\d{{9}})"
_DAY_FIRST = re.compile(rf"(?:[-*+•] )?{_DAY}{_CLOCK}?[)\]]?(?: ?[-–:,;|] ?| )(?P<game>.+)", re.IGNORECASE)
_DAY_LAST = re.compile(rf"(?P<game>.+?)(?: ?[-–,;|@] | on | am | ){_DAY}{_CLOCK}?[)\]]?", re.IGNORECASE)
_AROUND = re.compile(rf"^\[?{_TIME}\]?(?: ?[-–:,|] | )| (?:#|//) .*", re.IGNORECASE)
"""A time of day in front, or a comment behind."""
_ROUND_FIRST = re.compile(rf"{ROUND.pattern}[.:,]? (?:- )?(.+)", re.IGNORECASE)
_POINTS = re.compile(r"([^\W\d][^\d:=(,;|]{0,40}?)(?: ?[:=(] ?| )(-?\d{1,3})\)?(?: [-–:] | |$)")
_LABELLED = re.compile(r"(?:[-*+•] )?([^:]{1,60}): (.+)")
_SEASON = re.compile(r"\b20\d\d[-–/](?:20)?\d\d(?::|$)")
_TABULAR = re.compile(r"\t.*\t|[^\W\d] ?[,;|] ?[\d½]+ ?(?:[,;|]|$)")
_STRAY = re.compile(r'[;|\t"=]|\S,\S|  |\d[-./:]\d|(?:^| )\d+ .* \d+(?: |$)|^(?:for|over|at) | an?$')
"""What a name holds only if a row of a table, or prose, was taken for a game."""


_Item = TypeVar("_Item")


class _Entry(NamedTuple):
    line: int
    day: str
    text: str
    """The line without its day and its label."""
    label: str = ""
    """What stands before a colon, such as the name of the board game."""
    round: str = ""


def _entry(passage: Passage) -> _Entry:
    text, day = passage.text.strip(), ""
    if len(text) > spelling.MAX_LINE:
        return _Entry(passage.line, day, text)
    text = " ".join(text.split())
    for form in (_DAY_FIRST, _DAY_LAST):
        match = form.fullmatch(text)
        if match and (looks_like_date(match["day"]) or form is _DAY_FIRST):
            day, text = f"{match['day']} {match['year'] or ''}".strip(), match["game"]
            break
    text, round_ = in_known_words(_AROUND.sub("", text)), ""
    if (numbered := _ROUND_FIRST.fullmatch(text)) and len(_names(_read(numbered[3]))) > 1:
        text, round_ = numbered[3], str(int(numbered[1] or numbered[2]))
    labelled = _LABELLED.fullmatch(text)
    readings = [(text, ""), *([(labelled[2], labelled[1])] if labelled else [])]
    if "  " not in passage.text.strip():
        readings += [(_with_commas(game), label) for game, label in readings]
    if len(set(readings)) > 1:
        text, label = next((pair for pair in readings if _names(_read(pair[0]))), readings[0])
        # A bare number is a game's number or the score to reach, and no event.
        return _Entry(passage.line, day, text, "" if label.strip().isdecimal() else label, round_)
    return _Entry(passage.line, day, text, round=round_)


def _with_commas(text: str) -> str:
    """Turn “Ida:40 Jon:34” into “Ida 40, Jon 34”. Names are written alike, which “Ida 12 wins 3” isn't."""
    points = [] if _POINTS.sub("", text) else _POINTS.findall(text)
    alike = len({name[0].isupper() for name, _ in points}) == 1
    return ", ".join(map(" ".join, points)) if len(points) > 1 and alike else text


def _read(
    text: str, dialect: Dialect = PLAIN, known: Callable[[str], bool] = lambda _: False
) -> Line | UserError:
    try:
        return with_marked_winner(text[: spelling.MAX_LINE]) or parse_line(
            text, dialect, known, authored=False
        )
    except UserError as error:
        return error.with_traceback(None)


def _names(reading: Line | UserError) -> list[str]:
    return [name for side in reading.sides for name in side] if isinstance(reading, Line | Ambiguous) else []


def are_games(passages: Sequence[Passage]) -> bool:
    """Whether most of the first lines that could be games are."""
    games = others = 0
    passages = on_one_line(passages[: 3 * _SAMPLE])
    for passage in passages[:_SAMPLE]:
        if len(passage.text) > _LONGEST_SAMPLE:
            others += 1
            continue
        entry = _entry(passage)
        names = (
            [] if _TABULAR.search(passage.text.strip()[: spelling.MAX_LINE]) else _names(_read(entry.text))
        )
        # “Müller, Anna” meets others who are written so. “Cup, Anna” is two cells.
        alike = len({"," in name for name in names}) == 1
        if alike and all(name in passage.text and not _STRAY.search(name) for name in names):
            games += 1
        elif names or (re.search(r"\d", entry.text) and not _is_heading(passage)):
            others += 1
    return games > others and 5 * games >= len(passages[:_SAMPLE])


def _is_heading(passage: Passage) -> bool:
    text = passage.text.strip()
    dated = DATE.fullmatch(text[:40]) or _SEASON.search(text[:200])
    return any(occasion(text)) or text.startswith("#") or text.endswith(":") or bool(dated)


def table_of_lines(passages: Sequence[Passage], options: ReadOptions) -> Table:
    if len(passages) > MAX_LINES or sum(len(passage.text) for passage in passages) > MAX_CHARACTERS:
        raise _too_long()
    deadline = time.thread_time() + MAX_SECONDS
    passages = on_one_line(passages)
    entries, notes = list(map(_entry, _until(deadline, passages))), list[Text]()
    # Names that recur help to cut the lines that can be cut in several ways.
    first = [_read(entry.text, options.dialect) for entry in _until(deadline, entries[:2_000])]
    counts = Counter(name_key(name) for reading in first for name in _names(reading))
    known = {name for name, count in counts.items() if count > 1}
    known -= {name_key(name) for reading in first for name in _names(reading) if _with_remark(name, counts)}
    dialect = _dialect(options.dialect, first, notes)
    undecided = set()
    read = Memo[str, Line | UserError](
        lambda text: _read(text, dialect, lambda name: name_key(name) in known)
    )
    games, days, problems, unplayed, others = [], [], [], [], []
    now = Occasion()
    for passage, entry in _until(deadline, zip(passages, entries, strict=True)):
        reading = read[entry.text]
        if by_scores := _by_scores(reading):
            reading = by_scores
            undecided.add(entry.line)
        if remark := next((name for name in _names(reading) if _with_remark(name, counts)), None):
            reading = UserError(
                "I can't tell whether “{text}” is a name. Take out any remark.", text=excerpt(remark)
            )
        players = sum(word in known for word in re.findall(r"\w+", name_key(entry.text[: spelling.MAX_LINE])))
        if (
            isinstance(reading, Line)
            and not passage.text.startswith("#")
            and (players or not _is_heading(passage))
        ):
            games.append(
                FileGame(
                    entry.line, None, *reading[:3], entry.label or None, entry.round or now.round or None
                )
            )
            days.append(entry.day or now.day)
        elif isinstance(reading, NotPlayed) and players:
            unplayed.append(entry.line)
        elif _is_heading(passage) and players < 2:
            said = occasion(passage.text.strip())
            now = Occasion(
                said.day or ("" if DATE.search(passage.text[:100].lower()) else now.day),
                said.round or now.round,
            )
        elif (
            isinstance(reading, UserError)
            and not passage.text.startswith("# ")
            and _means_a_game(entry.text, players, reading)
        ):
            problems.append(Problem(entry.line, reading.text))
        elif any(map(str.isalnum, entry.text)):
            others.append(entry.line)
    if len(games) + len(problems) > options.max_rows:
        raise too_many_rows(options.max_rows)
    if len(problems) > len(games):
        line, cause = problems[0]
        raise UserError(
            "I can't read most of the lines as games, such as line {line}: {cause}", line=line, cause=cause
        )
    if others:
        note = Plural(
            "Line {lines} holds no game and was left out.",
            "Lines {lines} hold no game and were left out.",
            len(others),
            lines=listed(others),
        )
        notes.append(note)
    if any(days) and not any(looks_like_date(day) or day.isdecimal() for day in set(days)):
        days = [""] * len(days)
        notes.append(Text("The days have no year, so I left them out and kept the file's order."))
    games = with_partners_apart(list(without_asides(Packed(FileGame, games))), notes)
    sheet = games_sheet(without_kit(games, notes))
    rows = [
        (game.line, [day, *(_spelt(cell) for cell in row[1:])])
        for game, day, row in zip(games, days, sheet.rows, strict=True)
    ]
    # Without a result, the table's reader settles which score wins, as for any table.
    for line, row in rows:
        if line in undecided:
            row[sheet.columns.index("result")] = ""
    grid = gather([(0, sheet.columns), *rows], str.strip, options.max_rows)
    return Table("", grid, notes, problems, unplayed, made=True)


def _until(deadline: float, items: Iterable[_Item]) -> Iterator[_Item]:
    for item in items:
        if time.thread_time() > deadline:
            raise _too_long()
        yield item


def _too_long() -> UserError:
    return UserError(
        "Text with a game on each line can have {lines} lines and {characters} characters, and take {seconds} "
        "seconds to read. Save the games as CSV.",
        lines=MAX_LINES,
        characters=MAX_CHARACTERS,
        seconds=MAX_SECONDS,
    )


def _spelt(cell: object) -> str:
    return f"{cell:.15g}" if isinstance(cell, float) else "" if cell is None else str(cell)


def _means_a_game(text: str, players: int, error: UserError) -> bool:
    figures = re.search(r"[\d½]", text) is not None
    scored = re.search(r"[\d½] ?[-:–] ?[\d½]", text[: spelling.MAX_LINE]) is not None
    return players + figures > 1 or scored or isinstance(error, Ambiguous) or len(text) > spelling.MAX_LINE


def _with_remark(name: str, known: Container[str]) -> bool:
    """Whether the name is a known one with words that are no part of a name, as in “Jon at the pub”."""
    words = name.split()
    for cut in range(1, len(words)):
        for own, rest in ((words[:cut], words[cut:]), (words[cut:], words[:cut])):
            plain = all(word[0].isupper() and not any(map(str.isdigit, word)) for word in rest)
            if name_key(" ".join(own)) in known and not plain and len("".join(rest)) > 1:
                return True
    return False


def _by_scores(reading: Line | UserError) -> Line | None:
    """The game, if all that is open is whether the highest or the lowest score wins."""
    if not isinstance(reading, Ambiguous) or len(reading.readings) != 2:
        return None
    one, other = reading.readings
    return Line(reading.sides, one, False) if one.scores and one.scores == other.scores else None


def _dialect(dialect: Dialect, readings: Sequence[Line | UserError], notes: list[Text]) -> Dialect:
    """Between two sides the higher score wins, unless the lines always begin with the lower."""
    games = [FileGame(0, None, *line[:2]) for line in map(_by_scores, readings) if line]
    if not games or any(len(game.sides) > 2 for game in games):
        return dialect
    way = by_order(games)
    notes.append(way.note if way else Text("I took the highest score to win."))
    return replace(dialect, high_wins=way is None or way.high_wins)
