"""The job that asks the organisers about a `/me claim`."""

import discord

from bot.chat import actions
from bot.chat.cards.layout import Card, Tone, danger, primary
from bot.chat.jobs.posting import to_organisers
from bot.chat.jobs.registry import does
from bot.club.core.actor import Actor
from bot.club.players import identities
from bot.locales import Text
from bot.model import jobs
from bot.model.job import Job
from bot.store.tables.identities import NameClaim


def claim_line(claim: NameClaim, name: str) -> Text:
    return Text("The member {member} says that they are {name}.", member=claim.name, name=name)


@does(jobs.AlertAboutClaim)
async def _claim_alert(client: discord.Client, actor: Actor, job: Job[jobs.AlertAboutClaim]) -> None:
    for claim, name in await identities.open_claims(actor):
        if claim.user == job.work.user:
            buttons = [
                primary(Text("Approve"), actions.ApproveClaim(claim.user, claim.player)),
                danger(Text("Refuse"), actions.RefuseClaim(claim.user, claim.player)),
            ]
            card = Card(claim_line(claim, name), buttons=buttons, tone=Tone.WAITING)
            await to_organisers(client, actor, job, card, claim.channel)
