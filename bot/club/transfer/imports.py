"""Importing a file into a league: a preview, and then all or nothing."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import PurePath
from typing import Literal

from bot.club.core import ledger, lookup, previews
from bot.club.core.actor import Actor
from bot.club.core.drafts import File
from bot.club.core.ledger import Edit
from bot.club.core.previews import Change, Preview, Proposal, Wording
from bot.club.games import left_out, same_game
from bot.club.games.left_out import LeftOut
from bot.club.games.same_game import Telling, Twin
from bot.club.leagues import leagues
from bot.club.transfer import duplicate_rows, import_names, import_rows
from bot.club.transfer.import_names import Cast
from bot.club.transfer.moving import MoveIn, is_empty
from bot.club.words.wording import first_few
from bot.formats import club_file
from bot.formats.reading import at_line, read
from bot.formats.record import names_in
from bot.formats.tables import ROLES
from bot.formats.values import (
    AmbiguousDates,
    Column,
    FileGame,
    FilePlayer,
    Problem,
    Reading,
    ReadOptions,
    Role,
)
from bot.locales import Layout, Plural, Strong, Text
from bot.model import position
from bot.model.errors import UserError, excerpt
from bot.model.game import Event, Game
from bot.model.league import League
from bot.model.log import Action
from bot.model.player import MAX_NAME, name_key
from bot.model.result import Kind
from bot.model.rules import Period
from bot.store import Store
from bot.store.tables.imports import Additions, Batch, Origin
from bot.store.threads import aside, compute

MAX_UPLOAD = 25 << 20
LARGE = 300_000


@dataclass(frozen=True)
class Choices(left_out.RowFacts):
    """What the organiser can change in the preview, besides its buttons."""

    shows_top_ten = True
    columns: Sequence[Column]
    cast: Cast | None = None
    needs_day: bool = False
    finished: bool = False


@dataclass(frozen=True, slots=True)
class _Games:
    new: list[Game]
    origins: list[tuple[int, str | None]]
    events: list[Event]
    imported_before: int
    alike: dict[int, Twin]
    """The other rows that are left out, which only resemble a stored game."""
    missing: list[int]
    left_out: LeftOut
    problems: list[Problem]


class Import(Proposal, name="Import"):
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
    rematch_of: tuple[int, ...] = ()
    """The stored games whose lookalikes in the file are games of their own. With `rematches`, all are."""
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
        last_player = await store.last_id("players")
        people = await import_names.cast(store, names_in(reading.games, reading.players), self.same)
        roster = [
            row._replace(day=row.day or self.day)
            for row in reading.players
            if people.ids[row.name] not in people.forgotten
        ]
        games = await self._games(actor, store, league, reading.games, people)
        used = await aside(lambda: {player for game in games.new for player in game.players})
        used.update(people.ids[row.name] for row in roster)
        people = replace(people, new=[player for player in people.new if player.id in used])
        stored = await store.games.adjustments(league.id)
        old, new = import_rows.start_ratings(
            roster, people.ids, league.id, stored, await store.last_id("adjustments")
        )
        born = await store.players.birth_years()
        years = {people.ids[row.name]: row.birth_year for row in roster if row.birth_year}
        years = {player: year for player, year in years.items() if born.get(player) != year}
        edit = games.left_out.with_confirmations(Edit(league, (), games.new, old, new, games.events))
        problems = sorted([*reading.problems, *games.problems], key=lambda problem: problem.line)
        last_event = await store.last_id("events")
        summary = await aside(_summary, reading, games, people)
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
            *self._roster_notes(reading, roster),
            *self._left_on_the_site(),
            *games.left_out.notes,
            *_problem_lines(problems, self.skip),
            *_column_lines(reading.columns),
        ]
        offers: list[tuple[Text, Proposal]] = []
        obstacle: Text | None = None
        if problems and not self.skip:
            obstacle = Text("Mend the rows that I can't read and import the file again, or skip them.")
            offers.append((Plural("Skip {n} row", "Skip {n} rows", len(problems)), replace(self, skip=True)))
        elif not (games.new or games.left_out.confirmed or new or years or people.new):
            obstacle = Text("There is nothing new in this file.")
        if games.alike:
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
            await games.left_out.note_confirmations(actor, store)
            await keep_batch(actor, store, league, games.new, games.origins, additions)

        done = Plural(
            "{n} game imported into {league}",
            "{n} games imported into {league}",
            len(games.new) + len(games.left_out.confirmed),
            league=league.name,
        )
        return Change(
            Wording(
                question,
                done if reading.games else Text("Players imported into {league}", league=league.name),
                details,
                summary=[Text("`/data undo` takes it back.")],
            ),
            await ledger.with_birth_years(store, [edit], years),
            first=first,
            then=then,
            offers=offers,
            obstacle=obstacle,
            facts=Choices(
                reading.columns,
                people,
                finished=obstacle is not None and not (problems and not self.skip),
                new_names={player.id: player.name for player in people.new},
                rematches=games.left_out.choices,
                about={player for player in people.ids.values() if player <= last_player},
            ),
        )

    def _roster_notes(self, reading: Reading, roster: Sequence[FilePlayer]) -> list[Text]:
        notes: list[Text] = []
        if forgotten := len(reading.players) - len(roster):
            notes.append(
                Plural(
                    "{n} row is left out, as that player was forgotten.",
                    "{n} rows are left out, as those players were forgotten.",
                    forgotten,
                )
            )
        if self.day and any(row.day is None for row in reading.players):
            notes.append(Text("Ratings without a date of their own apply from {day}.", day=self.day))
        elif self.day and (reading.players or (reading.games and reading.games[0].day)):
            notes.append(Text("The file has its own dates, so the date that you gave isn't used."))
        return notes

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
        offers: list[tuple[Text, Proposal]] = []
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
            Wording(question, question, _column_lines(reading.columns)),
            offers=offers,
            obstacle=obstacle,
            facts=choices,
        )

    async def _games(
        self, actor: Actor, store: Store, league: League, rows: Sequence[FileGame], people: Cast
    ) -> _Games:
        if not rows:
            return _Games([], [], [], 0, {}, [], LeftOut({}, (), (), ()), [])
        day = self.day or actor.today
        games = await aside(import_rows.as_games, rows, people.ids, league.id, day, actor.club.zone)
        prints, origins = (
            await aside(duplicate_rows.fingerprints, rows),
            await store.imports.origins(league.id),
        )
        sites = await store.imports.games_from_sites(row.site for row in rows if row.site)
        before = await aside(duplicate_rows.find, rows, prints, origins, sites)
        twins = await _twins(actor, store, league, rows, games, people, before)
        lines = {index: rows[index].line for index in twins}

        def is_rematch(index: int, game: int) -> bool:
            """A row that was imported before is added again only if it is chosen singly."""
            return game in self.rematch_of or (self.rematches and index not in before.known)

        repeated = await left_out.sort_out(actor, store, twins, lines, is_rematch)
        known = before.known - (twins.keys() - repeated.twins.keys())
        # A time may fall on the day before or after in the club's zone.
        span = [(row.day or day).toordinal() for row in (rows[0], rows[-1])]
        first, last = date.fromordinal(min(span) - 1), date.fromordinal(max(span) + 1)
        stored = await store.games.between(league.id, position.day_start(first), position.day_end(last))
        events = await store.leagues.events(league.id)
        last_game, last_event = await store.last_id("games"), await store.last_id("events")
        whole = league.rules.period is Period.EVENT and not any(row.event for row in rows)

        def choose() -> _Games:
            unfit = {i: why for i, why in import_rows.unfit(rows, games, league) if i not in known}
            dropped = known | unfit.keys() | repeated.twins.keys()
            kept = [index for index in range(len(rows)) if index not in dropped]
            names = [PurePath(self.name).stem if whole else rows[index].event for index in kept]
            fresh = [games[index] for index in kept]
            ids, changed = import_rows.events_for(
                names, fresh, {} if whole and not before.known else events, last_event
            )
            missing = duplicate_rows.missing(before, origins, [twin.game.number for twin in twins.values()])
            return _Games(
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
            index: Telling(game, from_site=row.site is not None, event=row.event and row.event[:MAX_NAME])
            for index, (row, game) in enumerate(zip(rows, games, strict=True))
            if index not in before.known and index not in before.undated
        }
    )
    names = {player: name for name, player in people.ids.items()}
    twins = await same_game.pair_up(actor, store, league.id, tellings, names, before.games)
    earlier = before.undated | before.shared
    stored = {game.number: game for game in await store.games.some(earlier.values())}
    return twins | {index: Twin(stored[number], agrees=True) for index, number in earlier.items()}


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


def _summary(reading: Reading, games: _Games, people: Cast) -> list[Text]:
    kinds = Counter(game.result.kind for game in games.new)
    twins = games.alike.values()
    confirmed = {view.game.number for view in games.left_out.confirmed}
    alike = [f"#{one.game.number}" for one in twins if one.agrees and one.game.number not in confirmed]
    differing = [f"#{one.game.number}" for one in twins if not one.agrees]
    counts = [
        Plural("{n} new rated game", "{n} new rated games", kinds[Kind.PLAYED]),
        Plural("{n} forfeit, not rated", "{n} forfeits, not rated", kinds[Kind.FORFEIT]),
        Plural("{n} bye, not rated", "{n} byes, not rated", kinds[Kind.BYE]),
        Plural("{n} row was imported before", "{n} rows were imported before", games.imported_before),
        Plural(
            "{n} row left out, as it looks like a stored game: {games}",
            "{n} rows left out, as they look like stored games: {games}",
            len(alike),
            games=first_few(alike),
        ),
        Plural(
            "{n} row left out, as its players have a stored game with another result: {games}",
            "{n} rows left out, as their players have stored games with another result: {games}",
            len(differing),
            games=first_few(differing),
        ),
        Plural(
            "{n} game from an earlier import of this file is no longer in it, and stays: {games}",
            "{n} games from an earlier import of this file are no longer in it, and stay: {games}",
            len(games.missing),
            games=first_few([f"#{number}" for number in games.missing]),
        ),
        Plural(
            "{n} not played: line {lines}",
            "{n} not played: lines {lines}",
            len(reading.unplayed),
            lines=first_few(reading.unplayed),
        ),
        Plural(
            "{n} new player: {names}",
            "{n} new players: {names}",
            len(people.new),
            names=first_few([p.name for p in people.new]),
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
        *([Text("Ignored: {columns}", columns=first_few(ignored))] if ignored else []),
    ]


async def for_file(store: Store, wanted: Import) -> Proposal:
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
        proposal = await for_file(store, wanted)
    return await previews.propose(actor, proposal)
