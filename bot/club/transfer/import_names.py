"""Gives the names in a file their players."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from bot.club.core import forgotten
from bot.formats.spellings import Likeness, likenesses, spellings
from bot.model.player import Player, name_key
from bot.store import Store
from bot.store.tables.traces import Trace
from bot.store.threads import aside


@dataclass(frozen=True, slots=True)
class Cast:
    ids: dict[str, int]
    """The player's id for every spelling of a name in the file."""
    new: list[Player]
    aliases: list[tuple[int, str]]
    likenesses: list[tuple[Likeness, bool]]
    """The names that resemble another, each with whether the two are taken to be one person."""
    forgotten: Collection[int]
    """The ids of the club's forgotten players."""


async def cast(store: Store, names: Iterable[str], same: Mapping[str, bool]) -> Cast:
    """`same` has the organiser's decisions about who is who."""
    known, last_id = await store.players.spellings(), await store.last_id("players")
    keys = {name_key(name): player for name, player in known.items()}
    spelled = await aside(spellings, names)
    unknown = [name for name in dict.fromkeys(spelled.values()) if name_key(name) not in keys]
    placeholders = await store.players.names(await store.players.placeholders())
    traced = await forgotten.named(store, unknown, Trace.NAME)
    # In the file's order, so that every process words the preview alike.
    gone = {
        name: placeholders[traced[name][-1]]
        for name in unknown
        if name in traced and traced[name][-1] in placeholders
    }

    def work() -> Cast:
        decided = {name_key(name): choice for name, choice in same.items()}
        alike = {one.name: one for one in likenesses(unknown, known)}
        alike |= {
            name: Likeness(name, placeholder, sure=True)
            for name, placeholder in gone.items()
            if name not in alike or not alike[name].sure
        }
        found = [(one, decided.get(name_key(one.name), one.sure)) for one in alike.values()]
        accepted = {one.name: one.like for one, chosen in found if chosen}
        new: list[Player] = []
        aliases = []
        for name in unknown:
            if name not in accepted:
                new.append(Player(player := last_id + len(new) + 1, name))
            elif (player := keys[name_key(accepted[name])]) not in placeholders:
                aliases.append((player, name))
            keys[name_key(name)] = player
        ids = {typed: keys[name_key(name)] for typed, name in spelled.items()}
        return Cast(ids, new, aliases, found, placeholders.keys())

    return await aside(work)
