"""An import's work grows with its file and not with the club, and it keeps little for each row."""

import pickle
import sys
import tracemalloc
from dataclasses import replace
from datetime import date, timedelta

import pytest

from bot.club.core import heavy, previews
from bot.club.core.actor import operator
from bot.club.transfer.import_undo import UndoImport
from bot.club.transfer.imports import Import
from bot.club.transfer.rows import duplicates, resembling
from bot.model.packed import Packed
from bot.store import Database, effort
from bot.workers import kept
from tests.world import START

HEADER = "date,white,black,result"


@pytest.fixture
async def db(tmp_path):
    async with Database(tmp_path / "elobot.sqlite3") as db:
        yield db


def file_of(rows, header=HEADER):
    return Import("games.csv", file="\n".join([header, *rows]).encode())


def games(count, result="1-0"):
    """Fifty games a day, in which no two players meet twice."""
    first = date(2020, 1, 1)
    return [f"{first + timedelta(n // 50)},A{n % 10},B{n % 50 // 10},{result}" for n in range(count)]


def events(count, result="1-0"):
    """Each game has an event and two players of its own."""
    rows = [f"2020-01-01,A{n},B{n},{result},Open {n}" for n in range(count)]
    return file_of(rows, HEADER + ",event")


def roster(count):
    return file_of([f"Player {n},1500,Youth" for n in range(count)], "name,rating,group")


def said(change):
    return [str(line) for line in change.wording.details]


async def prepared(actor, proposal):
    async with actor.read() as store:
        return await proposal.prepare(actor, store)


async def work_of(actor, proposal, applied=False):
    """SQLite's steps, and the lines of Python that ran outside the reader's thread."""
    work = [0, 0]

    def step():
        work[0] += 1

    def line(*_):
        work[1] += 1
        return line

    async with actor.write() as store:
        connection = store.games._scope._connection
        await connection.set_progress_handler(step, 1)
        if not applied:
            tracer = sys.gettrace()
            sys.settrace(line)
            try:
                await proposal.prepare(actor, store)
            finally:
                sys.settrace(tracer)
    if applied:
        await previews.at_once(actor, proposal)
    await connection.set_progress_handler(None, 1)
    return work


async def test_a_small_file_takes_the_same_work_in_a_large_club(db):
    work = []
    for club, count in enumerate((150, 750), 1):
        actor = await operator(db, club, START, create=True)
        await previews.at_once(actor, file_of(games(count)))
        wanted = file_of(["2020-01-02,A1,B1,0-1", "2026-03-01,A1,B1,1-0"])
        assert "1 new rated game" in said(await prepared(actor, wanted))
        work.append(await work_of(actor, wanted))
    assert all(large < 1.2 * small for small, large in zip(*work, strict=True))


async def test_the_work_grows_linearly_with_events_and_players(db):
    work = []
    for club, count in enumerate((40, 160), 1):
        actor = await operator(db, club, START, create=True)
        saving = await work_of(actor, events(count), applied=True)
        previewing = await work_of(actor, replace(events(count, "0-1"), rematches=True))
        undoing = await work_of(actor, UndoImport(), applied=True)
        await previews.at_once(actor, roster(count))
        work.append(
            [saving[0], *previewing, undoing[0], (await work_of(actor, UndoImport(), applied=True))[0]]
        )
        async with actor.read() as store:
            assert await store.players.count() == 0
    assert all(large < 4.4 * small for small, large in zip(*work, strict=True)), work


async def test_each_further_row_takes_little_memory(db, monkeypatch):
    """In the worst case, every row is a rematch of a stored game. Pairing one takes over 1,000 bytes."""
    monkeypatch.setattr(resembling, "AT_ONCE", 100)
    monkeypatch.setattr(Packed, "_chunk_size", 128)
    monkeypatch.setattr("bot.store.tables.games.WINDOW", 50)
    monkeypatch.setattr(duplicates, "PORTION", 50)
    actor = await operator(db, 1, START, create=True)
    await previews.at_once(actor, file_of(games(1300)))
    peaks = []
    for count in (400, 1300):
        wanted = file_of(games(count, "0-1"))
        with kept.keeping():
            # This leaves the reading in place.
            await prepared(actor, replace(wanted, league="Other"))
            tracemalloc.start()
            change = await prepared(actor, replace(wanted, rematches=True))
            peaks.append(tracemalloc.get_traced_memory()[1])
            tracemalloc.stop()
        assert f"{count} new rated games" in said(change)
        assert len(pickle.dumps(replace(change.facts, about=()))) < 10_000
    assert (peaks[1] - peaks[0]) / 900 < 300


@pytest.mark.parametrize("at_once", [1, 8000])
async def test_rows_get_the_same_twins_however_many_are_paired_at_a_time(db, monkeypatch, at_once):
    monkeypatch.setattr(resembling, "AT_ONCE", at_once)
    actor = await operator(db, 1, START, create=True)
    stored = ["2026-03-01,Anna,Ben,1-0,", "2026-03-02,Anna,Ben,1-0,", "2026-03-02,Cem,Dora,1-0,"]
    await previews.at_once(actor, file_of(stored, HEADER + ",Lichess or Chess.com id"))
    # The site's game may be of the day before, but that day's own row takes the stored game first.
    rows = [
        "2026-03-01,Ben,Anna,0-1,",
        "2026-03-02,Ben,Anna,0-1,",
        "2026-03-03,Anna,Ben,1-0,lichess:AbCd1234",
    ]
    rows += ["2026-03-03,Cem,Dora,1-0,lichess:AbCd5678"]
    lines = said(await prepared(actor, file_of(rows, HEADER + ",Lichess or Chess.com id")))
    assert "1 new rated game" in lines
    assert "3 rows left out, as they look like stored games: #1 · #2 · #3" in lines


async def test_apply_takes_over_the_reading_and_until_the_club_changes_the_games(db):
    actor = await operator(db, 1, START, create=True)
    await previews.at_once(actor, file_of(["2026-03-01,Anna,Ben,1-0"]))
    wanted = file_of(games(5))
    with kept.keeping():
        first, second = await prepared(actor, wanted), await prepared(actor, wanted)
        assert first.edits is second.edits
        async with actor.write() as store:
            await store.next_id("games")
        third = await prepared(actor, wanted)
        assert (first.edits[0].new[0].number, third.edits[0].new[0].number) == (2, 3)
        assert third.facts.outline.columns is first.facts.outline.columns
        other = await prepared(actor, file_of(games(4)))
        assert "4 new rated games" in said(other)


@pytest.mark.parametrize("file", [b"a,b,1-0\n" * 2000, b"PK\x03\x04"], ids=["long", "workbook"])
async def test_the_bots_process_reads_no_long_file_and_no_workbook(db, file):
    actor = await operator(db, 1, START, create=True)
    with effort.allowance(heavy.LIGHT):
        assert "5 new rated games" in said(await prepared(actor, file_of(games(5))))
        with pytest.raises(effort.TooMuch):
            await prepared(actor, Import("games", file=file))
