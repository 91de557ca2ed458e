"""/season: running a competition."""

from dataclasses import replace

from discord import app_commands

from bot.chat import actions
from bot.chat.cards.drawing import draw
from bot.chat.cards.forms import Field, Form, Values
from bot.chat.cards.layout import Button, Card, Menu, Option, Show, Tone, fitted
from bot.chat.cards.preview_cards import controls, preview_card
from bot.chat.cards.seasons.pool_cards import entered_card
from bot.chat.cards.seasons.request_cards import request_card
from bot.chat.commands.data import export_card
from bot.chat.plumbing import options
from bot.chat.plumbing.routing import command, group, on_entry, on_press, suggests
from bot.club.core import previews
from bot.club.core.actor import Actor
from bot.club.core.previews import Preview
from bot.club.seasons import (
    bracket,
    ending,
    entry,
    fixtures,
    printing,
    publishing,
    reopening,
    requests,
    rulings,
    tables,
    withdrawal,
)
from bot.club.seasons.ending import CloseSeason
from bot.club.seasons.entry import Admission
from bot.club.seasons.publishing import NextRound, NoNextRound
from bot.club.seasons.reopening import ReopenSeason
from bot.club.seasons.rulings import Forfeit
from bot.club.seasons.succession import NextSeason
from bot.club.seasons.teams import drafting, pool
from bot.club.views.season_state import Progress
from bot.club.words.wording import first_few
from bot.locales import Joined, Moment, Plural, Strong, Text, mark
from bot.model.stored.season_subjects import BracketQuestion

season_group = group("season", mark("Organisers: seasons with fixtures and a table"))

Days = app_commands.Range[int, 0, 365]
DAYS = mark("Days until the deadline, if not the season's usual")
_ADMISSIONS = {
    Admission.ENTERED: Text("Entered"),
    Admission.RETURNED: Text("Back in the season"),
    Admission.MOVED: Text("Moved"),
    Admission.CHANGED: Text("Changed"),
    Admission.KNOWN: Text("In already"),
}


@suggests(season=options.seasons)
@command(
    mark("Enter players or a team, also late"),
    season_group,
    players=mark("Names with commas between them, or @mentions"),
    team=mark("The team's name"),
    division=mark("Their division, if not by rating"),
    new=mark("Add unknown names as players who aren't on Discord"),
    season=options.SEASON,
)
async def enter(
    actor: Actor,
    players: app_commands.Range[str, 1, 2000],
    team: options.Name | None = None,
    division: options.Number | None = None,
    new: bool = False,
    season: options.Name | None = None,
    *,
    keep: bool | None = None,
) -> Card:
    if team is None and await pool.takes_players(actor, season):
        return entered_card(*await pool.enter(actor, players, division, new, season))
    state, admissions, squad = await entry.enter(actor, players, team, division, new, season, keep)
    count = sum(not entrant.withdrawn for entrant in state.entrants.values())
    lines = [
        Joined(": ", label, first_few(names, 30))
        for kind, label in _ADMISSIONS.items()
        if (names := [state.name(one) for one, admission in admissions.items() if admission is kind])
    ]
    where = state.words.division_name(division) if division else None
    returned = {one for one, admission in admissions.items() if admission is Admission.RETURNED}
    missed = rulings.ruled_against(state, returned)[:25]
    choices = [Option(state.words.fixture(fixture), str(fixture.id)) for fixture in missed]
    return Card(
        Plural("{season} has {n} entrant", "{season} has {n} entrants", count, season=state.season.name),
        [
            *lines,
            *squad,
            Text("They play in {division}.", division=where) if where else None,
            *(["", Text("These fixtures stay as they are, unless you open them again:")] if missed else []),
            *map(state.words.fixture, missed),
        ],
        menus=[Menu(Text("Open a fixture again"), actions.ChooseFixtureToReopen(), choices)]
        if missed
        else [],
        tone=Tone.GOOD,
    )


@on_entry(actions.ChooseFixtureToReopen)
async def reopen_fixture(actor: Actor, sent: actions.ChooseFixtureToReopen, values: Values) -> Card:
    # The list stays, since it may hold further fixtures to open.
    preview = await previews.propose(actor, Forfeit(values.id() or 0, None, undo=True))
    return replace(preview_card(preview), show=Show.ASIDE)


@controls(NextRound)
def _round_controls(preview: Preview) -> tuple[list[Button], list[Menu]]:
    if isinstance(over := preview.change.facts, NoNextRound):
        return [Button(Text("Close the season"), actions.ProposeClosing(over.season))], []
    return [] if preview.change.obstacle else [Button(Text("Swap"), actions.OpenSwapForm(preview.draft))], []


@suggests(season=options.seasons)
@command(mark("Close entries, and preview the first round"), season_group, days=DAYS, season=options.SEASON)
async def start(actor: Actor, days: Days | None = None, season: options.Name | None = None) -> Card:
    return preview_card(await drafting.propose(actor, season, days, start=True))


@suggests(season=options.seasons)
@command(
    mark("Preview the next round's pairings, and publish them"),
    season_group,
    "round",
    days=DAYS,
    season=options.SEASON,
)
async def next_round(actor: Actor, days: Days | None = None, season: options.Name | None = None) -> Card:
    return preview_card(await drafting.propose(actor, season, days, start=False))


@on_press(actions.ProposeRound)
async def round_button(actor: Actor, pressed: actions.ProposeRound) -> Card:
    return preview_card(await previews.propose(actor, NextRound(pressed.season, pressed.round)))


@on_press(actions.OpenSwapForm)
async def swap(actor: Actor, pressed: actions.OpenSwapForm) -> Form:
    await previews.waiting(actor, pressed.draft, NextRound)
    hint = Text("Two who meet swap sides. Two others swap places.")
    fields = [Field("first", Text("Swap this entrant"), hint=hint), Field("second", Text("with this one"))]
    return Form(Text("Swap"), actions.SendSwap(pressed.draft), fields)


@on_entry(actions.SendSwap)
async def swap_form(actor: Actor, sent: actions.SendSwap, values: Values) -> Card:
    return preview_card(
        await publishing.swap(actor, sent.draft, values.text("first") or "", values.text("second") or "")
    )


@suggests(player=options.players, season=options.seasons)
@command(
    mark("Settle a fixture by forfeit"),
    season_group,
    player=mark("Who loses by forfeit"),
    round=mark("The round, if they have several open"),
    both=mark("Both sides forfeit"),
    undo=mark("Open the fixture again"),
    season=options.SEASON,
)
async def forfeit(
    actor: Actor,
    player: options.Name,
    round: options.Number | None = None,
    both: bool = False,
    undo: bool = False,
    season: options.Name | None = None,
    *,
    fixture: int | None = None,
) -> Card:
    return preview_card(await rulings.forfeit(actor, player, round, both, undo, season, fixture))


@suggests(player=options.players, season=options.seasons)
@command(
    mark("Take a player or team out of a season"), season_group, player=options.PLAYER, season=options.SEASON
)
async def withdraw(actor: Actor, player: options.Name, season: options.Name | None = None) -> Card:
    return preview_card(await withdrawal.withdraw(actor, player, season))


@suggests(season=options.seasons)
@command(mark("List open and overdue fixtures, and players' requests"), season_group, season=options.SEASON)
async def overdue(actor: Actor, season: options.Name | None = None) -> Card:
    return await _overdue_card(actor, season)


@on_press(actions.ShowOverdue)
async def overdue_button(actor: Actor, pressed: actions.ShowOverdue) -> Card:
    return await _overdue_card(actor, pressed.season)


async def _overdue_card(actor: Actor, season: str | int | None) -> Card:
    state, asked = await requests.overview(actor, season)
    lines: list[Text] = [requests.request_words(state, request) for request in asked]
    if asked:
        games = [Joined("", "\n", Strong(Text("Still open")))] if state.unsettled() else []
        lines = [Strong(Text("Requests")), *lines, *games]
    lines += [
        Joined(
            " · ",
            state.words.fixture(fixture),
            Text("not confirmed yet") if state.progress(fixture) is Progress.REPORTED else None,
            Strong(Text("overdue")) if fixture.deadline < actor.time else Moment(fixture.deadline, "R"),
        )
        for fixture in sorted(state.unsettled(), key=lambda fixture: fixture.deadline)
    ]
    shown, files = fitted(
        lines
        or [
            Text("Nothing is open.")
            if state.season.round or state.is_ladder
            else Text("The fixtures come with round 1.")
        ]
    )
    choices = [Option(requests.request_words(state, request), str(request.id)) for request in asked]
    menus = [Menu(Text("Decide a request"), actions.OpenRequest(), choices)] if choices else []
    return Card(Text("Open in {season}", season=state.season.name), shown, menus=menus, files=files)


async def _request_card(actor: Actor, number: int, show: Show) -> Card:
    return replace(await request_card(actor, *await requests.show(actor, number), to_decide=True), show=show)


@on_entry(actions.OpenRequest)
async def open_request(actor: Actor, sent: actions.OpenRequest, values: Values) -> Card:
    actor.require_organiser()
    return await _request_card(actor, values.id() or 0, Show.ASIDE)


@on_press(actions.DecideRequest)
async def decide(actor: Actor, pressed: actions.DecideRequest) -> Card:
    await requests.decide(actor, pressed.request, pressed.grant)
    return await _request_card(actor, pressed.request, Show.HERE)


@on_press(actions.MendBracket)
async def mend_bracket(actor: Actor, pressed: actions.MendBracket) -> Card:
    await bracket.decide(actor, pressed.fixture, pressed.replay)
    _, fixture = await fixtures.show(actor, pressed.fixture)
    return replace(await draw(actor, BracketQuestion(fixture.season, fixture.id)), show=Show.HERE)


@suggests(season=options.seasons)
@command(
    mark("Post a table here that stays up to date"),
    season_group,
    season=options.SEASON,
    remove=mark("Remove it instead"),
)
async def board(actor: Actor, season: options.Name | None = None, remove: bool = False) -> Card:
    name = (await tables.set_board(actor, season, remove)).season.name
    if remove:
        return Card(Text("{season} has no live table any more", season=name))
    return Card(Text("The live table of {season} goes in this channel", season=name))


@suggests(season=options.seasons)
@app_commands.choices(
    format=options.choices({"pdf": Text("PDF of pairings and table"), "trf": Text("TRF report")})
)
@command(
    mark("Take a season out as a PDF or a TRF file"),
    season_group,
    "export",
    True,
    format=mark("The kind of file"),
    round=mark("For the PDF: which round's pairings"),
    division=mark("For TRF: which division"),
    season=options.SEASON,
)
async def export(
    actor: Actor,
    format: str = "pdf",
    round: options.Number | None = None,
    division: options.Number | None = None,
    season: options.Name | None = None,
) -> Card:
    return await export_card(
        actor, await printing.export(actor, season, format == "pdf", round if format == "pdf" else division)
    )


@suggests(season=options.seasons)
@command(
    mark("End a season and post its podium"),
    season_group,
    season=options.SEASON,
    undo=mark("Reopen a closed season"),
)
async def close(actor: Actor, season: options.Name | None = None, undo: bool = False) -> Card:
    return preview_card(await (reopening.reopen if undo else ending.close)(actor, season))


@on_press(actions.ProposeReopening)
async def reopen_button(actor: Actor, pressed: actions.ProposeReopening) -> Card:
    return preview_card(await previews.propose(actor, ReopenSeason(pressed.season)))


@controls(NextSeason)
def _next_season_controls(preview: Preview) -> tuple[list[Button], list[Menu]]:
    assert isinstance(preview.proposal, NextSeason)
    reopen = Button(Text("Reopen the season"), actions.ProposeReopening(preview.proposal.season))
    return [reopen] if preview.change.obstacle else [], []


@on_press(actions.ProposeClosing)
async def close_button(actor: Actor, pressed: actions.ProposeClosing) -> Card:
    return preview_card(await previews.propose(actor, CloseSeason(pressed.season)))


@on_press(actions.ProposeNextSeason)
async def next_season(actor: Actor, pressed: actions.ProposeNextSeason) -> Card:
    return preview_card(await previews.propose(actor, NextSeason(pressed.season)))
