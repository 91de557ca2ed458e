"""/league board and /league roles, and the weekly digest: what the bot keeps up by itself."""

import discord
from discord import app_commands

from bot.chat.cards.board_cards import board_card
from bot.chat.cards.layout import Card, Show
from bot.chat.commands.league import league_group
from bot.chat.jobs import roles as rating_roles
from bot.chat.jobs.club_jobs import keep_live
from bot.chat.jobs.registry import does
from bot.chat.plumbing import options, posts
from bot.chat.plumbing.routing import command, suggests
from bot.club.core.actor import Actor
from bot.club.leagues import live_updates
from bot.club.views import boards, digest
from bot.club.words import figures
from bot.locales import Joined, Layout, Plural, Strong, Text, mark
from bot.model import jobs
from bot.model.job import Job


@suggests(league=options.leagues)
@command(
    mark("Post a leaderboard here that stays up to date"),
    league_group,
    league=options.LEAGUE,
    remove=mark("Remove it instead"),
)
async def board(actor: Actor, league: options.Name | None = None, remove: bool = False) -> Card:
    name = (await live_updates.set_board(actor, league, remove)).name
    if remove:
        return Card(Text("{league} has no live leaderboard any more", league=name))
    hint = Text("Pin it if you like.")
    return Card(Text("The live leaderboard of {league} goes in this channel", league=name), [hint])


@does(jobs.RedrawLiveBoard)
async def _live_board(client: discord.Client, actor: Actor, job: Job[jobs.RedrawLiveBoard]) -> None:
    async def make() -> Card:
        return board_card(await boards.turn(actor, job.work.league, 0, None), Show.PUBLIC)

    await keep_live(client, actor, job, make)


@does(jobs.StartDay)
async def _new_day(client: discord.Client, actor: Actor, job: Job[jobs.StartDay]) -> None:
    await live_updates.new_day(actor)


@suggests(league=options.leagues)
@command(
    mark("Give a role by rating or rank, or list those roles"),
    league_group,
    role=mark("The role that I give and take"),
    rating=mark("For this rating and above"),
    rank=mark("Or for this rank and better"),
    remove=mark("Stop giving it, and take it back"),
    league=options.LEAGUE,
)
async def roles(
    actor: Actor,
    role: discord.Role | None = None,
    rating: float | None = None,
    rank: app_commands.Range[int, 1, 10_000] | None = None,
    remove: bool = False,
    league: options.Name | None = None,
) -> Card:
    if role is not None:
        if not remove:
            await rating_roles.check_role(actor, role)
        await live_updates.set_role(actor, role.id, league, rating, rank, remove)
    lines = [
        Joined(
            " · ",
            rating_roles.mention(rule.role),
            Text("rank {rank} or better", rank=rule.rank)
            if rule.rank
            else Text("from {rating}", rating=f"{rule.rating:g}"),
            found.name,
        )
        for rule, found in await live_updates.roles(actor)
    ]
    hint = Text("In each league a player gets their best role by rating and their best by rank.")
    return Card(
        Text("Rating roles"), lines or [Text("None yet. Give a `role` and a `rating` or `rank`.")], hint
    )


@does(jobs.PostDigest)
async def _digest(client: discord.Client, actor: Actor, job: Job[jobs.PostDigest]) -> None:
    if week := await digest.last_week(actor, job.work.league):
        rules, names = week.league.rules, week.names
        climbers = [
            figures.shift(names[player], before, after, rules) for player, before, after in week.climbers
        ]
        lines = [
            Plural("{n} game", "{n} games", week.games),
            Text(
                "Busiest: {players}",
                players=[Layout("{name} ({n})", name=names[p], n=n) for p, n in week.busiest],
            ),
            *(["", Strong(Text("Climbers")), *climbers] if climbers else []),
            *(["", Strong(Text("On top"))] if week.leaders else []),
            *(
                Joined(" ", names[entry.player], figures.rating(entry.state.rating, rules))
                for entry in week.leaders
            ),
        ]
        card = Card(Text("Last week in {league}", league=week.league.name), lines)
        await posts.post(client, job, card, actor.club.results_channel, week.league.channel)
    await digest.schedule_next(actor, job.work.league)
