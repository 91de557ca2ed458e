"""Finds Stockfish, and speaks UCI to it. It is a separate program under the GPL."""

import queue
import re
import shutil
import subprocess
import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

from bot.model.environment import environment_without_tokens
from bot.model.errors import UserError
from bot.strength.values import Verdict

DEBIANS_FOLDER = "/usr/games"
MATE = 10_000
PATIENCE = 60.0
"""The seconds that one answer may take. An idle machine needs a fiftieth of a second."""
_SCORE = re.compile(r" score (cp|mate) (-?\d{1,9})")
_BEST = re.compile(r"bestmove ([a-h][1-8][a-h][1-8][nbrq]?)\b")


def find_engine(configured: Path | None = None) -> Path:
    """The program that the config key `stockfish` names, or else the one on the PATH or in /usr/games."""
    if configured is not None:
        if found := shutil.which(configured):
            return Path(found).absolute()
        raise UserError(
            "The config key `stockfish` names no program that I can run. Whoever hosts me can correct or remove it."
        )
    if found := shutil.which("stockfish") or shutil.which("stockfish", path=DEBIANS_FOLDER):
        return Path(found).absolute()
    raise UserError(
        "I need the chess engine Stockfish for that. Whoever hosts me can run `apt install stockfish`, "
        "or get it from stockfishchess.org and set the config key `stockfish` to its path."
    )


class Engine:
    """One running engine, with one thread. Use it in a `with` block.

    It inherits a worker's low priority. On Windows, where a worker has none, it gets its own.
    """

    def __init__(self, program: Path, patience: float = PATIENCE) -> None:
        self._patience = patience
        self._answers: queue.SimpleQueue[tuple[str, str] | None] = queue.SimpleQueue()
        try:
            self._process = subprocess.Popen(
                [program],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=environment_without_tokens(),
                encoding="ascii",
                errors="replace",
                creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
            )
        except OSError:
            raise _dead() from None
        threading.Thread(target=self._listen, daemon=True).start()
        try:
            self._ask("uci")
            self._ask("setoption name Threads value 1\nsetoption name Hash value 16\nisready")
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        assert self._process.stdin
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._process.stdin.close()

    def verdicts(self, moves: Sequence[str], nodes: int, *, backwards: bool = False) -> Iterator[Verdict]:
        """One for the first position, and one after each move. The same moves always give the same verdicts.

        Going backwards from the last position, the engine remembers what the game led to.
        """
        self._ask("ucinewgame\nisready")
        for played in sorted(range(len(moves) + 1), reverse=backwards):
            line = " ".join(["moves", *moves[:played]]) if played else ""
            info, answer = self._ask(f"position startpos {line}\ngo nodes {nodes}")
            if not (score := _SCORE.search(info)):
                raise _dead()
            best = _BEST.match(answer)
            yield Verdict(centipawns(score[1], int(score[2])), best[1] if best else "")

    def _ask(self, commands: str) -> tuple[str, str]:
        """The last line with a score, and the line that ends the answer."""
        assert self._process.stdin
        try:
            self._process.stdin.write(commands + "\n")
            self._process.stdin.flush()
            answer = self._answers.get(timeout=self._patience)
        except OSError:
            raise _dead() from None
        except queue.Empty:
            raise UserError(
                "The chess engine took too long to answer. Try again later, or tell whoever hosts me."
            ) from None
        if answer is None:
            raise _dead()
        return answer

    def _listen(self) -> None:
        assert self._process.stdout
        info = ""
        with self._process.stdout as lines:
            while line := lines.readline(10_000):
                if " score " in line:
                    info = line
                elif line.startswith(("uciok", "readyok", "bestmove")):
                    self._answers.put((info, line))
                    info = ""
        self._answers.put(None)


def centipawns(unit: str, value: int) -> int:
    """A UCI score as one number. A mate in 0 is against the side to move."""
    return value if unit == "cp" else (MATE if value > 0 else -MATE) - value


def _dead() -> UserError:
    return UserError(
        "The chess engine stopped working. Try again, or ask whoever hosts me to check Stockfish."
    )
