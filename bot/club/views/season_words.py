"""What a season's divisions, rounds and ties are called, and their results in words."""

from typing import TYPE_CHECKING

from bot.club.words.series import standing
from bot.club.words.wording import describe
from bot.locales import Joined, Layout, Text
from bot.model.points import half_points
from bot.model.result import Kind
from bot.model.seasons.season import Division, Fixture, Tie
from bot.seasons.formats import playoffs

if TYPE_CHECKING:
    from bot.club.views.season_state import SeasonState


def score_of(tie: Tie) -> str:
    """The result as it is printed. An open tie's is empty, to be filled in by hand."""
    result = tie.result
    if result is None or tie.annulled or tie.second is None:
        return "–" if tie.annulled else ""
    if result.kind is Kind.FORFEIT:
        return " : ".join("+" if result.points(side, 1 - side) == 1 else "−" for side in (0, 1))
    return " : ".join(map(half_points, result.scores or (result.points(0, 1), result.points(1, 0))))


class SeasonWords:
    def __init__(self, state: "SeasonState") -> None:
        self._state = state

    def division_name(self, number: int) -> Text | None:
        if number == self._state.playoff_division:
            return playoffs.PlayoffStage.label
        if self._state.season.rules.divisions == 1:
            return None
        return (
            Text("Group {n}", n=number)
            if self._state.season.rules.equal_groups
            else Text("Division {n}", n=number)
        )

    def _own_name(self, round: int, division: int | None) -> Text | None:
        """The name that a round has in one division, or in all of them alike."""
        format = self._state.format_in(round)
        if not format.eliminates and not format.by_challenge:
            return None
        numbers = (
            [self._state.playoff_division]
            if self._state.is_playoff(round)
            else [division]
            if division
            else self._state.divisions
        )
        fields = filter(None, map(self._state.field, numbers))
        names = {format.round_name(Division(self._state.rules_in(round), field), round) for field in fields}
        return names.pop() if len(names) == 1 else None

    def round_name(self, round: int, division: int | None = None) -> Text:
        """Such as “Round 2” or “Final”."""
        return self._own_name(round, division) or Text("Round {round}", round=round)

    def _own_tie_name(self, fixture: Fixture) -> Text | None:
        format = self._state.format_in(fixture.round)
        if not format.eliminates:
            return None
        division = Division(self._state.rules_in(fixture.round), self._state.field(fixture.division))
        return format.tie_name(division, fixture.round, self._state.match_of(fixture).board)

    def tie_name(self, fixture: Fixture) -> Text:
        """Such as “Round 2” or “Match for third place”."""
        return self._own_tie_name(fixture) or self.round_name(fixture.round, fixture.division)

    def tie_title(self, fixture: Fixture) -> Text:
        """Such as “Round 2 of Season 1” or “Losers' final of Season 1”."""
        if name := self._own_tie_name(fixture):
            return Text("{stage} of {season}", stage=name, season=self._state.season.name)
        return self.round_title(fixture.round, fixture.division)

    def round_title(self, round: int, division: int | None = None) -> Text:
        """Such as “Round 2 of Season 1” or “Final of Season 1”."""
        if name := self._own_name(round, division):
            return Text("{stage} of {season}", stage=name, season=self._state.season.name)
        return Text("Round {round} of {season}", round=round, season=self._state.season.name)

    def tie(self, tie: Tie) -> Text:
        if tie.second is None:
            half = tie.result is not None and tie.result.scores == (0.5,)
            name = self._state.name(tie.first)
            return Text("{name}: half-point bye", name=name) if half else Text("{name}: bye", name=name)
        first, second = self._state.name_in(tie, tie.first), self._state.name_in(tie, tie.second)
        if tie.annulled and self._state.awaits_earlier_tie(tie):
            return Text("{first} – {second}: waits for an earlier tie", first=first, second=second)
        if tie.annulled:
            return Text("{first} – {second}: annulled", first=first, second=second)
        if tie.result is None:
            return Layout("{first} – {second}", first=first, second=second)
        return describe([[first], [second]], tie.result)

    def board_name(self, fixture: Fixture) -> Text | None:
        return Text("Board {n}", n=fixture.board) if fixture.match else None

    def series(self, fixture: Fixture) -> Text | None:
        """Where the fixture's series stands, while it goes on."""
        series = self._state.running_series(fixture)
        if series is None:
            return None
        return standing(series, {player.id: player.name for player in self._state.players.values()})

    def fixture(self, fixture: Fixture) -> Text:
        name = Joined(", ", self.tie_name(fixture), self.board_name(fixture))
        return Layout(
            "{round}: {tie}",
            round=name,
            tie=Joined(" · ", self.tie(self._state.tie(fixture)), self.series(fixture)),
        )
