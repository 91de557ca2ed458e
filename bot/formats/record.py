"""A file's games as a record that can be rated without a club."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from bot.formats.editions import Editions
from bot.formats.spellings import likenesses, spellings, sure_key
from bot.formats.values import FileGame, FilePlayer
from bot.locales import Plural, Text
from bot.model import position
from bot.model.game import Adjustment, Event, Game, Status
from bot.model.packed import field_of
from bot.model.rules import DatedRules, Period, Rules
from bot.ratings.timeline import Record

MOST_NAMED = 30


class FileRecord(NamedTuple):
    record: Record
    names: dict[int, str]
    birth_years: dict[int, int]
    notes: list[Text]

    def ages(self, player: int, year: int) -> int | None:
        return year - self.birth_years[player] if player in self.birth_years else None


def names_in(games: Sequence[FileGame], players: Sequence[FilePlayer] = ()) -> Iterator[str]:
    yield from (player.name for player in players)
    yield from (name for sides in field_of(games, "sides") for side in sides for name in side)


def adjustment_of(row: FilePlayer, number: int, league: int, player: int) -> Adjustment | None:
    if row.rating is None and row.games is None and row.k is None:
        return None
    at = position.BEGINNING if row.day is None else position.after(position.day_start(row.day))
    return Adjustment(number, league, player, at, row.rating, 0.0, row.games, row.k)


def editions(names: Sequence[str | None], positions: Sequence[int]) -> list[tuple[str, list[int]]]:
    """Each event with the indexes of its games."""
    found, runs = Editions(), defaultdict(list)
    for index, (name, at) in enumerate(zip(names, positions, strict=True)):
        if name is not None:
            runs[found.add(name, position.ordinal(at))].append(index)
    return list(zip(found.names, runs.values(), strict=True))


def unmatched(roster: Sequence[FilePlayer], games: Sequence[FileGame]) -> list[Text]:
    """Notes on the roster's names that are in no game, as their ratings then go to nobody."""
    playing = {sure_key(name): name for name in dict.fromkeys(names_in(games))}
    listed = {sure_key(row.name): row.name for row in roster}
    absent = [name for key, name in listed.items() if key not in playing]
    if not absent:
        return []
    unlisted = [name for key, name in playing.items() if key not in listed]
    note = Plural(
        "{n} name of the roster is in no game: {names}.",
        "{n} names of the roster are in no game: {names}.",
        len(absent),
        names=absent if len(absent) <= MOST_NAMED else [*absent[:MOST_NAMED], "…"],
    )
    return [note] + [
        Text("Is the roster's “{name}” the games' “{like}”? Then spell them alike.", name=name, like=like)
        for name, like, _ in likenesses(absent, unlisted)[:MOST_NAMED]
    ]


def to_record(
    games: Sequence[FileGame], players: Sequence[FilePlayer], rules: Rules, today: date
) -> FileRecord:
    """Make a record to rate. Games without dates are taken as played today, in the file's order."""
    spelled = spellings(names_in(games, players))
    same = {found.name: found.like for found in likenesses(list(dict.fromkeys(spelled.values())), ())}
    notes = [Text("“{name}” is taken to be {like}.", name=name, like=like) for name, like in same.items()]
    numbers: dict[str, int] = {}
    ids = {
        typed: numbers.setdefault(same.get(name, name), len(numbers) + 1) for typed, name in spelled.items()
    }
    whole = rules.period is Period.EVENT and not any(game.event for game in games)
    if games and (whole or (rules.period.by_calendar and games[0].day is None)):
        notes.append(
            Text("Nothing in the file tells its periods apart, so all its games are rated together.")
        )
    places = [position.of_game(row.day or today, 0, number) for number, row in enumerate(games, 1)]
    runs = [("", list(range(len(games))))] if whole else editions([row.event for row in games], places)
    events = {number: Event(number, 1, name, date.min, date.max) for number, (name, _) in enumerate(runs, 1)}
    event_of = {index: number for number, (_, indexes) in enumerate(runs, 1) for index in indexes}
    rated = []
    for index, row in enumerate(games):
        sides = tuple([tuple([ids[name] for name in side]) for side in row.sides])
        game = (index + 1, 1, places[index], sides, row.result, Status.COUNTED, row.first_moves)
        rated.append(Game(*game, event_of.get(index), row.weight, None, row.round))
    starts = [adjustment_of(row, number, 1, ids[row.name]) for number, row in enumerate(players)]
    record = Record(
        (DatedRules(0, rules),),
        rated,
        date.max,
        [start for start in starts if start],
        events,
    )
    years = {ids[row.name]: row.birth_year for row in players if row.birth_year}
    return FileRecord(record, {number: name for name, number in numbers.items()}, years, notes)
