"""The draft's preview, a team's name, and the buttons of a call for a substitute."""

from dataclasses import replace

from bot.chat import actions
from bot.chat.cards.drawing import draw
from bot.chat.cards.forms import Field, Form, Values
from bot.chat.cards.layout import Button, Card, Menu, Option, Show
from bot.chat.cards.preview_cards import controls, preview_card
from bot.chat.plumbing.routing import on_entry, on_press
from bot.club.core.actor import Actor
from bot.club.core.previews import Preview
from bot.club.seasons.teams import drafting, substitutes
from bot.club.seasons.teams.drafting import DraftAndStart, TeamCounts
from bot.locales import Plural, Text
from bot.model.player import MAX_NAME
from bot.model.stored.season_subjects import EmptySeat, TeamCard


@controls(DraftAndStart)
def _draft_controls(preview: Preview) -> tuple[list[Button], list[Menu]]:
    facts, draft = preview.change.facts, preview.draft
    assert isinstance(facts, TeamCounts)
    choices = [
        Option(
            Plural("Draft {n} team", "Draft {n} teams", count),
            str(count),
            Text("Substitutes: {count}", count=facts.alone - count * facts.boards),
        )
        for count in sorted(sorted(facts.counts, key=lambda count: abs(count - facts.drafted))[:25])
    ]
    menu = Menu(Text("Another number of teams"), actions.ChooseTeamCount(draft), choices)
    swap = [] if preview.change.obstacle else [Button(Text("Swap"), actions.OpenSwapForm(draft))]
    return swap, [menu] if len(choices) > 1 else []


@on_entry(actions.ChooseTeamCount)
async def team_count(actor: Actor, sent: actions.ChooseTeamCount, values: Values) -> Card:
    return preview_card(await drafting.choose_count(actor, sent.draft, values.id() or 0))


@on_press(actions.OpenTeamNameForm)
async def team_name(actor: Actor, pressed: actions.OpenTeamNameForm) -> Form:
    name = await drafting.name_to_change(actor, pressed.season, pressed.team)
    field = Field("team", Text("The team's name"), default=name, length=MAX_NAME)
    return Form(Text("Rename the team"), actions.SendTeamName(pressed.season, pressed.team), [field])


@on_entry(actions.SendTeamName)
async def team_name_form(actor: Actor, sent: actions.SendTeamName, values: Values) -> Card:
    await drafting.rename(actor, sent.season, sent.team, values.text("team") or "")
    return replace(await draw(actor, TeamCard(sent.season, sent.team)), show=Show.HERE)


@on_press(actions.TakeSeat)
async def take_seat(actor: Actor, pressed: actions.TakeSeat) -> Card:
    await substitutes.take(actor, pressed.season, pressed.fixture, pressed.team)
    return replace(
        await draw(actor, EmptySeat(pressed.season, pressed.fixture, pressed.team)), show=Show.HERE
    )


@on_press(actions.GiveSeatBack)
async def give_seat_back(actor: Actor, pressed: actions.GiveSeatBack) -> Card:
    await substitutes.back_out(actor, pressed.fixture, pressed.team)
    note = Text("You are marked as away in this round. You can change that in `/fixtures`.")
    return Card(Text("You gave the board back"), [note])
