"""In a club with many games, no command or job reads many of them in the bot's own process.

    LARGE_GAMES=50000 pytest -s tests/chat/plumbing/test_large_club.py

uses the real limit, and prints the processor time that each step takes there.
"""

import os
import random
import time
import traceback
from collections import Counter
from contextlib import contextmanager
from datetime import timedelta

import pytest

from bot.club.core import heavy
from bot.store import effort
from bot.store.scope import Scope
from bot.workers import pool
from tests.world import DAY, START, buttons, download, message_of, text

GAMES = int(os.environ.get("LARGE_GAMES", "1000"))
LIGHT = GAMES // 5


def record():
    """A third each in January, February and March. Anna has played in every other game."""
    dice, others = random.Random(1), ["Ben", *(f"{number:04}p" for number in range(GAMES // 100))]
    yield "date,white,black,result"
    for index in range(GAMES):
        day = START.date().replace(month=1 + 3 * index // GAMES, day=1) + timedelta(index % 8)
        one, two = dice.sample(others, 2)
        yield f"{day},{'Anna' if index % 2 else one},{two},{dice.choice(['1-0', '0-1'])}"


@pytest.fixture
def too_much(monkeypatch):
    """The use cases that read more than the limit in one transaction here, with nothing to stop them."""
    monkeypatch.setattr(heavy, "LIGHT", LIGHT)
    for name in ("IDLE_SECONDS", "KEEPING_SECONDS"):
        monkeypatch.setattr(pool, name, 10**9)
    found, read, real_rows, real_spend = set(), Counter(), Scope.rows, effort.spend

    def note(rows):
        if rows > LIGHT and effort.left() is None:
            found.add(
                tuple(one.name for one in traceback.extract_stack() if "/bot/club/" in one.filename)[:3]
            )

    async def rows(scope, sql, *values):
        got = await real_rows(scope, sql, *values)
        read[scope] += len(got)
        note(read[scope])
        return got

    def spend(rows):
        """Games that are streamed come in few rows, and are counted here."""
        note(rows)
        real_spend(rows)

    monkeypatch.setattr(Scope, "rows", rows)
    monkeypatch.setattr(effort, "spend", spend)
    return found


@contextmanager
def step(name):
    start, wall = time.process_time(), time.monotonic()
    yield
    print(f"{1000 * (time.process_time() - start):6.0f} ms here, {time.monotonic() - wall:5.1f} s: {name}")


async def look_at_everything(club):
    async def shows(words, command, /, **options):
        with step(f"/{command} {options}"):
            shown = await club.organise(command, **options)
        assert words in f"{message_of(shown).embeds[0].title}\n{text(shown)}"
        return shown

    everybody = f"{2 + GAMES // 100} players"
    board = await shows(everybody, "leaderboard")
    await shows(everybody, "leaderboard", as_of="2026-02-20")
    await shows(everybody, "leaderboard", league="Universal")
    await shows("Anna", "profile", player="Anna")
    await shows("Anna against Ben", "versus", a="Anna", b="Ben")
    await shows("Games of Anna", "history", player="Anna")
    await shows("Anna", "explain", game=GAMES // 2 + 1, player="Anna")
    await shows("Health of", "league health")
    await shows("Anna", "league awards", year=2026)
    for kind in ("csv", "pgn", "xlsx", "json", "html", "pdf"):
        with step(kind):
            assert await club.export(kind)
    with step("a member's own data"):
        assert await download(await club.run(club.anna, "me export"))
    with step("the year's list"):
        assert "players" in text(await club.choose(club.anna, board, "Which time", "year:0"))


async def change_the_past(club):
    with step("a late report"):
        late = await club.report(club.cem, club.ben, date="2026-01-02")
    with step("its confirmation"):
        await club.press(club.olga, late, "Confirm")
    with step("a report that counts at once, and taking it back"):
        lost = await club.report(club.dora, club.ben, "lost", date="2026-03-04")
        await club.press(club.dora, lost, "Undo")
    with step("a report that counts after silence"):
        assert "Confirm" in buttons(await club.report(club.dora, club.cem, date="2026-03-04"))
        await club.world.wait(3 * DAY)
    with step("a start rating"):
        await club.organise("player add", name="Xia", rating=1700)
    with step("voiding an early game"):
        await club.correct("game void", game=3, reason="Never played")
    assert club.statuses()[2] == "void" and club.statuses()[-3:-1] == ["counted", "withdrawn"]


@pytest.mark.parametrize("period", ["game", "month"])
@pytest.mark.long
async def test_work_on_many_games_leaves_the_bots_process(club, world, too_much, period):
    # With a minute or more, simcord would wait for the bot's timers in real time.
    world.env.settle_timeout = min(55, world.env.settle_timeout + GAMES // 2000)
    await club.organise("league create", name="Ladder", preset="plain", period=period)
    await club.play(club.anna, club.ben)
    await club.organise("league settings", digest=True)
    with step("the import"):
        await club.load("\n".join(record()))
    await look_at_everything(club)
    await change_the_past(club)
    await club.correct("league reset", repeat="monthly")
    with step("the month's end"):
        await world.wait(23 * DAY)
    assert "players" in text(await club.choose(club.anna, await club.organise("leaderboard"), "Past", "1"))
    assert too_much == set()
