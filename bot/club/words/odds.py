"""An expected score in everyday words."""

from bot.locales import Text


def favourite(first: object, second: object, expected: float) -> Text:
    """Who is the favourite, and how clearly. `expected` is the first one's expected score."""
    name = first if expected > 0.5 else second
    # It goes by the whole percent that cards show, so that one figure never has two wordings.
    percent = round(100 * max(expected, 1 - expected))
    if percent < 55:
        return Text("Evenly matched")
    if percent < 65:
        return Text("{name} is the slight favourite", name=name)
    if percent < 80:
        return Text("{name} is the clear favourite", name=name)
    if percent < 90:
        return Text("{name} is the strong favourite", name=name)
    return Text("{name} is the overwhelming favourite", name=name)
