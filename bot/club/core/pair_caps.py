"""Keeps each game's `capped` true to the record, whatever an edit does to the games of its day."""

from collections.abc import Sequence

from bot.model import position
from bot.model.game import Game
from bot.model.league import League
from bot.ratings.fair_play.pair_cap import capped_among
from bot.store import Store
from bot.store.threads import compute


async def applied(
    store: Store, league: League, old: Sequence[Game], new: Sequence[Game], since: int
) -> tuple[Sequence[Game], Sequence[Game]]:
    """An edit's old and new games, with the cap applied, and with the stored games for which that changes."""
    if any(dated.rules.pair_cap for dated in league.rulebook):
        stored = await _of_days_touched(store, league, [*old, *new], since)
    else:
        stored = [] if since == position.END else await store.games.capped(league.id, since)
        if not stored and not any(game.capped for game in new):
            return old, new

    def apply() -> tuple[Sequence[Game], Sequence[Game]]:
        edited = {game.number for game in (*old, *new)}
        others = [game for game in stored if game.number not in edited]
        capped = capped_among([*others, *new], league.rulebook)
        moved = [game for game in others if game.capped != (game.number in capped)]
        return [*old, *moved], [game._replace(capped=game.number in capped) for game in (*new, *moved)]

    return await compute(len(stored) + len(new), apply)


async def _of_days_touched(store: Store, league: League, games: list[Game], since: int) -> list[Game]:
    places = [game.position for game in games] + ([] if since == position.END else [since])
    if not places:
        return []
    first = position.day_start(position.day_of(min(places))) if position.ordinal(min(places)) else 0
    last = position.day_end(position.day_of(max(places))) if since == position.END else position.END
    return await store.games.between(league.id, first, last)
