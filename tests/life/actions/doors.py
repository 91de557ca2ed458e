"""Games are played, and reach the bot by `/report` and `/record`, often more than once."""

from dataclasses import replace
from datetime import timedelta

from tests.life.actions.pressing import organise
from tests.life.actions.registry import action
from tests.life.club import FOOSBALL, LADDER, TEAMS
from tests.life.stored import players_of, ranking, sides_of
from tests.life.telling import Line, Telling, carry_on
from tests.life.wording import own_result, typed, words_for


def any_result(club, sides):
    sides = sorted((sorted(side, key=str) for side in sides), key=str)
    club.dice.shuffle(sides)
    return ranking(sides, (1, 1) if len(sides) == 2 and club.chance(0.2) else range(1, len(sides) + 1))


def play(club, league=None, day=None, member=None):
    league = league or club.pick([LADDER, LADDER, 2, club.pick(club.stored.leagues), TEAMS, FOOSBALL])
    seats = [club.stored.meaning(member.mention) for member in club.players]
    # A member who is no player yet is taken for the guest of their name, so the two can't meet.
    unknown = [one for one, seat in zip(club.players, seats, strict=True) if isinstance(seat, str)]
    namesakes = {name for one in unknown for name in (one.name, club.nickname(one))}
    guests = [guest for guest in club.stored.guests() if not club.names[guest] & namesakes]
    seats += club.dice.sample(guests, min(len(guests), 1))
    if club.strangers and club.chance(0.03 if guests else 0.5):
        seats.append(club.strangers.pop())
    first = [club.stored.meaning(member.mention)] if member else []
    a, b, c, d = first + club.dice.sample([seat for seat in seats if seat not in first], 4 - len(first))
    singles, doubles = [[a], [b]], [[a, b], [c, d]]
    shapes = [singles, doubles, [[a], [b], [c]]] if league == TEAMS else [singles]
    if FOOSBALL in club.games.both_lists(league):
        shapes = [singles, singles, doubles, doubles, [[a], [b, c]]]
    day = day or club.today - timedelta(days=club.pick([0, 0, 0, 0, 0, 1, 1, 3, 20]))
    return club.games.play(league, day, any_result(club, club.pick(shapes)))


def line_for(club, who, real, dated, number=1, mentions=True):
    """What this person says of the game. A few get it wrong, and then stick to that."""
    if who.id not in real.versions:
        real.versions[who.id] = (
            any_result(club, sides_of(real.ranking)) if club.chance(0.15) else real.ranking
        )
    words = words_for(club, real.versions[who.id], mentions)
    return words and Line(real.id, words, real.day if dated else club.today, dated, number)


def telling_of(club, who, reals, dated, first_line=None, mentions=True):
    """None if this can't be told in a way that is fair to the bot. Only a list has a `first_line`."""
    lines = []
    for real in reals:
        line = line_for(club, who, real, dated, (first_line or 1) + len(lines), mentions)
        if line and Telling(who, real.league, [line], bool(first_line)).is_fair(club):
            lines.append(line)
    return Telling(who, reals[0].league, lines, bool(first_line)) if lines else None


def gives_date(club, day):
    """People leave the date out for today's game, often for yesterday's, and seldom for an older one."""
    return club.chance({0: 0.1, 1: 0.5}.get((club.today - day).days, 0.9))


async def tell(club, real):
    """Somebody tells of one game by `/report` or `/record`."""
    players = club.members_among(players_of(real.ranking))
    duel = len(players) == len(players_of(real.ranking)) == 2 and club.chance(0.7)
    who = club.pick(players if duel else club.pick([players or club.members, club.organisers, club.people]))
    dated = gives_date(club, real.day)
    if not (telling := telling_of(club, who, [real], dated)):
        return
    options = {"league": club.either_list(real.league), "date": real.day.isoformat() if dated else None}
    if duel:
        result = own_result(real.versions[who.id], club.stored.meaning(who.mention))
        opponent = next(one for one in players if one is not who)
        command, options = "report", options | {"opponent": opponent, "result": result}
        telling.chosen = (opponent.id,)
        options["colour"] = club.pick([None, None, "white", "black"])
    else:
        command, options = "record", options | {"games": typed(club, telling.lines[0].words)}
    # A second try is what a shaky connection or an impatient thumb sends.
    for _ in range(2 if club.chance(0.1) else 1):
        if (telling := replace(telling, rematches=set())).is_fair(club):
            await carry_on(club, telling, (await club.run(who, command, telling, **options)).reply)


def duel(club, league, winner, loser):
    """A game that two members have just played."""
    sides = [[club.stored.meaning(member.mention)] for member in (winner, loser)]
    return club.games.play(league, club.today, ranking(sides, (1, 2)))


async def report(club, who, real, note=None, **options):
    """One of the two members in today's game reports it rightly, with these options of `/report`."""
    real.versions.setdefault(who.id, real.ranking)
    opponent = next((one for one in club.members_among(players_of(real.ranking)) if one is not who), None)
    if opponent and (telling := telling_of(club, who, [real], dated=False)):
        telling.chosen, telling.lines = (opponent.id,), [telling.lines[0]._replace(note=note)]
        options.setdefault("result", own_result(real.versions[who.id], club.stored.meaning(who.mention)))
        options |= {"opponent": opponent, "league": club.league_name(real.league), "note": note}
        await carry_on(club, telling, (await club.run(who, "report", telling, **options)).reply)


def recent(club):
    return club.pick_recent(
        real for real in list(club.games.reals.values())[-25:] if real.league in club.stored.leagues
    )


@action(10)
async def play_and_report(club):
    await tell(club, play(club))


@action(0.7)
async def report_to_an_archived_league(club):
    if (league := club.pick(club.stored.leagues)) not in (None, TEAMS):
        await organise(club, "league archive", league=club.league_name(league))
        await tell(club, play(club, league))
        await organise(club, "league archive", league=club.league_name(league), undo=True)


@action(11)
async def tell_a_game_again(club):
    if real := recent(club):
        await tell(club, real)


@action(6)
async def play_a_rematch(club):
    if first := recent(club):
        result = first.ranking if club.chance(0.6) else any_result(club, sides_of(first.ranking))
        await tell(club, club.games.play(first.league, club.today, result))
