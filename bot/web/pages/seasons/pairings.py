"""Fixtures and games as lines of two sides with the score between them."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from bot.club.seasons.teams import match_words
from bot.club.views.events import EventState
from bot.club.views.season_state import SeasonState
from bot.club.views.season_words import score_of
from bot.club.words.seats import COLOURS
from bot.club.words.wording import describe_game
from bot.locales import Digits, Joined, Text
from bot.model.game import Game
from bot.model.result import Kind
from bot.model.seasons.season import Fixture, Tie
from bot.seasons import matches
from bot.web import addresses
from bot.web.links import to_player
from bot.web.pages.seasons.field import counted, entrant_links
from bot.web.routing import Link


class Side(NamedTuple):
    who: Sequence[Link]
    won: bool = False
    colour: Text | None = None
    white: bool = False


class Line(NamedTuple):
    sides: Sequence[Side]
    """Two of them, or none for a game that only its `score` describes."""
    score: Link
    anchor: str | None = None
    notes: Sequence[object] = ()
    games: Sequence[Link] = ()
    """The games of a series."""
    boards: "Sequence[Line]" = ()


class Group(NamedTuple):
    heading: object
    lines: Sequence[Line]
    notes: Sequence[object] = ()


def _line(tie: Tie, first: Sequence[Link], second: Sequence[Link], href: str | None) -> Line:
    result = None if tie.annulled else tie.result
    if tie.second is None:
        worth = (result.scores[0] if result.scores else 1.0) if result else 0.0
        words = Text("bye") if worth == 1 else Text("half-point bye") if worth else Text("no game")
        return Line([Side(first), Side([Link(words, None)])], Link("", None))
    sides = [
        Side(
            who,
            result is not None
            and (result.shootout or result.places)[at] < max(result.shootout or result.places),
        )
        for at, who in enumerate((first, second))
    ]
    notes = [
        Text("annulled") if tie.annulled else None,
        Text("by forfeit") if result and result.kind is Kind.FORFEIT else None,
        Text("decided by a shoot-out") if result and result.shootout else None,
    ]
    return Line(sides, Link(Digits(score_of(tie) or "–"), href), notes=[one for one in notes if one])


def _board(state: SeasonState, match: Fixture, board: Fixture) -> Line:
    """The match's first team stands on the left on every board."""
    tie = state.tie(board)
    teams = (match.first, match.opponent_of(match.first))
    seats = [
        [to_player(one) for one in state.playing(tie, team)] or [Link(match_words.NOBODY, None)]
        for team in teams
    ]
    # Only who won a board counts for the match, and not by how much.
    result = tie.result and tie.result._replace(scores=None)
    result = result if result is None or tie.first == match.first else result.flipped()
    line = _with_games(state, board, tie._replace(result=result), *seats)
    if state.seats is not COLOURS:
        return line
    sides = [
        side._replace(colour=COLOURS.first if team == tie.first else COLOURS.second, white=team == tie.first)
        for side, team in zip(line.sides, teams, strict=True)
    ]
    return line._replace(sides=sides)


def _with_games(
    state: SeasonState, fixture: Fixture, tie: Tie, first: Sequence[Link], second: Sequence[Link]
) -> Line:
    games = counted(state, fixture)
    single = len(games) == 1 and tie.result is not None
    line = _line(tie, first, second, addresses.game(games[0]) if single else None)
    series = state.words.series(fixture)
    return line._replace(
        anchor=f"tie-{fixture.id}",
        notes=[*line.notes, *([series] if series else [])],
        games=[Link(Text("Game #{number}", number=one), addresses.game(one)) for one in games if not single],
    )


def _fixture(state: SeasonState, fixture: Fixture) -> Line:
    tie = state.tie(fixture)
    second = [] if tie.second is None else entrant_links(state, tie.second)
    line = _with_games(state, fixture, tie, entrant_links(state, tie.first), second)
    waits = tie.annulled and state.awaits_earlier_tie(tie)
    notes: list[object] = [Text("waits for an earlier tie")] if waits else list(line.notes)
    if tie.advances is not None:
        notes.append(Text("{name} goes on by an organiser's ruling.", name=state.name(tie.advances)))
    if not state.is_match(fixture):
        return line._replace(notes=notes)
    if not tie.annulled and any(board.result for board in tie.boards):
        so_far = Digits(match_words.score(*matches.board_points(tie)).replace("–", " : "))
        line = line._replace(score=Link(so_far, None))
    decision = match_words.decision(state, fixture)
    boards = [_board(state, fixture, board) for board in state.boards_of(fixture)]
    return line._replace(notes=[*notes, *([decision] if decision else [])], boards=boards)


def of_fixtures(state: SeasonState, fixtures: Iterable[Fixture]) -> list[Group]:
    """The fixtures under the names of their divisions and rounds."""

    def heading(fixture: Fixture) -> str:
        name = Text("Challenges") if state.is_ladder else state.words.tie_name(fixture)
        return str(Joined(" · ", state.words.division_name(fixture.division), name))

    groups = []
    for name, some in groupby(sorted(fixtures, key=lambda one: one.division), heading):
        same = list(some)
        resting = state.resting(same[0].division, same[0].round)
        notes = [Text("{name} rests in this round.", name=state.name(one)) for one in resting]
        groups.append(Group(name, [_fixture(state, one) for one in same], notes))
    return groups


def _game(state: EventState, game: Game) -> Line:
    href = addresses.game(game.number)
    if len(game.sides) > 2:
        names = {one: state.players[one].name for one in game.players}
        return Line([], Link(describe_game(game, names), href))
    first, *second = ([to_player(state.players[one]) for one in side] for side in game.sides)
    return _line(Tie(0, 0, 1, 2 if second else None, game.result), first, second[0] if second else [], href)


def of_games(state: EventState, games: Iterable[Game], round: object = None) -> list[Group]:
    """The games under their days."""
    return [
        Group(Joined(" · ", round, day), [_game(state, game) for game in same])
        for day, same in groupby(games, lambda game: game.day)
    ]
