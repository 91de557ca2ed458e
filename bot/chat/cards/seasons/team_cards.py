"""The live card of a match between teams, and the ranking of each board."""

from collections.abc import Sequence

from bot.chat import actions
from bot.chat.cards.layout import Button, Card, Tone, page_of, pager
from bot.club.seasons.teams import match_words
from bot.club.seasons.teams.board_results import Rankings
from bot.club.views.boards import paged
from bot.club.views.season_state import Progress, SeasonState
from bot.club.words import figures
from bot.club.words.one_line import OneLine
from bot.locales import Digits, Joined, Markup, Moment, Plural, Strong, Text
from bot.model.points import half_points
from bot.model.seasons.season import Fixture
from bot.ratings.registry import kind_of
from bot.seasons.board_ranking import BoardStanding

PAGE = 20


def _status(state: SeasonState, match: Fixture) -> list[Text | None]:
    """What the match still waits for, or how it ended."""
    tie, waiting = (
        state.tie(match),
        [b for b in state.boards_of(match) if state.progress(b) is not Progress.SETTLED],
    )
    if waiting:
        deadline = min(board.deadline for board in waiting)
        return [
            Plural("{n} board is still open.", "{n} boards are still open.", len(waiting)),
            Text("Deadline: {when}", when=Moment(deadline)),
            *(
                Text("Board {board}: until {when}", board=board.board, when=Moment(board.deadline))
                for board in waiting
                if board.deadline != deadline
            ),
        ]
    if tie.annulled or tie.result is None:
        return []
    winners = [
        team
        for team, place in zip((tie.first, tie.second), tie.result.places, strict=True)
        if team and place == 1
    ]
    if len(winners) == 1:
        return [Text("{team} won the match.", team=state.name(winners[0]))]
    if not winners:
        return [Text("Both teams forfeited the match.")]
    return [Text("The match is drawn."), match_words.decision(state, match)]


def posted_match(state: SeasonState, posted: Sequence[int]) -> Fixture | None:
    """The match of a post, which its fixtures begin with. A bye there that became a match has a post of its own."""
    return next(filter(state.is_match, state.some(posted[:1])), None)


def match_card(
    state: SeasonState, match: Fixture, posted: Sequence[Fixture], buttons: Sequence[Button]
) -> Card:
    """The score, and a line for each board. Its division's last match also says who doesn't play."""
    others: list[Text] = [state.words.tie(state.tie(one)) for one in posted if one.second is None]
    same_round = (one for one in state.pairings if (one.division, one.round) == (match.division, match.round))
    if match.id == max(one.id for one in same_round if one.second):
        resting = state.resting(match.division, match.round)
        others += [Text("{name} rests in this round.", name=state.name(one)) for one in resting]
    return Card(
        match_words.headline(state, match),
        [
            *match_words.board_lines(state, match),
            "",
            *_status(state, match),
            *(["", *others] if others else []),
        ],
        Joined(
            " · ",
            state.words.tie_title(match),
            state.words.division_name(match.division),
            *match_words.legend(state, state.boards_of(match)),
        ),
        buttons,
        tone=Tone.GOOD if state.progress(match) is Progress.SETTLED else Tone.PLAIN,
    )


def _row(state: SeasonState, row: BoardStanding, width: int, rated: bool) -> Text:
    return Joined(
        " ",
        Markup(f"`{row.rank:>{width}}`"),
        Joined(
            " · ",
            Strong(state.players[row.player].name),
            Digits(f"{half_points(row.points)}/{row.games}"),
            figures.rating(row.performance, state.league.rules) if rated else None,
        ),
    )


def ranking_card(found: Rankings, page: int) -> Card:
    """One board on a page, or on several if many have played on it."""
    state, season, division = found.state, found.state.season, found.division
    where = Joined(" · ", season.name, state.words.division_name(division))
    back = Button(Text("Back to the table"), actions.TurnTable(season.id, division, 0))
    parts = [
        (board, rows[at : at + PAGE])
        for board, rows in found.boards.items()
        for at in range(0, len(rows), PAGE)
    ]
    if not parts:
        return Card(where, [Text("No game has been played on any board yet.")], buttons=[back])
    page, pages = paged(len(parts), page, 1)
    (board, rows), rated = parts[page], not kind_of(state.league.rules.system).decimals
    names, width = {player.name for player in state.players.values()}, len(str(rows[-1].rank))
    legend = [
        Text("After each name: points/games on this board, without forfeits."),
        Text("Then the performance: the rating that would fit these results.") if rated else None,
    ]
    return Card(
        Text("The best on board {board}", board=board),
        [*(OneLine(_row(state, row, width, rated), names) for row in rows), "", Joined(" ", *legend)],
        Joined(" · ", page_of(page, pages), where),
        [*pager(page, pages, lambda page: actions.TurnBoardRanking(season.id, division, page)), back],
    )
