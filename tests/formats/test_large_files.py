"""A large file takes little memory for each row, and is read like a small one."""

import gc
import json
import random
import tracemalloc
from datetime import date, timedelta

import pytest

from bot.formats import compact
from bot.formats.reading import read
from bot.formats.text import lines_in
from bot.formats.values import ReadOptions
from bot.model.packed import CHUNK
from bot.model.result import LOSS, WIN

NAMES = [f"{first}{vowel}n" for first in "BDFGHKLM" for vowel in "aeiou"]
HEADER = "date,white,black,result\n"
PGN = '[Date "{day}"]\n[White "{a}"]\n[Black "{b}"]\n[Result "{result}"]\n{result}\n'
JSON = json.dumps({"date": "{day}", "white": "{a}", "black": "{b}", "result": "{result}"})
KINDS = {
    # The text above the games, a game, and the most bytes for each game at the peak.
    "csv": (HEADER, "{day},{a},{b},{result}\n", 300),
    "a row a player": ("game id,player,place\n", "{n},{a},1\n{n},{b},2\n", 300),
    "pgn": ("", PGN, 200),
    "json": ("", "{" + JSON + "}\n", 600),
    "html": (
        "<table><tr><th>white<th>black<th>result\n",
        "<tr><td>{a}<td>{b}<td>{result}\n",
        450,
    ),
}


@pytest.fixture(autouse=True)
def rows_are_packed_from_the_first(monkeypatch):
    monkeypatch.setattr(compact, "PLAIN_ROWS", 0)


def file_of(head, line, count):
    chance, lines = random.Random(1), [head]
    for n in range(count):
        a, b = chance.sample(NAMES, 2)
        day = date(2020, 1, 1) + timedelta(30 * n // count)
        lines.append(line.format(n=n + 1, day=day, a=a, b=b, result=chance.choice(["1-0", "0-1"])))
    return "".join(lines).encode()


def measured(data):
    """The reading, the bytes that it holds, and those at the peak. No cycle may keep the table alive."""
    gc.freeze()
    gc.disable()
    tracemalloc.start()
    try:
        reading = read(data, ReadOptions())
        assert gc.collect() < 1000
        return reading, *tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
        gc.unfreeze()
        gc.enable()


@pytest.mark.parametrize("kind", KINDS)
def test_each_further_game_takes_few_bytes(kind):
    head, line, most = KINDS[kind]
    read(file_of(head, line, 300), ReadOptions())
    (_, held, peak), (reading, more_held, higher) = (
        measured(file_of(head, line, n * CHUNK + 9)) for n in (1, 2)
    )
    assert len(reading.games) == 2 * CHUNK + 9
    assert (more_held - held) / CHUNK < 70
    assert (higher - peak) / CHUNK < most


def test_a_refused_table_is_let_go():
    data = file_of(HEADER, "{day},{a},{b},{result}\n" + "soon,{a},{b},{result}\n" * 3, 100)
    reading = read(data, ReadOptions())
    assert reading.obstacle is not None
    assert (reading.obstacle.__traceback__, reading.obstacle.__context__) == (None, None)


def test_long_unsorted_file_is_ordered_by_day_and_time():
    chance = random.Random(2)
    times = chance.sample(range(28 * 1440), 2 * CHUNK)
    rows = [
        f"2020-02-{1 + t // 1440:02},{t // 60 % 24}:{t % 60:02},{NAMES[t % 7]},{NAMES[9 + t % 5]},1-0"
        for t in times
    ]
    reading = read("\n".join(["date,time,white,black,result", *rows]).encode(), ReadOptions())
    assert [times[game.line - 2] for game in reading.games] == sorted(times)


def test_teams_are_found_among_more_cells_than_are_judged():
    names = [f"{a}{b.lower()}" for a in NAMES for b in NAMES]
    chance = random.Random(3)
    games = [(*chance.sample(names, 4), chance.choice([WIN, LOSS])) for _ in range(26_000)]
    rows = [f"{a} & {b},{c} & {d},{'1-0' if result == WIN else '0-1'}" for a, b, c, d, result in games]
    reading = read("\n".join(["team 1,team 2,result", *rows]).encode(), ReadOptions())
    assert [(*game.sides[0], *game.sides[1], game.result) for game in reading.games] == games


@pytest.mark.parametrize("end", ["\n", "\r", "\r\n"])
@pytest.mark.parametrize("first", [65_534, 65_535, 65_536, 200_000])
def test_lines_are_whole_wherever_the_text_is_cut(first, end):
    lines = ["x" * first, "", "a\x0bb\u2028c", "last"]
    assert list(lines_in(end.join(lines))) == [line + "\n" for line in lines[:-1]] + ["last"]
