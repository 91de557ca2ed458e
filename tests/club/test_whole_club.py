"""What touches a whole club must not hold it as objects."""

import asyncio
import gc
import json
import shutil
import tracemalloc
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest

from bot.club.core import previews
from bot.club.core.actor import operator
from bot.club.games import reporting
from bot.club.leagues.doubles import SplitLeague
from bot.club.leagues.setup import Setup
from bot.club.players import merging
from bot.club.players.privacy import Forget
from bot.club.transfer import moving
from bot.club.transfer.imports import Import
from bot.formats import club_file
from bot.model.packed import CHUNK
from bot.model.player import Person
from bot.store import Database, effort
from bot.store.trial import trial_database
from bot.workers import kept

NOW = datetime(2026, 3, 10, 12, tzinfo=UTC)
GAMES = 2 * CHUNK
HEADER = "date,team1,team2,result\n"


def day(number):
    return date(2025, 1, 1) + timedelta(days=number)


async def load(actor, rows):
    await previews.at_once(actor, Import("games.csv", file=(HEADER + "".join(rows)).encode()))


async def ids(actor, *names):
    async with actor.read() as store:
        return [(await store.players.named(name)).id for name in names]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Anna plays in every game, and each is a double that began at 20:00 UTC."""

    async def build(path):
        async with Database(path / "elobot.sqlite3") as db:
            actor = await operator(db, 1, NOW, create=True)
            await load(actor, [f"{day(n // 20)},Anna & Ben,Cem & Dora,{n % 7}-9\n" for n in range(GAMES)])
            await load(actor, [f"{day(0)},Ida,Kim,0-1\n"])
            async with actor.write() as store:
                await store._scope.run(
                    "UPDATE games SET played_at = ((position >> 43) - 719163) * 86400 + 72000"
                    " WHERE club = ?1 AND number <= ?2",
                    GAMES,
                )
        return path

    return asyncio.run(build(tmp_path_factory.mktemp("whole")))


@pytest.fixture
async def actor(folder, tmp_path):
    async with Database(shutil.copytree(folder, tmp_path / "data") / "elobot.sqlite3") as db:
        yield await operator(db, 1, NOW)


@pytest.fixture
async def exported(actor):
    pieces = []
    async with actor.read() as store:
        await moving.write_club(actor, store, pieces.append)
    assert max(piece.count(b"\n") for piece in pieces) <= GAMES / 2
    return b"".join(pieces)


@contextmanager
def traced():
    tracemalloc.start()
    try:
        yield
    finally:
        tracemalloc.stop()


async def rows_read(actor, proposal):
    with effort.allowance(1 << 40):
        async with actor.read() as store:
            await proposal.prepare(actor, store)
        return (1 << 40) - effort.left()


async def test_games_of_a_club_file_come_packed_and_in_order(exported):
    with traced():
        games = club_file.games_in(club_file.parse(exported), None).games
        held, peak = tracemalloc.get_traced_memory()
    assert held < 80 * GAMES and peak < 3 * len(exported)
    rows = sorted(json.loads(exported)["tables"]["games"], key=lambda row: row["position"])
    assert [game.line for game in games] == [row["number"] for row in rows] != list(range(1, GAMES + 2))


async def test_club_file_is_tried_out_once(actor, exported):
    empty, proposal = await operator(actor.db, 2, NOW, create=True), moving.MoveIn("club.json", exported)
    with pytest.raises(effort.TooMuch), effort.allowance(len(exported) - 1):
        await previews.propose(empty, proposal)
    with kept.keeping():
        first, second = [await rows_read(empty, proposal) - len(exported) for _ in range(2)]
        assert first > GAMES and second < 10
        await previews.at_once(empty, proposal)
    async with actor.read() as old, empty.read() as new:
        assert await new.games.totals() == {1: GAMES + 1}
        assert await new.ratings.standings(1) == await old.ratings.standings(1)


async def test_trial_has_no_file_that_a_kill_could_leave(actor, tmp_path):
    before = set(tmp_path.rglob("*"))
    async with trial_database() as trial:
        store = await trial.at_version(1, club=1)
        await store.dump.begin(actor.club)
        await store.next_id("more than SQLite's cache holds" * 200_000)
        await trial.at_version(2, club=1)
        assert await store._scope.rows(
            "SELECT file FROM pragma_database_list WHERE ?1 AND name = 'main'"
        ) == [("",)]
        assert set(tmp_path.rglob("*")) == before


@pytest.mark.parametrize("kind", ["zone", "split", "merge"])
async def test_edit_of_every_game_is_held_in_little_memory(actor, kind):
    proposal = {
        "zone": Setup(replace(actor.club, time_zone="Asia/Tokyo")),
        "split": SplitLeague(1),
        "merge": merging.MergePlayers(*await ids(actor, "Anna", "Ida"), rematches=True),
    }[kind]
    async with actor.read() as store:
        with traced():
            change = await proposal.prepare(actor, store)
            gc.collect()
            held, _ = tracemalloc.get_traced_memory()
    assert sum(len(edit.new) for edit in change.edits) == GAMES
    assert held < 200 * GAMES


async def test_forgetting_loads_no_games(actor):
    assert await rows_read(actor, Forget(*await ids(actor, "Anna"))) < 50


async def test_merge_finds_copies_of_any_age_and_names_only_so_many(actor):
    for name in ("Pia", "Rosa"):
        await load(actor, [f"{day(n // 2)},{name},{('Ben', 'Cem')[n % 2]},1-0\n" for n in range(600)])
    preview = await previews.look(actor, merging.MergePlayers(*await ids(actor, "Pia", "Rosa")))
    lines = [str(line) for line in preview.change.wording.details]
    assert lines[0] == "0 games move to Rosa."
    assert sum("is the same game as" in line for line in lines) == 500 and lines[-1] == "and 100 more"


@pytest.mark.parametrize(
    ("earlier", "twice"),
    [({400: "lost"}, True), ({31: "lost", 1: "lost"}, True), ({400: "won"}, False)],
    ids=["a loss long ago", "a loss the day before", "only a win long ago"],
)
async def test_merge_finds_the_copy_whatever_was_reported_earlier(tmp_path, earlier, twice):
    """Rosa's win of today still waits, so it resembles every game of Pia's against Ben."""
    pia, rosa, ben = Person(1, "Pia"), Person(2, "Rosa"), Person(3, "Ben")
    reports = [(days, pia, result) for days, result in earlier.items()]
    reports += [(0, pia, "won")] * twice + [(0, rosa, "won")]
    async with Database(tmp_path / "elobot.sqlite3") as db:
        for days, person, result in reports:
            actor = await operator(db, 1, NOW - timedelta(days=days), create=True)
            await reporting.report(replace(actor, person=person, organiser=False), ben, result)
            if days:
                async with actor.write() as store:
                    await store._scope.run("UPDATE games SET status = 'counted' WHERE club = ?1")
        preview = await previews.look(actor, merging.MergePlayers(*await ids(actor, "Pia", "Rosa")))
    copies = [str(line) for line in preview.change.wording.details if "same game" in str(line)]
    assert (
        copies == [f"Game #{len(reports) - 1} is the same game as #{len(reports)}, so it is voided."] * twice
    )
