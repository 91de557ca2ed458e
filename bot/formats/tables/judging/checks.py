"""Signs that the best reading is still wrong. Each stops the import, since skipping rows would hide it."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import chain, compress, pairwise
from operator import itemgetter

from bot.formats.compact import Problems
from bot.formats.tables.headers import meaning, words_in
from bot.formats.tables.judging.belongings import leave_people_out, stay_in_their_columns
from bot.formats.tables.judging.lineups import Lineup
from bot.formats.tables.judging.pools import echoes, strays
from bot.formats.tables.judging.profiles import Profile
from bot.formats.tables.judging.scores import SCORES, is_race, pairs_in
from bot.formats.tables.judging.witnesses import holds_a_set
from bot.formats.tables.layout import FileTable
from bot.formats.tables.rows.reader import no_players
from bot.formats.tables.words import LOST, WON
from bot.formats.values import FileGame, Problem, Reading, ReadOptions, Role, WrongReading
from bot.locales import Text
from bot.model.errors import excerpt
from bot.model.packed import Packed, field_of
from bot.model.player import name_key
from bot.model.result import DRAW, Scoring

_COLOURS = {"white", "black", "weiss", "schwarz", "w", "b", "s"}
_GROUNDS = {"home", "away", "heim", "auswärts", "h", "a"}


def check_columns(table: FileTable, columns: Sequence[Profile], lineup: Lineup) -> None:
    """Raise if a column that would be ignored bears on the games. The organiser may have it ignored."""
    if len(lineup.sides) > 2 and stay_in_their_columns(lineup.seats):
        raise no_players()
    ignored = [c for c in columns if table.meanings[c.at].role is Role.IGNORE and c.is_open]
    if leave_people_out(lineup.seats, ignored):
        raise no_players()
    for column in strays(ignored, lineup.seats):
        raise WrongReading(
            "Column “{column}” holds players too, and I can't tell what part they had in the games.",
            column=column.name,
        )
    results = [columns[at] for at in table.having(Role.RESULT)]
    if lineup.ranked or table.having(Role.WINNER) or any(column.chosen for column in results):
        return
    in_sets = any(meant.tag == "set" for meant in table.meanings)
    for column in ignored:
        if in_sets and column.meant.role is Role.IGNORE and holds_a_set(column):
            raise WrongReading(
                "Column “{column}” seems to hold the score of a set, which would be left out.",
                column=column.name,
            )
        if any(pair for result in results for pair in result.pairs) and _changes_sides(column, lineup):
            raise WrongReading(
                "Column “{column}” changes sides, so I can't tell whose score comes first.",
                column=column.name,
            )


def check_onlookers(lineup: Lineup, games: Collection[FileGame]) -> None:
    """Raise if one of several columns never holds the winner, whoever is in it, as with those who keep score."""
    sides = lineup.sides
    if len(sides) < 3:
        return
    full = [game.result.places for game in games if len(game.sides) == len(sides)]
    idle = [side[0] for at, side in enumerate(sides) if all(places[at] > 1 for places in full)]
    if len(full) < 8 or len(idle) != 1:
        return
    (column,) = idle
    seated = column.chosen or column.meant.side or len(column.names) < 3
    alike = any(column.tokens & seat.tokens for seat in lineup.seats if seat is not column)
    if not seated and not alike and (column.header or len(full) >= 4 * len(sides)):
        raise WrongReading(
            "Nobody in column “{column}” ever wins, so I can't tell whether they played.", column=column.name
        )


def refuse_tallies(scores: Sequence[Profile], games: Collection[FileGame]) -> None:
    """Raise if the supposed scores count wins, go to no fixed number, and no two players have a second row."""
    if len(scores) != 2 or any(column.chosen or not column.tokens & (WON | LOST) for column in scores):
        return
    once = len({game.sides for game in games}) == len(games) > 4
    if once and max(scores[0].figures + scores[1].figures, default=0) > 5 and not is_race(pairs_in(scores)):
        raise WrongReading(
            "Columns “{first}” and “{second}” seem to count wins over many games. I need a row for each game.",
            first=scores[0].name,
            second=scores[1].name,
        )


def _changes_sides(column: Profile, lineup: Lineup) -> bool:
    """Whether the column says who had White or played at home, so that 1-0 could be from that side's view."""
    if column.meant.role in (Role.FIRST, Role.SECOND) and len(lineup.sides) == 2:
        return min(echoes(column, side) for side in lineup.sides) > 0.2 and echoes(column, lineup.seats) > 0.9
    words = {cell.casefold() for cell in column.said}
    opposed = any(seat.meant.tag == "opponent" for seat in lineup.seats)
    return opposed and len(words) > 1 and (words <= _COLOURS or words <= _GROUNDS)


def refuse_two_tables(columns: Sequence[Profile], told: bool) -> None:
    """Two tables side by side would otherwise be read as doubles. With `told`, more than scores give the result."""
    headers = [name_key(column.header) for column in columns]
    twice = [c for c in columns if c.header and headers.count(name_key(c.header)) > 1 and c.said]
    results = any(column.meant.role is Role.RESULT and not column.holds_numbers for column in twice)
    sides = any(column.meant.role in (Role.FIRST, Role.WINNER) for column in twice)
    # So would “Early home team, Early home score, …, Late home team, …” be.
    tails = [meaning(" ".join(words_in(column.header[:60])[1:])).role for column in columns]
    roles = [role for role in tails if role in (Role.FIRST, Role.SECOND, *SCORES)]
    blocks = len(set(roles)) == 4 and roles[:4] == roles[4:8] and not told
    if (blocks or (results and sides)) and not any(column.chosen for column in columns):
        raise WrongReading("The file seems to hold two tables side by side. Put one below the other.")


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
    names = dict.fromkeys(name for game in reading.games[:200] for side in game.sides for name in side)
    repeats = [problem for problem in reading.problems[:1000] if "name" in problem.cause.values]
    if options.columns or reading.players or len(repeats) < 2:
        return
    if 0 < len(names) <= 3 and len(repeats) > len(reading.games) // 30:
        raise WrongReading(
            "The only players would be {names}, so I have probably misunderstood the table.",
            names=list(map(excerpt, names)),
        )
    if len(repeats) > max(2, len(reading.games) / 6):
        raise _misunderstood(reading, repeats[0])


def check_gaps(reading: Reading, options: ReadOptions) -> None:
    """Raise if only every so many rows has a result. The rows between then belong to the same games."""
    lines = sorted(game.line for game in reading.games[:200])
    steps = {after - before for before, after in pairwise(lines)}
    if (
        len(lines) > 4
        and len(steps) == 1
        and min(steps) > 1
        and len(reading.unplayed) >= len(lines)
        and not options.columns
    ):
        raise WrongReading(
            "Only one row in {step} has a result, so a game seems to take several rows. Fill in the result of each.",
            step=min(steps),
        )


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
