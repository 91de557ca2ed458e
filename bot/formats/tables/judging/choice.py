"""Gives a table's columns the roles of its best reading, or asks where two are close."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from bot.formats.tables.headers import UNKNOWN, UNWANTED, Meaning
from bot.formats.tables.judging.additions import agreeing, remarks
from bot.formats.tables.judging.candidates import candidates
from bot.formats.tables.judging.checks import (
    check_columns,
    check_onlookers,
    refuse_rosters,
    refuse_tallies,
    refuse_two_tables,
)
from bot.formats.tables.judging.details import game_details, roster_roles
from bot.formats.tables.judging.levels import ask_if_level
from bot.formats.tables.judging.lineups import lineups
from bot.formats.tables.judging.numbered import with_numbered_players
from bot.formats.tables.judging.profiles import Profile, profiles_of, sample_of
from bot.formats.tables.judging.rivalry import Candidate
from bot.formats.tables.judging.witness import DOUBTFUL
from bot.formats.tables.layout import FileTable
from bot.formats.tables.rows.reader import no_players, no_result
from bot.formats.values import Alternative, CloseReadings, ReadOptions, Role
from bot.locales import Plural, Text
from bot.model.errors import UserError, excerpt
from bot.model.player import name_key

MARGIN = 2
"""A reading must be so many points ahead of every other that gives different games."""
_MOST_ALTERNATIVES = 4


def assign_roles(table: FileTable, options: ReadOptions) -> None:
    """Give each column a role. If this raises, the roles are those of the best guess, to show and to mend."""
    sample = sample_of(table)
    chosen = {at: role for key, role in options.columns.items() for at in _named(key, table.headers)}
    columns = profiles_of(sample, chosen)
    if table.is_export:
        table.meanings = [column.meant for column in columns]
        return
    columns = with_numbered_players(columns)
    plausible = lineups(columns)
    found = candidates(plausible, sample, columns, options)
    if not found or found[0].witness.points <= DOUBTFUL:
        roster = roster_roles(columns)
        if roster and _lists_each_once(columns, roster, 0.9 if plausible else 0.5):
            _assign(table, columns, roster)
            return
    if not found:
        _assign_games(table, columns, plausible[0].meanings if plausible else {})
        raise no_result() if plausible else no_players()
    best = found[0]
    told = agreeing(best, sample, options)
    meanings = best.lineup.meanings | {at: meant for one in told for at, meant in one.meanings.items()}
    by_winner = best.lineup.ranked or any(witness.kind is Role.WINNER for witness in told)
    meanings |= remarks(table, [column for column in columns if column.at not in meanings], by_winner)
    _assign_games(table, columns, meanings)
    refuse_two_tables(columns, best.witness.kind is not Role.FIRST_SCORE)
    refuse_rosters(best.lineup)
    _ask_if_close(found)
    check_columns(table, columns, best.lineup)
    if best.witness.kind is Role.WINNER:
        check_onlookers(best.lineup, best.trial.games.values())
    if [witness.kind for witness in told] == [Role.FIRST_SCORE]:
        refuse_tallies([columns[at] for at in best.witness.meanings], best.trial.games.values())
    if best.lineup.ranked:
        ask_if_level(table, sample, columns, options)
    table.notes += _by_content(table, columns)
    if best.witness.assumption and not any(witness.vouched for witness in told):
        table.notes.append(best.witness.assumption)


def _lists_each_once(columns: Sequence[Profile], roster: Mapping[int, Meaning], least: float) -> bool:
    """Whether at least this share of the rows has a name of its own."""
    names = list(zip(*(columns[at].cells for at in roster if roster[at].role is Role.PLAYER), strict=True))
    return len(set(names)) >= least * len(names)


def _named(key: str, headers: Sequence[str]) -> list[int]:
    if key.strip().isdecimal() and len(key) < 6 and 1 <= int(key) <= len(headers):
        return [int(key) - 1]
    if found := [at for at, header in enumerate(headers) if header and name_key(header) == name_key(key)]:
        return found
    raise UserError(
        "The table has no column “{column}”. Give its header, or its number from 1 to {count}.",
        column=excerpt(key),
        count=len(headers),
    )


def _assign_games(table: FileTable, columns: Sequence[Profile], meanings: dict[int, Meaning]) -> None:
    rest = [column for column in columns if column.at not in meanings]
    _assign(table, columns, meanings | game_details(rest, table.notes))


def _assign(table: FileTable, columns: Sequence[Profile], meanings: Mapping[int, Meaning]) -> None:
    chosen = {c.at: UNWANTED if c.chosen is Role.IGNORE else c.meant for c in columns if c.chosen}
    table.meanings = [meanings.get(column.at, chosen.get(column.at, UNKNOWN)) for column in columns]


def _ask_if_close(found: Sequence[Candidate]) -> None:
    best = found[0]
    close = [best]
    for other in found[1:]:
        if best.points - other.points < MARGIN and all(_differ(one, other) for one in close):
            close.append(other)
    if len(close) == 1:
        if best.witness.points <= DOUBTFUL and not best.confirmed:
            raise no_result()
        return
    close = close[:_MOST_ALTERNATIVES]
    rows = [at for at in best.trial.games if all(at in one.trial.games for one in close)]
    if not rows:
        close, rows = close[:2], best.trial.differences(close[1].trial)
    telling = [set(one.trial.differences(other.trial)) for one, other in combinations(close, 2)]
    row = max(rows, key=lambda at: sum(at in differences for differences in telling))
    unused = {str(at + 1): Role.IGNORE for one in close for at in one.trial.meanings}
    alternatives = [
        Alternative(
            one.trial.games[row], unused | {str(at + 1): m.role for at, m in one.trial.meanings.items()}
        )
        for one in close
    ]
    raise CloseReadings(_question(close), alternatives, any(one.witness.points > DOUBTFUL for one in close))


def _differ(one: Candidate, other: Candidate) -> bool:
    """Whether two readings give different games. Two headed columns that disagree in a row or two don't."""
    differences = len(one.trial.differences(other.trial))
    both_vouched = (
        one.witness.vouched and other.witness.vouched and one.witness.kind is not other.witness.kind
    )
    if one.lineup is other.lineup and both_vouched:
        return differences > one.trial.slack
    return differences > 0


def _question(close: Sequence[Candidate]) -> Text:
    if len({frozenset(one.lineup.seats) for one in close}) > 1:
        return Text("I can't tell which columns hold the players. Which of these is right?")
    if len({frozenset(map(frozenset, one.lineup.sides)) for one in close}) > 1:
        return Text("I can't tell which of the players make a team. Which of these is right?")
    return Text("I can't tell how the file gives the result. Which of these is right?")


def _by_content(table: FileTable, columns: Sequence[Profile]) -> list[Text]:
    guessed = [
        column.at + 1
        for column in columns
        if column.header and column.meant == UNKNOWN and table.meanings[column.at] != UNKNOWN
    ]
    note = Plural(
        "Column {columns} has no header that I know, so I went by its content.",
        "Columns {columns} have no header that I know, so I went by their content.",
        len(guessed),
        columns=guessed,
    )
    return [note] if guessed else []
