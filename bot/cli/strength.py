"""`elobot strength` estimates how strongly each side of each game played."""

from collections import defaultdict
from pathlib import Path
from typing import Annotated

import typer

from bot import config as configuration
from bot.cli import files
from bot.cli.common import ConfigFile, Format, note, print_rows
from bot.formats.text import decode
from bot.model.errors import UserError
from bot.model.player import name_key
from bot.strength.engine import Engine, find_engine
from bot.strength.pgn import read_games
from bot.strength.ranges import joined
from bot.strength.values import SIDES, Analysis, Estimate, Play, WrittenGame

COLUMNS = ("game", "side", "player", "estimate", "low", "high", "accuracy", "turning_points")


def strength(
    file: Annotated[Path, typer.Argument(help="A PGN file of chess games, with their moves.")],
    format: Format = Format.TABLE,
    by_player: Annotated[
        bool, typer.Option("--by-player", help="Print one row a player, from all their games.")
    ] = False,
    config: ConfigFile = None,
) -> None:
    """Estimate from the moves how strongly each side played, on the Lichess scale. It needs Stockfish."""
    # These load NumPy and the move library, which a running bot doesn't need.
    from bot.strength.analysis import analyse

    program = find_engine(configuration.load(config).stockfish)
    games = _without_repeats(_playable(file)) if by_player else _playable(file)
    done: list[tuple[WrittenGame, Analysis]] = []
    try:
        with Engine(program) as engine:
            for game, play in games:
                done.append((game, analyse(play, engine)))
                if len(done) % 10 == 0:
                    note(f"Analysed {len(done):,} of {len(games):,} games.")
    finally:
        # If the engine dies in a long file, the games before that are still worth having.
        if done:
            (_print_players if by_player else _print_games)(done, format)
            note(
                "These are rough estimates on the Lichess scale, and no proof of cheating. A range is meant to hold "
                "80% of players. Both sides' moves count for each, so unequal opponents come out too close."
            )


def _playable(file: Path) -> list[tuple[WrittenGame, Play]]:
    """The games that can be judged. Standard error says why each other one can't."""
    from bot.strength.moves import checked

    games, number = [], 0
    for game in read_games(decode(files.read_bytes(file)).text):
        number = game.number
        try:
            games.append((game, checked(game)))
        except UserError as error:
            note(f"Game {number} is left out: {error}")
    if not number:
        raise UserError("I found no chess game in {file}. Give me a PGN file with the moves.", file=str(file))
    if not games:
        raise UserError("{file} has no game that I can judge.", file=str(file))
    return games


def _without_repeats(games: list[tuple[WrittenGame, Play]]) -> list[tuple[WrittenGame, Play]]:
    """Counted twice, a game would narrow a player's range without saying anything new."""
    firsts: dict[object, tuple[WrittenGame, Play]] = {}
    for game, play in games:
        first, _ = firsts.setdefault(play.plies, (game, play))
        if first is not game:
            note(f"Game {game.number} is left out: It has the same moves as game {first.number}.")
    return list(firsts.values())


def _print_games(done: list[tuple[WrittenGame, Analysis]], format: Format) -> None:
    rows = [
        (
            game.number,
            SIDES[at],
            game.players[at],
            side.estimate.rating,
            side.estimate.low,
            side.estimate.high,
            side.accuracy,
            " ".join(point.move for point in found.turning_points if point.side == at),
        )
        for game, found in done
        for at, side in enumerate(found.sides)
    ]
    print_rows(COLUMNS, rows, format, 1)


def _print_players(done: list[tuple[WrittenGame, Analysis]], format: Format) -> None:
    names: dict[str, str] = {}
    estimates: dict[str, list[Estimate]] = defaultdict(list)
    for game, found in done:
        for side, name, judged in zip(SIDES, game.players, found.sides, strict=True):
            name = name or f"Game {game.number}, {side}"
            estimates[names.setdefault(name_key(name), name)].append(judged.estimate)
    players = sorted(((name, joined(own)) for name, own in estimates.items()), key=lambda one: -one[1].rating)
    rows = [(name, one.games, one.rating, one.low, one.high) for name, one in players]
    print_rows(("player", "games", "estimate", "low", "high"), rows, format, 0)
