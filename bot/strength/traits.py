"""What can be seen of each move on the board, without an engine."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cozy_chess as cozy
from cozy_chess import BitBoard, Board, Color, Piece, Square

from bot.strength.moves import PIECES, from_uci
from bot.strength.values import Ply

WORTH = {"": 0, "P": 1, "N": 3, "B": 3, "R": 5, "Q": 9, "K": 20}


class Traits(NamedTuple):
    """Pieces are letters, and material is in pawns."""

    piece: str
    origin: str
    target: str
    """This and `origin` are squares as the mover sees them, so each side starts on ranks 1 and 2."""
    taken: str
    recapture: bool
    check: bool
    in_check: bool
    choices: int
    lead: int
    officers: int
    """How many knights, bishops, rooks and queens are on the board."""
    offered: int
    """What the mover could win by a capture."""
    took_offer: bool
    left: int
    """What the opponent can win by a capture afterwards."""
    attacks: str
    """The best piece that the moved one now attacks."""
    was_attacked: bool
    is_attacked: bool
    is_defended: bool


def traits(plies: Sequence[Ply]) -> Iterator[Traits]:
    board, captured_on = Board(), ""
    offered, offer = 0, ""
    for ply in plies:
        move, us = from_uci(board, ply.uci), board.side_to_move()
        assert move
        origin, target = move.from_square, Square.from_str(ply.uci[2:4])
        after = board.__copy__()
        after.play(move)
        left, next_offer = _best_capture(after)
        piece, placement = _letter(board, origin), ply.fen.partition(" ")[0]
        taken = (_letter(board, target) or "P") if "x" in ply.san else ""
        lead = sum(WORTH[one] * (placement.count(one) - placement.count(one.lower())) for one in PIECES)
        attacked = _reach(after, piece, target, us) & after.colors(~us)
        yield Traits(
            piece,
            str(origin.relative_to(us)),
            str(target.relative_to(us)),
            taken,
            captured_on == str(target),
            bool(after.checkers()),
            bool(board.checkers()),
            sum(map(len, board.generate_piece_moves())),
            lead if us == Color.White else -lead,
            len(board.occupied() - board.pieces(Piece.Pawn)) - 2,
            offered,
            offer == str(target),
            left,
            max((_letter(after, square) for square in attacked), key=WORTH.__getitem__, default=""),
            _covers(board, origin, ~us),
            _covers(after, target, ~us),
            _covers(after, target, us),
        )
        board, captured_on, offered, offer = after, str(target) if taken else "", left, next_offer


def _letter(board: Board, square: Square) -> str:
    piece = board.piece_on(square)
    return "" if piece is None else "PNBRQK"[piece]


def _reach(board: Board, piece: str, square: Square, colour: Color) -> BitBoard:
    if piece == "P":
        return cozy.get_pawn_attacks(square, colour)
    if piece in "NK":
        return cozy.get_knight_moves(square) if piece == "N" else cozy.get_king_moves(square)
    straight = cozy.get_rook_moves(square, board.occupied()) if piece in "RQ" else BitBoard.EMPTY
    return straight | cozy.get_bishop_moves(square, board.occupied()) if piece in "BQ" else straight


def _covers(board: Board, square: Square, colour: Color) -> bool:
    return any(
        _reach(board, letter, square, ~colour) & board.colored_pieces(colour, piece)
        for letter, piece in PIECES.items()
    )


def _best_capture(board: Board) -> tuple[int, str]:
    """What the side to move wins by one capture and one recapture, and on which square."""
    them, best = ~board.side_to_move(), (0, "")
    for moves in board.generate_piece_moves():
        for square in moves.to & board.colors(them):
            risked = WORTH["PNBRQK"[moves.piece]] if _covers(board, square, them) else 0
            if (gain := WORTH[_letter(board, square)] - risked) > best[0]:
                best = gain, str(square)
    return best
