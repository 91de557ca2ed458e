"""Signs in the columns that the best reading is still wrong. Each stops the import, as skipping would hide it."""

from collections.abc import Collection, Sequence

from bot.formats.tables.headers import meaning, words_in
from bot.formats.tables.judging.belongings import leave_people_out, stay_in_their_columns
from bot.formats.tables.judging.lineups import Lineup
from bot.formats.tables.judging.pools import echoes, strays
from bot.formats.tables.judging.profiles import Profile
from bot.formats.tables.judging.scores import SCORES, is_race, pairs_in
from bot.formats.tables.judging.witnesses import holds_a_set
from bot.formats.tables.layout import FileTable
from bot.formats.tables.rows.reader import no_players
from bot.formats.tables.words import LOST, NAMES, PERSONS, WON
from bot.formats.values import FileGame, Role, WrongReading
from bot.model.player import name_key

_COLOURS = {"white", "black", "weiss", "schwarz", "w", "b", "s"}
_COUNTS = {"count", "times", "wins", "frequency", "anzahl", "siege"}
_GROUNDS = {"home", "away", "heim", "auswärts", "h", "a"}


def check_columns(table: FileTable, columns: Sequence[Profile], lineup: Lineup) -> None:
    """Raise if a column that would be ignored bears on the games. The organiser may have it ignored."""
    if len(lineup.sides) > 2 and stay_in_their_columns(lineup.seats):
        raise no_players()
    ignored = [c for c in columns if table.meanings[c.at].role is Role.IGNORE and c.is_open]
    if leave_people_out(lineup.seats, ignored):
        raise no_players()
    for column in (*strays(ignored, lineup.seats), *_partly_seats(ignored, lineup)):
        raise WrongReading(
            "Column “{column}” holds players too, and I can't tell what part they had in the games.",
            column=column.name,
        )
    for column in (column for column in ignored if _counts_games(column, lineup)):
        raise WrongReading(
            "Column “{column}” seems to say how often each result occurred. I need a row for each game.",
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


def _counts_games(column: Profile, lineup: Lineup) -> bool:
    """Whether a “Count” says if the winner did win, or gives each pair's wins once for either player."""
    if not lineup.ranked or column.header.casefold() not in _COUNTS:
        return False
    rows = list(zip(*(seat.cells for seat in lineup.seats), strict=True))
    pairs, counts = set(rows), set(column.figures)
    both_ways = len(pairs) == len(rows) < 2 * sum(pair[::-1] in pairs for pair in pairs)
    return counts == {0, 1} or (both_ways and 1 < len(counts) < len(rows))


def _partly_seats(ignored: Sequence[Profile], lineup: Lineup) -> list[Profile]:
    """Columns of numbers that now and then name a further player, as where 0 stands for an empty seat."""
    names = {name for seat in lineup.seats for name in seat.names if not name.isdecimal()}
    mixed = [column for column in ignored if column.holds_numbers and not echoes(column, lineup.seats)]
    named = ((column, [column.names[name] for name in names if column.names[name]]) for column in mixed)
    # A single word, such as “Unknown”, may stand for an opponent and for a number.
    return [column for column, counts in named if len(counts) > 1 and sum(counts) > 2]


def refuse_rosters(lineup: Lineup) -> None:
    """Raise if one “side” lists everybody once under “Name”, beside their ratings and somebody such as their rival."""
    if len(lineup.seats) != 2 or any(seat.chosen or seat.meant.side for seat in lineup.seats):
        return
    each, other = sorted(lineup.seats, key=lambda seat: -len(seat.names))
    once = len(each.names) == len(each.cells) > 5 and each.names.keys() >= other.names.keys() - {""}
    if once and each.tokens & (NAMES | PERSONS) and not other.tokens & (NAMES | PERSONS):
        raise no_players()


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
    counts = [
        c for c in scores if c.tokens & (WON | LOST) and not c.tokens & {"points", "score"} and not c.chosen
    ]
    if not len(counts) == len(scores) == 2:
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
