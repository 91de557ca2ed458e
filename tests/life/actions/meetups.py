"""Challenges, queues and team splits, and their result buttons."""

import json

from tests.life.actions.doors import any_result, tell, telling_of
from tests.life.actions.registry import action, instead_of
from tests.life.club import LADDER, TEAMS
from tests.life.stored import players_of, sides_of
from tests.life.telling import carry_on
from tests.life.wording import own_result


def _game_of(club, number):
    """The game that the bot has formed is played when somebody first asks for it."""
    games, row = club.games, club.stored.meetups[number]
    if number not in games.meetups:
        sides = json.loads(row["sides"])
        same = [real for real in games.reals.values() if sides_of(real.ranking) == set(map(frozenset, sides))]
        result = same[-1].ranking if same and club.chance(0.6) else any_result(club, sides)
        games.meetups[number] = games.play(row["league"], club.today, result).id
    return games.reals[games.meetups[number]]


@instead_of("meetup_result")
async def press_the_result(club, who, card, control):
    number = control.numbers[0]
    row = club.stored.meetups.get(number)
    if (
        row is None
        or row["stage"] != "ready"
        or number not in club.lost.get(card.version, club.stored).meetups
    ):
        await club.press(who, card, control)
        return
    real, sides = _game_of(club, number), json.loads(row["sides"])
    same = (real.league, sides_of(real.ranking)) == (row["league"], set(map(frozenset, sides)))
    if same and (telling := telling_of(club, who, [real], dated=False)):
        telling.chosen = tuple(member.id for member in club.members_among(players_of(real.ranking)))
        index = ["won", "draw", "lost"].index(own_result(real.versions[who.id], sides[0][0]))
        # A best of 3 has its whole scores first, whose buttons name the games that each side won.
        buttons = [one for one in card.controls if one.action == "meetup_result"]
        scores = [one for one in buttons[:-3] if index == (0 if one.numbers[2] > one.numbers[3] else 2)]
        button = club.pick(scores) if scores and club.chance(0.5) else buttons[-3:][index]
        await carry_on(club, telling, (await club.press(who, card, button, (), telling)).reply)


async def _play_it(club, card):
    if card.controls and card.controls[0].action == "meetup_result" and club.chance(0.85):
        await club.pause(600)
        real = _game_of(club, card.controls[0].numbers[0])
        if club.chance(0.3):
            await tell(club, real)
        who = club.pick(club.members_among(players_of(real.ranking)) or club.organisers)
        # A report by any door takes the result buttons away.
        now = next((club.read(one) for one in club.messages() if one.id == card.id), None)
        if now and now.controls[0].action == "meetup_result":
            await press_the_result(club, who, now, now.controls[0])


@action(3)
async def challenge(club):
    who, opponent = club.dice.sample(club.players, 2)
    league = club.league_name(club.pick([LADDER, 2]))
    card = (await club.run(who, "challenge", opponent=club.pick([opponent, None]), league=league)).reply
    if "Accept" in card and club.chance(0.85):
        await _play_it(club, (await club.press(opponent, card, "Accept")).reply)


@action(2)
async def queue_up(club):
    league, size = club.pick([(LADDER, 2), (TEAMS, 4)])
    first, *others = players = club.dice.sample(club.players, size)
    for _ in range(club.pick([1, 2])):
        card = (await club.run(first, "queue", size=size, league=club.league_name(league))).reply
        last = first
        if club.chance(0.4):
            await club.pause(90)
        for label, members in (("Join", others), ("Play now", players), ("I'm ready", players)):
            for who in members:
                now = next((club.read(one) for one in club.messages() if one.id == card.id), None)
                if now and label in now and (label == "Join" or club.chance(0.9)):
                    last, card = who, (await club.press(who, now, label)).reply
        if card.private and card.controls and card.controls[0].action == "meetup_result":
            # The refusal for an open game has its buttons, which only the refused member sees.
            await press_the_result(club, last, card, card.controls[0])
        else:
            await _play_it(club, card)
