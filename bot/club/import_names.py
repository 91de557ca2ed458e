"""Gives the names in a file their players."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from bot.formats.spellings import Likeness, likenesses, spellings
from bot.model.player import Player, name_key


@dataclass(frozen=True, slots=True)
class Cast:
    ids: dict[str, int]
    """By every spelling in the file."""
    new: list[Player]
    aliases: list[tuple[int, str]]
    likenesses: list[tuple[Likeness, bool]]
    """Each with whether the two are taken to be one person."""


def cast(names: Iterable[str], known: Mapping[str, int], last_id: int, same: Mapping[str, bool]) -> Cast:
    """`known` has every name and alias of the club. `same` has the organiser's decisions."""
    keys = {name_key(name): player for name, player in known.items()}
    decided = {name_key(name): choice for name, choice in same.items()}
    spelled = spellings(names)
    unknown = [name for name in dict.fromkeys(spelled.values()) if name_key(name) not in keys]
    found = [(one, decided.get(name_key(one.name), one.sure)) for one in likenesses(unknown, known)]
    accepted = {one.name: one.like for one, chosen in found if chosen}
    new: list[Player] = []
    aliases = []
    for name in unknown:
        if name in accepted:
            player = keys[name_key(accepted[name])]
            aliases.append((player, name))
        else:
            new.append(Player(player := last_id + len(new) + 1, name))
        keys[name_key(name)] = player
    return Cast({typed: keys[name_key(name)] for typed, name in spelled.items()}, new, aliases, found)
