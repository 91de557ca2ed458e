"""A division's way through its bracket: who has arrived at each tie, and what follows from that."""

from collections import defaultdict
from typing import NamedTuple

from bot.locales import Text
from bot.model.seasons.season import Division, Tie
from bot.seasons.brackets import results
from bot.seasons.brackets.plan import Plan, Route, Seed, Slot, Spot
from bot.seasons.scoring import FULL_BYE

_PRIZES = {1: Text("winner"), 3: Text("third place")}


class Position(NamedTuple):
    """How far an entrant has come."""

    score: float
    """The place that they are sure of, negated. It is a little higher for each defeat that they have left."""
    words: Text


class Course:
    """A result sends entrants on only if the right ones played, so nothing builds on a corrected result."""

    def __init__(self, plan: Plan, division: Division) -> None:
        self.plan, self.division = plan, division
        self.ties = {(tie.round, tie.board): tie for tie in division.ties}
        self.sent: dict[Seed | Route, int | None] = {}
        """Who comes from each source that is settled. None is nobody."""
        self.arrivals: dict[Spot, list[int]] = {}
        """Who belongs in each tie whose sources are all settled, whether they have withdrawn or not."""
        self._gone = {entrant.id for entrant in division.entrants if entrant.withdrawn}
        seeds = {number: entrant.id for number, entrant in enumerate(division.entrants)}
        for slot in plan.slots.values():
            self.sent |= {side: seeds.get(side.number) for side in slot.sides if isinstance(side, Seed)}
            if all(side in self.sent for side in slot.sides):
                self._follow(slot)

    def _follow(self, slot: Slot) -> None:
        arrived = [one for one in dict.fromkeys(self.sent[side] for side in slot.sides) if one is not None]
        self.arrivals[slot.spot] = [] if self.is_needless(slot) else arrived
        tie, staying = self.ties.get(slot.spot), self._staying(slot)
        outcome: tuple[int | None, int | None]
        if tie is None and len(staying) < 2:
            outcome = (staying[0] if staying else None), None
        elif tie and self.fits(slot) and self.is_decided(slot.spot):
            outcome = results.winner_and_loser(self.division, tie)
        else:
            return
        self.sent[Route(slot.spot)], self.sent[Route(slot.spot, loser=True)] = outcome

    def _staying(self, slot: Slot) -> list[int]:
        return [one for one in self.arrivals.get(slot.spot, []) if one not in self._gone]

    def is_needless(self, slot: Slot) -> bool:
        """Whether it is a reset that the grand final has made needless."""
        if slot.if_beaten is None or not all(side in self.sent for side in slot.sides):
            return False
        loser = next(self.sent[route] for route in slot.routes if route.loser)
        if loser is None or loser != self.sent[slot.if_beaten]:
            return True
        return loser in self._gone and slot.spot not in self.ties

    def fits(self, slot: Slot) -> bool:
        """Whether its tie is published, with those who belong there. Organisers may swap in the first round."""
        tie = self.ties.get(slot.spot)
        if tie is None or slot.spot not in self.arrivals:
            return False
        emptied = tie.annulled and not self._staying(slot)
        return not slot.routes or emptied or not self._differ(slot, {tie.first, tie.second})

    def known(self, slot: Slot) -> list[int]:
        """Who has been sent to the slot so far."""
        return [one for side in slot.sides if (one := self.sent.get(side)) is not None]

    def standing_tie(self, slot: Slot) -> Tie | None:
        """Its published tie, unless a correction has left nobody for it, or its sides unknown."""
        tie = self.ties.get(slot.spot)
        return None if tie and tie.annulled and not self.arrivals.get(slot.spot) else tie

    def is_decided(self, spot: Spot) -> bool:
        return spot in self.ties and results.is_decided(self.division.rules, self.ties[spot])

    def winner(self, spot: Spot) -> int | None:
        """Who won the tie as it was published."""
        return results.winner(self.division, self.ties[spot]) if spot in self.ties else None

    def _differ(self, slot: Slot, present: set[int | None]) -> bool:
        """A difference only in who has withdrawn is none."""
        return bool((present ^ set(self.arrivals[slot.spot])) - {None} - self._gone)

    @property
    def misfits(self) -> list[Slot]:
        """The published ties whose entrants aren't those whom the earlier results send there."""
        return [
            slot
            for spot, slot in self.plan.slots.items()
            if slot.routes and spot in self.arrivals and (tie := self.ties.get(spot))
            if self._differ(slot, set() if tie.annulled else {tie.first, tie.second})
        ]

    def pairings(self) -> list[Tie]:
        """The tie of each slot that somebody has settled into. White goes to whoever had it less often."""
        whites: dict[int, list[int]] = defaultdict(list)
        for tie in self.division.ties:
            whites[tie.first] += [] if tie.second is None else [tie.round]
        ties = []
        for slot in self.plan.slots.values():
            sides = sorted(self._staying(slot), key=lambda one: sum(at < slot.round for at in whites[one]))
            if len(sides) == 2:
                ties.append(Tie(*slot.spot, sides[0], sides[1]))
            elif sides:
                ties.append(Tie(*slot.spot, sides[0], None, FULL_BYE))
        return ties

    def last_round(self) -> int:
        """A reset counts once it is needed or published."""
        return max(
            (
                slot.round
                for spot, slot in self.plan.slots.items()
                if slot.if_beaten is None or spot in self.ties or self._staying(slot)
            ),
            default=0,
        )

    def positions(self) -> dict[int, Position]:
        """Where each entrant stands after the latest tie that was published for them."""
        slots = list(self.plan.slots.values())
        found = {
            one.id: self._waiting(one.id, slots[0]) if slots else Position(0, _PRIZES[1])
            for one in self.division.entrants
        }
        for slot in slots:
            if (tie := self.ties.get(slot.spot)) is None:
                continue
            for side in (tie.first, tie.second):
                # A correction annuls a tie that nobody belongs in any more, or whose sides aren't known.
                belonging = self.arrivals.get(slot.spot, self.known(slot))
                if side is not None and (not tie.annulled or side in belonging):
                    found[side] = self._after(side, slot, tie)
        return found

    def _after(self, entrant: int, slot: Slot, tie: Tie) -> Position:
        if tie.annulled:
            # The closing of a season annuls its open ties, which nobody has lost.
            return Position(-slot.stage.place, slot.stage.still_in)
        if not self.is_decided(slot.spot):
            return self._waiting(entrant, slot)
        winner, loser = results.winner_and_loser(self.division, tie)
        following = self.plan.leads_to.get(Route(slot.spot, loser=entrant == loser))
        goes_on = entrant == winner or (entrant == loser and entrant not in self._gone)
        if goes_on and following and not self.is_needless(following):
            return self._waiting(entrant, following)
        if entrant == winner and slot.prize:
            return Position(-slot.prize, _PRIZES[slot.prize])
        return Position(-slot.stage.place, slot.stage.out)

    def _waiting(self, entrant: int, slot: Slot) -> Position:
        if entrant in self._gone:
            return Position(-slot.stage.place, slot.stage.out)
        lives = 1 + (Route(slot.spot, loser=True) in self.plan.leads_to)
        return Position(lives / 4 - slot.stage.place, slot.stage.still_in)
