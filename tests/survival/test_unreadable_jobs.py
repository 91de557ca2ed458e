"""A job that this version can't read is set aside alone."""

import pytest

from tests.world import DAY, HOUR, Server


@pytest.mark.parametrize(
    ("kind", "body"), [("from_the_future", None), ("new_list", b"{broken"), ("new_list", b'"\xff"')]
)
async def test_unreadable_job_is_kept_logged_once_and_holds_up_nothing(
    club, world, logged_errors, kind, body
):
    other = Server(world, "Other")
    await world.env.settle()
    for server in (club, other):
        await server.report(server.anna, server.ben)
    insert = (
        "INSERT INTO jobs (club, kind, subject, detail, due, body) VALUES (?, ?, 77, 0, 0, CAST(? AS TEXT))"
    )
    club.sql(insert, club.guild.id, kind, body)
    await world.restart()
    await world.restart(away=DAY + HOUR)
    logged = logged_errors.copy()
    logged_errors.clear()
    assert len(club.posts("A reminder")) == len(other.posts("A reminder")) == 1
    assert len(logged) == 1 and kind in logged[0]
    assert club.sql("SELECT kind, CAST(body AS BLOB) FROM jobs WHERE subject = 77") == [(kind, body)]


async def test_job_that_becomes_readable_is_done(club, world, logged_errors):
    await club.report(club.anna, club.ben)
    club.sql("UPDATE jobs SET kind = 'later' WHERE kind = 'remind'")
    await world.restart(away=DAY + HOUR)
    logged_errors.clear()
    assert not club.posts("A reminder")
    club.sql("UPDATE jobs SET kind = 'remind' WHERE kind = 'later'")
    await world.wait(6 * HOUR)
    assert len(club.posts("A reminder")) == 1
