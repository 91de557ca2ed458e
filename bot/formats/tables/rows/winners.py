"""A cell that names the winner: by name, or by what the headers call the side."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import chain

from bot.formats.tables.cells import as_number, is_blank
from bot.formats.tables.content import PAIR, SEED, is_name, is_number, says_unplayed, unmarked
from bot.formats.tables.grid import MANY_NAMES, REMEMBERED, Memo, distinct, own_memo
from bot.formats.tables.headers import meaning, side_labels, tokens, words_in
from bot.formats.tables.layout import FileTable
from bot.formats.tables.rows.sides import log_owner
from bot.formats.tables.rows.teams import members
from bot.formats.tables.words import TEAMS, WON
from bot.formats.values import Role
from bot.model.errors import UserError, excerpt
from bot.model.names import near
from bot.model.player import name_key
from bot.model.result import DRAW, LOSS, WIN, Result
from bot.results import spelling
from bot.results.reading import Side, not_played

BLACK = frozenset({"black", "schwarz", "noir", "noirs", "zwart", "svart", "pb"})
_DRAWS = {"d", "x", "=", "½", "½-½", "0.5", "0,5", "pareggio", "empate", "nul", "match nul", "égalité"}
_DRAWS |= {"gelijk", "gelijkspel", "remise", "oavgjort", "uavgjort", "uafgjort", "tasapeli", "ничья"}
_SAMPLE = 200
_INITIALS = re.compile(r"\d+|\b\w\b")
_MANNER = re.compile(
    rf"{PAIR.pattern}|(?:(?<=won)|(?<=wins)|(?<=draw)|(?<=drawn)) (?:by|on|via) .*", re.IGNORECASE
)
_UNFOUGHT = re.compile(r"forfeit|default|walk|w/o|show|bye", re.IGNORECASE)
_FILLERS = WON | TEAMS | {"player", "spieler", "p"}


class Winners:
    def __init__(self, table: FileTable, sides: Sequence[Sequence[int]]) -> None:
        headers = [[table.headers[at] for at in side] for side in sides]
        self._labels = side_labels(headers) if len(sides) == 2 else []
        self._fillers = _FILLERS.union(*(tokens(header) for side in headers for header in side))
        self._roles = [meaning(side[0]).role if side else Role.IGNORE for side in headers]
        columns = table.having(Role.WINNER, Role.LOSER, Role.RESULT) if table.having(Role.SECOND) else []
        cells = {at: set(table.rows.column(at)) for at in columns}
        said = cells.get(min(table.having(Role.WINNER, Role.LOSER), default=-1), set())
        self._figures = _figures(said)
        # Beside an H, an A is the away side and not side A.
        self._grounds = any({"h", "H"} & found for found in cells.values())
        self._initials = [{word[0] for word in label if len(word) > 2} for label in self._labels]
        if self._grounds and any({"a", "A"} & found for found in cells.values()):
            self._initials = self._initials if any("a" in letters for letters in self._initials) else []
        aliases = {m.side: at for at, m in enumerate(table.meanings) if m.tag == "alias"}
        self._aliases = [aliases[side] for side in sorted(aliases)]
        self._by_team = has_team_aliases(table)
        self._seats = side_labels(headers) if any(meant.tag == "seat" for meant in table.meanings) else []
        self._table, self._sides = table, sides
        self._owner = log_owner(table)
        # Where players go by numbers, a column of only 1 and 2 still counts the sides.
        self._counts_sides = said <= {"", "0", "1", "2"} and bool(said) and len(self._players) > 3
        self.taken_for: dict[str, str] = {}
        """The winners that were misspelt, each with the player that it was taken for."""
        self._by_label = own_memo(self._labelled)
        self._keys = Memo(name_key, MANY_NAMES)
        self.black = next((side for side, label in enumerate(self._labels) if label & BLACK), None)
        """The side that had Black, where the headers say."""

    @cached_property
    def _players(self) -> set[str]:
        cells = distinct(cell for side in self._sides for at in side for cell in self._table.rows.column(at))
        return set(map(name_key, distinct(name for cell in cells for name in (cell, *members(cell)))))

    @cached_property
    def _by_tags(self) -> bool:
        """Whether winners go by a letter in their names, as “C” for “C: Owls”. Then “A” isn't side A."""
        column = min(self._table.having(Role.WINNER), default=None)
        if column is None or len(self._sides) != 2:
            return False
        rows = [row for row in self._table.rows[:_SAMPLE] if row[column]]
        letters = [row for row in rows if len(row[column]) == 1 and row[column].isalpha()]
        tags = [
            row[column]
            for row in letters
            if _tagged(row[column], tuple(tuple(row[at] for at in side) for side in self._sides))
        ]
        return len(tags) >= 0.8 * len(rows) and not all(map(self.by_label, tags))

    def is_stranger(self, text: str) -> bool:
        """Whether the text is neither a player of this table nor a word for a result."""
        return is_name(text) and name_key(text) not in self._players and not spelling.RESULT_WORD.search(text)

    def is_other_name(self, text: str, side: Side) -> bool:
        """Whether the side's one player alone is in all of the several games that this stranger won."""
        if self._always_there[text] != {self._keys[name] for name in side} or len(side) > 1:
            return False
        self.taken_for[text] = side[0]
        return True

    @cached_property
    def _always_there(self) -> defaultdict[str, set[str]]:
        always: dict[str, set[str]] = {}
        games: Counter[str] = Counter()
        for column in self._table.having(Role.WINNER)[:1]:
            for winner, *cells in self._table.cells([column, *chain(*self._sides)]):
                if self._keys[winner] not in self._players and (winner in games or len(games) < REMEMBERED):
                    seats = {self._keys[cell] for cell in cells}
                    always[winner] = always.get(winner, seats) & seats
                    games[winner] += 1
        return defaultdict(set, {text: seats for text, seats in always.items() if games[text] > 2})

    def by_mark(self, row: Sequence[str], sides: tuple[Side, ...]) -> Result:
        """The places, where the winner's name has a mark."""
        present = [side for side in self._sides if any(row[at] for at in side)]
        won = [any(unmarked(row[at]) != row[at] for at in side) for side in present]
        if not any(won) or len(won) != len(sides):
            raise UserError("No name in this row is marked as the winner.")
        return Result(tuple(1 if marked else 1 + sum(won) for marked in won))

    def by_alias(self, row: Sequence[str], cell: str, sides: tuple[Side, ...]) -> Result | None:
        """The places, if the cell repeats a seat's label, or what another column says of a side: its deck or team."""
        if not cell or not (self._aliases or self._seats):
            return None
        if self._seats:
            called = {seat_called(cell, self._seats)}
        else:
            called = {
                seat for seat, at in enumerate(self._aliases) if self._keys[row[at]] == self._keys[cell]
            }
        taken = [seat for seat, side in enumerate(self._sides) if not all(is_blank(row[at]) for at in side)]
        taken = list(range(len(sides))) if len(sides) == len(self._sides) else taken
        named = {side for side, seat in enumerate(taken) if seat in called}
        fitting = len(named) == 1 or (self._by_team and 0 < len(named) < len(sides))
        return _led_by(named, sides) if fitting and len(taken) == len(sides) else None

    def read(self, cells: Sequence[str], sides: tuple[Side, ...], in_words: bool = True) -> Result | None:
        """The places that the cells give, or None if they are blank."""
        text = " & ".join(filter(None, cells))
        if SEED.search(text) and not any(text in side for side in sides):
            text = SEED.sub("", text)
        if self._owner and self._keys[text] == self._keys[self._owner]:
            return WIN
        if self._by_tags and (winners := _tagged(text, sides)):
            return _led_by(winners, sides)
        if not self._counts_sides and (winners := self._named(text, sides)):
            return _led_by(winners, sides)
        if is_blank(text):
            return None
        if len(sides) == 2 and (claim := self.by_label(text)):
            return claim
        if spelling.DREW.fullmatch(text):
            return Result((1,) * len(sides))
        if says_unplayed(text):
            raise not_played()
        if winners := self._named(spelling.WON.sub("", text).strip(" !"), sides) or self._misspelt(
            text, sides
        ):
            return _led_by(winners, sides)
        if in_words and (claim := self.in_words(text, sides)):
            return claim
        raise UserError(
            "The winner “{text}” isn't one of this game's sides. Write a name as in this row, or “draw”.",
            text=excerpt(text),
        )

    def in_words(self, text: str, sides: tuple[Side, ...]) -> Result | None:
        """The places, if the text names the winner and adds only how: “Ida (10-4)”, “White won on time”."""
        if any(int(own) <= int(theirs) for own, theirs in PAIR.findall(text)[-1:]) or _UNFOUGHT.search(text):
            return None
        bare = _MANNER.sub("", text[:200]).strip(" ,:()-")
        if bare == text or not bare:
            return None
        if winners := self._named(spelling.WON.sub("", bare).strip(), sides):
            return _led_by(winners, sides)
        return self.by_label(bare) if len(sides) == 2 and not is_number(bare) else None

    def _named(self, text: str, sides: tuple[Side, ...]) -> set[int]:
        """The sides that the text names. Players who each played for themselves can share the win."""
        seats = {self._keys[name]: at for at, side in enumerate(sides) for name in side}
        if self._keys[text] in seats:
            return {seats[self._keys[text]]}
        for names in (members(text), text.split(), text.split("-")):
            keys = {self._keys[name] for name in names}
            if keys and keys <= seats.keys():
                named = {seats[key] for key in keys}
                return named if sum(len(sides[at]) for at in named) == len(keys) else set()
        # A first name or a surname will do, if only one of the players has it.
        called = [at for name, at in seats.items() if self._keys[text] in name.replace(",", " ").split()]
        return set(called) if len(called) == 1 and len(text) > 2 and not self.by_label(text) else set()

    def _misspelt(self, text: str, sides: tuple[Side, ...]) -> set[int]:
        """The side of the one player whose name is nearly this. A name that somebody else has is no slip."""
        key = self._keys[text]
        seats = {name: at for at, side in enumerate(sides) for name in side}
        close = [] if key in self._players else near(key[:60], seats)
        if len(close) != 1 or len(sides[seats[close[0]]]) > 1 or not _is_slip(key, self._keys[close[0]]):
            return set()
        self.taken_for[text] = close[0]
        return {seats[close[0]]}

    def by_label(self, text: str) -> Result | None:
        """Read a word that names one of two sides or a draw: “White”, “red”, “Team B”, 2, or H, D and A."""
        return self._by_label[text]

    def _labelled(self, text: str) -> Result | None:
        word, figure = spelling.folded(text), as_number(text)
        said = set(words_in(f"{figure:g}" if figure in (0, 1, 2) else text[:60]))
        named = [bool(said & label) and said <= self._fillers for label in self._labels]
        if not any(named) and len(word) == 1 and word.isalpha():
            named = [word in initials for initials in self._initials]
        if sum(named) == 1 and (figure is None or figure >= 0):
            return WIN if named[0] else LOSS
        if spelling.DREW.fullmatch(word) or word in _DRAWS:
            return DRAW
        if self._grounds and word in ("h", "a"):
            return WIN if word == "h" else LOSS
        if figure is not None:
            return self._figures.get(figure)
        role = meaning(spelling.WON.sub("", word)).role
        if role not in (Role.FIRST, Role.SECOND):
            return None
        turned = self._roles == [Role.SECOND, Role.FIRST]
        return WIN if (role is Role.FIRST) != turned else LOSS


def has_team_aliases(table: FileTable) -> bool:
    """Whether the winner is a team, and a column for each player says which team they were in."""
    pairs = zip(table.headers, table.meanings, strict=True)
    return any(meant.tag == "alias" and "team" in tokens(header) for header, meant in pairs)


def seat_called(cell: str, labels: Sequence[frozenset[str]]) -> int | None:
    """The one seat whose label the cell repeats, as “Red”, “Player 3” or 3 does."""
    figure = as_number(cell)
    said = set(words_in(cell[:60] if figure is None else f"{figure:g}")) - _FILLERS - {"seat"}
    seats = [seat for seat, label in enumerate(labels) if said and said <= label]
    return seats[0] if len(seats) == 1 else None


def _tagged(text: str, sides: tuple[Side, ...]) -> set[int]:
    """The sides that have these letters as words of their names, if each letter is one side's."""
    words = [set(re.findall(r"\w+", " ".join(side)[:200].casefold())) for side in sides]
    owners = [[at for at, own in enumerate(words) if letter in own] for letter in text[:3].casefold()]
    return {own[0] for own in owners} if len(text) < 3 and all(len(own) == 1 for own in owners) else set()


def _led_by(winners: set[int], sides: tuple[Side, ...]) -> Result:
    return Result(tuple(1 if side in winners else 1 + len(winners) for side in range(len(sides))))


def _is_slip(typed: str, name: str) -> bool:
    """Whether two like names differ as by a slip. “Hannah” isn't “Anna”, nor “Anne”, and “Ida K” isn't “Ida H”."""
    longer = abs(len(typed) - len(name))
    if longer > max(1, len(typed) // 5) or _INITIALS.findall(typed) != _INITIALS.findall(name):
        return False
    return sorted(typed) == sorted(name) or bool(near(typed, [name], 0.75 if longer else 0.8))


def _figures(cells: set[str]) -> dict[float, Result]:
    """What the numbers in a winner's column stand for. Sides are counted from 0 only where there is no 2."""
    numbers = [as_number(cell) for cell in cells if cell]
    if numbers.count(None) > 2:  # Among names, a number can only mean that nobody won.
        return {0: DRAW}
    figures = set(numbers)
    return {-1: DRAW, 0: WIN, 1: LOSS} if 0 in figures and 2 not in figures else {0: DRAW, 1: WIN, 2: LOSS}
