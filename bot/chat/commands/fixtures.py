"""A member in a season: joining, /fixtures and /standings."""

import asyncio
from dataclasses import replace
from datetime import date, timedelta

from bot.charts.bracket import bracket
from bot.charts.crosstable import crosstable
from bot.chat.cards.forms import Field, Form, Values
from bot.chat.cards.layout import Button, Card, Menu, Option, Show, Tone, custom_id, picture, primary
from bot.chat.cards.preview_cards import preview_card
from bot.chat.cards.season_cards import sign_up_card, table_card
from bot.chat.commands.report import outcome_card
from bot.chat.plumbing import options
from bot.chat.plumbing.routing import action, command, suggests
from bot.club.core import previews
from bot.club.core.actor import Actor
from bot.club.games.fixture_matching import Match
from bot.club.seasons import entry, tables
from bot.club.seasons import fixtures as own
from bot.club.seasons.rulings import Withdraw
from bot.club.views.season_state import Progress, SeasonState
from bot.locales import Joined, Layout, Moment, Strong, Text, mark, spell_date
from bot.model.player import MAX_NAME, Notify
from bot.model.season import Format, Phase, Wish
from bot.seasons import knockout


@action("join")
async def join(actor: Actor, season: int) -> Card | Form:
    found = (await entry.show(actor, season)).season
    if found.rules.team_size == 1 or found.phase is not Phase.ENTRY:
        return sign_up_card(actor, await entry.join(actor, season))
    fields = [
        Field("team", Text("The team's name"), required=False, length=MAX_NAME),
        Field("mates", Text("Your teammates"), "members", length=found.rules.team_size - 1),
    ]
    return Form(Text("Enter a team"), custom_id("join_form", season), fields)


@action("join_form")
async def join_form(actor: Actor, values: Values, season: int) -> Card:
    mates = [person for user, person in actor.mentioned.items() if f"<@{user}>" in values["mates"]]
    return sign_up_card(actor, await entry.join(actor, season, mates, values.text("team")))


@action("leave")
async def leave(actor: Actor, season: int) -> Card:
    if (await entry.show(actor, season)).season.phase is Phase.ENTRY:
        return sign_up_card(actor, await entry.leave(actor, season))
    return preview_card(await previews.propose(actor, Withdraw(season)))


def _fixture_lines(actor: Actor, match: Match) -> list[object]:
    state, fixture = match
    me = state.entrant_of(actor.user)
    time = None
    if fixture.time is not None:
        when = Moment(fixture.time)
        time = Text("Proposed: {when}", when=when) if fixture.proposer else Text("Agreed: {when}", when=when)
    game = state.game(fixture)
    return [
        Strong(Text("Against {name}", name=state.name(own.other_of(fixture, me)))),
        Joined(" · ", match.label, Text("White or home") if me == fixture.first else Text("Black or away")),
        Joined(
            " · ",
            Text("Deadline: {when}", when=Moment(fixture.deadline)),
            Strong(Text("overdue")) if fixture.deadline < actor.time else None,
        ),
        time,
        None
        if game is None
        else Text("Reported as game #{number}, and not confirmed yet.", number=game.number)
        if state.progress(fixture) is Progress.REPORTED
        else Text("Game #{number} was drawn, so play again.", number=game.number),
    ]


async def _fixtures_card(actor: Actor, chosen: int | None = None) -> Card:
    matches, seasons = await own.mine(actor)
    byes = [
        Button(
            Text("Ask for a bye in {season}", season=state.season.name), custom_id("ask_bye", state.season.id)
        )
        for state in seasons
        if own.takes_byes(state, entry.own_entrant(actor, state))
    ]
    if not matches:
        words = (
            Text("You have no open fixture.")
            if seasons
            else Text("You aren't in a running season. Join one with its sign-up card.")
        )
        return Card(Text("Your fixtures"), [words], buttons=byes)
    first, *others = sorted(
        matches, key=lambda m: (m.fixture.id != chosen, m.state.progress(m.fixture) is not Progress.OPEN)
    )
    fixture = first.fixture
    buttons = [
        primary(Text("Report"), custom_id("fixture_report", fixture.id)),
        Button(Text("Propose a time"), custom_id("propose", fixture.id)),
        Button(Text("Ask to postpone"), custom_id("ask_postpone", fixture.id, fixture.deadline)),
        Button(Text("Claim a forfeit"), custom_id("ask_forfeit", fixture.id)),
    ]
    if fixture.proposer not in (None, first.state.entrant_of(actor.user)):
        buttons.insert(
            1, primary(Text("Accept the time"), custom_id("accept_time", fixture.id, fixture.time))
        )
    choices = [
        Option(one.state.words(one.state.tie(one.fixture)), str(one.fixture.id), one.label) for one in others
    ]
    later = [
        Joined(" · ", one.state.fixture_words(one.fixture), Moment(one.fixture.deadline, "R"))
        for one in others[:10]
    ]
    return Card(
        None,
        [*_fixture_lines(actor, first), *(["", Strong(Text("Also open")), *later] if later else [])],
        buttons=[*(buttons if first.state.progress(fixture) is Progress.OPEN else buttons[:1]), *byes],
        menus=[Menu(Text("Another fixture"), custom_id("fixture"), choices)] if choices else [],
    )


@action("fixtures")
async def fixtures_button(actor: Actor) -> Card:
    return await _fixtures_card(actor)


@command(mark("Show your next games in a season"))
async def fixtures(actor: Actor) -> Card:
    return await _fixtures_card(actor)


@action("fixture")
async def other_fixture(actor: Actor, values: Values) -> Card:
    return await _fixtures_card(actor, values.id())


@action("fixture_report")
async def report(actor: Actor, number: int) -> Form:
    state, fixture, me = await own.own(actor, number)
    colours = [Option(Text("As in the pairing"), "paired"), Option(Text("The other way round"), "swapped")]
    fields = [
        Field(
            "result",
            Text("How did it go for you?"),
            hint=Text("won, lost, draw, or your score first, like 3-1"),
        ),
        Field("colours", Text("Colours, or home and away"), "choice", "paired", False, options=colours),
        Field("date", Text("Date, if not today"), required=False),
    ]
    return Form(
        Text("Against {name}", name=state.name(own.other_of(fixture, me))),
        custom_id("fixture_form", number),
        fields,
    )


@action("fixture_form")
async def report_form(actor: Actor, values: Values, fixture: int) -> Card:
    swapped = values.text("colours") == "swapped"
    return outcome_card(
        actor, await own.report(actor, fixture, values.text("result") or "", swapped, values.text("date"))
    )


@action("propose")
async def propose(actor: Actor, number: int) -> Form:
    _, fixture, _ = await own.own(actor, number)
    left = (actor.day_at(fixture.deadline) - actor.today).days
    days = [actor.today + timedelta(days=ahead) for ahead in range(min(max(left, 0), 24) + 1)]
    fields = [
        Field(
            "day",
            Text("Day"),
            "choice",
            options=[Option(spell_date(day, "EEEE, d MMM"), day.isoformat()) for day in days],
        ),
        Field(
            "time",
            Text("Time"),
            hint=Text("Like 19:30, in the club's time zone: {zone}", zone=actor.club.time_zone),
        ),
    ]
    return Form(Text("Propose a time"), custom_id("propose_form", number), fields)


def _time_card(match: Match, show: Show) -> Card:
    state, fixture = match
    when, title = Moment(fixture.time or 0), state.words(state.tie(fixture))
    change = Button(Text("Propose another"), custom_id("propose", fixture.id))
    if fixture.proposer is None:
        return Card(
            title, [Text("Agreed: {when}", when=when)], match.label, [change], tone=Tone.GOOD, show=show
        )
    others = state.members([own.other_of(fixture, fixture.proposer)])
    return Card(
        title,
        [Text("{name} proposes {when}.", name=state.name(fixture.proposer), when=when)],
        match.label,
        [primary(Text("Accept the time"), custom_id("accept_time", fixture.id, fixture.time)), change],
        tone=Tone.WAITING,
        show=show,
        users=[player.user for player in others if player.user and player.notify is not Notify.OFF],
    )


@action("propose_form")
async def propose_form(actor: Actor, values: Values, fixture: int) -> Card:
    day = date.fromisoformat(values.text("day") or "")
    return _time_card(await own.propose_time(actor, fixture, day, values.text("time") or ""), Show.PUBLIC)


@action("accept_time")
async def accept_time(actor: Actor, fixture: int, moment: int) -> Card:
    return _time_card(await own.accept_time(actor, fixture, moment), Show.HERE)


_ASKED = Card(
    None, [Text("The organisers have been asked. You will hear what they decide.")], show=Show.ASIDE
)


@action("ask_postpone")
async def ask_postpone(actor: Actor, fixture: int, deadline: int | None = None) -> Card:
    await own.ask(actor, fixture, Wish.POSTPONE, deadline)
    return _ASKED


@action("ask_forfeit")
async def ask_forfeit(actor: Actor, fixture: int) -> Card:
    await own.ask(actor, fixture, Wish.FORFEIT)
    return _ASKED


@action("ask_bye")
async def ask_bye(actor: Actor, season: int) -> Card:
    await own.ask_for_bye(actor, season)
    return _ASKED


async def _standings(
    actor: Actor, season: str | int | None, division: int | None, page: int, show: Show
) -> Card:
    found = await tables.standings(actor, season, division)
    if isinstance(found, SeasonState):
        return replace(sign_up_card(actor, found, Show.PRIVATE), on_sent=None)
    return table_card(found, page, show)


@suggests(season=options.seasons)
@command(
    mark("Show a season's table, with everybody's chances"),
    season=options.SEASON,
    division=mark("Your own, if left out"),
)
async def standings(
    actor: Actor, season: options.Name | None = None, division: options.Number | None = None
) -> Card:
    return await _standings(actor, season, division, 0, Show.PUBLIC)


@action("table")
async def turn_table(actor: Actor, season: int, division: int | None, page: int) -> Card:
    return await _standings(actor, season, division, page, Show.PRIVATE)


@action("division")
async def other_division(actor: Actor, values: Values, season: int) -> Card:
    return await _standings(actor, season, values.id(), 0, Show.PRIVATE)


@action("crosstable")
async def show_picture(actor: Actor, season: int, number: int) -> Card:
    state = await entry.show(actor, season)
    title, division = Joined(" · ", state.season.name, state.division_name(number)), state.division(number)
    if division.rules.format is Format.KNOCKOUT:
        winners = {
            (tie.round, tie.board): one for tie in division.ties if (one := knockout.winner(division, tie))
        }
        drawn = await asyncio.to_thread(bracket, title, division, state.names, winners)
    else:
        drawn = await asyncio.to_thread(
            lambda: crosstable(title, division, tables.table_of(state, number).rows, state.names)
        )
    return Card(Layout("{title}", title=title), files=[picture(drawn)], show=Show.ASIDE)
