"""A column per player whose cells say which team they were in, beside the winning team or the teams' scores."""

import re
from collections import Counter
from functools import lru_cache

from bot.formats.shapes import marks
from bot.formats.shapes.by_column.player_headers import is_name
from bot.formats.shapes.contests import Contests, Habits, Seat
from bot.formats.shapes.found import Findings, NoContest, Reshaped
from bot.formats.shapes.sample import Sample, is_total, passes
from bot.formats.shapes.verdicts import named_winners, read_mark
from bot.formats.tables.cells import is_blank
from bot.formats.tables.grid import Row
from bot.formats.tables.rows.flags import ticked_flags, worded_flags
from bot.formats.values import FileGame, Reading, ReadOptions, Role, WrongReading
from bot.locales import Text
from bot.model.errors import UserError, excerpt


@lru_cache(maxsize=1024)
def _label(cell: str) -> str:
    """A team's label, or nothing for a player who was absent."""
    label = re.sub(r"^team ?|\.0$", "", cell[:20].casefold())
    return "" if label == "0" or is_blank(label) else label


def read_team_columns(sample: Sample, options: ReadOptions) -> Reshaped | None:
    if len(sample.columns) < 5 or len(sample.rows) < 2:
        return None
    people = [at for at in range(len(sample.columns)) if is_name(sample, at)]
    counts = Counter(_label(cell) for at in people for cell in sample.columns[at][:40])
    teams = [label for label, _ in counts.most_common(3) if label][:2]
    labelled = sample.having(lambda cell: _label(cell) in ("", *teams), 0.9)
    # Beside other players, “Guest”, “Black” and “Victor” are people too.
    players = [
        at
        for at in labelled
        if at in people
        or (at not in sample.chosen and _could_be_name(sample, at) and {at - 1, at + 1} & {*people})
    ]
    if sample.names_two_sides(beside=players):
        return None
    # Wins and losses have their own reading.
    if len(teams) < 2 or len(players) < 4 or worded_flags(teams) or ticked_flags(teams):
        return None
    # “G1” to “G5” may say which side won each game of a match.
    if len({sample.headers[at].rstrip("0123456789 ") for at in players}) < 0.5 * len(players):
        return None
    sizes = [_sizes(row, players, teams) for row in sample.rows]
    if sum(min(own) > 0 and max(own) > 1 for own in sizes) < 0.6 * len(sizes):
        return None
    winner = _winner(sample, players, teams)
    players = [at for at in players if at != winner]
    scores = _scores(sample, players, teams)
    if winner is not None or scores:
        return Reshaped(_reading(sample, players, teams, winner, scores, options), sure=True)
    outcomes = (Role.RESULT, Role.WINNER, Role.FIRST_SCORE, Role.SECOND_SCORE)
    others = [at for at in sample.having(bool) if at not in players]
    if not any(sample.role(at) in outcomes or sample.says(at, marks.SCORING) for at in others):
        return None
    question = WrongReading(
        "The players' columns seem to say who was in which team, but I can't tell which team won. "
        "Add a column “Winner” with the team as it is written under its players."
    )
    columns = sample.described(dict.fromkeys(players, Role.PLAYER))
    # Read in any other way, the labels would be players, or places that make one team win every game.
    certain = not all(map(marks.is_figure, teams)) or all(min(own) > 1 for own in sizes[:3])
    return Reshaped(Reading(columns=columns, obstacle=question), sure=True) if certain else None


def _could_be_name(sample: Sample, at: int) -> bool:
    header = sample.headers[at].casefold()
    if header in ("victor", "victoria"):
        return not all(map(_label, sample.columns[at]))
    return bool(header) and sample.role(at) in (Role.FIRST, Role.SECOND, Role.K) and marks.is_word(header)


def _sizes(row: Row, players: list[int], teams: list[str]) -> list[int]:
    labels = [_label(row[at]) for at in players]
    return [labels.count(team) for team in teams]


def _winner(sample: Sample, players: list[int], teams: list[str]) -> int | None:
    """The column of the winning team. Under an unknown header, it is the one that makes the teams uneven."""
    for at in sample.having(lambda cell: _label(cell) in teams, 0.6):
        if at not in players and (
            sample.role(at) in (Role.WINNER, Role.RESULT) or sample.says(at, marks.WINNING)
        ):
            return at
    for at in (players[-1], players[0]):
        rest = [other for other in players if other != at]
        even = sum(len(set(_sizes(row, rest, teams))) == 1 for row in sample.rows)
        if all(map(_label, sample.columns[at])) and even >= max(4, 0.8 * len(sample.rows)):
            return at
    return None


def _scores(sample: Sample, players: list[int], teams: list[str]) -> dict[str, int]:
    """Each team's column of scores, whose header has its label, or nothing."""
    found = {}
    for team in teams:
        own = re.compile(
            rf"(?<![^\W\d]){re.escape(team)}\b" if team.isdecimal() else rf"\b{re.escape(team)}\b"
        )
        fitting = [
            at
            for at, cells in enumerate(sample.columns)
            if at not in players and sample.says(at, own) and passes(cells, marks.is_figure, 0.8)
        ]
        if len(fitting) != 1:
            return {}
        rest = own.sub("", marks.in_words(sample.headers[fitting[0]])).replace("team", "").strip()
        if rest and not marks.SCORING.search(rest):
            return {}
        found[team] = fitting[0]
    return found


def _reading(
    sample: Sample,
    players: list[int],
    teams: list[str],
    winner: int | None,
    scores: dict[str, int],
    options: ReadOptions,
) -> Reading:
    contests, date_at, date = Contests(options.dialect, Habits(firm_teams=True)), sample.date_column(), ""
    found = Findings([Text("The table has a column for each player, which says what team they were in.")])
    for line, row in sample.body():
        date = date if date_at is None else row[date_at] or date
        seats = [Seat(sample.headers[at], team=team) for at in players if (team := _label(row[at]))]
        if not seats or is_total(row):
            continue
        try:
            for seat in seats:
                if seat.team not in teams:
                    raise UserError("I can't tell which team “{text}” is. Mend it.", text=excerpt(seat.team))
            if scores:
                seats = [own._replace(score=read_mark(row[scores[own.team]], marks.figure)) for own in seats]
            if winner is not None and not is_blank(row[winner]):
                said = _label(row[winner]) or row[winner]
                points = named_winners(said, [""] * len(seats), [seat.team for seat in seats])
                seats = [own._replace(points=won) for own, won in zip(seats, points, strict=True)]
            sides, result = contests.game(seats)
        except (UserError, NoContest) as error:
            found.failed(line, error)
        else:
            found.add(FileGame(line, None, sides, result), date)
    roles = dict.fromkeys(players, Role.PLAYER) | dict.fromkeys(scores.values(), Role.RESULT)
    roles |= {at: role for at, role in ((date_at, Role.DATE), (winner, Role.WINNER)) if at is not None}
    return found.reading(sample, roles, options)
