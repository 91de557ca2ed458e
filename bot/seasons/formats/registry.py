"""The season formats by their stored names."""

from bot.model.seasons.rules import SeasonRules
from bot.seasons.formats import (
    double_knockout,
    double_round_robin,
    knockout,
    ladder,
    playoffs,
    round_robin,
    swiss,
)
from bot.seasons.formats.protocol import SeasonFormat

# Seasons are stored with these names, so a name never changes. `/season create` lists them in this order.
FORMATS: dict[str, SeasonFormat] = {
    "round_robin": round_robin.RoundRobin(),
    "double_round_robin": double_round_robin.DoubleRoundRobin(),
    "swiss": swiss.Swiss(),
    "knockout": knockout.Knockout(),
    "double_knockout": double_knockout.DoubleKnockout(),
    "ladder": ladder.ChallengeLadder(),
}

_PLAYOFFS = playoffs.PlayoffStage()

DEFAULT_FORMAT = "round_robin"
TRF_FORMAT = "swiss"
"""The format that a TRF file is taken to have when its next round is paired."""


def format_of(rules: SeasonRules) -> SeasonFormat:
    """Raises ValueError for an unknown name, which comes from damaged data or from a later release."""
    if rules.format == playoffs.NAME:
        return _PLAYOFFS
    if rules.format not in FORMATS:
        raise ValueError(f"unknown season format: {rules.format}")
    return FORMATS[rules.format]
