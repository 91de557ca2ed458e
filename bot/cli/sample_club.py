"""A made-up club for the demo."""

import random
from datetime import date, timedelta

from bot.formats.games import FileGame
from bot.model.result import DRAW, LOSS, WIN
from bot.ratings.elo import expected

STRENGTHS = {
    "Anna": 1750,
    "Ben": 1600,
    "Cem": 1680,
    "Dora": 1520,
    "Emil": 1400,
    "Fatima": 1820,
    "Gus": 1300,
    "Hana": 1560,
    "Ivo": 1450,
    "Jule": 1350,
}


def sample_games(today: date) -> list[FileGame]:
    """Half a year of club nights, the same on every run."""
    dice = random.Random(7)
    games: list[FileGame] = []
    for week in range(26, 0, -1):
        present = dice.sample(list(STRENGTHS), 8)
        for white, black in zip(present[::2], present[1::2], strict=True):
            luck = expected(STRENGTHS[white] - STRENGTHS[black]) - dice.random()
            result = DRAW if abs(luck) < 0.08 else WIN if luck > 0 else LOSS
            day = today - timedelta(days=7 * week - 5)
            games.append(FileGame(len(games) + 1, day, ((white,), (black,)), result))
    return games
