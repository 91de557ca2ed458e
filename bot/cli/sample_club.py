"""A made-up club for the demo."""

import random
from datetime import date, timedelta

from bot.ratings.systems.elo import expected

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


def sample_csv(today: date) -> bytes:
    """Half a year of club nights, the same on every run."""
    dice = random.Random(7)
    lines = ["date,white,black,result"]
    for week in range(26, 0, -1):
        present = dice.sample(list(STRENGTHS), 8)
        for white, black in zip(present[::2], present[1::2], strict=True):
            luck = expected(STRENGTHS[white] - STRENGTHS[black]) - dice.random()
            result = "draw" if abs(luck) < 0.08 else "1-0" if luck > 0 else "0-1"
            lines.append(f"{today - timedelta(days=7 * week - 5)},{white},{black},{result}")
    return "\n".join(lines).encode()
