"""A match between teams and its boards in words. The match's first team is always named first."""

from bot.club.views.season_state import Progress, SeasonState
from bot.club.words.one_line import OneLine
from bot.club.words.seats import COLOURS
from bot.locales import Digits, Joined, Layout, Markup, Text
from bot.model.points import half_points
from bot.model.result import Kind
from bot.model.seasons.season import Fixture, Tie
from bot.seasons import matches
from bot.seasons.matches import Rule

WHITE, BLACK, UNCONFIRMED = "⚪", "⚫", "⏳"
BY_FORFEIT = Text("(F)")
NOBODY = Text("(nobody)")


def score(first: float, second: float) -> Digits:
    return Digits(f"{half_points(first)}–{half_points(second)}")


def headline(state: SeasonState, match: Fixture) -> Text:
    """The two teams, with the board points so far between them."""
    tie = state.tie(match)
    if tie.annulled or not any(board.result for board in tie.boards):
        return state.words.tie(tie)
    return Layout(
        "{first} {score} {second}",
        first=state.name(match.first),
        score=score(*matches.board_points(tie)),
        second=state.name(match.opponent_of(match.first)),
    )


def seat_name(state: SeasonState, board: Tie, team: int) -> str | Text:
    return next((player.name for player in state.playing(board, team)), NOBODY)


def _is_forfeit(board: Tie) -> bool:
    return not board.annulled and board.result is not None and board.result.kind is Kind.FORFEIT


def _board_line(state: SeasonState, match: Fixture, board: Fixture) -> Text:
    tie, teams = state.tie(board), (match.first, match.opponent_of(match.first))
    first, second = (matches.score_on(tie, team) for team in teams)
    colour = WHITE if tie.first == match.first else BLACK
    return Joined(
        " ",
        Markup(f"`{board.board:>{len(str(state.rules_in(board.round).boards))}}`"),
        Markup(colour) if state.seats is COLOURS else None,
        seat_name(state, tie, teams[0]),
        Markup("–") if first is None or second is None else score(first, second),
        seat_name(state, tie, teams[1]),
        BY_FORFEIT if _is_forfeit(tie) else None,
        Text("(annulled)") if tie.annulled else None,
        Markup(UNCONFIRMED) if state.progress(board) is Progress.REPORTED else None,
    )


def board_lines(state: SeasonState, match: Fixture) -> list[Text]:
    names = {player.name for player in state.players.values()}
    return [OneLine(_board_line(state, match, board), names) for board in state.boards_of(match)]


def legend(state: SeasonState, boards: list[Fixture]) -> list[Text]:
    """What the signs in the lines of these boards mean."""
    signs = [
        (bool(boards) and state.seats is COLOURS, Text("⚪⚫ the first name's colour")),
        (any(_is_forfeit(state.tie(one)) for one in boards), Text("(F) by forfeit")),
        (any(state.progress(one) is Progress.REPORTED for one in boards), Text("⏳ not confirmed yet")),
    ]
    return [meaning for shown, meaning in signs if shown]


def decision(state: SeasonState, match: Fixture) -> Text | None:
    """Which rule decided a drawn match in a format that needs a winner."""
    if not state.format_in(match.round).eliminates or match.advances is not None:
        return None
    found = matches.decide_draw(state.division(match.division, match.round), state.tie(match))
    if found is None:
        return None
    team, figures = state.name(found.winner), [half_points(one) for one in found.figures]
    if found.rule is Rule.BOARD_COUNT:
        return Text(
            "Board count decides for {team}, {less} against {more}. That is each board's number times the points "
            "won on it, added up, and the lower sum wins.",
            team=team,
            less=figures[0],
            more=figures[1],
        )
    if found.rule is Rule.TOP_BOARD:
        return Text(
            "The board count is level, so the top board that had a winner decides for {team}: board {board}.",
            team=team,
            board=figures[0],
        )
    return Text("The better seed decides for {team}.", team=team)
