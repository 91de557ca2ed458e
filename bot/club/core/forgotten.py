"""Recognises a forgotten person, so that suspensions and limits hold and imports don't bring them back."""

from collections.abc import Iterable

from bot.formats.spellings import sure_key
from bot.model.player import Player, stand_in
from bot.store import Store
from bot.store.tables.traces import Trace


async def remember(
    store: Store, placeholder: int, users: Iterable[int], names: Iterable[str], in_files: Iterable[str]
) -> None:
    await store.traces.add(Trace.USER, map(str, users), placeholder)
    await store.traces.add(Trace.NICKNAME, map(sure_key, names), placeholder)
    await store.traces.add(Trace.NAME, map(sure_key, in_files), placeholder)


async def placeholders_of(store: Store, user: int | None) -> list[int]:
    """The placeholders that this member became when they were forgotten."""
    return (await store.traces.find(Trace.USER, [str(user)])).get(str(user), [])


async def ids_of(store: Store, user: int) -> list[int]:
    """Every id under which this member's reports and disputes are stored."""
    return [user, *map(stand_in, await placeholders_of(store, user))]


async def named(store: Store, names: Iterable[str], kind: Trace = Trace.NICKNAME) -> dict[str, list[int]]:
    """The placeholders of those who had these names, oldest first. Other names are left out."""
    if not await store.traces.any(kind):
        return {}
    keys = {name: sure_key(name) for name in set(names)}
    found = await store.traces.find(kind, keys.values())
    return {name: found[key] for name, key in keys.items() if key in found}


async def suspended(store: Store, user: int | None) -> Player | None:
    """The suspended placeholder of this member, if they have one."""
    placeholders = await placeholders_of(store, user)
    players = await store.players.some(placeholders) if placeholders else {}
    return next((player for player in players.values() if player.suspended), None)


async def same_person(store: Store, player: Player) -> list[Player]:
    """The player and the others whom the same member has been, before or after being forgotten."""
    users = await store.players.users()
    found = await store.traces.find(Trace.USER, map(str, users.values()))
    groups = [[number, *found.get(str(user), ())] for number, user in users.items()]
    groups += await store.traces.sharing(Trace.USER)
    numbers = {player.id, *(number for group in groups if player.id in group for number in group)}
    return list((await store.players.some(numbers)).values())
