"""A column per player and a game a row, with an empty cell for whoever didn't play."""

import re
from collections.abc import Callable
from copy import copy
from dataclasses import replace
from itertools import combinations, pairwise
from statistics import fmean, median

from bot.formats.shapes import marks
from bot.formats.shapes.contests import TEAMS_NOTE, Contests, Seat, in_two_camps
from bot.formats.shapes.found import Findings, NoContest, Reshaped
from bot.formats.shapes.marks import figure
from bot.formats.shapes.player_headers import composed_columns, plain_columns
from bot.formats.shapes.ranks import answered, kind_of_ranks, places_or_points
from bot.formats.shapes.sample import Sample, is_total, passes
from bot.formats.shapes.verdicts import is_decided, named_winners, read_mark
from bot.formats.tables.cells import is_blank, read_flag
from bot.formats.tables.grid import Row, filled, listed
from bot.formats.tables.rows.flags import TICKS, ticked_flags, worded_flags
from bot.formats.values import FileGame, Reading, ReadOptions, Role, WrongReading
from bot.locales import Text
from bot.model.errors import UserError, excerpt
from bot.model.player import name_key

_ABOUT_A_GAME = re.compile(
    r"game|spiel$|titel|title|jeu$|juego|gioco|jogo|spel$|map|course|expansion|variant|mode|location|venue|place"
    r"|where|ort$|note|notiz|comment|kommentar|remark|bemerkung"
)


def read_player_columns(sample: Sample, options: ReadOptions) -> Reshaped | None:
    answer = answered(sample)
    if answer:
        sample = copy(sample)
        sample.chosen = {at: Role.PLAYER if role is answer else role for at, role in sample.chosen.items()}
    composed = composed_columns(sample)
    names = composed.names if composed else {at: sample.headers[at] for at in plain_columns(sample)}
    players = sorted(names)
    if len(players) < 2 or len(sample.rows) < 2:
        return None
    keys = {name_key(name) for name in names.values()}
    further = composed.further if composed else []
    texts = [at for at in sample.having(marks.is_word) if at not in players and at not in further]
    naming = [at for at in texts if passes(sample.columns[at], lambda cell: name_key(cell) in keys, 0.5)]
    winner = next(
        (at for at in naming if sample.role(at) is Role.WINNER or sample.says(at, marks.WINNING)), None
    )
    if len(keys) < len(players) or len(naming) > 1 + (winner is not None):
        return None
    # Where the winners are the people in the headers, words that recur in other columns are no players.
    if _names_sides(sample, [at for at in texts if at not in naming], bool(composed) and winner is not None):
        return None
    rows = [row for row in sample.rows if not is_total(row)]
    games = [cells for row in rows if len(cells := [row[at] for at in players if not is_blank(row[at])]) > 1]
    if len(games) < max(2, 0.6 * sum(any(row[at] for at in players) for row in rows)):
        return None
    if signed := all({"1", "-1"} == {cell.lstrip("+") for cell in game} - {"0"} for game in games):
        games = [[cell for cell in game if cell != "0"] for game in games]
    seat = (
        _signed
        if signed
        else _attending
        if winner is not None and _is_attendance(games)
        else _seat_reader(games)
    )
    if seat is _placed:
        told = (Role.RESULT if composed.scored else Role.PLACE) if composed else None
        kind = answer or told or kind_of_ranks(sample, names, winner, games)
        if answer is Role.RESULT:
            seat, options = _scored, replace(options, dialect=replace(options.dialect, high_wins=True))
        elif kind is Role.RESULT:
            seat = None
        elif kind is None and options.dialect.high_wins is not False:
            placed = _reading(sample, names, seat, winner, games, options)
            return Reshaped(places_or_points(placed, Role.PLAYER), sure=True)
    elif answer:
        return None
    # Read as a game a row, a winner would beat the game's title, and factions would be players.
    certain = winner is not None or bool(further)
    if seat is None:
        others = [at for at in texts if at not in naming]
        scored = all(marks.is_figure(cell) for cells in games[:3] for cell in cells)
        scored = scored and not _is_running(rows, players)
        if not certain and not (scored and _lists_games(sample, players, others)):
            return None
        if (
            question := _question(rows, players, winner is not None, bool(composed))
            if scored
            else _no_scores()
        ):
            columns = sample.described(dict.fromkeys(players, Role.PLAYER))
            return Reshaped(Reading(columns=columns, obstacle=question), sure=certain)
    reading = _reading(sample, names, seat or _scored, winner, games, options)
    return Reshaped(reading, sure=seat is not None or certain)


def _names_sides(sample: Sample, texts: list[int], headed_only: bool) -> bool:
    """Whether columns of words hold players, as in a roster or where each row names its game's sides."""
    sides = (Role.PLAYER, Role.FIRST, Role.SECOND, Role.WINNER, Role.LOSER)
    if any(sample.role(at) in sides and sample.headers[at].casefold() != "host" for at in texts):
        return True
    cells = [{cell for cell in sample.columns[at] if not is_blank(cell)} for at in texts]
    return not headed_only and any(len(a & b) > 1 for a, b in combinations(cells, 2))


def _scored(name: str, cell: str) -> Seat:
    return Seat(name, score=read_mark(cell, figure))


def _placed(name: str, cell: str) -> Seat:
    return Seat(name, place=read_mark(cell, marks.shared_place))


def _signed(name: str, cell: str) -> Seat:
    return Seat(name, points=read_mark(cell, {"1": 1, "+1": 1, "-1": 0}.get))


def _attending(name: str, cell: str) -> Seat:
    return Seat(name, points=0 if read_flag(cell) else None)


def _is_attendance(games: list[list[str]]) -> bool:
    """Whether the cells only tick who played."""
    ticks = [[TICKS.get(cell.casefold()) for cell in game] for game in games]
    return all(set(game) <= {0, 1} and game.count(1) > 1 for game in ticks)


def _seat_reader(games: list[list[str]]) -> Callable[[str, str], Seat] | None:
    """How to read a cell, if the games are written as wins and losses or as places."""
    cells = [cell for game in games for cell in game]
    worded = worded_flags(cells)
    if flags := worded or ticked_flags(cells):
        points = [[flags.get(cell.casefold()) for cell in game] for game in games]
        camps = bool(worded) or all(game.count(0) == game.count(1) for game in points)
        if sum(is_decided(game, camps) for game in points) >= 0.8 * len(games):
            return lambda name, cell: Seat(name, points=read_mark(cell.casefold(), flags.get))
    places = [[marks.shared_place(cell) for cell in game if cell != "0"] for game in games]
    if sum(len(set(game)) > 1 and marks.is_ranking(game) for game in places) >= 0.8 * len(games):
        return _placed
    return None


def _lists_games(sample: Sample, players: list[int], texts: list[int]) -> bool:
    """Whether the rows can be taken for games, by a date, a game's name, or no other column."""
    cells = [cell for at in players for cell in sample.columns[at]]
    if set(cells) <= {"", "0", "1"}:
        return False
    # Unknown words beside full columns may be the players, and the numbers their goals or their cards.
    unknown = [at for at in texts if sample.role(at) is Role.IGNORE and not sample.says(at, _ABOUT_A_GAME)]
    if any(at not in sample.chosen for at in unknown) and not any(map(is_blank, cells)):
        return False
    roles = {sample.role(at) for at in range(len(sample.columns))}
    bare = len(sample.having(bool)) == len(players)
    return sample.date_column() is not None or bool(roles & {Role.GAME, Role.ROUND}) or bare


def _is_running(rows: list[Row], players: list[int]) -> bool:
    """Whether the numbers are ratings or running totals, which stay near the one above. Scores jump about."""
    series = [[value for row in rows if (value := figure(row[at])) is not None] for at in players]
    steps = [(before, after) for values in series for before, after in pairwise(values)]
    if all(before >= 400 and abs(after - before) < 0.08 * before for before, after in steps):
        return True
    if len(steps) > 5 and all(after >= before for before, after in steps):
        return True
    # This is the Durbin-Watson statistic, on each number's lead over its row. Independent scores give 2.
    means = [
        fmean([figure(row[at]) or 0 for at in players if figure(row[at]) is not None] or [0]) for row in rows
    ]
    moved = spread = 0.0
    for at in players:
        leads = [
            value - mean
            for row, mean in zip(rows, means, strict=True)
            if (value := figure(row[at])) is not None
        ]
        middle = fmean(leads or [0])
        moved += sum((after - before) ** 2 for before, after in pairwise(leads))
        spread += sum((lead - middle) ** 2 for lead in leads)
    return len(rows) >= 8 and moved < 0.8 * spread


def _question(rows: list[Row], players: list[int], has_winner: bool, labelled: bool) -> WrongReading | None:
    """Why the numbers can't be taken for scores without asking. With `labelled`, headers call them so."""
    if not has_winner and {row[at] for row in rows for at in players} <= {"", "1", "2"}:
        return WrongReading(
            "The numbers could be places or scores. Write places like “1st”, or add a column that names the "
            "winner."
        )
    if _is_doubtful(rows, players) or (not labelled and _has_stranger(rows, players)):
        return _no_scores()
    return None


def _no_scores() -> WrongReading:
    return WrongReading(
        "The table seems to have a column for each player, but not every number looks like a score. "
        "Empty the cells of those who didn't play, and say which columns to ignore."
    )


def _is_doubtful(rows: list[Row], players: list[int]) -> bool:
    """Whether a 0 may stand for an absence, or a column is of another size than the rest or is their sum."""
    table = [[figure(row[at]) for at in players] for row in rows]
    cells = [value for row in table for value in row]
    usual = median([abs(value) for value in cells if value] or [0])
    if len(players) > 2 and usual >= 10 and None not in cells and cells.count(0) > 0.1 * len(cells):
        return True
    if len(players) > 2 and all(2 * (row[-1] or 0) == sum(filter(None, row)) != 0 for row in table):
        return True
    for n in range(len(players)):
        ratios = [
            abs(own) / median(others)
            for row in table
            if (own := row[n]) and (others := [abs(value) for value in row[:n] + row[n + 1 :] if value])
        ]
        if len(ratios) > 2 and (min(ratios) > 5 or max(ratios) < 1 / 5):
            return True
    return False


def _has_stranger(rows: list[Row], players: list[int]) -> bool:
    """Whether a column stands apart, or is alone in being round, constant or rising, as minutes or a count are."""
    if any(row[at] for row in rows for at in range(players[0], players[-1]) if at not in players):
        return True
    series = [[value for row in rows if (value := figure(row[at])) is not None] for at in players]
    rounded = [own for own in series if all(value % 5 == 0 for value in own)]
    rising = [own for own in series if own == sorted(own)]
    return any(len([own for own in odd if len(own) > 5]) == 1 for odd in (rounded, rising))


def _reading(
    sample: Sample,
    names: dict[int, str],
    seat: Callable[[str, str], Seat],
    winner: int | None,
    games: list[list[str]],
    options: ReadOptions,
) -> Reading:
    camps, date_at = in_two_camps(games), sample.date_column()
    contests = Contests(options.dialect, camps)
    people = listed([excerpt(name) for name in names.values()])
    note = Text("The table has a column for each player: {names}.", names=people)
    found = Findings([note] + [TEAMS_NOTE] * camps)
    if seat is _placed:
        found.notes.append(Text("The numbers were read as places, so 1 is the best."))
    date, totals = "", dict.fromkeys(names, 0.0)
    for line, row in sample.body():
        date = date if date_at is None else row[date_at] or date
        present = [at for at in names if not is_blank(row[at])]
        if is_total(row) or (not present and filled(row) < 2):
            continue
        try:
            seats = [own for at in present if (own := seat(names[at], row[at])).outcome is not None]
            if not seats:
                found.unplayed.append(line)
                continue
            # A row of totals may have no label.
            if (
                len(present) == filled(row)
                and len(found.games) > 1
                and all(figure(row[at]) == totals[at] for at in names)
            ):
                continue
            for at in present:
                totals[at] += figure(row[at]) or 0
            if winner is not None and row[winner] and len(seats) > 1:
                points = named_winners(row[winner], [own.name for own in seats], [""] * len(seats))
                seats = [own._replace(points=won) for own, won in zip(seats, points, strict=True)]
            sides, result = contests.game(seats)
        except (UserError, NoContest) as error:
            found.failed(line, error)
        else:
            found.add(FileGame(line, None, sides, result), date)
    roles = dict.fromkeys(names, Role.PLAYER)
    roles |= {at: role for at, role in ((date_at, Role.DATE), (winner, Role.WINNER)) if at is not None}
    return found.reading(sample, roles, options)
