"""What a captain does for their team's match: change its line-up, and enter its results."""

from bot.club.core.actor import Actor
from bot.club.games.fixture_matching import Match
from bot.club.seasons import rulings
from bot.club.seasons.teams import commitments, line_ups
from bot.club.views import season_state
from bot.club.views.season_state import Progress, SeasonState
from bot.model.errors import NotAllowed, UserError
from bot.model.player import Player
from bot.model.seasons.season import Fixture, Phase
from bot.store import Store


def captains(state: SeasonState, team: int, round: int) -> list[Player]:
    """The squad's first player who is still there and on Discord. If they miss the round, also the next who doesn't."""
    present = [one for one in state.members([team]) if one.user and not (one.suspended or one.retired)]
    playing = [one for one in present if line_ups.can_play(state, one, round)]
    return list({one.id: one for one in (*present[:1], *playing[:1])}.values())


def leads(state: SeasonState, team: int, round: int, user: int | None) -> bool:
    return any(one.user == user for one in captains(state, team, round))


def leads_in(state: SeasonState, board: Fixture, user: int | None) -> bool:
    """Whether the fixture is a board, and the user a captain of one of its teams."""
    teams = (board.first, board.opponent_of(board.first)) if board.match else ()
    return any(leads(state, team, board.round, user) for team in teams)


def current_matches(state: SeasonState, team: int, now: int) -> list[Fixture]:
    """A team's matches that aren't over, or in which an empty seat can still be filled."""
    return [
        match
        for match in state.pairings
        if state.is_match(match) and team in (match.first, match.second)
        if state.progress(match) is not Progress.SETTLED
        or any(line_ups.can_change(state, board, now) for board in state.boards_of(match))
    ]


def changeable(actor: Actor, state: SeasonState, match: Fixture) -> list[Fixture]:
    """The boards to offer. `_require_changeable` has the last word, and gives the reason."""
    boards = (one for one in state.boards_of(match) if actor.organiser or actor.time < one.deadline)
    return [one for one in boards if line_ups.can_change(state, one, actor.time)]


def choices(actor: Actor, state: SeasonState, board: Fixture, team: int) -> dict[int, Fixture | None]:
    """Who else could play a board: the reserves, and with their boards those who could swap."""
    others = (one for one in changeable(actor, state, state.match_of(board)) if one.id != board.id)
    seated = {player: one for one in others if (player := state.seated(one, team))}
    return {**dict.fromkeys(line_ups.reserves(state, team, board.round)), **seated}


async def _led(actor: Actor, store: Store, number: int, team: int) -> Match:
    """A match or a board of a team for which the actor may decide."""
    state, fixture = await season_state.with_fixture(store, number)
    if not (fixture.match or state.is_match(fixture)) or team not in (fixture.first, fixture.second):
        raise NotAllowed("This isn't your fixture. `/fixtures` shows yours.")
    season_state.require(state, Phase.RUNNING)
    if not leads(state, team, fixture.round, actor.user):
        if not actor.organiser:
            raise NotAllowed("Only the captain of {team} or an organiser can do that.", team=state.name(team))
        await rulings.require_neutral(actor, store, state, fixture.opponent_of(team))
    return Match(state, fixture)


async def led(actor: Actor, number: int, team: int) -> Match:
    async with actor.read() as store:
        return await _led(actor, store, number, team)


async def _require_changeable(
    actor: Actor, store: Store, state: SeasonState, board: Fixture, team: int
) -> None:
    if not line_ups.can_change(state, board, actor.time):
        raise UserError("Board {n} has a result already, so its players are fixed.", n=board.board)
    if refusal := await commitments.why_bound(store, state, [(board, team)], actor.time):
        if not actor.organiser:
            raise UserError(refusal)
        await rulings.require_neutral(actor, store, state, board.first, board.second)


async def board_to_change(actor: Actor, number: int, team: int) -> Match:
    async with actor.read() as store:
        state, board = found = await _led(actor, store, number, team)
        await _require_changeable(actor, store, state, board, team)
    return found


async def seat(actor: Actor, number: int, team: int, player: int | None) -> Match:
    """Give a board to a player or to nobody. A player from another board swaps. Returns the match."""
    async with actor.write() as store:
        state, board = await _led(actor, store, number, team)
        await _require_changeable(actor, store, state, board, team)
        old, offered = state.seated(board, team), choices(actor, state, board, team)
        if player not in (None, old, *offered):
            raise UserError("That player can't take this board any more. `/fixtures` shows the line-up.")
        boards = [] if player == old else [line_ups.with_player(board, team, player)]
        if other := offered.get(player or 0):
            await _require_changeable(actor, store, state, other, team)
            boards.append(line_ups.with_player(other, team, old))
        await line_ups.save(actor, store, state, boards)
    return Match(state.with_fixtures(*boards), state.match_of(board))


def blank_list(state: SeasonState, match: Fixture) -> str:
    """The boards that wait for a game, a line each, for the captain to add the results."""
    boards = [one for one in state.boards_of(match) if state.can_be_played(one)]
    if not boards:
        raise UserError("Every board of this match has a result already. `/fixtures` shows what is open.")
    return "\n".join(
        f"{state.name_in(one, one.first)} - {state.name_in(one, one.opponent_of(one.first))} "
        for one in boards
    )
