"""A federation reads the rating 0 as “has no rating”. Any other system would take it literally."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.model.game import Adjustment, Game
from bot.model.rules import Rules
from bot.ratings.registry import kind_of


def loses_unrated(old: str, new: str) -> bool:
    """Whether a switch between these systems changes what 0 means."""
    return kind_of(old).unrated and not kind_of(new).unrated


def start_in(system: str, rules: Rules) -> float | None:
    """The start rating of `rules`, as another system should take it."""
    return rules.start or None if loses_unrated(rules.system, system) else rules.start


def as_newcomers(adjustments: Sequence[Adjustment], games: Iterable[Game]) -> list[Adjustment]:
    """The adjustments without a 0 that opens a player's record.

    To a federation that player is a newcomer either way, so its ratings stay the same.
    """
    if not any(made.rating == 0 for made in adjustments):
        return list(adjustments)
    entries = [(made.position, made.id, made.player) for made in adjustments]
    entries += [(game.position, 0, player) for game in games if game.rated for player in game.players]
    first = {player: (at, number) for at, number, player in sorted(entries, reverse=True)}
    return [
        replace(made, rating=None)
        if made.rating == 0 and first[made.player] == (made.position, made.id)
        else made
        for made in adjustments
    ]
