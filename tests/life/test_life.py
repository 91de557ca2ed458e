"""A club's life: random commands, presses, restarts, restores and days, with checks after every step.

    LIFE_SEEDS=100-119 LIFE_STEPS=2000 pytest -s tests/life

runs longer, and prints what was done. `LIFE_SEEDS` is a range, or seeds with commas between them.
"""

import os

import pytest

from bot.chat.plumbing import routing
from tests.chat.walk import commands
from tests.life.actions import FOCUS, act
from tests.life.club import Club
from tests.life.games import LIVE

STEPS = int(os.environ.get("LIFE_STEPS", "350"))
SHOWN = int(os.environ.get("LIFE_SHOWN", "15"))


def seeds():
    spans = [part.split("-") for part in os.environ.get("LIFE_SEEDS", "1-3").split(",")]
    return [seed for span in spans for seed in range(int(span[0]), int(span[-1]) + 1)]


async def found(club):
    olga = club.server.olga
    await club.run(olga, "league setup", time_zone=club.zone.key)
    period = club.pick(["game", "game", "day", "week", "month"])
    await club.run(olga, "league create", name="Ladder", preset="plain", period=period)
    await club.run(olga, "league create", name="Blitz", preset=club.pick(["plain", "chess", "fide", "dwz"]))
    await club.run(olga, "league create", name="Teams", preset="team-game")
    await club.run(olga, "league create", name="Kicker", preset="foosball")
    await club.run(olga, "player add", name="Xia", league="Blitz")
    assert club.games.pairs == [(4, 5)] and len(club.stored.players) == 1


async def settle_all_reports(club):
    """In the end an organiser accepts whatever waits, so every game that the bot holds must count."""
    for _ in range(len(club.games.entries)):
        card = (await club.run(club.judge, "game pending")).reply
        if menu := card.control("Confirm some"):
            await club.press(club.judge, card, menu, list(menu.values))
        elif menu := card.control("Open a game"):
            disputed = (await club.press(club.judge, card, menu, [menu.values[0]])).reply
            preview = (await club.press(club.judge, disputed, disputed.control("Result stands"))).reply
            await club.press(club.judge, preview, preview.control("Apply"))
        else:
            break
    held = sorted(entry.real for entry in club.games.entries.values() if entry.status in LIVE)
    counted = [
        club.games.entries[n].real for n, game in club.stored.played.items() if game.status == "counted"
    ]
    assert sorted(counted) == held, "Some games can't be made to count."


def summary(club):
    outcomes = {}
    for (name, outcome), count in sorted(club.tally.items()):
        if count:
            outcomes.setdefault(name, []).append(f"{count} {outcome}")
    outcomes["not reached"] = sorted((commands().keys() | routing.ACTIONS.keys()) - outcomes.keys())
    return "\n".join(f"  {name}: {', '.join(counts)}" for name, counts in outcomes.items())


@pytest.mark.parametrize("seed", seeds())
@pytest.mark.long
async def test_a_clubs_life(world, logged_errors, seed):
    club = Club(world, seed, logged_errors)
    try:
        await world.env.settle()
        await found(club)
        while club.count < STEPS:
            await act(club)
        await settle_all_reports(club)
    except Exception as error:
        again = f"LIFE_SEEDS={seed} LIFE_STEPS={STEPS} LIFE_FOCUS={','.join(FOCUS)}"
        error.add_note(
            "\n".join([f"Step {club.count} of {again}. The last:", *map(str, club.steps[-SHOWN:])])
        )
        raise
    finally:
        club.reader.close()
        print(f"\nSeed {seed}: {club.count} steps, {len(club.games.entries)} games\n{summary(club)}")
