import random
import time
from collections import Counter
from contextlib import suppress
from datetime import date

import pytest

from bot.formats.trf import Pairing, TrfPlayer, is_trf, parse_trf, read_trf
from bot.formats.values import AmbiguousDates, ReadOptions
from bot.model.errors import UserError
from bot.model.result import BYE, DOUBLE_FORFEIT, DRAW, FORFEIT_LOSS, FORFEIT_WIN, LOSS, WIN, Kind


def player(number, name, *rounds, rating="", born=""):
    start = f"001 {number:4} m    {name:33} {rating:>4} GER {'':11} {born:10}  1.0 {number:4}"
    return start + "".join(f"{entry:>10}" for entry in rounds)


def trf(*lines, start="2024/03/12"):
    return "\n".join(["012 Spring Cup", f"042 {start}", *lines])


def read(*lines, start="2024/03/12", **options):
    return read_trf(trf(*lines, start=start), ReadOptions(**options))


TWO = (player(1, "Anna", "2 w 1", "2 b ="), player(2, "Ben", "1 b 0", "1 w ="))


@pytest.mark.parametrize(
    ("name", "players", "kinds"),
    [
        ("open_284_players.trf", 284, {Kind.PLAYED: 970, Kind.FORFEIT: 10, Kind.BYE: 1}),
        ("lichess_swiss.trf", 9, {Kind.PLAYED: 36, Kind.BYE: 9}),
    ],
)
def test_real_files_add_up_to_their_own_points_column(samples, name, players, kinds):
    text = (samples / name).read_text("utf-8")
    reading = read_trf(text, ReadOptions())
    assert is_trf(text) and len(parse_trf(text).players) == players
    assert not reading.problems and not any(player.rating for player in reading.players)
    assert Counter(game.result.kind for game in reading.games) == kinds
    points = Counter()
    for game in reading.games:
        for side, (who,) in enumerate(game.sides):
            points[who] += game.result.scores[0] if game.result.scores else game.result.outcome(side)
    stated = {row[14:47].strip(): float(row[80:84]) for row in text.splitlines() if row.startswith("001")}
    assert points == Counter(stated)


def test_a_table_is_no_trf():
    assert not is_trf("001,Anna,Ben,1-0," + "x" * 80)


def test_parsing_keeps_every_code():
    line = player(
        7, "Müller, Anna", "2 w 1", "", "0000 - Z", "U", "3 - +", "0000 - h", rating=1850, born="1990/05/01"
    )
    tournament = parse_trf(trf("052 Mar 14, 2024", "XXR 7", "XXC rank black1", line))
    assert (tournament.name, tournament.rounds, tournament.first_colour) == ("Spring Cup", 7, "b")
    assert (tournament.start, tournament.end) == (date(2024, 3, 12), date(2024, 3, 14))
    codes = [
        (2, "w", "1"),
        (None, None, ""),
        (None, None, "Z"),
        (None, None, "U"),
        (3, None, "+"),
        (None, None, "h"),
    ]
    assert tournament.players == (
        TrfPlayer(6, 7, "Müller, Anna", 1850, 1990, tuple(Pairing(*c) for c in codes)),
    )


def test_a_start_list_with_the_newer_codes():
    tournament = parse_trf(trf("142 5", "152 W", player(1, "Anna", rating=0), "001    2      Ben"))
    assert (tournament.rounds, tournament.first_colour) == (5, "w")
    assert [(p.name, p.rating, p.pairings) for p in tournament.players] == [
        ("Anna", None, ()),
        ("Ben", None, ()),
    ]


def test_each_game_comes_once_with_white_first():
    assert [(g.round, g.sides, g.result, g.first_moves, g.event) for g in read(*TWO).games] == [
        ("1", (("Anna",), ("Ben",)), WIN, True, "Spring Cup"),
        ("2", (("Ben",), ("Anna",)), DRAW, True, "Spring Cup"),
    ]


@pytest.mark.parametrize("newline", ["\r\n", "\r", "\n\n", "   \n", "\n  "])
def test_line_ends_and_indents_change_nothing(newline):
    text = "\ufeff" + trf(*TWO).replace("\n", newline)
    games = read_trf(text, ReadOptions()).games
    assert is_trf(text)
    assert [game[1:] for game in games] == [game[1:] for game in read(*TWO).games]


@pytest.mark.parametrize(("name", "width"), [("Jörg Müßig", 30), ("A" * 40, 40)])
def test_a_name_that_moves_the_columns(name, width):
    line = player(1, "#" * 33, "2 w 1", "2 b =", rating=1850).replace("#" * 33, name.ljust(width))
    assert [game.sides for game in read(line, TWO[1]).games] == [((name,), ("Ben",)), (("Ben",), (name,))]
    assert parse_trf(line).players[0].rating == 1850


@pytest.mark.parametrize(
    ("anna", "ben", "result", "first_moves"),
    [
        ("2 W 0", "1 B 1", LOSS, True),
        ("2 - +", "1 - -", FORFEIT_WIN, False),
        ("2 w -", "1 b +", FORFEIT_LOSS, True),
        ("2 - -", "1 - -", DOUBLE_FORFEIT, False),
        ("2 w W", "1 b L", FORFEIT_WIN, True),
    ],
)
def test_results(anna, ben, result, first_moves):
    (game,) = read(player(1, "Anna", anna), player(2, "Ben", ben)).games
    assert (game.sides[0], game.result, game.first_moves) == (("Anna",), result, first_moves)


def test_byes_keep_their_points_and_absences_are_no_game():
    reading = read(
        player(1, "Anna", "U", "0000 - H", "0000 - Z", "0000 - -", "", "-", "0000 - +", "0000 - F")
    )
    assert [(game.round, game.result) for game in reading.games] == [
        (round_, BYE._replace(scores=(points,)))
        for round_, points in [("1", 1), ("2", 0.5), ("7", 1), ("8", 1)]
    ]
    assert not reading.problems and not reading.unplayed


def test_a_pairing_without_a_result_is_unplayed():
    reading = read(player(1, "Anna", "2 w  "), player(2, "Ben", "1 b  "))
    assert (reading.games, reading.unplayed, reading.problems) == ([], [3], [])


@pytest.mark.parametrize(
    ("ben", "cause"),
    [
        ("1 b 1", "Anna has “w 1” and Ben on line 4 has “b 1”"),
        ("1 w 0", "Make them agree"),
        ("1 b -", "Make them agree"),
        ("0000 - Z", "Anna meets number 2 in round 1"),
    ],
)
def test_lines_that_disagree(ben, cause):
    reading = read(TWO[0], player(2, "Ben", ben, "1 w ="))
    (problem,) = reading.problems
    assert problem.line == 3 and cause in str(problem.cause)
    assert [game.round for game in reading.games] == ["2"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (player(3, "Cem", "1 x 1"), "“1 x 1” in round 1"),
        (player(2, "Cem"), "starting number 2"),
        (player(3, ""), "name is empty"),
        (player("", "Cem"), "number is missing"),
    ],
)
def test_a_bad_line_is_named(line, cause):
    (problem,) = read(*TWO, line).problems
    assert problem.line == 5 and cause in str(problem.cause)
    with pytest.raises(UserError, match="Line 5"):
        parse_trf(trf(*TWO, line))


def test_namesakes_are_told_apart():
    reading = read(player(1, "Li, Wei", "2 w 1"), player(2, "LI,Wei", "1 b 0"))
    assert reading.games[0].sides == (("Li, Wei (1)",), ("LI,Wei (2)",))
    assert sum("starting numbers" in str(note) for note in reading.notes) == 1


@pytest.mark.parametrize(
    ("written", "days"),
    [
        (" " * 88 + "24/03/13  24/03/20", [13, 20]),
        (" " * 88 + "13.03.24  20.03.24", [13, 20]),
        (" " * 88 + "13/03/24  20/03/24", [13, 20]),
        (" 2024/03/13 2024/03/20", [13, 20]),
        (" " * 98 + "24/03/20", [12, 20]),
        (" " * 88 + "24/03/13", [13, 13]),
        ("", [12, 12]),
    ],
)
def test_round_dates(written, days):
    assert [game.day for game in read("132" + written, *TWO).games] == [date(2024, 3, day) for day in days]


@pytest.mark.parametrize("start", ["12. 03. 2024", "Mar 12, 2024", "2024-03-12", "24/03/12", "20240312"])
def test_start_dates(start):
    reading = read(*TWO, start=start)
    assert reading.games[0].day == date(2024, 3, 12)
    assert "start date, 12 Mar 2024" in str(reading.notes[0])


def test_dates_that_are_missing_unreadable_or_ambiguous():
    assert [game.day for game in read(*TWO, start="").games] == [None, None]
    assert [problem.line for problem in read(*TWO, start="spring").problems] == [2]
    assert isinstance(read(*TWO, start="12/03/2024").obstacle, AmbiguousDates)
    assert read(*TWO, start="12/03/2024", dates="mdy").games[0].day == date(2024, 12, 3)


def test_a_future_game_is_a_problem_and_a_bye_asked_for_in_advance_is_not():
    reading = read("132 24/03/12 24/03/19", *TWO, player(3, "Cem", "U", "0000 - H"), today=date(2024, 3, 12))
    assert (len(reading.games), reading.unplayed) == (2, [6])
    assert ["future" in str(problem.cause) for problem in reading.problems] == [True]


def test_the_limit():
    assert len(read(*TWO, max_rows=2).games) == 2
    with pytest.raises(UserError, match="more than 1"):
        read(*TWO, max_rows=1)


def test_damaged_files_raise_only_user_errors():
    chance = random.Random(1)
    whole = trf("052 24/03/20", "132 24/03/12 24/03/19", "XXR 2", "XXC white1", *TWO, player(3, "Cem", "U"))
    pieces = [*" \n\r\t0129wb+-=U/.²٣ſ\0", "9" * 5000, "001 ", "0000"]
    read_games = 0
    for _ in range(3000):
        text = whole
        for _ in range(chance.randint(1, 5)):
            at, piece = chance.randrange(len(text)), chance.choice(pieces)
            text = text[:at] + piece + text[at + chance.choice([0, 1, 1, 1]) :]
        with suppress(UserError):
            reading = read_trf(text, ReadOptions())
            assert len({game.day is None for game in reading.games}) <= 1
            assert all(str(problem.cause) for problem in reading.problems)
            read_games += len(reading.games)
    assert read_games > 1000


def test_many_rounds_and_many_players_take_linear_time():
    start = time.process_time()
    reading = read(player(1, "Anna", *["U"] * 20_000), *(player(n, "Ben") for n in range(2, 9999)))
    assert len(reading.games) == 20_000
    assert time.process_time() - start < 5
