"""A row per player, with the rows of each game together. This chooses the column of the players."""

import re
from collections import Counter
from functools import partial
from itertools import combinations

from bot.formats.shapes import marks
from bot.formats.shapes.by_row.row_games import read_games, roles_in
from bot.formats.shapes.by_row.row_layouts import best_layout, names_again
from bot.formats.shapes.by_row.row_tables import NUMBERING, Layout, RowTable
from bot.formats.shapes.found import Reshaped
from bot.formats.shapes.game_traits import NO_CHANCE, in_step, share, varies
from bot.formats.shapes.ranks import places_or_points
from bot.formats.shapes.sample import Sample
from bot.formats.values import Reading, ReadOptions, Role, WrongReading

_NAMES = 4
_NOTHING = ("", "0", "-1", "-")
_ID = re.compile(r"\bid$")


def read_player_rows(sample: Sample, options: ReadOptions) -> Reshaped | None:
    if len(sample.rows) < 4 or sample.names_two_sides():
        return None
    return _read(RowTable(sample), options)


def opening_rows(sample: Sample) -> list[int]:
    """The lines before the first game that have no result, such as starting ratings under game 0."""
    columns = range(len(sample.columns))
    outcomes = [at for at in columns if any(sample.says(at, w) for w in (marks.PLACING, marks.WINNING))]
    numbers = [at for at in columns if sample.says(at, NUMBERING) and sample.columns[at][0] in _NOTHING]
    if not outcomes or not numbers:
        return []
    lines: list[int] = []
    for line, row in sample.body():
        if not all(row[at] in _NOTHING for at in (*outcomes, numbers[0])):
            # In a game 0, the first rows may be those of its losers.
            return lines if row[numbers[0]] not in _NOTHING and len(lines) > 1 else []
        lines.append(line)
    return []


def _read(table: RowTable, options: ReadOptions) -> Reshaped | None:
    sample = table.sample
    chosen = [at for at, role in sample.chosen.items() if role is Role.PLAYER and at in table.texts]
    named = chosen or [at for at in table.texts if sample.says(at, marks.NAMING) or at == table.family]
    players = [at for at in dict.fromkeys(chosen or named + table.texts) if _holds_players(table, at)]
    players = [at for at in players if at in named or not sample.says(at, marks.PLAYED_WITH)] or players
    players = [
        at for at in players if chosen or not all(map(marks.SEAT.fullmatch, sample.columns[at]))
    ] or players
    if not set(named) & set(players):
        if ids := list(filter(partial(_holds_ids, table), sample.having(str.isdecimal, 1))):
            named, players = ids, ids + players
        elif named:
            return None
    layouts = [layout for at in players[:_NAMES] if (layout := best_layout(table, at))]
    favoured = [layout for layout in layouts if layout.player in named or not named]
    if not favoured:
        return None
    layout = max(favoured, key=lambda layout: layout.rows)
    if _are_rating_lists(table, layout):
        return None
    # A header settles it between columns that fit alike, such as players and their colours.
    rivals = [
        other
        for other in layouts
        if other is not layout and other.rows >= (0.9 if other in favoured else 1.1) * layout.rows
    ]
    if not named and (first := _first_and_fewest(table, [layout, *rivals])):
        layout, rivals = first, []
    mirrored = names_again(table, layout)
    if mirrored is None:
        return None
    if (rivals and not mirrored) or not layout.rows:
        if _has_sides(table, layout):
            return None
        question = WrongReading(
            "The table seems to have a row for each player in a game, but I can't tell which columns hold "
            "the player and the result. Say what each column holds."
        )
        columns = sample.described(roles_in(table, layout))
        return Reshaped(Reading(columns=columns, obstacle=question), _has_picks(table, layout, rivals))
    reading = read_games(table, layout, options)
    if doubt := table.absences.doubt(layout.games, layout.player, layout.verdicts):
        reading = Reading(columns=reading.columns, obstacle=doubt)
    if table.candidates.may_be_points(layout.verdicts) and options.dialect.high_wins is not False:
        reading = places_or_points(reading, Role.PLACE)
    # It is no chance if so many games have one winner each. Then those columns hold what each player chose.
    proven = (
        layout.player in named
        and layout.verdicts.ranked
        and layout.sound >= max(NO_CHANCE, 0.95 * len(layout.games))
    )
    return Reshaped(reading, sure=not mirrored and (proven or not _has_sides(table, layout)))


def _are_rating_lists(table: RowTable, layout: Layout) -> bool:
    """Whether the places follow the players' ratings, which those in a game don't."""
    sample, place = table.sample, layout.verdicts.place
    if place is None or sum(len(rows) - 2 for rows in layout.games) <= 12:
        return False
    ratings = [
        at
        for at in sample.having(lambda cell: (marks.figure(cell) or 0) >= 400)
        if sample.role(at) is Role.RATING
    ]
    return any(share(layout.games, in_step, place, at) >= 0.9 for at in ratings)


def _has_picks(table: RowTable, layout: Layout, rivals: list[Layout]) -> bool:
    """Whether numbered games have two columns of names that never mix, as players and their decks don't.

    Read as a game a row, the players would meet the decks, and the game's number would be a score.
    """
    sample, keys = table.sample, [at for at in layout.grouping.keys if at != table.date]
    names = set(sample.columns[layout.player])
    apart = any(not names & set(sample.columns[other.player]) for other in rivals)
    numbered = len(keys) == 1 and table.id_column(layout) is not None and not sample.headers[keys[0]]
    return apart and numbered and max(map(len, layout.games)) < 9


def _first_and_fewest(table: RowTable, layouts: list[Layout]) -> Layout | None:
    """The layout whose names come first in the row, if the others have twice as many, as decks do.

    Colours and factions are few too, but all about as common, while some people come more often than others.
    """
    first, *others = sorted(layouts, key=lambda layout: layout.player)
    counts = Counter(table.sample.columns[first.player]).values()
    fewest = all(len(set(table.sample.columns[other.player])) >= 2 * len(counts) for other in others)
    return first if others and fewest and max(counts) >= 5 * min(counts) else None


def _holds_players(table: RowTable, at: int) -> bool:
    """Whether the column's names come again, though seldom in the next row."""
    cells = [table.name(row, at) for row in table.sample.rows if row[at]]
    winners = table.sample.role(at) in (Role.WINNER, Role.LOSER)
    if winners or at in table.opponents or 2 * len(cells) < len(table.sample.rows):
        return False
    return 1 < len(set(cells)) < len(cells) - len(cells) // 10


def _holds_ids(table: RowTable, at: int) -> bool:
    """Whether the column numbers the players. Under a plain “Player”, the numbers may be seats.

    Where each number has its name in another column, the names are taken.
    """
    sample = table.sample
    headed = sample.says(at, marks.NAMING) and sample.says(at, _ID)
    if not (headed or sample.chosen.get(at) is Role.PLAYER) or not _holds_players(table, at):
        return False
    ids = sample.columns[at]
    return not any(
        len(set(zip(ids, names, strict=True))) <= 1.1 * min(len(set(ids)), len(set(names)))
        for names in map(sample.columns.__getitem__, table.texts)
    )


def _has_sides(table: RowTable, layout: Layout) -> bool:
    """Whether two other columns share their words, as the sides of a game a row do."""
    varied = [at for at in table.texts if at != layout.player and share(layout.games, varies, at)]
    varied = [at for at in varied if not table.sample.says(at, marks.PLAYED_WITH)]
    others = [set(table.sample.columns[at]) - {""} for at in varied]
    return any(len(one & other) > 1 for one, other in combinations(others, 2))
