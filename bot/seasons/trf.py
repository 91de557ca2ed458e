"""Writes a division as a FIDE Tournament Report File, and reads such a file to pair its next round."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date

from bot.formats import trf
from bot.model.errors import UserError
from bot.model.player import tidy
from bot.model.result import DOUBLE_FORFEIT, DRAW, FORFEIT_LOSS, FORFEIT_WIN, LOSS, WIN, Kind, Result
from bot.model.seasons.rules import SeasonRules
from bot.model.seasons.season import Division, Entrant, Tie
from bot.seasons.formats.registry import TRF_FORMAT, format_of
from bot.seasons.pairing import round_count
from bot.seasons.scoring import FULL_BYE, HALF_BYE, Outcome, outcomes
from bot.seasons.table import table

_CODES = {Kind.PLAYED: "0=1", Kind.FORFEIT: "-=+", Kind.BYE: "ZHU"}
ABSENT = "0000 - Z"
_RESULTS = {"10": WIN, "==": DRAW, "01": LOSS, "00": Result((2, 2)), "": None}
_RESULTS |= {"+-": FORFEIT_WIN, "-+": FORFEIT_LOSS, "--": DOUBLE_FORFEIT}
_BYES = dict.fromkeys("UF+1", FULL_BYE) | dict.fromkeys("H=", HALF_BYE)
# For the pairing, an unrated game is a game.
_UNRATED = str.maketrans("WDL", "1=0")


def to_trf(name: str, division: Division, names: Mapping[int, str], days: Sequence[date]) -> str:
    """`days` are the rounds' dates. Points are 1-½-0 as TRF16 has them, and ranks are the table's."""
    format = format_of(division.rules)
    numbers = {entrant.id: number for number, entrant in enumerate(division.entrants, 1)}
    ranks = {standing.entrant: place for place, standing in enumerate(table(division), 1)}
    columns = _columns(division, numbers)
    scores: dict[int, float] = defaultdict(float)
    for side in outcomes(division.ties):
        scores[side.entrant] += side.score
    lines = heading(name, division, len(numbers), [round for round, _ in columns], days)
    lines += [f"XXR {max(round_count(division), len(columns))}", "XXC white1"]
    for entrant in division.entrants:
        cells = [column.get(entrant.id, ABSENT) for _, column in columns]
        coming = len(columns) + 1
        if format.trf_lists_absences and coming <= round_count(division):
            # A pairing program learns from the next round's column who is not to be paired.
            if entrant.withdrawn or entrant.first_round > coming:
                cells.append(ABSENT)
            elif coming in entrant.byes:
                cells.append("0000 - H")
                scores[entrant.id] += 0.5
        one = entrant.id
        lines.append(player_line(numbers[one], names[one], entrant.rating, scores[one], ranks[one], cells))
    return "\n".join(lines) + "\n"


def heading(
    name: str, division: Division, players: int, rounds: Sequence[int], days: Sequence[date]
) -> list[str]:
    """The lines about the tournament. `rounds` has the round of each column."""
    lines = [f"012 {tidy(name)}"]
    if days:
        lines += [f"042 {min(days):%Y/%m/%d}", f"052 {max(days):%Y/%m/%d}"]
    kind = "Team" if division.rules.boards > 1 else "Individual"
    lines += [f"062 {players}", f"092 {kind}: {format_of(division.rules).trf_type}"]
    if days and rounds:
        dates = (f"{days[round - 1]:%y/%m/%d}" if round <= len(days) else " " * 8 for round in rounds)
        lines.append(("132".ljust(91) + "  ".join(dates)).rstrip())
    return lines


def player_line(number: int, name: str, rating: float, points: float, rank: int, cells: Sequence[str]) -> str:
    shown = round(rating) if 1 <= rating <= 9999 else ""
    start = f"001 {number:4}      {tidy(name):33.33} {shown:>4}{'':27}{points:5.1f} {rank:4}"
    return start + "".join(f"  {cell}" for cell in cells)


def _columns(division: Division, numbers: Mapping[int, int]) -> list[tuple[int, dict[int, str]]]:
    """Each column's round and cells. Someone's further ties of a round go into columns after the last."""
    last = max((tie.round for tie in division.ties), default=0)
    columns: list[tuple[int, dict[int, str]]] = [(round, {}) for round in range(1, last + 1)]
    for tie in sorted(division.ties, key=lambda tie: (tie.round, tie.board)):
        if tie.annulled:
            continue
        first, second = [*map(code_of, outcomes([tie])), " ", " "][:2]
        if tie.second is None:
            cells = {tie.first: f"0000 - {first}"}
        else:
            cells = {
                tie.first: f"{numbers[tie.second]:4} w {first}",
                tie.second: f"{numbers[tie.first]:4} b {second}",
            }
        for round, column in columns:
            if round == tie.round and column.keys().isdisjoint(cells):
                column.update(cells)
                break
        else:
            columns.append((tie.round, cells))
    return columns


def code_of(side: Outcome) -> str:
    return _CODES[side.kind][int(2 * side.score)]


def from_trf(tournament: trf.Tournament) -> tuple[Division, int]:
    """The tournament so far, with starting numbers as ids, and the round to be paired.

    Whoever has a bye or an absence entered for that round counts as withdrawn.
    """
    players = {player.number: player for player in sorted(tournament.players, key=lambda p: p.number)}
    cells = {(n, r): cell for n, player in players.items() for r, cell in enumerate(player.pairings, 1)}
    coming = 1 + max((round for (_, round), cell in cells.items() if cell.opponent), default=0)
    ties = []
    for (number, round), own in cells.items():
        code = own.code.upper().translate(_UNRATED)
        if own.opponent is None:
            if round < coming and code in _BYES:
                ties.append(Tie(round, 0, number, None, _BYES[code]))
            continue
        theirs = cells.get((own.opponent, round))
        codes = code + theirs.code.upper().translate(_UNRATED) if theirs else code
        if theirs is None or theirs is own or theirs.opponent != number or codes not in _RESULTS:
            raise UserError(
                "Line {line}: round {n} doesn't match the line of number {number}. Make them agree.",
                line=players[number].line,
                n=round,
                number=own.opponent,
            )
        result = _RESULTS[codes]
        if own.colour == theirs.colour and (result is None or result.kind is Kind.PLAYED):
            raise UserError(
                "Line {line}: I can't tell who had White in round {n}. Give one player w and the other b.",
                line=players[number].line,
                n=round,
            )
        white = own.colour == "w" or theirs.colour == "b"
        if number < own.opponent if own.colour == theirs.colour else white:
            ties.append(Tie(round, 0, number, own.opponent, result))
    away = {number for (number, round), cell in cells.items() if round == coming and cell.code}
    entrants = tuple(Entrant(0, number, (), withdrawn=number in away) for number in players)
    return Division(SeasonRules(TRF_FORMAT, rounds=tournament.rounds), entrants, tuple(ties)), coming
