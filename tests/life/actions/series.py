"""Leagues play a best of 3 or 5, and their series are reported whole or game by game."""

from tests.life.actions.doors import duel, report
from tests.life.actions.pressing import change_a_setting
from tests.life.actions.registry import action
from tests.life.club import LADDER


@action(0.5)
async def choose_the_length_of_a_series(club):
    await change_a_setting(
        club, club.pick([LADDER, 2, club.pick(club.stored.leagues)]), "best_of", club.pick([3, 3, 5, 1])
    )


@action(1.2)
async def play_a_series(club):
    league = club.pick(one for one in (LADDER, 2) if club.stored.best_of(one) > 1)
    if league is None:
        return await choose_the_length_of_a_series(club)
    pair, needed = club.dice.sample(club.players, 2), club.stored.best_of(league) // 2 + 1
    if club.chance(0.3):
        score = f"{needed}-{club.dice.randrange(needed)}"
        return await report(club, pair[0], duel(club, league, *pair), result=score)
    winners = []
    while max(map(winners.count, pair)) < needed and club.chance(0.9):
        winner, loser = club.dice.sample(pair, 2)
        winners.append(winner)
        real = duel(club, league, winner, loser)
        await report(club, club.pick(pair), real)
        # The other side's report of the same game confirms it.
        for number in club.games.numbers(real, ["pending"]):
            await report(
                club, next(one for one in pair if one.id != club.games.entries[number].reporter), real
            )
    return None
