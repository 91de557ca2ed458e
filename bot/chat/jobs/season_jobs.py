"""The jobs that post a season's messages: pairings, reminders, requests, and its podium."""

import asyncio
from dataclasses import replace
from functools import partial

import discord

from bot.chat.cards.drawing import draw
from bot.chat.cards.layout import Card, to_ping
from bot.chat.cards.seasons.ladder_cards import live_ladder_card
from bot.chat.cards.seasons.season_cards import channels_of
from bot.chat.cards.seasons.season_tables import live_card
from bot.chat.jobs.posting import keep_live, remind, to_organisers
from bot.chat.jobs.registry import does
from bot.chat.plumbing import posts
from bot.club.core import posted_cards
from bot.club.core.actor import Actor
from bot.club.seasons import bracket, ending, entry, fixtures, requests, rounds, tables
from bot.club.seasons.stages import check_in, requalifying
from bot.club.seasons.unattended import contesting, schedule, waiting
from bot.club.views import season_memory, season_state
from bot.club.views.season_state import Progress, SeasonState
from bot.model.player import Player
from bot.model.seasons.season import Fixture, Outcome, Phase, Request
from bot.model.stored import jobs, season_subjects
from bot.model.stored.job import Job
from bot.seasons.overdue import Step


def _players(state: SeasonState, chosen: list[Fixture]) -> list[Player]:
    """Who plays these fixtures, each once. A match has only the players on its boards."""
    ids = dict.fromkeys(player for one in chosen for side in state.sides(one) for player in side)
    return [state.players[one] for one in ids]


def _to_play(state: SeasonState, chosen: list[Fixture]) -> list[Player]:
    return _players(state, [one for one in chosen if state.progress(one) is Progress.OPEN])


@does(jobs.RedrawSignUp)
async def _sign_up(client: discord.Client, actor: Actor, job: Job[jobs.RedrawSignUp]) -> None:
    subject = season_subjects.SignUp(job.work.season)
    shown = await posted_cards.of(actor, subject)
    for posted in shown:
        await posted_cards.owe(actor, posted.message)
    if not shown and (card := await draw(actor, subject)).homes:
        card = replace(card, on_sent=partial(entry.card_shown, actor, subject.season))
        await posts.post(client, job, card, *card.homes)


@does(jobs.PostPairings)
async def _pairings(client: discord.Client, actor: Actor, job: Job[jobs.PostPairings]) -> None:
    with season_memory.remembering():
        state = await entry.show(actor, job.work.season)
        chosen = state.some(job.work.fixtures)
        card = await draw(
            actor, season_subjects.Pairings(job.work.season, chosen[0].round, job.work.fixtures)
        )
    users = to_ping(_to_play(state, chosen))
    await posts.post(client, job, replace(card, users=users), *channels_of(actor, state))


@does(jobs.RemindOfDeadline)
async def _deadline_near(client: discord.Client, actor: Actor, job: Job[jobs.RemindOfDeadline]) -> None:
    state, deadline = await entry.show(actor, job.work.season), job.work.deadline
    due = [
        one for one in state.unsettled() if one.deadline == deadline > actor.time and state.can_be_played(one)
    ]
    for first in range(0, len(due), rounds.POSTED_TOGETHER):
        chosen = due[first : first + rounds.POSTED_TOGETHER]
        subject = season_subjects.DeadlineReminder(job.work.season, deadline, tuple(one.id for one in chosen))
        players = _to_play(state, chosen)
        card = await draw(actor, subject)
        await remind(client, actor, replace(job, part=first), card, players, *channels_of(actor, state))


@does(jobs.ListOverdue)
async def _deadline_passed(client: discord.Client, actor: Actor, job: Job[jobs.ListOverdue]) -> None:
    state, missed = await schedule.deadline_passed(actor, job.work.season, job.work.deadline)
    if missed:
        card = await draw(actor, season_subjects.OverdueList(job.work.season, job.work.deadline))
        await to_organisers(client, actor, job, card, *channels_of(actor, state))


@does(jobs.RemindOfGameTime)
async def _game_time(client: discord.Client, actor: Actor, job: Job[jobs.RemindOfGameTime]) -> None:
    state, fixture = await fixtures.show(actor, job.work.fixture)
    if fixture.agreed and fixture.agreed > actor.time:
        card = await draw(
            actor, season_subjects.GameTime(fixture.season, fixture.round, fixture.id, fixture.agreed)
        )
        players = _to_play(state, [fixture])
        await remind(client, actor, job, card, players, *channels_of(actor, state))


@does(jobs.AdvanceSeason)
async def _advance(client: discord.Client, actor: Actor, job: Job[jobs.AdvanceSeason]) -> None:
    if season := await schedule.advance(actor, job.work.season):
        card = await draw(actor, season_subjects.NextStep(season.id, season.round))
        await to_organisers(client, actor, job, card, season.channel)
        await schedule.told(actor, season)
    else:
        await _say_what_waits(client, actor, job)


async def _say_what_waits(client: discord.Client, actor: Actor, job: Job[jobs.AdvanceSeason]) -> None:
    if (found := await waiting.news(actor, job.work.season)) is None:
        return
    card, channels = (
        await draw(actor, season_subjects.WaitingList(job.work.season)),
        channels_of(actor, found.state),
    )
    if found.to_raise:
        await to_organisers(client, actor, job, card, *channels)
    else:
        await posts.post(client, job, card, actor.club.organiser_channel, *channels)
    await waiting.told(actor, found)


@does(jobs.SettleOverdue)
async def _settle(client: discord.Client, actor: Actor, job: Job[jobs.SettleOverdue]) -> None:
    await schedule.look_again(actor, job.work.season)


@does(jobs.PostLastCall)
async def _last_call(client: discord.Client, actor: Actor, job: Job[jobs.PostLastCall]) -> None:
    state = await entry.show(actor, job.work.season)
    if players := _to_play(state, state.some(job.work.fixtures)):
        card = await draw(actor, season_subjects.LastCall(job.work.season, job.work.fixtures))
        await posts.post(client, job, _for(card, players), *channels_of(actor, state))


@does(jobs.PostForfeits)
async def _forfeits(client: discord.Client, actor: Actor, job: Job[jobs.PostForfeits]) -> None:
    state = await entry.show(actor, job.work.season)
    if players := _players(state, [one for one in state.some(job.work.fixtures) if one.ruling]):
        card = await draw(actor, season_subjects.Forfeits(job.work.season, job.work.fixtures))
        await posts.post(client, job, _for(card, players), *channels_of(actor, state))


def _for(card: Card, players: list[Player]) -> Card:
    """A game is at stake, so even those are pinged who have turned reminders off."""
    return replace(card, users=[player.user for player in players if player.user])


@does(jobs.AlertAboutRequest)
async def _request(client: discord.Client, actor: Actor, job: Job[jobs.AlertAboutRequest]) -> None:
    state, request = await requests.show(actor, job.work.request)
    if requests.outcome_of(state, request) is not None:
        return
    subject = season_subjects.RequestCard(request.season, request.id)
    outlook = await contesting.outlook_of(actor, state, request)
    if outlook is None or outlook.step in (Step.ASK_ORGANISERS, Step.WAIT):
        await to_organisers(client, actor, job, await draw(actor, subject), *channels_of(actor, state))
    elif outlook.request and outlook.due <= actor.time:
        await schedule.look_again(actor, request.season)
    else:
        await contesting.opponent_told(actor, request.id)
        card = _for(await draw(actor, subject), requests.players_of(state, request, request.opponent))
        await posts.post(client, job, card, *channels_of(actor, state))


@does(jobs.PostVerdict)
async def _verdict(client: discord.Client, actor: Actor, job: Job[jobs.PostVerdict]) -> None:
    work = job.work
    if work.verdict is not None:
        outcome = Outcome.GRANTED if work.verdict.grant else Outcome.REFUSED
        await requests.restore(
            actor, Request(work.request, work.season, *work.verdict.request, outcome=outcome)
        )
    state, request = await requests.show(actor, work.request)
    card = await draw(actor, season_subjects.RequestCard(work.season, work.request))
    users = [player.user for player in requests.concerned(state, request) if player.user]
    await posts.post(client, job, replace(card, users=users), *channels_of(actor, state))


@does(jobs.AskAboutBracket)
async def _bracket(client: discord.Client, actor: Actor, job: Job[jobs.AskAboutBracket]) -> None:
    state, fixture = await fixtures.show(actor, job.work.fixture)
    if bracket.conflict_at(state, fixture.id):
        card = await draw(actor, season_subjects.BracketQuestion(fixture.season, fixture.id))
        await to_organisers(client, actor, job, card, *channels_of(actor, state))


@does(jobs.AskAboutPlayoffs)
async def _playoffs(client: discord.Client, actor: Actor, job: Job[jobs.AskAboutPlayoffs]) -> None:
    state = await entry.show(actor, job.work.season)
    if requalifying.played(state):
        card = await draw(actor, season_subjects.PlayoffQuestion(job.work.season))
        await to_organisers(client, actor, job, card, *channels_of(actor, state))


@does(jobs.PostCheckIn)
async def _check_in(client: discord.Client, actor: Actor, job: Job[jobs.PostCheckIn]) -> None:
    state = await entry.show(actor, job.work.season)
    if state.season.phase is Phase.ENTRY:
        card = await draw(actor, season_subjects.CheckInCard(job.work.season))
        await posts.post(
            client, job, _for(card, state.members(check_in.missing(state))), *channels_of(actor, state)
        )


@does(jobs.RedrawLiveTable)
async def _live_table(client: discord.Client, actor: Actor, job: Job[jobs.RedrawLiveTable]) -> None:
    async def make() -> Card:
        state = await entry.show(actor, job.work.season)
        if state.is_ladder and state.season.round:
            return live_ladder_card(state)
        return live_card(state, await asyncio.to_thread(tables.all_tables, state))

    await keep_live(client, actor, job, make)


@does(jobs.PostPodium)
async def _podium(client: discord.Client, actor: Actor, job: Job[jobs.PostPodium]) -> None:
    state = await entry.show(actor, job.work.season)
    season_state.require(state, Phase.CLOSED)
    card = await draw(actor, season_subjects.Podium(job.work.season))
    card = replace(card, on_sent=partial(ending.podium_shown, actor, job.work.season))
    await posts.post(client, job, card, *channels_of(actor, state))
