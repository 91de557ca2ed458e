"""The lines of a calculation that several systems share."""

from bot.locales import Plural, Text
from bot.model.rules import Rules
from bot.ratings.system import State


def gap(own: float, other: float, decimals: int = 2, team: bool = False) -> Text:
    figures = {
        "own": f"{own:.{decimals}f}",
        "other": f"{other:.{decimals}f}",
        "gap": f"{own - other:+.{decimals}f}",
    }
    if team:
        return Text("Team mean {own} against {other}: gap {gap}", **figures)
    return Text("{own} against {other}: gap {gap}", **figures)


def advantage(bonus: float) -> Text:
    return Text("First move or home ground: {bonus}", bonus=f"{bonus:+g}")


def capped_gap(counted: float) -> Text:
    return Text("400 rule: the gap counts as {gap}", gap=f"{counted:+g}")


def expected(score: float, games: int = 1, decimals: int = 4) -> Text:
    figure = f"{score:.{decimals}f}"
    return Plural("Expected score {score}", "Expected score {score} from {n} games", games, score=figure)


def change(formula: str, points: float) -> Text:
    return Text("Change {formula} = {change}", formula=formula, change=f"{points:+.2f}")


def floor(lift: float) -> Text:
    return Text("The floor gives back {points}", points=f"{lift:+.2f}")


def k_chosen(state: State, rules: Rules) -> Text | None:
    """The line for a K that was set by hand, or None where the system's own rule decides."""
    if state.k:
        return Text("K {k}: set for this player", k=f"{state.k:g}")
    return Text("K {k}: fixed for this league", k=f"{rules.k:g}") if rules.k else None


def k_at_top(k: float) -> Text:
    return Text("K {k}: has reached 2400", k=f"{k:g}")


def k_by_games(k: float, games: int) -> Text:
    if games < 30:
        return Text("K {k}: fewer than 30 games ({games} so far)", k=f"{k:g}", games=games)
    return Text("K {k}: 30 games or more", k=f"{k:g}")


def k_capped(k: float, games: int) -> Text:
    return Text("700 rule: {games} games make K {k}", games=games, k=f"{k:g}")
