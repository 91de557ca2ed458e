"""Importing a file into a league: a preview, and then all or nothing."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import PurePath
from typing import Literal

from bot.club import import_rows, leagues, ledger, lookup, previews, repeats
from bot.club.actor import Actor
from bot.club.import_names import Cast, cast
from bot.club.ledger import Edit
from bot.club.moving import MoveIn, is_empty
from bot.club.previews import Change, Correction, File, Preview
from bot.formats import club_file
from bot.formats.reading import at_line, read
from bot.formats.record import names_in
from bot.formats.tables import ROLES
from bot.formats.values import AmbiguousDates, Column, FileGame, Problem, Reading, ReadOptions, Role
from bot.locales import Joined, Layout, Plural, Strong, Text
from bot.model import position
from bot.model.errors import UserError, excerpt
from bot.model.game import Event, Game
from bot.model.league import League
from bot.model.log import Action
from bot.model.player import name_key
from bot.model.result import Kind
from bot.model.rules import Period
from bot.store import Store
from bot.store.imports import Additions, Batch, Origin
from bot.store.threads import aside, compute

MAX_UPLOAD = 25 << 20
LARGE = 300_000


@dataclass(frozen=True, slots=True)
class Choices:
    """What the organiser can change in the preview, besides its buttons."""

    columns: Sequence[Column]
    cast: Cast | None = None
    needs_day: bool = False


@dataclass(frozen=True, slots=True)
class _Games:
    new: list[Game]
    origins: list[tuple[int, str | None]]
    events: list[Event]
    repeats: repeats.Repeats
    problems: list[Problem]


@dataclass(frozen=True)
class Import(Correction):
    name: str
    league: str | None = None
    day: date | None = None
    dates: Literal["dmy", "mdy"] | None = None
    columns: dict[str, Role] = field(default_factory=dict)
    sheet: str | None = None
    skip: bool = False
    rematches: bool = False
    same: dict[str, bool] = field(default_factory=dict)
    cheats: tuple[str, ...] = ()
    """The addresses of a site's games that were ended for cheating, and left out."""
    filtered: int = 0
    file: File = b""

    async def prepare(self, actor: Actor, store: Store) -> Change:
        league, founds = await self._league(actor, store)
        if len(self.file) > LARGE:
            await actor.progress(Text("Reading the file …"))
        # The sites date their games in UTC, which may be a day ahead of the club.
        latest = max(actor.today, actor.now.date())
        options = ReadOptions(lookup.dialect(league), latest, self.dates, self.columns, self.sheet)
        reading = await aside(read, self.file, options)
        question = Text("Import {file} into {league}?", file=excerpt(self.name), league=league.name)
        if stopped := self._stopped(reading, question):
            return stopped
        known, last_player = await store.players.spellings(), await store.last_id("players")
        people = await aside(cast, names_in(reading.games, reading.players), known, last_player, self.same)
        games = await self._games(actor, store, league, reading.games, people)
        used = await aside(lambda: {player for game in games.new for player in game.players})
        used.update(people.ids[row.name] for row in reading.players)
        people = replace(people, new=[player for player in people.new if player.id in used])
        stored = await store.games.adjustments(league.id)
        old, new = import_rows.start_ratings(
            reading.players, people.ids, league.id, stored, await store.last_id("adjustments")
        )
        born = await store.players.birth_years()
        years = {people.ids[row.name]: row.birth_year for row in reading.players if row.birth_year}
        years = {player: year for player, year in years.items() if born.get(player) != year}
        edit = Edit(league, (), games.new, old, new, games.events)
        problems = sorted([*reading.problems, *games.problems], key=lambda problem: problem.line)
        last_event = await store.last_id("events")
        summary = await aside(_summary, reading, games, people, self.rematches)
        details = [
            *(
                [Text("{league} is a new league, rated with plain Elo.", league=league.name)]
                if founds
                else []
            ),
            *summary,
            *([Plural("{n} start rating", "{n} start ratings", len(new))] if new else []),
            *([Plural("{n} birth year", "{n} birth years", len(years))] if years else []),
            *(
                Text("Games join the event {name}.", name=one.name)
                for one in games.events[:5]
                if one.id <= last_event
            ),
            *self._left_on_the_site(),
            *_problem_lines(problems, self.skip),
            *_column_lines(reading.columns),
        ]
        offers: list[tuple[Text, Correction]] = []
        obstacle: Text | None = None
        if problems and not self.skip:
            obstacle = Text("Mend the rows that I can't read and import the file again, or skip them.")
            offers.append((Plural("Skip {n} row", "Skip {n} rows", len(problems)), replace(self, skip=True)))
        elif not (games.new or new or years or people.new):
            obstacle = Text("There is nothing new in this file.")
        if games.repeats.alike and not self.rematches:
            offers.append((Text("Add them as rematches"), replace(self, rematches=True)))
        aliases = [
            (player, name) for player, name in people.aliases if player <= last_player or player in used
        ]
        additions = Additions(
            tuple(player.id for player in people.new),
            tuple(name for _, name in aliases),
            tuple(event.id for event in games.events if event.id > last_event),
            tuple(adjustment.id for adjustment in new),
            tuple(old),
            tuple((player, born.get(player)) for player in years),
            founds,
        )

        async def first(store: Store) -> None:
            if founds:
                await lookup.found_league(actor, store, league)
            await store.next_id("players", max(additions.players, default=last_player) - last_player)
            await store.players.save(*people.new)
            await store.players.add_names(aliases)
            await store.players.set_birth_years(years)
            await store.next_id("events", len(additions.events))
            await store.next_id("adjustments", len(new))

        async def then(store: Store) -> None:
            await keep_batch(actor, store, league, games.new, games.origins, additions)

        done = Plural(
            "{n} game imported into {league}",
            "{n} games imported into {league}",
            len(games.new),
            league=league.name,
        )
        return Change(
            question,
            done if games.new else Text("Players imported into {league}", league=league.name),
            details,
            await ledger.with_birth_years(store, [edit], years),
            first,
            then,
            {player.id: player.name for player in people.new},
            offers=offers,
            obstacle=obstacle,
            finished=obstacle is not None and not (problems and not self.skip),
            summary=[Text("`/data undo` takes it back.")],
            top_ten=True,
            choices=Choices(reading.columns, people),
        )

    def _left_on_the_site(self) -> list[Text]:
        unfit = Plural(
            "{n} game is unfinished or doesn't fit the filters.",
            "{n} games are unfinished or don't fit the filters.",
            self.filtered,
        )
        cheats = [
            Text("Left out, as it was ended for cheating: {address}. `/record` can add it.", address=one)
            for one in self.cheats
        ]
        return [unfit, *cheats] if self.filtered else cheats

    async def _league(self, actor: Actor, store: Store) -> tuple[League, bool]:
        if self.league and all(
            name_key(one.name) != name_key(self.league) for one in await store.leagues.all()
        ):
            return await leagues.new_league(actor, store, self.league, "plain", {}), True
        found = await lookup.league_or_none(actor, store, self.league)
        if found is None:
            return await lookup.first_league(actor, store), True
        lookup.require_open(found)
        return found, False

    def _stopped(self, reading: Reading, question: Text) -> Change | None:
        """The preview of a file that can't be read until the organiser says more."""
        needs_day = bool(reading.games) and reading.games[0].day is None and self.day is None
        offers: list[tuple[Text, Correction]] = []
        if reading.obstacle is not None:
            obstacle = reading.obstacle.text
            if isinstance(reading.obstacle, AmbiguousDates):
                offers = [
                    (Text("Day first"), replace(self, dates="dmy")),
                    (Text("Month first"), replace(self, dates="mdy")),
                ]
        elif needs_day:
            obstacle = Text("The file has no dates. Give the date of its games; they keep their order.")
        elif not (reading.games or reading.players or reading.problems):
            obstacle = Text("The file has no games.")
        else:
            return None
        choices = Choices(reading.columns, needs_day=needs_day)
        return Change(
            question,
            question,
            _column_lines(reading.columns),
            offers=offers,
            obstacle=obstacle,
            choices=choices,
        )

    async def _games(
        self, actor: Actor, store: Store, league: League, rows: Sequence[FileGame], people: Cast
    ) -> _Games:
        if not rows:
            return _Games([], [], [], repeats.Repeats(), [])
        day = self.day or actor.today
        games = await aside(import_rows.as_games, rows, people.ids, league.id, day, actor.club.zone)
        # A time may fall on the day before or after in the club's zone.
        span = [(row.day or day).toordinal() for row in (rows[0], rows[-1])]
        first, last = date.fromordinal(min(span) - 1), date.fromordinal(max(span) + 1)
        stored = await store.games.between(league.id, position.day_start(first), position.day_end(last))
        origins, events = await store.imports.origins(league.id), await store.leagues.events(league.id)
        sites = await store.imports.games_from_sites(row.site for row in rows if row.site)
        from_sites = set(await store.imports.sites(game.number for game in stored))
        last_game, last_event = await store.last_id("games"), await store.last_id("events")
        whole = league.rules.period is Period.EVENT and not any(row.event for row in rows)

        def choose() -> _Games:
            prints = repeats.fingerprints(rows)
            found = repeats.find(rows, prints, games, stored, origins, sites, from_sites, events)
            unfit = {i: why for i, why in import_rows.unfit(rows, games, league) if i not in found.known}
            left_out = found.known | unfit.keys() | (set() if self.rematches else found.alike.keys())
            kept = [index for index in range(len(rows)) if index not in left_out]
            names = [PurePath(self.name).stem if whole else rows[index].event for index in kept]
            fresh = [games[index] for index in kept]
            ids, changed = import_rows.events_for(
                names, fresh, {} if whole and not found.known else events, last_event
            )
            new = import_rows.numbered(fresh, ids, stored, last_game)
            return _Games(
                new, [(prints[i], rows[i].site) for i in kept], changed, found, list(unfit.values())
            )

        return await aside(choose)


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


def some(items: Sequence[object], most: int = 8) -> Text:
    more = Text("and {count} more", count=len(items) - most) if len(items) > most else None
    return Joined(" ", Joined(" · ", *items[:most]), more)


def _summary(reading: Reading, games: _Games, people: Cast, rematches: bool) -> list[Text]:
    kinds = Counter(game.result.kind for game in games.new)
    found = games.repeats
    counts = [
        Plural("{n} new rated game", "{n} new rated games", kinds[Kind.PLAYED]),
        Plural("{n} forfeit, not rated", "{n} forfeits, not rated", kinds[Kind.FORFEIT]),
        Plural("{n} bye, not rated", "{n} byes, not rated", kinds[Kind.BYE]),
        Plural("{n} row was imported before", "{n} rows were imported before", len(found.known)),
        Plural(
            "{n} row left out, as it looks like a stored game: {games}",
            "{n} rows left out, as they look like stored games: {games}",
            0 if rematches else len(found.alike),
            games=some([f"#{number}" for number in found.alike.values()]),
        ),
        Plural(
            "{n} stored game has the day and players of a new row, with another result: {games}",
            "{n} stored games have the day and players of a new row, with another result: {games}",
            len(found.differing),
            games=some([f"#{number}" for number in found.differing]),
        ),
        Plural(
            "{n} game from an earlier import of this file is no longer in it, and stays: {games}",
            "{n} games from an earlier import of this file are no longer in it, and stay: {games}",
            len(found.missing),
            games=some([f"#{number}" for number in found.missing]),
        ),
        Plural(
            "{n} not played: line {lines}",
            "{n} not played: lines {lines}",
            len(reading.unplayed),
            lines=some(reading.unplayed),
        ),
        Plural(
            "{n} new player: {names}",
            "{n} new players: {names}",
            len(people.new),
            names=some([p.name for p in people.new]),
        ),
    ]
    matches = [
        Text("“{name}” is taken to be {like}.", name=one.name, like=one.like)
        if chosen
        else Text("“{name}” is a new player, but looks like {like}.", name=one.name, like=one.like)
        for one, chosen in people.likenesses
    ]
    return [*(count for count in counts if count.n), *matches, *reading.notes]


def _problem_lines(problems: Sequence[Problem], skipped: bool) -> list[Text]:
    if not problems:
        return []
    count = len(problems)
    heading = (
        Plural("{n} row is skipped:", "{n} rows are skipped:", count)
        if skipped
        else Plural("I can't read {n} row:", "I can't read {n} rows:", count)
    )
    return [Strong(heading), *(at_line(*problem) for problem in problems[:1000])]


def _column_lines(columns: Sequence[Column]) -> list[Text]:
    named = [
        (excerpt(column.header, 30) or str(number), column.role) for number, column in enumerate(columns, 1)
    ]
    used = [
        Layout("{header} → {role}", header=header, role=ROLES[role])
        for header, role in named
        if role is not Role.IGNORE
    ]
    ignored = [header for header, role in named if role is Role.IGNORE]
    return [
        *([Strong(Text("Columns")), *used] if used else []),
        *([Text("Ignored: {columns}", columns=some(ignored))] if ignored else []),
    ]


async def for_file(store: Store, wanted: Import) -> Correction:
    """A club's export fills an empty club. Anywhere else it is a file of games like any other."""
    if club_file.is_club_file(wanted.file) and wanted.sheet is None and await is_empty(store):
        return MoveIn(wanted.name, wanted.file)
    return wanted


def check_upload(actor: Actor, size: int) -> None:
    actor.require_organiser()
    if size > MAX_UPLOAD:
        raise UserError("The file is larger than {limit} MB. Split it up.", limit=MAX_UPLOAD >> 20)


async def propose(actor: Actor, wanted: Import) -> Preview:
    async with actor.read() as store:
        correction = await for_file(store, wanted)
    return await previews.propose(actor, correction)


async def waiting(actor: Actor, draft: int) -> Import:
    correction = await previews.waiting(actor, draft)
    assert isinstance(correction, Import)
    return correction
