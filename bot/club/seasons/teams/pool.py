"""Joining a season on boards without a team, and leaving its pool again."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.club.core import lookup, member_names, recognition
from bot.club.core.actor import Actor
from bot.club.core.participants import Enrolment, Participant
from bot.club.core.previews import Change, Proposal, Wording
from bot.club.games import filing
from bot.club.seasons import entry
from bot.club.seasons.teams import commitments, line_ups, squads, vacancies
from bot.club.views import season_lookup, season_state
from bot.club.views.season_state import SeasonState
from bot.locales import Text
from bot.model.errors import UserError
from bot.model.log import Action
from bot.model.player import Player, name_key
from bot.model.seasons.season import Attendance, Fixture, Offer, Phase, Season
from bot.store import Store

MAX_POOL = 400


def own(state: SeasonState, user: int | None) -> Player | None:
    """The Discord user's player, if that is in the pool."""
    return next((one for one in state.roll.pool if user is not None and one.user == user), None)


async def _add(
    actor: Actor, store: Store, state: SeasonState, people: Sequence[Participant], offer: Offer
) -> tuple[int, ...]:
    """Whoever is in the pool already keeps their place in the order of joining."""
    season = state.season
    enrolment = Enrolment(store)
    sides = [side for person in people for side in await enrolment.sides(((person,),))]
    players = tuple(dict.fromkeys(player for (player,) in sides))
    filing.check_players(actor, enrolment.players)
    await enrolment.save(store, actor)
    squads.require_free(state, players, None)
    if len({*players, *(one.id for one in state.roll.pool)}) > MAX_POOL:
        raise UserError("{season} is full. An organiser can open another season.", season=season.name)
    for record in map(state.roll.attendance_of, players):
        joined = record.joined if record.offer else await store.next_id("entrants")
        await store.seasons.save_attendance(replace(record, offer=offer, joined=joined))
    await vacancies.review(actor, store, season.id)
    await store.followers.touch(actor.time, season.league)
    return players


async def join(actor: Actor, season: int, offer: Offer) -> SeasonState:
    """The actor waits for the draft, or joins the substitutes. After the start, only the second is possible."""
    assert actor.person is not None
    async with actor.write() as store:
        state = await season_state.load(store, season)
        season_state.require(state, Phase.ENTRY, Phase.RUNNING)
        name, running = state.season.name, state.season.phase is Phase.RUNNING
        if state.season.rules.boards == 1:
            raise UserError("{season} isn't played on boards, so it has no substitutes.", season=name)
        if running and offer is Offer.ANY_TEAM:
            raise UserError("{season} has started. You can still join as a substitute.", season=name)
        known = own(state, actor.user)
        if known and (running or state.roll.attendance_of(known.id).offer is offer):
            raise UserError("You are in {season} already.", season=name)
        players = await _add(actor, store, state, [actor.person], offer)
        if known is None:
            entry.require_within_limits(state, await entry.rating_of(store, state.league, players))
        return await season_state.load(store, season)


async def takes_players(actor: Actor, season: str | None) -> bool:
    """Whether the season that an organiser names is played on boards."""
    actor.require_organiser()
    async with actor.read() as store:
        state = await season_lookup.named(actor, store, season, (Phase.ENTRY, Phase.RUNNING))
    return state.season.rules.boards > 1


@member_names.searching
async def enter(
    actor: Actor, players: str, division: int | None, new: bool, season: str | None
) -> tuple[SeasonState, list[str]]:
    """An organiser enters players without a team, whatever their ratings. Returns the season and their names."""
    actor.require_organiser()
    async with actor.write() as store:
        state = await season_lookup.named(actor, store, season, (Phase.ENTRY, Phase.RUNNING))
        season_state.require(state, Phase.ENTRY, Phase.RUNNING)
        if division is not None:
            raise UserError("Only a team has a division. Give `team` too, or leave `division` out.")
        people = await entry.people_named(actor, store, players, new)
        added = await _add(actor, store, state, people, Offer.ANY_TEAM)
        await actor.log(store, Action.ENTER, league=state.league.id, after={"season": state.season.id})
        state = await season_state.load(store, state.season)
        return state, [one.name for one in state.roll.pool if one.id in added]


def _given_up(state: SeasonState, player: int, now: int) -> list[Fixture]:
    """A substitute's open boards, with their seat empty."""
    return [
        line_ups.with_player(board, team, None)
        for board, team in vacancies.seats_of(state, player)
        if line_ups.can_change(state, board, now)
    ]


async def remove(actor: Actor, store: Store, state: SeasonState, player: int) -> None:
    """Take a player out of the pool, and off the boards that they haven't played."""
    records = (one for one in state.attendance if state.players[one.player].id == player)
    await store.seasons.save_attendance(*(replace(one, offer=None) for one in records))
    await line_ups.save(actor, store, state, _given_up(state, player, actor.time))
    await store.followers.touch(actor.time, state.league.id)


class LeavePool(Proposal, name="LeavePool"):
    season: int
    player: int | None = None
    """None stands for the actor."""

    def check(self, actor: Actor) -> None:
        if self.player is not None:
            actor.require_organiser()

    async def prepare(self, actor: Actor, store: Store) -> Change:
        state = await season_state.load(store, self.season)
        season_state.require(state, Phase.ENTRY, Phase.RUNNING)
        named = next((one for one in state.roll.pool if one.id == self.player), None)
        player = named if self.player else own(state, actor.user)
        if player is None:
            raise UserError("That entrant has left already. There is nothing more to do.")
        trial = None if self.player else await recognition.on_trial(store, actor.user)
        if trial and state.roll.attendance_of(player.id).joined <= trial.last_entrant:
            raise UserError(
                "That entry was made before you came, so an organiser has to take it out with `/season withdraw`."
            )
        if self.player is None:
            await commitments.require_free(store, state, player.id, actor.time)
        facts = {"name": player.name, "season": state.season.name}
        details = [
            Text("{round}: board {n} needs another player.", round=state.words.tie_name(one), n=one.board)
            for one in _given_up(state, player.id, actor.time)
        ]
        wording = Wording(
            Text("Withdraw {name} from {season}?", **facts),
            Text("{name} has left {season}", **facts),
            details,
            public=False,
        )
        return Change(wording, then=partial(self._save, actor, state, player.id))

    async def _save(self, actor: Actor, state: SeasonState, player: int, store: Store) -> None:
        await remove(actor, store, state, player)
        if self.player or state.season.phase is Phase.RUNNING:
            facts = {"season": self.season}
            await actor.log(store, Action.LEAVE, league=state.league.id, player=player, after=facts)


async def leaving(actor: Actor, store: Store, state: SeasonState, name: str) -> LeavePool | None:
    """The proposal to withdraw whom an organiser names, if that is a player of the pool."""
    if not state.roll.pool or name_key(name) in map(name_key, state.names.values()):
        return None
    player = await lookup.player(actor, store, name)
    return (
        LeavePool(state.season.id, player.id) if any(one.id == player.id for one in state.roll.pool) else None
    )


async def carry_over(store: Store, previous: SeasonState, season: Season) -> None:
    """Enter the pool in the next season, ahead of all who join later."""
    for player in previous.roll.pool:
        offer = previous.roll.attendance_of(player.id).offer
        await store.seasons.save_attendance(
            Attendance(season.id, player.id, offer, await store.next_id("entrants"))
        )
