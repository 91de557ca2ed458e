"""The buttons, menus and forms of an import's preview."""

from collections.abc import Sequence
from dataclasses import replace

from bot.chat import actions
from bot.chat.cards.forms import Field, Form, Values
from bot.chat.cards.layout import Button, Card, Menu, Option
from bot.chat.cards.preview_cards import controls, preview_card
from bot.chat.plumbing.routing import on_entry, on_press
from bot.club.core import previews
from bot.club.core.actor import Actor
from bot.club.core.previews import Preview
from bot.club.transfer import import_columns, imports
from bot.club.transfer.import_columns import FIRST_WON, Part
from bot.club.transfer.import_questions import question
from bot.club.transfer.import_summary import ImportSummary
from bot.club.transfer.import_words import column_labels, role_labels
from bot.club.transfer.imports import Import
from bot.formats.values import CloseReadings, Column, Role, WhoseLog
from bot.locales import Joined, Layout, Text
from bot.model.errors import excerpt
from bot.model.player import MAX_NAME, checked_name
from bot.results import parse_day

PARTS = {
    Part.WHO: Text("Who played"),
    Part.AGAINST: Text("Against whom"),
    Part.RESULT: Text("Result"),
    Part.DATE: Text("Date"),
}


@controls(Import)
def _import_controls(preview: Preview) -> tuple[list[Button], list[Menu]]:
    facts, wanted, draft = preview.change.facts, preview.proposal, preview.draft
    assert isinstance(facts, ImportSummary) and isinstance(wanted, Import)
    reading = facts.outline
    waits = reading.obstacle is None or question(reading, wanted)
    refused = bool(reading.columns) and not waits
    if not refused and isinstance(reading.obstacle, CloseReadings):
        return [Button(Text("None of these"), actions.ShowEveryRole(draft, False))], []
    if refused and wanted.menus != "every":
        other = Button(Text("Other kinds of column"), actions.ShowEveryRole(draft, True))
        columns = import_columns.settled_columns(reading)
        return [other], [_part_menu(draft, part, columns) for part in Part]
    buttons, menus = [], []
    if refused:
        buttons.append(Button(Text("Back"), actions.ShowEveryRole(draft, False)))
    if isinstance(reading.obstacle, WhoseLog):
        buttons.append(Button(Text("Someone else's"), actions.OpenOwnerForm(draft)))
    if facts.needs_day:
        buttons.append(Button(Text("Set the date"), actions.OpenImportDateForm(draft)))
    if reading.columns:
        menus.append(_column_menu(draft, facts))
    if facts.needs_day and reading.ignored:
        menus.append(_part_menu(draft, Part.DATE, reading.columns))
    if facts.likenesses:
        menus.append(_who_is_who_menu(draft, facts))
    return buttons, menus


def _part_menu(draft: int, part: Part, columns: Sequence[Column]) -> Menu:
    names = {
        number: f"{number} {excerpt(column.header or column.example, 30)}"
        for number, column in enumerate(columns, 1)
        if column.example
    } or {1: "1"}
    choices = [
        Option(name, str(number), columns[number - 1].example or None) for number, name in names.items()
    ]
    now: list[object] = [names.get(number, number) for number in import_columns.holders(part, columns)]
    if part is Part.RESULT:
        first_won = Text("The first player always won")
        choices = [*choices[:24], Option(first_won, str(FIRST_WON))]
        now = [first_won, *now] if import_columns.is_ranked(columns) else now
    # Doubles need four columns of names, and two scores need two beside the names.
    many = part is not Part.DATE and len(names) >= 4
    prompt = Joined(": ", PARTS[part], now or Text("choose a column"))
    return Menu(prompt, actions.AssignColumns(draft, part), choices, many)


def _column_menu(draft: int, facts: ImportSummary) -> Menu:
    labels = column_labels(facts.outline, facts.league)
    columns = [
        Option(
            Layout("{header} → {role}", header=column.header or str(number), role=labels[column.role]),
            f"{number} {excerpt(column.header, 30)}".strip(),
            column.example or None,
        )
        for number, column in enumerate(facts.outline.columns, 1)
    ]
    return Menu(Text("Read a column differently"), actions.ChooseImportColumn(draft), columns)


def _who_is_who_menu(draft: int, facts: ImportSummary) -> Menu:
    matches = [
        Option(
            Text("{name} is not {like}", name=one.name, like=one.like)
            if chosen
            else Text("{name} is {like}", name=one.name, like=one.like),
            f"{int(not chosen)}{one.name}",
        )
        for one, chosen in facts.likenesses
    ]
    return Menu(Text("Correct who is who"), actions.CorrectWhoIsWho(draft), matches, many=True)


@on_entry(actions.AssignColumns)
async def assign_columns(actor: Actor, sent: actions.AssignColumns, values: Values) -> Card:
    chosen = [int(value) for value in values[""]]
    return preview_card(await import_columns.assign(actor, sent.draft, Part(sent.part), chosen))


@on_press(actions.ShowEveryRole)
async def show_every_role(actor: Actor, pressed: actions.ShowEveryRole) -> Card:
    wanted = await previews.waiting(actor, pressed.draft, Import)
    wanted = replace(wanted, menus="every" if pressed.shown else "usual")
    return preview_card(await previews.propose(actor, wanted, pressed.draft))


@on_press(actions.OpenOwnerForm)
async def import_owner(actor: Actor, pressed: actions.OpenOwnerForm) -> Form:
    await previews.waiting(actor, pressed.draft, Import, with_file=False)
    field = Field(
        "name", Text("Name"), hint=Text("The player who played all of these games"), length=MAX_NAME
    )
    return Form(Text("Whose games are these?"), actions.SendOwner(pressed.draft), [field])


@on_entry(actions.SendOwner)
async def import_owner_form(actor: Actor, sent: actions.SendOwner, values: Values) -> Card:
    wanted = await previews.waiting(actor, sent.draft, Import)
    owner = checked_name(values.text("name") or "")
    return preview_card(await previews.propose(actor, replace(wanted, owner=owner), sent.draft))


@on_press(actions.OpenImportDateForm)
async def import_date(actor: Actor, pressed: actions.OpenImportDateForm) -> Form:
    await previews.waiting(actor, pressed.draft, Import, with_file=False)
    field = Field("date", Text("Date"), hint=Text("Such as yesterday, 12.03. or 2026-03-12"))
    return Form(Text("Set the date"), actions.SendImportDate(pressed.draft), [field])


@on_entry(actions.SendImportDate)
async def import_date_form(actor: Actor, sent: actions.SendImportDate, values: Values) -> Card:
    wanted = replace(
        await previews.waiting(actor, sent.draft, Import),
        day=parse_day(values.text("date") or "", actor.today),
    )
    return preview_card(await previews.propose(actor, wanted, sent.draft))


@on_entry(actions.ChooseImportColumn)
async def import_column(actor: Actor, sent: actions.ChooseImportColumn, values: Values) -> Form:
    league = await imports.league_of(
        actor, await previews.waiting(actor, sent.draft, Import, with_file=False)
    )
    # A menu holds 25 choices. In a roster, a column that is called the player's team is read as their group.
    labels = role_labels(league) | {Role.TEAM: Text("the player's team or group")}
    roles = [Option(label, role.value) for role, label in labels.items() if role is not Role.GROUP]
    field = Field("role", Text("What this column holds"), "choice", options=roles)
    # The choice carries the heading, because a form must open before a large file could be read again.
    number, _, header = (values.text() or "0").partition(" ")
    title = Text("Column “{header}”", header=header) if header else Text("Column {number}", number=number)
    return Form(title, actions.SendColumnRole(sent.draft, int(number)), [field])


@on_entry(actions.SendColumnRole)
async def import_column_form(actor: Actor, sent: actions.SendColumnRole, values: Values) -> Card:
    role = Role(values.text("role") or Role.IGNORE)
    return preview_card(await import_columns.assign_role(actor, sent.draft, sent.column, role))


@on_entry(actions.CorrectWhoIsWho)
async def import_match(actor: Actor, sent: actions.CorrectWhoIsWho, values: Values) -> Card:
    wanted = await previews.waiting(actor, sent.draft, Import)
    same = wanted.same | {value[1:]: value[0] == "1" for value in values[""]}
    return preview_card(await previews.propose(actor, replace(wanted, same=same), sent.draft))
