"""The games of a table with a row per player, in the layout that its first rows have shown."""

from bot.formats.shapes.by_row.absences import absence_note
from bot.formats.shapes.by_row.groupings import Group, Grouping, game_columns, stray_row
from bot.formats.shapes.by_row.row_tables import Layout, RowTable
from bot.formats.shapes.by_row.ties import Ties
from bot.formats.shapes.contests import TEAMS_NOTE, Contests, Habits, are_hyphenated_pairs
from bot.formats.shapes.found import Findings, NoContest
from bot.formats.shapes.game_traits import share, varies
from bot.formats.shapes.verdicts import camped, scores_own
from bot.formats.tables.grid import Memo
from bot.formats.tables.rows.states import by_forfeit, forfeits_among, forfeits_note
from bot.formats.values import FileGame, Reading, ReadOptions, Role
from bot.locales import Text
from bot.model.errors import UserError
from bot.model.player import tidy


def read_games(table: RowTable, layout: Layout, options: ReadOptions) -> Reading:
    player, verdicts, grouping = layout.player, layout.verdicts, _whole_grouping(table, layout)
    roles = roles_in(table, layout._replace(grouping=grouping))
    columns = {role: at for at, role in roles.items()}
    camps = not verdicts.firm_teams and camped(table.seats(layout.games, player, verdicts))
    habits = Habits(
        camps,
        verdicts.firm_teams,
        own_scores=scores_own(layout.games, verdicts),
        wary=table.sample.may_count_down(),
        hyphens=are_hyphenated_pairs(set(table.sample.columns[player])),
    )
    contests = Contests(options.dialect, habits)
    found = Findings([Text("The table has a row for each player in a game.")] + [TEAMS_NOTE] * camps)
    filled_down = table.date is not None and not all(rows[0][table.date] for rows in layout.games)
    id_at, days, date = table.id_column(layout), dict[str, str](), ""
    # One day may hold two games, which then look like one with a shared win.
    loose = not (table.is_keyed(grouping) or grouping.scattered or grouping.counter is not None)
    two_sided = camps or verdicts.firm_teams or all(len(rows) == 2 for rows in layout.games)
    ties = Ties(table.sample, verdicts, lambda: grouping.groups(table.sample.body(), player), two_sided)
    marked = {
        at: forfeits_among(table.sample.headers[at], set(cells), at in table.sample.chosen)
        for at, cells in enumerate(table.sample.columns)
        if at not in roles
    }
    forfeits = [(at, cells) for at, cells in marked.items() if cells]
    absent: list[int] = []
    forfeited: list[int] = []
    tidied = Memo(tidy)
    for group in grouping.groups(table.sample.body(), player):
        line, rows = group[0][0], table.present(group)
        date = _cell(group, table.date) or (date if filled_down else "")
        if not rows:
            found.unplayed.append(line)
            continue
        absent += (own for own, row in group if len(rows) < len(group) and row not in rows)
        key = "" if id_at is None else rows[0][id_at]
        stray = key and days.get(key) == tidied[date]
        days[key] = tidied[date]
        try:
            table.absences.check([row for _, row in group], verdicts)
            seats = verdicts.seats(rows, [table.name(row, player) for row in rows])
            sides, result = contests.game(ties.as_draw(rows[0], seats))
            if len(sides) == 2 and any(row[at] in cells for at, cells in forfeits for row in rows):
                result = by_forfeit(result)
                forfeited.append(line)
            if loose and verdicts.ranked and len(sides) > 3 and result.places.count(1) > 1:
                raise UserError(
                    "These rows could be one game or several. Add a column that numbers the games."
                )
        except (UserError, NoContest) as error:
            if isinstance(error, NoContest) and (grouping.size or (stray and len(rows) == 1)):
                found.failed(line, stray_row())
            else:
                found.failed(line, error)
        else:
            event, round_ = (tidied[_cell(group, columns.get(role))] for role in (Role.EVENT, Role.ROUND))
            found.add(FileGame(line, None, sides, result, False, event or None, round_ or None), date)
    found.notes += [absence_note(absent)] if absent else []
    found.notes += [forfeits_note(forfeited)] if forfeited else []
    if contests.summed:
        found.notes.append(Text("A team's score is the sum of its players' scores."))
    return found.reading(table.sample, roles, options)


def roles_in(table: RowTable, layout: Layout) -> dict[int, Role]:
    roles = dict.fromkeys(layout.grouping.keys, Role.GAME)
    for role in (Role.EVENT, Role.ROUND):
        for at in [at for at in range(len(table.sample.columns)) if table.sample.role(at) is role][:1]:
            roles[at] = role
    roles |= {at: Role.PLAYER for at in (layout.player, table.given) if at is not None}
    return roles | layout.verdicts.roles | ({} if table.date is None else {table.date: Role.DATE})


def _whole_grouping(table: RowTable, layout: Layout) -> Grouping:
    """The grouping, with the further columns that describe a game, unless one column is a game's id.

    Further down than the sample, a day may have two games.
    """
    grouping, sample = layout.grouping, table.sample
    if sample.whole or grouping.keys != (table.date,):
        return grouping
    further = [
        at for at in game_columns(sample) if all(sample.columns[at]) and not share(layout.games, varies, at)
    ]
    return grouping._replace(keys=tuple(dict.fromkeys([*grouping.keys, *further])))


def _cell(group: Group, at: int | None) -> str:
    return "" if at is None else next((row[at] for _, row in group if row[at]), "")
