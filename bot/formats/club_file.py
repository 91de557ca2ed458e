"""A whole club as JSON: every table of the record, as a list of objects."""

import json
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

from bot.formats import long_json
from bot.formats.values import FileGame, Reading, checked_site
from bot.locales import Text
from bot.model import position
from bot.model.choices import Unclear
from bot.model.errors import UserError, excerpt
from bot.model.packed import Packed
from bot.model.player import checked_name, name_key
from bot.model.result import Kind, Result

FORMAT = "elobot club"
_TIMES = (-62_135_510_400, 253_402_214_400)
"""The Unix times that have a date in every time zone."""
Tables = Mapping[str, Iterable[dict[str, Any]]]
"""The rows are read from the file as they are needed, so do that inside `distrusted`."""


class ClubFile(NamedTuple):
    version: int
    club: dict[str, Any]
    tables: Tables


def is_club_file(data: bytes) -> bool:
    # Byte order marks and UTF-16's zero bytes are skipped, so that the encoding doesn't matter.
    opens_object = data[:200].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{")
    return opens_object and f'"{FORMAT}"'.encode() in data[:2000].replace(b"\0", b"")


class Writer:
    """Writes the file in pieces. Each row gets a line of its own, so that two exports can be compared."""

    def __init__(self, write: Callable[[bytes], object], version: int, club: dict[str, Any]) -> None:
        self._write = write
        self._spell = json.JSONEncoder(ensure_ascii=False).encode
        self._before_table = self._before_rows = ""
        head = f'"format": "{FORMAT}", "version": {version},\n"club": {self._spell(club)}'
        write(("{" + head + ',\n"tables": {\n').encode())

    def begin_table(self, name: str) -> None:
        self._write(f'{self._before_table}"{name}": [\n'.encode())
        self._before_table, self._before_rows = "\n],\n", ""

    def add_rows(self, rows: Iterable[dict[str, Any]]) -> None:
        if lines := ",\n".join(map(self._spell, rows)):
            self._write((self._before_rows + lines).encode())
            self._before_rows = ",\n"

    def finish(self) -> None:
        self._write(b"\n]\n}}\n")


@contextmanager
def distrusted(*more: type[Exception]) -> Iterator[None]:
    """Turn the errors that a malformed file causes inside the block into one message for the user."""
    faults = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError)
    expected: tuple[type[Exception], ...] = faults + more
    try:
        yield
    except expected as error:
        raise UserError(
            "This isn't a whole elobot export ({cause}). Export the club again.",
            cause=excerpt(str(error), 80),
        ) from None


def parse(data: bytes) -> ClubFile:
    with distrusted():
        content = long_json.loads(data, depth=2)
        if content["format"] != FORMAT:
            raise ValueError(ascii(content["format"]))
        return ClubFile(int(content["version"]), dict(content["club"]), dict(content["tables"]))


def checked_result(sides: Any, parts: Any) -> Result:
    places, scores, kind, shootout = parts
    result = Result(
        tuple(map(int, places)),
        scores and tuple(map(float, scores)),
        Kind(kind),
        shootout and tuple(map(int, shootout)),
    )
    lengths = {
        len(part) for part in (sides, result.places, result.scores, result.shootout) if part is not None
    }
    if len(lengths) > 1 or not all(sides) or (len(sides) == 1) != (result.kind is Kind.BYE) or not sides:
        raise ValueError("a result doesn't fit its sides")
    if not all(map(math.isfinite, result.scores or ())):
        raise ValueError("scores")
    seats = [player for side in sides for player in side]
    if len(set(seats)) < len(seats):
        raise ValueError("a player is in a game twice")
    return result


def _text(value: object) -> str:
    """The value as text.

    It raises for half a surrogate pair, which JSON can spell but we can't store or show.
    """
    return str(value).encode().decode()


def _within(value: Any, low: float, high: float) -> float:
    if not low < value <= high:
        raise ValueError(value)
    return float(value)


def games_in(file: ClubFile, league: str | None) -> Reading:
    """The games that count in one league: the one named, or the only one with games."""
    with distrusted():
        used = {game["league"] for game in file.tables["games"] if game["status"] == "counted"}
        leagues = {row["id"]: _text(row["name"]) for row in file.tables["leagues"] if row["id"] in used}
        chosen = [n for n, name in leagues.items() if league is None or name_key(name) == name_key(league)]
        if len(chosen) != 1 and leagues:
            names = list(leagues.values())
            return Reading(
                obstacle=Unclear(Text("Which of the file's leagues do you mean?"), names, option="sheet")
            )
        return Reading(_counted_games(file.tables, chosen))


def _counted_games(tables: Tables, leagues: Sequence[int]) -> Packed[FileGame]:
    names = {row["id"]: checked_name(_text(row["name"])) for row in tables["players"]}
    events = {row["id"]: checked_name(_text(row["name"])) for row in tables["events"]}
    sites = {row["game"]: row["site"] for row in tables.get("origins", ()) if row["site"]}
    # Equal values become one object, which is what keeps the packed games small.
    shared: Callable[[Any], Any] = cache(lambda value: value)
    games, places = Packed(FileGame), []
    for game in tables["games"]:
        if game["status"] == "counted" and game["league"] in leagues:
            places.append(game["position"])
            games.append(
                FileGame(
                    int(game["number"]),
                    shared(position.day_of(game["position"])),
                    tuple(shared(tuple(names[player] for player in side)) for side in game["sides"]),
                    shared(checked_result(game["sides"], game["result"])),
                    bool(game["first_moves"]),
                    events.get(game["event"]),
                    shared(_text(game["round"])) if game["round"] else None,
                    None if game["weight"] is None else _within(game["weight"], 0, 1000),
                    None if game["played_at"] is None else int(_within(game["played_at"], *_TIMES)),
                    checked_site(sites.get(game["number"]) or ""),
                )
            )
    if all(one <= two for one, two in pairwise(places)):
        return games
    return Packed(FileGame, map(games.__getitem__, sorted(range(len(games)), key=places.__getitem__)))
