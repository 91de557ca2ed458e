"""Lets a job that draws many cards of a season load it once, and again only after the club has written."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from bot.club.core.actor import Actor
from bot.club.views import season_state
from bot.club.views.season_state import SeasonState

_LOADED: ContextVar[dict[tuple[int, int], tuple[int, SeasonState]] | None] = ContextVar(
    "loaded", default=None
)
"""By club and season, with the club's revision at the time."""


@contextmanager
def remembering() -> Iterator[None]:
    token = _LOADED.set({})
    try:
        yield
    finally:
        _LOADED.reset(token)


async def load(actor: Actor, season: int) -> SeasonState:
    async with actor.read() as store:
        if (loaded := _LOADED.get()) is None:
            return await season_state.load(store, season)
        key, revision = (actor.club.id, season), await store.club.revision()
        if key not in loaded or loaded[key][0] != revision:
            loaded[key] = revision, await season_state.load(store, season)
        return loaded[key][1]
