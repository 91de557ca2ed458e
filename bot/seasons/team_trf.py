"""Writes a division of teams on boards as a TRF file: the players' games, and TRF-2025's team records."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from bot.formats.trf import SAME_PLAYER
from bot.model.player import tidy
from bot.model.result import Kind
from bot.model.seasons.season import Division, Tie
from bot.seasons import matches
from bot.seasons.pairing import round_count
from bot.seasons.scoring import HALF_BYE, outcomes
from bot.seasons.table import table
from bot.seasons.trf import ABSENT, code_of, heading, player_line

Numbers = Mapping[tuple[int, int | None], int]
"""Starting numbers by team and player. TRF gives a player one team, so a substitute has a number in each."""
Columns = Sequence[Sequence[Tie]]


class Person(NamedTuple):
    name: str
    rating: float


def to_trf(
    name: str,
    division: Division,
    names: Mapping[int, str],
    players: Mapping[int, Person],
    days: Sequence[date],
) -> str:
    """`names` are the teams', and `days` the rounds' dates."""
    rounds, columns = _columns(division)
    teams = {entrant.id: number for number, entrant in enumerate(division.entrants, 1)}
    numbers = _numbers(division)
    win, draw, loss = division.rules.points
    lines = [
        *heading(name, division, len(numbers), rounds, days),
        f"082 {len(teams)}",
        f"142 {max(round_count(division), len(columns))}",
        "152 W",
        f"352 {('WB' * division.rules.boards)[: division.rules.boards]}",
        f"362  W{win:4.1f}    D{draw:4.1f}    L{loss:4.1f}",
        *_player_lines(columns, numbers, players),
        *_team_lines(division, teams, names, numbers),
        *_bye_lines(division, columns, teams),
        *_match_lines(columns, teams, numbers),
    ]
    for player in players:
        if len(own := [number for (_, one), number in numbers.items() if one == player]) > 1:
            lines.append(f"{SAME_PLAYER} {' '.join(map(str, own))}")
    return "\n".join(lines) + "\n"


def _columns(division: Division) -> tuple[list[int], Columns]:
    """Each column's round, and its matches. A team's further matches of a round go into columns after the last."""
    rounds = list(range(1, max((tie.round for tie in division.ties), default=0) + 1))
    columns: list[list[Tie]] = [[] for _ in rounds]
    for tie in (tie for tie in division.ties if not tie.annulled):
        sides = {tie.first, tie.second} - {None}
        for round, column in zip(rounds, columns, strict=True):
            if round == tie.round and all(sides.isdisjoint((one.first, one.second)) for one in column):
                column.append(tie)
                break
        else:
            rounds.append(tie.round)
            columns.append([tie])
    return rounds, columns


def _numbers(division: Division) -> Numbers:
    """Each squad in board order, followed by whoever else has played for it."""
    boards = [board for tie in division.ties for board in tie.boards]
    seats: dict[tuple[int, int | None], int] = {}
    for team in division.entrants:
        others = [
            matches.seated(board, team.id) for board in boards if team.id in (board.first, board.second)
        ]
        for player in filter(None, [*team.players, *others]):
            seats.setdefault((team.id, player), len(seats) + 1)
    return seats


def _line_up(match: Tie, team: int, numbers: Numbers) -> list[int]:
    """The starting numbers on a team's boards, with 0 for an empty or annulled one."""
    return [0 if one.annulled else numbers.get((team, matches.seated(one, team)), 0) for one in match.boards]


def _player_lines(columns: Columns, numbers: Numbers, players: Mapping[int, Person]) -> Iterator[str]:
    cells: dict[tuple[int, int], str] = {}
    points: dict[int, float] = defaultdict(float)
    for index, column in enumerate(columns):
        for board in (board for match in column for board in match.boards if not board.annulled):
            teams = (board.first, board.second or 0)
            white, black = (numbers.get((team, matches.seated(board, team)), 0) for team in teams)
            sides = [*outcomes([board]), None, None]
            for own, other, colour, side in ((white, black, "w", sides[0]), (black, white, "b", sides[1])):
                met = f"{other:4} {colour}" if other else "0000 -"
                cells[own, index] = f"{met} {code_of(side) if side else ' '}"
                points[own] += side.score if side else 0.0
    ranks = {one: rank for rank, one in enumerate(sorted(numbers.values(), key=lambda n: -points[n]), 1)}
    for (_, player), number in numbers.items():
        games = [cells.get((number, index), ABSENT) for index in range(len(columns))]
        yield player_line(number, *players[player or 0], points[number], ranks[number], games)


def _team_lines(
    division: Division, teams: Mapping[int, int], names: Mapping[int, str], numbers: Numbers
) -> Iterator[str]:
    rows = {row.entrant: (place, row.points) for place, row in enumerate(table(division), 1)}
    board_points = matches.totals(division)
    for team in division.entrants:
        place, points = rows[team.id]
        squad = " ".join(f"{number:4}" for (one, _), number in numbers.items() if one == team.id)
        yield (
            f"310 {teams[team.id]:3} {tidy(names[team.id]):32.32} {'':5} {max(0, round(team.rating)):6} "
            f"{points:6.1f} {board_points[team.id]:6.1f} {place:3}  {squad}"
        )


def _bye_lines(division: Division, columns: Columns, teams: Mapping[int, int]) -> Iterator[str]:
    """Record 320 has the team that each round's pairing left over, and 240 any other byes."""
    left_over = []
    for number, column in enumerate(columns, 1):
        byes = [tie for tie in column if tie.second is None]
        full = [teams[tie.first] for tie in byes if tie.result != HALF_BYE]
        half = [teams[tie.first] for tie in byes if tie.result == HALF_BYE]
        left_over.append(full[0] if full else 0)
        for kind, some in (("F", full[1:]), ("H", half)):
            if some:
                yield f"240 {kind} {number:3} " + " ".join(f"{team:4}" for team in some)
    if any(left_over):
        worth = f"{division.rules.points[0]:4.1f} {division.rules.boards:4.1f}"
        yield f"320 {worth} " + " ".join(f"{team:03}" for team in left_over)


def _match_lines(columns: Columns, teams: Mapping[int, int], numbers: Numbers) -> Iterator[str]:
    """Record 330 for a forfeited match, and 300 for line-ups that the squads' order doesn't tell."""
    for number, column in enumerate(columns, 1):
        for match in column:
            if match.second is None:
                continue
            sides = (match.first, match.second)
            line_ups = [_line_up(match, team, numbers) for team in sides]
            met = any(one and other for one, other in zip(*line_ups, strict=True))
            # Where no two players met, only this record says that their teams did.
            if match.result and (match.result.kind is Kind.FORFEIT or not met):
                signs = "".join("+" if side.score == 1 else "-" for side in outcomes([match]))
                yield f"330 {signs} {number:3} {teams[match.first]:3} {teams[match.second]:3}"
            if any(0 in one or one != sorted(one) for one in line_ups):
                for (team, other), line_up in zip((sides, sides[::-1]), line_ups, strict=True):
                    order = " ".join(f"{player:04}" for player in line_up)
                    yield f"300 {number:3} {teams[team]:3} {teams[other]:3} {order}"
