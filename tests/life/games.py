"""The test's own list: the games that were really played, and what the bot was told of them."""

from dataclasses import dataclass, field
from datetime import date, datetime
from itertools import count
from typing import Any, NamedTuple

from tests.life.stored import Game, players_of, sides_of

_IDS = count(1)
LIVE = ("pending", "counted")


@dataclass
class Real:
    """A game that was played. In a ranking, someone who isn't a player yet is a mention or a name."""

    league: int
    day: date
    ranking: frozenset
    versions: dict = field(default_factory=dict)
    """The ranking that each user has told, which they stick to even if it is wrong."""
    id: int = field(default_factory=_IDS.__next__)


class Version(NamedTuple):
    ranking: frozenset
    day: date
    dated: bool
    """Somebody typed the day."""


@dataclass
class Entry:
    """What one of the bot's game numbers must hold."""

    real: int
    league: int
    versions: list[Version]
    """The last is the present one. Those before it were amended."""
    status: str
    reporter: int
    batch: int | None
    note: str | None = None
    users: set[int] = field(default_factory=set)
    """The members who played it as themselves, whichever player they turn out to be."""
    voided: tuple | None = None
    """While it is void with others: when and on which card that was done, and the status that it had."""

    @property
    def game(self):
        return Game(self.league, self.versions[-1].day, self.versions[-1].ranking, self.status)


class Sent(NamedTuple):
    """A list or a table that may be sent again."""

    day: date
    user: int
    league: int
    lines: list
    text: str
    numbers: set[int]


@dataclass
class Mention:
    """A message that told the bot of games."""

    user: int
    written: datetime
    day: date
    real: int | None
    """None for a club night."""
    line: Any
    number: int | None = None
    """The game that it has made."""
    listed: bool = False
    """Its list has been recorded."""


@dataclass
class Link:
    """A member plays as an earlier player because of their name."""

    player: int
    earlier: set[int]
    """The games that the bot had by then, and that the member didn't bring along."""


def renamed(ranking, new):
    return frozenset((frozenset(map(new, side)), place) for side, place in ranking)


@dataclass
class GameList:
    """A restore puts back a copy of this."""

    reals: dict[int, Real] = field(default_factory=dict)
    entries: dict[int, Entry] = field(default_factory=dict)
    meetups: dict[int, int] = field(default_factory=dict)
    """The real game of each challenge, queue or team split that has been played."""
    lists: list[Sent] = field(default_factory=list)
    """The lists without a date of which every line became a game."""
    tables: list[Sent] = field(default_factory=list)
    """The tables with dates of which every row became a game."""
    merges: dict[int, tuple[list[int], dict[int, str]]] = field(default_factory=dict)
    """For each player who was merged away, the games that moved and the statuses of those that clashed."""
    suspended: dict[int, int] = field(default_factory=dict)
    """The player as whom each user was suspended."""

    mentions: dict[int, Mention] = field(default_factory=dict)
    links: dict[int, Link] = field(default_factory=dict)
    """By the user."""
    pairs: list[tuple[int, int]] = field(default_factory=list)
    """The leagues for singles, each with its league for doubles."""

    away: dict[tuple[int, int], set[int]] = field(default_factory=dict)
    """By season and player, the rounds that they have ticked in advance."""
    called: dict[int, tuple[float, int]] = field(default_factory=dict)
    """When each season last called the organisers, and in which round."""

    def both_lists(self, league):
        return next((pair for pair in self.pairs if league in pair), (league,))

    def filed(self, league, ranking):
        """Where a game belongs that is told for this league, by docs/organisers/doubles.md."""
        return self.both_lists(league)[-1 if len(players_of(ranking)) > len(ranking) else 0]

    def play(self, league, day, ranking):
        real = Real(self.filed(league, ranking), day, ranking)
        self.reals[real.id] = real
        return real

    def numbers(self, real, statuses=LIVE):
        return [n for n, entry in self.entries.items() if entry.real == real.id and entry.status in statuses]

    def known_as(self, real, ranking):
        """The numbers that already stand for this telling. A void game does only if it said the same."""
        void = self.numbers(real, ["void"])
        return self.numbers(real) or [
            n for n in void if any(one.ranking == ranking for one in self.entries[n].versions)
        ]

    def recognisable(self, real, told):
        """Whether the bot has what it needs to see that it knows this game, by docs/members/reporting.md."""

        def fits(entry, version):
            later = max(version, told, key=lambda one: one.day)
            apart = abs((version.day - told.day).days)
            return sides_of(version.ranking) == sides_of(told.ranking) and (
                apart == 0
                or (apart == 1 and not later.dated)
                or (entry.status == "pending" and not told.dated)
            )

        entries = [self.entries[number] for number in self.known_as(real, told.ranking)]
        return any(
            entry.league == real.league
            # What was voided or amended away is recognised only by its result.
            and (
                version.ranking == told.ranking or (entry.status != "void" and version is entry.versions[-1])
            )
            and fits(entry, version)
            for entry in entries
            for version in entry.versions
        )

    def imported_whole(self, rows):
        """The rows of the earlier imports that are wholly among these."""
        batches = {}
        for entry in self.entries.values():
            if entry.batch:
                batches.setdefault(entry.batch, set()).add(entry.versions[0])
        return {row for batch in batches.values() if batch <= set(rows) for row in batch}

    def rename(self, real, new):
        """`new` gives each player's successor. A game of somebody against themselves stays as it was."""
        if len(players_of(renamed(real.ranking, new))) == len(players_of(real.ranking)):
            real.ranking = renamed(real.ranking, new)
            real.versions = {user: renamed(told, new) for user, told in real.versions.items()}

    def move(self, number, old, new):
        entry = self.entries[number]

        def successor(player):
            return new if player == old else player

        entry.versions = [one._replace(ranking=renamed(one.ranking, successor)) for one in entry.versions]
        if self.numbers(real := self.reals[entry.real]) in ([], [number]):
            self.rename(real, successor)
