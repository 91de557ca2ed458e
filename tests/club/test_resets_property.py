"""After resets, undoings and corrections of earlier games, ratings and titles equal a replay of its own."""

import math
from datetime import timedelta

import pytest

from bot.club.leagues import leagues
from bot.club.leagues.resets import ending
from bot.club.leagues.resets.proposals import RepeatResets, ResetRanking, UndoReset
from bot.club.views import past_rankings
from bot.model.game import Carry
from bot.model.league import Repeat
from bot.model.rules import Rules
from bot.model.setting import Changes
from bot.ratings.decay import with_decay
from bot.ratings.registry import SYSTEMS, system_for
from bot.ratings.replay import replay
from bot.ratings.timeline import Record, timeline
from tests.club.test_replay_property import Club, actor  # noqa: F401


def by_hand(record):
    """The last states and each final board. Only the stretches between the resets are left to the bot."""
    steps = with_decay(timeline(record._replace(resets=())).closed, record.rulebook, record.today)
    system, states, boards = system_for(record.rulebook[0].rules), {}, []
    for reset in record.resets:
        replay([step for step in steps if step.position < reset.position], states)
        steps = [step for step in steps if step.position >= reset.position]
        rated = {p: s for p, s in states.items() if s.rating or not system.unrated}
        boards.append({p: s.rating for p, s in rated.items() if s.wins or s.draws or s.losses})
        mean = math.fsum(state.rating for state in rated.values()) / max(1, len(rated))
        for player, state in states.items():
            if reset.ratings is Carry.RESET:
                state = system.start()._replace(last_day=state.last_day)
            elif reset.ratings is Carry.PULL and player in rated:
                rating = (2 * state.rating + mean) / 3
                state = state._replace(rating=math.floor(rating + 0.5 + 1e-9) if system.whole else rating)
            states[player] = state._replace(wins=0, draws=0, losses=0)
    replay(steps, states)
    return states, boards


class RankedClub(Club):
    async def reset(self):
        carry, at_once = self.dice.choice(list(Carry)), self.dice.random() < 0.6
        await self.agree(
            UndoReset(1) if self.dice.random() < 0.2 else ResetRanking(1, None, carry, None, at_once)
        )

    async def wait(self):
        await super().wait()
        if self.dice.random() < 0.7:
            await ending.end_due(self.actor, 1)


CASES = [(name, kind.periods[0]) for name, kind in SYSTEMS.items()]
CASES += [("elo", period) for period in SYSTEMS["elo"].periods[1:]]


@pytest.mark.parametrize(("system", "period"), CASES)
async def test_ratings_boards_and_titles_equal_a_replay(actor, system, period):  # noqa: F811
    await leagues.create(actor, "Ladder", wanted=Changes.read(Rules, system=system, period=period))
    club = RankedClub(actor, f"{system} {period}")
    await club.agree(RepeatResets(1, Repeat.MONTHLY, Carry.PULL))
    for _ in range(2):
        await club.live(20, club.reset, *[club.organise] * (system == "elo"))
        club.actor = type(actor)(actor.db, actor.club, club.actor.now + timedelta(days=31), organiser=True)
        await ending.end_due(club.actor, 1)
    await club.live(10, club.correct)
    async with actor.read() as store:
        league = await store.leagues.get(1)
        games, adjustments = await store.games.between(league.id), await store.games.adjustments(league.id)
        events = await store.leagues.events(league.id)
        states, boards = by_hand(
            Record(league.rulebook, games, league.today, adjustments, events, league.resets)
        )
        stored = {entry.player: entry.state for entry in await store.ratings.standings(1)}
        kept = await store.finals.of(1)
    assert len(league.resets) >= 2 and stored.keys() == states.keys()
    for player, state in states.items():
        assert stored[player][:3] == pytest.approx(state[:3]) and stored[player][3:8] == state[3:8]
    for reset, expected in zip(league.resets, boards, strict=True):
        rows = (await past_rankings.final_board(actor, 1, reset.id)).rows
        assert {row.player: row.state.rating for row in rows} == pytest.approx(expected)
        places = {
            p: 1 + sum(other > own + 1e-9 for other in expected.values()) for p, own in expected.items()
        }
        assert dict(kept[reset.id].titles) == {p: place for p, place in places.items() if place <= 3}
