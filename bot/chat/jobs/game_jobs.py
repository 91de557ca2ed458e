"""Jobs about reported games: their cards, reminders, and alerts to the organisers."""

from dataclasses import replace

import discord

from bot.chat import actions
from bot.chat.cards.alert_cards import needs_organiser, reason_for_alert
from bot.chat.cards.drawing import draw, draws
from bot.chat.cards.game_cards import game_card
from bot.chat.cards.layout import Card, Show
from bot.chat.jobs.posting import NEEDS_ORGANISER, remind, to_organisers
from bot.chat.jobs.registry import does
from bot.chat.plumbing import posts
from bot.club.core import posted_cards
from bot.club.core.actor import Actor
from bot.club.games import confirmations, game_views
from bot.locales import Joined, Text
from bot.model.game import Status
from bot.model.stored import jobs
from bot.model.stored.job import Job
from bot.model.stored.subjects import GameAlert, GameCard, MembersList


@draws(
    GameCard,
    actions.Confirm,
    actions.Withdraw,
    actions.OpenDisputeForm,
    actions.Uphold,
    actions.OpenAmendForm,
    actions.ProposeVoid,
    actions.OpenRematchForm,
)
async def _draw_game(actor: Actor, subject: GameCard) -> Card:
    return _public_card(actor, await game_views.show(actor, subject.game))


def _public_card(actor: Actor, view: game_views.GameView) -> Card:
    homes = _channels(actor, view) if view.game.status is Status.PENDING else ()
    return replace(game_card(actor, view, Show.PUBLIC), homes=homes)


@does(jobs.RedrawGame)
async def _post_game(client: discord.Client, actor: Actor, job: Job[jobs.RedrawGame]) -> None:
    view = await game_views.show(actor, job.work.game)
    shown = await posted_cards.of(actor, GameCard(job.work.game))
    for posted in shown:
        await posted_cards.owe(actor, posted.message)
    if not shown and job.work.why is jobs.Redraw.IN_CASE:
        await posts.post(client, job, _public_card(actor, view), *_channels(actor, view))


def _channels(actor: Actor, view: game_views.GameView) -> tuple[int | None, ...]:
    """Where a card about the game may go, the best place first."""
    return view.report.channel, actor.club.results_channel, view.league.channel


@does(jobs.RemindOfReport)
async def _remind(client: discord.Client, actor: Actor, job: Job[jobs.RemindOfReport]) -> None:
    view = await game_views.show(actor, job.work.game)
    if view.game.status is Status.PENDING and view.report.dispute is None:
        card = replace(_public_card(actor, view), call=Text("A reminder: is this right?"))
        players = [player for player in view.players.values() if player.user in view.confirmers]
        await remind(client, actor, job, card, players, *_channels(actor, view))


@does(jobs.EndSilence)
async def _end_silence(client: discord.Client, actor: Actor, job: Job[jobs.EndSilence]) -> None:
    await confirmations.after_silence(actor, job.work.game)


@does(jobs.AlertAboutGame)
async def _alert_about_game(client: discord.Client, actor: Actor, job: Job[jobs.AlertAboutGame]) -> None:
    view = await game_views.show(actor, job.work.game)
    if needs_organiser(view):
        # If the game's own card is in the same channel, that has the buttons.
        beside = actor.club.organiser_channel is None and await posted_cards.of(
            actor, GameCard(job.work.game)
        )
        card = await draw(actor, GameAlert(job.work.game)) if beside else _public_card(actor, view)
        channels = view.report.channel, view.league.channel
        await to_organisers(
            client, actor, job, card, *channels, call=Joined("\n", NEEDS_ORGANISER, reason_for_alert(view))
        )


@does(jobs.AlertAboutList)
async def _alert_about_pasted_list(
    client: discord.Client, actor: Actor, job: Job[jobs.AlertAboutList]
) -> None:
    card = await draw(actor, MembersList(job.work.first_game, job.work.last_game))
    if card.buttons:
        await to_organisers(client, actor, job, card, job.work.channel)
