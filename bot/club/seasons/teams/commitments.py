"""When a player is bound to their board, because another player there would undo the opponent's forfeit win."""

from collections.abc import Iterable

from bot.club.seasons.teams import line_ups, vacancies
from bot.club.views.season_state import SeasonState
from bot.locales import Moment, Text
from bot.model.errors import UserError
from bot.model.seasons.season import Fixture, Wish
from bot.seasons.overdue import NOTICE
from bot.store import Store


async def why_bound(
    store: Store, state: SeasonState, seats: Iterable[tuple[Fixture, int]], now: int
) -> Text | None:
    """Why only an organiser can change one of these seats, each a board with a team. None if the teams can."""
    asked = await store.seasons.requests(state.season.id)
    claims = {(one.fixture, one.entrant) for one in asked if one.wish is Wish.FORFEIT}
    for board, team in seats:
        if not line_ups.can_change(state, board, now):
            continue
        if (board.id, board.opponent_of(team)) in claims:
            return Text(
                "The opponent on board {n} has claimed a forfeit. Until that is decided, only an organiser can "
                "change the board.",
                n=board.board,
            )
        if board.deadline <= now:
            return Text("The deadline has passed, so only an organiser can change the line-up.")
        if board.agreed and board.agreed <= now < board.agreed + NOTICE:
            return Text(
                "The agreed time of board {n} has passed, so a forfeit may be claimed. Until {when}, only an "
                "organiser can change the board.",
                n=board.board,
                when=Moment(board.agreed + NOTICE),
            )
    return None


async def require_free(
    store: Store, state: SeasonState, player: int, now: int, round: int | None = None
) -> None:
    """Refuse that a player gives up their boards, in one round or in all, while they are bound to one."""
    if refusal := await why_bound(store, state, vacancies.seats_of(state, player, round), now):
        raise UserError(refusal)
