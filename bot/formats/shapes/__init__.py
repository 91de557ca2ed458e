"""Tables that don't hold a game a row. Each shape is recognised by its cells, on the first rows alone."""

from collections.abc import Iterator
from dataclasses import replace

from bot.formats.shapes.by_column.game_columns import read_game_columns
from bot.formats.shapes.by_column.pick_columns import read_pick_columns
from bot.formats.shapes.by_column.player_columns import read_player_columns
from bot.formats.shapes.by_column.score_sheets import player_totals, score_sheet
from bot.formats.shapes.by_column.team_columns import read_team_columns
from bot.formats.shapes.by_row.groupings import in_order_of_games
from bot.formats.shapes.by_row.headings import with_headings_in_rows
from bot.formats.shapes.by_row.player_rows import opening_rows, read_player_rows
from bot.formats.shapes.by_row.team_rows import read_team_rows
from bot.formats.shapes.crosstables.round_robin import read_round_robin
from bot.formats.shapes.crosstables.swiss import read_swiss
from bot.formats.shapes.found import Reshaped
from bot.formats.shapes.sample import Sample, find_header
from bot.formats.shapes.side_tables import standings_from, up_to
from bot.formats.shapes.wrapped import unwrapped
from bot.formats.tables.grid import Grid
from bot.formats.values import Reading, ReadOptions, Role, WrongReading

__all__ = ["Reshaped", "reshaped", "standings_from", "unwrapped", "up_to"]


def reshaped(grid: Grid, options: ReadOptions) -> Iterator[Reshaped]:
    """Yield a reading for each shape that the grid has, the likeliest first."""
    told = set(options.columns.values())
    if len(grid.rows) < 2 or told & {Role.FIRST, Role.SECOND} or told >= {Role.WINNER, Role.LOSER}:
        return
    crosstable = read_swiss(grid, options) or read_round_robin(grid, options)
    if crosstable and crosstable.sure:
        yield crosstable
        return
    if crosstable:
        # A sparse sheet may have an empty diagonal by chance.
        yield from (found for found in _of_players(grid, options) if found.sure)
        yield crosstable
    else:
        yield from _of_players(grid, options)


def _of_players(grid: Grid, options: ReadOptions) -> Iterator[Reshaped]:
    header = find_header(grid.rows)
    sample = Sample(grid, header, options)
    if teams := read_team_rows(sample, options):
        yield teams
        return
    opening = opening_rows(sample)
    below = Sample(grid, header, options, len(opening)) if opening else sample
    by_rows = read_player_rows(player_totals(in_order_of_games(below)), options)
    if by_rows is None and (headed := with_headings_in_rows(grid)):
        by_rows = read_player_rows(Sample(headed, find_header(headed.rows), options), options)
    # A mere guess at a row per player comes after any shape that does fit.
    guess = by_rows and not by_rows.sure and isinstance(by_rows.reading.obstacle, WrongReading)
    by_columns = read_team_columns(sample, options) or read_player_columns(score_sheet(sample), options)
    if by_rows and by_columns and by_columns.sure and _explains_more(by_columns.reading, by_rows.reading):
        by_rows = None
    if by_rows and not guess:
        unplayed = [*opening, *by_rows.reading.unplayed]
        yield by_rows._replace(reading=replace(by_rows.reading, unplayed=unplayed))
    if by_columns:
        yield by_columns
    if found := read_pick_columns(sample, options) or read_game_columns(grid, options):
        yield found
    if by_rows and guess:
        yield by_rows


def _explains_more(one: Reading, other: Reading) -> bool:
    """Whether a reading has games, and a use for most of the columns that the other ignores."""
    return bool(one.games) and 2 * len(one.ignored) < len(other.ignored)
