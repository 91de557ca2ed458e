"""Everybody meets everybody twice, once with each colour."""

from bot.locales import Text
from bot.seasons.formats.round_robin import Pair, RoundRobin, berger


class DoubleRoundRobin(RoundRobin):
    label = Text("Double round robin")
    trf_type = "Double Round Robin"
    meetings = 2

    def schedule(self, size: int, round: int) -> list[Pair]:
        if round >= size:
            return [(b, a) for a, b in berger(size, round - size + 1)]
        if size > 2:
            # FIDE recommends exchanging the first cycle's last two rounds. Otherwise somebody has the
            # same colour three times running.
            round = {size - 1: size - 2, size - 2: size - 1}.get(round, round)
        return berger(size, round)
