"""Signs in a table's games, whatever its shape, that it was misread. They stop the import, as skipping would hide them."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import chain, compress, islice, pairwise
from operator import itemgetter

from bot.formats.compact import Problems
from bot.formats.record import names_in
from bot.formats.tables.grid import MANY_NAMES, distinct, listed
from bot.formats.tables.judging.scores import SCORES
from bot.formats.tables.layout import SIDES, FileTable
from bot.formats.values import FileGame, Problem, Reading, ReadOptions, Role, WrongReading
from bot.locales import Text
from bot.model.errors import excerpt
from bot.model.numbers import Numbers
from bot.model.packed import Packed, field_of
from bot.model.result import DRAW, Scoring

_TOP = 200


def check_gaps(table: FileTable, games: Sequence[FileGame]) -> None:
    """Raise if each game is followed by as many rows with only further names. Those belong to the same games."""
    played, rows = set(islice(field_of(games, "line"), _TOP)), table.rows[:_TOP]
    starts = [at for at, line in enumerate(table.lines[:_TOP]) if line in played]
    steps = {after - before for before, after in pairwise(starts)}
    if len(starts) < 5 or len(steps) > 1 or (step := min(steps)) == 1:
        return
    seats, scores = table.having(*SIDES), table.having(Role.RESULT, Role.WINNER, *SCORES)
    own = [
        at
        for at in range(len(table.headers))
        if at not in seats + scores and all(rows[n][at] for n in starts)
    ]
    below = [rows[start + 1] for start in starts[:-1]]
    if own and all(any(row[at] for at in seats) and not any(row[at] for at in own) for row in below):
        raise WrongReading(
            "Only one row in {step} has a result, so a game seems to take several rows. Fill in the result of each.",
            step=step,
        )


def check_left_out(table: FileTable, lines: Sequence[int], games: Sequence[FileGame]) -> None:
    """Raise if rows that gave no game name players in columns that are empty wherever there is a game."""
    if len(lines) < 3 or not games:
        return
    played, names = Numbers(field_of(games, "line")), set(islice(distinct(names_in(games)), MANY_NAMES))
    idle, doubted, rows = set(range(len(table.headers))), set(lines[:1000]), {}
    for line, row in zip(table.lines, table.rows, strict=True):
        if line in doubted:
            rows[line] = row
        elif line in played and not (idle := {at for at in idle if not row[at]}):
            return
    others = [line for line, row in rows.items() if len({row[at] for at in idle} & names) > 1]
    if len(others) > 2:
        raise WrongReading(
            "Lines {lines} name their players in other columns than the rest. Give all games the same columns.",
            lines=listed(others),
        )


def without_level_sets(reading: Reading, options: ReadOptions) -> Reading:
    """Raise if games of sets end level, unless the organiser said which columns hold the result.

    A rare one among games that do have a deciding set was broken off, and becomes a problem.
    """
    if {Role.RESULT, Role.SECOND_RESULT, Role.FIRST_SCORE} & set(options.columns.values()):
        return reading
    counts_sets = options.dialect.scoring is Scoring.SETS
    if not counts_sets and not any(field_of(reading.games, "sets")):
        return reading

    def is_level(game: FileGame) -> bool:
        return bool(game.sets or (counts_sets and game.result.scores)) and game.result.places == DRAW.places

    level = [game.line for game in filter(is_level, reading.games)]
    if not level:
        return reading
    decided = any(len(game.sets) % 2 or not game.sets for game in reading.games if not is_level(game))
    if 20 * len(level) > len(reading.games) or not decided:
        raise WrongReading(
            "Line {line} would be a draw, though it is played in sets. A deciding set may be missing, or in "
            "a column that I didn't read.",
            line=level[0],
        )
    cause = Text("Both sides won as many sets. Add the deciding set, or write who won.")
    return _without(reading, set(level), cause)


def without_slipped_scores(reading: Reading, table: FileTable) -> Reading:
    """Where games go to a fixed score, one that ends short of it and has it in the next cell is a problem."""
    scores = table.having(Role.FIRST_SCORE, Role.SECOND_SCORE)
    beside = max(scores, default=0) + 1
    tops = Counter(max(game.result.scores) for game in reading.games[:200] if game.result.scores)
    (target, reached), *_ = tops.most_common(1) or [(0, 0)]
    if len(scores) != 2 or beside not in table.having(Role.IGNORE) or reached < max(20, 0.8 * tops.total()):
        return reading
    lines = set(compress(table.lines, map(f"{target:g}".__eq__, table.rows.column(beside))))
    slipped = {g.line for g in reading.games if g.line in lines and max(g.result.scores or [target]) < target}
    # If that number is also found beside finished games, it belongs there.
    if not slipped or slipped != lines:
        return reading
    cause = Text(
        "Nobody has the {target} that wins other games, but the next cell has. Check the score.",
        target=f"{target:g}",
    )
    return _without(reading, slipped, cause)


def _without(reading: Reading, lines: Collection[int], cause: Text) -> Reading:
    problems = Problems(chain(reading.problems, (Problem(line, cause) for line in lines)))
    games = Packed(FileGame, (game for game in reading.games if game.line not in lines))
    return replace(reading, games=games, problems=problems.by_line())


def check_draws(reading: Reading, options: ReadOptions) -> None:
    """Raise if hardly any game has one winner. Then teams were read as opponents, or something else as scores."""
    games = reading.games[:1000]
    # A draw that is written as one, such as ½-½, is no sign of anything.
    # Nor is a game that has only one loser, as in durak.
    results = (game.result for game in games)
    inferred = (one for one in results if one.scores or 2 < len(one.places) != one.places.count(1) + 1)
    shared = sum(result.places.count(1) > 1 and not result.shootout for result in inferred)
    if len(games) >= 12 and shared > 0.85 * len(games) and not options.columns:
        raise WrongReading(
            "{shared} of {count} games would have no single winner, so I have probably misunderstood the table.",
            shared=shared,
            count=len(games),
        )


def check_players(reading: Reading, options: ReadOptions) -> None:
    """Raise if the “players” keep meeting themselves, as words for a result do, and a winner beside each player."""
    names = dict.fromkeys(names_in(reading.games[:200]))
    repeats = [problem for problem in reading.problems[:1000] if "name" in problem.cause.values]
    if options.columns or reading.players or len(repeats) < 2:
        return
    if 0 < len(names) <= 3 and len(repeats) > len(reading.games) // 30:
        raise WrongReading(
            "The only players would be {names}, so I have probably misunderstood the table.",
            names=list(map(excerpt, names)),
        )
    # If it is always “Guest” or “CPU”, the reading is right and only those rows are at fault.
    twice = {str(problem.cause.values["name"]) for problem in repeats}
    if len(twice) > 2 and len(repeats) > len(reading.games) / 6:
        raise _misunderstood(reading, repeats[0])


def check_rows(reading: Reading) -> None:
    """Raise if so many rows fail that the fault is more likely in the reading than in them."""
    failed, read = len(reading.problems), len(reading.games) + len(reading.players)
    # The same unreadable word in many rows is a kind of result, and skipping it would favour one side.
    quoted = Counter(str(cause) for _, cause in reading.problems[:1000] if "text" in cause.values)
    cause, repeats = max(quoted.items(), key=itemgetter(1), default=("", 0))
    systematic = repeats > 3 and 10 * repeats > read and not reading.players
    if systematic or (failed > 2 and failed > (read if reading.players else read / 2)):
        first = next(one for one in reading.problems if not systematic or str(one.cause) == cause)
        raise _misunderstood(reading, first)


def _misunderstood(reading: Reading, example: Problem) -> WrongReading:
    return WrongReading(
        "{failed} of {count} rows can't be read, so I have probably misunderstood the table. "
        "Line {line}: {cause}",
        failed=len(reading.problems),
        count=len(reading.problems) + len(reading.games) + len(reading.players),
        line=example.line,
        cause=example.cause,
    )
