"""Seasons of each format, from the sign-up to the next season."""

import json

from tests.life import fixtures
from tests.life.actions.doors import any_result, tell, telling_of
from tests.life.actions.pressing import organise, press_on, use
from tests.life.actions.registry import action, instead_of
from tests.life.club import LADDER, TEAMS
from tests.life.stored import players_of, sides_of
from tests.life.telling import carry_on
from tests.life.wording import own_result
from tests.world import DAY

FORMATS = ["round_robin", "double_round_robin", "swiss", "knockout", "double_knockout"]


def _season(club, *phases):
    return club.pick(row for row in club.stored.seasons.values() if row["phase"] in phases)


def _all_on_boards(club):
    return all(map(fixtures.on_boards, fixtures.running(club.stored)))


def by_itself(club, likelihood):
    """The options of a season that may run itself."""
    settles = club.chance(likelihood)
    no_shows = club.pick([None, 1]) if settles else None
    return {"settle": settles, "no_shows": no_shows, "automatic": club.chance(0.7 if settles else 0.3)}


async def _open_a_season(club):
    name = f"Season {len(club.stored.seasons) + 1}"
    format = club.deal("formats", dict.fromkeys(FORMATS, 1))
    league = club.pick([LADDER, 2, 2, TEAMS])
    rules = {"format": format, "rounds": 3 if format == "swiss" else None, "days": club.pick([2, 7])}
    rules |= {"team_size": 2 if league == TEAMS else None, **by_itself(club, 0.4)}
    rules["third_place"] = True if format == "knockout" and len(club.stored.seasons) % 2 else None
    rules["best_of"] = club.pick([None, None, 3])
    rules["divisions"] = 2 if format.endswith("robin") and league != TEAMS and club.chance(0.3) else None
    await organise(club, "season create", name=name, league=club.league_name(league), **rules)
    mentions = [member.mention for member in club.dice.sample(club.players, 5)]
    if league == TEAMS:
        for team, mates in (("Dragons", mentions[:2]), ("Al", mentions[2:4])):
            await organise(club, "season enter", players=", ".join(mates), team=team, season=name)
    else:
        await organise(club, "season enter", players=", ".join(mentions[: club.pick([3, 4, 5])]), season=name)
    club.tally[f"a season: {format}", "done"] += 1
    if club.chance(0.85):
        await organise(club, "season start", season=name)


@action(4)
async def run_a_season(club):
    season = _season(club, "entry", "running")
    if season is None or (
        _all_on_boards(club) and club.chance(0.4 if season["phase"] == "running" else 0.15)
    ):
        await _open_a_season(club)
    elif season["phase"] == "entry":
        await organise(club, "season close" if club.chance(0.1) else "season start", season=season["name"])
    else:
        command = club.pick(["round"] * 5 + ["close", "forfeit", "forfeit", "withdraw"])
        entrants = [row for (one, _), row in club.stored.entrants.items() if one == season["id"]]
        entrant = club.pick(entrants)
        names = [*map(club.stored.name, json.loads(entrant["players"])), entrant["name"]]
        named = club.pick(filter(None, names))
        player = named if command in ("forfeit", "withdraw") else None
        await organise(club, f"season {command}", season=season["name"], player=player)


@action(7)
async def play_a_fixture(club):
    season = _season(club, "running")
    await (play_one_of(club, season) if season else run_a_season(club))


@action(2)
async def let_a_deadline_pass(club):
    if season := _season(club, "running"):
        left = max(0, (season["deadline"] or 0) - int(club.env.now().timestamp()))
        await club.wait(min(left, 8 * DAY) + 60)
        if club.chance(0.5):
            await club.wait(2 * DAY)


async def play_one_of(club, season):
    rows = fixtures.to_play(club.stored, season)
    fixture = club.pick(
        fixtures.unreported(club.games, club.stored, season) or [one for one in rows if not one["game"]]
    )
    sides = fixtures.sides(club.stored, fixture) if fixture else []
    if (
        fixture
        and all(sides)
        and club.chance(0.3)
        and len({*sides[0], *sides[1]}) == len(sides[0] + sides[1])
    ):
        return await tell(club, club.games.play(season["league"], club.today, any_result(club, sides)))
    who = club.pick(club.members_among([player for side in sides for player in side]) or club.players)
    card = (await club.run(who, "fixtures")).reply
    if "Report" in card and club.chance(0.7):
        return await use(club, who, card, card.control("Report"))
    return await press_on(club, card)


@instead_of("fixture_report")
async def report_the_fixture(club, who, card, control):
    opened = await club.press(who, card, control)
    if not opened.form:
        return
    fixture, games = club.stored.fixtures[control.numbers[0]], club.games
    league, sides = club.stored.seasons[fixture["season"]]["league"], fixtures.sides(club.stored, fixture)
    if not all(sides):
        return
    entry = games.entries.get(fixture["game"])
    # While a report waits, this is that game again. After a draw in a knockout it may be the replay.
    if entry and entry.status == "pending":
        real = games.reals[entry.real]
    else:
        real = games.play(league, club.today, any_result(club, sides))
    dated, me = real.day != club.today, club.stored.player_of(who.id)
    same = sides_of(real.ranking) == set(map(frozenset, sides)) and me in players_of(real.ranking)
    if same and (telling := telling_of(club, who, [real], dated)):
        values = {"result": own_result(real.versions[who.id], me), "date": str(real.day) if dated else ""}
        sent = await club.submit(opened, values, telling)
        for number in sent.added("games"):
            assert sent.after.fixtures[fixture["id"]]["game"] == number, "The game doesn't fill its fixture."
        await carry_on(club, telling, sent.reply)
        others = [one for one in club.members_among(players_of(real.ranking)) if one is not who]
        if others and club.chance(0.3):
            other = club.pick(others)
            if "Report" in (theirs := (await club.run(other, "fixtures")).reply):
                await report_the_fixture(club, other, theirs, theirs.control("Report"))
