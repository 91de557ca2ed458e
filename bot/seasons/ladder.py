"""A ladder's places, as a function of its steps and of the results that its challenges have today."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.model.result import Kind
from bot.model.seasons.rules import SeasonRules
from bot.model.seasons.season import Division, Fixture, LadderStep, StepKind, Tie
from bot.model.seconds import DAY

USUAL_REACH = 3
IDLE_PERIODS = 3
"""After this many times a challenge's days without a game, an entrant is warned."""


class Move(NamedTuple):
    time: int
    entrant: int
    before: int
    after: int
    beaten: int | None = None
    """Whose place they took. None if they sank."""


def winner(tie: Tie) -> int | None:
    """Nobody wins a draw without a shoot-out, a double forfeit or an annulled challenge."""
    if tie.result is None or tie.annulled:
        return None
    first, second = tie.result.shootout or tie.result.places
    return None if first == second else tie.first if first < second else tie.second


def is_overtaken(challenge: Fixture, challenges: Iterable[Fixture]) -> bool:
    """Whether a challenge can't be played again, because a side has had another since."""
    sides = {challenge.first, challenge.second}
    return any(one.round > challenge.round and sides & {one.first, one.second} for one in challenges)


def _sides(tie: Tie) -> frozenset[int]:
    return frozenset(one for one in (tie.first, tie.second) if one is not None)


def _is_settled(tie: Tie) -> bool:
    return tie.annulled or tie.result is not None


@dataclass
class Ladder:
    """A ladder at the moment `time`. A challenge is a tie, and its number is the tie's `round`."""

    rules: SeasonRules
    time: int = 0
    order: list[int] = field(default_factory=list)
    """The entrants from the top."""
    moves: list[Move] = field(default_factory=list)
    open: dict[int, Tie] = field(default_factory=dict)
    """The challenges that wait for a result, by their numbers."""
    sinking: dict[int, int] = field(default_factory=dict)
    """When the warning runs out, for each entrant who has one."""
    _active: dict[int, int] = field(default_factory=dict)
    _warned_until: dict[int, int] = field(default_factory=dict)
    _met: dict[frozenset[int], int] = field(default_factory=dict)

    @property
    def period(self) -> int:
        """The seconds for a challenge, before a rematch, and from a warning to sinking."""
        return self.rules.round_days * DAY

    def place(self, entrant: int) -> int:
        return self.order.index(entrant) + 1

    def is_busy(self, entrant: int) -> bool:
        return any(entrant in (tie.first, tie.second) for tie in self.open.values())

    def within_reach(self, entrant: int) -> list[int]:
        above = self.order[: self.order.index(entrant)]
        return above[-(self.rules.reach or USUAL_REACH) :]

    def rematch_from(self, one: int, other: int) -> int | None:
        """When two who have just met may meet again. None if they may now."""
        met = self._met.get(frozenset((one, other)))
        return met + self.period if met is not None and met + self.period > self.time else None

    def targets(self, entrant: int) -> list[int]:
        """Whom the entrant can challenge, from the top."""
        reached = [] if self.is_busy(entrant) else self.within_reach(entrant)
        return [one for one in reached if not self.is_busy(one) and not self.rematch_from(entrant, one)]

    def _is_idle(self, entrant: int) -> bool:
        return self.time >= self._active[entrant] + IDLE_PERIODS * self.period and not self.is_busy(entrant)

    def warning_from(self, entrant: int) -> int:
        """The earliest time at which the entrant can be warned."""
        return max(self._active[entrant], self._warned_until.get(entrant, 0)) + IDLE_PERIODS * self.period

    def to_warn(self, barred: Collection[int] = ()) -> list[int]:
        """The idle who could challenge somebody, and who stand above somebody who plays.

        The `barred` can't play just now, so they are neither warned nor anybody's opponent.
        """
        playing = [index for index, one in enumerate(self.order) if not self._is_idle(one)]
        return [
            one
            for one in self.order[: max(playing, default=0)]
            if one not in barred and one not in self.sinking and self.warning_from(one) <= self.time
            if any(other not in barred for other in self.targets(one))
        ]

    def run_until(self, time: int) -> None:
        """Let time pass. Of those whose warnings run out together, the lowest sinks first."""
        while self.sinking and (due := min(self.sinking.values())) <= time:
            self.time = due
            for entrant in [one for one in reversed(self.order) if self.sinking.get(one) == due]:
                self._warned_until[entrant] = self.sinking.pop(entrant)
                place = self.place(entrant)
                below = self.order[place : place + 1]
                if below and self._is_idle(entrant) and not self._is_idle(below[0]) and self.targets(entrant):
                    self._move(entrant, place + 1)
        self.time = max(self.time, time)

    def _move(self, entrant: int, place: int, beaten: int | None = None) -> None:
        self.moves.append(Move(self.time, entrant, self.place(entrant), place, beaten))
        self.order.remove(entrant)
        self.order.insert(place - 1, entrant)

    def _start_afresh(self, entrants: Iterable[int]) -> None:
        for entrant in entrants:
            self._active[entrant] = self.time
            self.sinking.pop(entrant, None)

    def _settle(self, tie: Tie) -> None:
        self.open.pop(tie.round, None)
        sides, won = _sides(tie), winner(tie)
        result = None if tie.annulled else tie.result
        # A challenge that lost its result counts as played, so that voiding a game makes nobody idle.
        forfeited = result is not None and result.kind is Kind.FORFEIT
        self._start_afresh(one for one in sides if one == won or not forfeited)
        if result is not None:
            self._met[sides] = self.time
        if won is not None and all(one in self.order for one in sides):
            (lost,) = sides - {won}
            if self.place(lost) < self.place(won):
                self._move(won, self.place(lost), lost)

    def take(self, step: LadderStep, ties: dict[int, Tie]) -> None:
        if step.kind is StepKind.REOPENING:
            # Nobody could play while the ladder was closed, so no warning has run out.
            self.sinking.clear()
        self.run_until(step.time)
        match step.kind:
            case StepKind.JOIN:
                self.order.append(step.key)
                self._start_afresh([step.key])
            case StepKind.LEAVE:
                self.order.remove(step.key)
                self.sinking.pop(step.key, None)
            case StepKind.CHALLENGE:
                self.open[step.key] = ties[step.key]
            case StepKind.RESULT:
                self._settle(ties[step.key])
            case StepKind.WARNING:
                self.sinking[step.key] = self.time + self.period
            case StepKind.REOPENING:
                self._start_afresh(self.order)


def unrecorded(division: Division) -> list[tuple[StepKind, int]]:
    """The kinds and keys of the steps that have happened to entrants and ties, and aren't written down yet."""
    known = {(step.kind, step.key) for step in division.steps}
    latest = {step.key: step.kind for step in division.steps if step.kind in (StepKind.JOIN, StepKind.LEAVE)}
    inside = {entrant for entrant, kind in latest.items() if kind is StepKind.JOIN}
    of_ties = [(StepKind.CHALLENGE, tie.round) for tie in division.ties]
    of_ties += [(StepKind.RESULT, tie.round) for tie in division.ties if _is_settled(tie)]
    return [
        *((StepKind.JOIN, one.id) for one in division.entrants if not one.withdrawn and one.id not in inside),
        *(step for step in of_ties if step not in known),
        *((StepKind.LEAVE, one.id) for one in division.entrants if one.withdrawn and one.id in inside),
    ]


def replay(division: Division, now: int = 0) -> Ladder:
    """The ladder at `now`, or at its latest step if that is later. What is unrecorded happens last."""
    ladder, ties = Ladder(division.rules), {tie.round: tie for tie in division.ties}
    for step in division.steps:
        ladder.take(step, ties)
    for kind, key in unrecorded(division):
        ladder.take(LadderStep(0, 0, now, kind, key), ties)
    ladder.run_until(now)
    ladder.open = {number: tie for number, tie in ties.items() if not _is_settled(tie)}
    return ladder
