"""Games that two players each have a copy of, and that would count twice once the two are merged."""

from collections.abc import Iterable, Iterator

from bot.club.core.actor import Actor
from bot.club.games import lookalikes
from bot.model.game import Game, Status
from bot.store import Store

STRETCH_DAYS = 30
"""So many days' games are compared at a time, since that loads everybody's games of those days."""
_LIVE = (Status.COUNTED, Status.PENDING)


async def find(actor: Actor, store: Store, moved: Iterable[tuple[Game, Game]]) -> list[tuple[Game, Game]]:
    """Each copy to void, with the one that stays. `moved` has games before and after the merge, oldest first."""
    known: set[int] = set()
    pairs = []
    for stretch in _stretches(moved):
        known.update(old.number for old, _ in stretch)
        before = {old.number: old for old, _ in stretch if old.status in _LIVE}
        sources = await store.games.sources(before.keys())
        for league in sorted({game.league for game in before.values()}):
            tellings = {
                game.number: lookalikes.as_told(game, sources[game.number])
                for _, game in stretch
                if game.number in before and game.league == league
            }
            twins = await lookalikes.pair_up(actor, store, league, tellings, {}, known)
            known.update(twin.game.number for twin in twins.values())
            for number, twin in twins.items():
                if twin.agrees and not twin.amended and twin.game.status in _LIVE:
                    ours, theirs = before[number], twin.game
                    ours_stays = await _standing(store, ours) > await _standing(store, theirs)
                    pairs.append((theirs, ours) if ours_stays else (ours, theirs))
    return pairs


def _stretches(moved: Iterable[tuple[Game, Game]]) -> Iterator[list[tuple[Game, Game]]]:
    stretch: list[tuple[Game, Game]] = []
    for pair in moved:
        if stretch and (pair[0].day - stretch[0][0].day).days > STRETCH_DAYS:
            yield stretch
            stretch = []
        stretch.append(pair)
    if stretch:
        yield stretch


async def _standing(store: Store, game: Game) -> tuple[bool, bool]:
    """The copy that fills a fixture stays, and otherwise the one that counts already."""
    return await store.seasons.fixture_of(game.number) is not None, game.status is Status.COUNTED
