"""`elobot compare` tries each rating system on a file of games."""

from pathlib import Path
from typing import Annotated

import typer

from bot.charts.calibration import calibration
from bot.cli import files
from bot.cli.common import Format, note, print_rows
from bot.cli.rate import GamesFile, Roster
from bot.formats.record import to_record, unmatched
from bot.model.errors import UserError
from bot.model.rules import Rules
from bot.ratings import compare as comparing


def compare(
    file: GamesFile,
    players: Roster = None,
    chart: Annotated[Path | None, typer.Option(help="Write a calibration chart to this PNG file.")] = None,
    format: Format = Format.TABLE,
    dates: files.Dates = None,
    column: files.Columns = None,
    sheet: files.SheetName = None,
    skip: files.Skip = False,
    owner: files.Owner = None,
    wins: files.Winning = None,
) -> None:
    """Measure which rating system forecasts a file's games best. Lower figures are better."""
    if chart and (chart.suffix.lower() != ".png" or not chart.parent.is_dir()):
        raise UserError(
            "I can't write the chart to {file}. Name a .png file in a folder that exists.", file=str(chart)
        )
    reading = files.read_games(files.wanted(str(file), dates, column, sheet, skip, owner, wins))
    roster = files.read_roster(players, dates) if players else ()
    made = to_record(reading.games, [*roster, *reading.players], Rules(), files.today())
    for message in (*made.notes, *unmatched(roster, reading.games)):
        note(message)
    record = made.record
    found = comparing.compare(
        list(record.games), list(record.adjustments), made.birth_years, events=record.events
    )
    rows = [(row.name, row.log_loss, row.brier, str(row.settings or "")) for row in found.rows]
    note(found.verdict)
    print_rows(("system", "log_loss", "brier", "settings"), rows, format, 4)
    note("A file's current rules are the row elo.")
    for message in found.left_out:
        note(message)
    if chart:
        others = [row for row in found.rows if row.rulebook and row is not found.current]
        files.write(chart, calibration([*others[:2], found.current]).png)
