"""A file's reading in words: some of its games, the columns that it ignores, and its first rows."""

from collections.abc import Hashable, Sequence
from itertools import zip_longest
from operator import attrgetter

from bot.club.words.wording import describe, first_few
from bot.formats.club_file import is_club_file
from bot.formats.reading import at_line
from bot.formats.values import FileGame, Reading, in_table
from bot.locales import Joined, Layout, Plural, Strong, Text
from bot.model.errors import excerpt

SHOWN_GAMES = 3
SHOWN_ROWS = 3
SHOWN_COLUMNS = 12
_CANDIDATES = 300
_PLACE = attrgetter("table", "line")


def game_in_words(game: FileGame) -> Text:
    return describe(game.sides, game.result, game.sets)


def games_as_read(reading: Reading, file: bytes) -> list[Text]:
    """Each game comes with its row or line, unless it is from a site or a club's export, which show none."""
    lines = []
    for game in samples(reading.games):
        words = game_in_words(game)
        if game.day:
            words = Text("{game} on {day}", game=words, day=game.day)
        if reading.columns:
            words = Text("Row {row}: {game}", row=game.line, game=words)
        elif not game.site and not is_club_file(file):
            words = at_line(game.line, words)
        lines.append(in_table(game.table, words))
    return lines


def samples(games: Sequence[FileGame]) -> list[FileGame]:
    """Games that are as unlike each other as can be, since a wrong reading often gets one kind right."""
    every = range(len(games))
    spread = every[:: len(games) // _CANDIDATES + 1]
    # A packed row is built anew each time, so one copy of each is kept.
    indexes = [*every[:_CANDIDATES], *spread, *every[-_CANDIDATES:]]
    rows = {index: games[index] for index in indexes}
    candidates = sorted((rows[index] for index in indexes), key=_PLACE)
    chosen: list[FileGame] = []
    traits: set[Hashable] = set()
    names: set[str] = set()

    def novelty(game: FileGame) -> tuple[bool, int, int]:
        kind = _traits(game)
        return kind[0] not in traits, len(set(kind) - traits), len(_names(game) - names)

    while candidates and len(chosen) < SHOWN_GAMES:
        best = max(candidates, key=novelty) if chosen else candidates[0]
        chosen.append(best)
        traits.update(_traits(best))
        names.update(_names(best))
        candidates = [game for game in candidates if game is not best]
    return sorted(chosen, key=_PLACE)


def _traits(game: FileGame) -> list[Hashable]:
    """What kind of game it is, beginning with who won."""
    result = game.result
    return [
        ("first place", tuple(place == 1 for place in result.places[:2])),
        ("kind", result.kind),
        ("sizes", tuple(map(len, game.sides))),
        ("scored", result.scores is None),
        ("sets", len(game.sets)),
        ("shoot-out", result.shootout is None),
    ]


def _names(game: FileGame) -> set[str]:
    return {name for side in game.sides for name in side}


def ignored_columns(reading: Reading) -> list[Text]:
    names = [excerpt(name, 30) for name in reading.ignored]
    return [Text("Ignored columns: {columns}", columns=first_few(names, 20))] if names else []


def first_rows(reading: Reading) -> list[Text]:
    """The first rows with a line for each column, since a phone has no room for a table."""
    headed = any(column.header for column in reading.columns)
    columns = zip_longest(*reading.top[: SHOWN_ROWS + headed], fillvalue="")
    lines: list[Text] = []
    for number, column in enumerate(columns, 1):
        if any(column):
            cells = [excerpt(cell, 20) or "–" for cell in column]
            header = Strong(cells.pop(0)) if headed else None
            lines.append(Layout("`{n}` {cells}", n=number, cells=Joined(" ", header, Joined(" · ", *cells))))
    return [Strong(Text("The first rows, column by column")), *few_columns(lines)] if lines else []


def few_columns(lines: Sequence[Text]) -> Sequence[Text]:
    """The lines about a table's first columns, and how many more there are."""
    more = len(lines) - SHOWN_COLUMNS
    rest = Plural("… and {n} more column", "… and {n} more columns", more)
    return [*lines[:SHOWN_COLUMNS], rest] if more > 1 else lines
