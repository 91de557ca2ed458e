"""A club file of every released version must still open. Each is the export of its schema's fixture."""

import importlib
import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot import store
from bot.formats import club_file
from bot.store.dump import _JSON, RECORD
from bot.store.scope import _shape
from tests.world import text

FILES = sorted((Path(__file__).parent / "schemas").glob("*.json"))
PLACES = dict.fromkeys(["channel", "message", "copies"])
LEFT_BEHIND = {"counters", "jobs", "gaps", "followers", "meetups", "rating_roles", "grants", "cards"}
"""What belongs to the old server, or moves on with the import itself."""


def holds(new, old):
    """Whether all that was there still is. A row or a league's settings may have gained keys."""
    if isinstance(new, dict) and isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(new, list) and isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    if isinstance(new, dict) and isinstance(old, str):
        return holds(new, json.loads(old))  # Format 1 held a doubt's claim as text.
    return new == old


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
async def test_released_club_file_opens_whole(club, file):
    assert "has moved in" in text(await club.load(file.read_bytes(), "club.json"))
    old, new = (json.loads(data)["tables"] for data in (file.read_bytes(), await club.export("json")))
    assert [type(doubt["claim"]) for doubt in new["doubts"]] == [dict]
    assert club.ratings() and len(old["games"]) == len(club.statuses())
    for table in old.keys() - LEFT_BEHIND:
        for before, after in zip(old[table], new[table][: len(old[table])], strict=True):
            assert holds(after | PLACES, before | PLACES), table


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_club_file_is_written_as_it_always_was(file):
    content, pieces = json.loads(file.read_bytes()), []
    writer = club_file.Writer(pieces.append, content["version"], content["club"])
    for table, rows in content["tables"].items():
        writer.begin_table(table)
        for some in (rows[:1], [], rows[1:]):
            writer.add_rows(some)
    writer.finish()
    assert b"".join(pieces) == file.read_bytes()


def test_every_column_with_json_in_the_newest_fixture_is_nested_in_a_club_file():
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(FILES[-1].with_suffix(".sql").read_text("utf-8"))
        connection.row_factory = sqlite3.Row
        stored = {
            (table, column)
            for table in RECORD
            for row in connection.execute(f"SELECT * FROM {table}")
            for column, value in dict(row).items()
            if isinstance(value, str) and value.startswith(("[", "{"))
        }
    assert ("doubts", "claim") in stored
    assert [(table, column) for table, column in stored if column not in _JSON.get(table, ())] == []


def test_every_field_that_is_stored_as_json_is_nested_in_a_club_file():
    """This also finds the columns that are empty in the fixtures."""
    root, stored = Path(store.__file__).parent, set()
    for source in (root / "tables").rglob("*.py"):
        module = importlib.import_module(".".join(source.relative_to(root.parents[1]).with_suffix("").parts))
        for kind, table in re.findall(r'\.(?:select|find)\(\s*(\w+),\s*"(\w+)"', source.read_text("utf-8")):
            stored |= {(table, field) for field in _shape(getattr(module, kind))._nested if table in RECORD}
    assert ("seasons", "playoffs") in stored
    assert [(table, field) for table, field in stored if field not in _JSON.get(table, ())] == []
