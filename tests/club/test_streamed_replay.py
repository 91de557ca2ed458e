"""A replay that reads a few games at a time gives what one over the whole record gives, in little memory."""

import random
import tracemalloc
from dataclasses import replace
from datetime import timedelta

import pytest

from bot.club.core import audit, edited_record, ledger, periods
from bot.club.core.ledger import Edit
from bot.club.leagues import leagues
from bot.model import position
from bot.model.game import Adjustment, Carry, Event, Game, Reset, Status
from bot.model.packed import Packed
from bot.model.player import Player
from bot.model.result import DRAW, LOSS, WIN, Result
from bot.model.rules import DatedRules, Period, Rules
from bot.ratings import held_games
from bot.ratings import replay as replaying
from bot.ratings.decay import with_decay
from bot.ratings.fair_play.pair_cap import capped_among
from bot.ratings.history import History
from bot.ratings.timeline import Record, timeline
from bot.store import effort, staged_history
from bot.store.tables import games as games_table
from bot.store.tables import ratings as ratings_table
from tests.club.test_replay_property import actor  # noqa: F401

PLAYERS, DAYS, EVENTS = 6, 150, 12


@pytest.fixture
def cramped(monkeypatch):
    """Limits so low that a few hundred games pass each of them many times."""
    monkeypatch.setattr(games_table, "WINDOW", 23)
    monkeypatch.setattr(ratings_table, "_WINDOW", 101)
    monkeypatch.setattr(replaying, "PART", 9)
    monkeypatch.setattr(held_games, "MOST_LOOSE", 5)
    monkeypatch.setattr(edited_record, "_SORTED_AT_ONCE", 16)
    monkeypatch.setattr(staged_history, "MOST_BYTES", 10_000)
    monkeypatch.setattr(staged_history, "_BLOCK", 4 * staged_history.WIDTH)


@pytest.fixture
async def club(actor):  # noqa: F811
    await leagues.create(actor, "Ladder")
    async with actor.write() as store:
        for number in range(PLAYERS):
            await store.players.save(Player(number + 1, f"P{number}"))
    return actor


def day(club, index):
    return club.today - timedelta(days=DAYS - index)


def some_games(club, dice, numbers, events=0):
    for number in numbers:
        one, two = dice.sample(range(1, PLAYERS + 1), 2)
        at = position.of_game(day(club, min(DAYS, dice.randrange(0, DAYS + 20, 4))), 0, number)
        status = Status.COUNTED if dice.random() < 0.9 else dice.choice(list(Status))
        event = dice.randint(0, events) or None
        yield Game(number, 1, at, ((one,), (two,)), dice.choice([WIN, DRAW, LOSS]), status, event=event)


async def league_with(club, *rules, **fields):
    rulebook = tuple(
        DatedRules(index and position.day_start(day(club, 50 * index)), one)
        for index, one in enumerate(rules)
    )
    async with club.write() as store:
        await store.leagues.save(league := replace(await store.leagues.get(1), rulebook=rulebook, **fields))
    return league


def at_once(record):
    steps, states, history = timeline(record), {}, History()
    replaying.replay(with_decay(steps.closed, record.rulebook, record.today), states, history=history)
    replaying.replay(steps.open, states)
    return list(history), {p: states[p] for step in steps.open for game in step.games for p in game.players}


RULEBOOKS = {
    "game": [Rules(decay=5, decay_days=1)],
    "month": [Rules("glicko2", period=Period.MONTH, decay=5, decay_days=1)],
    "event": [Rules("dwz", period=Period.EVENT)],
    "capped": [Rules(pair_cap=1)],
    "changing": [Rules(period=Period.EVENT, pair_cap=1), Rules(), Rules(period=Period.WEEK)],
}


@pytest.mark.parametrize("kind", RULEBOOKS)
async def test_edits_in_small_windows_equal_one_replay_to_the_last_bit(club, cramped, kind):
    dice = random.Random(kind)
    reset = Reset(1, position.day_start(day(club, 90).replace(day=1)), "Spring", Carry.PULL)
    league = await league_with(club, *RULEBOOKS[kind], resets=(reset,))
    events = [Event(n, 1, f"E{n}", day(club, 0), club.today if n % 4 else None) for n in range(1, EVENTS + 1)]
    adjustments = [Adjustment(1, 1, 2, 0, 1700.0), Adjustment(2, 1, 3, reset.position, points=9.0)]
    edit, games = Edit(league, events=events, new_adjustments=adjustments, since=0), {}
    for turn, (taken, added) in enumerate([(0, 250), (1, 0), (0, 1), (60, 60), (3, 0), (200, 0)]):
        old = dice.sample(list(games.values()), taken)
        numbers = [*(game.number for game in old[1::2]), *range(1000 * turn + 1, 1000 * turn + 1 + added)]
        new = Packed(Game, some_games(club, dice, numbers, EVENTS))
        async with club.read() as store:
            plan = await ledger.plan(store, replace(edit, old=old, new=new), club.today)
            foreseen = await periods.pending(store, league, plan)
        async with club.write() as store:
            async with store.attempt() as undo:
                await ledger.apply(club, store, plan)
                await undo()
            await ledger.apply(club, store, plan)
            games = {game.number: game for game in await store.games.between(1)}
            stored, pending = await store.ratings.history(1), await periods.pending(store, league)
        edit = Edit(league)
        assert all(games[game.number]._replace(capped=False) == game for game in new)
        standing = [[game] for game in games.values() if game.status in (Status.COUNTED, Status.PENDING)]
        assert {n for n, game in games.items() if game.capped} == capped_among(standing, league.rulebook)
        record = Record(
            league.rulebook, games.values(), club.today, adjustments, {e.id: e for e in events}, [reset]
        )
        with pytest.MonkeyPatch.context() as roomy:
            roomy.setattr(held_games, "MOST_LOOSE", 1000)
            history, states = at_once(record)
        assert history and stored == history
        assert foreseen == pending and {player: one.state for player, one in pending.items()} == states
    (found,) = await audit.check(club)
    assert found.wrong == [] and found.games == sum(game.rated for game in games.values())
    assert not [file for file in club.db.path.parent.rglob("*") if file.name.startswith("tmp")]


async def test_windows_give_every_field_of_the_stored_games(club, cramped):
    dice = random.Random(1)
    odd = [
        {"sides": ((1, 2), (3, 4)), "first_moves": True, "played_at": 1_700_000_000},
        {"sides": ((1,), (2,), (3,)), "result": Result((1, 2, 2), (0.1 + 0.2, 0.0, 0.0))},
        {"sides": ((5,),), "round": 'Final, "ü"\x1e]][[', "series": -3, "unrated": True, "capped": True},
    ]
    games = [game._replace(**dice.choice([{}, *odd])) for game in some_games(club, dice, range(1, 93))]
    games[7] = games[7]._replace(weight=0.1 + 0.2)
    games.sort(key=lambda game: game.position)
    async with club.write() as store:
        await store.games.save(games)
        assert await store.games.packed_between(1) == games == await store.games.between(1)
        assert await store.games.packed_between(1, games[3].position, games[48].position) == games[3:49]
        assert await store.games.packed_of_player(5) == [game for game in games if 5 in game.players]
        assert sorted(await store.games.packed(range(200))) == sorted(games)
        assert await store.public().games.packed_between(1) == [
            g for g in games if g.status is Status.COUNTED
        ]


@pytest.mark.parametrize("damage", ["DELETE FROM history", "UPDATE history SET position = position + 1"])
@pytest.mark.parametrize(("player", "end"), [(1, "min"), (3, "max"), (PLAYERS, "max")])
async def test_check_finds_a_missing_or_stray_entry_and_repair_mends_it(club, cramped, damage, player, end):
    league = await league_with(club, Rules())
    async with club.write() as store:
        await ledger.change(
            club, store, Edit(league, new=list(some_games(club, random.Random(1), range(1, 99))))
        )
        theirs = "club = ?1 AND player = ?2"
        await store._scope.run(
            f"{damage} WHERE {theirs} AND position = (SELECT {end}(position) FROM history WHERE {theirs})",
            player,
        )
    assert (await audit.check(club))[0].wrong == [f"P{player - 1}"]
    await audit.repair(club, 1)
    assert (await audit.check(club))[0].wrong == []


async def test_a_large_replay_is_given_up_before_it_has_read_anything(club, cramped):
    league = await league_with(club, Rules())
    games = list(some_games(club, random.Random(1), range(1, 201)))
    async with club.write() as store:
        with effort.allowance(150), pytest.raises(effort.TooMuch):
            await ledger.plan(store, Edit(league, new=games), club.today)
        await ledger.change(club, store, Edit(league, new=games))
        with effort.allowance(150):
            with pytest.raises(effort.TooMuch):
                await ledger.plan(store, Edit(league, since=0), club.today)
            assert effort.left() > 150 - games_table.WINDOW
        with effort.allowance(250):
            assert (await ledger.plan(store, Edit(league, since=0), club.today)).history


async def test_memory_hardly_grows_with_the_games(club, monkeypatch):
    monkeypatch.setattr(games_table, "WINDOW", 256)
    monkeypatch.setattr(staged_history, "MOST_BYTES", 400_000)
    monkeypatch.setattr(staged_history, "_BLOCK", 32 * staged_history.WIDTH)
    league, peaks = await league_with(club, Rules()), []
    for numbers in (range(1, 2001), range(2001, 6001)):
        async with club.write() as store:
            await store.games.save(list(some_games(club, random.Random(1), numbers)))
            tracemalloc.start()
            try:
                await ledger.change(club, store, Edit(league, since=0))
                peaks.append(tracemalloc.get_traced_memory()[1])
            finally:
                tracemalloc.stop()
    assert (peaks[1] - peaks[0]) / 4000 < 100
