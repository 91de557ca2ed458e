"""The challenge ladder, or Pyramide. `seasons/ladder.py` works out its places."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from bot.locales import Joined, Plural, Text
from bot.model.errors import UserError
from bot.model.seasons.rules import SeasonRules, TieBreak
from bot.model.seasons.season import Division, Tie
from bot.model.setting import Changes, settings_of
from bot.seasons import ladder
from bot.seasons.formats.protocol import OpenTies, SeasonFormat
from bot.seasons.scoring import outcomes

if TYPE_CHECKING:
    from bot.seasons.simulation import Forecast, Simulation

_UNFIT = (
    *("rounds", "divisions", "equal_groups", "promote", "points", "tie_breaks", "boards"),
    *("annul_on_withdrawal", "seed_wins_draws", "automatic", "no_shows"),
)


class ChallengeLadder(SeasonFormat):
    """It has no rounds. Each challenge is a tie, whose `round` is the challenge's number."""

    label = Text("Challenge ladder")
    trf_type = "Individual: Challenge Ladder"
    open_ties = OpenTies.IGNORED
    by_challenge = True
    always_open = True
    has_chances = False
    deadline_rule = Text(
        "Whoever declines a challenge, or hasn't accepted it by the deadline, forfeits. "
        "If it was accepted and nobody reports or claims it, the places stay."
    )
    leaving_rule = Text("Everybody below moves up a place. Whoever comes back starts at the bottom.")

    def round_count(self, division: Division) -> int:
        return 0

    def pair(self, division: Division, round: int, relaxed: bool) -> list[Tie]:
        return []

    def forecast(self, simulation: "Simulation") -> "Forecast":
        raise UserError("A ladder has no chances, since nobody knows who will challenge whom.")

    def default_tie_breaks(self, goals: bool) -> tuple[TieBreak, ...]:
        return ()

    def completed(self, rules: SeasonRules, wanted: Changes[SeasonRules]) -> SeasonRules:
        for name in _UNFIT:
            setting = settings_of(SeasonRules)[name]
            if name in wanted and not setting.is_default(rules):
                raise UserError(
                    "A ladder is one list of places, without rounds or points. Leave out `{option}`.",
                    option=setting.option or name,
                )
        return replace(
            rules,
            reach=rules.reach or ladder.USUAL_REACH,
            settle=rules.settle or "settle" not in wanted,
            no_shows=0,
        )

    def ranking_scores(self, division: Division, points: Mapping[int, float]) -> Mapping[int, float]:
        order = ladder.replay(division).order
        return dict.fromkeys(points, 0) | {one: len(order) - index for index, one in enumerate(order)}

    def round_name(self, division: Division, round: int) -> Text:
        return Text("Challenge {number}", number=round)

    def stages(self, division: Division) -> dict[int, Text]:
        counts = Counter((side.entrant, side.score) for side in outcomes(division.ties))

        def record(entrant: int) -> Text:
            wins, draws, losses = (counts[entrant, score] for score in (1, 0.5, 0))
            parts = [
                Plural("{n} win", "{n} wins", wins) if wins else None,
                Plural("{n} draw", "{n} draws", draws) if draws else None,
                Plural("{n} loss", "{n} losses", losses) if losses else None,
            ]
            return Joined(", ", *parts) if any(parts) else Text("No result yet")

        return {one.id: record(one.id) for one in division.entrants}

    def annuls_on_withdrawal(self, rules: SeasonRules) -> bool:
        return True

    def rule_lines(self, rules: SeasonRules) -> list[object]:
        days = rules.round_days
        return [
            Plural(
                "Challenge whoever is {n} place above you. Win, and you take their place.",
                "Challenge anyone up to {n} places above you. Win, and you take their place.",
                rules.reach or ladder.USUAL_REACH,
            ),
            Plural(
                "You have one challenge at a time, and {n} day to play it. A rematch waits as long.",
                "You have one challenge at a time, and {n} days to play it. A rematch waits as long.",
                days,
            ),
            Text(
                "After {idle} days without a game you are warned, and after {all} you sink a place.",
                idle=ladder.IDLE_PERIODS * days,
                all=(ladder.IDLE_PERIODS + 1) * days,
            ),
            Text("Newcomers can join at any time, at the bottom."),
        ]
