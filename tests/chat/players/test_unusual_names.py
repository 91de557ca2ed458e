"""A name can't draw over other rows of a card, or turn the figures beside it around."""


async def test_accents_are_capped_and_right_to_left_names_are_fenced(club):
    pile, arabic = "X" + "\u0301" * 50 + "ia", "علي حسن"
    await club.load(f"date,white,black,result\n2026-03-09,{pile},{arabic},1-0\n2026-03-09,Việt,Yan,1-0\n")
    board = await club.board()
    assert board.count("\u0301") == 2 and "Việt" in board and f"\u200e{arabic}\u200e" in board
