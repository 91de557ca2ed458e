import io
import json

import pytest
from python_calamine import CalamineWorkbook

from bot.store.dump import COMPUTED, OTHERS, RECORD
from bot.store.layout import HOST_TABLES
from tests.world import Server, text

NAMES = ["=1+1", "<script>"]


@pytest.fixture
async def lively(club):
    first, second = (club.member(f"member {n}", nick=name) for n, name in enumerate(NAMES))
    await club.play(first, second, colour="white")
    await club.play(club.anna, first, "draw", date="yesterday")
    await club.play(second, club.anna, "+:-")
    return club


@pytest.mark.parametrize("format", ["csv", "xlsx", "pgn"])
async def test_games_come_back_unchanged(lively, world, format):
    data = await lively.export(format)
    other = Server(world, "Other")
    await other.load(data, f"games.{format}")
    assert other.ratings() == lively.ratings() and set(NAMES) < set(other.ratings())
    assert len(other.statuses()) == 3
    assert "nothing new" in text(await lively.upload(data, f"games.{format}"))


async def test_formula_stays_text_in_every_table(lively):
    for what in ("games", "standings", "history"):
        assert b"'=1+1" in await lively.export("csv", what=what)
    book = CalamineWorkbook.from_filelike(io.BytesIO(await lively.export("xlsx")))
    assert book.get_sheet_by_name("Standings").to_python()[1][:3] == [1, "=1+1", 1520]
    assert len(book.get_sheet_by_name("History").to_python()) == 5


async def test_page_has_the_leaderboard_and_recent_games(lively):
    page = (await lively.export("html")).decode()
    assert "=1+1 beat &lt;script&gt;" in page and "1520?" in page


def test_every_table_is_exported_computed_or_left_out_on_purpose(club):
    tables = {name for (name,) in club.sql("SELECT name FROM sqlite_master WHERE type = 'table'")}
    assert tables - {"clubs", "sqlite_sequence"} == {*RECORD, *COMPUTED, *OTHERS, *HOST_TABLES}


@pytest.fixture
async def exported(lively):
    await lively.organise("league setup", time_zone="Europe/Berlin", results_channel=lively.channel)
    await lively.load(
        "date,white,black,result,event\n2026-01-05,Xia,Yuri,1-0,Cup\n2026-01-05,Zoe,Yuri,1-0,Cup\n"
    )
    await lively.correct("player merge", player="Zoe", into="Xia")
    await lively.correct("player rating", player="Xia", points=5.0)
    await lively.correct("league settings", k=16.0)
    await lively.correct("game void", game=2, reason="typo")
    await lively.dispute(lively.dora, await lively.report(lively.cem, lively.dora))
    return await lively.export("json")


async def test_whole_club_moves_with_nothing_lost(club, world, exported):
    other = Server(world, "Other")
    await other.load(exported, "club.json")
    assert other.ratings() == club.ratings()
    old, new = (json.loads(data)["tables"] for data in (exported, await other.export("json")))
    for table in set(RECORD) - {"counters", "jobs", "gaps", "cards"}:
        # The channels and messages were those of the old server.
        assert [row | {"channel": None, "message": None} for row in old[table]] == [
            row | {"channel": None, "message": None} for row in new[table][: len(old[table])]
        ], table
    assert other.sql("SELECT time_zone, results_channel FROM clubs WHERE id = ?", other.guild.id) == [
        ("Europe/Berlin", None)
    ]
    await other.correct("data undo")
    assert other.statuses() == [] and len(club.statuses()) == 6


@pytest.mark.parametrize(
    "damage",
    [
        lambda tables: tables.pop("players"),
        lambda tables: tables["players"].pop(0),
        lambda tables: tables["games"][0].update(result=[[1], None, "played", None]),
        lambda tables: tables["games"][0].update(position="soon"),
        lambda tables: tables["leagues"][0].update(rulebook=[]),
        lambda tables: tables["log"][0].update(action="sing"),
        lambda tables: tables["counters"].clear(),
    ],
)
async def test_damaged_export_is_refused_whole(world, exported, damage):
    content = json.loads(exported)
    damage(content["tables"])
    other = Server(world, "Other")
    assert "isn't a whole elobot export" in text(await other.upload(json.dumps(content), "club.json"))
    assert other.statuses() == []


async def test_channel_from_a_file_never_leads_into_another_server(club, world, exported):
    other = Server(world, "Other")
    content = json.loads(exported)
    content["club"]["id"] = other.guild.id
    await other.load(json.dumps(content), "club.json")
    before = len(club.channel.history())
    await other.correct("league settings", period="day", all_games=True)
    await world.wait(2 * 24 * 3600)
    assert len(club.channel.history()) == before
