"""Everybody meets everybody once, by the Berger tables. Late entrants catch up in extra ties."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from math import ceil
from typing import TYPE_CHECKING

from bot.locales import Text
from bot.model.errors import UserError
from bot.model.seasons.rules import SeasonRules, TieBreak
from bot.model.seasons.season import Division, Tie
from bot.seasons.formats.protocol import OpenTies, SeasonFormat

if TYPE_CHECKING:
    from bot.seasons.simulation import Forecast, Simulation

Pair = tuple[int, int]


def berger(size: int, round: int) -> list[Pair]:
    """A round of the Berger tables (FIDE C.05 Annex 1) for an even `size`. Entrants count from 0."""
    last = size - 1
    pivot = (round - 1) * (size // 2) % last
    top = (pivot, last) if round % 2 else (last, pivot)
    return [top, *(((pivot + step) % last, (pivot - step) % last) for step in range(1, size // 2))]


class RoundRobin(SeasonFormat):
    label = Text("Round robin")
    leads_to_playoffs = True
    trf_type = "Round Robin"
    open_ties = OpenTies.IGNORED
    division_limit = 40
    meetings = 1
    team_tie_breaks = (TieBreak.BOARD_POINTS, TieBreak.TEAM_DIRECT, TieBreak.TEAM_SONNEBORN)

    def round_count(self, division: Division) -> int:
        size = len(division.starters)
        return self.meetings * (size - 1 + size % 2) if size > 1 else 0

    def schedule(self, size: int, round: int) -> list[Pair]:
        """Who meets whom in a round, among an even number of entrants who count from 0."""
        return berger(size, round)

    def pair(self, division: Division, round: int, relaxed: bool) -> list[Tie]:
        earlier = [(t.first, t.second) for t in division.ties if t.round < round and t.second is not None]
        # The organiser may have swapped the colours of the first meeting.
        seen = set(earlier)
        pairs = [(b, a) if (a, b) in seen else (a, b) for a, b in self._scheduled(division, round)]
        pairs += self._catch_up(division, round, earlier, pairs)
        return [Tie(round, board, *sides) for board, sides in enumerate(pairs, 1)]

    def _scheduled(self, division: Division, round: int) -> list[Pair]:
        """The pairs among those who started the season. In an odd field, one of them rests."""
        field = division.starters
        places = self.schedule(len(field) + len(field) % 2, round)
        return [(field[a], field[b]) for a, b in places if max(a, b) < len(field)]

    def _catch_up(
        self, division: Division, round: int, earlier: list[Pair], regular: list[Pair]
    ) -> list[Pair]:
        """Extra ties for late entrants. What they still owe is spread evenly over the rounds left."""
        active = [e.id for e in division.entrants if not e.withdrawn and e.first_round <= round]
        late = [e.id for e in division.entrants if not e.withdrawn and 1 < e.first_round <= round]
        if not late:
            return []
        present, last = set(active), self.round_count(division)

        def busy(pairs: list[Pair]) -> Counter[int]:
            return Counter(side for sides in pairs if present.issuperset(sides) for side in sides)

        met, load = Counter(earlier), busy(regular)
        whites = Counter(a for a, _ in earlier + regular)
        whites.subtract(b for _, b in earlier + regular)
        later = busy([sides for r in range(round + 1, last + 1) for sides in self._scheduled(division, r)])
        rests = {entrant: last - round - later[entrant] for entrant in division.starters}
        made: list[Pair] = []
        for entrant in late:
            owed = {o: self.meetings - met[entrant, o] - met[o, entrant] for o in active if o != entrant}
            share = ceil((sum(owed.values()) + load[entrant]) / (last - round + 1))
            while load[entrant] < share and any(left > 0 for left in owed.values()):
                # Prefer an opponent who is free in this round, and save those who are free in a later one.
                other = min(
                    (o for o, left in owed.items() if left > 0),
                    key=lambda o: (load[o], rests.get(o, 0) - owed[o]),
                )
                if met[entrant, other] != met[other, entrant]:
                    first = met[entrant, other] < met[other, entrant]
                else:
                    first = whites[entrant] <= whites[other]
                sides = (entrant, other) if first else (other, entrant)
                made.append(sides)
                met[sides] += 1
                owed[other] -= 1
                load.update(sides)
                whites.update({sides[0]: 1, sides[1]: -1})
        return made

    def check_swap(
        self, division: Division, before: Sequence[Tie], after: Sequence[Tie], two: set[int]
    ) -> None:
        raise UserError("A round robin's schedule is fixed. You can only swap the sides of two who meet.")

    def default_tie_breaks(self, goals: bool) -> tuple[TieBreak, ...]:
        if goals:
            return TieBreak.DIFFERENCE, TieBreak.DIRECT, TieBreak.WINS
        return TieBreak.DIRECT, TieBreak.WINS, TieBreak.SONNEBORN

    def withdrawal_lines(self, rules: SeasonRules) -> list[Text]:
        if self.annuls_on_withdrawal(rules):
            return [Text("Later fixtures are annulled.")]
        return [Text("Later fixtures are forfeited.")]

    def forecast(self, simulation: "Simulation") -> "Forecast":
        """Every meeting that is still owed is played, or is won because the opponent has withdrawn."""
        if not simulation.coming:
            return simulation.play_ties()
        division, expected = simulation.division, simulation.expectations().tolist()
        met = Counter((tie.first, tie.second) for tie in division.ties)
        unpublished, walkovers = [], [0] * len(division.entrants)
        for (a, one), (b, other) in combinations(enumerate(division.entrants), 2):
            left = self.meetings - met[one.id, other.id] - met[other.id, one.id]
            if not one.withdrawn and not other.withdrawn:
                unpublished += [(a, b, expected[a][b])] * left
            elif one.first_round == other.first_round == 1 and not self.annuls_on_withdrawal(division.rules):
                walkovers[b if one.withdrawn else a] += left
        return simulation.play_ties(unpublished, walkovers)
