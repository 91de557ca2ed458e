"""Cuts a league's record into the steps that are rated one after another."""

from collections import defaultdict, deque
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from datetime import date
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from bot.model import position
from bot.model.game import Adjustment, Event, Game, Reset, rated_among
from bot.model.rules import Period, Rulebook, Rules, rules_at
from bot.ratings.held_games import HeldGames

_POSITION = attrgetter("position")
_FEW = 256


class Record(NamedTuple):
    """Everything that a league's ratings are computed from."""

    rulebook: Rulebook
    games: Iterable[Game]
    today: date
    adjustments: Iterable[Adjustment] = ()
    events: Mapping[int, Event] = {}
    resets: Sequence[Reset] = ()


class Step(NamedTuple):
    """One period's games, the adjustments made at one point, or a reset."""

    position: int
    rules: Rules
    games: Sequence[Game]
    adjustments: Sequence[Adjustment] = ()
    reset: Reset | None = None


class Timeline(NamedTuple):
    closed: list[Step]
    open: list[Step]
    """Periods that haven't ended. They give the pending changes."""


def period_end(rulebook: Rulebook, at: int) -> int:
    """The position at which the calendar period around `at` is rated. New rules cut a period short."""
    last_day = rules_at(rulebook, at).period.span(position.day_of(at))[1]
    return min([position.day_end(last_day), *(dated.since - 1 for dated in rulebook if dated.since > at)])


def period_start(rulebook: Rulebook, at: int) -> int:
    """The earliest position of a game that shares a calendar period with `at`."""
    period = rules_at(rulebook, at).period
    if not period.by_calendar or position.ordinal(at) < 7:
        return at
    return position.day_start(period.span(position.day_of(at))[0])


def timeline(record: Record) -> Timeline:
    return Cutter(record, _open_events(record)).finish(sorted(record.games, key=_POSITION))


def every_step(record: Record) -> Iterator[Step]:
    """The closed steps and then the open ones. Few exist at a time, which spares the cycle collector its work."""
    games, open_events = sorted(record.games, key=_POSITION), _open_events(record)
    ends = event_ends(record.rulebook, games, open_events) if record.events else {}
    cutter = Cutter(record, open_events, ends)
    for at in range(0, len(games), _FEW):
        yield from cutter.take(games[at : at + _FEW])
    yield from chain(*cutter.finish())


def _open_events(record: Record) -> set[int]:
    return {event.id for event in record.events.values() if event.last_day is None}


def event_ends(rulebook: Rulebook, games: Iterable[Game], open_events: Container[int]) -> dict[int, int]:
    """Where each closed event would be rated if no games followed these, which are in order."""
    return {
        game.event: game.position
        for game in rated_among(games)
        if game.event is not None
        and game.event not in open_events
        and rules_at(rulebook, game.position).period is Period.EVENT
    }


class Cutter:
    """Takes a record's games in order, some at a time, and gives each closed step once it is complete.

    A closed event that isn't among the `ends` comes only at the finish, which may be out of its turn.
    """

    def __init__(
        self,
        record: Record,
        open_events: Container[int],
        ends: Mapping[int, int] = {},
        keeps_open: bool = True,
    ) -> None:
        self._rulebook, self._today = record.rulebook, position.day_start(record.today)
        self._open_events, self._ends, self._keeps_open = open_events, ends, keeps_open
        self._by_calendar, self._by_event = HeldGames(), HeldGames()
        self._without_games = deque(_without_games(record))

    def take(self, games: Sequence[Game]) -> list[Step]:
        """The closed steps up to the last of these games."""
        self._by_calendar.pack_if_many()
        self._by_event.pack_if_many()
        single, until = self._sort_in(games), games[-1].position
        ended = [
            game.event
            for game in games
            if game.event is not None and self._ends.get(game.event) == game.position
        ]
        return self._closed(single, until, ended)

    def finish(self, games: Iterable[Game] = ()) -> Timeline:
        """The remaining steps, after these last games."""
        single = self._sort_in(games)
        ended = [event for event in self._by_event if event not in self._open_events]
        closed = self._closed(single, position.END, ended)
        still_open = [self._period(end, games) for end, games in self._by_calendar.items()]
        still_open += [self._period(games[-1].position, games) for games in self._by_event.values()]
        return Timeline(closed, sorted(still_open, key=_POSITION))

    def _sort_in(self, games: Iterable[Game]) -> list[Step]:
        """Add each game to its period, and return the steps of those that are a period of their own."""
        rulebook, keeps_open = self._rulebook, self._keeps_open
        single: list[Step] = []
        rules, following, end = rulebook[0].rules, 1, -1
        # This loop runs for every game, so it uses local names and builds bare tuples, which is faster.
        per_game, per_event, new = Period.GAME, Period.EVENT, tuple.__new__
        for game in rated_among(games):
            at = game.position
            while following < len(rulebook) and rulebook[following].since <= at:
                rules, following = rulebook[following].rules, following + 1
            if rules.period is per_game or (rules.period is per_event and game.event is None):
                single.append(new(Step, (at, rules, (game,), (), None)))
            elif game.event is not None and rules.period is per_event:
                if keeps_open or game.event not in self._open_events:
                    self._by_event[game.event].append(game)
            else:
                if at > end:
                    end = period_end(rulebook, at)
                if keeps_open or end < self._today:
                    self._by_calendar[end].append(game)
        return single

    def _closed(self, single: list[Step], until: int, events: Iterable[int]) -> list[Step]:
        ends = [end for end in self._by_calendar if end <= until and end < self._today]
        others = [self._period(end, self._by_calendar.pop(end)) for end in ends]
        # Events are rated in the order of their last games.
        others += [self._period(games[-1].position, games) for games in map(self._by_event.pop, events)]
        while self._without_games and self._without_games[0].position <= until:
            others.append(self._without_games.popleft())
        return sorted(single + others, key=_POSITION) if others else single

    def _period(self, at: int, games: Sequence[Game]) -> Step:
        return Step(at, rules_at(self._rulebook, games[0].position), games)


def _without_games(record: Record) -> list[Step]:
    rulebook = record.rulebook
    by_position: dict[int, list[Adjustment]] = defaultdict(list)
    for adjustment in sorted(record.adjustments, key=attrgetter("id")):
        by_position[adjustment.position].append(adjustment)
    # The sort keeps this order, so a reset comes before the adjustments at its position.
    steps = [Step(one.position, rules_at(rulebook, one.position), (), reset=one) for one in record.resets]
    steps += [Step(at, rules_at(rulebook, at), (), made) for at, made in by_position.items()]
    return sorted(steps, key=_POSITION)
