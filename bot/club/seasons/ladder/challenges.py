"""Making a challenge on a ladder, accepting it, and giving it up. From then on it is a fixture like any other."""

from functools import partial

from bot.club.core import lookup
from bot.club.core.actor import Actor
from bot.club.core.previews import Change, Proposal, Wording
from bot.club.games.fixture_matching import Match
from bot.club.seasons import entry, rounds, rulings
from bot.club.seasons.fixtures import open_to
from bot.club.seasons.ladder import steps
from bot.club.views import season_lookup, season_state
from bot.club.views.season_state import SeasonState
from bot.locales import Joined, Moment, Plural, Text
from bot.model.errors import NotAllowed, UserError
from bot.model.log import Action
from bot.model.seasons.conduct import Conduct
from bot.model.seasons.season import Fixture, Phase
from bot.seasons.formats.registry import format_of
from bot.seasons.ladder import Ladder
from bot.store import Store


def refusal(state: SeasonState, ladder: Ladder, challenger: int, defender: int) -> Text | None:
    """Why the one can't challenge the other just now."""
    if challenger == defender:
        return Text("Nobody can challenge themselves.")
    for one in (challenger, defender):
        if one not in ladder.order:
            return Text("{name} is no longer on this ladder.", name=state.name(one))
        if steps.is_barred(state, one):
            return Text("{name} can't play just now.", name=state.name(one))
    if defender not in ladder.within_reach(challenger):
        return Plural(
            "{other} is in place {theirs}, and {name} in place {place}. A challenge reaches {n} place up.",
            "{other} is in place {theirs}, and {name} in place {place}. A challenge reaches {n} places up.",
            state.season.rules.reach or 0,
            name=state.name(challenger),
            place=ladder.place(challenger),
            other=state.name(defender),
            theirs=ladder.place(defender),
        )
    if busy := next(filter(ladder.is_busy, (challenger, defender)), None):
        return Text("{name} has an open challenge, which comes first.", name=state.name(busy))
    if when := ladder.rematch_from(challenger, defender):
        names = {"name": state.name(challenger), "other": state.name(defender)}
        return Text("{name} can challenge {other} again from {when}.", when=Moment(when), **names)
    return None


def targets(state: SeasonState, ladder: Ladder, entrant: int) -> list[int]:
    return [one for one in ladder.within_reach(entrant) if not refusal(state, ladder, entrant, one)]


async def _running(store: Store, season: int) -> SeasonState:
    state = await season_state.load(store, season)
    season_state.require(state, Phase.RUNNING)
    if not state.is_ladder:
        raise UserError("{season} is no ladder. `/fixtures` shows your games.", season=state.season.name)
    return state


async def _make(actor: Actor, store: Store, state: SeasonState, challenger: int, defender: int) -> Match:
    lookup.require_open(state.league)
    state = await steps.keep_up(actor, store, state)
    if why := refusal(state, steps.ladder_of(state, actor.time), challenger, defender):
        raise UserError(Joined(" ", why, Text("`/fixtures` shows whom you can challenge.")))
    fixture = Fixture(
        await store.next_id("fixtures"),
        state.season.id,
        division=1,
        round=len(state.fixtures) + 1,
        board=1,
        first=challenger,
        second=defender,
        deadline=rounds.days_later(actor, state, actor.time),
        published=actor.time,
        # The challenge is the challenger's offer to play, so silence counts against the defender.
        conduct=Conduct(tried=(challenger,), first_proposed=actor.time),
    )
    await store.seasons.save_fixtures(fixture)
    await rounds.watch_deadline(actor, store, fixture.season, fixture.deadline)
    return Match(await steps.record(actor, store, await season_state.load(store, state.season)), fixture)


async def challenge(actor: Actor, season: int, defender: int) -> Match:
    async with actor.write() as store:
        state = await _running(store, season)
        me = entry.own_entrant(actor, state)
        if defender not in state.entrants:
            raise UserError("That entrant has left already. There is nothing more to do.")
        return await _make(actor, store, state, me, defender)


async def enter(actor: Actor, season: int, challenger: str, defender: str) -> Match:
    """An organiser enters a challenge, such as one between players who aren't on Discord."""
    actor.require_organiser()
    async with actor.write() as store:
        state = await _running(store, season)
        one, other = [
            await season_lookup.entrant_named(actor, store, state, name) for name in (challenger, defender)
        ]
        return await _make(actor, store, state, one, other)


async def shared(actor: Actor, user: int, league: str | None) -> list[tuple[SeasonState, int, int]]:
    """The running ladders that the actor and another member are both on, each with their two entrants.

    If a league is named, or the channel has one, only its ladders count.
    """
    async with actor.read() as store:
        named = await lookup.open_league(actor, store, league) if league else None
        usual = (await store.leagues.channels()).get(actor.channel or 0)
        running = await store.seasons.running(named.id if named else usual)
        states = [await season_state.load(store, one) for one in running if format_of(one.rules).by_challenge]
    return [
        (state, me, other)
        for state in states
        if (me := state.entrant_of(actor.user)) and (other := state.entrant_of(user)) and me != other
        if not state.entrants[me].withdrawn and not state.entrants[other].withdrawn
    ]


async def _own(
    actor: Actor, store: Store, number: int, as_challenger: bool
) -> tuple[SeasonState, Fixture, int]:
    state, fixture, me = await open_to(actor, store, number)
    side = fixture.first if as_challenger else fixture.opponent_of(fixture.first)
    if me != side or not state.is_ladder:
        raise NotAllowed("This button is for {name}.", name=state.name(side))
    return state, fixture, me


async def accept(actor: Actor, number: int) -> Match:
    async with actor.write() as store:
        state, fixture, me = await _own(actor, store, number, as_challenger=False)
        fixture = fixture.noting(tried=tuple(dict.fromkeys((*fixture.conduct.tried, me))))
        await store.seasons.save_fixtures(fixture)
        await store.followers.touch(actor.time, state.league.id)
    return Match(state.with_fixtures(fixture), fixture)


class GiveUp(Proposal, name="GiveUpChallenge"):
    """The defender declines a challenge, or the challenger takes it back. Either is a forfeit."""

    fixture: int
    as_challenger: bool

    def check(self, actor: Actor) -> None:
        """Only that side of the challenge may, which `prepare` checks."""

    async def prepare(self, actor: Actor, store: Store) -> Change:
        state, fixture, me = await _own(actor, store, self.fixture, self.as_challenger)
        other, ladder = fixture.opponent_of(me), steps.ladder_of(state, actor.time)
        names = {"name": state.name(me), "other": state.name(other)}
        if self.as_challenger:
            question, done = Text("Take your challenge back?"), Text("The challenge is taken back")
        else:
            question, done = Text("Decline the challenge?"), Text("The challenge is declined")
        details = [
            Text("{other} wins by forfeit against {name}.", **names),
            Text("{other} takes place {place}.", other=names["other"], place=ladder.place(me))
            if ladder.place(me) < ladder.place(other)
            else Text("The places stay as they are."),
        ]
        return Change(Wording(question, done, details), then=partial(_forfeit, actor, state, fixture, me))


async def _forfeit(actor: Actor, state: SeasonState, fixture: Fixture, loser: int, store: Store) -> None:
    await store.seasons.save_fixtures(rulings.forfeited(fixture, loser))
    await steps.record(actor, store, await season_state.load(store, state.season))
    facts = {"season": fixture.season, "round": fixture.round}
    await actor.log(store, Action.FORFEIT, league=state.league.id, player=state.side(loser)[0], after=facts)
