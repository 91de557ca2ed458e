"""Reads any file of games or players, telling the format by its content."""

from dataclasses import replace

from bot.formats import club_file
from bot.formats.pgn import is_pgn, read_pgn
from bot.formats.tables.workbooks import is_workbook, read_workbook
from bot.formats.text import decode, with_line_feeds
from bot.formats.trf import is_trf, read_trf
from bot.formats.values import Reading, ReadOptions
from bot.locales import Text
from bot.model import allocator
from bot.model.errors import UserError

_LARGE = 1 << 20


def read(data: bytes, options: ReadOptions) -> Reading:
    reading = _read(data, options)
    if obstacle := reading.obstacle:
        # The frames that it passed through would keep the whole table in memory.
        obstacle.__traceback__ = obstacle.__context__ = None
    if len(data) > _LARGE:
        allocator.give_back()
    return reading


def _read(data: bytes, options: ReadOptions) -> Reading:
    # These are large, and a bot seldom reads a file, so they are loaded only now.
    from bot.formats.sources import tables_in, unreadable
    from bot.formats.sources.choice import read_tables
    from bot.formats.sources.foreign import refuse_by_signature

    if not data or data.isspace():
        raise UserError("The file is empty. Save or export it again.")
    refuse_by_signature(data)
    if club_file.is_club_file(data):
        return club_file.games_in(club_file.parse(data), options.sheet)
    if is_workbook(data):
        return read_tables(list(read_workbook(data, options)), options, workbook=True)
    text, note = decode(data)
    if not text and len(data) > 3:
        raise unreadable()
    if is_pgn(text[:20_000]):
        text = with_line_feeds(text)  # The reader would otherwise hold a second copy.
        reading = read_pgn(text, options)
    elif is_trf(text[:20_000]):
        reading = read_trf(text, options)
    else:
        tables = tables_in(text, options)
        del text  # Its memory is free for the games.
        reading = read_tables(list(tables), options)
    return replace(reading, notes=[note, *reading.notes]) if note else reading


def at_line(line: int, cause: Text) -> Text:
    return Text("Line {line}: {cause}", line=line, cause=cause)
