"""Organisers confirm, amend, void and restore games, take imports back and change the rules."""

from tests.life.actions import options
from tests.life.actions.doors import any_result
from tests.life.actions.pressing import follow_up, organise, press_on
from tests.life.actions.registry import action, instead_of
from tests.life.club import LADDER
from tests.life.stored import players_of, sides_of
from tests.life.wording import typed, words_for


def _number(club, *statuses):
    return club.pick_recent(n for n, entry in club.games.entries.items() if entry.status in statuses)


def _amended(club, number):
    """The game in words: put right if it is wrong, and otherwise changed by mistake."""
    entry = club.games.entries.get(number)
    if entry is None:
        return "draw"
    stored, true = entry.game.ranking, club.games.reals[entry.real].ranking
    wrong = stored != true and sides_of(stored) == sides_of(true)
    words = words_for(club, true if wrong else any_result(club, sides_of(stored)))
    return typed(club, words) if words else "draw"


@action(4)
async def amend(club):
    entries, reals = club.games.entries, club.games.reals
    wrong = [n for n, e in entries.items() if e.status != "void" and e.game.ranking != reals[e.real].ranking]
    number = club.pick_recent(wrong) if club.chance(0.5) else _number(club, "pending", "counted")
    if number:
        duel = len(players_of(entries[number].game.ranking)) == 2
        changes = [
            *[{"result": _amended(club, number)}] * 4,
            {"date": options.day(club)},
            {"league": options.league(club, [] if duel else [LADDER])},
            club.pick([{"round": 0}, {"round": 1}, {"neutral": True}]),
        ]
        await organise(club, "game amend", game=number, **club.pick(changes))


@instead_of("amend")
async def amend_in_the_form(club, who, card, control):
    opened = await club.press(who, card, control)
    if opened.form:
        await follow_up(club, await club.submit(opened, {"result": _amended(club, control.numbers[0])}))


@action(3)
async def void(club):
    if number := _number(club, "pending", "counted"):
        await organise(club, "game void", game=number, reason=club.pick([None, "Al says so, see round 1"]))


@action(2)
async def restore(club):
    if number := _number(club, "void", "withdrawn"):
        await organise(club, "game restore", game=number)


@action(1.5)
async def undo_an_import(club):
    await organise(club, "data undo", number=club.pick([None, club.pick_recent(club.stored.imports)]))


@action(3)
async def work_off_open_reports(club):
    await press_on(club, (await club.run(club.organiser(), "game pending")).reply)


@action(2.5)
async def change_the_rules(club):
    choices = {
        "system": ["elo", "fide", "dwz", "glicko2", "openskill"],
        "period": ["game", "day", "week", "month", "event"],
        "k": [16.0, 32.0],
        "decay": [5.0],
    }
    name = club.pick(choices)
    changes = {name: club.pick(choices[name]), "all_games": club.chance(0.3)}
    await organise(club, "league settings", league=options.other_league(club), **changes)


@action(1)
async def change_how_games_are_confirmed(club):
    how = club.pick(["opponent", "opponent", "automatic", "none"])
    await organise(club, "league settings", league=options.league(club), confirmation=how)
