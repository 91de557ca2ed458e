"""A roster's column of groups: what an import adds, how that is taken back, and the export that reads back in."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.club.core.actor import Actor
from bot.club.views.lists import groups
from bot.club.words.wording import first_few
from bot.formats.values import Cell, FilePlayer, Sheet
from bot.locales import Plural, Text
from bot.model.errors import UserError
from bot.model.player import name_key
from bot.store import Store
from bot.store.tables.groups import MOST_GROUPS, Basis, Group, Membership
from bot.store.tables.imports import Additions


@dataclass(frozen=True, slots=True)
class Grouping:
    new: Sequence[Group] = ()
    memberships: Sequence[Membership] = ()
    lines: Sequence[Text] = ()
    """What the preview says about them."""


async def find(store: Store, roster: Sequence[FilePlayer], ids: Mapping[str, int]) -> Grouping:
    if not any(row.groups for row in roster):
        return Grouping()
    known = {name_key(group.name): group for group in await store.groups.all()}
    last, inside = await store.last_id("player_groups"), await groups.chosen(store)
    new: list[Group] = []
    joining: dict[tuple[Group, int], None] = {}
    by_rule: dict[str, None] = {}
    for row in roster:
        for name in row.groups:
            if name_key(name) not in known:
                new.append(known.setdefault(name_key(name), Group(last + len(new) + 1, name)))
            group = known[name_key(name)]
            if group.basis is not Basis.CHOICE:
                by_rule[group.name] = None
            elif ids[row.name] not in inside[group.id]:
                joining[group, ids[row.name]] = None
    if len(known) > MOST_GROUPS:
        raise UserError(
            "With this file the club would have {count} groups, and it can have {limit}. "
            "Use fewer in the file, or remove that column.",
            count=len(known),
            limit=MOST_GROUPS,
        )
    sizes = Counter(group.name for group, _ in joining)
    lines: list[Text] = []
    if new:
        lines.append(Text("New groups: {groups}", groups=first_few([group.name for group in new])))
    for name, size in sizes.most_common(10):
        lines.append(Plural("{n} player joins {group}.", "{n} players join {group}.", size, group=name))
    if (more := len(sizes) - 10) > 0:
        lines.append(Plural("Players join {n} more group.", "Players join {n} more groups.", more))
    if any(inside.values()):
        lines.append(Text("An import takes nobody out of a group."))
    if by_rule:
        lines.append(
            Text("These groups go by their rule, and not by the file: {groups}", groups=list(by_rule))
        )
    return Grouping(new, [(group.id, player) for group, player in joining], lines)


async def write(actor: Actor, store: Store, grouping: Grouping) -> None:
    if grouping.new:
        await store.next_id("player_groups", len(grouping.new))
        await store.followers.touch(actor.time)
    await store.groups.save(*grouping.new)
    await store.groups.add(grouping.memberships)


async def take_back(actor: Actor, store: Store, added: Additions) -> None:
    """A group that the import made stays if somebody else was put in it since."""
    await store.groups.remove(added.memberships)
    for group in set(added.groups) - {group for group, _ in await store.groups.memberships()}:
        await store.groups.delete(group)
        await store.followers.touch(actor.time)


async def players_sheet(store: Store) -> Sheet:
    """Everybody with the groups that they were put in. It has no ratings, so importing it changes none."""
    known, inside = await store.groups.all(), await groups.chosen(store)
    players = [one for one in (await store.players.all()).values() if not (one.forgotten or one.merged_into)]
    rows: list[list[Cell]] = [
        [player.name, "; ".join(group.name for group in known if player.id in inside[group.id]) or None]
        for player in sorted(players, key=lambda player: name_key(player.name))
    ]
    return Sheet("Players", ["player", "groups"], rows)
