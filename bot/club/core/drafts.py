"""Keeps a preview or a question until its button is pressed, also across a restart."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Annotated, Any, ClassVar, Generic, NamedTuple, TypeVar, cast

from pydantic import Field

from bot.club.core.actor import Actor
from bot.locales import Text
from bot.model.errors import NotAllowed, UserError
from bot.model.stored import jobs
from bot.model.stored.base import Stored
from bot.store import Store
from bot.store.tables.drafts import DraftRow

LIFETIME = 24 * 3600
EXPIRED = Text("This was answered already, or it has expired. Run the command again if you need to.")

File = Annotated[bytes, Field(exclude=True)]
"""The type of a draft's field `file`, which is stored beside its JSON."""


class Draft(Stored):
    """Something that waits for a button. It is kept in one version for each choice that the card offers."""

    lifetime: ClassVar[int] = LIFETIME


D = TypeVar("D", bound=Draft)


class Kept(NamedTuple, Generic[D]):
    draft: D
    seen: str | None
    """A digest of the effect that the owner was shown."""


def without_file(draft: D) -> D:
    return replace(cast(Any, draft), file=b"") if getattr(draft, "file", None) else draft


async def keep(
    actor: Actor, store: Store, versions: Sequence[Draft], seen: str | None = None, about: Iterable[int] = ()
) -> int:
    """The versions are all of one kind. `about` has the players whose names stand in them."""
    number, expires = await store.next_id("drafts"), actor.time + versions[0].lifetime
    body = json.dumps([version.to_values() for version in versions])
    await store.drafts.save(
        DraftRow(number, actor.user or 0, expires, versions[0].stored_name, body, seen, tuple(about))
    )
    if file := getattr(versions[0], "file", None):
        await store.drafts.attach(number, file)
    hour = expires // 3600 + 1
    await store.jobs.schedule(jobs.ExpireDrafts(hour), hour * 3600)
    return number


async def require_own(actor: Actor, store: Store, number: int) -> DraftRow:
    row = await store.drafts.get(number)
    if row is None or row.expires <= actor.time:
        raise UserError(EXPIRED)
    if row.owner != (actor.user or 0):
        raise NotAllowed("That is for someone else. Run the command yourself.")
    return row


async def fetch(
    actor: Actor, store: Store, number: int, kind: type[D], version: int = 0, with_file: bool = True
) -> Kept[D]:
    """A draft that is damaged, or from a release that stored it differently, counts as expired."""
    row, file = (
        await require_own(actor, store, number),
        await store.drafts.file(number) if with_file else None,
    )
    try:
        values = json.loads(row.body)[version] | ({"file": file} if file else {})
        return Kept(kind.kind_named(row.kind).from_values(values), row.seen)
    except (ValueError, LookupError, TypeError):
        raise UserError(EXPIRED) from None


async def use_up(actor: Actor, store: Store, number: int) -> None:
    await store.drafts.delete((await require_own(actor, store, number)).id)


async def discard(actor: Actor, number: int) -> None:
    async with actor.write(revises=False) as store:
        await use_up(actor, store, number)


async def expire(actor: Actor) -> None:
    async with actor.write(revises=False) as store:
        await store.drafts.expire(actor.time)
