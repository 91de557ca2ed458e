"""Seasons, their entrants, their published fixtures, and players' requests."""

from bot.model.seasons.season import Attendance, Entrant, Fixture, LadderStep, Request, Season, Vacancy
from bot.seasons.formats.registry import format_of
from bot.seasons.series import holding
from bot.store.scope import Tables


class Seasons(Tables):
    async def all(self) -> list[Season]:
        return await self._select("TRUE ORDER BY id DESC")

    async def unclosed(self) -> list[Season]:
        """The seasons that take entries or are running, the newest first."""
        return await self._select("phase != 'closed' ORDER BY id DESC")

    async def running(self, league: int | None = None) -> list[Season]:
        return await self._select("phase = 'running' AND coalesce(league = ?2, TRUE)", league)

    async def get(self, season: int) -> Season | None:
        return next(iter(await self._select("id = ?2", season)), None)

    async def unpaired_events(self, league: int) -> set[int]:
        """A league's events in which players choose their opponents: its challenge ladders and club nights."""
        seasons = await self._select("league = ?2", league)
        gathering = await self._scope.rows(
            "SELECT id FROM events WHERE club = ?1 AND league = ?2 AND gathers", league
        )
        ladders = {one.event for one in seasons if format_of(one.rules).by_challenge}
        return ladders | {event for (event,) in gathering}

    async def of_event(self, event: int | None) -> Season | None:
        return next(iter(await self._select("event = ?2", event)), None)

    async def _select(self, where: str, *values: object) -> list[Season]:
        seasons = await self._scope.select(Season, "seasons", where, *values)
        for season in seasons:
            # An unknown format raises here, like any other value that can't be read.
            format_of(season.rules)
        return seasons

    async def save(self, season: Season) -> None:
        await self._scope.save("seasons", season)

    async def entrants(self, season: int) -> list[Entrant]:
        return await self._scope.select(Entrant, "entrants", "season = ?2", season)

    async def save_entrants(self, *entrants: Entrant) -> None:
        await self._scope.save("entrants", *entrants, key=2)

    async def drop_entrant(self, entrant: int) -> None:
        await self._scope.run("DELETE FROM entrants WHERE club = ?1 AND id = ?2", entrant)

    async def attendance(self, season: int) -> list[Attendance]:
        """In the order of joining."""
        return await self._scope.select(
            Attendance, "attendance", "season = ?2 ORDER BY joined, player", season
        )

    async def save_attendance(self, *records: Attendance) -> None:
        await self._scope.save("attendance", *records, key=2)

    async def move_attendance(self, record: Attendance, player: int) -> None:
        await self._scope.run(
            "UPDATE attendance SET player = ?4 WHERE club = ?1 AND season = ?2 AND player = ?3",
            record.season,
            record.player,
            player,
        )

    async def vacancies(self, season: int) -> list[Vacancy]:
        return await self._scope.select(Vacancy, "vacancies", "season = ?2", season)

    async def save_vacancy(self, vacancy: Vacancy) -> None:
        await self._scope.save("vacancies", vacancy, key=2)

    async def drop_vacancy(self, vacancy: Vacancy) -> None:
        await self._scope.run(
            "DELETE FROM vacancies WHERE club = ?1 AND fixture = ?2 AND entrant = ?3",
            vacancy.fixture,
            vacancy.entrant,
        )

    async def fixtures(self, season: int) -> list[Fixture]:
        return await self._scope.select(
            Fixture,
            "fixtures",
            "season = ?2 ORDER BY round, division, coalesce(match, id), match IS NOT NULL, board",
            season,
        )

    async def fixture(self, fixture: int) -> Fixture | None:
        return await self._scope.find(Fixture, "fixtures", "id = ?2", fixture)

    async def fixture_of(self, game: int) -> Fixture | None:
        return await self._scope.find(
            Fixture,
            "fixtures",
            "id IN (SELECT id FROM fixtures WHERE club = ?1 AND game = ?2"
            " UNION ALL SELECT id FROM fixtures INDEXED BY fixtures_with_series"
            " WHERE club = ?1 AND game > ?2 AND earlier != '[]' AND ?2 IN (SELECT value FROM json_each(earlier)))",
            game,
        )

    async def save_fixtures(self, *fixtures: Fixture) -> None:
        await self._scope.save("fixtures", *fixtures)

    async def drop_boards(self, match: int) -> None:
        await self._scope.run("DELETE FROM fixtures WHERE club = ?1 AND match = ?2", match)

    async def attach(self, game: int, fixture: int | None) -> None:
        """Make the game fill that fixture and no other. None only detaches it.

        A series keeps its other games, even void ones, so that they have their place again if they are restored.
        """
        if old := await self.fixture_of(game):
            await self.save_fixtures(holding(old, set(old.games) - {game}))
        if fixture and (new := await self.fixture(fixture)) and (season := await self.get(new.season)):
            kept = new.games if season.rules.best_of > 1 else ()
            await self.save_fixtures(holding(new, [*kept, game]))

    async def steps(self, season: int) -> list[LadderStep]:
        return await self._scope.select(LadderStep, "ladder_steps", "season = ?2 ORDER BY number", season)

    async def save_steps(self, *steps: LadderStep) -> None:
        await self._scope.save("ladder_steps", *steps, key=2)

    async def requests(self, season: int) -> list[Request]:
        """The season's requests that have no outcome yet."""
        return await self._scope.select(Request, "requests", "season = ?2 AND outcome IS NULL", season)

    async def request(self, request: int) -> Request | None:
        return await self._scope.find(Request, "requests", "id = ?2", request)

    async def save_request(self, request: Request) -> None:
        await self._scope.save("requests", request)
