"""A file's games as a record that can be rated without a club."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from bot.formats.spellings import likenesses, spellings
from bot.formats.values import FileGame, FilePlayer
from bot.locales import Text
from bot.model import position
from bot.model.game import Adjustment, Event, Game
from bot.model.rules import DatedRules, Period, Rules
from bot.ratings.timeline import Record


class FileRecord(NamedTuple):
    record: Record
    names: dict[int, str]
    birth_years: dict[int, int]
    notes: list[Text]

    def ages(self, player: int, year: int) -> int | None:
        return year - self.birth_years[player] if player in self.birth_years else None


def names_in(games: Sequence[FileGame], players: Sequence[FilePlayer]) -> Iterator[str]:
    yield from (player.name for player in players)
    yield from (name for game in games for side in game.sides for name in side)


def adjustment_of(row: FilePlayer, number: int, league: int, player: int) -> Adjustment | None:
    if row.rating is None and row.games is None and row.k is None:
        return None
    at = position.BEGINNING if row.day is None else position.after(position.day_start(row.day))
    return Adjustment(number, league, player, at, row.rating, 0.0, row.games, row.k)


def to_record(
    games: Sequence[FileGame], players: Sequence[FilePlayer], rules: Rules, today: date
) -> FileRecord:
    """Games without dates are taken as played today, in the file's order."""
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
    events: dict[str, Event] = {}
    rated = []
    for number, row in enumerate(games, 1):
        day, name, event = row.day or today, "-" if whole else row.event, None
        if name is not None:
            event = (
                events.get(name) or events.setdefault(name, Event(len(events) + 1, 1, name, day, date.max))
            ).id
        sides = tuple([tuple([ids[name] for name in side]) for side in row.sides])
        at = position.of_game(day, 0, number)
        rated.append(
            Game(
                number,
                1,
                at,
                sides,
                row.result,
                first_moves=row.first_moves,
                event=event,
                weight=row.weight,
                round=row.round,
            )
        )
    starts = [adjustment_of(row, number, 1, ids[row.name]) for number, row in enumerate(players)]
    record = Record(
        (DatedRules(0, rules),),
        rated,
        date.max,
        [start for start in starts if start],
        {e.id: e for e in events.values()},
    )
    years = {ids[row.name]: row.birth_year for row in players if row.birth_year}
    return FileRecord(record, {number: name for name, number in numbers.items()}, years, notes)
