"""A series in words."""

from collections.abc import Mapping, Sequence

from bot.locales import Joined, Layout, Plural, Text
from bot.model.points import half_points
from bot.model.result import Kind, Result
from bot.seasons.series import Series


def score_words(first: float, second: float) -> Text:
    return Layout("{first}–{second}", first=half_points(first), second=half_points(second))


def ending(result: Result, sides: Sequence[object]) -> Text:
    """Such as “2–1 for Anna”. The score comes first, since a button cuts long names off."""
    score = score_words(*sorted(result.scores or (), reverse=True))
    if result.places == (1, 1):
        return score
    return Text("{score} for {name}", score=score, name=sides[result.places.index(1)])


def standing(series: Series, names: Mapping[int, str]) -> Text:
    """Such as “Anna leads 1–0, best of 3”. The series has a game."""
    result, count = series.result, series.best_of
    ahead = int(series.points[1] > series.points[0])
    if result is not None:
        ahead = int((result.shootout or result.places)[1] == 1)
    side = series.games[0].sides[ahead]
    name = Joined(" & ", *(names.get(player, "?") for player in side))
    score = score_words(series.points[ahead], series.points[1 - ahead])
    if result is not None and result.kind is Kind.FORFEIT:
        return Text("The forfeit ends the series, best of {count}", count=count)
    if result is not None and (result.shootout or result.places) != (1, 1):
        return Plural(
            "{name} wins the series {score}, best of {count}",
            "{name} win the series {score}, best of {count}",
            len(side),
            name=name,
            score=score,
            count=count,
        )
    if series.is_over:
        return Text("The series is drawn {score}, best of {count}", score=score, count=count)
    if result is not None:
        return Text("Level at {score}, best of {count}, so the next win decides", score=score, count=count)
    if series.points[0] == series.points[1]:
        return Text("Level at {score}, best of {count}", score=score, count=count)
    return Plural(
        "{name} leads {score}, best of {count}",
        "{name} lead {score}, best of {count}",
        len(side),
        name=name,
        score=score,
        count=count,
    )
