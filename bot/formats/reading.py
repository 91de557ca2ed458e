"""Reads any file of games or players, telling the format by its content."""

from dataclasses import replace

from bot.formats import club_file
from bot.formats.pgn import is_pgn, read_pgn
from bot.formats.tables import read_table
from bot.formats.tables.workbooks import is_workbook
from bot.formats.text import Decoded, decode
from bot.formats.trf import is_trf, read_trf
from bot.formats.values import Reading, ReadOptions
from bot.locales import Text
from bot.model.errors import UserError


def read(data: bytes, options: ReadOptions) -> Reading:
    if not data.strip():
        raise UserError("The file is empty. Save or export it again.")
    if club_file.is_club_file(data):
        return club_file.games_in(club_file.parse(data), options.sheet)
    text, note = Decoded("") if is_workbook(data) else decode(data)
    if is_pgn(text[:20_000]):
        reading = read_pgn(text, options)
    elif is_trf(text[:20_000]):
        reading = read_trf(text, options)
    else:
        del text
        reading = read_table(data, options)
    return replace(reading, notes=[note, *reading.notes]) if note else reading


def at_line(line: int, cause: Text) -> Text:
    return Text("Line {line}: {cause}", line=line, cause=cause)
