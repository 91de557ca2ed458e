"""The games of a list that a member sent, as the organisers' card shows them."""

from typing import NamedTuple

from bot.club.core.actor import Actor
from bot.model.game import Game
from bot.model.report import Report


class ListView(NamedTuple):
    games: list[tuple[Game, Report]]
    names: dict[int, str]
    sender: str | None
    """None if the member is no player."""


async def show(actor: Actor, first: int, last: int) -> ListView:
    async with actor.read() as store:
        reports = await store.reports.some(range(first, last + 1))
        games = sorted(await store.games.some(list(reports)), key=lambda game: game.number)
        names = await store.players.names({player for game in games for player in game.players})
        sender = await store.players.of_user(reports[games[0].number].reporter) if games else None
    return ListView([(game, reports[game.number]) for game in games], names, sender.name if sender else None)
