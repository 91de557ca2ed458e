"""The processor time of `elobot strength` for one game, with the starts of Python and of the engine."""

import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.figures import Figure

# The first 40 moves of Kasparov against Topalov, Wijk aan Zee 1999.
GAME = """1. e4 d6 2. d4 Nf6 3. Nc3 g6 4. Be3 Bg7 5. Qd2 c6 6. f3 b5 7. Nge2 Nbd7 8. Bh6 Bxh6 9. Qxh6 Bb7
10. a3 e5 11. O-O-O Qe7 12. Kb1 a6 13. Nc1 O-O-O 14. Nb3 exd4 15. Rxd4 c5 16. Rd1 Nb6 17. g3 Kb8 18. Na5 Ba8
19. Bh3 d5 20. Qf4+ Ka7 21. Rhe1 d4 22. Nd5 Nbxd5 23. exd5 Qd6 24. Rxd4 cxd4 25. Re7+ Kb6 26. Qxd4+ Kxa5
27. b4+ Ka4 28. Qc3 Qxd5 29. Ra7 Bb7 30. Rxb7 Qc4 31. Qxf6 Kxa3 32. Qxa6+ Kxb4 33. c3+ Kxc3 34. Qa1+ Kd2
35. Qb2+ Kd1 36. Bf1 Rd2 37. Rd7 Rxd7 38. Bxc4 bxc4 39. Qxh8 Rd3 40. Qa8 c3 1-0
"""


def _seconds(file: Path) -> float:
    before = os.times()
    subprocess.run([sys.executable, "-m", "bot", "strength", file], check=True, capture_output=True)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def strength() -> Figure:
    with tempfile.TemporaryDirectory(prefix="elobot-bench-") as folder:
        file = Path(folder, "game.pgn")
        file.write_text(GAME)
        try:
            seconds = statistics.median(_seconds(file) for _ in range(3))
        except subprocess.CalledProcessError as error:
            sys.exit(error.stderr.decode())
    return Figure("elobot strength, 40 moves", seconds, "s", target=3, note="of one core")
