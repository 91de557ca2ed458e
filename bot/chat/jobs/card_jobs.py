"""The job that keeps every public card true to its subject."""

import logging
from dataclasses import replace

import discord

from bot.chat.cards import drawing
from bot.chat.jobs.registry import does
from bot.chat.plumbing import posts, tracking
from bot.chat.plumbing.channels import Blocked
from bot.club.core import posted_cards
from bot.club.core.actor import Actor
from bot.club.core.posted_cards import IN_CASE_SECONDS, Redrawn
from bot.club.views import season_memory
from bot.model.stored import jobs
from bot.model.stored.job import Job, Work
from bot.store.tables.cards import Posted

log = logging.getLogger(__name__)


@does(jobs.RedrawCards)
async def _redraw_cards(client: discord.Client, actor: Actor, job: Job[jobs.RedrawCards]) -> None:
    outcomes = []
    with season_memory.remembering():
        for posted in await posted_cards.due(actor):
            try:
                # Each attempt is a new job, so only the old message tells a repeated post.
                outcomes.append(await _redraw(client, actor, replace(job, id=0, part=posted.message), posted))
            except Blocked as blocked:
                if not posted.attempts:
                    log.warning("club %s: a card waits: %s", job.club, blocked)
                outcomes.append(posted_cards.failed(actor, posted, blocked.until))
            except Exception as error:
                expected = isinstance(error, discord.HTTPException | OSError)
                log.warning("club %s: redrawing a card failed: %s", job.club, error, exc_info=not expected)
                outcomes.append(posted_cards.failed(actor, posted))
    await posted_cards.redrawn(actor, outcomes)


async def _redraw(client: discord.Client, actor: Actor, job: Job[Work], posted: Posted) -> Redrawn:
    if posted.subject is None:
        return Redrawn(replace(posted, due=None))
    later = Redrawn(replace(posted, due=actor.time + IN_CASE_SECONDS))
    if tracking.is_being_answered(posted.message):
        return later
    card = await drawing.draw(actor, posted.subject)
    digest = drawing.digest(actor, card)
    differs, there = digest != posted.digest, True
    if differs:
        if tracking.is_being_answered(posted.message):
            return later
        there = await posts.edit(client, job, card, posted.channel, posted.message)
    if not there and card.homes and len(await posted_cards.of(actor, posted.subject)) == 1:
        await posts.post(client, job, card, posted.channel, *card.homes)
    if card.final or not there:
        await posted_cards.release(actor, posted.message)
    due = card.holds_until and max(card.holds_until, actor.time + 1)
    return Redrawn(replace(posted, digest=digest, due=due, attempts=0), edited=differs)
