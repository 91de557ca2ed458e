"""Who played, from the columns that hold names."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import chain, islice
from operator import itemgetter

from bot.formats.tables.cells import is_blank
from bot.formats.tables.content import SEED, is_name, is_result, undecorated, unmarked
from bot.formats.tables.grid import MANY_NAMES, Memo, distinct, listed, own_memo
from bot.formats.tables.headers import meaning, tokens
from bot.formats.tables.layout import FileTable
from bot.formats.tables.rows.teams import Teams, find_teams, listed_sides
from bot.formats.tables.words import PAIRS
from bot.formats.values import Role
from bot.locales import Text
from bot.model.errors import UserError, excerpt
from bot.model.game import MAX_PLAYERS
from bot.model.player import checked_name, name_key
from bot.results import spelling
from bot.results.reading import Side

_NOBODY = ("NaN", "nan", "NA", "N/A", "n/a", "#N/A", "null", "NULL", "None", "undefined")
_ABSENT = ("default", "forfeit", "walkover", "walk over", "no show", "not paired", "nicht ausgelost")
_PLACEHOLDERS = ("no opponent", "no player", "missing player", "kein gegner", "placeholder")


def is_ranked(table: FileTable) -> bool:
    """Whether the columns of names are in the order of the result, the winner's first."""
    if table.having(Role.FIRST, Role.SECOND, Role.GAME):
        return False
    return bool(table.having(Role.PLACE) or (table.having(Role.WINNER) and table.having(Role.LOSER)))


def is_log(table: FileTable) -> bool:
    """Whether the table names only the opponents of somebody, and perhaps their partners."""
    return bool(table.having(Role.SECOND)) and not table.having(Role.FIRST)


def log_owner(table: FileTable) -> str | None:
    """What a log's column of winners or losers calls the one whose log it is: the name that is no opponent."""
    columns = table.having(Role.WINNER, Role.LOSER)
    if not is_log(table) or not columns:
        return None
    opponents = {
        name_key(cell) for at in table.having(Role.SECOND) for cell in distinct(table.rows.column(at))
    }
    others = [
        cell
        for cell in distinct(table.rows.column(columns[0]))
        if is_name(cell) and not is_blank(cell) and not is_result(cell) and name_key(cell) not in opponents
        if meaning(cell).role is not Role.SECOND and cell.casefold() not in ("them", "opp", "him", "her")
    ]
    return others[0] if len(set(map(name_key, others))) == 1 else None


def side_columns(table: FileTable) -> list[list[int]]:
    """The columns of each side. Except in a log, a player's column is a further side."""
    further: dict[int, list[int]] = {}
    for at in table.having(Role.PLACE if is_ranked(table) else Role.PLAYER):
        further.setdefault(table.meanings[at].side or 1000 + at, []).append(at)
    others = [further[side] for side in sorted(further)]
    if is_ranked(table):
        return list(filter(None, [table.having(Role.WINNER), *others, table.having(Role.LOSER)]))
    if is_log(table):
        return [table.having(Role.PLAYER), table.having(Role.SECOND)]
    if table.having(Role.FIRST):
        return (
            [table.having(Role.FIRST), table.having(Role.SECOND), *others]
            if table.having(Role.SECOND)
            else []
        )
    return [] if table.having(Role.GAME) else others


def _is_bye(cell: str) -> bool:
    # With a capital, Frei is a surname.
    word = cell.strip("()-* ")
    return word == "frei" or word.casefold() in _ABSENT or bool(spelling.BYE.fullmatch(word))


class SideReader:
    """Reads the sides of each row from the columns that hold names."""

    def __init__(self, table: FileTable, owner: str | None) -> None:
        self._exact = table.is_export
        self._columns = side_columns(table)
        self._ranked = is_ranked(table)
        self.columns = [at for side in self._columns for at in side]
        self._owner = (checked_name(owner),) if owner and is_log(table) else ()
        self._teams = Teams({}, [])
        self._names = own_memo(self._cell, MANY_NAMES)
        self._players = own_memo(self._name, MANY_NAMES)
        self._keys = Memo(name_key, MANY_NAMES)
        self._everybody = len(self._columns) == 1
        self._table = table
        if self._everybody:
            self._listed = listed_sides(self._cells)
        one_each = len(self.columns) == len(self._columns)
        if (
            len(self._columns) > 1
            and not self._exact
            and (one_each or any(", " in cell for cell in self._cells))
        ):
            self._find_teams(table)
        self._each_alone = self._has_lone_winners(table)

    @cached_property
    def _cells(self) -> list[str]:
        """The different cells in the columns of names, or enough of them to tell the table's habits."""
        cells = chain.from_iterable(map(self._table.rows.column, self.columns))
        return list(islice(distinct(cells), MANY_NAMES))

    @cached_property
    def _marks_names(self) -> bool:
        """Whether a mark on a name comes and goes, and so is no part of it."""
        return len(set(map(unmarked, self._cells))) < len(self._cells) or any(
            meant.tag == "marked" for meant in self._table.meanings
        )

    @cached_property
    def _has_seeds(self) -> bool:
        """Whether [1] and [2] are seeds. If only one name has several, they tell namesakes apart."""
        seeded = set(filter(SEED.search, self._cells))
        return len(seeded) == 1 or len({SEED.sub("", cell) for cell in seeded}) > 1

    @cached_property
    def _doubles_up(self) -> bool:
        """Whether it is the table's habit to write a player without a partner into both of a side's columns."""
        teams = [itemgetter(*side) for side in self._columns if len(side) == 2]
        doubled = Counter(
            frozenset(a for a, b in (team(row) for team in teams) if a and a == b) for row in self._table.rows
        )
        rows = len(self._table.rows)
        # If it is always the same word, that stands for an empty seat.
        return rows - doubled[frozenset()] > max(2, rows // 100) and len(set().union(*doubled)) > 1

    def _find_teams(self, table: FileTable) -> None:
        self._teams = find_teams(
            lambda: table.cells(self.columns), all(tokens(table.headers[at]) & PAIRS for at in self.columns)
        )
        if team := next((cell for cell, names in self._teams.known.items() if len(names) > 1), None):
            table.notes.append(Text("Cells such as “{text}” were read as teams.", text=excerpt(team)))
        if whole := self._teams.whole:
            table.notes.append(
                Text(
                    "Read as one name each: {names}. For a team, give each player a column.",
                    names=listed([excerpt(cell) for cell in whole]),
                )
            )

    def _has_lone_winners(self, table: FileTable) -> bool:
        """Whether one winner is always listed against all the others, who then are no team."""
        if not self._ranked or len(self._columns) != 2 or len(self._columns[0]) > 1:
            return False
        return all(len(self._teams.names(cell)) < 2 for cell in distinct(table.rows.column(self.columns[0])))

    def _cell(self, cell: str) -> Side:
        if not cell or self._exact:
            return (checked_name(cell),) if cell else ()
        if (
            _is_bye(cell)
            or cell in _NOBODY
            or cell.casefold() in _PLACEHOLDERS
            or not spelling.plain_signs(cell).strip("-()[] ")
        ):
            return ()
        if self._ranked and cell.casefold() in ("draw", "tie", "tied", "remis", "unentschieden"):
            raise UserError(
                "“{text}” stands in place of a name. Name both players, and write “draw” in a result column.",
                text=cell,
            )
        return tuple(map(self._players.__getitem__, self._teams.names(cell)))

    def _name(self, text: str) -> str:
        if unmarked(text) != text and self._marks_names:
            text = unmarked(text)
        if SEED.search(text) and self._has_seeds:
            text = SEED.sub("", text)
        return checked_name(undecorated(text))

    def says_bye(self, cells: Sequence[str]) -> bool:
        return not self._exact and any(map(_is_bye, cells))

    def sides(self, cells: tuple[str, ...]) -> tuple[Side, ...]:
        """The sides that a row's cells in `columns` name. A side with nobody in it is empty."""
        if self._everybody:
            listed = (side for cell in cells for side in self._listed[cell])
            sides = [tuple(name for cell in side for name in self._names[cell]) for side in listed] or [()]
        elif len(cells) == 2 and not self._owner:
            one, other = sides = [self._names[cells[0]], self._names[cells[1]]]
            if len(one) == len(other) == 1 and self._keys[one[0]] != self._keys[other[0]]:
                return one, other
        else:
            names = (self._names[cell] for cell in cells)
            sides = [tuple(name for _ in side for name in next(names)) for side in self._columns]
            if any(len(side) == 2 and side[0] == side[1] for side in sides) and self._doubles_up:
                sides = [tuple(dict.fromkeys(side)) for side in sides]
        if self._owner and sides[1]:
            sides[0] = self._owner + sides[0]
        if self._each_alone and sides[0] and len(sides[-1]) > 1:
            sides[-1:] = [(name,) for name in sides[-1]]
        return self.checked(tuple(sides))

    def checked(self, sides: tuple[Side, ...]) -> tuple[Side, ...]:
        seen = set()
        for side in sides:
            for name in side:
                if self._keys[name] in seen:
                    raise UserError(
                        "{name} can't play against themselves or be in a game twice. Check the players.",
                        name=name,
                    )
                seen.add(self._keys[name])
        if len(seen) > MAX_PLAYERS:
            raise UserError("This game has too many players. It can have at most {limit}.", limit=MAX_PLAYERS)
        return sides
