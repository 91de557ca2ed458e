"""Organisers' changes to the groups of players."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.club.core import lookup
from bot.club.core.actor import Actor
from bot.club.core.previews import Change, Proposal, Wording
from bot.club.views.lists import groups
from bot.locales import Plural, Text
from bot.model.errors import UserError
from bot.model.log import Action
from bot.model.player import checked_group_name, name_key
from bot.store import Store
from bot.store.tables.groups import MOST_GROUPS, Basis, Group

_BOUNDS = {Basis.AGE: (1, 120), Basis.RATING: (1, 5000)}


class Sized(NamedTuple):
    group: Group
    names: list[str] | None
    """Today's players. None for a rule of rating, whose players differ from league to league."""


@dataclass(frozen=True, slots=True)
class Overview:
    groups: list[Sized]
    without_birth_year: list[str]

    def of(self, group: int) -> Sized:
        for one in self.groups:
            if one.group.id == group:
                return one
        raise UserError(groups.DELETED)


async def overview(actor: Actor) -> Overview:
    actor.require_organiser()
    async with actor.read() as store:
        players, today = await store.players.all(), await groups.in_every_league(store, actor.today)
        sized = [
            Sized(
                group,
                sorted((players[p].name for p in today[group.id]), key=name_key)
                if group.id in today
                else None,
            )
            for group in await store.groups.all()
        ]
        return Overview(sized, sorted(await store.players.without_birth_year(), key=name_key))


def _bound(value: float | None, basis: Basis) -> int | None:
    low, high = _BOUNDS[basis]
    if value is not None and not (low <= value <= high and value.is_integer()):
        raise UserError(
            "A limit of this group must be a whole number from {low} to {high}.", low=low, high=high
        )
    return None if value is None else int(value)


def _rule(basis: Basis, least: float | None, under: float | None) -> tuple[int | None, int | None]:
    if basis is Basis.CHOICE:
        if least is not None or under is not None:
            raise UserError(
                "A group of chosen players has no limits. Leave them empty, or go by age or rating."
            )
        return None, None
    if least is None and under is None:
        raise UserError("Give a limit, such as 18 in “Under” for juniors, or 50 in “At least” for seniors.")
    bounds = _bound(least, basis), _bound(under, basis)
    if least is not None and under is not None and least >= under:
        raise UserError("“At least” must be lower than “Under”. Change one, or leave one empty.")
    return bounds


async def _log(actor: Actor, store: Store, before: object, after: object) -> None:
    await actor.log(store, Action.GROUP, before=before, after=after)
    await store.followers.touch(actor.time)


def _facts(group: Group) -> dict[str, object]:
    facts = {"group": group.name, "least": group.least, "under": group.under}
    return {name: value for name, value in facts.items() if value is not None}


async def save(
    actor: Actor, number: int | None, name: str, basis: Basis | None, least: float | None, under: float | None
) -> int:
    """Make a group, or change the name and the limits of the one with this number. Returns its number."""
    actor.require_organiser()
    name = checked_group_name(name)
    async with actor.write() as store:
        old, existing = (
            None if number is None else await groups.by_id(store, number),
            await store.groups.all(),
        )
        if any(name_key(one.name) == name_key(name) and one != old for one in existing):
            raise UserError("There is a group called “{name}” already. Choose another name.", name=name)
        if old is None and len(existing) >= MOST_GROUPS:
            raise UserError("A club can have {limit} groups. Delete one first.", limit=MOST_GROUPS)
        basis = old.basis if old else basis or Basis.CHOICE
        rule = _rule(basis, least, under)
        new = Group(old.id if old else await store.next_id("player_groups"), name, basis, *rule)
        if new != old:
            await store.groups.save(new)
            await _log(actor, store, old and _facts(old), _facts(new))
    return new.id


async def place(actor: Actor, number: int, names: Sequence[str], inside: bool) -> int:
    """Put players in a group or take them out, all or none. Returns for how many that changed something."""
    actor.require_organiser()
    if not names:
        raise UserError("Name at least one player, one on each line.")
    async with actor.write() as store:
        group = await groups.by_id(store, number)
        if group.basis is not Basis.CHOICE:
            raise UserError(
                "{group} goes by a rule, so nobody is put in or taken out by hand.", group=group.name
            )
        named = {(await lookup.player(actor, store, name)).id for name in names}
        before = (await groups.chosen(store))[group.id]
        after = before | named if inside else before - named
        if inside:
            await store.groups.add((group.id, player) for player in after - before)
        else:
            merged = {gone for gone, stays in (await store.players.merged()).items() if stays in named}
            await store.groups.remove((group.id, player) for player in named | merged)
        if after != before:
            await _log(actor, store, {"members": len(before)}, {"group": group.name, "members": len(after)})
    return len(before ^ after)


class DeleteGroup(Proposal, name="DeleteGroup"):
    group: int

    async def prepare(self, actor: Actor, store: Store) -> Change:
        group = await groups.by_id(store, self.group)
        size = len((await groups.chosen(store))[group.id])

        async def write(store: Store) -> None:
            await store.groups.delete(group.id)
            await _log(actor, store, {"group": group.name}, {"group": None})

        lost = Plural("The list of its {n} player is lost.", "The list of its {n} players is lost.", size)
        return Change(
            Wording(
                Text("Delete the group {group}?", group=group.name),
                Text("The group {group} was deleted", group=group.name),
                [*([lost] if size else []), Text("The players and their games stay.")],
                public=False,
                for_good=Text("Delete the group"),
            ),
            then=write,
        )
