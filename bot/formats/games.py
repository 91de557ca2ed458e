"""Reads a CSV file of date, two players and a result, with or without a header."""

import csv
import io
from datetime import date
from typing import NamedTuple

from charset_normalizer import from_bytes

from bot.model.errors import UserError
from bot.model.player import checked_name, name_key
from bot.model.result import Result
from bot.results import Dialect, NotPlayed, is_toto, parse_cell, parse_day


class FileGame(NamedTuple):
    line: int
    day: date
    sides: tuple[tuple[str, ...], ...]
    result: Result


def read_games(data: bytes) -> list[FileGame]:
    text = str(from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0).best() or "")
    rows = [(line, row) for line, row in enumerate(csv.reader(io.StringIO(text, newline="")), 1) if any(row)]
    if rows and not any(character.isdigit() for character in rows[0][1][0]):
        rows = rows[1:]
    toto = is_toto(row[3] for _, row in rows if len(row) > 3)
    games = []
    for line, row in rows:
        try:
            if len(row) < 4:
                raise UserError("A row needs a date, two players and a result.")
            first, second = checked_name(row[1]), checked_name(row[2])
            if name_key(first) == name_key(second):
                raise UserError(
                    "{name} can't play against themselves or be in a game twice. Check the players.",
                    name=first,
                )
            result = parse_cell(row[3], Dialect(), toto, names=(first, second))
            games.append(FileGame(line, parse_day(row[0], date.max), ((first,), (second,)), result))
        except NotPlayed:
            continue
        except UserError as error:
            raise UserError("Line {line}: {cause}", line=line, cause=error.text) from None
    if not games:
        raise UserError("The file has no games.")
    return games
