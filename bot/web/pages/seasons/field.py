"""A division of a season, or an event, as the pages see both."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from typing import TypeVar

from bot.club.seasons import tables
from bot.club.views.events import EventState
from bot.club.views.season_state import SeasonState
from bot.club.words.seats import COLOURS, seats_in
from bot.model.game import Status
from bot.model.seasons.season import Division, Fixture, Standing, Tie
from bot.web import addresses
from bot.web.addresses import Address
from bot.web.links import to_player
from bot.web.routing import Link, NotFound

ROWS = 50
"""How many entrants a page of a table or a crosstable holds."""
ROUND = Address("season-{}-round-{}.html")
"""On a ladder, the second number is that of a page of challenges."""
SQUADS = Address("season-{}-teams-{}.html")
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Field:
    division: Division
    rows: Sequence[Standing]
    who: Mapping[int, Sequence[Link]]
    """Each entrant's team, or else their players."""
    href: Callable[[Tie], str | None]
    """Where more is told about a tie."""
    colours: Callable[[Tie], bool]
    """Whether the tie's first side is known to have White."""

    def name(self, entrant: int) -> str:
        return " & ".join(str(link.label) for link in self.who[entrant])


def page_count(items: int, size: int = ROWS) -> int:
    return max(1, ceil(items / size))


def on_page(items: Sequence[T], page: int, size: int = ROWS) -> Sequence[T]:
    if not 1 <= page <= page_count(len(items), size):
        raise NotFound
    return items[(page - 1) * size : page * size]


def entrant_links(state: SeasonState, entrant: int) -> list[Link]:
    found = state.entrants[entrant]
    if found.name is None:
        return [to_player(player) for player in state.members([entrant])]
    squad = f"{SQUADS(state.season.id, found.division)}#team-{entrant}" if state.season.round else None
    return [Link(state.name(entrant), squad if found.division else None)]


def counted(state: SeasonState, fixture: Fixture) -> list[int]:
    """The numbers of the fixture's confirmed games."""
    return [game.number for game in state.games_of(fixture) if game.status is Status.COUNTED]


def round_page(state: SeasonState, round: int) -> int:
    return page_count(round) if state.is_ladder else round


def of_division(state: SeasonState, number: int) -> Field:
    fixtures = {(one.round, one.board): one for one in state.pairings if one.division == number}

    def href(tie: Tie) -> str:
        fixture = fixtures[tie.round, tie.board]
        if len(games := counted(state, fixture)) == 1:
            return addresses.game(games[0])
        return f"{ROUND(state.season.id, round_page(state, tie.round))}#tie-{fixture.id}"

    division = state.division(number)
    who = {entrant: entrant_links(state, entrant) for entrant in state.entrants}
    colours = state.seats is COLOURS and division.rules.boards == division.rules.best_of == 1
    return Field(division, tables.table_of(state, number).rows, who, href, lambda tie: colours)


def of_event(state: EventState) -> Field:
    who = {one.id: [to_player(state.players[p]) for p in one.players] for one in state.division.entrants}
    chess = seats_in(state.league) is COLOURS
    white = {game.number for game in state.games if chess and game.first_moves}
    return Field(
        state.division, state.rows, who, lambda tie: addresses.game(tie.board), lambda tie: tie.board in white
    )
