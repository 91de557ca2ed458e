"""A knockout that begins after a season's groups. Its entrants' `first_round` says when."""

from dataclasses import replace

from bot.locales import Text
from bot.model.seasons.rules import SeasonRules
from bot.model.seasons.season import Division, Tie
from bot.seasons.brackets.plan import Plan
from bot.seasons.formats.knockout import Knockout

NAME = "playoffs"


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


class PlayoffStage(Knockout):
    label = Text("Playoffs")
    late_entry_refusal = Text("The playoffs have begun, so nobody can enter any more.")

    def plan(self, division: Division) -> Plan:
        return super().plan(division).later(_before(division))

    def round_name(self, division: Division, round: int) -> Text | None:
        return super().round_name(division, round) or Text("Playoff round {n}", n=round - _before(division))
