"""From what is said of each player in a game to its sides and its result."""

import re
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Sequence
from typing import NamedTuple

from bot.formats.shapes.found import NoContest
from bot.formats.shapes.marks import are_means
from bot.formats.tables.grid import MANY_NAMES, Memo
from bot.formats.values import HighOrLow
from bot.locales import Text
from bot.model.errors import UserError
from bot.model.game import MAX_PLAYERS
from bot.model.player import checked_name, name_key
from bot.model.result import Result, from_scores
from bot.results import Dialect
from bot.results.reading import Side, not_played

TEAMS_NOTE = Text("Players with the same result in a game were read as a team.")
PARTNERS = re.compile(r"(?<=\w\w) ?[&+/] ?(?=[^\W\d][\w'’])")
HYPHEN = re.compile(r"(?<=\w\w) ?- ?(?=[^\W\d]\w)")


class Seat(NamedTuple):
    """One player's part in a game."""

    name: str
    points: float | None = None
    """1, ½ or 0, where the table says who won."""
    place: float | None = None
    score: float | None = None
    team: str = ""

    @property
    def outcome(self) -> float | None:
        return next((value for value in (self.place, self.points, self.score) if value is not None), None)


def are_hyphenated_pairs(names: Collection[str]) -> bool:
    """Whether far more of these different names have a hyphen than double names would explain."""
    joined = [name for name in names if len(HYPHEN.findall(name)) == 1]
    # A team's or a clan's tag before the name comes again and again, and a user's name has no capitals.
    ends = [{HYPHEN.split(name)[end] for name in joined} for end in (0, 1)]
    named = all(part[0].isupper() for parts in ends for part in parts)
    return named and len(joined) >= max(4, 0.7 * len(names)) and 2 * min(map(len, ends)) > len(joined)


def in_two_camps(games: Iterable[Sequence[Hashable]]) -> bool:
    """Whether the outcomes of nearly all larger games part the players into two groups of several."""
    camps = [Counter(outcomes).values() for outcomes in games if len(outcomes) > 3 and len(set(outcomes)) > 1]
    return len(camps) > 1 and sum(len(sizes) == 2 and min(sizes) > 1 for sizes in camps) >= 0.8 * len(camps)


class Habits(NamedTuple):
    """What the table as a whole shows about its games."""

    camps: bool = False
    """Equal outcomes make a team."""
    firm_teams: bool = False
    """Everybody has a team. Otherwise teams count only where they fit."""
    own_scores: bool = False
    """Partners score for themselves, and a team has their sum."""
    wary: bool = False
    """The lower of two scores may win, so that has to be asked."""
    hyphens: bool = False
    """A hyphen joins two partners' names."""


_PLAIN = Habits()


class Contests:
    def __init__(self, dialect: Dialect, habits: Habits = _PLAIN) -> None:
        self._dialect, self._habits = dialect, habits
        self.summed = False
        """Whether any team's score was added up from its players'."""
        self._names = Memo(checked_name, MANY_NAMES)
        self._keys = Memo(name_key, MANY_NAMES)
        # Sides and results come again and again, so a large file's games share them.
        self._side = Memo[Side, Side](lambda names: tuple(self._names[name] for name in names))
        self._shared = Memo[Result, Result](lambda result: result)

    def game(self, seats: Sequence[Seat]) -> tuple[tuple[Side, ...], Result]:
        if self._habits.hyphens:
            return self._of_pairs([seat._replace(name=HYPHEN.sub(" & ", seat.name)) for seat in seats])
        if all(PARTNERS.search(seat.name) for seat in seats):
            return self._of_pairs(seats)
        if len(seats) > MAX_PLAYERS:
            raise UserError("This game has too many players. It can have at most {limit}.", limit=MAX_PLAYERS)
        seen = set()
        for seat in seats:
            if self._keys[seat.name] in seen:
                raise UserError(
                    "{name} can't play against themselves or be in a game twice. Check the players.",
                    name=self._names[seat.name],
                )
            seen.add(self._keys[seat.name])
        teams = self._teams(seats)
        if len(teams) < 2:
            raise NoContest
        self.summed |= any(len({seat.score for seat in team} - {None}) > 1 for team in teams if team[1:])
        sides = tuple(self._side[tuple([seat.name for seat in team])] for team in teams)
        return sides, self._shared[self._result([_together(team, self._habits.own_scores) for team in teams])]

    def _of_pairs(self, seats: Sequence[Seat]) -> tuple[tuple[Side, ...], Result]:
        """A game in which each seat names a whole team, as “Ida & Jon” does."""
        players = [
            seat._replace(name=name.strip(), team=str(number))
            for number, seat in enumerate(seats)
            for name in PARTNERS.split(seat.name)
        ]
        if not players:
            raise NoContest
        return Contests(self._dialect, Habits(firm_teams=True, wary=self._habits.wary)).game(players)

    def _teams(self, seats: Sequence[Seat]) -> list[list[Seat]]:
        if all(seat.team for seat in seats):
            teams = _parted(seats, [self._keys[seat.team.rstrip(".")] for seat in seats])
            united = all(len({(seat.points, seat.place) for seat in team}) == 1 for team in teams)
            if united and (len(teams) > 1 or self._habits.firm_teams):
                return teams
            if self._habits.firm_teams:
                raise UserError("Players of one team have different results in this game. Make them agree.")
        elif self._habits.firm_teams and len(seats) > 2 and any(seat.team for seat in seats):
            raise UserError("A player in this game has no team. Fill it in.")
        if self._habits.camps and len(seats) > 2:
            teams = _parted(seats, [seat.outcome for seat in seats])
            if len(teams) == 2:
                return teams
            # Where all have the same score or a draw, the game is drawn whoever was in which team.
            if len(teams) > 2 or seats[0].outcome is None or (seats[0].points is None and not seats[0].score):
                raise UserError("I can't tell this game's teams. Add a column that names each player's team.")
        return [[seat] for seat in seats]

    def _result(self, sides: list[Seat]) -> Result:
        points = [side.points for side in sides if side.points is not None]
        places = [side.place for side in sides if side.place is not None]
        scores = tuple(side.score for side in sides if side.score is not None)
        scores = scores if len(scores) == len(sides) else ()
        if len(points) == len(sides):
            # Places show that they played against each other, even as the 1.5 that two winners share.
            if set(points) in ({0}, {1}) and not (len(places) == len(sides) and _are_contested(places)):
                raise NoContest
            return _flagged(points, places if len(places) == len(sides) else [], scores)
        if len(places) == len(sides):
            return _with_scores(from_scores(places, high_wins=False).places, scores)
        if all(side.outcome is None for side in sides):
            raise not_played()
        if points or places or not scores:
            raise UserError("A player in this game has no result. Fill it in.")
        unknown = self._dialect.high_wins is None and not self._dialect.counts
        if unknown and (len(sides) > 2 or self._habits.wary) and len(set(scores)) > 1:
            raise HighOrLow("The table has only scores. Say whether the highest or the lowest wins.")
        return from_scores(scores, self._dialect.high_wins is not False)


def _are_contested(places: list[float]) -> bool:
    return len(set(places)) > 1 or are_means(places)


def _parted(seats: Sequence[Seat], labels: Sequence[Hashable]) -> list[list[Seat]]:
    teams: dict[Hashable, list[Seat]] = {}
    for seat, label in zip(seats, labels, strict=True):
        teams.setdefault(label, []).append(seat)
    return list(teams.values())


def _together(team: list[Seat], own_scores: bool) -> Seat:
    """A team as one seat. Its score is the one that its players share, or else the sum of theirs."""
    if len(team) == 1:
        return team[0]
    scores = [seat.score for seat in team if seat.score is not None]
    return team[0]._replace(
        score=scores[0] if len(set(scores)) == 1 and not own_scores else sum(scores) if scores else None
    )


def _flagged(points: list[float], places: list[float], scores: tuple[float, ...]) -> Result:
    """Those marked as winners come first. Places order the others, or scores do if they fit the winners."""
    best = max(points)
    winners = [at for at, own in enumerate(points) if own == best]
    if (best == 0.5 and len(winners) == 1) or (best == 1 and 0.5 in points and len(points) == 2):
        raise _contradiction()
    order: Sequence[float] = places or [0] * len(points)
    if places and min(places[at] for at in winners) > min(places):
        raise _contradiction()
    if scores and not places:
        if all(scores[at] == max(scores) for at in winners):
            order = [-score for score in scores]
        elif all(scores[at] == min(scores) for at in winners):
            order = scores
    keys = [(-own, rank) for own, rank in zip(points, order, strict=True)]
    return _with_scores(tuple(1 + sum(other < key for other in keys) for key in keys), scores)


def _with_scores(places: tuple[int, ...], scores: tuple[float, ...]) -> Result:
    """The result, which keeps its scores if they give these places."""
    fits = scores and places in (from_scores(scores).places, from_scores(scores, high_wins=False).places)
    return Result(places, scores if fits else None)


def _contradiction() -> UserError:
    return UserError("The players' results in this game contradict each other. Make them agree.")
