"""Finds the stored games that a report, a list or a file may repeat, by the rule in `same_game.py`."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from bot.club.core import forgotten, league_lists
from bot.club.core.actor import Actor
from bot.club.games.same_game import StoredForm, StoredGames, Telling, Twin, meeting_of
from bot.club.views.history import logged_game
from bot.model import position
from bot.model.game import Game, Status
from bot.model.numbers import Numbers
from bot.model.player import name_key
from bot.model.seconds import DAY
from bot.store import Store
from bot.store.tables.games import Source
from bot.store.threads import compute

MEMORY_DAYS = 14
"""How far back something without a date is held against a waiting report, or a list against a club night."""


class _Version(NamedTuple):
    """A stored game with the sides, result and day by which it may be told."""

    game: Game
    amended: bool = False
    guessed: bool = False
    """Another player has a seat in it, who may or may not be the same person."""


def as_told(game: Game, source: Source) -> Telling:
    """A stored game as the door that it came by told it."""
    dated = not source.reported or game.played_at is None
    return Telling(game, dated, source.from_site, source.event, in_file=not source.reported)


async def resembling(
    actor: Actor, store: Store, new: Telling, names: Mapping[int, str], days_back: int = 0
) -> list[Twin]:
    """What one report may repeat. With `days_back`, it may have been played on any of those days."""
    leagues = await league_lists.ids_of(store, new.game.league)
    if new.from_site:
        # A site's game may have been reported by hand in any league.
        leagues = [one.id for one in await store.leagues.all()]
    first, last = _span([new])
    fresh = await store.games.fresh(actor.time - MEMORY_DAYS * DAY, actor.time - DAY, new.game.players)
    near = await store.games.near(leagues, first - timedelta(days=days_back), last, new.game.players)
    forms = await forms_of(store, leagues, lambda: [new], (first, last), names, [*near, *fresh])
    numbers = (game.number for game in (*fresh, *(near if days_back else ())))
    return StoredGames(forms, dict.fromkeys(numbers, _days_of([new]))).resembling(new)


async def pair_up(
    actor: Actor,
    store: Store,
    league: int,
    tellings: Mapping[int, Telling],
    names: Mapping[int, str],
    known: Numbers | None = None,
    among: Iterable[Game] | None = None,
) -> dict[int, Twin]:
    """What the lines of a list or a file repeat. The games numbered in `known` are accounted for.

    `among` spares loading all the games of the tellings' days, if only these can be repeated.
    """
    if not tellings:
        return {}
    told, leagues = list(tellings.values()), await league_lists.ids_of(store, league)
    first, last = await compute(len(told), lambda: _span(told))
    undated = [one for one in told if not one.dated]
    since = first - timedelta(days=MEMORY_DAYS if undated else 0)
    fresh = await store.games.fresh(actor.time - MEMORY_DAYS * DAY, actor.time - DAY) if undated else []
    if among is None:
        near = await store.games.near(leagues, since, last)
    else:
        near = [game for game in among if game.league in leagues and since <= game.day <= last]
    forms = await forms_of(store, leagues, lambda: told, (first, last), names, [*near, *fresh])
    lists = await store.imports.lists_since(leagues, actor.time - MEMORY_DAYS * DAY) if undated else []
    totals = await store.games.daily_totals(leagues, since, last) if undated else Counter[int]()

    def work() -> dict[int, Twin]:
        # A merge also tells reports from long ago again, which can't be about what is recent now.
        recent = [one for one in undated if (actor.today - one.game.day).days <= MEMORY_DAYS]
        nights = [*(_Night(games, len(games), recent) for games in lists), *_evenings(near, totals, undated)]
        fitting = dict.fromkeys((game.number for game in fresh), _days_of(recent))
        for night in _told_again(nights, forms, len(undated)):
            days = _days_of(night.tellings)
            fitting |= {number: days.union(fitting.get(number, ())) for number in night.games}
        stored = StoredGames(forms, fitting)
        if known is not None:
            stored.drop(form.stored.number for form in forms if form.stored.number in known)
        return stored.pair_up(tellings)

    return await compute(len(told) + len(forms), work)


class _Night(NamedTuple):
    """A club night that tellings without a date may be about."""

    games: Sequence[int]
    size: int
    """This also counts the games that none of the tellings can repeat."""
    tellings: Sequence[Telling]


def _evenings(games: Sequence[Game], totals: Counter[int], undated: Sequence[Telling]) -> Iterator[_Night]:
    """The games of each day with those of the next, on which some of an evening's may have been entered."""
    numbers, told = defaultdict(list), defaultdict(list)
    for game in games:
        numbers[position.ordinal(game.position)].append(game.number)
    for one in undated:
        told[position.ordinal(one.game.position)].append(one)
    for day in totals:
        if both := numbers[day] + numbers[day + 1]:
            around = range(day - MEMORY_DAYS, day + MEMORY_DAYS + 1)
            yield _Night(both, totals[day] + totals[day + 1], [one for near in around for one in told[near]])


def _told_again(nights: Iterable[_Night], forms: Sequence[StoredForm], undated: int) -> Iterator[_Night]:
    """The earlier club nights that a list is about. Next week's list may well repeat a line or two."""
    by_number = defaultdict(list)
    for form in forms:
        by_number[form.stored.number].append(form)
    for night in nights:
        own = sorted((form for number in night.games for form in by_number[number]), key=in_order)
        stored = StoredGames(own, dict.fromkeys(night.games, _days_of(night.tellings)))
        twins = stored.pair_up(dict(enumerate(night.tellings)))
        same = sum(twin.agrees for twin in twins.values())
        if sum((same > 1, 2 * same > undated, 2 * same > night.size)) > 1:
            yield night


def _days_of(tellings: Iterable[Telling]) -> set[int]:
    return {position.ordinal(one.game.position) for one in tellings}


def _span(tellings: Sequence[Telling]) -> tuple[date, date]:
    return span_of(_days_of(tellings))


def span_of(days: Collection[int]) -> tuple[date, date]:
    """The first and last day on which a twin may stand, for tellings on the days with these ordinals."""
    return date.fromordinal(max(2 * MEMORY_DAYS, min(days) - 1)), date.fromordinal(max(days) + 1)


def in_order(form: StoredForm) -> tuple[object, ...]:
    """The key by which the earlier of two equal twins is taken first."""
    return form.told.game.position, form.told.game.sides, form.amended, form.guessed, form.stored.number


async def forms_of(
    store: Store,
    leagues: Collection[int],
    tellings: Callable[[], Iterable[Telling]],
    span: tuple[date, date],
    names: Mapping[int, str],
    near: Sequence[Game],
) -> list[StoredForm]:
    """Every version of these games, and of those amended away from these days, between the tellings' sides."""
    first, last = span
    earlier = await store.log.amendments(first - timedelta(days=MEMORY_DAYS), last)
    amended = await store.games.some({entry.game or 0 for entry in earlier}) if earlier else []
    games = {game.number: game for game in (*near, *amended) if game.status is not Status.WITHDRAWN}
    if not games:
        return []
    versions = [_Version(game) for game in games.values() if game.league in leagues]
    for entry in earlier:
        if entry.game in games and entry.before["league"] in leagues and (said := logged_game(entry.before)):
            sides, result, day = said
            was = games[entry.game]._replace(sides=sides, result=result, position=position.day_start(day))
            versions.append(_Version(was, amended=True))
    if earlier and (merged := await store.players.merged()):
        versions += [one._replace(game=_reseated(one.game, merged)) for one in versions if one.amended]
    successors = await _successors(store, names)
    theirs = [one for one in versions if successors.keys() & one.game.players] if successors else []
    versions += [one._replace(game=_reseated(one.game, successors), guessed=True) for one in theirs]
    versions += await _with_newcomers(store, versions, tellings, names)

    def between_their_sides() -> set[_Version]:
        stored = {meeting_of(version.game) for version in versions}
        meetings = stored.intersection(meeting_of(one.game) for one in tellings())
        return {version for version in versions if meeting_of(version.game) in meetings}

    fitting = await compute(len(versions), between_their_sides)
    sources = await store.games.sources({version.game.number for version in fitting}) if fitting else {}

    def form(version: _Version) -> StoredForm:
        game, stored = version.game, games[version.game.number]
        return StoredForm(stored, as_told(game, sources[game.number]), version.amended, version.guessed)

    return await compute(len(fitting), lambda: sorted(map(form, fitting), key=in_order))


def _reseated(game: Game, successors: Mapping[int, int]) -> Game:
    return game._replace(sides=tuple(tuple(successors.get(one, one) for one in side) for side in game.sides))


async def may_be_others(store: Store, names: Mapping[int, str]) -> set[int]:
    """The players whose games may be told under one of these names, although it isn't theirs."""
    return {*await _successors(store, names), *await store.players.placeholders()}


async def _successors(store: Store, names: Mapping[int, str]) -> dict[int, int]:
    """A player's games are still theirs when an old list or export brings back a name that they once had."""
    placeholders, renamed = (
        await forgotten.named(store, names.values()),
        await store.players.by_earlier_name(),
    )
    successors = {old: player for player, name in names.items() for old in placeholders.get(name, ())}
    if heirs := [player for player, name in names.items() if name_key(name) in renamed]:
        # Someone who has games of their own under that name is a namesake.
        for player in set(heirs) - await store.players.with_games(heirs):
            successors |= dict.fromkeys(renamed[name_key(names[player])], player)
    return successors


async def _with_newcomers(
    store: Store,
    versions: Sequence[_Version],
    tellings: Callable[[], Iterable[Telling]],
    names: Mapping[int, str],
) -> list[_Version]:
    """Someone without games may be a forgotten player, under a name that the club knows nothing of."""
    placeholders = set(await store.players.placeholders())
    theirs = [one for one in versions if placeholders.intersection(one.game.players)] if placeholders else []
    if not theirs:
        return []
    newcomers = names.keys() - await store.players.with_games(names)

    def work() -> list[_Version]:
        vacant = [
            (version, gone, meeting_of(_reseated(version.game, {gone: 0})))
            for version in theirs
            for gone in placeholders.intersection(version.game.players)
        ]
        meetings, seated = {meeting for _, _, meeting in vacant}, defaultdict(set)
        # A site's game is known by its second, as `duplicate_games.of_forgotten` explains.
        for told in (one for one in tellings() if not one.from_site):
            for player in newcomers.intersection(told.game.players):
                if (meeting := meeting_of(_reseated(told.game, {player: 0}))) in meetings:
                    seated[meeting, position.ordinal(told.game.position) if told.dated else None].add(player)
        found = []
        for version, gone, meeting in vacant:
            day = position.ordinal(version.game.position)
            fitting = {
                one for when in (None, day - 1, day, day + 1) for one in seated.get((meeting, when), ())
            }
            found += [
                version._replace(game=_reseated(version.game, {gone: one}), guessed=True) for one in fitting
            ]
        return found

    return await compute(len(theirs), work) if newcomers else []
