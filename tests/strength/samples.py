"""Games for the strength tests."""

import os

import pytest

from bot.model.errors import UserError
from bot.strength.engine import find_engine
from bot.strength.moves import checked
from bot.strength.pgn import read_games

# Morphy against the Duke of Brunswick and Count Isouard, Paris 1858.
OPERA = """1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 8. Nc3 c6 9. Bg5 b5
10. Nxb5 cxb5 11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6 15. Bxd7+ Nxd7 16. Qb8+ Nxb8 17. Rd8# 1-0
"""
# Réti against Tartakower, Vienna 1910. Black's eighth move allows a mate in three.
SACRIFICE = """1. e4 c6 2. d4 d5 3. Nc3 dxe4 4. Nxe4 Nf6 5. Qd3 e5 6. dxe5 Qa5+ 7. Bd2 Qxe5 8. O-O-O Nxe4 9. Qd8+ Kxd8
10. Bg5+ Kc7 11. Bd8# 1-0
"""
# Both sides push their rook's pawns, and White gives the queen away on move 9.
BLUNDER = """1. a3 a6 2. h3 h6 3. e3 e6 4. Nc3 Nc6 5. d3 d6 6. Bd2 Bd7 7. b3 b6 8. Rb1 Rb8 9. Qg4 Nf6 10. Nf3 Nxg4
11. Be2 Nf6 0-1
"""


def tagged(moves, **tags):
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{moves}\n"


def annotated(moves, remark):
    """The game with `remark(ply)` after each move."""
    (game,) = read_games(moves)
    return "1. " + " ".join(word + remark(ply) for ply, word in enumerate(game.words)) + " *"


def clock(ply):
    return f" {{ [%clk 0:{9 - ply // 8:02}:{59 - ply % 8 * 7:02}] }}"


def play(text):
    (game,) = read_games(text)
    return checked(game)


def lacks_stockfish():
    """CI installs it, so there its absence is a failure."""
    try:
        find_engine()
    except UserError:
        return not os.environ.get("CI")
    return False


needs_stockfish = pytest.mark.skipif(lacks_stockfish(), reason="Stockfish isn't installed")
