"""Retrains the strength model from Lichess PGN files (.pgn or .pgn.gz), and scores it."""

import argparse
import sys
from contextlib import ExitStack
from pathlib import Path

from bot.model.errors import UserError
from bot.strength import model
from bot.strength.training import scoring
from bot.strength.training.fitting import fit
from bot.strength.training.games import Cache, rated_games

STAGES = ("moves only", "with the time control", "with clocks")


def run(arguments: argparse.Namespace, cache: Cache) -> None:
    tests = {str(file.name): list(rated_games(file, cache, True)) for file in arguments.test}
    if len(tests) > 1:
        tests["all"] = [game for games in tests.values() for game in games]
    if arguments.train or arguments.cheap:
        games = {
            game.moves: game
            for files, search in ((arguments.cheap, False), (arguments.train, True))
            for file in files
            for game in rated_games(file, cache, search)
        }
        held_out = {game.moves for tested in tests.values() for game in tested}
        training = [game for moves, game in games.items() if moves not in held_out]
        searched = sum(bool(game.features.blocks) for game in training)
        print(f"Training on {len(training):,} games, {searched:,} of them with the engine's verdicts.")
        print(f"Left out {len(games) - len(training):,} that are also test games.", flush=True)
        trained, checks = fit(training)
        trained.save(arguments.model)
        print(scoring.HEADER)
        for stage, scored in zip(STAGES, checks, strict=False):
            print(scoring.line(f"cross-validated, {stage}", scored))
        print(*scoring.weak_spots(checks[-1]), sep="\n")
    else:
        print(scoring.HEADER)
    saved = model.load(arguments.model)
    for name, tested in tests.items():
        for depth, stage in enumerate(STAGES[: len(saved.stages)], 1):
            known = [game for game in tested if len(game.features.blocks) >= depth]
            cut = [game.features._replace(blocks=game.features.blocks[:depth]) for game in known]
            print(scoring.line(f"{name}, {stage}", list(zip(known, map(saved.estimates, cut), strict=True))))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bot.strength.training", description=__doc__)
    for name, purpose in (
        ("--train", "Games to learn from. The engine searches those that aren't in the cache."),
        ("--cheap", "More games to learn from. Those that aren't in the cache teach only the habits."),
        ("--test", "Games to score the model on. They are never learned from."),
    ):
        parser.add_argument(name, type=Path, nargs="+", default=[], metavar="PGN", help=purpose)
    parser.add_argument(
        "--model", type=Path, default=model.SHIPPED, help="Default: the package's own model.json."
    )
    parser.add_argument(
        "--cache", type=Path, default=Path("build/verdicts.jsonl"), help="Default: %(default)s."
    )
    parser.add_argument("--stockfish", type=Path, help="Default: the one on the PATH or in /usr/games.")
    arguments = parser.parse_args()
    if not (arguments.train or arguments.cheap or arguments.test):
        parser.error("give --train, --cheap or --test")
    try:
        with ExitStack() as stack:
            run(arguments, Cache(arguments.cache, arguments.stockfish, stack))
    except (UserError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
