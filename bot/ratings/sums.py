"""A player's whole sum: a system's terms, the lines that lead on to the card's figures, and enough decimals.

Each line is worked out from the printed figures before it, so rounding can carry it away from the
stored rating. Then the sum is made again with one more decimal, until the two agree.
"""

from collections.abc import Collection
from typing import NamedTuple

from bot.locales import Layout, Text
from bot.ratings.equations import Equation, Figure, exact, total
from bot.ratings.replay import rate_step
from bot.ratings.system import Entry, Role, States, System, Term, Terms, shown
from bot.ratings.timeline import Step

MOST_EXTRA_DECIMALS = 5
_CLOSING = (Role.ROUNDING, Role.RATING)


class Sum(NamedTuple):
    entry: Entry
    terms: list[Term]
    closing: list[Text]
    """The lines from the games' changes to the rating and the change that cards show."""

    @property
    def working(self) -> list[Term]:
        """The terms that come before the closing lines, which hold the others."""
        return [term for term in self.terms if term.role not in _CLOSING]


def sums(system: System, step: Step, states: States, players: Collection[int]) -> dict[int, Sum]:
    """What the step does to each of these players. `states` stays as it is.

    All get the same decimals, so that a rating reads the same in its owner's sum and in their opponent's.
    """
    for extra in range(MOST_EXTRA_DECIMALS + 1):
        terms = Terms(set(players), extra)
        found = {
            entry.player: Sum(entry, terms[entry.player], _closing(system, entry, terms))
            for entry in rate_step(system, step, dict(states), terms)
            if terms.wants(entry.player)
        }
        if not terms.too_coarse:
            break
    return found


def _closing(system: System, entry: Entry, terms: Terms) -> list[Text]:
    player = entry.player
    stated = [term for term in terms[player] if term.role is Role.RATING]
    start = next((term.figure for term in terms[player] if term.role is Role.START), None)
    if system.unrated and not entry.before and start is None:
        return [term.text for term in stated]
    places = system.decimals + 2
    before = start or terms.given(entry.before, places)
    lines, change = _whole_change(player, terms, places)
    new = terms.worked(before + change, places)
    unlimited = entry.state.rating - sum(term.change for term in stated)
    terms.require(player, new.result, unlimited, max(2, system.decimals + 1))
    lines.append(Text("Sum: {sum}", sum=new) if stated else Text("New rating: {sum}", sum=new))
    lines += [term.text for term in stated]
    if not system.whole:
        after = (stated[-1].figure if stated else None) or new.result
        terms.require(player, before, entry.before, system.decimals)
        terms.require(player, after, entry.state.rating, system.decimals)
        old, now = (_as_on_cards(rating, system) for rating in (entry.before, entry.state.rating))
        difference = Equation(now - old, _as_on_cards((now - old).value, system), signed=True)
        lines.append(Text("Both ratings rounded: {sum}", sum=difference))
    return lines


def _as_on_cards(rating: float, system: System) -> Figure:
    value = shown(rating, system.decimals)
    return Figure(f"{value:.{system.decimals}f}".replace("-", "−"), value)


def _whole_change(player: int, terms: Terms, places: int) -> tuple[list[Text], Figure]:
    """The lines that add up the player's changes and round them, and the figure that they end in."""
    lines = []
    parts = [
        term.figure or terms.given(term.change, places)
        for term in terms[player]
        if term.role is Role.CHANGE and (term.figure or term.change)
    ]
    change = parts[0] if parts else exact(0)
    if len(parts) > 1:
        added = terms.worked(total(parts), places, signed=True)
        lines.append(Text("All changes: {sum}", sum=added))
        change = added.result
    for term in terms[player]:
        if term.role is Role.ROUNDING and term.figure and term.figure.value != change.value:
            # A half is printed only where it is one, since the rule for halves then decides.
            distance = abs(term.figure.value - change.value)
            if distance > 0.5 or (distance == 0.5 and abs(abs(term.change) - 0.5) > 1e-9):
                terms.too_coarse.add(player)
            values = {"rule": term.text, "exact": change.signed, "whole": term.figure.signed}
            lines.append(Layout("{rule}: {exact} ≈ {whole}", **values))
            change = term.figure
    return lines, change
