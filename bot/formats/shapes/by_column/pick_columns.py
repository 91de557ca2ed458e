"""A column per player whose cells say what they played with, such as a deck, beside a column of winners."""

from collections import Counter
from copy import copy

from bot.formats.shapes import marks
from bot.formats.shapes.by_column.player_headers import JOINT, is_name, is_person, players_note
from bot.formats.shapes.contests import Contests, Seat
from bot.formats.shapes.found import Findings, NoContest, Reshaped
from bot.formats.shapes.sample import Sample, is_total, passes
from bot.formats.shapes.verdicts import named_winners
from bot.formats.tables.cells import is_blank
from bot.formats.tables.grid import Row
from bot.formats.tables.words import ALSO_PEOPLE
from bot.formats.values import Alternative, CloseReadings, FileGame, Reading, ReadOptions, Role
from bot.locales import Text
from bot.model.errors import UserError
from bot.model.player import name_key


def read_pick_columns(sample: Sample, options: ReadOptions) -> Reshaped | None:
    """Such a table looks like one with a column per faction and the players in its cells.

    People own their decks, so each deck keeps to one column. Where the cells move about, the organiser is asked.
    """
    worded = sample.having(lambda cell: marks.is_word(cell) and not marks.is_mark(cell))
    winner = next((at for at in worded if sample.role(at) is Role.WINNER or sample.says(at, marks.WON)), None)
    if winner is None:
        return None
    if labelled := _labelled(sample, worded, winner):
        return Reshaped(_reading(labelled, _changed(sample, labelled), winner, True, options), sure=True)
    told = [at for at in worded if sample.chosen.get(at) is Role.TEAM]
    columns = told or _neighbours(sample, [at for at in worded if at != winner], winner)
    rows = [row for row in sample.rows if not is_blank(row[winner])]
    if len(columns) < 3 or len(rows) < 3:
        return None
    by_header = sum(_names_header(sample, row, winner, columns) for row in rows) >= 0.7 * len(rows)
    by_cell = sum(row[winner] in [row[at] for at in columns] for row in rows) >= 0.7 * len(rows)
    if told:
        return (
            Reshaped(_reading(sample, columns, winner, False, options), True)
            if by_header or by_cell
            else None
        )
    chosen = all(sample.chosen.get(at) is Role.PLAYER for at in columns)
    gaps = len(columns) > 4 and sum(_has_gap(row, columns) for row in rows) >= 0.5 * len(rows)
    picked = by_cell and gaps and sample.says(winner, marks.PLAYED_WITH)
    if (
        picked
        or (chosen and (by_header or (by_cell and gaps)))
        or ((by_header or by_cell) and _are_owned(sample, columns))
    ):
        return Reshaped(_reading(sample, columns, winner, True, options), sure=True)
    if not by_header and not (by_cell and gaps):
        return None
    ways = [_reading(sample, columns, winner, headed, options) for headed in (True, False)]
    if not all(way.games for way in ways):
        return Reshaped(ways[0], sure=False)
    question = CloseReadings(
        Text("I can't tell whether the headers or the cells name the players. Which of these is right?"),
        [
            Alternative(way.games[0], {str(at + 1): role for at in columns})
            for way, role in zip(ways, (Role.PLAYER, Role.TEAM), strict=True)
        ],
    )
    return Reshaped(Reading(columns=ways[0].columns, obstacle=question), sure=True)


def _labelled(sample: Sample, worded: list[int], winner: int) -> Sample | None:
    """The table with only the names as headers, if those are like “Ida's deck” and the winners are these people."""
    names = {at: name for at in worded if at not in sample.chosen and (name := _owner(sample.headers[at]))}
    keys = set(map(name_key, names.values()))
    if len(keys) < max(2, len(names)) or not passes(
        sample.columns[winner], lambda cell: name_key(cell) in keys, 0.8
    ):
        return None
    renamed = copy(sample)
    renamed.headers = tuple(names.get(at, header) for at, header in enumerate(sample.headers))
    return renamed


def _owner(header: str) -> str:
    """The name in a header that also says what was played with."""
    parts = JOINT.split(header[:80].rstrip(").]"))
    kinds = [part for part in parts if marks.PLAYED_WITH.fullmatch(part.casefold())]
    kinds = [part for part in kinds if part.casefold() not in ALSO_PEOPLE] or kinds
    name = " ".join(part for part in parts if part not in kinds)
    return name if len(kinds) == 1 and is_person(name) else ""


def _changed(sample: Sample, renamed: Sample) -> list[int]:
    return [at for at, header in enumerate(sample.headers) if header != renamed.headers[at]]


def _neighbours(sample: Sample, worded: list[int], winner: int) -> list[int]:
    """The columns under people's names, from the first to the last that ever holds the winner."""
    people = [at for at in worded if is_name(sample, at) and is_person(sample.headers[at])]
    people = [at for at in people if not sample.says(at, marks.ABOUT_A_GAME)]
    winning = [
        at
        for at in people
        if any(row[at] and row[winner] in (row[at], sample.headers[at]) for row in sample.rows)
    ]
    if len(winning) < 2:
        return []
    # At either end, somebody who has never won can only be told from a column about the game by its gaps.
    found = [at for at in worded if winning[0] <= at <= winning[-1]]
    for at in [*people, *reversed(people)]:
        near = [other for other in range(len(sample.columns)) if any(sample.columns[other]) or other == at]
        beside = near[max(near.index(at) - 1, 0) : near.index(at) + 2]
        if at not in found and {*beside} & {*found} and not all(sample.columns[at]):
            found.append(at)
    return sorted(found)


def _names_header(sample: Sample, row: Row, winner: int, columns: list[int]) -> bool:
    return any(row[at] and name_key(sample.headers[at]) == name_key(row[winner]) for at in columns)


def _has_gap(row: Row, columns: list[int]) -> bool:
    """Whether an empty cell comes before a filled one. Seats are filled from the left."""
    empty = [is_blank(row[at]) for at in columns]
    return empty != sorted(empty)


def _are_owned(sample: Sample, columns: list[int]) -> bool:
    """Whether most columns have several words, and those that come again keep to their column."""
    counts = Counter((cell, at) for at in columns for cell in sample.columns[at] if not is_blank(cell))
    words = {cell for cell, _ in counts}
    again = counts.total() - len(words)
    kept = sum(max(counts[cell, at] for at in columns) - 1 for cell in words)
    return len(words) >= 2 * len(columns) and kept >= max(4, 0.8 * again)


def _reading(sample: Sample, columns: list[int], winner: int, headed: bool, options: ReadOptions) -> Reading:
    """With `headed`, the headers name the players, and otherwise the cells do."""
    contests, date_at = Contests(options.dialect), sample.date_column()
    found = Findings([players_note([sample.headers[at] for at in columns])] if headed else [])
    for line, row in sample.body():
        pairs = [(sample.headers[at], row[at]) for at in columns if not is_blank(row[at])]
        if not pairs or is_total(row):
            continue
        names, picks = zip(*(pair if headed else pair[::-1] for pair in pairs), strict=True)
        try:
            seats = list(map(Seat, names))
            if not is_blank(row[winner]):
                seats = list(map(Seat, names, named_winners(row[winner], names, picks)))
            sides, result = contests.game(seats)
        except (UserError, NoContest) as error:
            found.failed(line, error)
        else:
            found.add(FileGame(line, None, sides, result), "" if date_at is None else row[date_at])
    roles = dict.fromkeys(columns, Role.PLAYER if headed else Role.TEAM) | {winner: Role.WINNER}
    return found.reading(sample, roles | ({} if date_at is None else {date_at: Role.DATE}), options)
