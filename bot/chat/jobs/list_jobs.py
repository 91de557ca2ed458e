"""Jobs about rating lists: ending a period, its list, the live leaderboard and the weekly digest."""

from dataclasses import replace

import discord

from bot.chat.cards.board_cards import board_card, digest_card, new_list_card
from bot.chat.cards.drawing import draw
from bot.chat.cards.layout import Card, Show, Tone, Upload
from bot.chat.cards.preview_cards import move_lines
from bot.chat.jobs.posting import keep_live
from bot.chat.jobs.registry import does
from bot.chat.plumbing import posts
from bot.club.core import periods
from bot.club.core.actor import Actor
from bot.club.core.effects import Moves
from bot.club.core.ledger import Move
from bot.club.leagues import live_updates
from bot.club.leagues.resets import ending
from bot.club.views import boards, digest
from bot.club.views.lists import printing
from bot.locales import Text
from bot.model.errors import UserError
from bot.model.stored import jobs
from bot.model.stored.job import Job
from bot.model.stored.subjects import FinalBoard


@does(jobs.ClosePeriods)
async def _period_end(client: discord.Client, actor: Actor, job: Job[jobs.ClosePeriods]) -> None:
    await periods.close_ended(actor, job.work.league)


async def _with_list(client: discord.Client, actor: Actor, card: Card, league: int, at: int | None) -> Card:
    """The card with the official list attached. It goes without one that is empty or too large."""
    server = client.get_guild(actor.club.id)
    try:
        made = await printing.of_league(replace(actor, server_name=server.name if server else ""), league, at)
    except UserError:
        return card
    return (
        replace(card, files=[Upload(made.name, made.data)]) if len(made.data) <= actor.upload_limit else card
    )


@does(jobs.PostList)
async def _new_list(client: discord.Client, actor: Actor, job: Job[jobs.PostList]) -> None:
    board = await boards.turn(actor, job.work.league, 0, job.work.position)
    card = await _with_list(
        client, actor, new_list_card(board, job.work.event), job.work.league, job.work.position
    )
    await posts.post(client, job, card, actor.club.results_channel, board.league.channel)


@does(jobs.PostListCorrection)
async def _list_corrected(client: discord.Client, actor: Actor, job: Job[jobs.PostListCorrection]) -> None:
    moves = [Move(*move) for move in job.work.moves]
    if found := await boards.league_and_names(actor, job.work.league, [move.player for move in moves]):
        league, names = found
        title = Text("{league}: a correction to the published list", league=league.name)
        card = Card(
            title, move_lines(Moves.among(moves, league.rules), names, league.rules), tone=Tone.WAITING
        )
        card = await _with_list(client, actor, card, league.id, league.published)
        await posts.post(client, job, card, actor.club.results_channel, league.channel)


@does(jobs.EndRanking)
async def _end_ranking(client: discord.Client, actor: Actor, job: Job[jobs.EndRanking]) -> None:
    await ending.end_due(actor, job.work.league)


@does(jobs.PostFinalBoard)
async def _final_board(client: discord.Client, actor: Actor, job: Job[jobs.PostFinalBoard]) -> None:
    card = await draw(actor, FinalBoard(job.work.league, job.work.reset))
    if not card.final and (found := await boards.league_and_names(actor, job.work.league, ())):
        await posts.post(client, job, card, actor.club.results_channel, job.work.channel, found[0].channel)


@does(jobs.RedrawLiveBoard)
async def _live_board(client: discord.Client, actor: Actor, job: Job[jobs.RedrawLiveBoard]) -> None:
    async def make() -> Card:
        return board_card(await boards.turn(actor, job.work.league, 0, None), Show.PUBLIC)

    await keep_live(client, actor, job, make)


@does(jobs.StartDay)
async def _new_day(client: discord.Client, actor: Actor, job: Job[jobs.StartDay]) -> None:
    await live_updates.new_day(actor)


@does(jobs.PostDigest)
async def _digest(client: discord.Client, actor: Actor, job: Job[jobs.PostDigest]) -> None:
    if week := await digest.last_week(actor, job.work.league):
        await posts.post(client, job, digest_card(week), actor.club.results_channel, week.league.channel)
    await digest.schedule_next(actor, job.work.league)
