import csv
from datetime import date

import pytest

from tests.cli import running
from tests.reference import elo
from tests.world import DAY, controls, text


@pytest.mark.long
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
    assert len(club.posts("a note for the organisers")) <= 1
    assert club.ratings() == pytest.approx(elo([(d, w, b, float(s)) for d, w, b, s in rows]))
    await club.organise("league settings", inactive_days=0)
    shown = await club.run(club.anna, "leaderboard")
    ratings = await all_pages(club, shown)
    records = await all_pages(club, await club.press(club.anna, shown, "Wins and losses"))
    rated = running.rows(running.elobot("rate", samples / "office_ladder.csv", "--format", "csv"))
    assert [(rank, rating.rstrip("?"), name) for rank, rating, *_, name in ratings] == [
        (row["rank"], f"{float(row['rating']):.0f}", row["player"]) for row in rated
    ]
    assert records == [[row[key] for key in ("rank", "wins", "draws", "losses", "player")] for row in rated]
    assert [row["player"] for row in rated[:3]] == ["quinn", "cem2", "wim2"]
    assert [row[1] for row in ratings[:3]] == ["1794", "1726", "1615"]


async def all_pages(club, shown):
    """The cells of each player's row."""
    rows = [line.replace("`", "").split() for line in text(shown).splitlines() if line.startswith("`")][1:]
    if "Next" in [one.get("label") for one in controls(shown) if not one.get("disabled")]:
        rows += await all_pages(club, await club.press(club.anna, shown, "Next"))
    return rows
