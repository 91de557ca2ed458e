"""The jobs that ask a member “Is that you?”, and tell the organisers whom the member plays as."""

import discord

from bot.chat.cards.layout import Show
from bot.chat.cards.recognition_cards import alert_card, who_card
from bot.chat.jobs.posting import NEEDS_ORGANISER, to_organisers
from bot.chat.jobs.registry import does
from bot.chat.plumbing import posts
from bot.club.core import posted_cards
from bot.club.core.actor import Actor
from bot.club.leagues import destinations
from bot.club.players import recognised
from bot.locales import Text
from bot.model.stored import jobs
from bot.model.stored.job import Job
from bot.model.stored.subjects import LinkAlert
from bot.store.tables.identities import Answer


@does(jobs.AskWhoTheyAre)
async def _ask(client: discord.Client, actor: Actor, job: Job[jobs.AskWhoTheyAre]) -> None:
    view = await recognised.show(actor, job.work.user)
    if view and view.asked.answer is Answer.OPEN and (card := who_card(view, Show.PUBLIC)).buttons:
        homes = await destinations.league_channels(actor)
        await posts.post(client, job, card, view.asked.channel, actor.club.results_channel, *homes)


@does(jobs.AlertAboutLink)
async def _alert(client: discord.Client, actor: Actor, job: Job[jobs.AlertAboutLink]) -> None:
    view = await recognised.show(actor, job.work.user)
    if view is None or view.linked is None or view.asked.answer.by_organiser:
        return
    denied = view.asked.answer is Answer.NO
    # A first yes only redraws the notice that is there already.
    if denied or view.asked.changes or not await posted_cards.of(actor, LinkAlert(job.work.user)):
        call = NEEDS_ORGANISER if denied else Text("For your information.")
        await to_organisers(client, actor, job, alert_card(view, Show.PUBLIC), view.asked.channel, call=call)
