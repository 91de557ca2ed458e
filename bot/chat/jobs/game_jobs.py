"""Jobs about reported games: their cards, reminders, and alerts to the organisers."""

from dataclasses import replace

import discord

from bot.chat import actions
from bot.chat.cards.drawing import draws
from bot.chat.cards.game_cards import game_card
from bot.chat.cards.layout import Card, Show, Tone, primary
from bot.chat.jobs.posting import remind, to_organisers
from bot.chat.jobs.registry import does
from bot.chat.plumbing import posts
from bot.club.core import posted_cards
from bot.club.core.actor import Actor
from bot.club.games import confirmations, game_views
from bot.locales import Markup, Plural, Text
from bot.model import jobs
from bot.model.game import Status
from bot.model.job import Job
from bot.model.subjects import GameCard


@draws(
    GameCard,
    actions.Confirm,
    actions.Withdraw,
    actions.OpenDisputeForm,
    actions.Uphold,
    actions.OpenAmendForm,
    actions.ProposeVoid,
)
async def _draw_game(actor: Actor, subject: GameCard) -> Card:
    return _public_card(actor, await game_views.show(actor, subject.game))


def _public_card(actor: Actor, view: game_views.GameView) -> Card:
    homes = _channels(actor, view) if view.game.status is Status.PENDING else ()
    return replace(game_card(actor, view, Show.PUBLIC), homes=homes, subject=GameCard(view.game.number))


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
    if view.game.status is Status.PENDING or view.report.dispute is not None:
        card = _public_card(actor, view)
        if actor.club.organiser_channel is None and (
            shown := await posted_cards.of(actor, GameCard(job.work.game))
        ):
            # The game's own card is in the same channel, and has the buttons.
            link = Markup(shown[0].link)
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
