"""The final boards of a league's rankings, and the titles that follow from them."""

import hashlib
from collections.abc import Sequence

from bot.model.errors import UserError
from bot.model.game import Reset
from bot.model.league import League
from bot.model.rules import Rules, rules_at
from bot.model.stored.subjects import Topic
from bot.ratings.registry import system_for
from bot.ratings.resets import final_board, ranks_of
from bot.ratings.system import Entry
from bot.store import Store
from bot.store.tables.finals import Final

TITLED_PLACES = 3


def reset_by_id(league: League, number: int | None) -> Reset:
    reset = next((one for one in league.resets if one.id == number), None)
    if reset is None:
        raise UserError("That reset was taken back. `/leaderboard` shows the running ranking.")
    return reset


def rules_of(league: League, reset: Reset) -> Rules:
    return rules_at(league.rulebook, reset.position - 1)


async def board(store: Store, league: League, reset: Reset) -> list[Entry]:
    """The final board as the record gives it today."""
    entries = await store.ratings.all_before(league.id, reset.position)
    return final_board(system_for(rules_of(league, reset)), reset, entries)


def titles(entries: Sequence[Entry]) -> tuple[tuple[int, int], ...]:
    """The players in a board's top places, each with their place."""
    return tuple((player, place) for player, place in ranks_of(entries).items() if place <= TITLED_PLACES)


def _seal(entries: Sequence[Entry]) -> str:
    # Another machine's maths library may differ in the last bit, which is no correction.
    rows = sorted((p, round(s.rating * 1000), s.wins, s.draws, s.losses) for p, _, _, s in entries)
    return hashlib.sha256(repr(rows).encode()).hexdigest()[:16]


async def follow(store: Store, league: League, since: int) -> None:
    """Bring the titles up to date after a replay from `since`, and note which boards were corrected."""
    replayed = [reset for reset in league.resets if reset.position >= since]
    if not replayed:
        return
    kept = await store.finals.of(league.id)
    for reset in replayed:
        entries = await board(store, league, reset)
        seal = _seal(entries)
        first = kept[reset.id].seal if reset.id in kept else seal
        await store.finals.save(Final(league.id, reset.id, first, seal != first, titles(entries)))
    await store.cards.touch(Topic.RANKING, league.id)
