"""An organiser settles fixtures: a forfeit, or a withdrawal."""

from dataclasses import replace
from functools import partial

from bot.club.core import previews
from bot.club.core.actor import Actor
from bot.club.core.previews import Change, Preview, Proposal, Wording
from bot.club.seasons import entry
from bot.club.seasons.rounds import settled_by_withdrawal
from bot.club.views import season_state
from bot.club.views.season_state import Progress, SeasonState
from bot.locales import Text
from bot.model import jobs
from bot.model.errors import NotAllowed, UserError
from bot.model.log import Action
from bot.model.result import DOUBLE_FORFEIT, FORFEIT_LOSS, FORFEIT_WIN
from bot.model.season import Fixture, Phase
from bot.store import Store


async def require_neutral(actor: Actor, store: Store, state: SeasonState, *entrants: int | None) -> None:
    """Refuse an organiser who plays for one of these entrants, unless no other organiser could decide."""
    actor.require_organiser()
    involved = {player.user for player in state.members(entrants)}
    if (
        actor.user is not None
        and actor.user in involved
        and await actor.has_colleague(set(await store.club.organisers()), involved)
    ):
        raise NotAllowed("This is your own fixture, so ask another organiser to decide.")


def forfeited(fixture: Fixture, loser: int | None) -> Fixture:
    """The fixture as forfeited by `loser`, or by both sides if that is None."""
    ruling = DOUBLE_FORFEIT if loser is None else FORFEIT_LOSS if loser == fixture.first else FORFEIT_WIN
    return replace(fixture, ruling=ruling, annulled=False)


def require_no_game(state: SeasonState, fixture: Fixture) -> None:
    """Refuse a ruling on a fixture that a reported game decides or may decide."""
    games = state.games_of(fixture)
    if games and state.progress(replace(fixture, ruling=None, annulled=False)) is not Progress.OPEN:
        raise UserError(
            "Game #{number} was reported for this fixture. Confirm, amend or void it instead.",
            number=games[-1].number,
        )


class Forfeit(Proposal, name="Forfeit"):
    fixture: int
    loser: int | None
    """None if both sides forfeit."""
    undo: bool = False

    async def prepare(self, actor: Actor, store: Store) -> Change:
        state, fixture = await season_state.with_fixture(store, self.fixture)
        season_state.require(state, Phase.RUNNING)
        await require_neutral(actor, store, state, fixture.first, fixture.second)
        if fixture.second is None or self.loser not in (None, fixture.first, fixture.second):
            raise UserError("This pairing has changed since. Run the command again.")
        require_no_game(state, fixture)
        if self.undo and fixture.ruling is None and not fixture.annulled:
            raise UserError("This fixture is open already. There is nothing more to do.")
        new = replace(fixture, ruling=None, annulled=False) if self.undo else forfeited(fixture, self.loser)
        return Change(self._wording(state, fixture, new), then=partial(self._save, actor, state, new))

    def _wording(self, state: SeasonState, old: Fixture, new: Fixture) -> Wording:
        if self.undo:
            return Wording(
                Text("Open this fixture again?"),
                Text("The fixture is open again"),
                [state.fixture_words(new)],
            )
        details = [state.fixture_words(new), Text("This changes no rating.")]
        if old.ruling is not None or old.annulled:
            details.insert(0, Text("Was: {game}", game=state.fixture_words(old)))
        return Wording(
            Text("Record this forfeit?"), Text("A forfeit in {season}", season=state.season.name), details
        )

    async def _save(self, actor: Actor, state: SeasonState, fixture: Fixture, store: Store) -> None:
        await store.seasons.save_fixtures(fixture)
        facts = {"season": fixture.season, "round": fixture.round, "undo": self.undo}
        player = state.side(self.loser or fixture.first)[0]
        await actor.log(store, Action.FORFEIT, league=state.league.id, player=player, after=facts)


async def forfeit(
    actor: Actor, player: str, round: int | None, both: bool, undo: bool, season: str | None
) -> Preview:
    actor.require_organiser()
    async with actor.read() as store:
        state = await season_state.named(actor, store, season, [Phase.RUNNING])
        entrant = await season_state.entrant_named(actor, store, state, player)
    theirs = [
        one
        for one in state.fixtures
        if entrant in (one.first, one.second) and one.second and round in (None, one.round)
    ]
    ruled = [one for one in theirs if one.ruling or one.annulled]
    found = (
        ruled
        if undo
        else [one for one in theirs if state.progress(one) is not Progress.SETTLED]
        or (theirs if round else [])
    )
    if not found:
        raise UserError("{name} has no such fixture. Check the `round`.", name=state.name(entrant))
    if len({one.round for one in found}) > 1:
        raise UserError("Say which `round`: {rounds}.", rounds=[one.round for one in found])
    return await previews.propose(actor, Forfeit(found[0].id, None if both else entrant, undo))


def _after_withdrawal(state: SeasonState, number: int) -> tuple[SeasonState, list[Fixture]]:
    """The season with the entrant withdrawn, and their open fixtures as that settles them."""
    after = replace(
        state, entrants=state.entrants | {number: replace(state.entrants[number], withdrawn=True)}
    )
    return after, [settled_by_withdrawal(after, fixture) for fixture in state.unsettled(number)]


async def save_withdrawal(actor: Actor, store: Store, state: SeasonState, number: int) -> None:
    if state.season.phase is Phase.ENTRY:
        await entry.drop(store, state, number)
    else:
        after, settled = _after_withdrawal(state, number)
        await store.seasons.save_entrants(after.entrants[number])
        await store.seasons.save_fixtures(*settled)
    await store.jobs.schedule(jobs.RedrawSignUp(state.season.id), actor.time)


def _withdrawal_lines(state: SeasonState, number: int) -> list[Text]:
    after, settled = _after_withdrawal(state, number)
    lines = [after.fixture_words(fixture) for fixture in settled]
    if state.season.phase is Phase.RUNNING:
        lines.append(Text("Games that were played stay, and a report that is confirmed later still counts."))
        lines.append(Text("Whoever has left ranks last in the table, and takes no place on the podium."))
        coming = state.season.round + 1
        lines += state.format_in(coming).withdrawal_lines(state.rules_in(coming))
    return lines


class Withdraw(Proposal, name="Withdraw"):
    season: int
    entrant: int | None = None
    """None stands for the actor's own entrant."""

    def check(self, actor: Actor) -> None:
        if self.entrant is not None:
            actor.require_organiser()

    async def prepare(self, actor: Actor, store: Store) -> Change:
        state = await season_state.load(store, self.season)
        season_state.require(state, Phase.ENTRY, Phase.RUNNING)
        number = self.entrant or entry.own_entrant(actor, state)
        if number not in state.entrants or state.entrants[number].withdrawn:
            raise UserError("That entrant has left already.")
        if self.entrant is not None and number != state.entrant_of(actor.user):
            await require_neutral(
                actor, store, state, *(one for f in state.unsettled(number) for one in (f.first, f.second))
            )
        name, season = state.name(number), state.season.name
        wording = Wording(
            Text("Withdraw {name} from {season}?", name=name, season=season),
            Text("{name} has left {season}", name=name, season=season),
            _withdrawal_lines(state, number),
        )
        return Change(wording, then=partial(self._save, actor, state, number))

    async def _save(self, actor: Actor, state: SeasonState, number: int, store: Store) -> None:
        await save_withdrawal(actor, store, state, number)
        player, facts = state.side(number)[0], {"season": self.season}
        await actor.log(store, Action.LEAVE, league=state.league.id, player=player, after=facts)


async def withdraw(actor: Actor, player: str, season: str | None) -> Preview:
    actor.require_organiser()
    async with actor.read() as store:
        state = await season_state.named(actor, store, season, [Phase.ENTRY, Phase.RUNNING])
        entrant = await season_state.entrant_named(actor, store, state, player)
    return await previews.propose(actor, Withdraw(state.season.id, entrant))


async def leave_all(actor: Actor, store: Store, player: int) -> None:
    """Withdraw a player from every season that isn't closed."""
    for season in await store.seasons.all():
        if season.phase is not Phase.CLOSED:
            state = await season_state.load(store, season)
            for entrant in (one for one in state.entrants if player in state.side(one)):
                await save_withdrawal(actor, store, state, entrant)
