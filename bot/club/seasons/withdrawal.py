"""An entrant leaves a season, or a player their squad."""

from dataclasses import replace
from functools import partial

from bot.club.core import previews
from bot.club.core.actor import Actor
from bot.club.core.previews import Change, Preview, Proposal, Wording
from bot.club.seasons import entry
from bot.club.seasons.ladder import steps
from bot.club.seasons.rounds import settled_by_withdrawal
from bot.club.seasons.rulings import is_ruled, require_neutral, squad_member
from bot.club.seasons.teams import commitments, line_ups, pool, squads
from bot.club.views import season_lookup, season_state
from bot.club.views.season_state import SeasonState
from bot.locales import Text
from bot.model.errors import UserError
from bot.model.log import Action
from bot.model.seasons.season import Fixture, Phase
from bot.store import Store


def _after_withdrawal(state: SeasonState, number: int) -> tuple[SeasonState, list[Fixture]]:
    """The season with the entrant withdrawn, and their open fixtures as that settles them."""
    after = replace(
        state, entrants=state.entrants | {number: replace(state.entrants[number], withdrawn=True)}
    )
    fixtures = state.unsettled(number)
    # An empty seat decides nothing in a match that is given up.
    matches = {board.match for board in fixtures if board.match}
    fixtures += [
        one
        for one in state.fixtures
        if one.match in matches and None in (one.players or ()) and one not in fixtures and not is_ruled(one)
    ]
    settled = [settled_by_withdrawal(after, fixture) for fixture in fixtures]
    return after.with_fixtures(*settled), settled


async def save_withdrawal(actor: Actor, store: Store, state: SeasonState, number: int) -> None:
    if state.season.phase is Phase.ENTRY:
        await entry.drop(store, state, number)
    else:
        after, settled = _after_withdrawal(state, number)
        await store.seasons.save_entrants(after.entrants[number])
        await store.seasons.save_fixtures(*settled)
        await steps.record(actor, store, after)


def _withdrawal_lines(state: SeasonState, number: int) -> list[Text]:
    after, settled = _after_withdrawal(state, number)
    lines = [after.words.fixture(fixture) for fixture in dict.fromkeys(map(after.match_of, settled))]
    if state.season.phase is Phase.RUNNING:
        lines.append(Text("Games that were played stay, and a report that is confirmed later still counts."))
        lines.append(state.format.leaving_rule)
        coming = state.season.round + 1
        lines += state.format_in(coming).withdrawal_lines(state.rules_in(coming))
    return lines


class Withdraw(Proposal, name="Withdraw"):
    season: int
    entrant: int | None = None
    """None stands for the actor's own entrant."""
    player: int | None = None
    """Only this player leaves the entrant's squad. A member who leaves a squad always leaves it alone."""

    def check(self, actor: Actor) -> None:
        if self.entrant is not None:
            actor.require_organiser()

    async def prepare(self, actor: Actor, store: Store) -> Change:
        state = await season_state.load(store, self.season)
        season_state.require(state, Phase.ENTRY, Phase.RUNNING)
        number = self.entrant or await entry.entrant_to_leave(actor, store, state)
        if number not in state.entrants or state.entrants[number].withdrawn:
            if self.entrant is None:
                raise UserError("You have left {season} already.", season=state.season.name)
            raise UserError("That entrant has left already. There is nothing more to do.")
        if self.entrant is not None and number != state.entrant_of(actor.user):
            await require_neutral(
                actor, store, state, *(one for f in state.unsettled(number) for one in (f.first, f.second))
            )
        player = self.player if self.entrant else entry.own_player(actor, state, number)
        if player is not None and player not in state.side(number):
            raise UserError("That entrant has left already. There is nothing more to do.")
        if player is not None and (change := squads.without(state, number, player, actor.time)):
            if self.entrant is None:
                await commitments.require_free(store, state, player, actor.time)
            return self._from_squad(actor, change)
        name, season = state.name(number), state.season.name
        wording = Wording(
            Text("Withdraw {name} from {season}?", name=name, season=season),
            Text("{name} has left {season}", name=name, season=season),
            _withdrawal_lines(state, number),
        )
        return Change(wording, then=partial(self._save, actor, state, number))

    def _from_squad(self, actor: Actor, change: squads.SquadChange) -> Change:
        (player,), state = change.leavers, change.before

        async def save(store: Store) -> None:
            await change.save(actor, store)
            await actor.log(
                store, Action.LEAVE, league=state.league.id, player=player.id, after={"season": self.season}
            )

        names = {"name": player.name, "team": state.name(change.team)}
        wording = Wording(
            Text("Take {name} out of the squad of {team}?", **names),
            Text("{name} has left the squad of {team}", **names),
            change.lines[1:],
        )
        whole = (Text("Withdraw the whole team"), replace(self, player=None))
        return Change(wording, then=save, offers=[whole] if self.entrant else [])

    async def _save(self, actor: Actor, state: SeasonState, number: int, store: Store) -> None:
        await save_withdrawal(actor, store, state, number)
        player, facts = state.side(number)[0], {"season": self.season}
        await actor.log(store, Action.LEAVE, league=state.league.id, player=player, after=facts)


async def withdraw(actor: Actor, player: str, season: str | None) -> Preview:
    actor.require_organiser()
    async with actor.read() as store:
        state = await season_lookup.named(actor, store, season, [Phase.ENTRY, Phase.RUNNING])
        proposal: Proposal | None = await pool.leaving(actor, store, state, player)
        if proposal is None:
            entrant = await season_lookup.entrant_named(actor, store, state, player)
            proposal = Withdraw(state.season.id, entrant, await squad_member(actor, store, state, player))
    return await previews.propose(actor, proposal)


async def leave_all(actor: Actor, store: Store, player: int) -> None:
    """Withdraw a player from every season that isn't closed. A squad plays on without them."""
    for season in await store.seasons.unclosed():
        state = await season_state.load(store, season)
        for entrant in [one for one in state.entrants if player in state.side(one)]:
            if change := squads.without(state, entrant, player, actor.time):
                await change.save(actor, store)
            else:
                await save_withdrawal(actor, store, state, entrant)
            state = await season_state.load(store, season.id)
        # They may have been a substitute.
        await line_ups.refill(actor, store, season.id)
