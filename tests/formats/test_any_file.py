"""Random games in random shapes read back the same or are refused, and how a file was saved changes nothing.

FILE_SEEDS=200 pytest -s tests/formats/test_any_file.py tries more, and prints how many were read.
"""

import os
import random
from collections import Counter
from datetime import date
from functools import partial

import pytest

from bot.formats.reading import read
from bot.formats.values import ReadOptions
from bot.model.errors import UserError
from tests.formats import random_files as files
from tests.formats.random_documents import DOCUMENTS
from tests.formats.random_shapes import SHAPES, winner_and_loser

SEEDS = int(os.environ.get("FILE_SEEDS", 20))
EACH_SHAPE = pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: shape.__name__)


def outcomes(games):
    return Counter(frozenset((frozenset(names), place) for names, place in game) for game in games)


def games_in(data):
    """The games that `--skip-bad-rows` would rate, or None if the file is refused."""
    try:
        reading = read(data, ReadOptions())
    except UserError:
        return None
    return None if reading.obstacle or not reading.games else reading.games


def as_read(games):
    return outcomes(zip(game.sides, game.result.places, strict=True) for game in games)


def check_never_misread(name, write):
    understood = 0
    for seed in range(SEEDS):
        text, written = write(random.Random(f"{name} {seed}"))
        if (games := games_in(text.encode())) is not None:
            assert as_read(games) == outcomes(written), f"Seed {seed} is misread:\n{text[:700]}"
            understood += 1
    print(f"\n{name}: {understood} of {SEEDS} read")
    # A reader that refused everything would pass otherwise. Half of the tables have headers that say nothing.
    assert understood >= SEEDS // 3


def disguised(shape, dice):
    written = shape(dice)
    fields = files.disguised(dice, files.dated(dice, written) if dice.random() < 0.7 else written)
    return dice.choice(files.KINDS)(files.as_rows(fields)), written.games


@EACH_SHAPE
def test_a_disguised_table_reads_back_the_same_or_is_refused(shape):
    check_never_misread(shape.__name__, partial(disguised, shape))


@pytest.mark.parametrize("document", DOCUMENTS, ids=lambda document: document.__name__)
def test_nested_json_and_text_read_back_the_same_or_are_refused(document):
    check_never_misread(document.__name__, document)


SPELLINGS = [
    date.isoformat,
    *(lambda day, f=f: day.strftime(f) for f in ("%d.%m.%Y", "%m/%d/%Y", "%d %b %Y")),
]


def savings(fields):
    """The table as programs and people save it, each way with its name."""
    rows, width = files.as_rows(fields), len(fields)
    for separator in ",;\t|":
        yield f"separator {separator!r}", files.as_csv(rows, separator).encode()
    for kind in files.KINDS:
        yield kind.__name__, kind(rows).encode()
        for encoding in ("utf-8-sig", "utf-16", "cp1252"):
            yield f"{kind.__name__} in {encoding}", kind(rows).encode(encoding)
        for number, spell in enumerate(SPELLINGS):
            yield f"{kind.__name__} with dates {number}", kind(files.as_rows(fields, spell)).encode()
    yield "a title", f"Our club, season 2025\n\n{files.as_csv(rows, ';')}".encode()
    titles = [["Our club", *[""] * (width - 1)], [""] * width]
    yield "a title in a sheet", files.as_csv([*titles, *rows]).encode()
    yield "a title in HTML", files.as_html([["Our club"], *rows]).encode()
    yield "a heading in Markdown", f"# Our club\n\nAll games so far.\n\n{files.as_markdown(rows)}".encode()


@EACH_SHAPE
def test_separator_encoding_date_spelling_and_title_change_nothing(shape):
    dice = random.Random(shape.__name__)
    written = files.dated(dice, shape(dice))
    clean = games_in(files.as_csv(files.as_rows(written.fields)).encode())
    assert clean and as_read(clean) == outcomes(written.games)
    wanted = [game._replace(line=0) for game in clean]
    assert [
        name
        for name, data in savings(written.fields)
        if [game._replace(line=0) for game in games_in(data) or ()] != wanted
    ] == []


@pytest.mark.parametrize("spell", SPELLINGS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("title", ["", "Our club\n\n"])
def test_typed_lines_read_the_same_however_they_are_saved(spell, encoding, title):
    games = winner_and_loser(random.Random(1)).games
    days = [date(2025, 3, 13 + number // 2) for number in range(len(games))]
    lines = [
        f"{spell(day)}: {won[0]} beat {lost[0]}"
        for day, ((won, _), (lost, _)) in zip(days, games, strict=True)
    ]
    found = games_in((title + "\n".join(lines)).encode(encoding))
    assert found and as_read(found) == outcomes(games) and [game.day for game in found] == days
