"""The jobs that post a season's messages: pairings, reminders, requests, and its podium."""

import asyncio
from dataclasses import replace
from functools import partial

import discord

from bot.chat import actions
from bot.chat.cards.layout import Button, Card, Show, Tone, danger, primary
from bot.chat.cards.season_cards import live_card, sign_up_card
from bot.chat.jobs.posting import keep_live, remind, to_organisers
from bot.chat.jobs.registry import does
from bot.chat.plumbing import posts
from bot.club.core.actor import Actor
from bot.club.seasons import bracket, ending, entry, fixtures, rounds, schedule, tables
from bot.club.views import season_state
from bot.club.views.season_state import Progress, SeasonState
from bot.locales import Layout, Moment, Text
from bot.model import jobs
from bot.model.job import Job
from bot.model.player import Notify
from bot.model.season import Fixture, Phase, Request, Wish

_MY_FIXTURES = Button(Text("My fixtures"), actions.ShowFixtures(), discord.ButtonStyle.primary)


def _channels(actor: Actor, state: SeasonState) -> tuple[int | None, ...]:
    """The channels to try for a season's post, in order."""
    return state.season.channel, actor.club.results_channel, state.league.channel


def _to_play(state: SeasonState, chosen: list[Fixture]) -> list[int | None]:
    """The entrants of those among the fixtures that are still open."""
    return [one for f in chosen if state.progress(f) is Progress.OPEN for one in (f.first, f.second)]


@does(jobs.RedrawSignUp)
async def _sign_up(client: discord.Client, actor: Actor, job: Job[jobs.RedrawSignUp]) -> None:
    state = await entry.show(actor, job.work.season)
    season, card = state.season, sign_up_card(actor, state)
    if (
        not await posts.edit(client, job, card, season.channel, season.message)
        and season.phase is Phase.ENTRY
    ):
        await posts.post(client, job, card, *_channels(actor, state))


@does(jobs.PostPairings)
async def _pairings(client: discord.Client, actor: Actor, job: Job[jobs.PostPairings]) -> None:
    state = await entry.show(actor, job.work.season)
    chosen = [fixture for fixture in state.fixtures if fixture.id in job.work.fixtures]
    title = Text("Round {round} of {season}", round=chosen[0].round, season=state.season.name)
    lines = [Text("Deadline: {when}", when=Moment(chosen[0].deadline)), *rounds.pairing_lines(state, chosen)]
    users = [p.user for p in state.members(_to_play(state, chosen)) if p.user and p.notify is not Notify.OFF]
    card = Card(
        title,
        lines,
        Text("The first name has White, or plays at home."),
        [_MY_FIXTURES],
        users=list(dict.fromkeys(users)),
    )
    await posts.post(client, job, card, *_channels(actor, state))


@does(jobs.RemindOfDeadline)
async def _deadline_near(client: discord.Client, actor: Actor, job: Job[jobs.RemindOfDeadline]) -> None:
    state = await entry.show(actor, job.work.season)
    due = [
        one
        for one in state.fixtures
        if one.deadline == job.work.deadline > actor.time and state.progress(one) is Progress.OPEN
    ]
    for first in range(0, len(due), rounds.POSTED_TOGETHER):
        chosen = due[first : first + rounds.POSTED_TOGETHER]
        lines = [Text("Deadline: {when}", when=Moment(job.work.deadline)), *map(state.fixture_words, chosen)]
        card = Card(
            Text("Still to play in {season}", season=state.season.name),
            lines,
            buttons=[_MY_FIXTURES],
            tone=Tone.WAITING,
        )
        players = {player.id: player for player in state.members(_to_play(state, chosen))}.values()
        await remind(client, actor, replace(job, part=first), card, players, *_channels(actor, state))


@does(jobs.ListOverdue)
async def _deadline_passed(client: discord.Client, actor: Actor, job: Job[jobs.ListOverdue]) -> None:
    state, late = await schedule.deadline_passed(actor, job.work.season, job.work.deadline)
    if late:
        lines = [
            *map(state.fixture_words, late[:30]),
            "",
            Text("`/season overdue` lists them, and `/season forfeit` settles one."),
        ]
        card = Card(Text("Overdue in {season}", season=state.season.name), lines, tone=Tone.BAD)
        await to_organisers(client, actor, job, card, *_channels(actor, state))


@does(jobs.RemindOfGameTime)
async def _game_time(client: discord.Client, actor: Actor, job: Job[jobs.RemindOfGameTime]) -> None:
    state, fixture = await fixtures.show(actor, job.work.fixture)
    if fixture.time and fixture.time >= actor.time and fixture.proposer is None:
        card = Card(
            state.fixture_words(fixture), [Text("Your game starts {when}.", when=Moment(fixture.time, "R"))]
        )
        await remind(
            client, actor, job, card, state.members(_to_play(state, [fixture])), *_channels(actor, state)
        )


@does(jobs.AdvanceSeason)
async def _advance(client: discord.Client, actor: Actor, job: Job[jobs.AdvanceSeason]) -> None:
    if found := await schedule.advance(actor, job.work.season):
        season, news = found
        await to_organisers(
            client, actor, job, Card(Layout("{name}", name=season.name), [news]), season.channel
        )
        await schedule.told(actor, season)


async def request_card(actor: Actor, number: int) -> tuple[SeasonState, Card]:
    state, request = await fixtures.show_request(actor, number)
    buttons = [
        primary(Text("Grant"), actions.DecideRequest(number, grant=True)),
        danger(Text("Refuse"), actions.DecideRequest(number, grant=False)),
    ]
    footer = Layout("{name}", name=state.season.name)
    lines = [fixtures.request_words(state, request), fixtures.grant_words(actor, state, request)]
    return state, Card(None, lines, footer, buttons, tone=Tone.WAITING, show=Show.ASIDE)


@does(jobs.AlertAboutRequest)
async def _request(client: discord.Client, actor: Actor, job: Job[jobs.AlertAboutRequest]) -> None:
    state, card = await request_card(actor, job.work.request)
    await to_organisers(client, actor, job, card, *_channels(actor, state))


@does(jobs.PostVerdict)
async def _verdict(client: discord.Client, actor: Actor, job: Job[jobs.PostVerdict]) -> None:
    state, (entrant, wish, round, number) = await entry.show(actor, job.work.season), job.work.verdict.request
    fixture = next((one for one in state.fixtures if one.id == number), None)
    lines = [fixtures.request_words(state, Request(0, job.work.season, entrant, wish, round, number))]
    if job.work.verdict.grant and fixture and wish == Wish.POSTPONE:
        lines.append(Text("Deadline: {when}", when=Moment(fixture.deadline)))
    card = Card(
        Text("Granted.") if job.work.verdict.grant else Text("Refused."),
        lines,
        Layout("{name}", name=state.season.name),
    )
    users = [
        p.user for p in state.members([fixture.first, fixture.second] if fixture else [entrant]) if p.user
    ]
    await posts.post(client, job, replace(card, users=users), *_channels(actor, state))


@does(jobs.AskAboutBracket)
async def _bracket(client: discord.Client, actor: Actor, job: Job[jobs.AskAboutBracket]) -> None:
    state, conflict = await bracket.show_conflict(actor, job.work.fixture)
    lines = [
        *map(state.fixture_words, conflict.feeders),
        Text("But this was played already:"),
        state.fixture_words(conflict.fixture),
        "",
        Text("Play that tie again with the right winner, or let the bracket stand? Its game stays rated."),
    ]
    buttons = [
        primary(Text("Play again"), actions.MendBracket(job.work.fixture, replay=True)),
        Button(Text("Let it stand"), actions.MendBracket(job.work.fixture, replay=False)),
    ]
    card = Card(
        Text("A corrected result in {season}", season=state.season.name),
        lines,
        buttons=buttons,
        tone=Tone.BAD,
    )
    await to_organisers(client, actor, job, card, *_channels(actor, state))


@does(jobs.RedrawLiveTable)
async def _live_table(client: discord.Client, actor: Actor, job: Job[jobs.RedrawLiveTable]) -> None:
    async def make() -> Card:
        state = await entry.show(actor, job.work.season)
        return live_card(state, await asyncio.to_thread(tables.all_tables, state))

    await keep_live(client, actor, job, make)


@does(jobs.PostPodium)
async def _podium(client: discord.Client, actor: Actor, job: Job[jobs.PostPodium]) -> None:
    state = await entry.show(actor, job.work.season)
    season_state.require(state, Phase.CLOSED)
    buttons = [
        Button(Text("Final table"), actions.TurnTable(job.work.season, None, 0)),
        Button(Text("Start the next season"), actions.ProposeNextSeason(job.work.season)),
        Button(Text("Reopen the season"), actions.ProposeReopening(job.work.season)),
    ]
    card = Card(
        Text("The podium of {season}", season=state.season.name),
        ending.podium(state),
        buttons=buttons,
        tone=Tone.GOOD,
        on_sent=partial(ending.podium_shown, actor, job.work.season),
    )
    await posts.post(client, job, card, *_channels(actor, state))
