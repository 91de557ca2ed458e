"""Which function does each kind of work."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import discord

from bot.club.core.actor import Actor
from bot.model.stored.job import Job, JobKind, Work

W = TypeVar("W", bound=Work)
Doer = Callable[[discord.Client, Actor, Job[W]], Awaitable[None]]
DOERS: dict[JobKind, Doer[Any]] = {}


def does(kind: type[W]) -> Callable[[Doer[W]], Doer[W]]:
    return lambda doer: DOERS.setdefault(kind, doer)
