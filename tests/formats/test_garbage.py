"""What a reading leaves to the cycle collector, which stalls every club while it works."""

import gc
from itertools import islice, permutations

from bot.formats.reading import read
from bot.formats.values import ReadOptions
from bot.model import collector


def test_a_reading_leaves_no_cycle_that_holds_its_rows():
    pairs = islice(permutations([f"Player {a}{b}" for a in "ABCDEFGH" for b in "abcdefgh"], 2), 4000)
    data = "\n".join(["Winner,Loser", *map(",".join, pairs)]).encode()
    read(data, ReadOptions())
    gc.collect()
    with collector.paused():
        assert len(read(data, ReadOptions()).games) == 4000
        assert gc.collect() < 1000
