"""Agreeing a time for a fixture."""

import zlib
from dataclasses import replace
from datetime import date, time

from bot.chat import actions
from bot.chat.cards.forms import Field, Form, Values
from bot.chat.cards.layout import Button, Card, Option, Show, to_ping
from bot.chat.cards.seasons.time_cards import time_card
from bot.chat.plumbing.routing import on_entry, on_press
from bot.club.core.actor import Actor
from bot.club.seasons import fixtures as own
from bot.club.seasons import game_times
from bot.locales import Layout, Text, spell_date
from bot.model import zones
from bot.model.errors import UserError
from bot.model.seasons.rules import parse_clock

_FAR_APART = ("America/Los_Angeles", "Australia/Sydney")


@on_press(actions.OpenTimeForm)
async def propose(actor: Actor, pressed: actions.OpenTimeForm) -> Form:
    _, fixture, _ = await own.own(actor, pressed.fixture)
    game_times.require_before_deadline(fixture, actor.time)
    zone = await game_times.own_zone(actor)
    # Until the member has named their zone, their today may be the club's yesterday or tomorrow.
    days = zones.days_between(
        actor.time, fixture.deadline, [zone] if zone else [actor.club.time_zone, *_FAR_APART]
    )
    choices = [Option(spell_date(day, "EEEE, d MMM"), day.isoformat()) for day in days[:25]]
    how = Text("A large city near you, or the time on your clock now. I remember it.")
    fields = [
        Field("day", Text("Day"), "choice", options=choices),
        Field("time", Text("Time"), hint=Text("Like 19:30, in your own time zone")),
        Field("zone", Text("Your time zone"), default=zone or actor.club.time_zone, required=False, hint=how),
    ]
    return Form(Text("Propose a time"), actions.SendTime(pressed.fixture), fields)


@on_entry(actions.SendTime)
async def propose_form(actor: Actor, sent: actions.SendTime, values: Values) -> Card:
    await own.own(actor, sent.fixture)
    day, clock = date.fromisoformat(values.text("day") or ""), parse_clock(values.text("time") or "")
    usual = await game_times.own_zone(actor) or actor.club.time_zone
    typed = values.text("zone") or usual
    found, certain = zones.candidates(typed, actor.now, [usual, actor.club.time_zone])
    if not found:
        raise zones.unknown(typed)
    if certain:
        return await _propose(actor, sent.fixture, day, clock, found[0])
    minute = 60 * clock.hour + clock.minute
    buttons = [
        Button(
            Layout("{name}", name=one),
            actions.ChooseZone(sent.fixture, day.toordinal(), minute, _checksum(one)),
        )
        for one in found
    ]
    why = Text("Choose the place whose clocks change when yours do. Then I propose your time.")
    return Card(Text("Which is your time zone?"), [why], buttons=buttons, show=Show.ASIDE)


def _checksum(zone: str) -> int:
    """A button's id holds only numbers, and a place in the list of zones would change with that list."""
    return zlib.crc32(zone.encode())


@on_press(actions.ChooseZone)
async def choose_zone(actor: Actor, pressed: actions.ChooseZone) -> Card:
    await own.own(actor, pressed.fixture)
    zone = next((one for one in zones.zone_names() if _checksum(one) == pressed.zone), None)
    if zone is None:
        raise UserError("That button is out of date. Run the command again.")
    day, clock = date.fromordinal(pressed.day), time(*divmod(pressed.minute, 60))
    return await _propose(actor, pressed.fixture, day, clock, zone)


async def _propose(actor: Actor, number: int, day: date, clock: time, zone: str) -> Card:
    state, fixture = match = await game_times.propose_time(actor, number, day, clock, zone)
    others = state.playing(fixture, fixture.opponent_of(state.entrant_in(fixture, actor.user)))
    return replace(time_card(match, actor.time), show=Show.PUBLIC, users=to_ping(others))


@on_press(actions.AcceptTime)
async def accept_time(actor: Actor, pressed: actions.AcceptTime) -> Card:
    match = await game_times.accept_time(actor, pressed.fixture, pressed.moment)
    return replace(time_card(match, actor.time), show=Show.HERE)


@on_press(actions.DropProposedTime)
async def drop_time(actor: Actor, pressed: actions.DropProposedTime) -> Card:
    match = await game_times.drop_proposal(actor, pressed.fixture, pressed.moment)
    return replace(time_card(match, actor.time), show=Show.HERE)
