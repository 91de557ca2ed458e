"""How games are divided between singles and doubles, in words."""

from collections import Counter

from bot.locales import Plural, Text
from bot.model.lists import Lists


def filing_rule(lists: Lists) -> Text:
    return Text(
        "Singles count in {singles}, and doubles in {doubles}. Two against one counts as doubles.",
        singles=lists.singles.name,
        doubles=lists.doubles.name,
    )


def destination(lists: Lists, counts: Counter[int], otherwise: str) -> object:
    """The name of the list that the games go to, or both names. `counts` has how many go to each league."""
    names = [league.name for league in lists.all if league.id in counts]
    if len(names) == 2:
        return Text("{singles} and {doubles}", singles=names[0], doubles=names[1])
    return names[0] if names else otherwise


def split_lines(lists: Lists, counts: Counter[int]) -> list[Text]:
    """How many games go to each list. Where all go to one, the card's title says so."""
    return [
        Plural("{league}: {n} game", "{league}: {n} games", counts[league.id], league=league.name)
        for league in lists.all
        if len(counts) > 1
    ]
