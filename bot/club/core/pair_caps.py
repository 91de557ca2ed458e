"""Keeps each game's `capped` true to the record, whatever an edit does to the games of its day."""

from collections.abc import Sequence

from bot.model import position
from bot.model.game import Game, Status
from bot.model.league import League
from bot.ratings.fair_play.pair_cap import capped_among
from bot.seasons.series import Series, continued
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
    unpaired = await store.seasons.unpaired_events(league.id)

    def apply() -> tuple[Sequence[Game], Sequence[Game]]:
        edited = {game.number for game in (*old, *new)}
        others = [game for game in stored if game.number not in edited]
        capped = capped_among(_meetings([*others, *new]), league.rulebook, unpaired)
        moved = [game for game in others if game.capped != (game.number in capped)]
        return [*old, *moved], [game._replace(capped=game.number in capped) for game in (*new, *moved)]

    return await compute(len(stored) + len(new), apply)


def _meetings(games: list[Game]) -> list[list[Game]]:
    """The games that stand, in their order, with each day's games of one series together."""
    standing = [game for game in games if game.status in (Status.COUNTED, Status.PENDING)]
    meetings: list[list[Game]] = []
    latest: dict[object, tuple[Series, list[Game]]] = {}
    for game in sorted(standing, key=lambda game: game.position):
        if not game.series:
            meetings.append([game])
            continue
        key = game.day, game.round, frozenset(map(frozenset, game.sides))
        series, meeting = latest.get(key, (Series(game.best_of), []))
        series = continued(series, game)
        if not series.games:
            meetings.append(meeting := [])
        meeting.append(game)
        latest[key] = series.after([game]), meeting
    return meetings


async def _of_days_touched(store: Store, league: League, games: list[Game], since: int) -> list[Game]:
    places = [game.position for game in games] + ([] if since == position.END else [since])
    if not places:
        return []
    first = position.day_start(position.day_of(min(places))) if position.ordinal(min(places)) else 0
    last = position.day_end(position.day_of(max(places))) if since == position.END else position.END
    return await store.games.between(league.id, first, last)
