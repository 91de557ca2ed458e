"""Nicknames, merges, suspensions and being forgotten."""

from tests.life.actions import options
from tests.life.actions.pressing import follow_up, organise
from tests.life.actions.registry import action


def _rename(club, member, nickname):
    async def rename():
        club.env.backend.edit_member(club.server.guild.id, member.id, {"nick": nickname})
        await club.env.settle()

    return club.step("nickname", f"{member.name} takes the nickname {nickname!r}", rename())


def _awkward_name(club):
    teams = [row["name"] for row in club.stored.entrants.values() if row["name"]]
    return club.pick(["1", "Al", club.pick(teams) or "Dragons", club.pick(club.players).name, "Spring", None])


@action(2)
async def change_a_nickname(club):
    await _rename(club, club.pick(club.players), _awkward_name(club))


@action(1.2)
async def be_forgotten(club):
    who = club.pick(club.players)
    if club.chance(0.7):
        await _rename(club, who, _awkward_name(club))
        await club.run(who, "me notify", how="ping")
    await follow_up(club, await club.run(who, "me forget"))


@action(1)
async def merge(club):
    guests = [club.stored.name(player) for player in club.stored.guests()]
    first, second = club.dice.sample([club.pick(guests) or options.player(club), options.player(club)], 2)
    await organise(club, "player merge", player=first, into=second)


@action(1)
async def unmerge(club):
    if club.games.merges:
        await organise(club, "player merge", player=club.stored.name(club.pick(club.games.merges)), undo=True)


@action(0.7)
async def claim_a_name(club):
    if guest := club.pick(club.stored.guests()):
        who = club.pick(club.members)
        card = (await club.run(who, "me claim", name=club.stored.name(guest))).reply
        if card.controls and club.chance(0.3):
            await club.press(who, card, card.controls[0])


@action(0.8)
async def suspend(club):
    who = club.pick(club.members)
    await organise(club, "player suspend", player=who.mention)
    if club.chance(0.3):
        await follow_up(club, await club.run(who, "me forget"))


@action(4)
async def let_back_in(club):
    """Without this, a long life would end with nobody who may play, and nowhere to do it."""
    players = {n: row for n, row in club.stored.players.items() if not row["merged_into"]}
    suspended = [n for n, row in players.items() if row["suspended"] or n in club.games.suspended.values()]
    retired = [n for n, row in players.items() if row["retired"] and not row["forgotten"]]
    for command, player in (("player suspend", club.pick(suspended)), ("player retire", club.pick(retired))):
        if player:
            await organise(club, command, player=club.stored.name(player), undo=True)
    if league := club.pick(row["name"] for row in club.stored.leagues.values() if row["archived"]):
        await organise(club, "league archive", league=league, undo=True)


@action(0.7)
async def import_a_roster(club):
    names = dict.fromkeys(club.pick(club.stored.players.values())["name"] for _ in range(3))
    rows = ["name,rating,born", *(f"{name},{club.pick([1400, 1800])},1990" for name in names)]
    file = ("roster.csv", "\n".join(rows).encode())
    await organise(club, "data import", file=file, league=options.other_league(club))
