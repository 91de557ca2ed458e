"""Who played, from the columns that hold names."""

import re
from collections import Counter
from collections.abc import Sequence

from bot.formats.tables.grid import Memo, listed
from bot.formats.tables.layout import FileTable
from bot.formats.values import Role
from bot.locales import Text
from bot.model.errors import UserError, excerpt
from bot.model.game import MAX_PLAYERS
from bot.model.player import checked_name, name_key
from bot.results import spelling
from bot.results.names import RATING
from bot.results.reading import Side

_JOINER = re.compile(r"[&+/]| (?:and|und) ", re.IGNORECASE)
_SIGN = re.compile(r"[&+/]")


def side_columns(table: FileTable) -> list[list[int]]:
    """The columns of each side. If there are two sides already, a player's column is a further side."""
    for roles in ((Role.FIRST, Role.SECOND), (Role.WINNER, Role.LOSER)):
        sides = [table.having(role) for role in roles]
        if all(sides):
            further: dict[int, list[int]] = {}
            for at in table.having(Role.PLAYER):
                further.setdefault(table.meanings[at].side or 1000 + at, []).append(at)
            return sides + [further[side] for side in sorted(further)]
    return []


def _is_bye(cell: str) -> bool:
    # With a capital, Frei is a surname.
    return cell.strip("()- ") == "frei" or bool(spelling.BYE.fullmatch(cell.strip("()- ")))


class SideReader:
    """Reads the sides of each row from the columns that hold names."""

    def __init__(self, table: FileTable) -> None:
        self._exact = table.is_export
        self._columns = side_columns(table)
        self.columns = [at for side in self._columns for at in side]
        self._teams: set[str] = set()
        self._names = Memo(self._cell)
        self._keys = Memo(name_key)
        if len(self.columns) == 2 and not self._exact:
            self._find_teams(table)

    def _find_teams(self, table: FileTable) -> None:
        """Find the cells that are teams.

        “A & B” is a pair if it mostly meets other pairs, which “Trinidad and Tobago” doesn't.
        """
        first, second = self.columns
        games = Counter((row[first], row[second]) for row in table.rows if row[first] and row[second])
        parts = {cell: _parts(cell) for cell in dict.fromkeys(cell for pair in games for cell in pair)}
        joined = [cell for cell in parts if len(parts[cell]) > 1]
        balance: Counter[str] = Counter()
        for pair, count in games.items():
            doubles = len(parts[pair[0]]) > 1 and len(parts[pair[1]]) > 1
            for cell in (*pair, ""):
                balance[cell] += count if doubles else -count
        teams = [cell for cell in joined if balance[cell] > 0 or balance[""] > 0]
        seen = Counter(name_key(part) for names in parts.values() for part in names)
        mixing = any(seen[name_key(part)] > 1 for cell in teams for part in parts[cell])
        if teams and (mixing or all(_SIGN.search(cell) for cell in teams)):
            self._teams = set(teams)
            table.notes.append(Text("Cells such as “{text}” were read as teams.", text=excerpt(teams[0])))
        if whole := [excerpt(cell) for cell in joined if cell not in self._teams]:
            table.notes.append(
                Text(
                    "Read as one name each: {names}. For a team, give each player a column.",
                    names=listed(whole),
                )
            )

    def _cell(self, cell: str) -> Side:
        if not cell or self._exact:
            return (checked_name(cell),) if cell else ()
        if _is_bye(cell) or not spelling.plain_signs(cell).strip("-"):
            return ()
        names = _parts(cell) if cell in self._teams else [cell]
        return tuple(checked_name(RATING.sub("", name) or name) for name in names)

    def says_bye(self, cells: Sequence[str]) -> bool:
        return not self._exact and any(map(_is_bye, cells))

    def sides(self, cells: tuple[str, ...]) -> tuple[Side, ...]:
        """The sides that a row's cells in `columns` name. A side with nobody in it is empty."""
        if len(cells) == 2:
            sides = [self._names[cells[0]], self._names[cells[1]]]
        else:
            names = (self._names[cell] for cell in cells)
            sides = [tuple(name for _ in side for name in next(names)) for side in self._columns]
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


def _parts(cell: str) -> list[str]:
    parts = [part.strip() for part in _JOINER.split(cell)]
    return parts if all(parts) else [cell]


def split_team(cell: str) -> set[str]:
    return {name_key(part) for part in _parts(cell)}
