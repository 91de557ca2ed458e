import csv
import re
from datetime import date

import pytest

from tests.reference import elo
from tests.world import DAY


async def test_office_ladder_by_commands_and_buttons(club, world, samples):
    rows = list(csv.reader((samples / "office_ladder.csv").open()))
    members = {name: club.member(name) for name in sorted({name for row in rows for name in row[1:3]})}
    previous = rows[0][0]
    for day, white, black, score in rows:
        # The games keep their distances in time, so each is reported on its day.
        await world.wait((date.fromisoformat(day) - date.fromisoformat(previous)).days * DAY)
        previous = day
        await club.play(
            members[white], members[black], {"1": "won", ".5": "draw", "0": "lost"}[score], colour="white"
        )
    assert club.statuses() == ["counted"] * 176
    assert club.ratings() == pytest.approx(elo([(d, w, b, float(s)) for d, w, b, s in rows]))
    await club.organise("league settings", inactive_days=0)
    assert re.findall(r"` (\d+) (\w+)", await club.board())[:3] == [
        ("1794", "quinn"),
        ("1726", "cem2"),
        ("1615", "wim2"),
    ]
