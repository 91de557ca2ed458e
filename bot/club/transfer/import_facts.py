"""The rules of an import: what a file would add to a league, and what it leaves out."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import PurePath

from bot.club.core import league_lists, lookup
from bot.club.core.actor import Actor
from bot.club.games import left_out, lookalikes
from bot.club.games.left_out import LeftOut
from bot.club.games.same_game import Telling, Twin
from bot.club.leagues import leagues
from bot.club.transfer import duplicate_rows, import_names, import_rows
from bot.club.transfer.import_names import Cast
from bot.club.transfer.import_reading import ImportOptions, Memory, read_file
from bot.club.transfer.rosters import import_groups
from bot.club.transfer.rosters.import_groups import Grouping
from bot.formats.record import names_in
from bot.formats.values import FileGame, Problem, Reading
from bot.model import position
from bot.model.game import Adjustment, Event, Game
from bot.model.league import League
from bot.model.lists import Lists
from bot.model.names import near
from bot.model.player import MAX_NAME, name_key
from bot.model.rules import Period
from bot.store import Store
from bot.store.tables.imports import Additions
from bot.store.threads import aside


@dataclass(frozen=True, slots=True)
class NewGames:
    games: Sequence[Game] = ()
    origins: Sequence[tuple[int, str | None]] = ()
    """For each game, its row's fingerprint and the site's id for it."""
    events: Sequence[Event] = ()
    """The events that gain games."""
    imported_before: int = 0
    alike: Mapping[int, Twin] = field(default_factory=dict)
    """The other rows that are left out, which only resemble a stored game."""
    missing: Sequence[int] = ()
    """The games that came with this file before, and are no longer in it."""
    left_out: LeftOut = field(default_factory=LeftOut)
    problems: Sequence[Problem] = ()


@dataclass(frozen=True, kw_only=True)
class FileFacts:
    """What reading the file showed. It is all there is while the organiser has more to say."""

    league: League
    reading: Reading
    memory: Memory
    needs_day: bool = False


@dataclass(frozen=True, kw_only=True)
class ImportFacts(FileFacts):
    lists: Lists
    people: Cast
    stored_players: Collection[int]
    """Those of the club's players whom the file names."""
    new: NewGames
    start_ratings: Sequence[Adjustment]
    birth_years: Mapping[int, int]
    grouping: Grouping
    forgotten_rows: int
    """How many rows of a roster belong to forgotten players."""
    aliases: Sequence[tuple[int, str]]
    additions: Additions
    problems: Sequence[Problem]
    similar_leagues: Sequence[str]
    """The leagues that may have been meant, if the import founds one."""
    has_bad_rows: bool
    """Some rows can't be read, and the organiser hasn't agreed to skip them."""

    @property
    def nothing_new(self) -> bool:
        games = self.new.games or self.new.left_out.confirmed
        roster = self.start_ratings or self.birth_years or self.grouping.memberships or self.people.new
        return not (self.has_bad_rows or games or roster)


async def find(actor: Actor, store: Store, wanted: ImportOptions) -> FileFacts:
    league, founds = await league_for(wanted, actor, store)
    reading, memory = await read_file(actor, store, wanted, league)
    needs_day = bool(reading.games) and reading.games[0].day is None and wanted.day is None
    if reading.obstacle or needs_day or not (reading.games or reading.players):
        return FileFacts(league=league, reading=reading, memory=memory, needs_day=needs_day)
    return await _additions(actor, store, wanted, league, founds, reading, memory)


async def _additions(
    actor: Actor,
    store: Store,
    wanted: ImportOptions,
    league: League,
    founds: bool,
    reading: Reading,
    memory: Memory,
) -> ImportFacts:
    last_player, last_event = await store.last_id("players"), await store.last_id("events")
    people = await import_names.cast(store, names_in(reading.games, reading.players), wanted.same)
    roster = [
        row._replace(day=row.day or wanted.day)
        for row in reading.players
        if people.ids[row.name] not in people.forgotten
    ]
    lists = await league_lists.of(store, league)
    new = await _games(wanted, actor, store, lists, reading.games, people) if reading.games else NewGames()
    used = await aside(lambda: {player for game in new.games for player in game.players})
    used.update(people.ids[row.name] for row in roster)
    people = replace(people, new=[player for player in people.new if player.id in used])
    aliases = [(player, name) for player, name in people.aliases if player <= last_player or player in used]
    replaced, ratings = import_rows.start_ratings(
        roster,
        people.ids,
        league.id,
        await store.games.adjustments(league.id),
        await store.last_id("adjustments"),
    )
    born = await store.players.birth_years()
    years = {people.ids[row.name]: row.birth_year for row in roster if row.birth_year}
    years = {player: year for player, year in years.items() if born.get(player) != year}
    grouping = await import_groups.find(store, roster, people.ids)
    problems = sorted([*reading.problems, *new.problems], key=lambda problem: problem.line)
    return ImportFacts(
        lists=lists,
        league=league,
        reading=reading,
        memory=memory,
        people=people,
        new=new,
        start_ratings=ratings,
        birth_years=years,
        grouping=grouping,
        forgotten_rows=len(reading.players) - len(roster),
        aliases=aliases,
        additions=Additions(
            tuple(player.id for player in people.new),
            tuple(name for _, name in aliases),
            tuple(event.id for event in new.events if event.id > last_event),
            tuple(adjustment.id for adjustment in ratings),
            tuple(replaced),
            tuple((player, born.get(player)) for player in years),
            founds,
            new.left_out.confirmed_numbers,
            memory.learned,
            tuple(group.id for group in grouping.new),
            tuple(grouping.memberships),
        ),
        problems=problems,
        similar_leagues=await _similar_leagues(store, league.name) if founds else (),
        has_bad_rows=bool(problems) and not wanted.skip,
        stored_players={player for player in people.ids.values() if player <= last_player},
    )


async def _similar_leagues(store: Store, name: str) -> list[str]:
    return near(
        name, (one.name for one in await store.leagues.all() if not one.archived), least=0.5, by_word=True
    )[:3]


async def league_for(wanted: ImportOptions, actor: Actor, store: Store) -> tuple[League, bool]:
    """The league, and whether the import founds it."""
    if wanted.league and all(
        name_key(one.name) != name_key(wanted.league) for one in await store.leagues.all()
    ):
        return await leagues.new_league(actor, store, wanted.league), True
    found = await lookup.league_to_play(
        actor, store, wanted.league, ask=await league_lists.several_games(store)
    )
    if found is None:
        return await lookup.first_league(actor, store), True
    return found, False


async def _games(
    wanted: ImportOptions, actor: Actor, store: Store, lists: Lists, rows: Sequence[FileGame], people: Cast
) -> NewGames:
    day = wanted.day or actor.today
    games = await aside(import_rows.as_games, rows, people.ids, lists, day, actor.club.zone)
    prints, origins = (
        await aside(duplicate_rows.fingerprints, rows),
        await store.imports.origins(lists.ids),
    )
    sites = await store.imports.games_from_sites(row.site for row in rows if row.site)
    before = await aside(duplicate_rows.find, rows, prints, origins, sites)
    twins = await _twins(actor, store, lists.singles, rows, games, people, before)
    lines = {index: rows[index].line for index in twins}

    def is_rematch(index: int, game: int) -> bool:
        """A row that was imported before is added again only if it is chosen singly."""
        return game in wanted.rematch_of or (wanted.rematches and index not in before.known)

    repeated = await left_out.sort_out(actor, store, twins, lines, is_rematch)
    known = before.known - (twins.keys() - repeated.twins.keys())
    # A time may fall on the day before or after in the club's zone.
    span = [(row.day or day).toordinal() for row in (rows[0], rows[-1])]
    first, last = date.fromordinal(min(span) - 1), date.fromordinal(max(span) + 1)
    stored: list[Game] = []
    events: dict[int, Event] = {}
    for league in lists.ids:
        stored += await store.games.between(league, position.day_start(first), position.day_end(last))
        events |= await store.leagues.events(league)
    stored.sort(key=lambda game: game.position)
    last_game, last_event = await store.last_id("games"), await store.last_id("events")
    by_event = any(league.rules.period is Period.EVENT for league in lists.all)
    whole = by_event and not any(row.event for row in rows)

    def choose() -> NewGames:
        unfit = {i: why for i, why in import_rows.unfit(rows, games, lists) if i not in known}
        dropped = known | unfit.keys() | repeated.twins.keys()
        kept = [index for index in range(len(rows)) if index not in dropped]
        names = [PurePath(wanted.name).stem if whole else rows[index].event for index in kept]
        fresh = [games[index] for index in kept]
        ids, changed = import_rows.events_for(
            names, fresh, {} if whole and not before.known else events, last_event
        )
        missing = duplicate_rows.missing(before, origins, [twin.game.number for twin in twins.values()])
        return NewGames(
            import_rows.numbered(fresh, ids, stored, last_game),
            [(prints[index], rows[index].site) for index in kept],
            changed,
            len(known),
            {index: twin for index, twin in repeated.twins.items() if index not in known},
            missing if kept else [],
            repeated,
            list(unfit.values()),
        )

    return await aside(choose)


async def _twins(
    actor: Actor,
    store: Store,
    league: League,
    rows: Sequence[FileGame],
    games: Sequence[Game],
    people: Cast,
    before: duplicate_rows.Repeats,
) -> dict[int, Twin]:
    """The stored games that the rows resemble, by each row's index."""
    if not await store.last_id("games"):
        return {}
    tellings = await aside(
        lambda: {
            index: Telling(
                game, from_site=row.site is not None, event=row.event and row.event[:MAX_NAME], in_file=True
            )
            for index, (row, game) in enumerate(zip(rows, games, strict=True))
            if index not in before.known and index not in before.undated
        }
    )
    names = {player: name for name, player in people.ids.items()}
    twins = await lookalikes.pair_up(actor, store, league.id, tellings, names, before.games)
    earlier = before.undated | before.shared
    stored = {game.number: game for game in await store.games.some(earlier.values())}
    return twins | {index: Twin(stored[number], agrees=True) for index, number in earlier.items()}
