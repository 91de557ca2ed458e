"""The rules of an import: what a file would add to a league, and what it leaves out."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from heapq import nsmallest
from itertools import chain

from bot.club.core import drafts, league_lists, ledger, lookup
from bot.club.core.actor import Actor
from bot.club.core.ledger import Edit
from bot.club.leagues import leagues
from bot.club.transfer import batches, import_names
from bot.club.transfer.import_names import Cast
from bot.club.transfer.import_reading import ImportOptions, Memory, digest_of, read_file
from bot.club.transfer.rosters import import_groups
from bot.club.transfer.rosters.import_groups import Grouping
from bot.club.transfer.rows import new_games, records
from bot.club.transfer.rows.new_games import NewGames
from bot.formats.record import names_in
from bot.formats.values import Problem, Reading
from bot.model.game import Adjustment
from bot.model.league import League
from bot.model.lists import Lists
from bot.model.names import near
from bot.model.player import name_key
from bot.store import Store
from bot.store.tables.imports import Additions
from bot.workers import kept

MOST_PROBLEMS = 1000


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
    """Without its games, which are in the edits."""
    edits: Sequence[Edit]
    counts: Counter[int]
    """By league, how many games are new or confirmed."""
    start_ratings: Sequence[Adjustment]
    birth_years: Mapping[int, int]
    grouping: Grouping
    forgotten_rows: int
    """How many rows of a roster belong to forgotten players."""
    aliases: Sequence[tuple[int, str]]
    additions: Additions
    problems: Sequence[Problem]
    """The first of the rows that can't be read."""
    problem_count: int
    similar_leagues: Sequence[str]
    """The leagues that may have been meant, if the import founds one."""
    has_bad_rows: bool
    """Some rows can't be read, and the organiser hasn't agreed to skip them."""

    @property
    def nothing_new(self) -> bool:
        roster = self.start_ratings or self.birth_years or self.grouping.memberships or self.people.new
        return not (self.has_bad_rows or self.counts or roster)


async def find(actor: Actor, store: Store, wanted: ImportOptions) -> FileFacts:
    """A worker keeps them for Apply, which needn't work them out again unless the club has changed."""
    league, founds = await league_for(wanted, actor, store)
    club = actor.club, await store.club.revision(), actor.today, actor.now.date()
    inputs = club, actor.user, actor.organiser, league, drafts.without_file(wanted), digest_of(wanted.file)
    return await kept.reused("import", inputs, partial(_find, actor, store, wanted, league, founds))


async def _find(actor: Actor, store: Store, wanted: ImportOptions, league: League, founds: bool) -> FileFacts:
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
    new = (
        await new_games.find(wanted, actor, store, lists, reading.games, people.ids)
        if reading.games
        else NewGames()
    )
    used = new.players | {people.ids[row.name] for row in roster}
    people = replace(people, new=[player for player in people.new if player.id in used])
    aliases = [(player, name) for player, name in people.aliases if player <= last_player or player in used]
    replaced, ratings = records.start_ratings(
        roster,
        people.ids,
        league.id,
        await store.games.adjustments(league.id) if roster else (),
        await store.last_id("adjustments"),
    )
    born = await store.players.birth_years() if roster else {}
    years = {people.ids[row.name]: row.birth_year for row in roster if row.birth_year}
    years = {player: year for player, year in years.items() if born.get(player) != year}
    grouping = await import_groups.find(store, roster, people.ids)
    problems = nsmallest(
        MOST_PROBLEMS, chain(reading.problems, new.problems), key=lambda problem: problem.line
    )
    edit = new.left_out.with_confirmations(Edit(league, (), (), replaced, ratings, new.events))
    return ImportFacts(
        lists=lists,
        league=league,
        reading=reading,
        memory=memory,
        people=people,
        new=replace(new, games={}),
        edits=await ledger.with_birth_years(store, batches.by_list(lists, edit, new.games), years),
        counts=new.left_out.with_confirmed({number: len(games) for number, games in new.games.items()}),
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
        problem_count=len(reading.problems) + len(new.problems),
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
