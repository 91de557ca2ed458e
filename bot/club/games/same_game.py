"""The one rule for "is this the same game?", behind reports, lists, files and the sites.

A new telling of a game resembles a stored one when their sides are the same, their days fit, and
nothing that both of them say tells them apart. Only people know whether it was a rematch, so every
door shows what it found and offers one tap to say so.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from datetime import date
from itertools import product
from typing import NamedTuple

from bot.club.core import forgotten
from bot.club.core.actor import Actor
from bot.club.views.history import logged_game
from bot.model import position
from bot.model.game import Game, Sides, Status
from bot.model.player import name_key
from bot.store import Store
from bot.store.threads import compute

LIST_MEMORY = 14 * 24 * 3600
"""For this many seconds, a list without dates is recognised when it is pasted again."""


class Telling(NamedTuple):
    """A game as one report, one line or one site tells it."""

    game: Game
    dated: bool = True
    """Somebody gave its day. Otherwise it may have been played on the day before."""
    from_site: bool = False
    event: str | None = None
    for_fixture: bool = False


class Twin(NamedTuple):
    """A stored game that a telling resembles."""

    game: Game
    agrees: bool
    """The telling has its result. Otherwise it contradicts the game."""
    amended: bool = False
    """The telling has the game as it was before an organiser amended it."""


class _Form(NamedTuple):
    """A stored game as it is, or as it once was."""

    stored: Game
    told: Telling
    reported: bool
    amended: bool


def _meeting(game: Game) -> Hashable:
    return frozenset(map(frozenset, game.sides))


def _outcome(game: Game) -> Hashable:
    return frozenset(zip(map(frozenset, game.sides), game.result.places, strict=True)), game.result.kind


def agree(one: Game, two: Game) -> bool:
    """Whether two games have the same sides and result. A missing score fits any."""
    result = one.result_in_order_of(two)
    if result is None or (result.places, result.kind) != (two.result.places, two.result.kind):
        return False
    return result.scores is None or two.result.scores is None or result.scores == two.result.scores


def _days_fit(new: Telling, old: Telling) -> bool:
    gap = position.ordinal(old.game.position) - position.ordinal(new.game.position)
    # A site dates a game by its end, and people by its start, each in their own time zone.
    loose = new.from_site or old.from_site or not (new if gap < 0 else old).dated
    return gap == 0 or (abs(gap) == 1 and loose)


def _told_apart(new: Telling, form: _Form) -> bool:
    old = form.told
    # Whoever reports a game between the sides of an open fixture is asked whether it is a friendly.
    friendly = form.reported and old.game.round is None
    said = [(new.game.round, old.game.round), (new.event, old.event)]
    return (
        (new.from_site and old.from_site)
        or (new.for_fixture and friendly)
        or any(one and two and name_key(one) != name_key(two) for one, two in said)
    )


class StoredGames:
    """The stored games that some tellings may resemble."""

    def __init__(self, forms: Iterable[_Form], undated: Collection[int]) -> None:
        """The games numbered in `undated` fit a telling without a date, however long ago they were."""
        self._index: dict[Hashable, dict[_Form, None]] = defaultdict(dict)
        self._entries: dict[int, list[tuple[Hashable, _Form]]] = defaultdict(list)
        order = (Status.COUNTED, Status.PENDING, Status.VOID)
        for form in sorted(forms, key=lambda form: (order.index(form.stored.status), form.amended)):
            game = form.told.game
            days = [position.ordinal(game.position), *([None] if game.number in undated else [])]
            # What an organiser has voided or amended away is contradicted by nothing.
            stands = not form.amended and form.stored.status is not Status.VOID
            for key in product([_outcome(game), *([_meeting(game)] if stands else [])], days):
                self._index[key][form] = None
                self._entries[game.number].append((key, form))

    def _twins(self, new: Telling, agreeing: bool, same_day: bool) -> Iterator[Twin]:
        day = position.ordinal(new.game.position)
        other_days = [day - 1, day + 1, *([] if new.dated else [None])]
        what = _outcome(new.game) if agreeing else _meeting(new.game)
        for when in [day] if same_day else other_days:
            for form in self._index.get((what, when), ()):
                fits = when is None or _days_fit(new, form.told)
                if fits and agree(new.game, form.told.game) == agreeing and not _told_apart(new, form):
                    yield Twin(form.stored, agreeing, form.amended)

    def resembling(self, new: Telling) -> list[Twin]:
        """The likeliest first: one that agrees, then one that still waits, then the nearest in time."""
        found: dict[int, Twin] = {}
        for agreeing, same_day in product((True, False), repeat=2):
            for twin in self._twins(new, agreeing, same_day):
                found.setdefault(twin.game.number, twin)
        order = (Status.PENDING, Status.COUNTED, Status.VOID)
        return sorted(
            found.values(),
            key=lambda twin: (
                not twin.agrees,
                order.index(twin.game.status),
                abs(twin.game.position - new.game.position),
            ),
        )

    def pair_up(self, tellings: Mapping[int, Telling]) -> dict[int, Twin]:
        """Gives each stored game to one telling at most, so that a line which stands twice is a rematch."""
        found: dict[int, Twin] = {}
        for agreeing, same_day in product((True, False), repeat=2):
            for line, new in tellings.items():
                if not self._entries:
                    break
                if line not in found and (twin := next(self._twins(new, agreeing, same_day), None)):
                    found[line] = twin
                    self.drop([twin.game.number])
        return dict(sorted(found.items()))

    def drop(self, numbers: Iterable[int]) -> None:
        for number in numbers:
            for key, form in self._entries.pop(number, ()):
                self._index[key].pop(form, None)


async def resembling(store: Store, new: Telling, names: Mapping[int, str]) -> list[Twin]:
    """What one report may repeat. A site's game may have been reported by hand in any league."""
    leagues = [one.id for one in await store.leagues.all()] if new.from_site else [new.game.league]
    near = await store.games.near(leagues, *_span([new]), new.game.players)
    return (await _stored(store, leagues, [new], names, near)).resembling(new)


async def pair_up(
    actor: Actor,
    store: Store,
    league: int,
    tellings: Mapping[int, Telling],
    names: Mapping[int, str],
    known: Collection[int] = (),
) -> dict[int, Twin]:
    """What the lines of a list or a file repeat. The games numbered in `known` are accounted for."""
    if not tellings:
        return {}
    told = list(tellings.values())
    near = await store.games.near([league], *await compute(len(told), lambda: _span(told)))
    again = await _lists_pasted_again(actor, store, league, [one for one in told if not one.dated], names)
    stored = await _stored(store, [league], told, names, near, again)

    def work() -> dict[int, Twin]:
        stored.drop(known)
        return stored.pair_up(tellings)

    return await compute(len(told), work)


async def _lists_pasted_again(
    actor: Actor, store: Store, league: int, undated: Sequence[Telling], names: Mapping[int, str]
) -> list[Game]:
    """Next week's list may well repeat a line, so only a list that is mostly in this one counts."""
    games: list[Game] = []
    for numbers in await store.imports.lists_since(league, actor.time - LIST_MEMORY) if undated else ():
        listed = await store.games.some(numbers)
        stored = await _stored(store, [league], undated, names, [], listed)
        twins = stored.pair_up(dict(enumerate(undated))).values()
        if 2 * sum(twin.agrees and twin.game.number in numbers for twin in twins) > len(listed):
            games += listed
    return games


def _span(tellings: Sequence[Telling]) -> tuple[date, date]:
    days = [position.ordinal(one.game.position) for one in tellings]
    return date.fromordinal(max(1, min(days) - 1)), date.fromordinal(max(days) + 1)


async def _stored(
    store: Store,
    leagues: Collection[int],
    tellings: Sequence[Telling],
    names: Mapping[int, str],
    near: Sequence[Game],
    undated: Sequence[Game] = (),
) -> StoredGames:
    first, last = await compute(len(tellings), lambda: _span(tellings))
    earlier = await store.log.amendments(first, last, [game.number for game in undated])
    amended = await store.games.some({entry.game or 0 for entry in earlier}) if earlier else []
    games = {g.number: g for g in (*near, *undated, *amended) if g.status is not Status.WITHDRAWN}
    if not games:
        return StoredGames((), ())
    versions = [(game, False) for game in games.values() if game.league in leagues]
    for entry in earlier:
        if entry.game in games and entry.before["league"] in leagues and (said := logged_game(entry.before)):
            sides, result, day = said
            was = games[entry.game]._replace(sides=sides, result=result, position=position.day_start(day))
            versions.append((was, True))
    successors = await store.players.merged() if earlier else {}
    # A forgotten player's games are still theirs when their name comes back as a new player.
    placeholders = await forgotten.named(store, names.values())
    successors |= {old: new for new, name in names.items() for old in placeholders.get(name, ())}

    def renamed(sides: Sides) -> Sides:
        return tuple(tuple(successors.get(player, player) for player in side) for side in sides)

    def between_their_sides() -> list[tuple[Game, bool]]:
        meetings = {_meeting(one.game) for one in tellings}
        others = [(game._replace(sides=renamed(game.sides)), was) for game, was in versions if successors]
        return [(game, was) for game, was in {*versions, *others} if _meeting(game) in meetings]

    fitting = await compute(len(tellings) + len(versions), between_their_sides)
    sources = await store.games.sources({game.number for game, _ in fitting}) if fitting else {}

    def index() -> StoredGames:
        forms = []
        for game, was in sorted(fitting, key=lambda version: version[0].position):
            reported, from_site, event = sources[game.number]
            told = Telling(game, not reported or game.played_at is None, from_site, event)
            forms.append(_Form(games[game.number], told, reported, was))
        waiting = [game for game in games.values() if game.status is Status.PENDING]
        return StoredGames(forms, {game.number for game in (*undated, *waiting)})

    return await compute(len(fitting), index)
