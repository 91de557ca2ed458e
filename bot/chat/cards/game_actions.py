"""What the further buttons of a game's card and of a leaderboard stand for."""

from bot.chat.cards.action import Press


class ShowDetails(Press, name="details"):
    game: int


class RetractDispute(Press, name="retract_dispute"):
    game: int


class ViewBoard(Press, name="board_view"):
    league: int
    page: int | None
    """None stands for the page that lists whoever presses."""
    at: int | None
    everybody: bool
    records: bool
