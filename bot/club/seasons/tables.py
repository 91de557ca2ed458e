"""A season's tables, with each entrant's chances."""

import asyncio
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache
from operator import sub
from typing import NamedTuple

from bot.club.core import heavy
from bot.club.core.actor import Actor
from bot.club.leagues import live_updates
from bot.club.seasons.teams import line_ups
from bot.club.views import season_lookup
from bot.club.views.profiles import states_of
from bot.club.views.season_state import SeasonState
from bot.locales import Plural, Text
from bot.model import position
from bot.model.choices import Choice, Unclear
from bot.model.game import Sides
from bot.model.points import half_points
from bot.model.seasons.rules import TieBreak
from bot.model.seasons.season import Phase, Standing, Tie
from bot.model.stored import jobs
from bot.ratings import what_if
from bot.seasons import divisions, matches
from bot.seasons.chances import Chances, chances, to_qualify
from bot.seasons.formats.playoffs import on_its_own
from bot.seasons.formats.registry import format_of
from bot.seasons.table import table, withdrawn_last
from bot.store import effort
from bot.store.tables.followers import Follower

BY_SEED = Text("Between equal ranks, the seeding decides who goes up or down.")

SIMULATED_ENTRANT = 250
"""The chances of one entrant take as long as reading this many rows."""
DRAWN_ENTRANT = 150
"""The same for their part of a picture."""


class DivisionTable(NamedTuple):
    """A division's standings, with what a card shows beside them."""

    state: SeasonState
    division: int
    rows: Sequence[Standing]
    up: int
    """How many entrants are promoted."""
    down: int
    """How many are relegated."""
    chances: dict[int, Chances]
    """By entrant. It is empty where the chances weren't simulated."""
    stages: dict[int, Text]
    """How far each entrant has come in a knockout. It is empty where points decide."""
    board_points: dict[int, float]
    """By team. It is empty unless the season is on boards."""
    playoff_chances: Mapping[int, float] | None = None
    """Each entrant's chance to qualify, if that was simulated."""

    @property
    def through(self) -> Collection[int]:
        """In a group, those who are in the playoffs, or would be if it ended today."""
        state = self.state
        if self.division == state.playoff_division:
            return ()
        if state.season.playoffs:
            return state.season.playoffs.seeds
        return (
            state.qualified
            if state.season.phase is Phase.RUNNING and any(row.points for row in self.rows)
            else ()
        )

    @property
    def tie_breaks(self) -> tuple[TieBreak, ...]:
        return self.state.rules_of(self.division).tie_breaks

    @property
    def staying(self) -> list[Standing]:
        """The rows of those who haven't withdrawn."""
        return [row for row in self.rows if not self.state.entrants[row.entrant].withdrawn]

    @property
    def seed_decides(self) -> bool:
        """Whether the line of promotion or relegation runs between two who share a rank."""
        ranks = [row.rank for row in self.staying]
        return any(
            0 < cut < len(ranks) and ranks[cut - 1] == ranks[cut] for cut in (self.up, len(ranks) - self.down)
        )

    def result(self, row: Standing) -> Text:
        """The entrant's points, or how far they have come."""
        if self.board_points and not self.stages:
            match, board = half_points(row.points), half_points(self.board_points[row.entrant])
            return Text("{match} MP · {board} BP", match=match, board=board)
        # Half a point is singular, too.
        count, points = 1 if 0 < row.points <= 1 else 2, half_points(row.points)
        return self.stages.get(row.entrant) or Plural(
            "{points} point", "{points} points", count, points=points
        )

    def are_level(self, one: Standing, other: Standing) -> bool:
        """Whether only the tie-breaks can part the two."""
        if self.stages:
            return str(self.result(one)) == str(self.result(other))
        return one.points == other.points

    @property
    def points_key(self) -> Text | None:
        """What the abbreviations in `result` mean."""
        return Text("MP: match points · BP: board points") if self.board_points and not self.stages else None


def table_of(state: SeasonState, division: int) -> DivisionTable:
    """The table as it stands, or as it was archived when the season closed."""
    archive = state.season.archive
    played = state.division(division)
    rows = archive[division - 1] if archive else table(played)
    rows = withdrawn_last(rows, {one.id for one in state.entrants.values() if one.withdrawn})
    sizes = [
        sum(one.division == number and not one.withdrawn for one in state.entrants.values())
        for number in state.divisions
    ]
    stages = format_of(played.rules).stages(played)
    up, down = divisions.moves(state.season.rules, sizes, division)
    board_points = matches.totals(played) if played.rules.boards > 1 else {}
    return DivisionTable(state, division, rows, up, down, {}, stages, board_points)


def changed_since_closing(state: SeasonState) -> bool:
    """Whether a game was confirmed, corrected or voided after the final tables were made."""
    if not state.season.archive:
        return False
    today = state.with_todays_results()
    if state.season.closing and state.season.closing.ties:
        return any(today.tie(one) != state.tie(one) for one in state.fixtures)
    # An earlier release archived only the tables.
    return any(
        {row.entrant: row.points for row in rows}
        != {row.entrant: row.points for row in table(today.division(number))}
        for number, rows in enumerate(state.season.archive, 1)
    )


def for_picture(state: SeasonState) -> SeasonState:
    """The season as a picture shows it, in which results and table must agree.

    Those are today's if an earlier release closed the season, since it didn't keep the results.
    """
    effort.spend(DRAWN_ENTRANT * len(state.entrants))
    kept = state.season.closing and state.season.closing.ties
    return state if kept else state.with_todays_results()


def all_tables(state: SeasonState) -> list[DivisionTable]:
    return [] if state.season.round == 0 else [table_of(state, number) for number in state.all_divisions]


async def standings(
    actor: Actor, season: str | int | None, division: int | None
) -> DivisionTable | SeasonState:
    """The table of the playoffs or else of the actor's own division, unless another is asked for.

    A season that hasn't started has no table, so the season itself is returned.
    """
    async with actor.read() as store:
        phases = [Phase.RUNNING] if await store.seasons.running() else list(Phase)
        state = await season_lookup.named(actor, store, season, phases)
    if state.season.round == 0:
        return state
    mine = state.entrant_of(actor.user)
    own = state.playoff_division if state.season.playoffs else state.entrants[mine].division if mine else 1
    number = division or own
    if number not in state.all_divisions:
        require_division(state, number)
    return await asyncio.to_thread(table_of, state, number)


def require_division(state: SeasonState, number: int) -> None:
    if number not in state.divisions:
        question = Text("{season} has no division {number}.", season=state.season.name, number=number)
        raise which_division(state, question)


def which_division(state: SeasonState, question: Text) -> Unclear:
    choices = [
        Choice(state.words.division_name(one) or state.season.name, one) for one in state.all_divisions
    ]
    return Unclear(question, choices, option="division")


@heavy.when_large
async def with_chances(actor: Actor, found: DivisionTable) -> DivisionTable:
    """The table with everybody's chances, unless its division has ended."""
    state = found.state
    over = state.season.playoffs and found.division != state.playoff_division
    if (
        state.season.phase is Phase.CLOSED
        or not state.format.has_chances
        or found.division in state.season.ended
        or over
    ):
        return found
    effort.spend(SIMULATED_ENTRANT * len(state.entrants))
    async with actor.read() as store:
        system, ratings = await states_of(
            store, state.league, {player.id for player in state.players.values()}
        )

    @cache
    def in_game(sides: Sides) -> float:
        """A side without a player loses."""
        if not all(sides):
            return 1.0 if sides[0] else 0.0 if sides[1] else 0.5
        return what_if.expected(system, sides, ratings, position.day_end(actor.today))

    return await asyncio.to_thread(_with_chances, found, in_game)


def _with_chances(found: DivisionTable, in_game: Callable[[Sides], float]) -> DivisionTable:
    state = found.state
    count = None if state.season.playoffs else state.season.rules.playoffs
    played = {n: on_its_own(state.division(n)) for n in (state.divisions if count else [found.division])}
    expected, begun = _expectations(state, [tie for one in played.values() for tie in one.ties], in_game)
    return found._replace(
        chances=chances(played[found.division], expected, found.up, found.down, begun),
        playoff_chances=to_qualify(list(played.values()), expected, count, begun) if count else None,
    )


def _expectations(
    state: SeasonState, ties: Sequence[Tie], in_game: Callable[[Sides], float]
) -> tuple[Callable[[int, int], float], dict[Tie, float]]:
    """The expected score of one entrant against another, and in those of the ties that are under way."""
    boards = state.season.rules.boards
    if boards == 1:
        return lambda a, b: in_game((state.side(a), state.side(b))), {}

    @cache
    def seats(team: int) -> list[tuple[int, ...]]:
        players = line_ups.available(state, team, state.season.round + 1)
        return [tuple(players[board : board + 1]) for board in range(boards)]

    def in_match(first: int, second: int) -> float:
        pairs = enumerate(zip(seats(first), seats(second), strict=True))
        return matches.expected_score(
            1 - in_game((b, a)) if n % 2 else in_game((a, b)) for n, (a, b) in pairs
        )

    def on_board(board: Tie, team: int) -> float:
        score = in_game(
            tuple(tuple(p.id for p in state.playing(board, one or 0)) for one in (board.first, board.second))
        )
        return score if team == board.first else 1 - score

    begun = {
        tie: matches.expected_score(
            (on_board(one, tie.first) for one in tie.boards if one.result is None and not one.annulled),
            lead=sub(*matches.board_points(tie)),
        )
        for tie in ties
        if tie.result is None
    }
    return in_match, begun


async def set_board(actor: Actor, season: str | None, remove: bool) -> SeasonState:
    """Keep a live table in the actor's channel, or remove it."""
    actor.require_organiser()
    async with actor.write() as store:
        state = await season_lookup.named(actor, store, season)
        follower = Follower(jobs.RedrawLiveTable(state.season.id), state.league.id, actor.channel)
        await live_updates.set_live(actor, store, follower, remove)
    return state
