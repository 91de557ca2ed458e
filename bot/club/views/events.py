"""An event that is no season, such as an imported tournament, with the table that its games give."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from bot.club.core import lookup
from bot.club.core.actor import Actor
from bot.model.errors import UserError
from bot.model.game import Event, Game, Status
from bot.model.league import League
from bot.model.player import Player
from bot.model.seasons.rules import SeasonRules
from bot.model.seasons.season import Division, Entrant, Standing, Tie
from bot.seasons.table import table

MOST_ROUNDS = 60
_RULES = SeasonRules(format="round_robin", points=(1.0, 0.5, 0.0), tie_breaks=())
"""The games don't tell which tie-breaks the event had, so equal points share a rank."""
_NUMBERED = re.compile(r"([0-9]{1,3})(?:\.[0-9]+)*")
"""PGN writes board 2 of round 3 as 3.2."""


@dataclass(frozen=True)
class EventState:
    event: Event
    league: League
    games: list[Game]
    """Those that count, in the order of play."""
    players: dict[int, Player]

    @cached_property
    def rounds(self) -> dict[int | str, list[Game]]:
        """The games by their round's number or name. It is empty unless every game has a round."""
        found: dict[int | str, list[Game]] = defaultdict(list)
        for game in self.games:
            if not game.round:
                return {}
            numbered = _NUMBERED.fullmatch(game.round)
            found[int(numbered[1]) if numbered else game.round].append(game)
        if len(found) > MOST_ROUNDS:
            return {}
        return dict(sorted(found.items()) if all(isinstance(one, int) for one in found) else found)

    @cached_property
    def division(self) -> Division:
        """Each side is an entrant, and a tie's `board` is its game's number. A game of more sides is no tie."""
        games = [game for game in self.games if len(game.sides) <= 2]
        sides = {tuple(sorted(side)) for game in games for side in game.sides}
        by_name = sorted(sides, key=lambda side: ([self.players[one].name.casefold() for one in side], side))
        ids = {side: number for number, side in enumerate(by_name, 1)}
        rounds = {game.number: at for at, same in enumerate(self.rounds.values(), 1) for game in same}
        ties = []
        for game in games:
            first, *second = (ids[tuple(sorted(side))] for side in game.sides)
            round = rounds.get(game.number, 1)
            ties.append(Tie(round, game.number, first, second[0] if second else None, game.result))
        entrants = (Entrant(0, number, side, seed=number) for side, number in ids.items())
        return Division(_RULES, tuple(entrants), tuple(ties))

    @cached_property
    def rows(self) -> list[Standing]:
        return table(self.division)


async def listed(actor: Actor, league: int) -> list[Event]:
    """The league's events but those of its seasons, newest first."""
    async with actor.read() as store:
        seasons = {season.event for season in await store.seasons.all()}
        events = [one for one in (await store.leagues.events(league)).values() if one.id not in seasons]
    return sorted(events, key=lambda one: (one.last_day or actor.today, one.id), reverse=True)


async def show(actor: Actor, number: int) -> EventState:
    async with actor.read() as store:
        event = await store.leagues.event(number)
        if event is None or any(season.event == number for season in await store.seasons.all()):
            raise UserError("There is no such event.")
        games = [game for game in await store.games.of_events([number]) if game.status is Status.COUNTED]
        players = await store.players.some({player for game in games for player in game.players})
        league = await lookup.league_by_id(store, event.league)
    return EventState(event, league, sorted(games, key=lambda game: game.position), players)
