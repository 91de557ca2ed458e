"""A substitute takes an empty seat, or gives it back."""

from dataclasses import replace
from typing import NamedTuple

from bot.club.core.actor import Actor
from bot.club.seasons.teams import commitments, line_ups, pool, vacancies
from bot.club.views import season_state
from bot.club.views.season_state import SeasonState
from bot.locales import Text
from bot.model.errors import NotAllowed, UserError
from bot.model.player import Player
from bot.model.seasons.season import Fixture, Vacancy
from bot.store import Store


class Seat(NamedTuple):
    """One team's side of a board."""

    state: SeasonState
    board: Fixture
    team: int
    vacancy: Vacancy | None
    """Set while the pool is asked for it."""

    @property
    def player(self) -> Player | None:
        return next(iter(self.state.playing(self.board, self.team)), None)

    @property
    def has_substitute(self) -> bool:
        return self.player is not None and self.player.id not in self.state.side(self.team)

    @property
    def outcome(self) -> Text:
        """What became of a seat for which the pool is no longer asked."""
        facts = {"n": self.board.board, "team": self.state.name(self.team)}
        if self.player is None:
            return Text("Board {n} of {team} stayed empty.", **facts)
        return Text("{name} plays board {n} for {team}.", name=self.player.name, **facts)


async def _find(store: Store, fixture: int, team: int) -> Seat:
    state, board = await season_state.with_fixture(store, fixture)
    if board.match is None or team not in (board.first, board.second):
        raise UserError("This pairing has changed since. `/fixtures` shows what is open.")
    stored = await store.seasons.vacancies(state.season.id)
    vacancy = next((one for one in stored if (one.fixture, one.entrant) == (fixture, team)), None)
    return Seat(state, board, team, vacancy if (board, team) in vacancies.empty_seats(state) else None)


async def show(actor: Actor, fixture: int, team: int) -> Seat:
    async with actor.read() as store:
        return await _find(store, fixture, team)


async def to_ask(actor: Actor, seat: Seat) -> list[Player]:
    """The substitutes who can take the seat now."""
    if seat.vacancy is None:
        return []
    async with actor.read() as store:
        rated = await vacancies.ratings(store, seat.state)
    return vacancies.suitable(seat.state, seat.board, rated, seat.vacancy.ceiling)


async def take(actor: Actor, season: int, fixture: int, team: int) -> None:
    """The first to get here plays, since the seat is checked and filled in one transaction."""
    async with actor.write() as store:
        await vacancies.review(actor, store, season)
        state, board, _, vacancy = seat = await _find(store, fixture, team)
        if vacancy is None:
            raise UserError(seat.outcome)
        player = pool.own(state, actor.user)
        if player is None:
            raise UserError("Only a substitute can take this board. Whoever has no team can join as one.")
        rating = (await vacancies.ratings(store, state))[player.id]
        if refusal := vacancies.why_not(state, board, player, rating, vacancy.ceiling):
            raise UserError(refusal)
        await line_ups.seat(actor, store, state, board, team, player.id)
        await vacancies.review(actor, store, season)


async def back_out(actor: Actor, fixture: int, team: int) -> None:
    """The substitute is away in that round from now on, so that they aren't asked again."""
    async with actor.write() as store:
        state, board = await season_state.with_fixture(store, fixture)
        if state.entrant_in(board, actor.user) != team or board.match is None:
            raise NotAllowed("This isn't your fixture. `/fixtures` shows yours.")
        if not line_ups.can_change(state, board, actor.time):
            raise UserError("This fixture has a result already. `/fixtures` shows what is open.")
        player = state.playing(board, team)[0].id
        await commitments.require_free(store, state, player, actor.time, board.round)
        record = state.roll.attendance_of(player)
        await store.seasons.save_attendance(replace(record, away=tuple(sorted({*record.away, board.round}))))
        await line_ups.refill(actor, store, state.season.id)
        await vacancies.review(actor, store, state.season.id)
