"""A player's figures in words, for their card and for the website."""

from itertools import takewhile
from typing import NamedTuple

from bot.club.views.past_rankings import Title
from bot.club.views.profiles import Profile
from bot.club.words import figures, rankings
from bot.locales import Joined, Markup, Plural, Strong, Text
from bot.ratings import career, classes
from bot.ratings.career import Score
from bot.ratings.decay import is_decay
from bot.ratings.registry import kind_of, system_for
from bot.ratings.resets import played

LETTERS = {career.WIN: Text("W"), career.DRAW: Text("D"), career.LOSS: Text("L")}


def _score(score: Score) -> Markup:
    return Markup("/".join(map(str, score)))


class Headline(NamedTuple):
    rating: object
    pending: Text | None
    rank: Text


def headline(found: Profile) -> Headline:
    rules, state = found.league.rules, found.state
    system = system_for(rules)
    unrated = system.unrated and not state.rating
    pending = None
    if found.pending is not None and (found.pending or not system.unrated):
        pending = (
            Text("(first rating {rating} pending)", rating=figures.rating(found.pending, rules))
            if unrated
            else Text("({change} pending)", change=figures.change(state.rating, found.pending, rules))
        )
    least = found.league.least_games()
    rank = Text("not on the leaderboard")
    if found.rank:
        rank = Text("rank {rank} of {size}", rank=found.rank, size=found.size)
    elif played(state) < least and not (found.player.suspended or found.player.retired):
        rank = Joined(", ", Text("unranked"), rankings.placement(state, least))
    figure = (
        Text("No rating yet") if unrated else figures.rating(state.rating, rules, system.uncertain(state))
    )
    return Headline(figure, pending, rank)


def standing(found: Profile) -> list[object]:
    """What there is to say about the rating, beyond the headline."""
    rules, state = found.league.rules, found.state
    system = system_for(rules)
    unrated = system.unrated and not state.rating
    lines: list[object] = []
    if system.uncertain(state) and not unrated:
        lines.append(Text("? means provisional: few or old games"))
    began = reset.position if (reset := found.league.last_reset()) else 0
    idle = list(takewhile(lambda e: e.position > began and is_decay(e.position), reversed(found.history)))
    if idle:
        lines.append(
            Text(
                "Decay since the last game: {change}",
                change=figures.change(idle[-1].before, state.rating, rules),
            )
        )
    if found.percentile:
        lines.append(Text("Above {percent}% of this league", percent=found.percentile))
    if classes.apply_to(found.league) and state.rating:
        above = classes.next_class(state.rating)
        to_go = (
            Plural("{n} point to {name}", "{n} points to {name}", above[1], name=above[0]) if above else None
        )
        lines.append(Joined(" · ", classes.class_of(state.rating), to_go))
    return lines


def _by_side(found: Profile) -> list[Text]:
    """The scores by colour in chess, and at home and away where a league knows a home side."""
    league, (first, second) = found.league, career.by_colour(found.games, found.player.id)
    if not sum(first) and not sum(second):
        return []
    if classes.is_chess(league):
        return [
            Text("With White: {score}", score=_score(first)),
            Text("With Black: {score}", score=_score(second)),
        ]
    if league.policy.home_and_away or league.rules.advantage:
        return [Text("At home: {score}", score=_score(first)), Text("Away: {score}", score=_score(second))]
    return []


def record(found: Profile) -> list[object]:
    rules, results = found.league.rules, career.outcomes(found.games, found.player.id)
    reset = found.league.last_reset()
    if not results and reset:
        return [Text("No rated games since “{name}” ended.", name=reset.name)]
    if not results:
        return [Text("No rated games in {league} yet.", league=found.league.name)]
    rated = found.peak or not kind_of(rules.system).unrated
    latest, length = career.streak(results)
    streak = {
        career.WIN: Text("{count} wins in a row", count=length),
        career.DRAW: Text("{count} draws in a row", count=length),
        career.LOSS: Text("{count} losses in a row", count=length),
    }
    lines: list[object] = [
        Strong(Text("Since “{name}” ended", name=reset.name)) if reset else None,
        Text("Peak: {rating}", rating=figures.rating(found.peak, rules)) if rated else None,
        Text("Won/drawn/lost: {score}", score=_score(career.score(results))),
        Joined(
            " · ",
            Text("Form, newest last: {results}", results=Joined(" ", *(LETTERS[r] for r in results[-5:]))),
            streak[latest] if length > 1 else None,
        ),
        Text("Most wins in a row: {count}", count=career.most_wins_in_a_row(results)),
        *_by_side(found),
    ]
    if found.best_win:
        name, rating, day = found.best_win
        lines.append(
            Text(
                "Best win: {name} ({rating}), {day}", name=name, rating=figures.rating(rating, rules), day=day
            )
        )
    if found.performance:
        rating, games = found.performance
        lines.append(
            Plural(
                "Performance: {rating} (what {n} game was worth)",
                "Performance: {rating} (what the last {n} games were worth)",
                games,
                rating=figures.rating(rating, rules),
            )
        )
    return lines


def title(won: Title) -> Text:
    place = Text("Place {place} in {name}", place=won.place, name=won.ranking)
    return Joined(
        " ", rankings.MEDALS[won.place], place, Text("(board corrected)") if won.corrected else None
    )


def partner(name: str, score: Score) -> Text:
    return Joined(
        ", ",
        Plural("{name}: {n} game", "{name}: {n} games", sum(score), name=name),
        Text("{count} won", count=score.wins),
        Text("{count} drawn", count=score.draws) if score.draws else None,
        Text("{count} lost", count=score.losses),
    )
