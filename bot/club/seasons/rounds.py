"""A season's rounds: how many there are, when they end, and how their fixtures are listed."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from itertools import groupby
from operator import attrgetter

from bot.club.core.actor import Actor
from bot.club.seasons.teams import match_words
from bot.club.views.season_state import Progress, SeasonState
from bot.club.words.one_line import OneLine
from bot.locales import Joined, Moment, Plural, Strong, Text
from bot.model.result import DOUBLE_FORFEIT, FORFEIT_LOSS, FORFEIT_WIN
from bot.model.seasons.season import Division, Fixture
from bot.model.seconds import DAY
from bot.model.stored import jobs
from bot.seasons import pairing
from bot.store import Store

POSTED_TOGETHER = 20
"""How many fixtures one message lists."""
_CUP_TIES = 12
"""A menu with both sides of so many ties fits Discord's limit."""


def days_later(actor: Actor, state: SeasonState, moment: int, days: int | None = None) -> int:
    """The deadline that lies `days` after a moment, or a round's usual length if that is None.

    In a one-evening cup, that is the time for one tie. Days are counted on the calendar, so that the
    hour survives a change of summer time.
    """
    rules = state.season.rules
    if rules.cup_minutes and days is None:
        return moment + 60 * rules.cup_minutes * rules.best_of
    day = actor.day_at(moment)
    return actor.time_at(day + timedelta(days=rules.round_days if days is None else days), rules.deadline)


def settled_by_withdrawal(state: SeasonState, fixture: Fixture) -> Fixture:
    """The fixture as the season's rule settles it if one of its entrants has left."""
    gone = [state.entrants[one].withdrawn for one in (fixture.first, fixture.second) if one is not None]
    if not any(gone) or fixture.second is None or state.is_match(fixture):
        return fixture
    if state.format_in(fixture.round).annuls_on_withdrawal(state.rules_in(fixture.round)):
        return replace(fixture, annulled=True)
    return replace(fixture, ruling=DOUBLE_FORFEIT if all(gone) else FORFEIT_LOSS if gone[0] else FORFEIT_WIN)


async def watch_deadline(actor: Actor, store: Store, season: int, deadline: int) -> None:
    """Schedule the reminder before a deadline, and the list of overdue games after it."""
    reminder = deadline - min(DAY, (deadline - actor.time) // 2)
    # The players of a cup would be reminded in the middle of their game.
    if not ((found := await store.seasons.get(season)) and found.rules.cup_minutes):
        await store.jobs.schedule(jobs.RemindOfDeadline(season, deadline), reminder)
    await store.jobs.schedule(jobs.ListOverdue(season, deadline), deadline)


def in_batches(fixtures: Sequence[Fixture]) -> list[tuple[int, ...]]:
    """The fixtures' ids, for cards that say a few lines about each."""
    size = 8
    return [
        tuple(one.id for one in fixtures[first : first + size]) for first in range(0, len(fixtures), size)
    ]


def rounds_left(state: SeasonState) -> list[int]:
    """The divisions that have another round to play."""
    season = state.season
    if state.playoffs_are_next:
        return [state.playoff_division]
    return [
        n
        for n in ([state.playoff_division] if season.playoffs else state.divisions)
        if n not in season.ended and season.round < pairing.round_count(state.division(n, season.round + 1))
    ]


def decisive(state: SeasonState, divisions: Sequence[int]) -> list[Fixture]:
    """The open games that may bear on these divisions' next round. The playoffs wait for all groups."""
    qualifying = state.season.round == state.last_group_round
    return [one for one in state.unsettled() if qualifying or one.division in divisions]


def round_count(state: SeasonState) -> int:
    """How many rounds precede any playoffs. Before the start, that is if the present field is split evenly."""
    if all(one.seed for one in state.entrants.values()):
        return max(pairing.round_count(state.division(number)) for number in state.divisions)
    field = tuple(state.entrants.values())[:: len(state.divisions)]
    return pairing.round_count(Division(state.rules_in(1), field))


def shortened(state: SeasonState) -> Text | None:
    """Says so if the field is too small for the number of rounds that the organiser asked for."""
    wanted, count = state.rules_in(1).rounds, round_count(state)
    if wanted is None or not 0 < count < wanted:
        return None
    return Plural(
        "This field allows only {n} round of the {wanted} planned, since nobody meets twice.",
        "This field allows only {n} rounds of the {wanted} planned, since nobody meets twice.",
        count,
        wanted=wanted,
    )


def published_words(state: SeasonState, round: int) -> Text:
    return Text("{round}: the pairings are published", round=state.words.round_name(round))


def posts(state: SeasonState, fixtures: Sequence[Fixture]) -> list[list[Fixture]]:
    """A new round's fixtures by message. A match has one to itself, and byes go with their division's last."""
    if state.rules_in(fixtures[0].round).boards == 1:
        size = _CUP_TIES if state.season.rules.cup_minutes else POSTED_TOGETHER
        return [list(fixtures[at : at + size]) for at in range(0, len(fixtures), size)]
    found: list[list[Fixture]] = []
    for _, group in groupby(fixtures, attrgetter("division")):
        theirs = list(group)
        own = [
            [one for one in theirs if match.id in (one.id, one.match)]
            for match in filter(state.is_match, theirs)
        ]
        found += own or [[]]
        found[-1] += [one for one in theirs if one.second is None]
    return found


def pairing_lines(state: SeasonState, fixtures: Sequence[Fixture], division: int | None = None) -> list[Text]:
    """Some fixtures of one round under their divisions. Whoever rests follows a division's last fixture.

    They stand under the round's name, as `division` has it or else all. A tie that is called otherwise says so.
    """
    lines: list[Text] = []
    deadline = min(fixture.deadline for fixture in fixtures)
    fixtures = [one for one in fixtures if one.match is None]
    if not fixtures:
        return []
    last = {one.division: one.id for one in state.pairings if one.round == fixtures[0].round}
    heading = state.words.round_name(fixtures[0].round, division)
    for index, fixture in enumerate(fixtures):
        begins = index == 0 or fixtures[index - 1].division != fixture.division
        if (
            begins
            and fixture.division != state.playoff_division
            and (name := state.words.division_name(fixture.division))
        ):
            lines.append(Strong(name))
        own = state.words.tie_name(fixture)
        above = heading if begins else state.words.tie_name(fixtures[index - 1])
        if str(own) != str(above):
            lines.append(Strong(own))
        later = fixture.deadline != deadline and state.progress(fixture) is not Progress.SETTLED
        until = Text("until {when}", when=Moment(fixture.deadline)) if later else None
        if state.is_match(fixture):
            teams = OneLine(Strong(match_words.headline(state, fixture)), state.names.values())
            lines += [teams, *match_words.board_lines(state, fixture)]
        else:
            lines.append(Joined(" · ", state.words.tie(state.tie(fixture)), until))
        if last[fixture.division] == fixture.id:
            resting = state.resting(fixture.division, fixture.round)
            lines += [Text("{name} rests in this round.", name=state.name(one)) for one in resting]
    return lines


def pairing_legend(state: SeasonState, fixtures: Sequence[Fixture]) -> list[Text]:
    if boards := [one for one in fixtures if one.match]:
        return match_words.legend(state, boards)
    return [state.seats.legend] if state.seats else []
