"""Puts the games of a list into their fixtures and series, one after the other."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.club.games import fixture_matching
from bot.club.games.fixture_matching import Match
from bot.club.games.same_game import Telling, Twin, agree, meeting_of
from bot.club.games.series import finding, scores
from bot.club.games.series.scores import Doubt, Reading
from bot.club.views.season_state import SeasonState
from bot.locales import Text
from bot.model import position
from bot.model.game import Game
from bot.model.lists import Lists
from bot.model.result import Kind
from bot.seasons.series import Series, is_whole_score
from bot.store import Store


class LineInDoubt(NamedTuple):
    number: int
    doubt: Doubt
    may_be_total: bool = False
    """It may only sum up the lines before it."""


class Placed(NamedTuple):
    games: dict[int, Game]
    """By their lines, and with their numbers."""
    fixtures: dict[int, Match]
    """By the number of the game that fills each."""
    series: dict[int, Series]
    """By the number of each game in a series, that series as the game leaves it."""
    seasons: list[SeasonState]
    """The running seasons as these games leave them."""


async def place(
    store: Store,
    lists: Lists,
    seasons: list[SeasonState],
    games: Mapping[int, Game],
    names: Mapping[int, str],
    answers: Mapping[int, Reading | None],
) -> Placed | LineInDoubt:
    """Gives each line's game the earliest fixture that is still open. An answer of None leaves the line out."""
    placed, number = Placed({}, {}, {}, list(seasons)), await store.last_id("games")
    for line, game in games.items():
        if line in answers and answers[line] is None:
            continue
        number += 1
        result, whole = answers.get(line) or (game.result, None)
        game = game._replace(
            number=number, position=position.with_number(game.position, number), result=result
        )
        if whole is None and (doubt := _total(placed, game)):
            return LineInDoubt(line, doubt, may_be_total=True)
        match = next(iter(fixture_matching.open_for(placed.seasons, game.sides)), None)
        league = lists.for_sides(game.sides)
        friendlies = [one for one in placed.games.values() if one.number not in placed.fixtures]
        series = await finding.ahead_of(store, league, game, match, friendlies)
        read = scores.read(game, series, league.policy.scoring, names, whole, match is not None)
        if isinstance(read, Doubt):
            return LineInDoubt(line, read)
        placed.games[line] = game = match.filled_by(read) if match else read
        if game.series:
            placed.series[number] = (Series(game.best_of) if game.whole and not match else series).after(
                [game]
            )
        if match:
            placed.fixtures[number] = match
            placed.seasons[:] = [
                match.with_game(game) if one is match.state else one for one in placed.seasons
            ]
    return placed


def _total(placed: Placed, game: Game) -> Doubt | None:
    """Whether the line has the score of a series that the lines before it gave game by game."""
    theirs = [one for one in placed.series.values() if meeting_of(one.games[0]) == meeting_of(game)]
    if not theirs or not theirs[-1].is_over or theirs[-1].games[-1].whole or game.result.scores is None:
        return None
    if not agree(game, theirs[-1].games[0]._replace(result=theirs[-1].result or game.result)):
        return None
    prompt = Text(
        "This is the score of the series in the lines before it. Is it their total, or another series?"
    )
    return Doubt(prompt, [(Text("Another whole series"), Reading(game.result, True))])


def with_parts(twins: Mapping[int, Twin], tellings: Mapping[int, Telling]) -> dict[int, Twin]:
    """Where a line tells one game of a series that is stored whole, the lines with its other games repeat it too."""
    found = dict(twins)
    for line, twin in twins.items():
        stored, told = twin.game, tellings[line].game
        if (
            not stored.whole
            or stored.result.kind is not Kind.PLAYED
            or is_whole_score(told.result, stored.best_of)
        ):
            continue
        others = [
            number
            for number, (game, *_) in tellings.items()
            if number not in found and (meeting_of(game), game.day) == (meeting_of(told), told.day)
            if not is_whole_score(game.result, stored.best_of)
        ]
        count = int(sum(stored.result.scores or (1,)))
        found |= dict.fromkeys([line, *others[: count - 1]], Twin(stored, agrees=False, part=True))
    return dict(sorted(found.items()))
