"""Sorts a file's rows into new games and those that are left out."""

from array import array
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import compress
from pathlib import PurePath

from bot.club.core.actor import Actor
from bot.club.games import left_out
from bot.club.games.left_out import LeftOut, Repeat
from bot.club.games.same_game import Telling
from bot.club.transfer.import_reading import ImportOptions
from bot.club.transfer.rows import duplicates, events, resembling
from bot.club.transfer.rows.duplicates import Repeats
from bot.club.transfer.rows.records import GameMaker
from bot.formats.editions import Editions
from bot.formats.values import FileGame, Problem, in_table
from bot.model import position
from bot.model.game import Event, Game
from bot.model.lists import Lists
from bot.model.packed import Packed, field_of
from bot.model.player import MAX_NAME
from bot.model.result import Kind
from bot.model.rules import Period
from bot.store import Store
from bot.store.tables.imports import Mark


@dataclass(frozen=True, slots=True)
class NewGames:
    games: Mapping[int, Sequence[Game]] = field(default_factory=dict)
    """By league. Across the leagues, their numbers follow the rows."""
    marks: Sequence[Mark] = ()
    """What each of them will be known by, in the order of their numbers."""
    kinds: Counter[Kind] = field(default_factory=Counter)
    players: set[int] = field(default_factory=set)
    events: Sequence[Event] = ()
    """The events that gain games."""
    imported_before: int = 0
    alike: Sequence[int] = ()
    """For the other rows that are left out, the stored games that have the same result."""
    differing: Sequence[int] = ()
    """And those that have another result."""
    missing: Sequence[int] = ()
    """The games that came with this file before, and are no longer in it."""
    left_out: LeftOut = field(default_factory=LeftOut)
    problems: Sequence[Problem] = ()


async def find(
    wanted: ImportOptions,
    actor: Actor,
    store: Store,
    lists: Lists,
    rows: Sequence[FileGame],
    ids: Mapping[str, int],
) -> NewGames:
    maker = GameMaker(ids, lists, wanted.day or actor.today, actor.club.zone)
    prints = duplicates.fingerprints(rows)
    before = await duplicates.find(store, lists.ids, rows, prints)
    repeats = await _repeats(store, lists, rows, maker, ids, before)
    rematch_of = set(wanted.rematch_of)

    def is_rematch(index: int, game: int) -> bool:
        """A row that was imported before is added again only if it is chosen singly."""
        return game in rematch_of or (wanted.rematches and not before.known[index])

    repeated = await left_out.sort_out(actor, store, repeats, is_rematch)
    known, kept = bytearray(before.known), bytearray(not one for one in before.known)
    alike, differing = array("i"), array("i")
    for one in repeats:
        kept[one.row] = is_rematch(one.row, one.game)
        if kept[one.row]:
            known[one.row] = False
        elif not known[one.row]:
            (alike if one.agrees else differing).append(one.game)
    by_event = any(league.rules.period is Period.EVENT for league in lists.all)
    whole = PurePath(wanted.name).stem if by_event and not any(field_of(rows, "event")) else None
    fresh = _Fresh(rows, maker, known, kept, whole)
    missing = await duplicates.missing(store, before, (one.game for one in repeats)) if any(kept) else ()
    del repeats
    event_ids, changed = await _events(store, fresh.editions, joins=whole is None or any(before.known))
    new = NewGames(
        games=(games := {league: Packed(Game) for league in fresh.editions}),
        marks=(marks := Packed(Mark)),
        events=changed,
        imported_before=sum(known),
        alike=alike,
        differing=differing,
        missing=missing,
        left_out=repeated,
        problems=fresh.problems,
    )
    # A game that gives only a day goes after those entered for it before.
    latest = await store.imports.last_positions(lists.ids, fresh.days)
    number = await store.last_id("games")
    for (row, fingerprint), edition in zip(
        compress(zip(rows, prints, strict=True), kept), fresh.edition_of, strict=True
    ):
        league, at, sides = maker.placed(row)
        day = position.ordinal(at)
        latest[day] = moment = max(at, latest.get(day, 0))
        at = position.with_number(moment if row.played_at is None else at, number := number + 1)
        event = None if edition < 0 else event_ids[league][edition]
        games[league].append(maker.game(row, league, at, sides, number, event))
        marks.append(Mark(fingerprint, row.site))
        new.kinds[row.result.kind] += 1
        new.players.update(*sides)
    return new


class _Fresh:
    """What must be known of the new rows before they are made games. Unfit ones are taken out of `kept`."""

    def __init__(
        self, rows: Sequence[FileGame], maker: GameMaker, known: bytearray, kept: bytearray, event: str | None
    ) -> None:
        self.problems = Packed(Problem)
        self.days: set[int] = set()
        self.editions: dict[int, Editions] = {}
        """For each league that gains games. Singles and doubles each have their own events."""
        self.edition_of = array("i")
        for index, row in compress(enumerate(rows), (not one for one in known)):
            league, at, sides = maker.placed(row)
            if cause := maker.objection(at, sides):
                self.problems.append(Problem(row.line, in_table(row.table, cause)))
                kept[index] = False
            if kept[index]:
                self.days.add(day := position.ordinal(at))
                editions = self.editions.get(league) or self.editions.setdefault(league, Editions())
                name = row.event if event is None else event
                self.edition_of.append(-1 if name is None else editions.add(name, day))


async def _events(
    store: Store, editions: Mapping[int, Editions], joins: bool
) -> tuple[dict[int, list[int]], list[Event]]:
    """By league, the id of each edition's event. And the events that gain games."""
    last_id, ids = await store.last_id("events"), {}
    changed: list[Event] = []
    for league, own in sorted(editions.items()):
        stored = await events.namesakes(store, league, own.names) if joins else {}
        ids[league], gaining = events.events_for(own, league, stored, last_id)
        last_id = max([last_id, *(event.id for event in gaining)])
        changed += gaining
    return ids, changed


async def _repeats(
    store: Store,
    lists: Lists,
    rows: Sequence[FileGame],
    maker: GameMaker,
    ids: Mapping[str, int],
    before: Repeats,
) -> Sequence[Repeat]:
    """The rows that resemble a stored game, and then those that may have been imported before."""
    repeats = Packed(Repeat)
    if not await store.last_id("games"):
        return repeats

    def telling(row: FileGame) -> Telling:
        event = row.event and row.event[:MAX_NAME]
        return Telling(maker.game(row, *maker.placed(row)), True, row.site is not None, event, in_file=True)

    def tellings() -> Iterator[tuple[int, Telling]]:
        unknown = (not (known or game) for known, game in zip(before.known, before.doubtful, strict=True))
        return ((index, telling(row)) for index, row in compress(enumerate(rows), unknown))

    names = {player: name for name, player in ids.items()}
    twins, agrees, amended = array("i", [0]) * len(rows), bytearray(len(rows)), bytearray(len(rows))
    async for at, twin in resembling.find(
        store, lists.ids, tellings, lambda at: telling(rows[at]), names, before.games
    ):
        twins[at], agrees[at], amended[at] = twin.game.number, twin.agrees, twin.amended
    if any(twins):
        for at, row in compress(enumerate(rows), twins):
            repeats.append(
                Repeat(at, row.line, twins[at], bool(agrees[at]), bool(amended[at]), table=row.table)
            )
    if any(before.doubtful):
        for at, row in compress(enumerate(rows), before.doubtful):
            repeats.append(Repeat(at, row.line, before.doubtful[at], agrees=True, table=row.table))
    return repeats
