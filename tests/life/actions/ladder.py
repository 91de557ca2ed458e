"""A challenge ladder. The seasons' actions play its challenges, and take its entrants out."""

import json

from tests.life.actions.pressing import organise
from tests.life.actions.registry import action
from tests.life.actions.seasons import play_one_of


def _running(club):
    return club.pick(
        row
        for row in club.stored.seasons.values()
        if row["phase"] == "running" and json.loads(row["rules"])["format"] == "ladder"
    )


@action(2)
async def climb_a_ladder(club):
    if (season := _running(club)) is None:
        name, mentions = f"Season {len(club.stored.seasons) + 1}", [one.mention for one in club.players[:6]]
        await organise(club, "season create", name=name, league=club.league_name(2), format="ladder", days=1)
        await organise(club, "season enter", players=", ".join(mentions), season=name)
        await organise(club, "season start", season=name)
        return
    member, other = club.dice.sample(club.players[:6], 2)
    await club.run(member, "challenge", opponent=other)
    if club.chance(0.6) and (season := _running(club)):
        await play_one_of(club, season)
