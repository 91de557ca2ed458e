"""Playoffs after the groups, and cups that are played in one evening."""

from tests.life.actions.pressing import organise
from tests.life.actions.registry import action


async def _open(club, label=None, **rules):
    name = f"Season {len(club.stored.seasons) + 1}"
    created = await club.run(
        club.organiser(), "season create", name=name, league=club.league_name(2), **rules
    )
    if label and label in created.reply:
        await club.press(created.who, created.reply, label)
    mentions = [member.mention for member in club.dice.sample(club.players, 4)]
    await organise(club, "season enter", players=", ".join(mentions), season=name)
    if club.chance(0.7):
        await organise(club, "season start", season=name)


@action(0.4)
async def open_a_season_of_stages(club):
    if sum(row["phase"] != "closed" for row in club.stored.seasons.values()) > 1:
        return
    if club.chance(0.5):
        await _open(club, divisions=2, playoffs=club.pick([2, 3, 4]), automatic=club.chance(0.5), days=2)
    else:
        await _open(club, "Play it in one evening", format=club.pick(["knockout", "double_knockout"]))
