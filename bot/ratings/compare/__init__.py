"""Which rules would have forecast a league's games best. docs/developers/forecasts.md has the method."""

from collections.abc import Mapping, Sequence

from bot.model.game import Adjustment, Event, Game, Reset
from bot.model.league import Policy
from bot.model.rules import Rulebook
from bot.ratings.compare.values import Bin, Comparison, Row

__all__ = ["Bin", "Comparison", "Row", "compare"]


def compare(
    games: Sequence[Game],
    adjustments: Sequence[Adjustment] = (),
    birth_years: Mapping[int, int] = {},
    current: Rulebook | None = None,
    events: Mapping[int, Event] = {},
    resets: Sequence[Reset] = (),
    policy: Policy | None = None,
) -> Comparison:
    """Score every system on the second half of the rated games.

    Without `current`, the current rules are `elo`. Without `policy`, the games are those of a file.
    """
    from bot.ratings.compare.contest import Contest  # Loads numpy.

    return Contest(games, adjustments, birth_years, events, resets, current, policy).judge()
