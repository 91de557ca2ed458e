"""Corrections: show the effect first, and make the change only when the organiser agrees to it."""

import asyncio
import hashlib
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, ClassVar, NamedTuple

from pydantic import TypeAdapter

from bot.club import drafts, ledger, periods
from bot.club.actor import Actor
from bot.club.ledger import Edit, Move, Plan
from bot.locales import Text, speaking
from bot.model.league import League
from bot.store import Store

Write = Callable[[Store], Awaitable[None]]


@dataclass(frozen=True, slots=True)
class Change:
    question: Text
    done: Text
    details: Sequence[Text] = ()
    edits: Sequence[Edit] = ()
    first: Write | None = None
    """Writes what the edits refer to, such as new players."""
    then: Write | None = None
    new_names: dict[int, str] = field(default_factory=dict)
    public: bool = True


class Correction(ABC):
    """A frozen dataclass that says what to change. It is stored as JSON while its preview waits."""

    kinds: ClassVar[dict[str, type["Correction"]]] = {}

    def __init_subclass__(cls) -> None:
        Correction.kinds[cls.__name__] = cls

    def check(self, actor: Actor) -> None:
        actor.require_organiser()

    @abstractmethod
    async def prepare(self, actor: Actor, store: Store) -> Change:
        """Check everything and work out the change. This only reads."""


class Effect(NamedTuple):
    league: League
    moves: list[Move]
    pending: bool
    """These are the pending ratings, because the official list doesn't change."""


@dataclass(frozen=True, slots=True)
class Preview:
    correction: Correction
    change: Change
    plans: list[Plan]
    effects: list[Effect]
    names: dict[int, str]
    revision: int
    draft: int = 0
    applied: bool = False
    outdated: bool = False
    """The organiser had agreed to another effect, so nothing was changed."""

    @property
    def digest(self) -> str:
        with speaking("en"):
            words = [str(text) for text in (self.change.question, *self.change.details)]
        return hashlib.sha256(repr((words, [effect.moves for effect in self.effects])).encode()).hexdigest()


@cache
def _adapter(kind: str) -> TypeAdapter[Any]:
    return TypeAdapter(Correction.kinds[kind])


async def work_out(actor: Actor, store: Store, correction: Correction) -> Preview:
    correction.check(actor)
    change = await correction.prepare(actor, store)
    plans = [await ledger.plan(store, edit, actor.today) for edit in change.edits]
    effects = [await _effect(store, plan) for plan in plans]
    names = await store.players.names({move.player for effect in effects for move in effect.moves})
    return Preview(correction, change, plans, effects, names | change.new_names, await store.club.revision())


async def _effect(store: Store, plan: Plan) -> Effect:
    league = plan.edit.league
    stored = await store.leagues.get(league.id) or league
    if moves := plan.moves:
        return Effect(league, moves, pending=False)
    before, after = await periods.pending(store, stored), await periods.pending(store, league, plan)
    official = {player: pending.official for player, pending in (before | after).items()}
    old, new = ({p: pending.state.rating for p, pending in side.items()} for side in (before, after))
    return Effect(league, ledger.moves_between(official | old, official | new), pending=True)


async def propose(actor: Actor, correction: Correction, replaces: int | None = None) -> Preview:
    async with actor.read() as store:
        preview = await work_out(actor, store, correction)
    return await _keep(actor, preview, replaces)


async def _keep(actor: Actor, preview: Preview, replaces: int | None, outdated: bool = False) -> Preview:
    kind = type(preview.correction).__name__
    body = await asyncio.to_thread(_adapter(kind).dump_json, preview.correction)
    async with actor.write() as store:
        if replaces is not None:
            await store.drafts.delete((await drafts.fetch(actor, store, replaces)).id)
        draft = await drafts.keep(actor, store, kind, body.decode(), preview.digest)
    return replace(preview, draft=draft, outdated=outdated)


async def waiting(actor: Actor, draft: int) -> tuple[Correction, str | None]:
    async with actor.read() as store:
        kept = await drafts.fetch(actor, store, draft)
    return _adapter(kept.kind).validate_json(kept.body), kept.seen


async def agree(actor: Actor, draft: int) -> Preview:
    """Make the change, unless its effect is no longer the one that was shown."""
    correction, seen = await waiting(actor, draft)
    # The replay runs outside the lock. Only if the club wrote meanwhile does it run again inside.
    async with actor.read() as store:
        preview = await work_out(actor, store, correction)
    async with actor.write() as store:
        await drafts.fetch(actor, store, draft)
        if await store.club.revision() != preview.revision:
            preview = await work_out(actor, store, correction)
        if preview.digest == seen:
            await store.drafts.delete(draft)
            return await carry_out(actor, store, preview)
    return await _keep(actor, preview, draft, outdated=True)


async def carry_out(actor: Actor, store: Store, preview: Preview) -> Preview:
    change = preview.change
    if change.first:
        await change.first(store)
    await ledger.apply(actor, store, *preview.plans)
    if change.then:
        await change.then(store)
    return replace(preview, applied=True)


async def at_once(actor: Actor, correction: Correction) -> Preview:
    """Make a change that needs no agreement."""
    async with actor.write() as store:
        return await carry_out(actor, store, await work_out(actor, store, correction))
