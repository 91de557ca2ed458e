"""Short games from before 1913, which are in the public domain."""

OPERA = (
    "1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 8. Nc3 c6 9. Bg5 b5 10. Nxb5 cxb5 "
    "11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6 15. Bxd7+ Nxd7 16. Qb8+ Nxb8 17. Rd8#"
)
"""Morphy against the Duke of Brunswick and Count Isouard, Paris 1858."""
RETI = (
    "1. e4 c6 2. d4 d5 3. Nc3 dxe4 4. Nxe4 Nf6 5. Qd3 e5 6. dxe5 Qa5+ 7. Bd2 Qxe5 8. O-O-O Nxe4 9. Qd8+ Kxd8 "
    "10. Bg5+ Kc7 11. Bd8#"
)
"""Réti against Tartakower, Vienna 1910. 8…Nxe4 allows a mate in three."""
KING_HUNT = (
    "1. d4 e6 2. Nf3 f5 3. Nc3 Nf6 4. Bg5 Be7 5. Bxf6 Bxf6 6. e4 fxe4 7. Nxe4 b6 8. Ne5 O-O 9. Bd3 Bb7 10. Qh5 Qe7 "
    "11. Qxh7+ Kxh7 12. Nxf6+ Kh6 13. Neg4+ Kg5 14. h4+ Kf4 15. g3+ Kf3 16. Be2+ Kg2 17. Rh2+ Kg1 18. Kd2#"
)
"""Edward Lasker against Thomas, London 1912. 10…Qe7 allows a forced mate."""
LEGAL = "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5#"
"""Légal's mate, which is too short to judge."""


def pgn(moves=RETI, white="Anna", black="Ben", result="1-0", **tags):
    tags = {"White": white, "Black": black, "Result": result} | tags
    return "".join(f'[{tag} "{value}"]\n' for tag, value in tags.items()) + f"\n{moves} {result}\n\n"


def file(*games):
    return "games.pgn", "".join(games).encode()
