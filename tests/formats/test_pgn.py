import random
import time
from collections import Counter
from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.formats.pgn import is_pgn, read_pgn, to_pgn
from bot.formats.values import AmbiguousDates, FileGame, ReadOptions
from bot.model.errors import UserError
from bot.model.player import tidy
from bot.model.result import BYE, DOUBLE_FORFEIT, DRAW, FORFEIT_LOSS, FORFEIT_WIN, LOSS, WIN, Result

DAY = date(2024, 3, 12)
PAIR = (("Anna",), ("Ben",))


def game(**tags):
    tags = {"Date": "2024.03.12", "White": "Anna", "Black": "Ben", "Result": "1-0"} | tags
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items() if value is not None)


def read(*parts, **options):
    return read_pgn("\n".join(parts), ReadOptions(**options))


def only(**tags):
    reading = read(game(**tags))
    assert not reading.problems
    (found,) = reading.games
    return found


@pytest.mark.parametrize(
    ("name", "wins", "draws", "losses", "event"),
    [
        ("round_robin.pgn", 12, 24, 9, None),
        ("world_rapid_swiss.pgn", 244, 164, 197, "FIDE Women’s World Rapid Championships 2024"),
        ("lichess_export.pgn", 69, 5, 76, None),
    ],
)
def test_real_files(samples, name, wins, draws, losses, event):
    text = (samples / name).read_text("utf-8")
    reading = read(text)
    assert is_pgn(text) and not reading.problems
    assert Counter(found.result for found in reading.games) == {WIN: wins, DRAW: draws, LOSS: losses}
    assert next(found.event for found in reading.games if found.line == 1) == event


def test_a_table_is_no_pgn():
    assert not is_pgn('Date,White,Black,Note\n2024-03-12,Anna,Ben,"see [White ""x""]"\n')


@pytest.mark.parametrize(
    "between",
    [
        "",
        "\n",
        "\n1. e4 { [%clk 0:01:00] } e5 (1... c5 [+0.3]) $1 1-0\n\n",
        '1. e4 { compare\n\n[White "Tal"]\n[Black "Keres"]\n} 1-0\n',
        '1. e4 ; { [White "Tal"]\n1-0\n',
        '%[White "Tal"]\n',
        "1. e4 1-0 ",
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\n\n", " \n"])
def test_what_stands_between_games_changes_nothing(between, newline):
    text = (game() + between + game(White="Cem", Result="0-1")).replace("\n", newline)
    reading = read("\ufeff" + text)
    assert [(found.day, found.sides, found.result) for found in reading.games] == [
        (DAY, PAIR, WIN),
        (DAY, (("Cem",), ("Ben",)), LOSS),
    ]
    assert not reading.problems


def test_a_tag_that_only_the_second_game_has_stays_with_it():
    assert [(found.line, found.event) for found in read(game(), '[Event "Cup"]\n' + game()).games] == [
        (1, None),
        (6, "Cup"),
    ]


def test_a_remark_among_the_tags_does_not_split_the_game():
    reading = read(game().replace('"Anna"]', '"Anna"] guest'))
    assert ([found.sides for found in reading.games], reading.problems) == ([PAIR], [])


def test_tags_on_one_line_and_unescaped_quotes():
    text = '[White "Anna "Ace" M"][Black "B [x]"] [Result "1-0"]'
    assert is_pgn(text)
    assert read(text).games[0].sides == (('Anna "Ace" M',), ("B [x]",))


@pytest.mark.parametrize("later", ["1. d4 1-0", "1. d4 {good} 1-0"])
def test_an_unclosed_comment_does_not_lose_games_silently(later):
    (problem,) = read(game(), "1. e4 {oops 1-0", game(), later).problems
    assert problem.line == 6 and "closing brace" in str(problem.cause)


@pytest.mark.parametrize(
    ("result", "termination", "expected"),
    [
        ("½-½", None, DRAW),
        ("1:0", None, WIN),
        ("+/-", None, FORFEIT_WIN),
        ("--+", None, FORFEIT_LOSS),
        ("-:-", None, DOUBLE_FORFEIT),
        ("1-0", "Forfeit", FORFEIT_WIN),
        ("0-1", "unplayed", FORFEIT_LOSS),
        ("0-0", "unplayed", DOUBLE_FORFEIT),
        ("0-1", "Time forfeit", LOSS),
        ("1-0", "Abandoned", WIN),
        ("1-0", "forfeit won by resignation", WIN),
    ],
)
def test_results(result, termination, expected):
    assert only(Result=result, Termination=termination).result == expected


def test_unfinished_games_are_counted_apart():
    reading = read(game(Result="*"), game(), game(Result="1/2-1/2", Termination="unplayed"))
    assert (len(reading.games), reading.unplayed, reading.problems) == (1, [1, 11], [])


def test_a_bye_is_no_player():
    found = only(Black="BYE", Result="1/2-1/2")
    assert (found.sides, found.result) == ((("Anna",),), BYE._replace(scores=(0.5,)))


@pytest.mark.parametrize(
    ("tags", "cause"),
    [
        ({"White": "?"}, "name is missing"),
        ({"Black": None}, "name is missing"),
        ({"Black": "anna"}, "themselves"),
        ({"Black": "x" * 65}, "too long"),
        ({"Black": "Ben\\"}, "read the tag"),
        ({"Result": None}, "no Result"),
        ({"Result": "0-0"}, "double forfeit"),
        ({"Result": "purple"}, "purple"),
        ({"Date": "2024.02.30"}, "no such day"),
        ({"Date": "2024.03.13"}, "future"),
        ({"Date": "Monday"}, "read the date"),
        ({"Date": "????.??.??"}, "no date"),
    ],
)
def test_a_bad_game_is_named_by_line_and_cause(tags, cause):
    reading = read(game(), game(**tags), game(), today=DAY)
    (problem,) = reading.problems
    assert (len(reading.games), problem.line) == (2, 6)
    assert cause in str(problem.cause)


@pytest.mark.parametrize(
    ("written", "utc", "expected"),
    [
        ("2024.03.12", "2024.03.13", DAY),
        (None, "2024.03.12", DAY),
        ("????.??.??", "2024.03.12", DAY),
        ("2024.??.??", "2024.03.12", DAY),
        ("1972.??.??", "2024.03.12", date(1972, 1, 1)),
        ("2024.03.??", None, date(2024, 3, 1)),
        ("2024", None, date(2024, 1, 1)),
        ("12.03.2024", None, DAY),
        ("2024-3-12", None, DAY),
        ("????.??.??", None, None),
    ],
)
def test_dates(written, utc, expected):
    assert only(Date=written, UTCDate=utc).day == expected


def test_a_partial_date_is_noted():
    assert "2 games give only" in str(read(game(Date="2024.??.??"), game(Date="2024.03.??")).notes[0])


def test_day_or_month_first_is_asked():
    assert isinstance(read(game(Date="12/03/2024")).obstacle, AmbiguousDates)
    assert read(game(Date="12/03/2024"), dates="dmy").games[0].day == DAY
    assert read(game(Date="03/12/2024"), dates="mdy").games[0].day == DAY


def test_the_time_of_play():
    assert only(Date=None, UTCDate="2001.09.09", UTCTime="01:46:40").played_at == 1_000_000_000
    assert only(Date="1972.07.11", UTCDate="2001.09.09", UTCTime="01:46:40").played_at is None


@pytest.mark.parametrize(
    ("tags", "site"),
    [
        ({"Site": "https://lichess.org/AbCd1234"}, "lichess:AbCd1234"),
        ({"Site": "https://lichess.org/AbCd1234wxyz/black#3"}, "lichess:AbCd1234"),
        ({"Site": "Chess.com", "Link": "https://www.chess.com/game/live/123"}, "chesscom:live/123"),
        ({"Link": "https://www.chess.com/daily/game/45"}, "chesscom:daily/45"),
        ({"Site": "https://lichess.org/study/AbCd1234/EfGh5678"}, None),
        ({"Site": "https://lichess.org/analysis"}, None),
        ({"Site": "Berlin GER"}, None),
    ],
)
def test_sites(tags, site):
    assert only(**tags).site == site


@pytest.mark.parametrize(
    "event", ["?", "-", "Rated Bullet game", "casual blitz game", "Live Chess", "Round 1: Anna - Ben"]
)
def test_events_that_name_none(event):
    assert only(Event=event).event is None


def test_order_is_by_day_then_time_or_round():
    timed = {"Date": None, "UTCDate": "2024.03.13"}
    games = read(
        game(Round="10.1"),
        game(**timed, UTCTime="20:00:00", Round="11"),
        game(Round="2.10"),
        game(**timed, UTCTime="09:00:00", Round="12"),
        game(Round="2.9"),
    ).games
    assert [found.round for found in games] == ["2.9", "2.10", "10.1", "12", "11"]


def test_newest_first_turns_each_day_around_too():
    reading = read(game(White="C", Date="2024.03.13"), game(White="B"), game(White="A"))
    assert [found.sides[0][0] for found in reading.games] == ["A", "B", "C"]
    assert "newest" in str(reading.notes[0])


def test_the_limit():
    assert len(read(game() * 3, max_rows=3).games) == 3
    with pytest.raises(UserError, match="more than 2"):
        read(game() * 3, max_rows=2)


def test_writing_follows_the_standard_and_counts_what_it_leaves_out():
    data, left_out = to_pgn(
        [
            FileGame(1, DAY, (('A "x" \\',), ("Ben",)), DRAW),
            FileGame(2, DAY, (("Anna",),), BYE),
            FileGame(3, DAY, (("A", "B"), ("C", "D")), WIN),
            FileGame(4, DAY, (("A",), ("B",), ("C",)), Result((1, 2, 3))),
        ]
    )
    assert left_out == 3
    assert data.decode() == (
        '[Event "?"]\n[Site "?"]\n[Date "2024.03.12"]\n[Round "?"]\n[White "A \\"x\\" \\\\"]\n'
        '[Black "Ben"]\n[Result "1/2-1/2"]\n[Elobot "1"]\n[ElobotNeutral "yes"]\n\n1/2-1/2\n\n'
    )


@given(
    st.text('aÖ李 "\\[]{};%=<>+1', min_size=1, max_size=20).map(tidy).filter(bool),
    st.sampled_from([WIN, DRAW, LOSS, FORFEIT_WIN, FORFEIT_LOSS, DOUBLE_FORFEIT]),
    st.sampled_from([None, 1_710_270_000]),
    st.sampled_from([None, "lichess:AbCd1234", "chesscom:live/123", "chesscom:daily/4"]),
)
def test_round_trip(name, result, played_at, site):
    written = FileGame(1, DAY, ((name,), ("Ben",)), result, True, name, "3.1", None, played_at, site)
    assert read(to_pgn([written])[0].decode()).games == [written]


def test_damaged_files_raise_only_user_errors():
    chance = random.Random(1)
    whole = game(UTCDate="2024.03.12", UTCTime="10:00:00", Round="1.2") + "\n1. e4 {x} 1-0\n\n" + game()
    pieces = [*'[]{}"\\;%\n\r?.-/*0²٣\0', "9" * 5000, "0000", "+01:00", "bye"]
    read_games = 0
    for _ in range(3000):
        text = whole
        for _ in range(chance.randint(1, 5)):
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice(pieces) + text[at + chance.randint(0, 4) :]
        with suppress(UserError):
            reading = read(text)
            assert len({found.day is None for found in reading.games}) <= 1
            assert all(str(problem.cause) for problem in reading.problems)
            read_games += len(reading.games)
    assert read_games > 1000


@pytest.mark.parametrize("piece", ["[", "{", '[a "', '" ', "\\", " ", "\n", "] ", "a", " by "])
def test_no_text_takes_quadratic_time(piece):
    start = time.process_time()
    for text in (piece * 50_000, game(Event=piece * 50_000, Termination=piece * 50_000)):
        is_pgn(text)
        read(text)
    assert time.process_time() - start < 3
