"""Keeps a command and its options while the member chooses a value for one of them."""

import re
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from bot.club.core import drafts
from bot.club.core.actor import Actor
from bot.club.core.drafts import Draft
from bot.model.choices import Value
from bot.model.player import name_key
from bot.store.tables.drafts import DraftRow


class Picked(NamedTuple):
    """An option that was picked in Discord and not typed."""

    kind: Literal["user", "role", "channel", "file"]
    id: int
    details: dict[str, Any] | None = None
    """Discord's description of a file, which has the address to fetch it from."""


class WaitingCommand(Draft, name="WaitingCommand"):
    command: str
    typed: dict[str, Value]
    picked: dict[str, Picked]


async def keep(actor: Actor, versions: Sequence[WaitingCommand]) -> int:
    """Keep one version for each choice, and return the draft's number."""
    texts = {value for one in versions for value in one.typed.values() if isinstance(value, str)}
    words = name_key(" ".join(texts))
    async with actor.write() as store:
        about = {
            player
            for key, player in (await store.players.keys()).items()
            if key in words and re.search(rf"(?<!\w){re.escape(key)}(?!\w)", words)
        }
        return await drafts.keep(actor, store, versions, about=about)


async def take(actor: Actor, draft: int, index: int) -> tuple[WaitingCommand, DraftRow]:
    """The chosen version, and the row for `put_back`. Of two presses at once, only one gets it."""
    async with actor.write() as store:
        row = await drafts.require_own(actor, store, draft)
        chosen = (await drafts.fetch(actor, store, draft, WaitingCommand, index)).draft
        await store.drafts.delete(draft)
    return chosen, row


async def put_back(actor: Actor, row: DraftRow) -> None:
    """Open the question again, because the choice did nothing."""
    async with actor.write() as store:
        await store.drafts.save(row)
