"""The part of an analysis that runs in a worker, since it loads the move library, NumPy and matplotlib."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from bot.charts.canvas import Picture
from bot.charts.winning_chances import chances_chart
from bot.club.core import heavy
from bot.club.core.actor import Actor
from bot.formats.text import decode
from bot.locales import Plural, Text
from bot.model.errors import UserError
from bot.strength.pgn import read_games
from bot.strength.values import Analysis, Play, WrittenGame

MOST_GAMES = 10


class Read(NamedTuple):
    names: tuple[str, str]
    result: str
    play: Play | Text
    """The moves, or why the game can't be judged."""


@heavy.always
async def read_file(actor: Actor, data: bytes) -> list[Read]:
    games = list(islice(read_games(decode(data).text), MOST_GAMES + 1))
    if not games:
        raise UserError("I find no chess game in that file. Give a PGN file with the moves.")
    if len(games) > MOST_GAMES:
        raise UserError(
            "That file has more than {most} games, which is all that I analyse at once. Give a shorter one.",
            most=MOST_GAMES,
        )
    return list(map(_read, games))


@heavy.always
async def read_texts(actor: Actor, texts: Sequence[str]) -> list[Read]:
    """Each text is one game from a site."""
    empty = Read(("", ""), "*", Text("The site sent no moves for this game."))
    return [_read(game) if (game := next(read_games(text), None)) else empty for text in texts]


def _read(game: WrittenGame) -> Read:
    from bot.strength.moves import checked

    if game.result == "*":
        why = Text(
            "This game has no result, so it may still be running, and I analyse only finished games. "
            "If it is over, end its moves with 1-0, 0-1 or 1/2-1/2."
        )
        return Read(game.players, game.result, why)
    try:
        return Read(game.players, game.result, checked(game))
    except UserError as error:
        return Read(game.players, game.result, error.text)


@heavy.study
async def analyse_all(actor: Actor, program: Path, plays: Sequence[Play]) -> list[Analysis]:
    """The progress is in percent of all the games' moves."""
    from bot.strength.analysis import analyse
    from bot.strength.engine import Engine

    found: list[Analysis] = []
    lengths = [len(play.plies) for play in plays]

    def progress(share: float) -> None:
        done = sum(lengths[: len(found)]) + share * lengths[len(found)]
        percent = int(100 * done / sum(lengths))
        heavy.tell(
            Plural(
                "Analysing {n} game: {percent}% …",
                "Analysing {n} games: {percent}% …",
                len(plays),
                percent=percent,
            )
        )

    with Engine(program) as engine:
        for play in plays:
            found.append(analyse(play, engine, progress))
    return found


@heavy.always
async def chart(actor: Actor, analysis: Analysis) -> Picture:
    return chances_chart(analysis)
