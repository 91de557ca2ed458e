"""PGN text to legal moves."""

import pytest

from bot.formats.text import decode
from bot.model.errors import UserError
from bot.strength.pgn import read_games
from tests.strength.samples import OPERA, annotated, clock, play, tagged

SHUFFLE = "1. Nf3 Nf6 2. Ng1 Ng8 " * 5
PROMOTING = "e4 d5 exd5 c6 dxc6 Nf6 cxb7 e6 "


@pytest.mark.parametrize(
    ("moves", "uci", "san"),
    [
        ("e4 e5 Nf3 Nf6 Bc4 Bc5 O-O", "e1g1", "O-O"),
        ("e4 e5 Nf3 Nf6 Bc4 Bc5 0-0 0-0", "e8g8", "O-O"),
        ("d4 d5 Nc3 Nc6 Bf4 Bf5 Qd2 Qd7 O-O-O", "e1c1", "O-O-O"),
        ("e4 a6 e5 d5 exd6 e.p.", "e5d6", "exd6"),
        (PROMOTING + "bxa8=N", "b7a8n", "bxa8=N"),
        (PROMOTING + "bxc8Q", "b7c8q", "bxc8=Q"),
        ("d4 d5 Nf3 Nf6 Nbd2", "b1d2", "Nbd2"),
        ("Nf3 a6 Ng5 a5 Nc3 a4 Nce4 b6 Ng3 b5 Nf5 c6 Nh4 c5 Nhf3 d6 Ng1 d5 N1f3", "g1f3", "N1f3"),
        # The other knight is pinned, so the move needs no file.
        ("d4 e6 Nc3 Bb4 e3 a6 Ne2", "g1e2", "Ne2"),
        ("e2-e4 e7e5 Ng1-f3!?", "g1f3", "Nf3"),
        ("e4 e5 ♘f3", "g1f3", "Nf3"),
        ("f3 e5 g4 Qh4", "d8h4", "Qh4#"),
    ],
)
def test_a_written_move_becomes_the_engines_and_the_standard_spelling(moves, uci, san):
    assert play(SHUFFLE + moves).plies[-1][:2] == (uci, san)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (OPERA.replace("6. Bc4", "6. Bc5"), "“6.Bc5” isn't a legal move"),
        (OPERA.replace("Nf6", "Sf6"), "“6…Sf6” isn't a legal move"),
        (OPERA.replace("O-O-O", "Kxa1"), "“12.Kxa1” isn't a legal move"),
        (OPERA.replace("Nbd7", "--"), "isn't a legal move"),
        (SHUFFLE + PROMOTING + "bxa8", "“15.bxa8” isn't a legal move"),
        (SHUFFLE + "e4 d5 d5", "“12.d5” isn't a legal move"),
        (SHUFFLE + "d4 d5 Nf3 Nf6 Nd2", "“13.Nd2” could be more than one move"),
        (tagged(OPERA, Variant="Atomic"), "This game is Atomic"),
        (tagged(OPERA, FEN="4k3/8/8/8/8/8/8/4K2R w K - 0 1"), "set-up position"),
        (OPERA.partition("10.")[0], "at least 10 moves"),
        (tagged("1-0", White="Anna"), "at least 10 moves"),
        (SHUFFLE * 31, "over 300 moves"),
    ],
)
def test_a_game_that_cannot_be_judged_says_why(text, cause):
    with pytest.raises(UserError, match=cause):
        play(text)


def test_ten_moves_by_white_are_enough():
    assert len(play(OPERA.partition("cxb5")[0]).plies) == 19


def test_variations_comments_and_marks_are_passed_over():
    remarks = "3.d4! $1 {a (note} (3. Bc4 {[%clk 0:00:01]} (3. c3 f5 0-1) Be7) +/- ; 1-0\r\n3...Bg4?!"
    start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
    assert play(tagged(OPERA.replace("3. d4 Bg4", remarks), Variant="Standard", FEN=start)) == play(OPERA)


def test_games_are_numbered_with_or_without_tags_moves_and_results():
    text = (
        tagged("1. e4", White="Anna") + tagged("", White="Ben") + tagged("1. d4 1/2-1/2", White="?") + OPERA
    )
    assert [(one.number, one.players[0], len(one.words), one.result) for one in read_games(text)] == [
        (1, "Anna", 1, "*"),
        (2, "Ben", 0, "*"),
        (3, "", 1, "1/2-1/2"),
        (4, "", 33, "1-0"),
    ]
    assert not list(read_games("white,black,result\nAnna,Ben,1-0\n"))


@pytest.mark.parametrize(
    ("tag", "control"),
    [
        ("600+5", (600, 5)),
        ("180", (180, 0)),
        ("40/5400+30:1800+30", (5400, 30)),
        ("1/86400", None),
        ("-", None),
    ],
)
def test_clocks_count_only_with_a_time_control(tag, control):
    found = play(tagged(annotated(OPERA, clock), TimeControl=tag))
    assert (found.control, found.clocks[:2]) == (control, (599, 592) if control else ())


def test_clocks_with_a_gap_are_not_used():
    assert not play(tagged(annotated(OPERA, lambda ply: clock(ply) * (ply != 7)), TimeControl="600+0")).clocks


def test_german_piece_letters_are_read():
    for english in (OPERA, SHUFFLE + PROMOTING + "bxa8=Q"):
        assert play(english.translate(str.maketrans("NBRQ", "SLTD"))) == play(english)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize(
    "moves",
    [
        OPERA.replace(". ", ".").replace("O-O-O", "0-0-0"),
        "{[%evp 0,33,19,38]} "
        + OPERA.replace("Bg4", "Bg4 $6 {[%emt 0:00:07] Zu früh.\n[#]} ({Besser} 3... exd4 $14)"),
        OPERA.replace("e4 e5", "e4 {[%clk 0:09:58.1]} 1... e5 {[%clk 0:09:57][%timestamp 30]}"),
    ],
)
def test_a_file_is_read_as_programs_save_it(moves, encoding):
    saved = tagged(moves, White="Müller, Jörg").replace("\n", "\r\n").encode(encoding)
    text = decode(saved).text
    assert play(text) == play(OPERA)
    assert next(read_games(text)).players == ("Müller, Jörg", "")
