"""Screenshots, the daily cap, boosting alerts, and voiding and restoring many games."""

from tests.life.actions import options
from tests.life.actions.doors import duel, report
from tests.life.actions.pressing import change_a_setting, organise, use
from tests.life.actions.registry import action
from tests.life.club import LADDER
from tests.life.stored import players_of
from tests.pictures import picture

SCREENSHOT = picture(size=(32, 18))


@action(1)
async def report_with_a_screenshot(club):
    winner, loser = club.dice.sample(club.players, 2)
    real = duel(club, club.pick([LADDER, 2]), winner, loser)
    await report(
        club, club.pick([winner, loser]), real, note=club.pick([None, "Map 2"]), screenshot=SCREENSHOT
    )


@action(0.8)
async def cap_the_games_of_a_pair(club):
    league = club.pick([LADDER, LADDER, club.pick(club.stored.leagues)])
    await change_a_setting(club, league, "pair_cap", club.pick([1, 1, 2, 0]))


@action(0.25)
async def feed_a_friend(club):
    """A loser's report counts at once, and eight of them raise an alert."""
    winner, loser = club.dice.sample(club.members, 2)
    league = club.pick([LADDER, 2])
    for _ in range(club.pick([3, 9, 9])):
        await report(club, loser, duel(club, league, winner, loser))
        await club.pause(70)
    await see_to_an_alert(club)


@action(0.7)
async def see_to_an_alert(club):
    if card := club.pick_recent(one for one in map(club.read, club.messages()) if "Show me" in one):
        alert = (await club.press(club.judge, card, "Show me")).reply
        if alert.controls:
            await use(club, club.judge, alert, club.pick(alert.controls))


def _games_like(club, status):
    """The options that choose a player's games, among which is one of this status."""
    entry = club.pick_recent(one for one in club.games.entries.values() if one.status == status)
    if entry is None:
        return None
    player, other = map(club.stored.name, club.dice.sample(sorted(players_of(entry.game.ranking)), 2))
    narrower = {"opponent": other, "since": options.day(club), "league": club.league_name(entry.league)}
    return {"player": player} | {name: value for name, value in narrower.items() if club.chance(0.4)}


@action(0.7)
async def void_many_games(club):
    if chosen := _games_like(club, "counted"):
        await organise(club, "game void", **chosen)
        if club.chance(0.5):
            await organise(club, "game restore", player=chosen["player"])


@action(0.7)
async def restore_many_games(club):
    if chosen := _games_like(club, "void"):
        await organise(club, "game restore", **chosen)
