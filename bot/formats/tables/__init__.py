"""CSV files and workbooks, in and out."""

from bot.formats.tables.export import games_sheet
from bot.formats.tables.formulas import guarded
from bot.formats.tables.labels import ROLES
from bot.formats.tables.workbook_writer import to_xlsx
from bot.formats.tables.writers import csv_pieces, to_csv

__all__ = ["ROLES", "csv_pieces", "games_sheet", "guarded", "to_csv", "to_xlsx"]
