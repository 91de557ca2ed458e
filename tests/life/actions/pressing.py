"""Buttons, menus and forms, on any card however old."""

import re

from tests.life.actions.options import form_values
from tests.life.actions.registry import CONTROLS, action, instead_of
from tests.life.stored import players_of
from tests.life.telling import carry_on
from tests.life.wording import NOT_THAT_GAME


async def use(club, who, card, control):
    if control.action in CONTROLS:
        return await CONTROLS[control.action](club, who, card, control)
    count = club.dice.randint(1, control.most)
    values = club.dice.sample(control.values, count) if control.values else ()
    return await follow_up(club, await club.press(who, card, control, values))


async def follow_up(club, step, eagerness=0.75):
    """Fill in the form that a step has opened, or decide on its preview, or leave that for later."""
    if step.form:
        await follow_up(club, await club.submit(step, form_values(club, step.form)), eagerness)
    elif "Cancel" in step.reply and club.chance(eagerness + 0.1):
        label = "Forget for good" if "Forget for good" in step.reply else "Apply"
        agrees = label in step.reply and club.chance(eagerness + 0.1)
        await use(
            club,
            step.who,
            step.reply,
            step.reply.control(label) if agrees else club.pick(step.reply.controls),
        )


async def organise(club, command, eagerness=0.75, **options):
    await follow_up(club, await club.run(club.organiser(), command, **options), eagerness)


async def change_a_setting(club, league, name, value):
    """One of those in the menu of `/league settings`."""
    shown = await club.run(club.organiser(), "league settings", league=club.league_name(league))
    if menu := next((one for one in shown.reply.controls if name in one.values), None):
        opened = await club.press(shown.who, shown.reply, menu, [name])
        step = await club.submit(opened, {name: str(value)})
        if "All games instead" in step.reply and club.chance(0.5):
            step = await club.press(step.who, step.reply, "All games instead")
        await follow_up(club, step, eagerness=0.85)


@instead_of("apply")
async def apply_unless_told_again(club, who, card, control):
    """No organiser brings back a game that has been reported anew, and few let a merge void a real one."""
    numbers = (
        re.findall(r"(?:^Restore game |^`)#(\d+)", card.text, re.M)
        if card.title.startswith("Restore")
        else ()
    )
    entries = [club.games.entries[number] for number in map(int, numbers) if number in club.games.entries]
    if any(club.games.numbers(club.games.reals[entry.real]) for entry in entries):
        return await club.press(who, card, "Cancel")
    if "Count them as rematches" in card and club.chance(0.7):
        return await follow_up(club, await club.press(who, card, "Count them as rematches"))
    return await follow_up(club, await club.press(who, card, control))


def _presser(club, card):
    """Mostly somebody whom the card concerns."""
    readers = club.readers(card)
    if len(readers) == 1:
        return readers[0]
    named = [member for member in club.people if club.nickname(member) in card.text]
    return club.pick(club.pick([named or club.players, named or club.players, club.organisers, club.people]))


async def press_on(club, card):
    telling = club.tellings.get(card.version)
    if telling and any(label in card for label in ("Cancel", *NOT_THAT_GAME)):
        await _go_back_to(club, telling, card)
    # A game's league is chosen at once or never, since "yesterday" may mean another day by now.
    elif card.controls and not (telling and card.controls[0].action == "choose"):
        await use(club, _presser(club, card), card, club.pick(card.controls))


async def _go_back_to(club, telling, card):
    """A question about games is answered truthfully, or played with and then cancelled."""
    others = [one for one in card.controls if one.action in ("import_column", "import_match", "night_edit")]
    if any(line.real not in club.games.reals for line in telling.lines):
        # These games are from a time that a restore took back, so none of them may arrive.
        await club.press(telling.who, card, card.controls[0], list(card.controls[0].values[:1]))
        return
    if others and club.chance(0.4):
        telling.spoiled, control = True, club.pick(others)
        step = await club.press(telling.who, card, control, list(control.values[:1]), telling)
        if step.form:
            step = await club.submit(step, form_values(club, step.form), telling)
        card = step.reply
    await carry_on(club, telling, card, patience=1)


@action(10)
async def press_what_is_seldom_pressed(club):
    """Most cards have only Dispute, so chance alone would miss the rarer controls."""
    offered = {}
    for card in map(club.read, club.messages()[-40:]):
        if card.version not in club.tellings:
            offered |= {control.action: (card, control) for control in card.controls}
    if offered:
        # A refusal counts for less, as it has reached less.
        tries = {
            name: sum(club.tally[name, how] for how in ("done", "asked", "form")) * 3
            + club.tally[name, "refused"]
            for name in offered
        }
        card, control = offered[min(offered, key=tries.get)]
        await use(club, _presser(club, card), card, control)


@action(16)
async def press_any_card(club):
    if message := club.pick_recent(club.messages()):
        await press_on(club, club.read(message))


@action(3)
async def press_a_card_that_a_restore_outlived(club):
    lost = {number for number, _ in club.lost}
    if message := club.pick_recent(one for one in club.messages() if one.id in lost):
        await press_on(club, club.read(message))


@action(8)
async def answer_a_waiting_report(club):
    """The other side confirms a right report and disputes a wrong one."""
    cards = (club.read(message) for message in club.messages()[-15:])
    card = club.pick(one for one in cards if "Confirm" in one and "Dispute" in one)
    entry = card and club.games.entries.get(card.control("Confirm").numbers[0])
    if entry:
        others = [
            one for one in club.members_among(players_of(entry.game.ranking)) if one.id != entry.reporter
        ]
        right = entry.game.ranking == club.games.reals[entry.real].ranking
        who = club.pick(one for one in others or club.organisers if one in club.readers(card))
        if who:
            await use(club, who, card, card.control("Confirm" if right else "Dispute"))
