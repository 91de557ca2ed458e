"""A season as it stands. A fixture's result is read from its game, so every correction shows at once."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from itertools import groupby
from operator import attrgetter

from bot.club.core import lookup
from bot.club.views.roll import Roll
from bot.club.views.season_words import SeasonWords
from bot.club.words.seats import Seats, seats_in
from bot.locales import Text
from bot.model.errors import UserError
from bot.model.game import Game, Sides, Status
from bot.model.league import League
from bot.model.player import Player
from bot.model.result import DOUBLE_FORFEIT, DRAW, FORFEIT_LOSS, FORFEIT_WIN, Result
from bot.model.seasons.rules import SeasonRules
from bot.model.seasons.season import (
    Attendance,
    Division,
    Entrant,
    Fixture,
    LadderStep,
    Phase,
    Place,
    Season,
    Tie,
)
from bot.seasons import matches, qualifying
from bot.seasons.formats import playoffs
from bot.seasons.formats.protocol import SeasonFormat
from bot.seasons.formats.registry import format_of
from bot.seasons.series import Series
from bot.store import Store


class Progress(Enum):
    """How far a fixture has got."""

    OPEN = auto()
    REPORTED = auto()
    """A game was reported for it, and isn't confirmed yet."""
    SETTLED = auto()


@dataclass(frozen=True)
class SeasonState:
    season: Season
    league: League
    entrants: dict[int, Entrant]
    fixtures: list[Fixture]
    """All of them, where each match between teams is followed by its boards."""
    games: dict[int, Game]
    players: dict[int, Player]
    """By the id that was entered. The id of a player who was merged leads to the player who remains."""
    attendance: Sequence[Attendance] = ()
    """In the order of joining. `roll.attendance_of` finds a player's."""
    steps: tuple[LadderStep, ...] = ()

    @property
    def format(self) -> SeasonFormat:
        """The format that the season was created with. Playoffs have their own, which `format_in` gives."""
        return format_of(self.season.rules)

    @property
    def is_ladder(self) -> bool:
        return self.format.by_challenge

    @property
    def seats(self) -> Seats | None:
        return seats_in(self.league)

    def side(self, entrant: int) -> tuple[int, ...]:
        """The ids that the entrant's players have today."""
        return tuple(self.players[player].id for player in self.entrants[entrant].players)

    @cached_property
    def roll(self) -> Roll:
        return Roll(self)

    @property
    def words(self) -> SeasonWords:
        return SeasonWords(self)

    def is_match(self, fixture: Fixture) -> bool:
        """Whether it is a match between teams, whose games belong to its boards."""
        return (
            fixture.match is None and fixture.second is not None and self.rules_in(fixture.round).boards > 1
        )

    @property
    def pairings(self) -> list[Fixture]:
        """The fixtures as they were paired, without the boards of matches."""
        return [fixture for fixture in self.fixtures if fixture.match is None]

    @cached_property
    def _boards(self) -> dict[int | None, list[Fixture]]:
        return {match: list(boards) for match, boards in groupby(self.fixtures, attrgetter("match"))}

    def boards_of(self, match: Fixture) -> list[Fixture]:
        return self._boards.get(match.id, [])

    def playing(self, fixture: Fixture | Tie, entrant: int) -> list[Player]:
        """Who plays a fixture for an entrant: on a board its one player, and otherwise all of them."""
        if fixture.players is None:
            return self.members([entrant])
        player = fixture.players[entrant != fixture.first]
        return [] if player is None else [self.players[player]]

    def seated(self, board: Fixture, entrant: int) -> int | None:
        """The id that a team's player on a board has today. None if the seat is empty."""
        return next((player.id for player in self.playing(board, entrant)), None)

    def awaits_substitute(self, board: Fixture) -> bool:
        """Whether an empty seat of the board is on offer, so that it isn't a forfeit yet.

        At the deadline, `teams/vacancies.py` stores the forfeit as a ruling.
        """
        return board.round >= self.season.round and bool(self.roll.pool)

    def _ruling(self, fixture: Fixture) -> Result | None:
        """The result without a game. An empty seat loses by forfeit, whatever was ruled for the other."""
        ruling = fixture.ruling
        if fixture.players is None or None not in fixture.players or fixture.annulled:
            return ruling
        if ruling is None and self.awaits_substitute(fixture):
            return None
        if fixture.players[0] is not None and ruling in (None, FORFEIT_WIN):
            return FORFEIT_WIN
        if fixture.players[1] is not None and ruling in (None, FORFEIT_LOSS):
            return FORFEIT_LOSS
        return DOUBLE_FORFEIT

    def match_of(self, fixture: Fixture) -> Fixture:
        """The match of which the fixture is a board, or else the fixture itself."""
        return next((one for one in self.fixtures if one.id == fixture.match), fixture)

    def name_in(self, fixture: Fixture | Tie, entrant: int) -> str:
        """What one side of a fixture is called. An empty seat goes by its team."""
        seated = self.playing(fixture, entrant) if fixture.players else []
        return seated[0].name if seated else self.name(entrant)

    def entrant_in(self, fixture: Fixture, user: int | None) -> int | None:
        """The entrant for whom a Discord user plays this fixture."""
        entrants = (one for one in (fixture.first, fixture.second) if one is not None and user is not None)
        return next((one for one in entrants if user in (p.user for p in self.playing(fixture, one))), None)

    def sides(self, fixture: Fixture) -> Sides:
        """The sides of the game that would fill the fixture. A match takes none."""
        entrants = () if self.is_match(fixture) else (fixture.first, fixture.second)
        return tuple(tuple(p.id for p in self.playing(fixture, one)) for one in entrants if one is not None)

    def holds(self, place: Place, side: Iterable[int]) -> bool:
        """Whether the place was kept for these players."""
        return {self.players[one].id for one in place.players if one in self.players} == set(side)

    def with_fixtures(self, *changed: Fixture) -> "SeasonState":
        """The season as it would be with these versions of its fixtures."""
        new = {fixture.id: fixture for fixture in changed}
        return replace(self, fixtures=[new.get(fixture.id, fixture) for fixture in self.fixtures])

    def members(self, entrants: Iterable[int | None]) -> list[Player]:
        return [self.players[p] for one in entrants if one is not None for p in self.entrants[one].players]

    def name(self, entrant: int) -> str:
        return self.entrants[entrant].name or " & ".join(player.name for player in self.members([entrant]))

    @property
    def names(self) -> dict[int, str]:
        return {entrant: self.name(entrant) for entrant in self.entrants}

    def entrant_of(self, user: int | None) -> int | None:
        """The entrant that a Discord user plays for, preferring one that hasn't withdrawn."""
        mine = (
            one for one in self.entrants if user is not None and user in (p.user for p in self.members([one]))
        )
        return min(mine, key=lambda one: self.entrants[one].withdrawn, default=None)

    def order_in(self, fixture: Fixture, sides: Sides) -> list[int] | None:
        """Where the fixture's two entrants are among a game's sides, if it is a game between them."""
        theirs, ours = [set(side) for side in sides], [set(side) for side in self.sides(fixture)]
        if len(theirs) != 2 or len(ours) != 2 or any(side not in theirs for side in ours):
            return None
        return [theirs.index(side) for side in ours]

    @cached_property
    def last_group_round(self) -> int | None:
        """The round after which the playoffs begin. None without playoffs, and before the start."""
        season = self.season
        if season.playoffs or not (season.rules.playoffs and season.round):
            return season.playoffs.after if season.playoffs else None
        groups = (Division(season.rules, self.field(n)) for n in self.divisions if n not in season.ended)
        return max([season.round, *map(self.format.round_count, groups)])

    @property
    def playoffs_are_next(self) -> bool:
        return self.season.playoffs is None and self.season.round == self.last_group_round

    @cached_property
    def qualified(self) -> tuple[int, ...]:
        """Those whom today's tables send to the playoffs, best first."""
        count, draw = self.season.rules.playoffs, self.season.playoffs
        if count is None:
            return ()
        groups = [self.division(number) for number in self.divisions]
        return tuple(qualifying.ranked(groups, count, draw.seeds if draw else ()))

    def is_playoff(self, round: int) -> bool:
        return self.last_group_round is not None and round > self.last_group_round

    def rules_in(self, round: int) -> SeasonRules:
        """The rules that govern a round, and so its format."""
        return playoffs.rules_of(self.season.rules) if self.is_playoff(round) else self.season.rules

    def format_in(self, round: int) -> SeasonFormat:
        return format_of(self.rules_in(round))

    @property
    def late_entry_refusal(self) -> Text | None:
        """Why nobody can enter or come back for the next round. None if they can."""
        return self.format_in(self.season.round).late_entry_refusal

    def games_of(self, fixture: Fixture) -> list[Game]:
        """The games that fill a fixture, counted or still pending, oldest first. Only a series has several.

        A game that was voided, or corrected to other players or another league, no longer fills it.
        """
        return [
            game
            for game in map(self.games.get, fixture.games)
            if game is not None and game.status in (Status.COUNTED, Status.PENDING)
            if game.league == self.league.id and self.order_in(fixture, game.sides)
        ]

    def waiting_game(self, fixture: Fixture) -> Game:
        """The first unconfirmed game of a fixture that is `Progress.REPORTED`."""
        return next(game for game in self.games_of(fixture) if game.status is Status.PENDING)

    def series(self, fixture: Fixture, games: Iterable[Game]) -> Series:
        """The fixture's series after these games."""
        drawn = Tie(
            fixture.round, fixture.board, fixture.first, fixture.second, DRAW, players=fixture.players
        )
        return Series(self.rules_in(fixture.round).best_of, not self.is_decided(drawn)).after(games)

    def running_series(self, fixture: Fixture) -> Series | None:
        """The fixture's series by its counted games, if it has begun and goes on."""
        if self.rules_in(fixture.round).best_of == 1 or self.progress(fixture) is Progress.SETTLED:
            return None
        series = self.series(fixture, (one for one in self.games_of(fixture) if one.status is Status.COUNTED))
        return series if series.games else None

    def tie(self, fixture: Fixture) -> Tie:
        """The fixture with its result, which comes from its counted games or else from a ruling.

        A closed season keeps the results that it was closed with.
        """
        if self.season.closing and (final := self.season.closing.ties.get(fixture.id)):
            return final
        ruled = Tie(
            fixture.round,
            fixture.board,
            fixture.first,
            fixture.second,
            self._ruling(fixture),
            fixture.annulled,
            fixture.advances,
            fixture.players,
        )
        if self.is_match(fixture):
            return matches.with_boards(ruled, [self.tie(board) for board in self.boards_of(fixture)])
        counted = [game for game in self.games_of(fixture) if game.status is Status.COUNTED]
        if not counted:
            return ruled
        played = self._played(fixture, counted)
        # Games that decide nothing, such as a draw that must be played again, leave a ruling standing.
        return ruled if (fixture.ruling or fixture.annulled) and not self.is_decided(played) else played

    def with_todays_results(self) -> "SeasonState":
        """The season with its results and tables read from its games again, even if it is closed."""
        return replace(self, season=replace(self.season, archive=(), closing=None))

    def _played(self, fixture: Fixture, games: Sequence[Game]) -> Tie:
        """Turn a fixture's counted games into its result. Nothing else does that."""
        game = games[0]
        told = self.series(fixture, games).result if self.rules_in(fixture.round).best_of > 1 else game.result
        order = self.order_in(fixture, game.sides) or [0, 1]
        first, second, result = fixture.first, fixture.second, told and told.reordered(order)
        players = fixture.players
        if order[0] == 1 and game.first_moves and second is not None:
            # They played with the colours reversed, and later pairings go by the colours played.
            first, second, result = second, first, told
            players = players and (players[1], players[0])
        return Tie(
            fixture.round, fixture.board, first, second, result, advances=fixture.advances, players=players
        )

    def is_decided(self, tie: Tie) -> bool:
        """Whether the tie needs no further game. A board may be drawn in any format."""
        rules = self.rules_in(tie.round)
        return tie.result is not None if tie.players else format_of(rules).is_decided(rules, tie)

    def progress(self, fixture: Fixture) -> Progress:
        tie = self.tie(fixture)
        if tie.annulled or (tie.result is not None and self.is_decided(tie)):
            return Progress.SETTLED
        pending = any(game.status is Status.PENDING for game in self.games_of(fixture))
        return Progress.REPORTED if pending else Progress.OPEN

    def can_be_played(self, fixture: Fixture) -> bool:
        """Whether it is open and has both its sides. A board with an empty seat waits for a substitute first."""
        return self.progress(fixture) is Progress.OPEN and all(self.sides(fixture))

    def awaits_earlier_tie(self, tie: Fixture | Tie) -> bool:
        """Whether a published tie of a bracket follows one that a correction has left undecided."""
        format = self.format_in(tie.round)
        if not format.eliminates or tie.players:
            return False
        course = format.course(self.division(self.division_of(tie.first)))
        return course is not None and (tie.round, tie.board) not in course.arrivals

    def some(self, numbers: Collection[int]) -> list[Fixture]:
        return [fixture for fixture in self.fixtures if fixture.id in numbers]

    def unsettled(self, entrant: int | None = None) -> list[Fixture]:
        """The fixtures that still wait for a game. Of a match, those are its boards."""
        theirs = (one for one in self.fixtures if entrant is None or entrant in (one.first, one.second))
        return [
            fixture
            for fixture in theirs
            if not self.is_match(fixture) and self.progress(fixture) is not Progress.SETTLED
        ]

    @property
    def divisions(self) -> range:
        return range(1, self.season.rules.divisions + 1)

    @property
    def playoff_division(self) -> int:
        """The playoffs count as one more division, whose entrants are in a group too."""
        return self.season.rules.divisions + 1

    @property
    def all_divisions(self) -> range:
        """The divisions, and the playoffs once they are drawn."""
        return range(1, self.playoff_division + bool(self.season.playoffs))

    def division_of(self, entrant: int) -> int:
        """The last division that an entrant has reached."""
        draw = self.season.playoffs
        return self.playoff_division if draw and entrant in draw.seeds else self.entrants[entrant].division

    def rules_of(self, division: int) -> SeasonRules:
        rules = self.season.rules
        return playoffs.rules_of(rules) if division == self.playoff_division else rules

    def field(self, number: int) -> tuple[Entrant, ...]:
        """A division's entrants in the order of their seeds."""
        if number == self.playoff_division and (draw := self.season.playoffs):
            return tuple(
                replace(self.entrants[one], division=number, seed=seed, first_round=draw.after + 1)
                for seed, one in enumerate(draw.seeds, 1)
            )
        theirs = (one for one in self.entrants.values() if one.division == number)
        return tuple(sorted(theirs, key=attrgetter("seed")))

    def division(self, number: int, round: int | None = None) -> Division:
        """A division with those who are absent in a round, by default the latest that was published."""
        entrants = self.field(number)
        ties = tuple(self.tie(fixture) for fixture in self.pairings if fixture.division == number)
        round = round or self.season.round
        rules = self.rules_of(number)
        # A team on boards plays on without an absent player.
        absent = frozenset(
            one.id
            for one in entrants
            if rules.boards == 1 and any(self.roll.is_absent(p, round) for p in self.side(one.id))
        )
        return Division(rules, entrants, ties, absent, self.steps)

    def resting(self, division: int, round: int) -> list[int]:
        """The entrants who have no fixture in a round that their division plays, though they aren't out."""
        theirs = [one for one in self.fixtures if (one.division, one.round) == (division, round)]
        if not theirs or self.format_in(round).eliminates or self.is_ladder:
            return []
        paired = {side for one in theirs for side in (one.first, one.second)}
        return [
            one.id
            for one in self.entrants.values()
            if one.division == division and one.first_round <= round and not one.withdrawn
            if one.id not in paired
        ]


async def load(store: Store, season: Season | int) -> SeasonState:
    found = await store.seasons.get(season) if isinstance(season, int) else season
    if found is None:
        raise UserError("That season no longer exists. `/standings` shows the present one.")
    entrants = {entrant.id: entrant for entrant in await store.seasons.entrants(found.id)}
    fixtures = await store.seasons.fixtures(found.id)
    games = await store.games.some(game for fixture in fixtures for game in fixture.games)
    sides = [one.players for one in entrants.values()] + [one.players for one in found.kept_places]
    seated = [player for fixture in fixtures for player in fixture.players or () if player is not None]
    attendance = await store.seasons.attendance(found.id)
    seated += [one.player for one in attendance]
    players = await store.players.some([*seated, *(player for side in sides for player in side)])
    for number, player in players.items():
        while player.merged_into is not None:
            players[number] = player = await store.players.get(player.merged_into) or Player(number, "?")
    # A board is seated by the id that a player has today.
    players |= {player.id: player for player in players.values()}
    league = await lookup.league_by_id(store, found.league)
    numbered = {game.number: game for game in games}
    steps = await store.seasons.steps(found.id) if format_of(found.rules).by_challenge else []
    return SeasonState(found, league, entrants, fixtures, numbered, players, attendance, tuple(steps))


async def with_fixture(store: Store, number: int) -> tuple[SeasonState, Fixture]:
    fixture = await store.seasons.fixture(number)
    if fixture is None:
        raise UserError("That season no longer exists. `/standings` shows the present one.")
    return await load(store, fixture.season), fixture


def require(state: SeasonState, *phases: Phase) -> None:
    name = state.season.name
    if state.season.phase in phases:
        return
    if state.season.phase is Phase.ENTRY:
        raise UserError("{season} hasn't started. An organiser does that with `/season start`.", season=name)
    if state.season.phase is Phase.RUNNING and state.is_ladder:
        raise UserError("{season} is open for challenges already. `/standings` shows it.", season=name)
    if state.season.phase is Phase.RUNNING:
        raise UserError("{season} has started already. `/season round` pairs its next round.", season=name)
    raise UserError("{season} is closed. `/standings` shows its final table.", season=name)
