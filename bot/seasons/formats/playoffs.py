"""A knockout that begins after a season's groups.

Its entrants' `first_round` says when. This turns the season's rounds into the knockout's and back, so that the
knockout sees an ordinary division.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from bot.locales import Text
from bot.model.season import Division, Tie
from bot.model.season_rules import SeasonRules, TieBreak
from bot.seasons.formats.knockout import Knockout
from bot.seasons.formats.protocol import Diagram, Route, SeasonFormat

if TYPE_CHECKING:
    from bot.seasons.simulation import Forecast, Simulation

NAME = "playoffs"
_KNOCKOUT = Knockout()


def rules_of(season: SeasonRules) -> SeasonRules:
    """The rules of a season's playoffs."""
    return replace(season, format=NAME, rounds=None, tie_breaks=())


def _before(division: Division) -> int:
    """How many rounds were played before the playoffs."""
    return division.entrants[0].first_round - 1 if division.entrants else 0


def _moved(tie: Tie, rounds: int) -> Tie:
    return tie._replace(round=tie.round + rounds, boards=tuple(_moved(one, rounds) for one in tie.boards))


def on_its_own(division: Division) -> Division:
    """Playoffs as a knockout whose rounds count from 1. Any other division stays as it is."""
    if division.rules.format != NAME:
        return division
    return division._replace(
        rules=replace(division.rules, format="knockout"),
        entrants=tuple(replace(one, first_round=1) for one in division.entrants),
        ties=tuple(_moved(tie, -_before(division)) for tie in division.ties),
    )


class PlayoffStage(SeasonFormat):
    label = Text("Playoffs")
    trf_type = Knockout.trf_type
    late_entry_refusal = Text(
        "The rounds before the playoffs are all published, so nobody can enter any more."
    )
    has_routes = True
    eliminates = True
    diagram = Diagram.BRACKET

    def round_count(self, division: Division) -> int:
        return _before(division) + _KNOCKOUT.round_count(on_its_own(division))

    def pair(self, division: Division, round: int, relaxed: bool) -> list[Tie]:
        before = _before(division)
        return [_moved(tie, before) for tie in _KNOCKOUT.pair(on_its_own(division), round - before, relaxed)]

    def ready(self, division: Division) -> list[Tie]:
        return [_moved(tie, _before(division)) for tie in _KNOCKOUT.ready(on_its_own(division))]

    def check_swap(
        self, division: Division, before: Sequence[Tie], after: Sequence[Tie], two: set[int]
    ) -> None:
        old, new = ([_moved(tie, -_before(division)) for tie in ties] for ties in (before, after))
        _KNOCKOUT.check_swap(on_its_own(division), old, new, two)

    def is_decided(self, rules: SeasonRules, tie: Tie) -> bool:
        return _KNOCKOUT.is_decided(rules, tie)

    def winner(self, division: Division, tie: Tie) -> int | None:
        return _KNOCKOUT.winner(on_its_own(division), _moved(tie, -_before(division)))

    def routes(self, division: Division, tie: Tie) -> list[Route]:
        before = _before(division)
        routes = _KNOCKOUT.routes(on_its_own(division), _moved(tie, -before))
        return [route._replace(round=route.round + before) for route in routes]

    def ranking_scores(self, division: Division, points: Mapping[int, float]) -> Mapping[int, float]:
        return _KNOCKOUT.ranking_scores(on_its_own(division), points)

    def round_name(self, division: Division, round: int) -> Text | None:
        own = round - _before(division)
        return _KNOCKOUT.round_name(on_its_own(division), own) or Text("Playoff round {n}", n=own)

    def tie_name(self, division: Division, round: int, board: int) -> Text | None:
        name = _KNOCKOUT.tie_name(on_its_own(division), round - _before(division), board)
        return name or self.round_name(division, round)

    def stages(self, division: Division) -> dict[int, Text]:
        return _KNOCKOUT.stages(on_its_own(division))

    def default_tie_breaks(self, goals: bool) -> tuple[TieBreak, ...]:
        return ()

    def annuls_on_withdrawal(self, rules: SeasonRules) -> bool:
        return _KNOCKOUT.annuls_on_withdrawal(rules)

    def rule_lines(self, rules: SeasonRules) -> list[object]:
        return _KNOCKOUT.rule_lines(rules)

    def forecast(self, simulation: "Simulation") -> "Forecast":
        """The simulation must be one of the division `on_its_own`."""
        return _KNOCKOUT.forecast(simulation)
