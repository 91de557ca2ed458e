"""Rated games from Lichess PGN files, with the engine's verdicts from a cache."""

import gzip
import json
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from bot.model.errors import UserError
from bot.strength import pgn
from bot.strength.engine import Engine, find_engine
from bot.strength.features import NODES, PLIES, Features, features
from bot.strength.moves import checked
from bot.strength.values import Play, Verdict


class Rated(NamedTuple):
    features: Features
    ratings: tuple[int, int]
    players: tuple[str, str]
    """They only tell which games are by the same player, to measure how much of the error is personal."""
    moves: str
    bullet: bool


class Cache:
    """The verdicts on each game, as a line of JSON. An interrupted run keeps what it has searched."""

    def __init__(self, file: Path, program: Path | None, stack: ExitStack) -> None:
        self._program, self._stack = program, stack
        self._engine: Engine | None = None
        self._known: dict[str, list[Verdict]] = {}
        file.parent.mkdir(parents=True, exist_ok=True)
        self._file = stack.enter_context(file.open("a+"))
        self._file.seek(0)
        whole = self._file.read().rpartition("\n")[0]
        self._file.truncate(len(whole) + 1 if whole else 0)
        for entry in map(json.loads, whole.splitlines()):
            if entry["nodes"] == NODES:
                self._known[entry["moves"]] = [Verdict(*one) for one in entry["verdicts"]]

    def verdicts(self, play: Play, search: bool) -> list[Verdict] | None:
        moves = [ply.uci for ply in play.plies[:PLIES]]
        key = " ".join(moves)
        if search and key not in self._known:
            self._engine = self._engine or self._stack.enter_context(Engine(find_engine(self._program)))
            self._known[key] = list(self._engine.verdicts(moves, NODES))
            print(
                json.dumps({"nodes": NODES, "moves": key, "verdicts": self._known[key]}),
                file=self._file,
                flush=True,
            )
        return self._known.get(key)


def rated_games(file: Path, cache: Cache, search: bool) -> Iterator[Rated]:
    """Games that lack a rating, have a bot in them or can't be judged are passed over."""
    data = file.read_bytes()
    for section in pgn.sections(
        (gzip.decompress(data) if file.suffix == ".gz" else data).decode(errors="replace")
    ):
        tags, game = section.tags, pgn.written(0, section)
        white, black = tags.get("whiteelo", ""), tags.get("blackelo", "")
        if not (white.isdecimal() and black.isdecimal()) or "BOT" in (
            tags.get("whitetitle"),
            tags.get("blacktitle"),
        ):
            continue
        try:
            play = checked(game)
        except UserError:
            continue
        yield Rated(
            features(play, cache.verdicts(play, search)),
            (int(white), int(black)),
            game.players,
            " ".join(ply.uci for ply in play.plies),
            play.control is not None and play.control.base + 40 * play.control.increment < 180,
        )
