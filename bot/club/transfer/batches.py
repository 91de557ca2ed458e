"""Games that come in together: their edits, and a note of them so that they can be taken back together."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain

from bot.club.core.actor import Actor
from bot.club.core.ledger import Edit
from bot.model.game import Game
from bot.model.league import League
from bot.model.lists import Lists
from bot.model.log import Action
from bot.model.packed import Packed
from bot.store import Store
from bot.store.tables.imports import Additions, Batch, Mark


def by_list(lists: Lists, edit: Edit, many: Mapping[int, Sequence[Game]] | None = None) -> list[Edit]:
    """One edit for each list that the games go to. The start ratings stay with the edit's own league.

    `many` has further new games, which are sorted by league already. They come before the edit's own.
    """
    edits = [edit] if len(lists.all) == 1 else [_share(edit, league) for league in lists.all]
    for index, one in enumerate(edits):
        if games := (many or {}).get(one.league.id):
            edits[index] = replace(one, new=Packed(Game, chain(games, one.new)) if one.new else games)
    return [one for one in edits if one.new or one.new_adjustments] or [edit]


def _share(edit: Edit, league: League) -> Edit:
    return replace(
        edit if league.id == edit.league.id else Edit(league),
        old=[game for game in edit.old if game.league == league.id],
        new=[game for game in edit.new if game.league == league.id],
        events=[event for event in edit.events if event.league == league.id],
    )


async def keep_batch(
    actor: Actor, store: Store, league: League, marks: Sequence[Mark], additions: Additions
) -> None:
    """The games have the club's next numbers, and `marks` has one for each."""
    first = await store.next_id("games", len(marks)) - len(marks) + 1
    batch = Batch(await store.next_id("imports"), actor.time, league.id, len(marks), additions)
    await store.imports.save(batch)
    await store.imports.save_origins(batch.id, first, marks)
    await actor.log(store, Action.IMPORT, league=league.id, after={"import": batch.id, "games": len(marks)})
