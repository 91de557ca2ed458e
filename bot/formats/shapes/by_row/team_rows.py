"""A row per team, with a column for each partner. Read as a game a row, the partners would play each other."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from bot.formats.shapes import marks
from bot.formats.shapes.by_row.groupings import GAME_KEY, Grouping, stray_row
from bot.formats.shapes.contests import Contests, Habits
from bot.formats.shapes.found import Findings, NoContest, Reshaped
from bot.formats.shapes.game_traits import NO_CHANCE, Games, are_placed, share, varies
from bot.formats.shapes.sample import Sample
from bot.formats.shapes.verdicts import Verdicts, is_decided
from bot.formats.tables.cells import is_blank
from bot.formats.tables.grid import Row
from bot.formats.tables.headers import meaning, tokens
from bot.formats.tables.rows.flags import Flags, worded_flags
from bot.formats.tables.words import PERSONS, POSITIONS
from bot.formats.values import FileGame, Reading, ReadOptions, Role, WrongReading
from bot.locales import Text
from bot.model.errors import UserError

_FIRST_COLUMNS = 20
_RESULTS = (Role.RESULT, Role.FIRST_SCORE, Role.SECOND_SCORE, Role.WINNER)


def read_team_rows(sample: Sample, options: ReadOptions) -> Reshaped | None:
    seats = _partners(sample)
    if not seats:
        return None
    date = sample.date_column()
    keys = [at for at in sample.having(bool)[:_FIRST_COLUMNS] if at not in seats]
    # A column that numbers the games comes first. Its numbers may start again each day.
    keys.sort(key=lambda at: not sample.says(at, GAME_KEY))
    keyed = (Grouping((at,) if date is None or date == at else (at, date)) for at in keys)
    for grouping in [*keyed, Grouping(gaps=True), Grouping(size=2)]:
        games = _games(sample, grouping, seats)
        if (
            not games
            or _may_be_choices(sample, games, seats)
            or not (verdicts := _verdicts(sample, games, grouping))
        ):
            continue
        roles = dict.fromkeys(seats, Role.PLAYER) | dict.fromkeys(grouping.keys, Role.GAME) | verdicts.roles
        if grouping.size:
            doubt = WrongReading("Each row seems to hold one team. Add a column that numbers the games.")
            return Reshaped(Reading(columns=sample.described(roles), obstacle=doubt), sure=True)
        roles |= {} if date is None else {date: Role.DATE}
        found = _found(sample, grouping, seats, verdicts, options)
        return Reshaped(found.reading(sample, roles, options), sure=verdicts.ranked)
    return None


def _partners(sample: Sample) -> list[int]:
    """The columns that share their players, or are headed as a team's. No header may make them opponents."""
    first = sample.having(marks.is_word)[:_FIRST_COLUMNS]
    worded = [at for at in first if not worded_flags(sample.columns[at])]
    names = {at: set(sample.columns[at]) - {""} for at in worded}
    headed = [at for at in worded if _heads_a_partner(sample.headers[at])]
    # “Partner” belongs to the column before it.
    before = {at - 1 for at in headed if meaning(sample.headers[at]).tag == "partner"}
    headed += [at for at in worded if at in before and at not in headed and sample.says(at, marks.NAMING)]
    pooled = {at for a, b in combinations(worded, 2) if len(names[a] & names[b]) > 2 for at in (a, b)}
    seats = sorted(pooled or headed)
    opposed = any(sample.role(at) not in (Role.IGNORE, Role.PLAYER) and at not in headed for at in seats)
    full = [at for at in seats if sample.columns[at].count("") < 0.3 * len(sample.rows)]
    return [] if opposed or len(full) < 2 else seats


def _heads_a_partner(header: str) -> bool:
    meant = meaning(header)
    numbered = bool(meant.side and tokens(header) & PERSONS) and meant.tag != "opponent"
    return numbered or meant.tag == "partner" or header.casefold() in POSITIONS


def _may_be_choices(sample: Sample, games: Games, seats: Sequence[int]) -> bool:
    """Whether the supposed partners may be the two factions or characters of a player in another column."""
    if any(sample.says(at, marks.PLAYED_WITH) for at in seats):
        return True
    if any(sample.says(at, marks.NAMING) for at in seats) or all(
        _heads_a_partner(sample.headers[at]) for at in seats
    ):
        return False
    others = [
        at for at in sample.having(marks.is_word) if at not in seats and not worded_flags(sample.columns[at])
    ]
    return any(len(set(sample.columns[at]) - {""}) > 2 and share(games, varies, at) > 0.8 for at in others)


def _games(sample: Sample, grouping: Grouping, seats: Sequence[int]) -> Games:
    """The groups of rows, if nearly all could be one game each."""
    groups = [[row for _, row in group] for group in grouping.sampled(sample, None)]
    numbered = grouping.is_headed(sample)

    def is_game(rows: Sequence[Row]) -> bool:
        names = [name for row in rows for name in _names(row, seats)]
        # A day or a round may hold several games.
        return (len(rows) == 2 or (numbered and len(rows) > 2)) and len(set(names)) == len(names)

    return groups if len(groups) > 2 and share(groups, is_game) >= 0.9 else []


def _verdicts(sample: Sample, games: Games, grouping: Grouping) -> Verdicts | None:
    """The columns of the teams' outcomes, unless each row could as well have a result of its own."""
    figures = [at for at in sample.having(marks.is_figure) if at not in grouping.keys]
    scores = [at for at in figures if sample.says(at, marks.SCORING) or sample.chosen.get(at) is Role.RESULT]
    score = scores[0] if len(scores) == 1 else None
    numbered = grouping.is_headed(sample)
    for at in sample.having(bool):
        flags = worded_flags(sample.columns[at])
        if flags and _wins(games, at, flags) >= (NO_CHANCE / 2 if numbered else NO_CHANCE):
            return Verdicts(flag=at, flags=flags, score=score)
    results = (at for at in sample.having(bool) if sample.role(at) in _RESULTS or sample.says(at, marks.WON))
    if grouping.size or len(scores) > 1 or any(at != score for at in results):
        return None
    # Among a day's games, a “Platz” or a “Position” is their court or their board.
    for at in sample.having(marks.place) if numbered else ():
        if sample.says(at, marks.PLACING) and share(games, are_placed, at) >= 0.9:
            return Verdicts(place=at, score=score)
    # The opponent's score may stand beside it under another header, or under none.
    if score is None or (score not in sample.chosen and {score - 1, score + 1} & {*figures}):
        return None
    # A small number may be the first player's points, and one below 0 their margin.
    points = [marks.figure(cell) or 0 for cell in sample.columns[score]]
    return Verdicts(score=score) if min(points) >= 0 and max(points) > 3 else None


def _wins(games: Games, at: int, flags: Flags) -> int:
    """How many games have one winner, or 0 unless nearly all the others are draws or not played yet."""
    points = [[flags.get(row[at].casefold()) for row in rows] for rows in games if rows[0][at]]
    decided = [own for own in points if is_decided(own, camps=False)]
    return sum(1 in own for own in decided) if len(decided) >= 0.95 * len(points) else 0


def _names(row: Row, seats: Iterable[int]) -> list[str]:
    return [row[at] for at in seats if not is_blank(row[at])]


def _found(
    sample: Sample, grouping: Grouping, seats: Sequence[int], verdicts: Verdicts, options: ReadOptions
) -> Findings:
    found = Findings([Text("The table has a row for each team in a game.")])
    contests = Contests(options.dialect, Habits(firm_teams=True, wary=sample.may_count_down()))
    date_at, date = sample.date_column(), ""
    for group in grouping.groups(sample.body(), None):
        line, rows = group[0][0], [row for _, row in group if _names(row, seats)]
        date = date if date_at is None else group[0][1][date_at] or date
        try:
            if len(rows) == 1:
                raise stray_row()
            teams = enumerate(zip(rows, verdicts.seats(rows, [""] * len(rows)), strict=True))
            players = [
                seat._replace(name=name, team=str(n))
                for n, (row, seat) in teams
                for name in _names(row, seats)
            ]
            if players:
                found.add(FileGame(line, None, *contests.game(players)), date)
        except (UserError, NoContest) as error:
            found.failed(line, error)
    return found
