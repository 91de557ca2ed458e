"""Whether a result is one game of a series or all of it. Every door asks here."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.club.words.series import ending, score_words, standing
from bot.club.words.wording import describe_game
from bot.locales import Joined, Text
from bot.model.game import Game
from bot.model.result import DRAW, LOSS, WIN, Kind, Result, Scoring
from bot.seasons.series import Series, is_whole_score, whole_scores

MOST_OFFERED = 6


class Reading(NamedTuple):
    result: Result
    whole: bool


class Doubt(NamedTuple):
    prompt: Text
    options: list[tuple[Text, Reading]]


def read(
    game: Game,
    series: Series,
    scoring: Scoring,
    names: Mapping[int, str],
    whole: bool | None,
    in_fixture: bool,
) -> Game | Doubt:
    """The game as part of the series so far, or what must be asked. `whole` is an earlier answer."""
    result, count = game.result, series.best_of
    if count == 1 or result.kind is not Kind.PLAYED:
        return game.in_series(count, whole=True)
    possible = is_whole_score(result, count)
    if whole is False or (whole is None and not possible and _is_one_game(result, count, scoring)):
        return game.in_series(count)
    # After a series that ended level, another may be reported whole.
    if series.games and series.result is None and (in_fixture or not whole):
        return _which_game(game, series, scoring, names, another=possible and not in_fixture)
    if not possible:
        return _impossible(game, count, scoring, names)
    if scoring is Scoring.GOALS and whole is None:
        prompt = Text(
            "This is a best of {count}. Is {score} the whole series in games, or one game in goals?",
            count=count,
            score=_score(result),
        )
        options = [(Text("The whole series"), Reading(result, True)), *_as_one_game(result, scoring)]
        return Doubt(prompt, options)
    return game.in_series(count, whole=True)


def _is_one_game(result: Result, best_of: int, scoring: Scoring) -> bool:
    """Whether a score that no series ends with is plainly that of one game."""
    if result.scores is None or sum(result.scores) == 1 or scoring is Scoring.GOALS:
        return True
    return scoring is not Scoring.CHESS and (max(result.scores) > best_of + 2 or min(result.scores) < 0)


def _score(result: Result) -> Text:
    return score_words(*sorted(result.scores or (), reverse=True))


def _as_one_game(result: Result, scoring: Scoring) -> list[tuple[Text, Reading]]:
    if scoring is Scoring.GOALS:
        return [(Text("One game, {score} in goals", score=_score(result)), Reading(result, False))]
    if scoring is Scoring.PLAIN:
        return [(Text("One game, {score} in points", score=_score(result)), Reading(result, False))]
    return []


def _impossible(game: Game, count: int, scoring: Scoring, names: Mapping[int, str]) -> Doubt:
    result = game.result

    def distance(other: Result) -> float:
        return sum(abs(one - two) for one, two in zip(result.scores or (), other.scores or (), strict=False))

    halves = scoring is Scoring.CHESS or any(score % 1 for score in result.scores or ())
    fitting = (one for one in whole_scores(count, halves) if result.places in (one.places, DRAW.places))
    nearest = sorted(fitting, key=distance)[:MOST_OFFERED]
    sides = [Joined(" & ", *(names[player] for player in side)) for side in game.sides]
    options = [(ending(one, sides), Reading(one, True)) for one in nearest]
    prompt = Text(
        "A best of {count} can't end {score}. How did it end? You can also report each game by itself.",
        count=count,
        score=_score(result),
    )
    return Doubt(prompt, [*options, *_as_one_game(result, scoring)])


def _which_game(
    game: Game, series: Series, scoring: Scoring, names: Mapping[int, str], another: bool
) -> Doubt:
    """A whole score would count the games again that are reported already."""
    outcomes = (WIN, LOSS, DRAW) if scoring is Scoring.CHESS else (WIN, LOSS)
    options = [
        *_as_one_game(game.result, scoring),
        *((describe_game(game._replace(result=one), names), Reading(one, False)) for one in outcomes),
        *([(Text("Another whole series"), Reading(game.result, True))] if another else []),
    ]
    prompt = Joined(
        " ",
        Text("This series is being reported game by game: {standing}.", standing=standing(series, names)),
        Text("How did game {n} end?", n=int(sum(series.points)) + 1),
    )
    return Doubt(prompt, options)
