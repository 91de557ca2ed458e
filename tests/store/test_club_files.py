"""A club file of every released version must still open. Each is the export of its schema's fixture."""

import json
from pathlib import Path

import pytest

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
    return new == old


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
async def test_released_club_file_opens_whole(club, file):
    assert "has moved in" in text(await club.load(file.read_bytes(), "club.json"))
    old, new = (json.loads(data)["tables"] for data in (file.read_bytes(), await club.export("json")))
    assert club.ratings() and len(old["games"]) == len(club.statuses())
    for table in old.keys() - LEFT_BEHIND:
        for before, after in zip(old[table], new[table][: len(old[table])], strict=True):
            assert holds(after | PLACES, before | PLACES), table
