"""Jobs about reported games: their cards, reminders, and alerts to the organisers."""

from dataclasses import replace
from functools import partial

import discord

from bot.chat import actions
from bot.chat.cards.game_cards import game_card
from bot.chat.cards.layout import Card, Show, Tone, primary
from bot.chat.jobs.posting import remind, to_organisers
from bot.chat.jobs.registry import does
from bot.chat.plumbing import posts
from bot.chat.plumbing.channels import Blocked
from bot.club.core.actor import Actor
from bot.club.games import confirmations, game_views
from bot.locales import Markup, Plural, Text
from bot.model import jobs
from bot.model.game import Status
from bot.model.job import Job


@does(jobs.RedrawGame)
async def _redraw_game(client: discord.Client, actor: Actor, job: Job[jobs.RedrawGame]) -> None:
    view = await game_views.show(actor, job.work.game)
    report = view.report
    card = game_card(actor, view, Show.PUBLIC)
    waiting: Blocked | None = None
    for copy in report.copies:
        try:
            await posts.edit(client, job, _copy_of_card(actor, view), *copy)
        except Blocked as blocked:
            # A copy that we may not edit must not hold up the game's own card.
            waiting = blocked
    shown = await posts.edit(client, job, card, report.channel, report.message)
    # A deleted card comes back only while somebody still has to press its buttons.
    never_shown = report.message is None and job.work.why is jobs.Redraw.IN_CASE
    if not shown and (never_shown or (view.game.status is Status.PENDING and not report.copies)):
        await posts.post(client, job, card, *_channels(actor, view))
    if waiting:
        raise waiting


def _channels(actor: Actor, view: game_views.GameView) -> tuple[int | None, ...]:
    """Where a card about the game may go, the best place first."""
    return view.report.channel, actor.club.results_channel, view.league.channel


def _copy_of_card(actor: Actor, view: game_views.GameView) -> Card:
    """A further card of the game. Its message is noted, so that it is redrawn along with the first."""
    return replace(game_card(actor, view), on_sent=partial(game_views.copy_shown, actor, view.game.number))


@does(jobs.RemindOfReport)
async def _remind(client: discord.Client, actor: Actor, job: Job[jobs.RemindOfReport]) -> None:
    view = await game_views.show(actor, job.work.game)
    if view.game.status is Status.PENDING and view.report.dispute is None:
        card = replace(_copy_of_card(actor, view), call=Text("A reminder: is this right?"))
        players = [player for player in view.players.values() if player.user in view.confirmers]
        await remind(client, actor, job, card, players, *_channels(actor, view))


@does(jobs.EndSilence)
async def _end_silence(client: discord.Client, actor: Actor, job: Job[jobs.EndSilence]) -> None:
    await confirmations.after_silence(actor, job.work.game)


@does(jobs.AlertAboutGame)
async def _alert_about_game(client: discord.Client, actor: Actor, job: Job[jobs.AlertAboutGame]) -> None:
    view = await game_views.show(actor, job.work.game)
    if view.game.status is Status.PENDING or view.report.dispute is not None:
        card = _copy_of_card(actor, view)
        if actor.club.organiser_channel is None and view.report.message is not None:
            # The game's own card is in the same channel, and has the buttons.
            link = Markup(
                f"https://discord.com/channels/{job.club}/{view.report.channel}/{view.report.message}"
            )
            where = Text("[Go to the game]({link}), or use `/game pending`.", link=link)
            card = Card(card.title, [where], card.footer, tone=card.tone)
        await to_organisers(client, actor, job, card, view.report.channel, view.league.channel)


@does(jobs.AlertAboutList)
async def _alert_about_pasted_list(
    client: discord.Client, actor: Actor, job: Job[jobs.AlertAboutList]
) -> None:
    waiting = await confirmations.waiting(actor)
    lines = [words for game, _, words in waiting if job.work.first_game <= game.number <= job.work.last_game]
    if lines:
        title = Plural(
            "A list of {n} game waits for approval", "A list of {n} games waits for approval", len(lines)
        )
        confirm = primary(Text("Confirm all"), actions.ConfirmList(job.work.first_game, job.work.last_game))
        await to_organisers(
            client, actor, job, Card(title, lines, buttons=[confirm], tone=Tone.WAITING), job.work.channel
        )
