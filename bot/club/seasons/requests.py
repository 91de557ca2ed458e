"""What players ask the organisers for: a postponement, a forfeit win or a bye. A request keeps its outcome."""

from dataclasses import replace

from bot.club.core.actor import Actor
from bot.club.games import limits
from bot.club.seasons import entry, rounds, rulings
from bot.club.seasons.fixtures import open_to
from bot.club.seasons.lapses import conclude
from bot.club.views import season_lookup, season_state
from bot.club.views.season_state import Progress, SeasonState
from bot.locales import Joined, Moment, Text
from bot.model.errors import NotAllowed, UserError
from bot.model.log import Action
from bot.model.player import Player
from bot.model.seasons.conduct import Cause, Conduct
from bot.model.seasons.season import Fixture, Outcome, Phase, Request, Wish
from bot.model.stored import jobs
from bot.store import Store

_OUTCOMES = {
    Outcome.GRANTED: Text("Granted."),
    Outcome.REFUSED: Text("Refused."),
    Outcome.TAKEN_BACK: Text("This request was taken back."),
    Outcome.FIXTURE_SETTLED: Text("This request has lapsed, because the fixture was settled."),
    Outcome.PAIRING_CHANGED: Text("This request has lapsed, because the pairing was changed."),
    Outcome.ROUND_PUBLISHED: Text(
        "This request has lapsed, because the round was published without the bye."
    ),
    Outcome.TIME_PROPOSED: Text("This claim has lapsed, because the game is being arranged again."),
    Outcome.ENTRANT_LEFT: Text("This request has lapsed, because the entrant left the season."),
    Outcome.SEASON_CLOSED: Text("This request has lapsed, because the season was closed."),
}


def players_of(state: SeasonState, request: Request, entrant: int | None) -> list[Player]:
    """Whom the request concerns on one entrant's side: on a board its player alone."""
    fixture = fixture_of(state, request)
    if fixture is None or entrant is None or entrant not in (fixture.first, fixture.second):
        return state.members([entrant])
    return state.playing(fixture, entrant)


def _own(state: SeasonState, requests: list[Request], user: int | None) -> list[Request]:
    return [one for one in requests if user and user in (p.user for p in players_of(state, one, one.entrant))]


async def _ask(
    actor: Actor, store: Store, state: SeasonState, me: int, wish: Wish, fixture: Fixture | None
) -> tuple[SeasonState, Request]:
    """Store a request, and have the organisers alerted."""
    round, number = (fixture.round, fixture.id) if fixture else (state.season.round + 1, None)
    earlier = _own(state, await store.seasons.requests(state.season.id), actor.user)
    if any((one.wish, one.round, one.fixture) == (wish, round, number) for one in earlier):
        raise UserError(
            "You have asked for this already. An organiser will decide, or you can take it back in `/fixtures`."
        )
    if not actor.organiser and sum(is_current(state, one) for one in earlier) >= limits.OPEN_REQUESTS:
        raise UserError(
            "You have {limit} open requests in this season, which is the limit. Wait until an organiser has "
            "decided one, or take one back in `/fixtures`.",
            limit=limits.OPEN_REQUESTS,
        )
    opponent = fixture.opponent_of(me) if fixture else None
    request = Request(await store.next_id("requests"), state.season.id, me, wish, round, number, opponent)
    await store.seasons.save_request(request)
    await store.jobs.schedule(jobs.AlertAboutRequest(request.id), actor.time)
    return state, request


async def ask(
    actor: Actor, number: int, wish: Wish, deadline: int | None = None
) -> tuple[SeasonState, Request]:
    """Ask for a postponement or a forfeit win. `deadline` is the one that the player was shown."""
    async with actor.write() as store:
        state, fixture, me = await open_to(actor, store, number)
        if deadline not in (None, fixture.deadline):
            raise UserError(
                "The deadline has moved to {when} since. If that isn't enough, ask again from `/fixtures`.",
                when=Moment(fixture.deadline),
            )
        return await _ask(actor, store, state, me, wish, fixture)


def takes_byes(state: SeasonState, entrant: int) -> bool:
    """Whether the entrant can ask for a bye in the next round."""
    one, round = state.entrants[entrant], state.season.round + 1
    offered = state.format_in(round).grants_byes and one.division in rounds.rounds_left(state)
    return offered and not one.withdrawn and round not in one.byes


async def ask_for_bye(actor: Actor, season: int) -> tuple[SeasonState, Request]:
    async with actor.write() as store:
        state = await season_state.load(store, season)
        season_state.require(state, Phase.RUNNING)
        if not takes_byes(state, me := entry.own_entrant(actor, state)):
            raise UserError("There is no next round that you could sit out.")
        return await _ask(actor, store, state, me, Wish.BYE, None)


def fixture_of(state: SeasonState, request: Request) -> Fixture | None:
    return next((one for one in state.fixtures if one.id == request.fixture), None)


def _opponent(state: SeasonState, request: Request) -> int | None:
    fixture = fixture_of(state, request)
    return request.opponent or (fixture.opponent_of(request.entrant) if fixture else None)


def concerned(state: SeasonState, request: Request) -> list[Player]:
    """The players who hear of the outcome: the asker, and their opponent too if there was a decision."""
    decided = request.outcome in (Outcome.GRANTED, Outcome.REFUSED)
    others = players_of(state, request, _opponent(state, request)) if decided else []
    return [*players_of(state, request, request.entrant), *others]


def name_of(state: SeasonState, request: Request, entrant: int) -> str:
    """A board goes by its players, unless it has others by now."""
    fixture = fixture_of(state, request)
    if fixture is None or request.outcome is Outcome.PAIRING_CHANGED:
        return state.name(entrant)
    return state.name_in(fixture, entrant)


def request_words(state: SeasonState, request: Request) -> Text:
    """What is asked for, or what was once the request has an outcome."""
    name, opponent = name_of(state, request, request.entrant), _opponent(state, request)
    past = outcome_of(state, request)
    round = state.words.round_name(request.round, state.entrants[request.entrant].division)
    facts = {"name": name, "round": round, "other": opponent and name_of(state, request, opponent)}
    if request.wish is Wish.BYE:
        if past:
            return Text("{round}: {name} asked for a half-point bye.", **facts)
        return Text("{round}: {name} asks for a half-point bye.", **facts)
    if request.wish is Wish.POSTPONE:
        if past:
            return Text("{round}: {name} asked to postpone the game against {other}.", **facts)
        return Text("{round}: {name} asks to postpone the game against {other}.", **facts)
    if past:
        return Text("{round}: {name} claimed a forfeit win against {other}.", **facts)
    return Text("{round}: {name} claims a forfeit win against {other}.", **facts)


def _postponed(actor: Actor, state: SeasonState, fixture: Fixture) -> int:
    return rounds.days_later(actor, state, max(fixture.deadline, actor.time))


def grant_lines(actor: Actor, state: SeasonState, request: Request) -> list[Text]:
    """What granting the request would do."""
    fixture = fixture_of(state, request)
    if fixture is None:
        return []
    if request.wish is Wish.FORFEIT:
        loser = state.name_in(fixture, fixture.opponent_of(request.entrant))
        return [Text("{name} would lose by forfeit. That changes no rating.", name=loser)]
    return postponement_lines(actor, state, fixture)


def postponement_lines(actor: Actor, state: SeasonState, fixture: Fixture) -> list[Text]:
    old, new = Moment(fixture.deadline), Moment(_postponed(actor, state, fixture))
    lines = [Text("That moves the deadline from {old} to {new}.", old=old, new=new)]
    if fixture.agreed and fixture.agreed > actor.time:
        lines.append(Text("It also calls off the agreed time, {when}.", when=Moment(fixture.agreed)))
    return lines


def outcome_of(state: SeasonState, request: Request) -> Outcome | None:
    """The stored outcome, or else the reason why the request has lapsed. None while it can be decided."""
    fixture = fixture_of(state, request)
    if request.outcome is not None:
        return request.outcome
    if state.season.phase is not Phase.RUNNING:
        return Outcome.SEASON_CLOSED
    if state.entrants[request.entrant].withdrawn:
        return Outcome.ENTRANT_LEFT
    if fixture is None:
        return Outcome.ROUND_PUBLISHED if request.round <= state.season.round else None
    return Outcome.FIXTURE_SETTLED if state.progress(fixture) is Progress.SETTLED else None


def outcome_words(state: SeasonState, request: Request) -> Text | None:
    if (outcome := outcome_of(state, request)) is None:
        return None
    moved = (
        Text("The deadline was moved to {when}.", when=Moment(request.deadline)) if request.deadline else None
    )
    return Joined(" ", _OUTCOMES[outcome], moved)


def is_current(state: SeasonState, request: Request) -> bool:
    """Whether the request needs a decision now. It rests while a report for its fixture waits."""
    fixture = fixture_of(state, request)
    return outcome_of(state, request) is None and (not fixture or state.progress(fixture) is Progress.OPEN)


async def current(store: Store, state: SeasonState) -> list[Request]:
    """The season's requests that need a decision now."""
    return [one for one in await store.seasons.requests(state.season.id) if is_current(state, one)]


async def note_lapses(actor: Actor, store: Store, state: SeasonState) -> None:
    """Conclude the requests that can no longer be decided."""
    for request in await store.seasons.requests(state.season.id):
        if outcome := outcome_of(state, request):
            await conclude(actor, store, replace(request, outcome=outcome))


async def note_new_time(actor: Actor, store: Store, fixture: Fixture) -> None:
    """Conclude the forfeit claims about a fixture, so that silence can't grant one while it is being arranged."""
    for request in await store.seasons.requests(fixture.season):
        if (request.fixture, request.wish) == (fixture.id, Wish.FORFEIT):
            await conclude(actor, store, replace(request, outcome=Outcome.TIME_PROPOSED))


async def find(store: Store, number: int) -> tuple[SeasonState, Request]:
    # An earlier release deleted a request once it was decided.
    request = await store.seasons.request(number)
    if request is None:
        raise UserError("This request is settled. There is nothing more to do.")
    return await season_state.load(store, request.season), request


async def show(actor: Actor, number: int) -> tuple[SeasonState, Request]:
    async with actor.read() as store:
        return await find(store, number)


async def restore(actor: Actor, request: Request) -> None:
    """Store a request again that an earlier release decided and deleted, before its players were told."""
    async with actor.write() as store:
        await store.seasons.save_request(request)


async def season_of(actor: Actor, number: int) -> int:
    """The id of the request's season, or 0 if the request is no longer stored."""
    async with actor.read() as store:
        request = await store.seasons.request(number)
    return request.season if request else 0


async def postpone(actor: Actor, store: Store, state: SeasonState, fixture: Fixture) -> int:
    """Give a fixture another round's days, and a fresh start at arranging it. Returns its deadline."""
    deadline, conduct = _postponed(actor, state, fixture), Conduct(postponed=True)
    if state.is_ladder:
        # The challenge stands, so silence still counts against the defender.
        conduct = replace(conduct, tried=(fixture.first,))
    if not state.season.rules.settle:
        # The round goes on waiting for it, which whoever postponed it needn't be told twice.
        conduct = replace(conduct, listed=fixture.conduct.listed, raised=fixture.conduct.raised)
    await store.seasons.save_fixtures(
        replace(fixture, deadline=deadline, time=None, proposer=None, agreed_before=None, conduct=conduct)
    )
    await rounds.watch_deadline(actor, store, state.season.id, deadline)
    # The opponent may have asked for the same, and one grant answers both.
    for one in await store.seasons.requests(state.season.id):
        if (one.fixture, one.wish) == (fixture.id, Wish.POSTPONE):
            await store.seasons.save_request(replace(one, outcome=Outcome.GRANTED, deadline=deadline))
    if state.season.rules.settle:
        await note_new_time(actor, store, fixture)
    return deadline


async def _grant(
    actor: Actor, store: Store, state: SeasonState, request: Request, by_silence: bool
) -> Request:
    fixture = fixture_of(state, request)
    if fixture is None:
        entrant = state.entrants[request.entrant]
        await store.seasons.save_entrants(replace(entrant, byes=(*entrant.byes, request.round)))
    elif request.wish is Wish.FORFEIT:
        lost = rulings.forfeited(fixture, fixture.opponent_of(request.entrant))
        await store.seasons.save_fixtures(
            lost.noting(ruled_at=actor.time, ruled_for=Cause.CLAIMED) if by_silence else lost
        )
    else:
        request = replace(request, deadline=await postpone(actor, store, state, fixture))
    return replace(request, outcome=Outcome.GRANTED)


async def _refuse(store: Store, state: SeasonState, request: Request) -> Request:
    """Asking again mustn't get by silence what an organiser has refused."""
    if fixture := fixture_of(state, request):
        await store.seasons.save_fixtures(
            fixture.noting(held=Cause.CONTESTED)
            if request.wish is Wish.FORFEIT
            else fixture.noting(postponed=True, held=None)
        )
    return replace(request, outcome=Outcome.REFUSED)


async def carry_out(
    actor: Actor, store: Store, state: SeasonState, request: Request, grant: bool, by_silence: bool = False
) -> None:
    """Grant or refuse a request, once it is clear that the actor may."""
    request = await (
        _grant(actor, store, state, request, by_silence) if grant else _refuse(store, state, request)
    )
    await conclude(actor, store, request)
    facts = {"season": state.season.id, "round": request.round, request.wish.value: grant}
    player = next((one.id for one in players_of(state, request, request.entrant)), None)
    await actor.log(store, Action.REQUEST, league=state.league.id, player=player, after=facts)
    await store.followers.touch(actor.time, state.league.id)


def require_undecided(state: SeasonState, request: Request) -> None:
    if words := outcome_words(state, request):
        raise UserError(Joined(" ", words, Text("There is nothing more to do.")))


async def waiting(actor: Actor, state: SeasonState) -> list[Request]:
    """The actor's requests that have no outcome yet."""
    async with actor.read() as store:
        asked = await store.seasons.requests(state.season.id)
    return [one for one in _own(state, asked, actor.user) if outcome_of(state, one) is None]


async def take_back(actor: Actor, number: int) -> tuple[SeasonState, Request]:
    """End a request at its entrant's wish. Its cards say so, and nobody is pinged."""
    async with actor.write() as store:
        state, request = await find(store, number)
        if not _own(state, [request], actor.user):
            raise NotAllowed(
                "Only {name} can take this request back.", name=name_of(state, request, request.entrant)
            )
        require_undecided(state, request)
        request = replace(request, outcome=Outcome.TAKEN_BACK)
        await store.seasons.save_request(request)
        await store.jobs.schedule(jobs.AdvanceSeason(request.season), actor.time)
    return state, request


async def decide(actor: Actor, number: int, grant: bool) -> None:
    """Grant or refuse a request."""
    actor.require_organiser()
    async with actor.write() as store:
        state, request = await find(store, number)
        require_undecided(state, request)
        if fixture := fixture_of(state, request):
            rulings.require_no_game(state, fixture)
        await rulings.require_neutral(actor, store, state, request.entrant, _opponent(state, request))
        await carry_out(actor, store, state, request, grant)


async def overview(actor: Actor, season: str | int | None) -> tuple[SeasonState, list[Request]]:
    """A season and its undecided requests, for an organiser."""
    actor.require_organiser()
    async with actor.read() as store:
        state = await season_lookup.named(actor, store, season, [Phase.RUNNING])
        return state, await current(store, state)
