"""Every format is played to its end in a real database, with forfeits, withdrawals and corrected games."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from bot.club.core import previews
from bot.club.games import amending, reporting
from bot.club.games.corrections import Void
from bot.club.seasons import bracket, entry
from bot.club.seasons.ladder import challenges
from bot.club.seasons.publishing import NextRound, NoNextRound
from bot.club.seasons.rulings import Forfeit
from bot.club.seasons.stages import cup
from bot.club.seasons.unattended import schedule
from bot.club.seasons.withdrawal import Withdraw
from bot.club.views import bracket_conflicts
from bot.model.errors import UserError
from bot.model.seasons.season import Phase
from bot.seasons.formats.registry import FORMATS

NAMES = ["Anton", "Berta", "Carl", "Doris", "Emil", "Frida", "Gustav", "Hanna", "Ida", "Jonas", "Karla"]
SEASONS = {name: {"format": name} for name in FORMATS} | {
    "third place": {"format": "knockout", "third_place": True},
    "playoffs": {"divisions": 2, "equal_groups": True, "playoffs": 4, "third_place": True},
    "cup": {"format": "double_knockout", "cup": True},
    "cup of series": {"format": "double_knockout", "cup": True, "best_of": 3},
}


class Organiser:
    """Runs season 1 and keeps it in order, as the bot's jobs and the organisers' answers would."""

    def __init__(self, actor, random, upsets):
        self.actor, self.random, self.upsets, self.games = actor, random, upsets, 0

    async def in_order(self):
        for _ in range(20):
            before = await entry.show(self.actor, 1)
            await schedule.advance(self.actor, 1)
            state = await entry.show(self.actor, 1)
            if state.fixtures != before.fixtures:
                continue
            asked = [one for one in state.fixtures if one.asked and bracket.conflict_at(state, one.id)]
            if not asked:
                return state
            try:
                await bracket.decide(self.actor, asked[0].id, replay=self.random.random() < 0.5)
            except UserError:
                await bracket.decide(self.actor, asked[0].id, replay=True)
        raise AssertionError("the mending doesn't end")

    def result(self, state, fixture):
        winner, loser = self.random.sample([state.name(fixture.first), state.name(fixture.second)], 2)
        return f"{winner} beat {loser}" + " 2-0" * (state.season.rules.best_of > 1)

    async def settle(self, state, fixture):
        if self.random.random() < 0.3:
            loser = self.random.choice([fixture.first, fixture.second, *[None] * ("leave" in self.upsets)])
            await previews.at_once(self.actor, Forfeit(fixture.id, loser))
        else:
            await reporting.record(self.actor, self.result(state, fixture), newer_than=10**6)

    async def upset(self, state):
        kind = self.random.choice(self.upsets)
        played = [(one, game) for one in state.fixtures for game in state.games_of(one)]
        if kind == "leave":
            staying = [one.id for one in state.entrants.values() if not one.withdrawn]
            await previews.at_once(self.actor, Withdraw(1, self.random.choice(staying)))
        elif played:
            fixture, game = self.random.choice(played)
            if kind == "void":
                await previews.at_once(self.actor, Void(game.number))
                return
            with suppress(UserError):  # The result may be the one that it has.
                preview = await amending.amend(
                    self.actor, game.number, self.result(state, fixture), None, None, None
                )
                await previews.agree(self.actor, preview.draft)

    async def go_on(self, state):
        """Publish a round, or have the last of a ladder challenge. Returns whether there was anything to do."""
        if state.is_ladder:
            for pair in self.random.sample(
                [(a, b) for a in state.names.values() for b in state.names.values()], 20
            ):
                with suppress(UserError):
                    return len(state.fixtures) < 6 and bool(await challenges.enter(self.actor, 1, *pair))
            return False
        if state.season.rules.cup_minutes:
            assert state.season.phase is Phase.CLOSED
            return False
        wanted = NextRound(1, state.season.round + 1, relaxed=tuple(state.divisions))
        preview = await previews.look(self.actor, wanted)
        if isinstance(preview.change.facts, NoNextRound):
            return False
        await previews.at_once(self.actor, wanted, preview.digest)
        return True

    async def play_out(self):
        left = 4
        for _ in range(200):
            state = await self.in_order()
            if left and state.season.phase is Phase.RUNNING and self.random.random() < 0.2:
                left -= 1
                await self.upset(state)
            elif waiting := state.unsettled():
                await self.settle(state, self.random.choice(waiting))
            elif not await self.go_on(state):
                return state
        raise AssertionError("the season doesn't end")


async def started(club, world, size, options):
    options = dict(options)
    in_one_evening = options.pop("cup", False)
    await club.organise("season create", name="Season", **options)
    await club.organise("season enter", players=", ".join(NAMES[:size]), new=True)
    actor = await world.actor(club.guild.id)
    if in_one_evening:
        await cup.make(actor, 1)
    await club.correct("season start")
    return actor


async def check(club, world, name, size, seed, upsets):
    actor = await started(club, world, size, SEASONS[name])
    state = await Organiser(actor, Random(seed), upsets).play_out()
    assert state.fixtures and not state.unsettled() and not bracket_conflicts.conflicts(state)
    division = state.division(state.all_divisions[-1])
    format = state.format_in(state.season.round)
    assert not format.ready(division)
    if name in ("double_knockout", "cup", "cup of series") and "leave" not in upsets:
        ties = [tie for tie in division.ties if tie.second and not tie.annulled]
        losses = Counter(side for tie in ties for side in tie[2:4] if side != format.winner(division, tie))
        words = format.stages(division)
        assert [losses[one] for one in words if str(words[one]) != "winner"] == [2] * (size - 1)


@pytest.mark.parametrize("name", SEASONS)
async def test_a_season_comes_to_its_end(club, world, name):
    await check(club, world, name, 4 if "robin" in name else 6, 1, ["amend", "amend", "void", "leave"])


async def test_corrections_leave_everybody_but_the_champion_with_two_losses(club, world):
    await check(club, world, "double_knockout", 7, 2, ["amend", "amend", "void"])
