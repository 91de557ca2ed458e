"""Runs a use case in a worker, so that it can't slow the process that answers every club.

The use case is a function of a module that takes the actor first. Its arguments and its result must be picklable,
and the result small. In the worker, the actor has the same database and can ask Discord, but has no sites.
"""

import importlib
import shutil
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import fields
from functools import partial, wraps
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from bot.club.core.actor import Actor
from bot.locales import Text, language, speaking
from bot.model.errors import UserError
from bot.store import Database, Store, effort, layout
from bot.workers import child
from bot.workers.pool import Lane, TooLong
from bot.workers.wire import Task

P = ParamSpec("P")
T = TypeVar("T")
UseCase = Callable[Concatenate[Actor, P], Coroutine[Any, Any, T]]

LIGHT = 10_000
"""A use case that works on more rows than this is heavy."""
TOO_LONG = Text("That takes too long for Discord. Whoever hosts me can use the command line.")

_AWAITED = ("has_colleague", "progress", "members_named")
_LEFT_BEHIND = {"db", "sites", "analyses", "obstacle_in", *_AWAITED}


def when_large(use_case: Callable[Concatenate[Actor, P], Awaitable[T]]) -> UseCase[P, T]:
    """Begin it here. If it turns out heavy before its first commit, it is rolled back and runs in a worker."""

    @wraps(use_case)
    async def run(actor: Actor, /, *arguments: P.args, **options: P.kwargs) -> T:
        if actor.db.workers is None or effort.left() is not None:
            return await use_case(actor, *arguments, **options)
        try:
            with effort.allowance(LIGHT):
                return await use_case(actor, *arguments, **options)
        except effort.TooMuch:
            pass
        return cast(T, await _in_worker(Lane.WORK, use_case, actor, arguments, options))

    return run


def always(use_case: Callable[Concatenate[Actor, P], Awaitable[T]]) -> UseCase[P, T]:
    """For work that takes seconds at most, but is heavy in any club."""
    return _in_lane(Lane.WORK, use_case)


def study(use_case: Callable[Concatenate[Actor, P], Awaitable[T]]) -> UseCase[P, T]:
    """For work that may take many minutes. It never holds up a change, and it has a time limit."""
    return _in_lane(Lane.STUDY, use_case)


def _in_lane(lane: Lane, use_case: Callable[Concatenate[Actor, P], Awaitable[T]]) -> UseCase[P, T]:
    @wraps(use_case)
    async def run(actor: Actor, /, *arguments: P.args, **options: P.kwargs) -> T:
        if actor.db.workers is None:
            return await use_case(actor, *arguments, **options)
        return cast(T, await _in_worker(lane, use_case, actor, arguments, options))

    return run


def tell(progress: Text) -> None:
    """`Actor.progress` for code in a worker that can't await."""
    child.ask("progress", progress)


async def _in_worker(
    lane: Lane,
    use_case: Callable[..., Any],
    actor: Actor,
    arguments: tuple[Any, ...],
    options: dict[str, Any],
) -> Any:
    assert actor.db.workers is not None
    effort.lift()
    plain = {one.name: getattr(actor, one.name) for one in fields(actor) if one.name not in _LEFT_BEHIND}
    name = use_case.__module__, use_case.__qualname__
    scratch = layout.temporary_folder(actor.db.path)
    task = Task(_carry_out, (name, actor.db.path, scratch, plain, language(), arguments, options))
    waits = partial(actor.progress, Text("Other large work is ahead of this. Yours begins after it …"))
    try:
        async with AsyncExitStack() as lent:
            answers: dict[str, Any] = {name: getattr(actor, name) for name in ("obstacle_in", *_AWAITED)} | {
                "borrow": lambda club: lent.enter_async_context(actor.db.lend(club)),
                "give back": lent.aclose,
            }
            return await actor.db.workers.run(actor.club.id, lane, task, answers, waits)
    except TooLong:
        raise UserError(TOO_LONG) from None
    finally:
        # A worker that is killed can't tidy up, and its temporary files may name players.
        shutil.rmtree(scratch, ignore_errors=True)


class _Borrowed(Database):
    """The bot's database in a worker. The bot's own writes to the club wait their turn, and don't time out."""

    async def open(self) -> None:
        await self.join()

    @asynccontextmanager
    async def write(self, club: int, revises: bool = True) -> AsyncIterator[Store]:
        child.ask("borrow", club)
        try:
            async with super().write(club, revises) as store:
                yield store
        finally:
            child.ask("give back")


async def _ask(name: str, *arguments: object) -> Any:
    return child.ask(name, *arguments)


async def _carry_out(
    name: tuple[str, str],
    path: Path,
    scratch: Path,
    plain: dict[str, Any],
    spoken: str,
    arguments: tuple[Any, ...],
    options: dict[str, Any],
) -> Any:
    use_case = getattr(importlib.import_module(name[0]), name[1])
    asking: dict[str, Any] = {one: partial(_ask, one) for one in _AWAITED}
    # On a full disk, work that needs no temporary file goes on.
    with suppress(OSError):
        scratch.mkdir(mode=0o700)
    tempfile.tempdir = str(scratch)
    async with _Borrowed(path) as db:
        actor = Actor(db, obstacle_in=partial(child.ask, "obstacle_in"), **asking, **plain)
        with speaking(spoken):
            return await use_case(actor, *arguments, **options)
