"""What a league keeps of its own rules when it switches to a row of the comparison."""

from collections.abc import Sequence
from dataclasses import replace

from bot.model.game import Adjustment
from bot.model.rules import DatedRules, Rulebook, Rules, rules_at
from bot.ratings.compare.scales import same_scale
from bot.ratings.registry import SYSTEMS
from bot.ratings.unrated import start_in


def defaults_for(name: str, current: Rulebook, adjustments: Sequence[Adjustment]) -> Rules:
    """A system at its defaults, but with the league's start rating, by which its other ratings were set."""
    kind, own = SYSTEMS[name], current[0].rules
    # A federation's scale has fixed marks, such as a floor, so it keeps its start unless ratings were set.
    fits = not kind.unrated or own.system == name or any(made.rating for made in adjustments)
    return Rules(
        name, kind.periods[0], start=start_in(name, own) if fits and "start" in kind.options else None
    )


def adopted(rulebook: Rulebook, current: Rulebook) -> Rulebook:
    """The rulebook with the league's daily cap and decay, from the dates on which they were set.

    Both are there to steer the players, and a comparison says nothing about them.
    """
    merged: list[DatedRules] = []
    moments = {dated.since: dated.made_at for dated in (*rulebook, *current)}
    for since, made_at in sorted(moments.items()):
        own, rules = rules_at(current, since), rules_at(rulebook, since)
        rules = replace(rules, pair_cap=own.pair_cap)
        if same_scale(SYSTEMS[own.system], SYSTEMS[rules.system]):
            rules = replace(rules, decay=own.decay, decay_days=own.decay_days)
        if not merged or rules != merged[-1].rules:
            merged.append(DatedRules(since, rules, made_at))
    return tuple(merged)
