"""Runs a long calculation in a process of its own, since a busy thread slows every reply.

The child is this module, not a copy of the parent, so it neither holds the token nor stays in memory.
"""

import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import ParamSpec, TypeVar, cast

from bot.config import environment_without_tokens
from bot.locales import Text
from bot.model.errors import UserError
from bot.store.threads import aside

P = ParamSpec("P")
T = TypeVar("T")
TIME_LIMIT = 12 * 60
"""In seconds. It leaves time to answer, since an interaction's token lasts 15 minutes."""
TOO_LONG = Text("That takes too long for Discord. Whoever hosts me can use the command line.")


class Long(list[T]):
    """A list that is pickled in pieces. In one piece, its table of objects seen grows in long stalls."""

    def __reduce__(self) -> tuple[Callable[[list[bytes]], list[object]], tuple[list[bytes]]]:
        return _joined, ([pickle.dumps(self[at : at + 5000]) for at in range(0, len(self), 5000)],)


def _joined(pieces: list[bytes]) -> list[object]:
    return [item for piece in pieces for item in pickle.loads(piece)]


def environment() -> dict[str, str]:
    """What a child needs to import this package, without the tokens."""
    return environment_without_tokens() | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}


def give_way() -> None:
    """Lower this process's priority. At the very lowest, a busy host would starve it."""
    # Windows has no such call, and a sandbox may forbid it.
    with suppress(AttributeError, OSError):
        os.nice(10)


def _call(task: object) -> object:
    try:
        done = subprocess.run(
            [sys.executable, "-m", __name__],
            input=pickle.dumps(task),
            stdout=subprocess.PIPE,
            env=environment(),
            timeout=TIME_LIMIT,
            check=True,
        )
    except subprocess.TimeoutExpired:
        raise UserError(TOO_LONG) from None
    return pickle.loads(done.stdout)


async def run(work: Callable[P, T], *arguments: P.args, **options: P.kwargs) -> T:
    """The function, its arguments and its result must be picklable."""
    result = await aside(_call, (work, arguments, options))
    if isinstance(result, UserError):
        raise result
    return cast(T, result)


def _child() -> None:
    answer, sys.stdout = sys.stdout.buffer, sys.stderr
    # This process makes one calculation and ends, so collecting cycles would only slow it.
    gc.disable()
    work, arguments, options = pickle.load(sys.stdin.buffer)
    try:
        result = work(*arguments, **options)
    except UserError as error:
        result = error
    pickle.dump(result, answer)
    answer.flush()


if __name__ == "__main__":
    _child()
