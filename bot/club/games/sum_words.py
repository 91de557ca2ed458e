"""What is said around the sums of an explanation, on its card and on the website."""

from bot.club.games.explain import Explanation
from bot.club.words import figures
from bot.locales import Plural, Text
from bot.ratings.sums import Sum


def restart(found: Explanation, one: Sum) -> list[Text]:
    """What a reset did to the rating that the sum starts from."""
    if one.entry.player not in found.restarts:
        return []
    reset, entry = found.restarts[one.entry.player]
    old, new = (
        figures.rating(value, found.located.step.rules) for value in (entry.before, entry.state.rating)
    )
    line = Text("When “{name}” ended: {before} → {after}", name=reset.name, before=old, after=new)
    return [line] if old != new else []


def notes(found: Explanation) -> list[Text | None]:
    located, game = found.located, found.view.game
    together = Plural(
        "The period has {n} game.",
        "The period has {n} games, rated together. Each sum has that player's own.",
        len(located.step.games),
    )
    return [
        None if located.alone else together,
        Text("The period is still open, so this is pending.") if located.open else None,
        None if game.rated else Text("If it counts:"),
    ]


def rounding(whole: bool) -> Text:
    if whole:
        return Text("Each result is rounded to the decimals shown.")
    return Text(
        "Each result is rounded to the decimals shown. Ratings are stored unrounded, "
        "and the bold change is the difference of the rounded ratings."
    )
