"""Seasons, their entrants, their published fixtures, and players' requests."""

from dataclasses import dataclass
from enum import StrEnum

from bot.model.result import Result
from bot.model.season import Entrant, SeasonRules, Standing
from bot.store.scope import Tables


class Phase(StrEnum):
    ENTRY = "entry"
    RUNNING = "running"
    CLOSED = "closed"


@dataclass(frozen=True, slots=True)
class Closing:
    """What closing a season changed, so that reopening can change it back."""

    annulled: tuple[int, ...] = ()
    published: int | None = None
    """The position of the league's latest list until then."""
    podium: tuple[int, int] | None = None
    """The channel and message of the podium."""


@dataclass(frozen=True, slots=True)
class Handover:
    """What opening a season after another changed outside it."""

    adjustments: tuple[int, ...] = ()
    """Those that pulled or reset the ratings."""
    live_table: tuple[int, int] | None = None
    """The channel and message in which the previous season's live table was left."""
    on_hold: bool = False
    """The previous season was reopened, so the divisions of this one are undecided."""


@dataclass(frozen=True, slots=True)
class Place:
    players: tuple[int, ...]
    division: int


@dataclass(frozen=True, slots=True)
class Season:
    id: int
    league: int
    name: str
    rules: SeasonRules
    event: int
    channel: int | None
    message: int | None = None
    """The sign-up card."""
    phase: Phase = Phase.ENTRY
    round: int = 0
    """The last one published."""
    deadline: int | None = None
    """That round's."""
    told: int = 0
    """The round after which the organisers were last told what to do next."""
    ended: tuple[int, ...] = ()
    """Divisions that were ended early."""
    previous: int | None = None
    archive: tuple[tuple[Standing, ...], ...] = ()
    """Each division's final table."""
    closing: Closing | None = None
    """None also if an earlier version closed the season."""
    handover: Handover | None = None
    kept_places: tuple[Place, ...] = ()
    """The divisions of those who left before the start, in case they come back."""

    @property
    def on_hold(self) -> bool:
        return self.handover is not None and self.handover.on_hold


@dataclass(frozen=True, slots=True)
class Fixture:
    id: int
    season: int
    division: int
    round: int
    board: int
    first: int
    second: int | None
    deadline: int
    game: int | None = None
    ruling: Result | None = None
    """A forfeit or a bye. A game that counts comes before it."""
    annulled: bool = False
    advances: int | None = None
    time: int | None = None
    proposer: int | None = None
    """The entrant whose `time` waits for the other's yes."""
    asked: bool = False
    """The organisers were asked about a corrected result that leads here."""
    published: int = 0


class Wish(StrEnum):
    BYE = "bye"
    POSTPONE = "postpone"
    FORFEIT = "forfeit"


@dataclass(frozen=True, slots=True)
class Request:
    id: int
    season: int
    entrant: int
    wish: Wish
    round: int
    fixture: int | None


class Seasons(Tables):
    async def all(self) -> list[Season]:
        return await self._scope.select(Season, "seasons", "TRUE ORDER BY id DESC")

    async def running(self, league: int | None = None) -> list[Season]:
        return await self._scope.select(
            Season, "seasons", "phase = 'running' AND coalesce(league = ?2, TRUE)", league
        )

    async def get(self, season: int) -> Season | None:
        return await self._scope.find(Season, "seasons", "id = ?2", season)

    async def save(self, season: Season) -> None:
        await self._scope.save("seasons", season)

    async def entrants(self, season: int) -> list[Entrant]:
        return await self._scope.select(Entrant, "entrants", "season = ?2", season)

    async def save_entrants(self, *entrants: Entrant) -> None:
        await self._scope.save("entrants", *entrants, key=2)

    async def drop_entrant(self, entrant: int) -> None:
        await self._scope.run("DELETE FROM entrants WHERE club = ?1 AND id = ?2", entrant)

    async def fixtures(self, season: int) -> list[Fixture]:
        return await self._scope.select(
            Fixture, "fixtures", "season = ?2 ORDER BY round, division, board", season
        )

    async def fixture(self, fixture: int) -> Fixture | None:
        return await self._scope.find(Fixture, "fixtures", "id = ?2", fixture)

    async def fixture_of(self, game: int) -> Fixture | None:
        return await self._scope.find(Fixture, "fixtures", "game = ?2", game)

    async def save_fixtures(self, *fixtures: Fixture) -> None:
        await self._scope.save("fixtures", *fixtures)

    async def attach(self, game: int, fixture: int | None) -> None:
        """A game fills one fixture at most."""
        await self._scope.run("UPDATE fixtures SET game = NULL WHERE club = ?1 AND game = ?2", game)
        await self._scope.run("UPDATE fixtures SET game = ?2 WHERE club = ?1 AND id = ?3", game, fixture)

    async def requests(self, season: int) -> list[Request]:
        return await self._scope.select(Request, "requests", "season = ?2", season)

    async def request(self, request: int) -> Request | None:
        return await self._scope.find(Request, "requests", "id = ?2", request)

    async def save_request(self, request: Request) -> None:
        await self._scope.save("requests", request)

    async def drop_requests(self, fixture: int, wish: Wish | None = None) -> None:
        await self._scope.run(
            "DELETE FROM requests WHERE club = ?1 AND fixture = ?2 AND coalesce(wish = ?3, TRUE)",
            fixture,
            wish,
        )

    async def drop_request(self, request: int) -> None:
        await self._scope.run("DELETE FROM requests WHERE club = ?1 AND id = ?2", request)
