"""Checks a written game against the rules of chess, and translates between SAN, UCI and the board."""

import re

from cozy_chess import Board, Move, Piece, Square

from bot.model.errors import UserError, excerpt
from bot.strength.values import Play, Ply, WrittenGame, numbered

FEWEST_MOVES = 10
MOST_MOVES = 300
PIECES = dict(zip("PNBRQK", Piece.ALL, strict=True))
_LETTERS = {piece: letter for letter, piece in PIECES.items()}
_SAN = re.compile(r"([PNBRQK])?([a-h])?([1-8])?[-x:]?([a-h][1-8])(?:=?([NBRQnbrq]))?")
_PLAIN = str.maketrans("♘♗♖♕♔♞♝♜♛♚0×–", "NBRQKNBRQKOx-")
_GERMAN = str.maketrans("SLTD", "NBRQ")


def checked(game: WrittenGame) -> Play:
    """The game's legal moves, or a `UserError` that says why it can't be judged."""
    if game.variant:
        raise UserError(
            "This game is {variant}, and I can judge only standard chess.", variant=excerpt(game.variant, 30)
        )
    if game.set_up:
        raise UserError("This game starts from a set-up position. I need one from the usual first move.")
    if len(game.words) > 2 * MOST_MOVES:
        raise UserError("This game has over {most} moves, which is more than I analyse.", most=MOST_MOVES)
    board, plies = Board(), []
    # One game has one language. Among English letters, a German one is a slip that I don't guess at.
    english = any(word.startswith(tuple("NBRQ")) for word in game.words)
    for number, word in enumerate(game.words, 1):
        fitting = _meant(board, word if english else word.translate(_GERMAN))
        if len(fitting) != 1:
            move = numbered(number, excerpt(word, 20))
            if fitting:
                raise UserError(
                    "“{move}” could be more than one move. Say which piece moves, as in Nbd2.", move=move
                )
            raise UserError(
                "“{move}” isn't a legal move. Check it and the moves before it, and write the pieces as K, Q, R, B and N.",
                move=move,
            )
        plies.append(Ply(_uci(board, fitting[0]), _san(board, fitting[0]), board.fen()))
        board.play(fitting[0])
    if (len(plies) + 1) // 2 < FEWEST_MOVES:
        raise UserError(
            "This game is too short to judge. I need at least {fewest} moves.", fewest=FEWEST_MOVES
        )
    clocks = tuple(clock for clock in game.clocks if clock is not None)
    return Play(tuple(plies), game.control, clocks if game.control and len(clocks) == len(plies) else ())


def from_uci(board: Board, uci: str) -> Move | None:
    """The legal move that an engine means."""
    moves = board.generate_moves_for(Square.from_str(uci[:2]).bitboard())
    return next((move for move in moves if _uci(board, move) == uci), None)


def san_of(fen: str, uci: str) -> str:
    """An engine's move as people write it, or nothing if it is illegal."""
    board = Board.from_fen(fen)
    move = from_uci(board, uci) if uci else None
    return _san(board, move) if move else ""


def _meant(board: Board, word: str) -> list[Move]:
    word = word.translate(_PLAIN).rstrip("+#!?±∓⩲⩱∞=-/").removesuffix("e.p.")
    if word.upper() in ("O-O", "O-O-O"):
        return [move for move in _moves_of(board, Piece.King) if _castling(board, move) == word.upper()]
    if not (parts := _SAN.fullmatch(word)):
        return []
    letter, file, rank, target, promotion = parts.groups()
    if file and rank and not letter:
        found = from_uci(board, f"{file}{rank}{target}{(promotion or '').lower()}")
        return [found] if found else []
    square, promoted = Square.from_str(target), PIECES.get((promotion or "").upper())
    # A pawn that names no file goes straight ahead.
    file = file or (None if letter else target[0])
    return [
        move
        for move in _moves_of(board, PIECES[letter or "P"])
        if move.to_square == square
        and _LETTERS.get(move.promotion) == _LETTERS.get(promoted)  # type: ignore[arg-type]
        and file in (None, str(move.from_square)[0])
        and rank in (None, str(move.from_square)[1])
        and not _castling(board, move)
    ]


def _moves_of(board: Board, piece: Piece) -> list[Move]:
    return board.generate_moves_for(board.pieces(piece))


def _castling(board: Board, move: Move) -> str:
    """The library writes castling as the king taking its own rook."""
    if not board.colors(board.side_to_move()).has(move.to_square):
        return ""
    return "O-O" if move.to_square > move.from_square else "O-O-O"


def _uci(board: Board, move: Move) -> str:
    text = str(move)
    return f"{text[:2]}{'g' if side == 'O-O' else 'c'}{text[3]}" if (side := _castling(board, move)) else text


def _san(board: Board, move: Move) -> str:
    after = board.__copy__()
    after.play(move)
    check = "" if not after.checkers() else "+" if after.generate_piece_moves() else "#"
    if castling := _castling(board, move):
        return castling + check
    piece, origin, target = board.piece_on(move.from_square), str(move.from_square), str(move.to_square)
    assert piece is not None
    if piece == Piece.Pawn:
        taking = f"{origin[0]}x" if origin[0] != target[0] else ""
        return f"{taking}{target}{'' if move.promotion is None else '=' + _LETTERS[move.promotion]}{check}"
    rivals = {str(one.from_square) for one in _moves_of(board, piece) if one.to_square == move.to_square} - {
        origin
    }
    which = next(part for part in ("", *origin, origin) if not any(part in rival for rival in rivals))
    return f"{_LETTERS[piece]}{which}{'x' if board.occupied().has(move.to_square) else ''}{target}{check}"
