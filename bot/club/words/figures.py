"""Ratings as cards show them. A shown change is always the difference of the shown ratings."""

from bot.locales import Digits, Layout, Strong, Text
from bot.model.rules import Rules
from bot.ratings.registry import kind_of
from bot.ratings.system import shown
from bot.ratings.systems.skill import Skill


def _unrated(rules: Rules, *ratings: float | None) -> bool:
    return kind_of(rules.system).unrated and 0 in ratings


def rating(value: float, rules: Rules, uncertain: bool = False) -> Digits:
    decimals = kind_of(rules.system).decimals
    if _unrated(rules, value):
        return Digits("–")
    return Digits(f"{shown(value, decimals):.{decimals}f}".replace("-", "−") + ("?" if uncertain else ""))


def change(before: float, after: float, rules: Rules, up: str = "+", down: str = "−") -> Digits:
    decimals = kind_of(rules.system).decimals
    if _unrated(rules, before, after):
        return rating(after, rules)
    difference = shown(after, decimals) - shown(before, decimals)
    return Digits(f"{up if difference > 0 else down if difference else '±'}{abs(difference):.{decimals}f}")


def signed(difference: float, rules: Rules) -> Digits:
    """A sum of shown changes."""
    sign = "+" if difference > 0 else "−" if difference else "±"
    return Digits(f"{sign}{abs(difference):.{kind_of(rules.system).decimals}f}")


def movement(before: float, after: float, rules: Rules) -> Digits | None:
    arrow = change(before, after, rules, "▲", "▼")
    return None if arrow.startswith("±") or _unrated(rules, before, after) else arrow


def scale(rules: Rules) -> Text | None:
    """What a rating means, where it isn't on the familiar scale of Elo."""
    if issubclass(kind_of(rules.system), Skill):
        return Text("A rating here is a cautious estimate of skill. It starts at 0 and can fall below.")
    return None


def shift(name: str, before: float | None, after: float | None, rules: Rules, bold: bool = False) -> Text:
    """A player's change as one line, such as “Anna 1500 → 1520 (+20)”."""
    if _unrated(rules, before, after):
        before, after = before or None, after or None
    if before is None and after is None:
        return Text("{name} has no rating yet", name=name)
    if after is None:
        return Text("{name} {rating} → no rating", name=name, rating=rating(before or 0, rules))
    if before is None:
        return Text("{name} new at {rating}", name=name, rating=rating(after, rules))
    difference = change(before, after, rules)
    return Layout(
        "{name} {before} → {after} ({change})",
        name=name,
        before=rating(before, rules),
        after=rating(after, rules),
        change=Strong(difference) if bold else difference,
    )
