"""A packed list gives back what a plain list would."""

import pickle
import random
from datetime import date

import pytest

from bot.formats import compact
from bot.formats.compact import Problems, Rows
from bot.formats.values import FileGame, Problem
from bot.locales import Plural, Text
from bot.model.packed import CHUNK, Packed, field_of
from bot.model.result import DRAW, WIN, Result

COUNT = 2 * CHUNK + 5
SIDES = [("Ida",), ("Jon",), ("Kai",)]
FIELDS = {
    "one value": lambda n: WIN,
    "small numbers": lambda n: n % 100 - 50,
    "large numbers": lambda n: n << 40,
    "vast numbers": lambda n: n << 70,
    "fractions": lambda n: n / 3,
    "numbers of mixed kinds": lambda n: (1, 1.0, True)[n % 3],
    "numbers with gaps": lambda n: None if n % 3 else n,
    "ids": lambda n: f"id {n} \ud800😀",
    "ids with a zero byte": lambda n: f"{n}\0",
    "ids with gaps": lambda n: None if n % 7 == 0 else str(n),
    "pairs": lambda n: (SIDES[n % 3], (f"P{n}",)),
    "tuples of any length": lambda n: tuple((n, at) for at in range(n % 4)),
    "scores": lambda n: Result((1, 2), (float(n), 0.5)) if n % 5 else DRAW,
}


@pytest.fixture(autouse=True)
def rows_are_packed_from_the_first(monkeypatch):
    monkeypatch.setattr(compact, "PLAIN_ROWS", 0)


@pytest.mark.parametrize("field", FIELDS)
def test_rows_come_back_with_their_values_and_types(field):
    rows = [(n, FIELDS[field](n)) for n in range(COUNT)]
    packed = Packed(tuple, rows[:10])
    for row in rows[10:]:
        packed.append(row)
    assert repr(list(packed)) == repr(rows)
    assert list(packed.column(1)) == [value for _, value in rows]
    for at in (0, 1, 7, CHUNK - 1, CHUNK, CHUNK + 702, COUNT - 1, -1, -COUNT):
        assert repr(packed[at]) == repr(rows[at])


def test_it_behaves_like_a_list_of_its_kind():
    games = [FileGame(n, date(2026, 1, 1), (SIDES[n % 2], SIDES[2]), WIN) for n in range(COUNT)]
    packed = Packed(FileGame, games)
    assert (len(packed), packed, pickle.loads(pickle.dumps(packed))) == (COUNT, games, games)
    assert packed != games[:-1]
    for part in (slice(3), slice(CHUNK - 2, None), slice(-3, None), slice(None, None, -999), slice(9, 2)):
        assert packed[part] == games[part]
    assert list(field_of(packed, "line")) == list(field_of(games, "line")) == list(range(COUNT))
    assert all(game.sides[1] is SIDES[2] for game in packed)
    with pytest.raises(IndexError):
        packed[COUNT]


def test_rows_can_be_put_in_any_order():
    order = random.Random(1).sample(range(40_000), 40_000)
    packed = Packed(tuple, ((n, -n) for n in range(40_000)))
    assert packed.in_order(order) == [(n, -n) for n in order]
    assert packed[5] == (5, -5)


@pytest.mark.parametrize("odd", [("a",), ("a", "b", "c", ""), ("\0", "b"), ("😀\ud800", "Ida &")])
def test_rows_of_text_keep_their_lengths_and_signs(odd, monkeypatch):
    monkeypatch.setattr(compact, "PLAIN_ROWS", 256)
    rows = [odd if n % 250 == 9 else (str(n), "") for n in range(600)]
    packed = Rows(rows)
    assert (list(packed), packed[259], packed[250:520]) == (rows, odd, rows[250:520])
    assert list(packed.column(0)) == [row[0] for row in rows]
    assert list(packed.ending_in(("&",))) == ["Ida &"] * 2 * ("Ida &" in odd)  # Once for each chunk.


def test_problems_are_sorted_by_line_and_keep_their_words():
    problems = Problems(Problem(600 - n, Plural("{n} slip", "{n} slips", n)) for n in range(600))
    problems.append(Problem(1, Text("Later: {cause}", cause=Text("none"))))
    said = [(line, str(cause)) for line, cause in problems.by_line()]
    assert said[:3] + said[-2:] == [
        (1, "599 slips"),
        (1, "Later: none"),
        (2, "598 slips"),
        (599, "1 slip"),
        (600, "0 slips"),
    ]
