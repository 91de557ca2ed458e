"""What a season waits for, and what will become of each open fixture."""

from bot.club.views.season_state import Progress, SeasonState
from bot.locales import Text
from bot.model.report import Referral, Report
from bot.model.seasons.conduct import Cause
from bot.model.seasons.season import Fixture, Request
from bot.seasons import overdue, pairing
from bot.seasons.overdue import Case, Outlook
from bot.store import Store

CAUSES = {
    Cause.NOT_ACCEPTED: Text("The challenge got no answer."),
    Cause.NOT_PLAYED: Text("The challenge was accepted, but no result was reported."),
    Cause.NOBODY_TRIED: Text("Nobody proposed a time."),
    Cause.ONE_TRIED: Text("Only one side proposed a time, and got no answer."),
    Cause.LATE_PROPOSAL: Text("A time was proposed only just before the deadline."),
    Cause.LATE_LINE_UP: Text("The board got another player only just before the deadline."),
    Cause.NO_AGREEMENT: Text("Both proposed times, but agreed on none."),
    Cause.NOT_REPORTED: Text("A time was agreed, but no result was reported."),
    Cause.CLAIMED: Text("A forfeit win was claimed."),
    Cause.POSTPONEMENT: Text("A postponement was asked for."),
    Cause.UNCONFIRMED: Text("The result is not confirmed yet."),
    Cause.EMPTY_SEAT: Text("A seat is empty."),
    Cause.DISPUTED: Text("The result is disputed."),
    Cause.REFERRED: Text("The result needs an organiser's approval."),
    Cause.CONTESTED: Text("A request was contested."),
    Cause.BOTH_ASK: Text("The two sides' requests contradict each other."),
    Cause.POSTPONED_BEFORE: Text("A second postponement was asked for."),
    Cause.UNREACHABLE: Text("One side isn't on Discord, and can't answer."),
    Cause.REOPENED: Text("Its forfeit was taken back."),
    Cause.NO_DECIDING_GAME: Text("The game that was reported didn't decide it."),
    Cause.NEEDS_WINNER: Text("It wasn't played, and the knockout needs a winner."),
}


def _with_organisers(report: Report | None) -> Cause | None:
    if report is None:
        return None
    if report.dispute is not None:
        return Cause.DISPUTED
    return None if report.referral in (None, Referral.UNANSWERED) else Cause.REFERRED


def _case(
    state: SeasonState,
    fixture: Fixture,
    requests: list[Request],
    report: Report | None,
    restored_at: int | None,
) -> Case:
    sides = {one: state.playing(fixture, one) for one in (fixture.first, fixture.second) if one is not None}
    eliminates = state.format_in(fixture.round).eliminates and fixture.match is None
    return Case(
        fixture,
        [one for one in requests if one.fixture == fixture.id],
        report.reported_at if report else None,
        _with_organisers(report),
        frozenset(one for one, players in sides.items() if not any(player.user for player in players)),
        not all(sides.values()),
        eliminates,
        eliminates and fixture.round == pairing.round_count(state.division(fixture.division)),
        state.rules_in(fixture.round).round_days,
        restored_at,
        challenge=state.is_ladder,
    )


async def of(store: Store, state: SeasonState, now: int) -> dict[int, Outlook]:
    """By the id of each unsettled fixture. In a season without `settle`, only the causes mean anything."""
    unsettled, requests = state.unsettled(), await store.seasons.requests(state.season.id)
    reported = {
        one.id: state.waiting_game(one).number
        for one in unsettled
        if state.progress(one) is Progress.REPORTED
    }
    reports = await store.reports.some(reported.values())
    gaps = await store.club.gaps.all()
    restored_at = max((gap.until // 1000 for gap in gaps if gap.since and gap.until), default=None)
    return {
        one.id: overdue.outlook(
            _case(state, one, requests, reports.get(reported.get(one.id, 0)), restored_at), now
        )
        for one in unsettled
    }
