"""Who can play in a season: absences, no-shows and the pool."""

from functools import cached_property
from typing import TYPE_CHECKING

from bot.model.player import Player
from bot.model.seasons.season import Attendance, Fixture

if TYPE_CHECKING:
    from bot.club.views.season_state import SeasonState


class Roll:
    def __init__(self, state: "SeasonState") -> None:
        self._state = state

    @cached_property
    def _attendance(self) -> dict[int, Attendance]:
        # After a merge a player may have two records, and one with an offer counts.
        records = sorted(self._state.attendance, key=lambda one: one.offer is not None)
        return {self._state.players[one.player].id: one for one in records}

    def attendance_of(self, player: int) -> Attendance:
        """The record of the player who has this id today. To change it, save a changed copy."""
        return self._attendance.get(player) or Attendance(self._state.season.id, player)

    def is_absent(self, player: int, round: int) -> bool:
        """Whether a player is away in that round, or must first say that they are back."""
        return round in self.attendance_of(player).away or player in self.paused

    @cached_property
    def no_shows(self) -> dict[int, list[tuple[Fixture, int]]]:
        """The forfeits that were each player's own fault, with the entrant that they should have played for."""
        found: dict[int, list[tuple[Fixture, int]]] = {}
        for fixture in self._state.fixtures if self._state.season.rules.no_shows else ():
            for entrant in fixture.conduct.at_fault:
                if fixture.ruling is not None and self._state.tie(fixture).result == fixture.ruling:
                    for player in self._state.playing(fixture, entrant):
                        found.setdefault(player.id, []).append((fixture, entrant))
        return found

    @cached_property
    def paused(self) -> frozenset[int]:
        """The players who must say that they are back. Whoever isn't on Discord couldn't, and plays on."""
        return frozenset(
            player
            for player, missed in self.no_shows.items()
            if len(missed) >= self._state.season.rules.no_shows
            and self._state.players[player].user is not None
            if any(entrant not in fixture.conduct.back for fixture, entrant in missed)
        )

    @cached_property
    def pool(self) -> list[Player]:
        """Those who came without a team and have none yet, in the order of joining."""
        squads = {
            p for one in self._state.entrants.values() if not one.withdrawn for p in self._state.side(one.id)
        }
        offers = (one for one in self._state.attendance if one.offer is not None)
        found = {self._state.players[one.player].id: self._state.players[one.player] for one in offers}
        return [player for player in found.values() if player.id not in squads]
