"""What correcting games will do to a running season beyond its table, for the correction's preview."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.club.core.actor import Actor
from bot.club.games import fixture_matching
from bot.club.views import bracket_conflicts
from bot.club.views.season_state import Progress, SeasonState
from bot.locales import Joined, Text
from bot.model.game import Game
from bot.model.seasons.season import Fixture
from bot.seasons import ladder
from bot.seasons.formats.registry import format_of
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
            lines += _shortened(_published_ties(before, after) + _coming_ties(before, after))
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


def _move(state: SeasonState, tie: Fixture, old: Sequence[int | None], new: Sequence[int]) -> Text:
    title = state.words.tie_title(tie)
    gained = [state.name(one) for one in new if one not in old]
    lost = [state.name(one) for one in old if one is not None and one not in new]
    if gained and lost:
        return Text("{tie}: {names} instead of {others}", tie=title, names=gained, others=lost)
    if gained:
        return Text("{tie} opens for {names}.", tie=title, names=gained)
    if new:
        return Text("{tie} goes on without {names}.", tie=title, names=lost)
    return Text("{tie} is no longer needed.", tie=title)


def _published_ties(before: SeasonState, after: SeasonState) -> list[Text]:
    """What mending the bracket will do."""
    known, found = bracket_conflicts.conflicts(before), bracket_conflicts.conflicts(after)
    lines = []
    for conflict in found:
        tie = conflict.fixture
        if any((one.fixture, one.entrants) == (tie, conflict.entrants) for one in known):
            continue
        move = _move(after, tie, () if tie.annulled else (tie.first, tie.second), conflict.entrants)
        asks = Text("It was played already, so I'll ask the organisers first.")
        lines.append(Joined("\n", move, asks) if bracket_conflicts.was_played(after, tie) else move)
    return lines + [
        Text("{tie} waits until both its sides are known again.", tie=after.words.tie_title(tie))
        for tie in ([] if found else bracket_conflicts.premature(after))
    ]


def _coming_ties(before: SeasonState, after: SeasonState) -> list[Text]:
    """Who takes whose place in the ties that aren't published yet."""
    lines = []
    for number in after.all_divisions:
        format = format_of(after.rules_of(number))
        old, new = (format.course(state.division(number)) for state in (before, after))
        if old is None or new is None:
            continue
        for spot, slot in new.plan.slots.items():
            was, will = old.known(slot), new.known(slot)
            if spot not in new.ties and set(was) - set(will) and set(will) - set(was):
                tie = Fixture(0, after.season.id, number, *spot, will[0], None, 0)
                lines.append(_move(after, tie, was, will))
    return lines
