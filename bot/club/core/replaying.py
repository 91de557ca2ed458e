"""Rates a league's record from some point on, a window of games at a time, so that its size takes no memory."""

from collections.abc import AsyncIterator, Collection, Sequence
from datetime import date
from functools import partial

from bot.club.core.edited_record import EditedRecord
from bot.model import position
from bot.model.game import Adjustment
from bot.model.league import League
from bot.model.rules import Period
from bot.ratings.decay import with_decay
from bot.ratings.replay import in_parts, replay_part
from bot.ratings.system import Ages, Entry, State
from bot.ratings.systems.elo_duels import Ahead
from bot.ratings.timeline import Cutter, Record, Step, event_ends, period_start
from bot.store import Store, effort
from bot.store.staged_history import StagedHistory
from bot.store.threads import compute


class Replay:
    """It starts from the stored history before `cut`, and writes nothing to the database."""

    def __init__(self, store: Store, league: League, cut: int, ages: Ages) -> None:
        self._store, self._league, self._cut, self._ages = store, league, cut, ages
        self._states: dict[int, State] = {}
        self._ahead: Ahead = {}
        self._met: set[int] = set()
        self._periods = {dated.rules.period for dated in league.rulebook}
        # The games of events that run side by side are held too.
        self.history = StagedHistory(frugal=Period.EVENT in self._periods)
        self.before: dict[int, Entry] = {}
        """The last stored entry of each player concerned."""
        self.after: dict[int, Entry] = {}
        self.lists: list[int] = []
        """The positions of the calendar periods that were rated."""

    async def run(
        self,
        games: EditedRecord,
        today: date,
        adjustments: Sequence[Adjustment],
        open_events: Collection[int],
        others: set[int],
    ) -> None:
        """`others` are the players who are concerned without a game. A reset or a decay needs everybody."""
        async for steps in self._steps(games, today, adjustments, open_events):
            await self._meet(games.players_met() | others)
            others = set()
            for part, size in in_parts(steps, len(self._met)):
                # The games were counted when they were read, but a reset or a decay rates many without one.
                effort.spend(size - sum(len(step.games) for step in part) if effort.left() is not None else 0)
                await compute(size, partial(self._rate, part))
                await self._store.ratings.make_room(self.history)
        self.after |= await compute(len(self._met), self.history.latest)

    async def _steps(
        self,
        games: EditedRecord,
        today: date,
        adjustments: Sequence[Adjustment],
        open_events: Collection[int],
    ) -> AsyncIterator[list[Step]]:
        rulebook, cut = self._league.rulebook, self._cut
        first = period_start(rulebook, cut)
        ends: dict[int, int] = {}
        if Period.EVENT in self._periods:
            async for window in games.windows(first):
                ends |= event_ends(rulebook, window, open_events)
        record = Record(rulebook, (), today, adjustments, resets=self._league.resets)
        cutter, since = Cutter(record, open_events, ends, keeps_open=False), cut

        def due(steps: list[Step], until: int) -> list[Step]:
            nonlocal since
            if steps and steps[0].position < cut:
                steps = [step for step in steps if step.position >= cut]
            steps = with_decay(steps, rulebook, today, since, until)
            if since or any(step.games for step in steps):
                since = max(since, until + 1)
            return steps

        async for window in games.windows(first, events=ends if first else ()):
            yield due(cutter.take(window), window[-1].position)
        yield due(cutter.finish().closed, position.END)

    async def _meet(self, players: set[int]) -> None:
        if not (players := players - self._met):
            return
        self._met |= players
        league, ratings = self._league.id, self._store.ratings
        before = await ratings.before(league, players)
        start = {player: entry for player, entry in before.items() if entry.position < self._cut}
        if len(start) < len(before):
            start |= await ratings.before(league, before.keys() - start.keys(), self._cut)
        self.before |= before
        self.after |= start
        self._states.update((player, entry.state) for player, entry in start.items())

    def _rate(self, steps: list[Step]) -> None:
        replay_part(steps, self._states, self._ahead, self._ages, self.history)
        if any(period.by_calendar for period in self._periods):
            self.lists += [step.position for step in steps if step.games and step.rules.period.by_calendar]
