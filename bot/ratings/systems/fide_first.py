"""FIDE's first rating: articles 7.1.4 and 8.2 of handbook B.02."""

from datetime import date
from typing import NamedTuple

from bot.locales import Text
from bot.ratings.equations import equation, exact
from bot.ratings.lines import Working, labelled
from bot.ratings.system import Role, Terms, shown
from bot.ratings.systems.federation import FEWEST_GAMES, explain_waiting
from bot.ratings.systems.fide_tables import dp, percent

LOWEST = 1400
_HIGHEST = 2200
_MONTHS = 26


class StoredGame(NamedTuple):
    """An unrated player's game against a rated one."""

    day: int
    event: int
    """Its event, or the negative of its period's last day for a game outside any."""
    opponent: float
    points: float
    length: int


def unexpired(games: list[StoredGame], day: int) -> list[StoredGame]:
    """7.1.4: games are pooled over at most 26 months."""

    def month(ordinal: int) -> int:
        found = date.fromordinal(ordinal)
        return found.year * 12 + found.month

    return [game for game in games if month(day) - month(game.day) < _MONTHS]


def first_rating(player: int, games: list[StoredGame], debut: int, terms: Terms | None) -> tuple[float, int]:
    """The rating, or 0 for none yet, and the number of games that it rests on."""
    opening = [game for game in games if game.event == debut]
    if opening and not any(game.points for game in opening):
        # 8.2.1: a first event without a point is disregarded.
        games = [game for game in games if game.event != debut]
        if terms is not None:
            terms.add(player, Text("A first event without a point is left out"))
    count = sum(game.length for game in games)
    if count < FEWEST_GAMES:
        if terms is not None:
            explain_waiting(player, count, terms)
        return 0.0, count
    # 8.2.2: two draws against 1800 are added.
    total, score = sum(game.opponent * game.length for game in games), sum(game.points for game in games)
    mean, p = (total + 3600) / (count + 2), percent((score + 1) / (count + 2)) / 100
    # 8.2.3: the rating is the opponents' mean plus the difference for the share scored.
    earned = shown(mean + dp(p))
    rating = 0.0 if earned < LOWEST else min(earned, _HIGHEST)
    if terms is not None:
        working = Working(terms, player)
        working.say(Text("Two draws against 1800 are added to the {count} games", count=count))
        printed = working.work(Text("Opponents' mean"), (exact(total) + exact(2) * 1800) / (count + 2))
        working.say(labelled(Text("Share of the points"), equation((exact(score) + 1) / (count + 2), 2)))
        working.say(Text("FIDE's table 8.1.1 turns that share into {points}", points=exact(dp(p)).signed))
        first = equation(printed + dp(p), 0)
        terms.require(player, first.result, earned, 0)
        terms.add(player, labelled(Text("First rating, rounded"), first), earned, role=Role.RATING)
        if not rating:
            terms.add(player, Text("Still unrated: a first rating starts at 1400"), -earned, role=Role.RATING)
        elif rating < earned:
            terms.add(player, Text("A first rating is at most 2200"), rating - earned, role=Role.RATING)
    return float(rating), count
