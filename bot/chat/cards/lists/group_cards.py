"""The organisers' cards and forms for groups of players."""

from bot.chat import actions
from bot.chat.cards.forms import Field, Form
from bot.chat.cards.layout import MENU_LENGTH, Button, Card, Menu, Option, danger, primary
from bot.club.players.groups import Overview, Sized
from bot.club.views.lists.filter_words import missing_years
from bot.club.views.lists.groups import rule_of
from bot.club.words.wording import first_few
from bot.locales import Joined, Layout, Plural, Strong, Text
from bot.model.player import MAX_GROUP_NAME
from bot.store.tables.groups import Basis, Group

_SHOWN_NAMES = 50
_BASES = {
    Basis.CHOICE: Text("The players that I choose"),
    Basis.AGE: Text("By age, from the birth year"),
    Basis.RATING: Text("By rating"),
}
GROUPS = Button(Text("All groups"), actions.ShowGroups())


def _size(one: Sized) -> Text | None:
    return None if one.names is None else Plural("{n} player", "{n} players", len(one.names))


def _rule(group: Group) -> Text | None:
    return None if group.basis is Basis.CHOICE else rule_of(group)


def overview_card(found: Overview) -> Card:
    lines: list[Text] = [
        Joined(" · ", Strong(one.group.name), _size(one), _rule(one.group)) for one in found.groups
    ]
    none = Text("There are none yet. Make one here, or import a roster with a column “Group”.")
    by_age = any(one.group.basis is Basis.AGE for one in found.groups)
    missing = missing_years(len(found.without_birth_year)) if by_age else None
    choices = [Option(one.group.name, str(one.group.id)) for one in found.groups]
    return Card(
        Text("Groups of players"),
        [*(lines or [none]), *(["", missing] if missing else [])],
        Text("Members choose a group in the menu of /leaderboard."),
        [primary(Text("New group"), actions.EditGroup(None))],
        [
            Menu(Text("Open a group"), actions.OpenGroup(first), choices[first : first + MENU_LENGTH])
            for first in range(0, len(choices), MENU_LENGTH)
        ],
    )


def group_card(found: Overview, number: int, outcome: Text | None = None) -> Card:
    one = found.of(number)
    group = one.group
    lines: list[object] = [outcome, Strong(Joined(" · ", _size(one), _rule(group)))]
    if one.names:
        lines.append(Layout("{names}", names=first_few(one.names, _SHOWN_NAMES)))
    if group.basis is Basis.RATING:
        lines.append(Text("Each league goes by its own ratings. `/leaderboard` shows who is in it."))
    if group.basis is Basis.AGE and found.without_birth_year:
        missing = Layout("{names}", names=first_few(found.without_birth_year))
        lines += ["", missing_years(len(found.without_birth_year)), missing]
    if group.basis is Basis.CHOICE:
        buttons = [primary(Text("Add players"), actions.PlacePlayers(number, True))]
        buttons += (
            [Button(Text("Take players out"), actions.PlacePlayers(number, False))] if one.names else []
        )
        buttons.append(Button(Text("Rename"), actions.EditGroup(number)))
    else:
        buttons = [Button(Text("Change name or limits"), actions.EditGroup(number))]
    buttons += [danger(Text("Delete the group"), actions.DeleteGroup(number)), GROUPS]
    return Card(Layout("{group}", group=group.name), lines, buttons=buttons)


def group_form(group: Group | None) -> Form:
    fields = [Field("name", Text("Name"), default=group.name if group else None, length=MAX_GROUP_NAME)]
    if group is None:
        choices = [Option(label, basis) for basis, label in _BASES.items()]
        fields.append(Field("basis", Text("Who is in it?"), "choice", options=choices))
    if group is None or group.basis is not Basis.CHOICE:
        under = Text("An age or a rating: 18 for U18, or 1600. Empty for no limit")
        least = Text("An age or a rating: 50 for seniors, or 2000. Empty for no limit")
        fields += [
            Field("under", Text("Under"), "line", group.under if group else None, False, under, length=4),
            Field("least", Text("At least"), "line", group.least if group else None, False, least, length=4),
        ]
    title = Text("Change {group}", group=group.name) if group else Text("New group")
    return Form(title, actions.GroupForm(group.id if group else None), fields)


def players_form(group: Group, inside: bool) -> Form:
    title = (
        Text("Add to {group}", group=group.name) if inside else Text("Take out of {group}", group=group.name)
    )
    names = Field("names", Text("Players"), "text", hint=Text("One name on each line"), length=4000)
    return Form(title, actions.PlacePlayersForm(group.id, inside), [names])
