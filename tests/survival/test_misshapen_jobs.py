"""A job whose JSON is sound but doesn't fit its kind is set aside alone."""

from tests.world import DAY, HOUR

MISSHAPEN = [
    ("new_list", 0, '["Cup"]'),
    ("list_alert", 0, '"a channel"'),
    ("list_corrected", 0, "[[1, 1500]]"),
    ("pairings", 0, None),
    ("pairings", 1, '{"fixtures": [1]}'),
    ("verdict", 0, '{"grant": true}'),
    ("verdict", 1, '{"request": [1, "a pony", 1, null], "grant": true}'),
    ("verdict", 2, '{"request": [1, "bye", 1, null], "grant": true, "later": 1}'),
    ("channel_alert", 0, "[1]"),
    ("game_card", 9, None),
]
"""The kind, detail and body of each."""


async def test_misshapen_jobs_are_kept_logged_once_and_hold_up_nothing(club, world, logged_errors):
    await club.report(club.anna, club.ben)
    for row in MISSHAPEN:
        insert = "INSERT INTO jobs (club, subject, due, kind, detail, body) VALUES (?, 77, 0, ?, ?, ?)"
        club.sql(insert, club.guild.id, *row)
    await world.restart()
    await world.wait(DAY + HOUR)
    logged = logged_errors.copy()
    logged_errors.clear()
    assert len(club.posts("A reminder")) == 1
    assert len(logged) == len(MISSHAPEN)
    assert all(f"set aside: {kind}" in line for (kind, _, _), line in zip(MISSHAPEN, logged, strict=True))
    assert club.sql("SELECT kind, detail, body FROM jobs WHERE subject = 77 ORDER BY id") == MISSHAPEN
