"""The jobs that announce drafted teams, and that ask the pool for substitutes."""

from dataclasses import replace

import discord

from bot.chat.cards.drawing import draw
from bot.chat.cards.layout import to_ping
from bot.chat.cards.seasons.season_cards import channels_of
from bot.chat.jobs.registry import does
from bot.chat.plumbing import posts
from bot.club.core.actor import Actor
from bot.club.seasons import entry
from bot.club.seasons.teams import substitutes, vacancies
from bot.model.stored import jobs
from bot.model.stored.job import Job
from bot.model.stored.season_subjects import EmptySeat, PoolCard, TeamCard


@does(jobs.PostTeam)
async def _team(client: discord.Client, actor: Actor, job: Job[jobs.PostTeam]) -> None:
    state = await entry.show(actor, job.work.season)
    card = await draw(actor, TeamCard(job.work.season, job.work.team))
    users = to_ping(state.members([job.work.team]))
    await posts.post(client, job, replace(card, users=users), *channels_of(actor, state))


@does(jobs.PostPool)
async def _pool(client: discord.Client, actor: Actor, job: Job[jobs.PostPool]) -> None:
    state = await entry.show(actor, job.work.season)
    card = await draw(actor, PoolCard(job.work.season))
    await posts.post(client, job, replace(card, users=to_ping(state.roll.pool)), *channels_of(actor, state))


@does(jobs.AskThePool)
async def _ask(client: discord.Client, actor: Actor, job: Job[jobs.AskThePool]) -> None:
    seat = await substitutes.show(actor, job.work.fixture, job.work.team)
    if seat.vacancy is not None:
        card = await draw(actor, EmptySeat(seat.board.season, job.work.fixture, job.work.team))
        users = to_ping(await substitutes.to_ask(actor, seat))
        await posts.post(client, job, replace(card, users=users), *channels_of(actor, seat.state))


@does(jobs.ReviewVacancies)
async def _review(client: discord.Client, actor: Actor, job: Job[jobs.ReviewVacancies]) -> None:
    await vacancies.review_now(actor, job.work.season)
