"""A column per player and a game a row, with an empty cell for whoever didn't play."""

from collections import Counter
from collections.abc import Callable, Collection
from copy import copy
from dataclasses import replace
from itertools import chain, combinations, pairwise
from statistics import fmean, median

from bot.formats.shapes import marks
from bot.formats.shapes.by_column.namers import Namers, find_namers, in_full
from bot.formats.shapes.by_column.player_headers import composed_columns, plain_columns, players_note
from bot.formats.shapes.by_column.strangers import never_wins, without_strangers
from bot.formats.shapes.contests import TEAMS_NOTE, Contests, Habits, Seat, in_two_camps
from bot.formats.shapes.found import Findings, NoContest, Reshaped
from bot.formats.shapes.marks import figure
from bot.formats.shapes.ranks import answered, kind_of_ranks, places_or_points
from bot.formats.shapes.sample import Sample, is_total
from bot.formats.shapes.verdicts import is_decided, named_winners, read_mark
from bot.formats.tables.cells import is_blank, read_flag
from bot.formats.tables.grid import Row, filled
from bot.formats.tables.rows.flags import TICKS, WORDS, Flags, ticked_flags, worded_flags
from bot.formats.values import FileGame, HighOrLow, Reading, ReadOptions, Role, WrongReading
from bot.locales import Text
from bot.model.errors import UserError
from bot.model.player import name_key

_Reader = Callable[[str, str], Seat]
"""Gives a player's part in a game from their name and their cell."""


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
    namers = find_namers(sample, names, texts)
    naming, winner = namers.columns, namers.winner
    if len(keys) < len(players) or len(naming) > 1 + (winner is not None):
        return None
    names = names if composed else without_strangers(sample, names, winner)
    players = sorted(names)
    # “Goals in all” and “Goals home” are no people, if a further header begins as they do.
    starts = [marks.in_words(header).partition(" ")[0] for header in sample.headers]
    alike = {starts[at] for at in players}
    if not (composed or sample.chosen) and len(alike) == 1 and starts.count(*alike) > len(players):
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
    seat: _Reader | None
    if signed:
        seat = _signed
    elif (winner, namers.loser) != (None, None) and _is_attendance(games):
        seat = _attending
    elif winner is None and not composed and (usual := _beside_lone_marks(sample, games)):
        return _lone_marks(sample, names, usual, options)
    else:
        seat = _seat_reader(games)
    if seat is not _attending:
        namers = namers._replace(loser=None)
    if seat is _placed:
        told = (Role.RESULT if composed.scored else Role.PLACE) if composed else None
        kind = answer or told or kind_of_ranks(sample, names, winner, games)
        if answer is Role.RESULT:
            seat, options = _scored, replace(options, dialect=replace(options.dialect, high_wins=True))
        elif kind is Role.RESULT:
            seat = None
        elif kind is None and options.dialect.high_wins is not False:
            placed = _reading(sample, names, seat, namers, games, options)
            return Reshaped(places_or_points(placed, Role.PLAYER), sure=True)
    elif answer:
        return None
    # Read as a game a row, a winner would beat the game's title, and factions would be players.
    certain = winner is not None or bool(further)
    if seat is None and len(naming) > 1 and _is_running(rows, players):
        return None  # Each row names its game's sides, beside everybody's ratings.
    if seat is None:
        others = [at for at in texts if at not in naming]
        scored = all(marks.is_figure(cell) for cells in games[:3] for cell in cells)
        scored = scored and not _is_running(rows, players)
        if not certain and not (scored and _lists_games(sample, players, others)):
            return None
        question = _question(rows, players, winner is not None, bool(composed)) if scored else _no_scores()
        if winner is not None and not composed and never_wins(sample, names, winner):
            question = _no_scores()
        if question:
            columns = sample.described(dict.fromkeys(players, Role.PLAYER))
            return Reshaped(Reading(columns=columns, obstacle=question), sure=certain)
    reading = _reading(sample, names, seat or _scored, namers, games, options)
    return Reshaped(reading, sure=seat is not None or certain)


def _beside_lone_marks(sample: Sample, games: list[list[str]]) -> str | None:
    """What the others have, if one of three or more has a number and no title says that it is the winner."""
    (usual, _), *_ = Counter(chain.from_iterable(games)).most_common(1)
    marked = [[cell for cell in game if cell != usual] for game in games]
    lone = [own[0] for own in marked if len(own) == 1]
    if len(lone) < 0.7 * len(games) or 2 * sum(len(game) > 2 for game in games) < len(games):
        return None
    if figure(usual) == 0:
        labels = marks.in_words(*sample.titles, *(row[0] for row in sample.rows if is_total(row))).split()
        return usual if {*map(figure, lone)} == {1} and not any(map(marks.WINNING.search, labels)) else None
    return usual if not any(map(str.isalnum, usual)) and all(map(marks.is_figure, lone)) else None


def _lone_marks(sample: Sample, names: dict[int, str], usual: str, options: ReadOptions) -> Reshaped:
    """The marked player is the winner, or the loser in a game such as durak."""
    if (high_wins := options.dialect.high_wins) is None:
        question = HighOrLow("The table has only scores. Say whether the highest or the lowest wins.")
        return Reshaped(
            Reading(columns=sample.described(dict.fromkeys(names, Role.PLAYER)), obstacle=question), sure=True
        )

    def seat(name: str, cell: str) -> Seat:
        marked = cell != usual and read_mark(cell, figure) != figure(usual)
        return Seat(name, points=float(marked == high_wins))

    return Reshaped(_reading(sample, names, seat, Namers([], None, None), [], options), sure=True)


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


def _seat_reader(games: list[list[str]]) -> _Reader | None:
    """How to read a cell, if the games are written as wins and losses or as places."""
    cells = [cell for game in games for cell in game]
    worded = worded_flags(cells)
    if flags := worded or ticked_flags(cells) or _winners_and_others(games):
        points = [[flags.get(cell.casefold()) for cell in game] for game in games]
        camps = bool(worded) or all(game.count(0) == game.count(1) for game in points)
        if sum(is_decided(game, camps) for game in points) >= 0.8 * len(games):
            return lambda name, cell: Seat(name, points=read_mark(cell.casefold(), flags.get))
    places = [[marks.shared_place(cell) for cell in game if cell != "0"] for game in games]
    if sum(len(set(game)) > 1 and marks.is_ranking(game) for game in places) >= 0.8 * len(games):
        return _placed
    return None


def _winners_and_others(games: list[list[str]]) -> Flags | None:
    """The points for two words such as “Won” and “Played”, of which only the first is a known result."""
    counts = Counter(cell.casefold() for game in games for cell in game)
    if len(counts) != 2:
        return None
    (other, _), (won, _) = counts.most_common()
    return {won: 1, other: 0} if won == "w" or WORDS.get(won) == 1 else None


def _lists_games(sample: Sample, players: list[int], texts: list[int]) -> bool:
    """Whether the rows can be taken for games, by a date, a game's name, or no other column."""
    cells = [cell for at in players for cell in sample.columns[at]]
    if set(cells) <= {"", "0", "1"}:
        return False
    # Unknown words beside full columns may be the players, and the numbers their goals or their cards.
    unknown = [
        at for at in texts if sample.role(at) is Role.IGNORE and not sample.says(at, marks.ABOUT_A_GAME)
    ]
    unknown = [at for at in unknown if sample.columns[at].count("") < 0.3 * len(sample.rows)]
    if any(at not in sample.chosen for at in unknown) and not any(map(is_blank, cells)):
        return False
    roles = {sample.role(at) for at in range(len(sample.columns))}
    bare = len(sample.having(bool)) == len(players)
    # Two numbers that cancel out may be rating changes, which a draw has too.
    stakes = [[score for at in players if (score := figure(row[at]))] for row in sample.rows]
    if marks.is_zero_sum([own if len(own) > 2 else [0] for own in stakes]):
        return True
    if any(sample.says(at, marks.ABOUT_A_GAME) for at in texts) and any(map(is_blank, cells)):
        return True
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
    for n in _in_every_game(rows, players):
        ratios = [
            abs(own) / median(others)
            for row in table
            if (own := row[n]) and (others := [abs(value) for value in row[:n] + row[n + 1 :] if value])
        ]
        if len(ratios) > 2 and (min(ratios) > 5 or max(ratios) < 1 / 5):
            return True
    return False


def _in_every_game(rows: list[Row], players: list[int]) -> list[int]:
    """The places among the players of the columns that are mostly filled, as one about the game would be."""
    return [n for n, at in enumerate(players) if 2 * sum(not is_blank(row[at]) for row in rows) > len(rows)]


def _has_stranger(rows: list[Row], players: list[int]) -> bool:
    """Whether a column stands apart, or is alone in being round, constant or rising, as minutes or a count are."""
    if any(row[at] for row in rows for at in range(players[0], players[-1]) if at not in players):
        return True
    full = [players[n] for n in _in_every_game(rows, players)]
    series = [[value for row in rows if (value := figure(row[at])) is not None] for at in full]
    rounded = [own for own in series if all(value % 5 == 0 for value in own)]
    rising = [own for own in series if own == sorted(own)]
    return any(len([own for own in odd if len(own) > 5]) == 1 for odd in (rounded, rising))


def _may_count_down(sample: Sample, games: list[list[str]]) -> bool:
    """Whether the lower of two numbers may win, as it does for two friends' places in races against others."""
    firsts = sum("1" in game and len(set(game)) > 1 for game in games)
    placed = 2 * firsts > len(games) > 4 and not any("0" in game for game in games)
    return placed or sample.may_count_down()


def _summarises(row: Row, players: Collection[int], date: int | None, winner: int | None) -> bool:
    """Whether a row without a date has everybody's percentage, or everybody's count and no winner."""
    if date is None or row[date] or not all(row[at][:1].isdecimal() for at in players):
        return False
    return all(row[at].endswith("%") for at in players) or (winner is not None and not row[winner])


def _reading(
    sample: Sample,
    names: dict[int, str],
    seat: _Reader,
    namers: Namers,
    games: list[list[str]],
    options: ReadOptions,
) -> Reading:
    camps, date_at = seat is not _attending and in_two_camps(games), sample.date_column()
    contests = Contests(
        options.dialect, Habits(camps, wary=seat is _scored and _may_count_down(sample, games))
    )
    people, named = list(names.values()), namers.winner if namers.loser is None else namers.loser
    found = Findings([players_note(people)] + [TEAMS_NOTE] * camps)
    if seat is _placed:
        found.notes.append(Text("The numbers were read as places, so 1 is the best."))
    date, totals = "", dict.fromkeys(names, 0.0)
    # Where games may have everybody, nothing tells them from a row of counts.
    lookalikes = sum(_summarises(row, names, date_at, named) for row in sample.rows) > 4 or (
        date_at is not None and any(row[date_at] and all(row[at] for at in names) for row in sample.rows)
    )
    for line, row in sample.body():
        date = date if date_at is None else row[date_at] or date
        present = [at for at in names if not is_blank(row[at])]
        if (
            is_total(row)
            or (not lookalikes and _summarises(row, names, date_at, named))
            or (not present and filled(row) < 2)
        ):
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
            if named is not None and row[named] and len(seats) > 1:
                said = in_full(row[named], people)
                points = named_winners(said, [own.name for own in seats], [""] * len(seats))
                points = points if namers.loser is None else [1 - own for own in points]
                seats = [own._replace(points=won) for own, won in zip(seats, points, strict=True)]
            sides, result = contests.game(seats)
        except (UserError, NoContest) as error:
            found.failed(line, error)
        else:
            found.add(FileGame(line, None, sides, result), date)
    roles = dict.fromkeys(names, Role.PLAYER)
    others = ((date_at, Role.DATE), (namers.winner, Role.WINNER), (namers.loser, Role.LOSER))
    roles |= {at: role for at, role in others if at is not None}
    return found.reading(sample, roles, options)
