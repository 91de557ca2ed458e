"""Two players or two pairs side by side: their meetings, and what their next game would change."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from bot.club.core import league_lists, lookup
from bot.club.core.actor import Actor
from bot.club.core.participants import NameBook
from bot.club.views.profiles import league_to_show, rated_in, states_of
from bot.model import position
from bot.model.choices import Choice, Unclear
from bot.model.errors import UserError
from bot.model.game import Game, Sides
from bot.model.league import League
from bot.model.lists import is_doubles
from bot.model.player import Player
from bot.model.result import DRAW, LOSS, WIN
from bot.ratings import career, what_if
from bot.ratings.registry import check_sides
from bot.ratings.system import Entry, State
from bot.store import Store

LONGEST_SUGGESTION = 100
_JOINT = re.compile(r"\s*[&+,/]\s*|\s+(?:and|und)\s+|(?<=>)\s*(?=<@)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Versus:
    league: League
    sides: list[list[Player]]
    states: dict[int, State]
    histories: list[list[Entry]]
    """In the order of `players`."""
    games: list[Game]
    results: list[float]
    """The first side's points in each of the games."""
    names: dict[int, str]
    expected: float
    stakes: list[dict[int, Entry]]
    """What a win, a draw and a loss of the first side would do."""

    @property
    def players(self) -> list[Player]:
        return [player for side in self.sides for player in side]


def _names_in(text: str, book: NameBook) -> list[str]:
    """One name, or the two of a pair. A known name stays whole, even if it has an "&" in it."""
    if book.knows(text):
        return [text]
    cuts = [[text[: joint.start()], text[joint.end() :]] for joint in _JOINT.finditer(text)]
    names = max((cut for cut in cuts if all(cut)), key=lambda cut: sum(map(book.knows, cut)), default=[text])
    if len(names) > 1 and any(not book.knows(name) and _JOINT.search(name) for name in names):
        raise UserError("A side is one player or a pair, as in “Anna & Ben”.")
    return names


async def _player(actor: Actor, store: Store, book: NameBook, name: str) -> Player:
    is_me = not book.knows(name) and book.participant(name) == actor.person
    return await lookup.player(actor, store, None if is_me else name, former=True)


async def _side(actor: Actor, store: Store, book: NameBook, text: str, option: str) -> list[Player]:
    names, players = _names_in(text.strip(), book), []
    for index, name in enumerate(names):
        try:
            players.append(await _player(actor, store, book, name))
        except Unclear as doubt:
            choices = [
                Choice(label, " & ".join([*names[:index], str(meant), *names[index + 1 :]]))
                for label, meant in doubt.choices
            ]
            raise Unclear(doubt.question, choices, option=option) from None
    return players


async def _sides(actor: Actor, store: Store, first: str, second: str | None) -> list[list[Player]]:
    book = NameBook(actor, await store.players.keys())
    named = await _side(actor, store, book, first, "a")
    if second:
        sides = [named, await _side(actor, store, book, second, "b")]
    elif len(named) > 1:
        raise UserError("Name the other pair too, under `b`: “me & Ben”.")
    else:
        sides = [[await lookup.player(actor, store, None)], named]
    players = [player for side in sides for player in side]
    if twice := next((player for player in players if players.count(player) > 1), None):
        if len(players) == 2:
            raise UserError("Both names are {name} already. Choose two players.", name=twice.name)
        raise UserError("{name} is named twice. Name each player once.", name=twice.name)
    return sides


def _points(game: Game, sides: Sides) -> float | None:
    """The first side's points, or None if the two didn't meet in this game.

    Two players meet in any game that has them on different sides. A pair must be exactly its side.
    """
    one, two = (game.side_of(side[0]) for side in sides)
    if one is None or two is None or one == two:
        return None
    exact = [set(game.sides[one]), set(game.sides[two])] == [set(side) for side in sides]
    return game.result.points(one, two) if exact or not is_doubles(sides) else None


async def versus(actor: Actor, first: str, second: str | None, league: str | None) -> Versus:
    async with actor.read() as store:
        players = await _sides(actor, store, first, second)
        sides = tuple(tuple(player.id for player in side) for side in players)
        ids = [player for side in sides for player in side]
        played = [game for game in await store.games.of_player(ids[0]) if game.rated]
        met = [(game, points) for game in played if (points := _points(game, sides)) is not None]
        shared = set.intersection(*[await rated_in(store, player) for player in ids])
        chosen = await league_to_show(actor, store, league, {game.league for game, _ in met}, shared)
        # Two players who name the doubles list see how they did against each other there.
        if is_doubles(sides) or not league:
            chosen = await league_lists.for_sides(store, chosen, sides)
        check_sides(chosen.rules, sides)
        met = [(game, points) for game, points in met if game.league == chosen.id]
        system, states = await states_of(store, chosen, ids)
        histories = [await store.ratings.history_of(chosen.id, player) for player in ids]
        names = await store.players.names({player for game, _ in met[-5:] for player in game.players})
    now = position.day_end(actor.today)
    return Versus(
        chosen,
        players,
        states,
        histories,
        [game for game, _ in met],
        [points for _, points in met],
        names,
        what_if.expected(system, sides, states, now),
        [what_if.would_do(system, sides, result, states, now) for result in (WIN, DRAW, LOSS)],
    )


class Opponent(NamedTuple):
    player: int
    score: career.Score
    last: Game


def opponents(games: Iterable[Game], player: int) -> list[Opponent]:
    """The player's score against everybody they met in these games, the most frequent opponent first."""
    results: dict[int, list[float]] = defaultdict(list)
    last = {}
    for game in games:
        for other in game.players:
            if other != player and (points := _points(game, ((player,), (other,)))) is not None:
                results[other].append(points)
                last[other] = game
    order = sorted(results, key=lambda other: (-len(results[other]), -last[other].position, other))
    return [Opponent(other, career.score(results[other]), last[other]) for other in order]


async def suggest(actor: Actor, typed: str) -> list[str]:
    """Players' names. After a first name and an "&", they complete the pair."""
    found = await lookup.suggest_players(actor, typed)
    if joints := list(_JOINT.finditer(typed)):
        first, rest = typed[: joints[-1].start()].strip(), typed[joints[-1].end() :]
        partners = await lookup.suggest_players(actor, rest) if first else []
        found += [f"{first} & {name}" for name in partners if name.casefold() != first.casefold()]
    return [side for side in dict.fromkeys(found) if len(side) <= LONGEST_SUGGESTION][: lookup.SUGGESTIONS]
