"""Suggests games while someone types a number or the names of those who played."""

from collections.abc import Iterable

from bot.club.core.actor import Actor
from bot.club.core.lookup import SUGGESTIONS
from bot.club.words.wording import describe_game
from bot.locales import Joined, Layout, Text
from bot.model.game import Status
from bot.model.player import name_key

MOST_WORDS = 4
_STATUSES = {
    Status.PENDING: Text("not confirmed yet"),
    Status.VOID: Text("void"),
    Status.WITHDRAWN: Text("taken back"),
}


async def suggest(actor: Actor, typed: str, statuses: Iterable[Status] = Status) -> list[tuple[Text, int]]:
    """The newest games that fit, each as its label and its number. Every word must be in a player's name."""
    text = typed.strip().lstrip("#")
    prefix, words = (text, []) if text.isdecimal() else ("", name_key(text).split()[:MOST_WORDS])
    async with actor.read() as store:
        games = await store.games.search(prefix, words, statuses, SUGGESTIONS)
        names = await store.players.names({player for game in games for player in game.players})
    return [
        (
            Joined(
                " · ",
                Layout("#{number} {game}", number=game.number, game=describe_game(game, names)),
                game.day,
                _STATUSES.get(game.status),
            ),
            game.number,
        )
        for game in games
    ]
