import json
import subprocess
import sys
import tracemalloc
from contextlib import suppress

import pytest

from bot.formats.reading import read
from bot.formats.values import ReadOptions
from bot.model.errors import UserError
from tests.cli.running import ROOT
from tests.survival import shapes

VALID = shapes.TEXT_FILES | shapes.WORKBOOKS


@pytest.mark.parametrize("name", VALID)
def test_fuzzing_starts_from_valid_files(name):
    reading = read(VALID[name], ReadOptions())
    assert (reading.games or reading.players) and not reading.problems


@pytest.mark.parametrize(
    ("start", "piece"),
    [
        (shapes.PGN + '[White "', "a"),
        (shapes.HEADER, "a\n"),
        (shapes.TRF, "001\n"),
    ],
    ids=["endless tag", "short lines", "bad players"],
)
def test_memory_stays_a_small_multiple_of_the_file(start, piece):
    data = (start + piece * (1_000_000 // len(piece))).encode()
    tracemalloc.start()
    try:
        with suppress(UserError):
            read(data, ReadOptions(max_rows=1000 if start == shapes.HEADER else 1_000_000))
        assert tracemalloc.get_traced_memory()[1] < 15 * len(data)
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ("Anna", "\\ud800"),
        ('"round": "1"', '"round": "\\ud800"'),
        ("2.0", "1e999"),
        ("2.0", "-1"),
        ("2.0", '""'),
        ("1767600000", "9" * 30),
        ("[3, 1]", '["nan", 1]'),
        ("null]", '["a", []]]'),
        ("[[1], [2]]", "[[1], [1]]"),
    ],
)
def test_club_file_with_a_value_that_cannot_be_rated_or_stored_is_refused(good, bad):
    with pytest.raises(UserError, match="isn't a whole elobot export"):
        read(shapes.CLUB.replace(good, bad).encode(), ReadOptions())


@pytest.mark.long
def test_only_our_own_errors_come_out_within_the_caps():
    command = [sys.executable, "-m", "tests.survival.fuzzing", "1", "3000", "70000"]
    done = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, timeout=300, check=True)
    found = json.loads(done.stdout)
    assert found["faults"] == {}
    for kind in ("file", "typed", "workbook"):
        assert found["outcomes"][f"{kind} read"] and found["outcomes"][f"{kind} refused"]
