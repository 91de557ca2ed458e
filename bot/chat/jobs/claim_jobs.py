"""The jobs that ask the organisers about a `/me claim`, and tell the member the outcome."""

import discord

from bot.chat.cards.claim_cards import claim_card, outcome_card
from bot.chat.cards.layout import Show
from bot.chat.jobs.posting import to_organisers
from bot.chat.jobs.registry import does
from bot.chat.plumbing import posts
from bot.club.core import posted_cards
from bot.club.core.actor import Actor
from bot.club.players import claims
from bot.model.stored import jobs
from bot.model.stored.job import Job
from bot.model.stored.subjects import ClaimCard
from bot.store.tables.identities import Outcome


@does(jobs.AlertAboutClaim)
async def _claim_alert(client: discord.Client, actor: Actor, job: Job[jobs.AlertAboutClaim]) -> None:
    view = await claims.show(actor, job.work.user)
    if (
        view
        and view.outcome is None
        and not await posted_cards.of(actor, ClaimCard(job.work.user, view.player.id))
    ):
        await to_organisers(client, actor, job, claim_card(view, Show.PUBLIC), view.claim.channel)


@does(jobs.TellClaimant)
async def _tell_claimant(client: discord.Client, actor: Actor, job: Job[jobs.TellClaimant]) -> None:
    view = await claims.show(actor, job.work.user)
    if view and view.outcome not in (None, Outcome.WITHDRAWN):
        await posts.post(client, job, outcome_card(view), view.claim.channel, actor.club.results_channel)


@does(jobs.DropClaim)
async def _drop_claim(client: discord.Client, actor: Actor, job: Job[jobs.DropClaim]) -> None:
    await claims.drop_if_settled(actor, job.work.user)
