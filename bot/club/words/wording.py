"""Describes a game in words. The winner is always named, so that no score can be misread."""

from collections.abc import Callable, Mapping, Sequence

from bot.club.words.applied_rules import advantage_points
from bot.locales import Digits, Joined, Layout, Text
from bot.model.game import Game
from bot.model.league import League
from bot.model.points import half_points
from bot.model.result import Kind, Result, Scoring
from bot.ratings.classes import is_chess
from bot.ratings.registry import system_for


def _pair(scores: Sequence[float]) -> Digits:
    return Digits("–".join(map(half_points, scores)))


def describe(sides: Sequence[Sequence[object]], result: Result, sets: Sequence[Sequence[int]] = ()) -> Text:
    """The points of the `sets`, in the order of the sides, take the place of the score."""
    order = sorted(range(len(sides)), key=lambda side: result.places[side])
    teams, result = [Joined(" & ", *sides[side]) for side in order], result.reordered(order)
    if result.kind is Kind.BYE:
        return Text("{player} had a bye", player=teams[0])
    if len(teams) > 2:
        scores = [f" ({half_points(score)})" for score in result.scores or ()] or [""] * len(teams)
        places = zip(result.places, teams, scores, strict=True)
        return Joined(
            " · ", *(Layout("#{n} {team}{score}", n=n, team=t, score=Digits(s)) for n, t, s in places)
        )
    first, second = teams
    if result.kind is Kind.FORFEIT:
        if result.places[0] == result.places[1]:
            return Text("{first} and {second} both forfeited", first=first, second=second)
        return Text("Forfeit win for {winner} against {loser}", winner=first, loser=second)
    if result.places[0] == result.places[1]:
        words = Text("{first} and {second} drew", first=first, second=second)
    elif len(sides[order[0]]) > 1:
        words = Text("{winners} beat {losers}", winners=first, losers=second)
    else:
        words = Text("{winner} beat {loser}", winner=first, loser=second)
    pairs: list[Sequence[float]] = [[points[side] for side in order] for points in sets] or (
        [result.scores] if result.scores else []
    )
    words = Joined(" ", words, *map(_pair, pairs))
    if result.shootout:
        winner = teams[result.shootout.index(1)]
        return Text("{game}; {winner} won the shoot-out", game=words, winner=winner)
    return words


def describe_game(game: Game, names: Mapping[int, str]) -> Text:
    return describe([[names.get(player, "?") for player in side] for side in game.sides], game.result)


def first_move(game: Game, names: Mapping[int, str], league: League) -> Text | None:
    """Who had the first move or the home ground, in the words of the league's game."""
    if not game.first_moves:
        return None
    name = names[game.sides[0][0]]
    if is_chess(league):
        return Text("{name} had White", name=name)
    if league.policy.home_and_away:
        return Text("{name} was at home", name=name)
    if league.policy.scoring is not Scoring.PLAIN and not advantage_points(system_for(league.rules)):
        # In table tennis or foosball, "Anna - Ben" says only who played.
        return None
    return Text("{name} went first or was at home", name=name)


def first_few(
    items: Sequence[object], most: int = 8, shown: Callable[[object], object] = lambda item: item
) -> Text:
    """The first items, and how many more there are."""
    more = Text("and {count} more", count=len(items) - most) if len(items) > most else None
    return Joined(" ", Joined(" · ", *map(shown, items[:most])), more)
