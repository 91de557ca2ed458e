"""Entering a season, and leaving it before the start."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from bot.club.core import member_names, recognition, typed_names
from bot.club.core.actor import Actor
from bot.club.core.participants import Enrolment, NameBook, Participant, Stranger
from bot.club.games import filing
from bot.club.seasons import rounds, tables
from bot.club.seasons.ladder import steps
from bot.club.seasons.teams import squads
from bot.club.views import season_lookup, season_memory, season_state
from bot.club.views.profiles import states_of
from bot.club.views.season_state import SeasonState
from bot.locales import Text
from bot.model.choices import Choice, Unclear
from bot.model.errors import UserError
from bot.model.league import League
from bot.model.log import Action
from bot.model.player import Player, checked_name, name_key
from bot.model.seasons.season import Entrant, Phase, Place, Season
from bot.ratings.system import shown
from bot.store import Store

MAX_ENTRANTS = 400


class Admission(Enum):
    """What entering a player or a team did."""

    ENTERED = auto()
    MOVED = auto()
    """They were in already, and changed their division."""
    RETURNED = auto()
    """They had withdrawn."""
    CHANGED = auto()
    """The team was in already, and got another squad or name."""
    KNOWN = auto()
    """They were in already, so nothing changed."""


class Entered(NamedTuple):
    entrant: int
    admission: Admission
    lines: Sequence[Text] = ()
    """What changing a squad did."""


async def rating_of(store: Store, league: League, side: Sequence[int]) -> float:
    _, found = await states_of(store, league, side)
    return sum(state.rating for state in found.values()) / len(found)


def most_entrants(state: SeasonState) -> int:
    limit = state.format_in(1).division_limit
    return min(limit * state.season.rules.divisions if limit else MAX_ENTRANTS, MAX_ENTRANTS)


def require_within_limits(state: SeasonState, rating: float) -> None:
    rules = state.season.rules
    if not (rules.min_rating or -1e9) <= shown(rating) <= (rules.max_rating or 1e9):
        raise UserError(
            "A rating of {rating} is outside the limits of {season}. An organiser can make an exception.",
            rating=shown(rating),
            season=state.season.name,
        )


def require_open_to_members(state: SeasonState) -> None:
    if state.season.phase is Phase.RUNNING and state.format.always_open:
        return
    if state.season.phase is Phase.RUNNING:
        raise UserError(
            "{season} has started. Ask an organiser about a late entry.", season=state.season.name
        )
    season_state.require(state, Phase.ENTRY)


async def _enter(
    actor: Actor,
    store: Store,
    state: SeasonState,
    people: Sequence[Participant],
    team: str | None,
    division: int | None,
    own: bool,
    keep: bool | None = False,
) -> Entered:
    """Enter one player or team. `own` says that a member enters themselves, so the rating limits apply.

    `keep` says whether a squad keeps its players who aren't named. If it is None, that is asked.
    """
    season, rules = state.season, state.season.rules
    if rules.boards > 1:
        squads.require_size(len(people))
    elif len(people) != rules.team_size:
        raise UserError(
            "A team in {season} has {size} players. Name exactly that many.",
            season=season.name,
            size=rules.team_size,
        )
    enrolment = Enrolment(store)
    (side,) = await enrolment.sides((tuple(people),))
    known = squads.meant(state, side, team, own) if rules.boards > 1 else _same_side(state, side, enrolment)
    if known and own and rules.boards > 1:
        # Changing a squad can take its players out.
        await entrant_to_leave(actor, store, state)
    staying = state.side(known.id) if known and rules.boards > 1 else ()
    filing.check_players(actor, {p: one for p, one in enrolment.players.items() if p not in staying})
    await enrolment.save(store, actor)
    if division is not None:
        tables.require_division(state, division)
    if known and rules.boards == 1:
        again, admission = _entered_again(state, known, division)
        await store.seasons.save_entrants(again)
        return Entered(known.id, admission)
    if rules.boards > 1:
        squads.require_free(state, side, known.id if known else None)
    if not known and len(state.entrants) >= most_entrants(state):
        raise UserError("{season} is full. An organiser can open another season.", season=season.name)
    rating = await rating_of(store, state.league, side[: max(rules.boards, rules.team_size)])
    if own:
        require_within_limits(state, rating)
    team = _team_name(state, team, known)
    if known:
        again, admission = _entered_again(state, replace(known, name=team), division)
        return await _change_squad(actor, store, state, again, admission, side, enrolment.players, keep)
    kept = next((place.division for place in season.kept_places if state.holds(place, side)), 0)
    entrant = Entrant(season.id, await store.next_id("entrants"), side, team, division or kept, rating=rating)
    if season.phase is Phase.RUNNING:
        entrant = _late_entrant(state, entrant)
    await store.seasons.save_entrants(entrant)
    return Entered(entrant.id, Admission.ENTERED)


def _same_side(state: SeasonState, side: Sequence[int], enrolment: Enrolment) -> Entrant | None:
    """The player or fixed team that is in already. Nobody can be in two."""
    entered = {player: entrant for entrant in state.entrants for player in state.side(entrant)}
    twice = next((player for player in side if player in entered), None)
    if twice is None:
        return None
    if set(side) != set(state.side(entered[twice])):
        raise UserError(
            "{name} is in {season} already, with the team {team}.",
            name=enrolment.names[twice],
            season=state.season.name,
            team=state.name(entered[twice]),
        )
    return state.entrants[entered[twice]]


def _team_name(state: SeasonState, typed: str | None, known: Entrant | None) -> str | None:
    rules = state.season.rules
    if known and (not typed or name_key(typed) == name_key(state.name(known.id))):
        return known.name
    if not typed and rules.boards > 1:
        raise UserError("A squad needs a name, since its players can change. Give the team one.")
    team = checked_name(typed) if typed and rules.for_teams else None
    if team and name_key(team) in map(name_key, state.names.values()):
        raise UserError("There is a team called “{name}” already. Choose another name.", name=team)
    return team


async def _change_squad(
    actor: Actor,
    store: Store,
    state: SeasonState,
    team: Entrant,
    admission: Admission,
    side: tuple[int, ...],
    players: dict[int, Player],
    keep: bool | None,
) -> Entered:
    if keep:
        side = tuple(dict.fromkeys((*state.side(team.id), *side)))
        squads.require_size(len(side))
        squads.require_free(state, side, team.id)
    change = squads.changed(state, team, side, actor.time, players)
    if keep is None and change.leavers:
        raise squads.question(change)
    await change.save(actor, store)
    if admission is Admission.KNOWN and change.after.entrants != state.entrants:
        admission = Admission.CHANGED
    return Entered(team.id, admission, () if admission is Admission.KNOWN else change.lines)


def _entered_again(state: SeasonState, known: Entrant, division: int | None) -> tuple[Entrant, Admission]:
    """Entering someone again undoes their withdrawal or, before the start, changes their division."""
    if division is not None and division != known.division:
        if state.season.phase is not Phase.ENTRY:
            raise UserError(
                "{season} has started, so {name} can't change division.",
                season=state.season.name,
                name=state.name(known.id),
            )
        return replace(known, division=division), Admission.MOVED
    if not known.withdrawn:
        return known, Admission.KNOWN
    if refusal := state.late_entry_refusal:
        raise UserError(refusal)
    return replace(known, withdrawn=False), Admission.RETURNED


def _late_entrant(state: SeasonState, entrant: Entrant) -> Entrant:
    """The entrant as the last seed from the next round on, by default in the lowest division or smallest group."""
    if refusal := state.late_entry_refusal:
        raise UserError(refusal)
    if state.is_ladder:
        return replace(entrant, division=1, seed=len(state.entrants) + 1)
    sizes = {number: len(state.division(number).entrants) for number in state.divisions}
    smallest = min(sizes, key=lambda number: sizes[number])
    division = entrant.division or (smallest if state.season.rules.equal_groups else max(sizes))
    if division not in rounds.rounds_left(state):
        raise UserError(
            "{season} has no round left to play. Enter them in the next season.", season=state.season.name
        )
    return replace(entrant, division=division, seed=sizes[division] + 1, first_round=state.season.round + 1)


async def _changed(actor: Actor, store: Store, season: Season) -> SeasonState:
    """Have the live messages redrawn, and load the season again."""
    await store.followers.touch(actor.time, season.league)
    return await steps.record(actor, store, await season_state.load(store, season.id))


async def show(actor: Actor, season: int) -> SeasonState:
    return await season_memory.load(actor, season)


async def unclosed(actor: Actor) -> list[SeasonState]:
    async with actor.read() as store:
        return [await season_state.load(store, season) for season in await store.seasons.unclosed()]


async def join(
    actor: Actor, season: int, mates: Sequence[Participant] = (), team: str | None = None
) -> SeasonState:
    assert actor.person is not None
    async with actor.write() as store:
        state = await season_state.load(store, season)
        require_open_to_members(state)
        people = [actor.person, *(mate for mate in mates if mate != actor.person)]
        entered = await _enter(actor, store, state, people, team, None, own=True)
        if entered.admission is Admission.KNOWN:
            raise UserError("You are in {season} already.", season=state.season.name)
        return await _changed(actor, store, state.season)


async def people_named(actor: Actor, store: Store, players: str, new: bool) -> Sequence[Participant]:
    """Whom an organiser's list means. Unknown names are asked about, unless they are said to be `new`."""
    people = NameBook(actor, await store.players.keys()).listed(players)
    if new:
        return await typed_names.without_asking(actor, store, people)
    people = await typed_names.in_option(actor, store, players, people, guests=True)
    if strangers := [one.name for one in people if isinstance(one, Stranger)]:
        raise Unclear(
            Text("I don't know {names}. If they are on Discord, @mention them instead.", names=strangers),
            [Choice(Text("Add as new players"), True)],
            option="new",
        )
    return people


@member_names.searching
async def enter(
    actor: Actor,
    players: str,
    team: str | None,
    division: int | None,
    new: bool,
    season: str | None,
    keep: bool | None = None,
) -> tuple[SeasonState, dict[int, Admission], list[Text]]:
    """An organiser enters several players, or one team. The rating limits don't apply to that.

    Returns the season, what happened to each entrant who was named, and a squad in words.
    """
    actor.require_organiser()
    async with actor.write() as store:
        state = await season_lookup.named(actor, store, season, (Phase.ENTRY, Phase.RUNNING))
        season_state.require(state, Phase.ENTRY, Phase.RUNNING)
        people = await people_named(actor, store, players, new)
        admissions: dict[int, Admission] = {}
        lines: list[Text] = []
        for side in [people] if state.season.rules.for_teams else [[one] for one in people]:
            entered = await _enter(actor, store, state, side, team, division, own=False, keep=keep)
            admissions.setdefault(entered.entrant, entered.admission)
            state = await season_state.load(store, state.season)
            if state.season.rules.boards > 1:
                lines += entered.lines or squads.squad_lines(state, entered.entrant)
        if set(admissions.values()) - {Admission.KNOWN}:
            await actor.log(store, Action.ENTER, league=state.league.id, after={"season": state.season.id})
        return await _changed(actor, store, state.season), admissions, lines


async def leave(actor: Actor, season: int) -> SeasonState:
    """The actor leaves before the start. After the start, leaving is a withdrawal."""
    async with actor.write() as store:
        state = await season_state.load(store, season)
        season_state.require(state, Phase.ENTRY)
        entrant = await entrant_to_leave(actor, store, state)
        if change := squads.without(state, entrant, own_player(actor, state, entrant), actor.time):
            await change.save(actor, store)
        else:
            await drop(store, state, entrant)
        return await _changed(actor, store, state.season)


async def drop(store: Store, state: SeasonState, entrant: int) -> None:
    """Take an entrant out before the start. A division that they earned or were given waits for them."""
    side, division = state.side(entrant), state.entrants[entrant].division
    places = [place for place in state.season.kept_places if not state.holds(place, side)]
    # In a season that is on hold, the division is filled in later.
    places += [Place(side, division)] if division or state.season.on_hold else []
    await store.seasons.drop_entrant(entrant)
    await store.seasons.save(replace(state.season, kept_places=tuple(places)))


def own_entrant(actor: Actor, state: SeasonState) -> int:
    entrant = state.entrant_of(actor.user)
    if entrant is None:
        raise UserError(
            "You aren't in {season}. `/fixtures` shows what you play in.", season=state.season.name
        )
    return entrant


def own_player(actor: Actor, state: SeasonState, entrant: int) -> int:
    return next(player.id for player in state.members([entrant]) if player.user == actor.user)


async def entrant_to_leave(actor: Actor, store: Store, state: SeasonState) -> int:
    """The actor's entrant. Taking a link back wouldn't undo leaving, so one on trial can't give up the player's place."""
    entrant, trial = own_entrant(actor, state), await recognition.on_trial(store, actor.user)
    if trial and entrant <= trial.last_entrant:
        raise UserError(
            "That entry was made before you came, so an organiser has to take it out with `/season withdraw`."
        )
    return entrant


async def card_shown(actor: Actor, season: int, channel: int, message: int) -> None:
    """Remember where the sign-up card was posted, since the season's other posts follow it there."""
    async with actor.write() as store:
        if (found := await store.seasons.get(season)) and found.channel != channel:
            await store.seasons.save(replace(found, channel=channel))
