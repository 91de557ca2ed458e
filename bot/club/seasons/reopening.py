"""Taking back the closing of a season, and what the next season took from it."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.club.core import lookup, previews
from bot.club.core.actor import Actor
from bot.club.core.previews import Change, Preview, Proposal, Wording, Write
from bot.club.leagues import events, live_updates
from bot.club.seasons import creation, rounds, succession, withdrawal
from bot.club.seasons.ladder import steps
from bot.club.seasons.stages import cup
from bot.club.views import season_lookup, season_state
from bot.club.views.season_state import SeasonState
from bot.locales import Strong, Text
from bot.model.errors import UserError
from bot.model.player import Player
from bot.model.seasons.season import Closing, Fixture, Handover, Phase, Season, StepKind
from bot.model.stored import jobs
from bot.ratings.registry import check_team_size
from bot.store import Store
from bot.store.tables.followers import Follower


def _closing(state: SeasonState) -> Closing:
    """What closing the season changed.

    An earlier release kept no record of that. Then every annulment that no withdrawal explains is taken
    to come from the closing.
    """
    return state.season.closing or Closing(
        tuple(
            fixture.id
            for fixture in state.fixtures
            if fixture.annulled
            and not rounds.settled_by_withdrawal(state, replace(fixture, annulled=False)).annulled
        ),
        state.league.published,
    )


def _require_possible(state: SeasonState, seasons: list[Season]) -> None:
    season = state.season
    if season.phase is not Phase.CLOSED:
        raise UserError("{season} isn't closed, so there is nothing to reopen.", season=season.name)
    lookup.require_open(state.league)
    creation.require_room(seasons)
    check_team_size(state.league.rules, season.rules.team_size)
    if (
        season.previous
        and (other := succession.following(seasons, season.previous))
        and other.id != season.id
    ):
        raise UserError("The next season exists already: {name}.", name=other.name)
    players = state.members(number for number, one in state.entrants.items() if not one.withdrawn)
    if twice := next((player for player in players if players.count(player) > 1), None):
        raise UserError(
            "Two entrants were merged into {name} since. Undo that with `/player merge` first.",
            name=twice.name,
        )


def _forgotten(state: SeasonState) -> list[int]:
    """The entrants who were forgotten while the season was closed, and who would have games to play."""
    too_many = all if state.season.rules.boards > 1 else any
    return [
        number
        for number, entrant in state.entrants.items()
        if not entrant.withdrawn
        and too_many(player.forgotten for player in state.members([number]))
        and (
            not state.season.round
            or state.playoffs_are_next
            or state.division_of(number) in rounds.rounds_left(state)
            or state.is_ladder
            or state.unsettled(number)
        )
    ]


def _forgotten_on_boards(state: SeasonState) -> list[Player]:
    """The forgotten players whom their teams play on without: those in a squad, or on an open board."""
    if state.season.rules.boards == 1:
        return []
    gone = _forgotten(state)
    squads = state.members(n for n, one in state.entrants.items() if not one.withdrawn and n not in gone)
    seated = [state.players[p] for board in state.unsettled() for side in state.sides(board) for p in side]
    found = {one.id: one for one in (*squads, *seated) if one.forgotten and one not in state.members(gone)}
    return list(found.values())


async def _resume_jobs(actor: Actor, store: Store, state: SeasonState) -> None:
    """Schedule the season's jobs again. Those that fell due while it was closed did nothing."""
    season = state.season
    await store.jobs.cancel(jobs.PostPodium(season.id))
    await store.jobs.schedule(jobs.RedrawSignUp(season.id), actor.time)
    if season.phase is Phase.RUNNING:
        await live_updates.follow(actor, store, Follower(jobs.AdvanceSeason(season.id), season.league, None))
        deadlines = {fixture.deadline for fixture in state.unsettled()}
        # The round's own deadline is what publishes the next round of an automatic season.
        for deadline in filter(None, {*deadlines, season.deadline}):
            if not await store.jobs.is_scheduled(jobs.RemindOfDeadline(season.id, deadline)):
                await rounds.watch_deadline(actor, store, season.id, deadline)


async def _hold(actor: Actor, store: Store, closed: SeasonState, season: Season) -> None:
    """Put the next season on hold. It keeps its entries, and gives back its divisions and the live table."""
    earned = succession.by_side(closed, succession.earned(closed))
    state = await season_state.load(store, season)
    state = state if season.on_hold else succession.redivided(state, earned, {})
    await store.seasons.save_entrants(*state.entrants.values())
    await store.seasons.save(replace(state.season, handover=Handover(on_hold=True)))
    board = await store.followers.get(jobs.RedrawLiveTable(season.id))
    if (
        board
        and not season.on_hold
        and await store.followers.get(jobs.RedrawLiveTable(closed.season.id)) is None
    ):
        channel, message = (season.handover or Handover()).live_table or (board.channel, None)
        await live_updates.set_live(actor, store, board, remove=True)
        await live_updates.follow(
            actor,
            store,
            replace(board, work=jobs.RedrawLiveTable(closed.season.id), channel=channel, message=message),
        )


def _next_season_lines(following: Season | None) -> list[Text]:
    if following is None:
        return []
    name = following.name
    if following.round:
        return [Text("{name} has started, so its divisions and ratings stay as they are.", name=name)]
    held = Text(
        "{name} keeps its entries, and waits. Its divisions are set again when you start it from the new podium.",
        name=name,
    )
    # An earlier release didn't note which adjustments it made.
    unknown = [] if following.handover else [Text("If ratings were pulled or reset for it, that stays.")]
    return [held, *unknown]


class _Reopening(NamedTuple):
    """What reopening a season would change."""

    before: SeasonState
    after: SeasonState
    closing: Closing
    restored: dict[int, Fixture]
    """The fixtures that the closing annulled, open again, by their ids."""
    forgotten: list[int]
    following: Season | None
    held: list[Season]
    """The later seasons that go on hold."""


def _work_out(old: SeasonState, seasons: list[Season]) -> _Reopening:
    closing, number = _closing(old), old.season.id
    restored = {one.id: replace(one, annulled=False) for one in old.fixtures if one.id in closing.annulled}
    phase = Phase.RUNNING if old.season.round else Phase.ENTRY
    season = replace(old.season, phase=phase, archive=(), closing=None)
    if season.rules.cup_minutes and cup.is_over(old) and not restored:
        season = replace(season, told=season.round)
    state = replace(old, season=season).with_fixtures(*restored.values())
    following = succession.following(seasons, number)
    # Those that were closed before their start are held too, since they can be reopened as well.
    held = [] if following and following.round else [one for one in seasons if one.previous == number]
    return _Reopening(old, state, closing, restored, _forgotten(state), following, held)


def _wording(actor: Actor, reopening: _Reopening, restores_ratings: bool) -> Wording:
    state, season = reopening.after, reopening.after.season
    details = [Text("Its podium and its final table no longer hold.")] if season.round else []
    if again := [one for one in state.unsettled() if one.id in reopening.restored]:
        details += [Strong(Text("These games are open again:")), *map(state.words.fixture, again)]
    details += [
        Text("{name} was forgotten, and is withdrawn.", name=state.name(one)) for one in reopening.forgotten
    ]
    details += [
        Text("{name} was forgotten, so a reserve plays instead, if the team has one.", name=one.name)
        for one in _forgotten_on_boards(state)
    ]
    if (
        season.rules.automatic
        and rounds.rounds_left(state)
        and actor.time >= (season.deadline or actor.time + 1)
    ):
        details.append(
            Text("The deadline has passed, so the next round is published as soon as it can be paired.")
        )
    if season.rules.cup_minutes and season.told:
        details.append(Text("It stays open until you close it with `/season close`."))
    details += _next_season_lines(reopening.following)
    if restores_ratings:
        details.append(Text("The pull or reset of the ratings is taken back."))
    return Wording(
        Text("Reopen “{name}”?", name=season.name), Text("“{name}” is open again", name=season.name), details
    )


async def _save(actor: Actor, reopening: _Reopening, reopen_event: Write, store: Store) -> None:
    season = reopening.after.season
    await store.seasons.save_fixtures(*reopening.restored.values())
    await store.seasons.save(season)
    await reopen_event(store)
    if reopening.after.is_ladder and season.round:
        await steps.add(actor, store, reopening.after, [(StepKind.REOPENING, 0)])
    for number in reopening.forgotten:
        await withdrawal.save_withdrawal(actor, store, await season_state.load(store, season.id), number)
    for player in _forgotten_on_boards(reopening.after):
        await withdrawal.leave_all(actor, store, player.id)
    await _resume_jobs(actor, store, reopening.after)
    for one in reopening.held:
        await _hold(actor, store, reopening.before, one)
    if reopening.closing.podium:
        channel, message = reopening.closing.podium
        await store.jobs.schedule(jobs.DeleteMessage(channel, message), actor.time)


class ReopenSeason(Proposal, name="ReopenSeason"):
    season: int

    async def prepare(self, actor: Actor, store: Store) -> Change:
        old, seasons = await season_state.load(store, self.season), await store.seasons.all()
        _require_possible(old, seasons)
        reopening, league = _work_out(old, seasons), old.league
        made = {number for one in reopening.held if one.handover for number in one.handover.adjustments}
        adjustments = [one for one in await store.games.adjustments(league.id) if one.id in made]
        event = (await store.leagues.events(league.id))[old.season.event]
        edit, reopen_event = await events.reopening(actor, store, league, event, reopening.closing.published)
        return Change(
            _wording(actor, reopening, bool(adjustments)),
            [replace(edit, old_adjustments=adjustments)],
            then=partial(_save, actor, reopening, reopen_event),
        )


async def reopen(actor: Actor, season: str | None) -> Preview:
    actor.require_organiser()
    async with actor.read() as store:
        state = await season_lookup.named(actor, store, season, [Phase.CLOSED])
    return await previews.propose(actor, ReopenSeason(state.season.id))
