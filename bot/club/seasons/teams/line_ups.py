"""Who plays on which board of a match."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.club.core.actor import Actor
from bot.club.seasons import lapses
from bot.club.views import season_state
from bot.club.views.season_state import Progress, SeasonState
from bot.model.player import Player
from bot.model.seasons.conduct import Conduct
from bot.model.seasons.season import Fixture, Phase
from bot.model.stored import jobs
from bot.store import Store


def _is_barred(player: Player) -> bool:
    return bool(player.suspended or player.retired or player.forgotten)


def can_play(state: SeasonState, player: Player, round: int) -> bool:
    return not _is_barred(player) and not state.roll.is_absent(player.id, round)


def _keeps(state: SeasonState, player: Player, board: Fixture, now: int) -> bool:
    """Whoever is left out after no-shows still answers for a board whose deadline has passed."""
    return not _is_barred(player) if board.deadline <= now else can_play(state, player, board.round)


def available(state: SeasonState, entrant: int, round: int) -> list[int]:
    """The players of a squad who can play in a round, in board order."""
    return [one.id for one in state.members([entrant]) if can_play(state, one, round)]


def reserves(state: SeasonState, entrant: int, round: int) -> list[int]:
    """Those who are available and have no board in the round, for this team or another."""
    boards = (one for one in state.fixtures if one.round == round and one.match)
    seated = {player for board in boards for side in state.sides(board) for player in side}
    return [player for player in available(state, entrant, round) if player not in seated]


def _default(state: SeasonState, entrant: int, round: int) -> list[int | None]:
    """The top players who can play. A seat for which the pool is asked stays on the missing player's board."""
    boards, present = state.rules_in(round).boards, available(state, entrant, round)
    seats = [one if one in present else None for one in state.side(entrant)]
    while None in seats and (len(seats) > boards or not state.roll.pool):
        seats.remove(None)
    return [*seats, *[None] * boards][:boards]


def boards_of(state: SeasonState, match: Fixture) -> list[Fixture]:
    """A new match's boards, numbered after it. Its first team has White on the odd ones."""
    if match.second is None or not state.is_match(match):
        return []
    teams = (match.first, match.second)
    seatings = zip(*(_default(state, team, match.round) for team in teams), strict=True)
    boards = []
    for number, (one, two) in enumerate(seatings, 1):
        first, second, players = (*teams, (one, two)) if number % 2 else (*teams[::-1], (two, one))
        boards.append(
            replace(
                match,
                id=match.id + number,
                board=number,
                first=first,
                second=second,
                match=match.id,
                players=players,
            )
        )
    return boards


def can_change(state: SeasonState, board: Fixture, now: int) -> bool:
    """Whether a board can still get other players. One with a game or a ruling is fixed.

    A board that an empty seat forfeits can be filled until its deadline, unless its match is over and the season
    has moved on.
    """
    ruled = board.ruling or board.annulled
    if state.season.phase is not Phase.RUNNING or not board.match or ruled or state.games_of(board):
        return False
    if state.progress(board) is Progress.OPEN:
        return True
    current = board.round == state.season.round or state.progress(state.match_of(board)) is Progress.OPEN
    return current and now < board.deadline


def with_player(board: Fixture, entrant: int, player: int | None) -> Fixture:
    """The board with another player for a team. Its time lapses, but not that the opponent tried to find one."""
    first, second = board.players or (None, None)
    players = (player, second) if entrant == board.first else (first, player)
    tried = tuple(one for one in board.conduct.tried if one != entrant)
    conduct = Conduct(tried, board.conduct.first_proposed if tried else None, board.conduct.postponed)
    return replace(
        board, players=players, game=None, time=None, proposer=None, agreed_before=None, conduct=conduct
    )


async def save(actor: Actor, store: Store, state: SeasonState, boards: Sequence[Fixture]) -> None:
    """Store boards that have got other players, and have their old and new players told."""
    old = state.some({board.id for board in boards})
    for board in old:
        await lapses.note_new_pairing(actor, store, board)
    # A site's game that the new opponents played earlier isn't this board's.
    await store.seasons.save_fixtures(*(replace(board, published=actor.time) for board in boards))
    for match in {board.match for board in boards if board.match}:
        theirs = [board for board in (*old, *boards) if board.match == match]
        players = sorted({player for board in theirs for player in board.players or () if player})
        await store.jobs.schedule(jobs.PostLineUp(match, theirs[0].id, tuple(players)), actor.time)
    if boards:
        await store.followers.touch(actor.time, state.league.id)


async def seat(
    actor: Actor, store: Store, state: SeasonState, board: Fixture, entrant: int, player: int | None
) -> None:
    """Put any player on a team's side of a board, or leave it empty. The caller checks that they may play."""
    await save(actor, store, state, [with_player(board, entrant, player)])


def refilled(
    state: SeasonState, now: int, left: Collection[int] = (), back: Collection[int] = ()
) -> list[Fixture]:
    """The boards on which a reserve, or else nobody, takes the seat of a player who can't play or has `left`.

    The other players keep their boards, and so their opponents and times. A seat that was empty goes only to a
    player who is `back` or new, since the captain may have left it empty on purpose.
    """
    changed: dict[int, Fixture] = {}
    for board in [one for one in state.fixtures if can_change(state, one, now)]:
        for team in (board.first, board.opponent_of(board.first)):
            old = state.seated(board, team)
            if old and old not in left and _keeps(state, state.players[old], board, now):
                continue
            free = (one for one in reserves(state, team, board.round) if old or one in back)
            if (new := next(free, None)) != old:
                changed[board.id] = with_player(changed.get(board.id, board), team, new)
                state = state.with_fixtures(changed[board.id])
    return list(changed.values())


async def refill(actor: Actor, store: Store, season: int, back: Collection[int] = ()) -> None:
    """Bring a season's open boards in line with who can play. `back` has those who can again."""
    state = await season_state.load(store, season)
    await save(actor, store, state, refilled(state, actor.time, back=back))


async def follow(actor: Actor, store: Store, player: int) -> None:
    """Take a player off their open boards in all seasons if they can't play, or offer them empty ones if they can."""
    for season in await store.seasons.running():
        await refill(actor, store, season.id, [player])
