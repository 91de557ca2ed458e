"""PGN, read and written by its tags. Moves are skipped."""

import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, date, datetime, time
from itertools import chain, pairwise
from typing import Any, NamedTuple

from bot.formats import pgn_extras
from bot.formats.compact import Problems
from bot.formats.tables.dates import Dates
from bot.formats.tables.grid import MANY_NAMES, Memo
from bot.formats.tables.order import by_day
from bot.formats.text import with_line_feeds
from bot.formats.trf import too_many_games
from bot.formats.values import AmbiguousDates, FileGame, Problem, Reading, ReadOptions
from bot.locales import Plural, Text
from bot.model.errors import UserError, excerpt
from bot.model.game_address import address_of, game_key, is_game_key
from bot.model.packed import Packed
from bot.model.player import checked_name, name_key, tidy
from bot.model.result import BYE, DOUBLE_FORFEIT, DRAW, FORFEIT_LOSS, FORFEIT_WIN, LOSS, WIN, Kind, Result
from bot.results import Dialect, NotPlayed, parse_notation, spelling

# A broken tag takes the rest of its line, so that no text is scanned over and over. A value's
# length is bounded because the matcher keeps about 140 bytes for each of its characters.
TOKEN = re.compile(
    r"""\[[ \t]*(?P<tag>\w+)[ \t]*(?:"(?P<value>(?:[^\\\n]|\\.){0,10000}?)"[ \t]*\]|(?P<broken>.*))
    |(?P<comment>\{[^}]*\}?)|;.*|^%.*
    |(?P<gap>\n[ \t]*(?=\n))
    |(?P<moves>[^\s{;][^\n\[{;]*)""",
    re.VERBOSE | re.MULTILINE,
)
_PLAYER_TAG = re.compile(r'(?:^|\])[ \t]*\[[ \t]*(?:White|Black)[ \t]*"', re.MULTILINE | re.IGNORECASE)
# A move number or a result. A stray remark among the tags doesn't end the game.
_MOVES = re.compile(r"\d+[-./]|\*")
_DATE_TAG = re.compile(r'\[(?:UTC)?Date[ \t]*"([^"]{1,40})"', re.IGNORECASE)
_USED = {"event", "site", "link", "date", "round", "white", "black", "result"}
_USED |= {"utcdate", "utctime", "termination", "chaptername", *pgn_extras.TAGS}
_RESULTS = {
    "1-0": WIN,
    "0-1": LOSS,
    "1/2-1/2": DRAW,
    "1/2": DRAW,
    **dict.fromkeys(["+/-", "+--", "+-", "1F-0F"], FORFEIT_WIN),
    **dict.fromkeys(["-/+", "--+", "-+", "0F-1F"], FORFEIT_LOSS),
    **dict.fromkeys(["-/-", "---", "0F-0F"], DOUBLE_FORFEIT),
}
_NOT_STARTED = re.compile(r"(?:.* by |double )?(?:forfeit(?:ed)?|unplayed|default|walkover|no.show|kampflos)")
_NO_EVENT = re.compile(
    r"(?:rated|casual) (?:[\w-]+ ){0,4}game|live chess(?: - .*)?|(?:daily|online) chess|let's play!?", re.I
)
_PARTIAL_DATE = re.compile(r"(\d{4})(?:[-./](?:(\d\d?)|\?\??))?(?:[-./](?:\?\??|00))?|(\d{4})\.\?\?\.\d\d")


class _Tag(NamedTuple):
    line: int
    value: str
    broken: bool


_Tags = dict[str, _Tag]


def is_pgn(text: str) -> bool:
    return _PLAYER_TAG.search(text.replace("\r", "\n")) is not None


def read_pgn(text: str, options: ReadOptions) -> Reading:
    try:
        dates = Dates((tag[1] for tag in _DATE_TAG.finditer(text)), options)
    except AmbiguousDates as error:
        return Reading(obstacle=error)
    games, problems = Packed(FileGame), Problems()
    unplayed: list[int] = []
    shared = Memo[Any, Any](lambda value: value, MANY_NAMES)
    partial, ours = 0, True
    for count, tags in enumerate(_tag_sections(text, problems), 1):
        if count > options.max_rows:
            raise too_many_games(options.max_rows)
        line = min(tag.line for tag in tags.values())
        try:
            game, whole_date = _game(line, _values(tags), dates)
        except NotPlayed:
            unplayed.append(line)
        except UserError as error:
            problems.append(Problem(line, error.text))
        else:
            sides = tuple(map(shared.__getitem__, game.sides))
            games.append(game._replace(sides=sides, event=shared[game.event], round=shared[game.round]))
            partial += not whole_date
            ours &= pgn_extras.MARK in tags
    if any(games.column("day")) and not all(games.column("day")):
        cause = Text("This game has no date, though others do. Give it a Date tag.")
        problems.extend(Problem(game.line, cause) for game in games if not game.day)
        games = Packed(FileGame, (game for game in games if game.day))
    notes: list[Text] = []
    if partial:
        notes.append(
            Plural(
                "{n} game gives only a month or a year, so I took its first day.",
                "{n} games give only a month or a year, so I took its first day.",
                partial,
            )
        )
    days, indexes = list(games.column("day")), range(len(games))
    if not ours and _newest_first(days):
        indexes = indexes[::-1]
        notes.append(Text("The file lists the newest game first, so I read it from the bottom up."))
    daily = by_day(days, indexes)
    # Our own export is in the order in which the games were rated, whatever their rounds say.
    order = array("i", chain.from_iterable(daily if ours else _in_order(games, daily)))
    return Reading(games.in_order(order), unplayed=unplayed, problems=problems.by_line(), notes=notes)


def _tag_sections(text: str, problems: Problems) -> Iterator[_Tags]:
    """Each game's tags. Moves end a game, and so does a tag that it already has."""
    text = with_line_feeds(text).lstrip("\ufeff")
    tags: _Tags = {}
    line, counted, before_gap = 1, 0, 0
    for token in TOKEN.finditer(text):
        line, counted = line + text.count("\n", counted, token.start()), token.start()
        comment = token["comment"]
        if token["gap"]:
            before_gap = len(tags) if tags.keys() >= {"white", "black", "result"} else 0
        elif comment and ("{" in comment[1:] or comment[-1] != "}") and _PLAYER_TAG.search(comment):
            cause = Text("A comment starts here and hides the games after it. Add its closing brace.")
            problems.append(Problem(line, cause))
        elif tags and _MOVES.match(token["moves"] or ""):
            yield tags
            tags, before_gap = {}, 0
        elif (name := (token["tag"] or "").lower()) in _USED:
            if name in tags:
                # What stands after the last empty line opened this game, unless it has the same tag.
                opening = dict(list(tags.items())[before_gap:])
                opening = {} if name in opening else opening
                yield {key: tag for key, tag in tags.items() if key not in opening}
                tags, before_gap = opening, 0
            broken = token["value"] is None
            tags[name] = _Tag(line, token[0] if broken else token["value"], broken)
    if tags:
        yield tags


def _values(tags: _Tags) -> dict[str, str]:
    """The tags' values, without placeholders such as `?`, `-` and `????.??.??`."""
    values = {}
    exact = ("white", "black", "result") if pgn_extras.MARK in tags else ("result",)
    for name, tag in tags.items():
        if tag.broken:
            raise UserError(
                "I can't read the tag “{text}”. Put its value in straight quotes and end it with ].",
                text=excerpt(tag.value),
            )
        value = tidy(re.sub(r'\\(["\\])', r"\1", tag.value) if "\\" in tag.value else tag.value)
        if name in exact or (value.strip("?.") and value != "-"):
            values[name] = value
    return values


def _game(line: int, tags: dict[str, str], dates: Dates) -> tuple[FileGame, bool]:
    result = _result(tags)
    if "white" not in tags or "black" not in tags:
        raise UserError("A player's name is missing. Fill in the White and Black tags.")
    names = [checked_name(tags["white"]), checked_name(tags["black"])]
    if name_key(names[0]) == name_key(names[1]):
        raise UserError(
            "{name} can't play against themselves or be in a game twice. Check the players.", name=names[0]
        )
    site = game_key(tags.get("link", "")) or game_key(tags.get("site", ""))
    ours = pgn_extras.MARK in tags
    present = [side for side in (0, 1) if site or ours or not spelling.BYE.fullmatch(names[side])]
    if len(present) == 1:
        points = 0.0 if result == DOUBLE_FORFEIT else result.outcome(present[0])
        names, result = [names[present[0]]], BYE._replace(scores=(points,))
    day, whole = _day(tags.get("date", ""), dates)
    utc_day, utc_whole = _day(tags.get("utcdate", ""), dates) if not (day and whole) else (None, False)
    if utc_day and (not day or (utc_whole and utc_day.year == day.year)):
        day, whole = utc_day, utc_whole
    sides = tuple((name,) for name in names)
    game = FileGame(line, day, sides, result, len(sides) == 2, _event(tags), tags.get("round"))
    return pgn_extras.read(game._replace(played_at=_played_at(tags, day), site=site), tags), whole


def _result(tags: dict[str, str]) -> Result:
    if "result" not in tags:
        raise UserError("The game has no Result tag. Add one with 1-0, 0-1 or 1/2-1/2.")
    text, termination = tags["result"], tags.get("termination", "").casefold()
    not_started = _NOT_STARTED.fullmatch(termination)
    if not_started and (text == "0-0" or (text == "*" and termination.startswith("double"))):
        return DOUBLE_FORFEIT
    if text == "0-0":
        raise UserError("0-0 could be a draw or a double forfeit. Write 1/2-1/2 or -/-.")
    if text in ("*", "?", ""):
        raise NotPlayed(Text("The game has no result."))
    result = _RESULTS.get(text) or parse_notation(text, Dialect())
    if not_started and result.kind is Kind.PLAYED:
        if result.places == DRAW.places:
            raise NotPlayed(Text("The game has no result."))
        return Result(result.places, kind=Kind.FORFEIT)
    return result


def _day(text: str, dates: Dates) -> tuple[date | None, bool]:
    """The day, and False if it only stands for a month or a year."""
    if not text or text.startswith(("??", "0000")):
        return None, True
    if partial := _PARTIAL_DATE.fullmatch(text):
        text = f"{partial[1] or partial[3]}.{int(partial[2] or 0) or 1:02}.01"
    # The standard's own spelling is turned into ISO, which is much quicker to read.
    return dates.read(re.sub(r"^(\d{4})\.(\d\d)\.(\d\d)$", r"\1-\2-\3", text)).day, not partial


def _played_at(tags: dict[str, str], day: date | None) -> int | None:
    try:
        utc_day = date.fromisoformat(tags["utcdate"].replace(".", "-"))
        moment = datetime.combine(utc_day, time.fromisoformat(tags["utctime"]), UTC)
    except (KeyError, ValueError):
        return None
    # In a Lichess study, these tags say when an old game was added.
    return int(moment.timestamp()) if day and abs((utc_day - day).days) <= 1 else None


def _event(tags: dict[str, str]) -> str | None:
    event = tags.get("event", "")
    if pgn_extras.MARK in tags:
        return event or None
    chapter = tags.get("chaptername") or f"{tags['white']} - {tags['black']}"
    return None if not event or _NO_EVENT.fullmatch(event) or event.endswith(f": {chapter}") else event


def _newest_first(days: list[date]) -> bool:
    return any(days) and days[0] > days[-1] and all(one >= other for one, other in pairwise(days))


def _in_order(games: Packed[FileGame], days: Iterable[Sequence[int]]) -> Iterator[Sequence[int]]:
    """Sort the indexes of each day's games by time, or else by round, if all of those games give one."""
    rounds = list(map(Memo(_round).__getitem__, games.column("round")))
    events, times = list(games.column("event")), list(games.column("played_at"))
    for daily in days:
        if all(rounds[at] for at in daily):
            by_event: dict[str | None, list[int]] = {}
            for at in daily:
                by_event.setdefault(events[at], []).append(at)
            daily = [at for own in by_event.values() for at in sorted(own, key=rounds.__getitem__)]
        yield sorted(daily, key=times.__getitem__) if all(times[at] is not None for at in daily) else daily


def _round(text: str | None) -> tuple[int, ...]:
    numbered = re.fullmatch(r"\d{1,6}(?:\.\d{1,6}){0,3}", text or "")
    return tuple(map(int, numbered[0].split("."))) if numbered else ()


def to_pgn(games: Sequence[FileGame]) -> tuple[bytes, int]:
    """The file, and how many games PGN can't hold: teams, free-for-alls and byes."""
    written = [_written(game) for game in games if [len(side) for side in game.sides] == [1, 1]]
    return "".join(written).encode(), len(games) - len(written)


def _written(game: FileGame) -> str:
    """One game as PGN.

    It uses only the standard's four results, so that every chess program reads the file.
    """
    (white,), (black,) = game.sides
    forfeit, points = game.result.kind is Kind.FORFEIT, game.result.points(0, 1)
    result = {1.0: "1-0", 0.0: "0-1", 0.5: "*" if forfeit else "1/2-1/2"}[points]
    tags = {
        "Event": game.event or "?",
        "Site": address_of(game.site) if game.site and is_game_key(game.site) else "?",
        "Date": f"{game.day:%Y.%m.%d}" if game.day else "????.??.??",
        "Round": game.round or "?",
        "White": white,
        "Black": black,
        "Result": result,
    }
    if forfeit:
        tags["Termination"] = "double forfeit" if result == "*" else "forfeit"
    if game.played_at is not None:
        moment = datetime.fromtimestamp(game.played_at, UTC)
        tags |= {"UTCDate": f"{moment:%Y.%m.%d}", "UTCTime": f"{moment:%H:%M:%S}"}
    tags |= pgn_extras.written(game)
    escaped = {name: tidy(value).replace("\\", "\\\\").replace('"', '\\"') for name, value in tags.items()}
    return "".join(f'[{name} "{value}"]\n' for name, value in escaped.items()) + f"\n{result}\n\n"
