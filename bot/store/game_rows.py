"""How a game lies in its row."""

import json
import math
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import repeat
from typing import Any

from bot.model.game import Game, Status
from bot.model.result import Kind, Result
from bot.store.scope import Row, as_json

JOINED = (
    "group_concat(number), group_concat(position), group_concat(sides, ''), group_concat(result, char(30)),"
    " group_concat(status), group_concat(first_moves), json_group_array(event), json_group_array(played_at),"
    " json_group_array(round), group_concat(unrated), group_concat(series), group_concat(capped), max(league)"
)
"""Many games of one league without weights as a single row, which SQLite makes without the interpreter's lock."""

_STATUS = {status.value: status for status in Status}
_BRACKETS_ONLY = str.maketrans("", "", "0123456789,")
_MOST_SHARED = 1 << 16
_game = partial(tuple.__new__, Game)
_result_text = lru_cache(1024)(as_json)


@lru_cache(1024)
def result_of(text: str) -> Result:
    places, scores, kind, shootout = json.loads(text)
    return Result(tuple(places), scores and tuple(scores), Kind(kind), shootout and tuple(shootout))


def row_of(game: Game) -> Row:
    number, league, at, sides, result, status, first, event, weight, played, name, unrated, series, capped = (
        game
    )
    text = "[[" + "],[".join([",".join(map(str, side)) for side in sides]) + "]]"
    # Python binds None and truth values slowly. SQLite stores NaN as NULL.
    optional = [math.nan if value is None else value for value in (event, weight, played, name)]
    return (
        number,
        league,
        at,
        text,
        _result_text(result),
        status.value,
        int(first),
        *optional,
        int(unrated),
        series,
        int(capped),
    )


def _side(text: str) -> tuple[int, ...]:
    return tuple(map(int, text.split(",")))


class _Shared(dict[Any, Any]):
    def __init__(self, make: Callable[[Any], Any]) -> None:
        self._make = make

    def __missing__(self, text: object) -> Any:
        if len(self) == _MOST_SHARED:
            self.clear()
        value = self[text] = self._make(text)
        return value


class Reader:
    """Builds games column by column. Equal sides, results and rounds are one object, as `Packed` wants it."""

    def __init__(self) -> None:
        self._side = _Shared(_side).__getitem__
        self._result = _Shared(result_of).__getitem__
        self._round = _Shared(lambda name: name).__getitem__

    def rows(self, rows: Sequence[Row]) -> list[Game]:
        number, league, at, sides, result, status, first, event, weight, played, rounds, *rest = zip(
            *rows, strict=True
        )
        middle = self._middle("".join(sides), result, status, first)
        return _games(number, league, at, *middle, event, weight, played, map(self._round, rounds), *rest)

    def joined(self, row: Row) -> list[Game]:
        """The games in a row of `JOINED`."""
        number, at, sides, result, status, first, event, played, rounds, *rest, league = row
        middle = self._middle(sides, result.split("\x1e"), status.split(","), _whole(first))
        late = json.loads(event), repeat(None), json.loads(played), map(self._round, json.loads(rounds))
        return _games(_whole(number), repeat(league), _whole(at), *middle, *late, *map(_whole, rest))

    def _middle(
        self, sides: str, results: Iterable[str], statuses: Iterable[str], first_moves: Iterable[int]
    ) -> tuple[Iterable[Any], ...]:
        return (
            self._sides(sides),
            map(self._result, results),
            map(_STATUS.__getitem__, statuses),
            map(bool, first_moves),
        )

    def _sides(self, text: str) -> Iterable[tuple[tuple[int, ...], ...]]:
        """Where every game has two sides, one split does for all of them."""
        if text.translate(_BRACKETS_ONLY).replace("[[][]]", ""):
            by_game = map(str.split, text[2:-2].split("]][["), repeat("],["))
            return map(tuple, map(map, repeat(self._side), by_game))
        sides = map(self._side, text[2:-2].replace("]][[", "],[").split("],["))
        return zip(sides, sides, strict=True)


def _whole(text: str) -> Iterable[int]:
    return json.loads(f"[{text}]") if text.strip("0,") else repeat(0)


def _games(*columns: Iterable[Any]) -> list[Game]:
    return list(map(_game, zip(*columns, strict=False)))
