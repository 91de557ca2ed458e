"""What correcting games will do to a running season beyond its table, for the correction's preview."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.club.core.actor import Actor
from bot.club.games import fixture_matching
from bot.club.views.season_state import Progress, SeasonState
from bot.locales import Text
from bot.model.game import Game
from bot.seasons import ladder
from bot.seasons.series import holding
from bot.store import Store

MOST_LINES = 8


async def notes(
    actor: Actor,
    store: Store,
    old: Sequence[Game],
    new: Sequence[Game],
    fixtures: Mapping[int, int | None] | None = None,
) -> list[Text]:
    """`fixtures` has, by the number of a game that moves, the fixture that it will fill."""
    lines: list[Text] = []
    for league in sorted({game.league for game in (*old, *new) if game.round}):
        for before in await fixture_matching.running(store, league):
            after = _corrected(before, new, fixtures or {})
            if before.is_ladder:
                lines += _places(before, after, actor.time)
            lines += _reopened(before, after) + _qualifiers(before, after)
    return lines


def _corrected(state: SeasonState, games: Sequence[Game], fixtures: Mapping[int, int | None]) -> SeasonState:
    state = replace(state, games=state.games | {game.number: game for game in games})
    for number, target in fixtures.items():
        left = (holding(one, set(one.games) - {number}) for one in state.fixtures if number in one.games)
        state = state.with_fixtures(*left)
        for fixture in state.some([target] if target else []):
            kept = fixture.games if state.season.rules.best_of > 1 else ()
            state = state.with_fixtures(holding(fixture, [*kept, number]))
    return state


def _shortened(lines: list[Text]) -> list[Text]:
    if len(lines) <= MOST_LINES + 1:
        return lines
    return [*lines[:MOST_LINES], Text("and {count} more", count=len(lines) - MOST_LINES)]


def _places(before: SeasonState, after: SeasonState, now: int) -> list[Text]:
    old, new = (ladder.replay(state.division(1), now) for state in (before, after))
    moves = [(one, old.place(one), new.place(one)) for one in new.order]
    lines = [
        Text("{name}: place {before} → {after}", name=after.name(one), before=was, after=place)
        for one, was, place in sorted(moves, key=lambda move: -abs(move[1] - move[2]))
        if was != place
    ]
    if lines or before.division(1).ties == after.division(1).ties:
        return _shortened(lines)
    return [Text("No place in {season} changes.", season=after.season.name)]


def _reopened(before: SeasonState, after: SeasonState) -> list[Text]:
    settled = {one.id for one in before.fixtures if before.progress(one) is Progress.SETTLED}
    lines = []
    for fixture in (one for one in after.unsettled() if one.id in settled):
        label = fixture_matching.Match(after, fixture).label
        if after.is_ladder and ladder.is_overtaken(fixture, after.fixtures):
            line = Text("{fixture} is annulled, since a side has had another challenge.", fixture=label)
        else:
            line = Text("{fixture} is open again.", fixture=label)
        lines.append(line)
    return _shortened(lines)


def _qualifiers(before: SeasonState, after: SeasonState) -> list[Text]:
    """While a game of a group is open, the playoffs go on as they are."""
    if not after.season.playoffs or any(one.division in after.divisions for one in after.unsettled()):
        return []
    gained = [after.name(one) for one in after.qualified if one not in before.qualified]
    lost = [after.name(one) for one in before.qualified if one not in after.qualified]
    if not gained:
        return []
    return [Text("Qualified for the playoffs: {names} instead of {others}", names=gained, others=lost)]
