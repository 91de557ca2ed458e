"""A comparison's answer, in one sentence that says what to do."""

from bot.locales import Text
from bot.ratings.compare.values import Row

WORTH_A_SWITCH = 0.005
"""The smallest gain for which everybody's rating is worth changing."""
_CLEAR, _LARGE = 0.02, 0.1
_ENOUGH_GAMES = 200
"""With fewer games than this, finding no lead doesn't show that there is none."""


def gain(row: Row, own: Row) -> float:
    """The share of the current rules' forecast error that the row avoids."""
    return 1 - row.log_loss / own.log_loss


def verdict(own: Row, best: Row | None, closest: Row | None, games: int) -> Text:
    """`best` is the row to switch to, and `closest` is the best other row that the league can switch to."""
    if best is not None:
        share = gain(best, own)
        much = (
            Text("much better")
            if share >= _LARGE
            else Text("clearly better")
            if share >= _CLEAR
            else Text("a little better")
        )
        return Text(
            "Switch to {name}: it forecasts your games {better} than the current rules, with {percent}% less error.",
            name=best.label,
            better=much,
            percent=max(1, round(100 * share)),
        )
    if games < _ENOUGH_GAMES or (closest is not None and gain(closest, own) >= WORTH_A_SWITCH):
        return Text(
            "Keep the current rules for now: {games} games are too few to tell whether another system is better.",
            games=games,
        )
    return Text(
        "Keep the current rules: no system that you can switch to forecasts your games clearly better."
    )
