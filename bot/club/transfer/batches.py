"""Notes which games came in together, so that they can be taken back together."""

from collections.abc import Sequence

from bot.club.core.actor import Actor
from bot.model.game import Game
from bot.model.league import League
from bot.model.log import Action
from bot.store import Store
from bot.store.tables.imports import Additions, Batch, Origin
from bot.store.threads import compute


async def keep_batch(
    actor: Actor,
    store: Store,
    league: League,
    games: Sequence[Game],
    origins: Sequence[tuple[int | None, str | None]],
    additions: Additions,
) -> None:
    await store.next_id("games", len(games))
    batch = Batch(await store.next_id("imports"), actor.time, league.id, len(games), additions)
    await store.imports.save(batch)
    rows = await compute(
        len(games),
        lambda: [Origin(game.number, batch.id, *origin) for game, origin in zip(games, origins, strict=True)],
    )
    await store.imports.save_origins(rows)
    await actor.log(store, Action.IMPORT, league=league.id, after={"import": batch.id, "games": len(games)})
