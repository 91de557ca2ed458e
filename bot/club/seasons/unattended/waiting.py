"""What a round waits for, and when the organisers hear of it."""

from dataclasses import dataclass
from functools import partial

from bot.club.core.actor import Actor
from bot.club.core.previews import Change, Proposal, Wording
from bot.club.seasons import requests, rounds, rulings
from bot.club.views import outlooks, season_state
from bot.club.views.season_state import Progress, SeasonState
from bot.locales import Text
from bot.model.errors import UserError
from bot.model.log import Action
from bot.model.seasons.season import Fixture, Phase
from bot.seasons.formats.protocol import OpenTies
from bot.seasons.overdue import Outlook, Step
from bot.store import Store


def holding_up(state: SeasonState, now: int) -> list[Fixture]:
    """The open games because of which a round that is due isn't published by itself."""
    season, divisions = state.season, rounds.rounds_left(state)
    open_ties = state.format_in(season.round + 1).open_ties
    if not season.rules.automatic or now < (season.deadline or 0) or open_ties is OpenTies.IGNORED:
        return []
    # One postponed game would cost everybody else a round's time.
    goes_on = season.rules.settle and open_ties is OpenTies.MAY_COUNT_AS_DRAWS
    return [one for one in rounds.decisive(state, divisions) if not (goes_on and one.deadline > now)]


@dataclass(frozen=True)
class Waiting:
    state: SeasonState
    outlooks: dict[int, Outlook]
    holding_up: list[Fixture]
    fixtures: list[Fixture]
    """Those, and the others that are overdue."""

    def needs_organiser(self, fixture: Fixture) -> bool:
        step = self.outlooks[fixture.id].step
        return step is Step.ASK_ORGANISERS if self.state.season.rules.settle else step is not Step.WAIT

    @property
    def to_raise(self) -> list[Fixture]:
        """What the organisers must be pinged about. Without `settle`, the overdue list has the other games."""
        theirs = self.fixtures if self.state.season.rules.settle else self.holding_up
        return [one for one in theirs if self.needs_organiser(one) and not one.conduct.raised]

    @property
    def has_news(self) -> bool:
        waited_for = (one for one in self.holding_up if self.outlooks[one.id].step is not Step.WAIT)
        return bool(self.to_raise) or any(not one.conduct.listed for one in waited_for)


async def show(actor: Actor, season: int) -> Waiting:
    async with actor.read() as store:
        state = await season_state.load(store, season)
        if state.season.phase is not Phase.RUNNING:
            return Waiting(state, {}, [], [])
        found, held = await outlooks.of(store, state, actor.time), holding_up(state, actor.time)
    return Waiting(
        state, found, held, [one for one in state.unsettled() if one.deadline <= actor.time or one in held]
    )


async def news(actor: Actor, number: int) -> Waiting | None:
    """What the season waits for, if the organisers haven't heard all of it."""
    async with actor.read() as store:
        season = await store.seasons.get(number)
    if season is None or not (season.rules.automatic or season.rules.settle):
        return None
    found = await show(actor, number)
    return found if found.has_news else None


async def for_organiser(actor: Actor, fixture: int) -> tuple[Waiting, Fixture]:
    actor.require_organiser()
    async with actor.read() as store:
        _, found = await season_state.with_fixture(store, fixture)
    return await show(actor, found.season), found


async def told(actor: Actor, waiting: Waiting) -> None:
    """Note what the organisers have heard, so that they hear it only once."""
    raised = {one.id for one in waiting.to_raise}
    async with actor.write() as store:
        for shown in waiting.fixtures:
            if one := await store.seasons.fixture(shown.id):
                await store.seasons.save_fixtures(
                    one.noting(listed=True, raised=one.conduct.raised or one.id in raised)
                )


async def recall_older(actor: Actor, season: int, deadline: int) -> None:
    """Make it news again if a game that was overdue earlier holds up the round that is due at this deadline."""
    async with actor.write() as store:
        state = await season_state.load(store, season)
        if state.season.phase is Phase.RUNNING and state.season.deadline == deadline:
            older = [one for one in holding_up(state, actor.time) if one.deadline < deadline]
            await store.seasons.save_fixtures(*(one.noting(listed=False, raised=False) for one in older))


async def forget_settled(store: Store, state: SeasonState) -> bool:
    """Make it news again if a fixture that was waited for opens once more. Returns whether there was any."""
    done = [one for one in state.fixtures if one.conduct.listed and state.progress(one) is Progress.SETTLED]
    await store.seasons.save_fixtures(*(one.noting(listed=False, raised=False) for one in done))
    return bool(done)


class MoreTime(Proposal, name="MoreTime"):
    """An organiser postpones a game that nobody has asked them about."""

    fixture: int

    async def prepare(self, actor: Actor, store: Store) -> Change:
        state, fixture = await season_state.with_fixture(store, self.fixture)
        season_state.require(state, Phase.RUNNING)
        await rulings.require_neutral(actor, store, state, fixture.first, fixture.second)
        rulings.require_no_game(state, fixture)
        if fixture not in state.unsettled():
            raise UserError("This fixture has a result already. `/fixtures` shows what is open.")
        details = [state.words.fixture(fixture), *requests.postponement_lines(actor, state, fixture)]
        wording = Wording(Text("Postpone this game?"), Text("The game is postponed"), details)
        return Change(wording, then=partial(self._save, actor, state, fixture))

    async def _save(self, actor: Actor, state: SeasonState, fixture: Fixture, store: Store) -> None:
        await requests.postpone(actor, store, state, fixture)
        facts = {"season": fixture.season, "round": fixture.round, "postpone": True}
        await actor.log(store, Action.REQUEST, league=state.league.id, after=facts)
