"""Games as a sheet that reads back as the same games."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from bot.formats.tables.rows.places import spell
from bot.formats.values import Cell, FileGame, Sheet
from bot.model.mapped import Mapped

_COLUMNS = (
    *("date", "side 1", "side 2", "result", "score 1", "score 2"),
    *("event", "round", "neutral", "weight", "played at"),
)
SIGNATURE = frozenset({"side 1", "side 2", "played at"})
"""The headers that mark our own export. In it a name is taken as it is, be it `A & B`, `bye` or `-`."""
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def games_sheet(games: Sequence[FileGame]) -> Sheet:
    sizes: Counter[int] = Counter()
    for shape in {tuple(map(len, game.sides)) for game in games}:
        sizes |= Counter(dict(enumerate(shape)))
    # Partners and further sides follow the fixed columns, and only where a game has them.
    seats = [(side, seat) for side in sorted(sizes) for seat in range(sizes[side]) if side > 1 or seat]
    scored = range(2, max((len(game.result.scores or ()) for game in games), default=0))
    online = any(game.site for game in games)

    def row(game: FileGame) -> list[Cell]:
        return [
            game.day,
            _name(game, 0, 0),
            _name(game, 1, 0),
            spell(game.result),
            _score(game, 0),
            _score(game, 1),
            game.event,
            game.round,
            "no" if game.first_moves else "yes",
            game.weight,
            None if game.played_at is None else (EPOCH + timedelta(seconds=game.played_at)).isoformat(),
            *(_name(game, side, seat) for side, seat in seats),
            *(_score(game, side) for side in scored),
            *([game.site] if online else []),
        ]

    headers = [f"side {side + 1} partner {seat}" if seat else f"side {side + 1}" for side, seat in seats]
    headers += [f"score {side + 1}" for side in scored] + (["lichess or chess.com id"] if online else [])
    return Sheet("games", [*_COLUMNS, *headers], Mapped(row, games))


def _name(game: FileGame, side: int, seat: int) -> str | None:
    return game.sides[side][seat] if side < len(game.sides) and seat < len(game.sides[side]) else None


def _score(game: FileGame, side: int) -> float | None:
    scores = game.result.scores or ()
    return scores[side] if side < len(scores) else None
