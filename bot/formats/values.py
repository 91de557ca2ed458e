"""What every reader gives and every writer takes. Players are names here, not ids."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import Literal, NamedTuple

from bot.locales import Text
from bot.model.errors import UserError, excerpt
from bot.model.game_address import is_game_key
from bot.model.result import Result
from bot.results import Dialect

MAX_ROWS = 1_000_000


class FileGame(NamedTuple):
    line: int
    """The line of the file that the game stands in. In an export, it is the game's number."""
    day: date | None
    sides: tuple[tuple[str, ...], ...]
    result: Result
    first_moves: bool = False
    event: str | None = None
    round: str | None = None
    weight: float | None = None
    played_at: int | None = None
    """Unix time, only where the file says which zone its time is in."""
    site: str | None = None
    """A site's own id for the game, as `lichess:AbCd1234` or `chesscom:live/123`."""
    sets: tuple[tuple[int, int], ...] = ()
    """The points of each set as the file gives them, the first side's first. They are shown, but not stored."""
    table: str = ""
    """The sheet or table that it stands in, if several were read together."""


class FilePlayer(NamedTuple):
    line: int
    name: str
    rating: float | None = None
    day: date | None = None
    games: int | None = None
    k: float | None = None
    birth_year: int | None = None
    groups: tuple[str, ...] = ()


class Problem(NamedTuple):
    line: int
    cause: Text


class Role(StrEnum):
    """What a table's column holds. Several columns with the role of one side make a team."""

    IGNORE = "ignore"
    DATE = "date"
    TIME = "time"
    FIRST = "first"
    SECOND = "second"
    WINNER = "winner"
    LOSER = "loser"
    PLACE = "place"
    RESULT = "result"
    SECOND_RESULT = "second_result"
    FIRST_SCORE = "first_score"
    SECOND_SCORE = "second_score"
    GAME = "game"
    EVENT = "event"
    SEASON = "season"
    ROUND = "round"
    NEUTRAL = "neutral"
    WEIGHT = "weight"
    SITE = "site"
    PLAYER = "player"
    TEAM = "team"
    RATING = "rating"
    GAMES = "games"
    K = "k"
    BIRTH_YEAR = "birth_year"
    GROUP = "group"


class Column(NamedTuple):
    header: str
    """The header as in the file, or empty if the column has none."""
    role: Role
    example: str
    heeded: bool = False
    """Whether it has no role, but marks some games as forfeits or as not played."""


@dataclass(frozen=True, slots=True)
class ReadOptions:
    dialect: Dialect = field(default_factory=Dialect)
    today: date = date.max
    """A date after this day is reported as a problem."""
    dates: Literal["dmy", "mdy"] | None = None
    columns: dict[str, Role] = field(default_factory=dict)
    """Roles that the user has chosen, by a column's header or its number from 1."""
    sheet: str | None = None
    owner: str | None = None
    """Whose games a log holds that names only the opponents."""
    max_rows: int = MAX_ROWS
    upload: bool = False
    """Whether the bot reads it, beside its other work. A workbook must then be smaller than on the command line."""


class AmbiguousDates(UserError):
    """No row says whether the day or the month comes first."""


class WhoseLog(UserError):
    """The file names only opponents. `ReadOptions.owner` answers this."""


class HighOrLow(UserError):
    """Only scores decide the games. The `high_wins` of `ReadOptions.dialect` answers this."""


class Alternative(NamedTuple):
    """One way to read a table."""

    game: FileGame
    """A game that the other ways read differently."""
    columns: dict[str, Role]
    """What to add to `ReadOptions.columns` to choose this way. The keys are the columns' numbers."""


class CloseReadings(UserError):
    """The table can be read in several ways that give different games, and its cells don't say which."""

    def __init__(self, question: Text, alternatives: Sequence[Alternative], has_result: bool = True) -> None:
        super().__init__(question)
        self.alternatives = alternatives
        self.has_result = has_result
        """False if no column looks like a result, so that the table may hold no games at all."""


class WrongReading(UserError):
    """The best reading of a table fails a check. Skipping rows wouldn't help, but giving columns roles may."""


@dataclass(frozen=True, slots=True)
class Reading:
    """Everything that was read from a file, and what couldn't be."""

    games: Sequence[FileGame] = ()
    """The games in the order of play. Either all have a day or none has."""
    players: Sequence[FilePlayer] = ()
    """The players, if the file lists them apart from its games, as a roster does."""
    unplayed: Sequence[int] = ()
    """The lines of games that weren't played."""
    problems: Sequence[Problem] = ()
    columns: Sequence[Column] = ()
    notes: Sequence[Text] = ()
    """What the reader decided and the user should know, such as that the file is newest first."""
    obstacle: UserError | None = None
    """Why nothing could be read, where another `ReadOptions` would help."""
    top: Sequence[Sequence[str]] = ()
    """A table's first rows, from its header on, with long cells cut short. A refusal has them too."""
    header_key: str | None = None
    """The same for every table with the same header, however it was saved. None without a header."""

    @property
    def ignored(self) -> list[str]:
        """The columns that hold something and weren't used, each by its header or else its number."""
        return [
            column.header or str(number)
            for number, column in enumerate(self.columns, 1)
            if column.role is Role.IGNORE and column.example and not column.heeded
        ]


Cell = str | int | float | date | None


class Sheet(NamedTuple):
    name: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]


class Export(NamedTuple):
    name: str
    data: bytes
    note: Text | None = None
    title: Text | None = None


def checked_site(text: str) -> str | None:
    """The key of a game on a site, as an export spells it, or None for no text. Anything else is refused."""
    if text and not is_game_key(text):
        raise UserError(
            "“{text}” isn't a game's id on a site, such as lichess:AbCd1234. Mend it, or leave it empty.",
            text=excerpt(text),
        )
    return text or None


def file_stem(name: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", name.casefold()).strip("-") or "export"


def in_table(name: str, text: Text) -> Text:
    """The text with the name of the table that it is about, if there is one."""
    return Text("In “{table}”: {text}", table=excerpt(name), text=text) if name else text
