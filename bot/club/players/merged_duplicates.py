"""Games that two players each have a copy of, and that would count twice once the two are merged."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from bot.club.core.actor import Actor
from bot.club.core.edited_record import numbers_of
from bot.club.games import lookalikes
from bot.club.games.same_game import Telling, Twin, meeting_of
from bot.model import position
from bot.model.game import Game, Status
from bot.model.portions import portions
from bot.store import Store
from bot.store.tables.imports import PORTION

_LIVE = (Status.COUNTED, Status.PENDING)


async def find(
    actor: Actor, store: Store, moved: Sequence[Game], target: int, merged: Callable[[Game], Game]
) -> list[tuple[Game, Game]]:
    """Each copy to void, with the one that stays. `moved` has the games that go to `target`, oldest first.

    A league's games are paired all at once, or a doubtful match could take the twin of a sure one.
    To spare memory, those that can't have a twin are left out first.
    """
    theirs = await store.games.packed_of_player(target)
    tellings = await _tellings(store, (merged(game) for game in moved if game.status in _LIVE), theirs)
    told = {
        _mark(one.game, days if one.dated else None)
        for own in tellings.values()
        for one in own.values()
        for days in (-1, 0, 1)
    }
    among = [game for game in theirs if _mark(game, 0) in told or _mark(game, None) in told]
    twins: dict[int, Twin] = {}
    known = numbers_of(moved)
    for league, own in sorted(tellings.items()):
        twins |= await lookalikes.pair_up(actor, store, league, own, {}, known, among)
        known.update(twin.game.number for twin in twins.values())
    before = {game.number: game for game in moved if game.number in twins}
    pairs = []
    for number, twin in twins.items():
        if twin.agrees and not twin.amended and twin.game.status in _LIVE:
            ours_stays = await _standing(store, before[number]) > await _standing(store, twin.game)
            pairs.append((twin.game, before[number]) if ours_stays else (before[number], twin.game))
    return pairs


def _mark(game: Game, days_later: int | None) -> int:
    """Stands for a game's sides on one day, or with None on any."""
    return hash(
        (meeting_of(game), None if days_later is None else position.ordinal(game.position) + days_later)
    )


async def _tellings(
    store: Store, games: Iterable[Game], theirs: Iterable[Game]
) -> dict[int, dict[int, Telling]]:
    """By league and number, the games that may have a twin, and the first and last, which bound the search."""
    stored = {_mark(game, 0) for game in theirs}
    found: dict[int, dict[int, Telling]] = defaultdict(dict)
    last = {}
    for portion in portions(games, PORTION):
        sources = await store.games.sources(game.number for game in portion)
        for game in portion:
            last[game.league] = told = lookalikes.as_told(game, sources[game.number])
            own = found[game.league]
            if not own or not told.dated or any(_mark(game, days) in stored for days in (-1, 0, 1)):
                own[game.number] = told
    for league, told in last.items():
        found[league][told.game.number] = told
    return found


async def _standing(store: Store, game: Game) -> tuple[bool, bool]:
    """The copy that fills a fixture stays, and otherwise the one that counts already."""
    return await store.seasons.fixture_of(game.number) is not None, game.status is Status.COUNTED
