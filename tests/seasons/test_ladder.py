"""A ladder's places, against a naive calculation that goes through its diary day by day."""

from dataclasses import replace
from random import Random

import pytest

from bot.model.result import DOUBLE_FORFEIT, DRAW, FORFEIT_LOSS, FORFEIT_WIN, LOSS, WIN
from bot.model.seasons.rules import SeasonRules
from bot.model.seasons.season import Division, Entrant, LadderStep, StepKind, Tie
from bot.seasons import ladder
from bot.seasons.table import table

DAY = 86400
# The result, the side that has won, and the sides for whom it counts as a game.
ENDINGS = {
    "won": (WIN, 0, (0, 1)),
    "lost": (LOSS, 1, (0, 1)),
    "drawn": (DRAW, None, (0, 1)),
    "shoot-out": (DRAW._replace(shootout=(1, 2)), 0, (0, 1)),
    "declined": (FORFEIT_WIN, 0, (0,)),
    "taken back": (FORFEIT_LOSS, 1, (1,)),
    "nobody came": (DOUBLE_FORFEIT, None, ()),
    "void": (None, None, (0, 1)),
}


class Naive:
    """The rules of docs/organisers/ladder.md, with a number on each entrant and whole days."""

    def __init__(self, club):
        self.club, self.place, self.busy = club, {}, set()
        self.played, self.met, self.warned, self.sinks = {}, {}, {}, 0
        for self.day in range(club.day + 1):
            for one in sorted(self.place, key=self.place.get, reverse=True):
                self.sink(one)
            for kind, key in club.diary.get(self.day, ()):
                getattr(self, kind)(key)

    def idle(self, one):
        return one not in self.busy and self.day - self.played[one] >= 3 * self.club.days

    def targets(self, one):
        return {
            other
            for other in self.place
            if 1 <= self.place[one] - self.place[other] <= self.club.reach and not {one, other} & self.busy
            if self.day - self.met.get(frozenset((one, other)), -999) >= self.club.days
        }

    def sink(self, one):
        due = self.warned.get(one) == self.day - self.club.days
        if due and self.idle(one) and self.targets(one):
            for other in [other for other, place in self.place.items() if place == self.place[one] + 1]:
                if not self.idle(other):
                    self.place[one], self.place[other] = self.place[other], self.place[one]
                    self.sinks += 1

    def to_warn(self):
        return {
            one
            for one in self.place
            if self.idle(one) and self.day - self.warned.get(one, -999) >= 4 * self.club.days
            if any(self.place[other] > self.place[one] and not self.idle(other) for other in self.place)
            if self.targets(one)
        }

    def fresh(self, one):
        self.played[one] = self.day
        if self.warned.get(one, -999) > self.day - self.club.days:
            del self.warned[one]

    def join(self, one):
        self.place[one] = len(self.place) + 1
        self.fresh(one)

    def leave(self, one):
        gap = self.place.pop(one)
        self.place = {other: place - (place > gap) for other, place in self.place.items()}

    def warning(self, one):
        self.warned[one] = self.day

    def challenge(self, number):
        self.busy |= set(self.club.pairs[number])

    def result(self, number):
        pair, (result, won, played) = self.club.pairs[number], ENDINGS[self.club.endings[number]]
        self.busy -= set(pair)
        for side in played:
            self.fresh(pair[side])
        if result:
            self.met[frozenset(pair)] = self.day
        if won is not None:
            old, new = self.place[pair[won]], self.place[pair[1 - won]]
            if new < old:
                self.place = {one: place + (new <= place < old) for one, place in self.place.items()}
                self.place[pair[won]] = new


class Club:
    """What is stored about a ladder. Its steps are whatever the code under test finds unrecorded."""

    def __init__(self, size, reach=3, days=2):
        self.reach, self.days, self.day = reach, days, 0
        self.entrants, self.pairs, self.endings, self.diary, self.steps = {}, {}, {}, {}, []
        for one in range(1, size + 1):
            self.join(one)

    @property
    def division(self):
        ties = (
            Tie(n, 1, *pair, ENDINGS[self.endings.get(n, "void")][0], self.endings.get(n) == "void")
            for n, pair in self.pairs.items()
        )
        rules = SeasonRules("ladder", reach=self.reach, round_days=self.days)
        return Division(rules, tuple(self.entrants.values()), tuple(ties), steps=tuple(self.steps))

    @property
    def ladder(self):
        return ladder.replay(self.division, self.day * DAY)

    def note(self, kind, key):
        self.diary.setdefault(self.day, []).append((kind, key))
        found = [(StepKind.WARNING, key)] if kind == "warning" else ladder.unrecorded(self.division)
        self.steps += [LadderStep(1, 0, self.day * DAY, *one) for one in found]

    def join(self, one):
        self.entrants[one] = Entrant(1, one, (one,), division=1, seed=one)
        self.note("join", one)

    def leave(self, one):
        for number in [n for n, pair in self.pairs.items() if one in pair and n not in self.endings]:
            self.settle(number, "void")
        self.entrants[one] = replace(self.entrants[one], withdrawn=True)
        self.note("leave", one)

    def challenge(self, one, other):
        self.pairs[len(self.pairs) + 1] = one, other
        self.note("challenge", len(self.pairs))
        return len(self.pairs)

    def settle(self, number, ending):
        self.endings[number] = ending
        self.note("result", number)

    def play(self, one, other, ending="won"):
        self.settle(self.challenge(one, other), ending)

    def wait(self, days):
        for _ in range(days):
            self.day += 1
            for one in self.ladder.to_warn():
                self.note("warning", one)


def live_a_day(club, dice):
    found, naive = club.ladder, Naive(club)
    assert found.order == sorted(naive.place, key=naive.place.get)
    assert set(found.to_warn()) == naive.to_warn()
    for one in found.to_warn():
        club.note("warning", one)
    free = set(found.order)
    # Every third entrant never challenges, so that some turn idle.
    for one in dice.sample(found.order, min(4, len(found.order))):
        assert set(found.targets(one)) == naive.targets(one)
        if one % 3 and one in free and (others := sorted(free & naive.targets(one))):
            club.challenge(one, other := dice.choice(others))
            free -= {one, other}
    for number in [n for n in club.pairs if n not in club.endings and dice.random() < 0.6]:
        club.settle(number, dice.choice(["won", "won", *ENDINGS]))
    if club.endings and dice.random() < 0.3:
        club.endings[dice.choice(list(club.endings))] = dice.choice(list(ENDINGS))
    one = dice.randint(1, len(club.entrants) + 1)
    if dice.random() < 0.25:
        (club.leave if one in naive.place else club.join)(one)
    club.day += 1


@pytest.mark.parametrize("sizes", [range(first, 65, 4) for first in range(2, 6)], ids=str)
def test_places_equal_a_naive_calculation_through_withdrawals_and_corrections(sizes):
    sinks = 0
    for size in sizes:
        dice = Random(size)
        club = Club(size, reach=dice.randint(1, 5), days=dice.randint(1, 3))
        for _ in range(24):
            live_a_day(club, dice)
        club.steps.append(LadderStep(1, 0, club.day * DAY, StepKind.CLOCK, 0))
        naive = Naive(club)
        ranks = {row.entrant: row.rank for row in table(club.division) if row.entrant in naive.place}
        assert ranks == naive.place
        sinks += naive.sinks
    assert sinks > 10


def test_the_winner_takes_the_place_and_those_between_move_down():
    club = Club(5)
    club.play(5, 2)
    assert club.ladder.order == [1, 5, 2, 3, 4]


def test_a_challenge_stands_though_a_correction_puts_it_out_of_reach():
    club = Club(5, reach=2)
    club.play(5, 3)
    club.play(5, 1)
    club.endings[1] = "void"
    assert club.ladder.order == [5, 1, 2, 3, 4]


def test_a_ladder_on_which_nobody_plays_warns_nobody():
    club = Club(4)
    club.wait(30)
    assert club.ladder.order == [1, 2, 3, 4] and {step.kind for step in club.steps} == {StepKind.JOIN}


def test_the_idle_sink_only_after_a_warning_and_only_with_somebody_to_challenge():
    club = Club(4, reach=1)
    club.wait(5)
    club.play(4, 3, "lost")
    club.wait(1)
    assert club.ladder.sinking == {2: 8 * DAY}
    club.wait(2)
    assert club.ladder.order == [1, 3, 2, 4]
    del club.steps[-1]
    assert club.ladder.order == [1, 2, 3, 4]
