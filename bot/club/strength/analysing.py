"""An analysis, from the request to the findings. It never changes a rating."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.club.core import lookup
from bot.club.core.actor import Actor
from bot.club.strength import findings, sources, work
from bot.club.strength.findings import Findings, Judged, Seat
from bot.club.strength.sources import File, Selection
from bot.locales import Text
from bot.model.errors import UserError
from bot.model.player import Player
from bot.strength.engine import find_engine


class Outcome(NamedTuple):
    found: Findings
    draft: int
    notes: Sequence[Text]


async def analyse(
    actor: Actor, address: str | None, file: File | None, name: str | None, count_use: Callable[[], None]
) -> Outcome | None:
    """None if nothing was given and the actor has no linked account.

    `count_use` is called once there is work for the engine, and may refuse it.
    """
    queue = actor.analyses
    assert queue is not None and actor.user is not None
    program = find_engine(queue.engine)
    if address and file:
        raise UserError("Give either the address of a `game` or a `file`, not both.")
    player = await _player(actor, name, must_be_linked=not address and not file)
    if not (address or file or player):
        return None

    async with queue.request(actor.club.id, actor.user):
        games, notes = await _select(actor, address, file, player)
        count_use()
        analyses = await work.analyse_all(actor, program, [one.play for one in games])
    judged = tuple(
        Judged(game.number, game.seats, game.result, analysis)
        for game, analysis in zip(games, analyses, strict=True)
    )
    found = Findings(judged, Seat(player.name, player.id) if player and len(games) > 1 else None)
    return Outcome(found, await findings.keep(actor, found), notes)


async def _player(actor: Actor, name: str | None, must_be_linked: bool) -> Player | None:
    """The player who was named. If the games are to come from accounts, the actor stands in for a name."""
    async with actor.read() as store:
        player = await lookup.player(actor, store, name) if name else None
        if not must_be_linked:
            return player
        player = player or await store.players.of_user(actor.user)
        if player and any(one.code is None for one in await store.accounts.of_player(player.id)):
            return player
    if player and player.user != actor.user:
        raise UserError(
            "{name} has no linked account on Lichess or Chess.com. They can link one with `/me link`, "
            "or you can give their games as a PGN `file`.",
            name=player.name,
        )
    return None


async def _select(actor: Actor, address: str | None, file: File | None, player: Player | None) -> Selection:
    if address:
        return await sources.from_address(actor, address, player)
    if file:
        return await sources.from_file(actor, file, player)
    assert player is not None
    return await sources.from_accounts(actor, player)
