"""What each kind of job does."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace
from functools import partial

import discord

from bot.chat import actions
from bot.chat.cards.board_cards import new_list_card
from bot.chat.cards.game_cards import game_card
from bot.chat.cards.layout import Card, Show, Tone, danger, primary
from bot.chat.cards.preview_cards import move_lines
from bot.chat.jobs.registry import does
from bot.chat.plumbing import posts
from bot.chat.plumbing.channels import Blocked, Closed
from bot.club.core import drafts, periods
from bot.club.core.actor import Actor
from bot.club.core.ledger import Move
from bot.club.games import confirmations, game_views
from bot.club.leagues import live_updates
from bot.club.players import identities
from bot.club.views import boards
from bot.locales import Joined, Markup, Plural, Text
from bot.model import jobs
from bot.model.game import Status
from bot.model.job import Job, Work
from bot.model.player import Notify, Player
from bot.store.tables.identities import NameClaim


async def organisers_to_ping(client: discord.Client, actor: Actor) -> list[int]:
    """Some of the organisers that we have met, or else the server's owner."""
    async with actor.read() as store:
        users = sorted(await store.club.organisers())[:5]
    guild = client.get_guild(actor.club.id)
    return users or ([guild.owner_id] if guild and guild.owner_id else [])


async def to_organisers(
    client: discord.Client, actor: Actor, job: Job[Work], card: Card, *channels: int | None
) -> None:
    """Ping the organiser role. Where that can't notify anyone, ping organisers by name."""
    club, guild = actor.club, client.get_guild(actor.club.id)
    role = guild.get_role(club.organiser_role or 0) if guild else None
    users = [] if role and role.mentionable else await organisers_to_ping(client, actor)
    async with actor.read() as store:
        homes = [league.channel for league in await store.leagues.all() if not league.archived]
    card = replace(card, users=users, role=club.organiser_role, call=Text("This needs an organiser."))
    await posts.post(client, job, card, club.organiser_channel, *channels, club.results_channel, *homes)


async def remind(
    client: discord.Client,
    actor: Actor,
    job: Job[Work],
    card: Card,
    players: Iterable[Player],
    *channels: int | None,
) -> None:
    """Remind each player as they chose. Whoever's DM doesn't arrive is pinged in the channel instead."""
    users = []
    channel = next(filter(None, channels), None)
    where = Text("Answer in {channel}.", channel=Markup(f"<#{channel}>")) if channel else None
    private = replace(card, lines=[*card.lines, where], buttons=(), menus=(), users=())
    for player in players:
        if player.user is not None and player.notify is not Notify.OFF:
            # A DM goes out only on the first attempt, so that a failing channel doesn't repeat it.
            by_dm = player.notify is Notify.DM and not job.attempts
            if not (by_dm and await posts.direct(client, player.user, private)):
                users.append(player.user)
    if users:
        await posts.post(client, job, replace(card, users=users), *channels)


@does(jobs.RedrawGame)
async def _game_card(client: discord.Client, actor: Actor, job: Job[jobs.RedrawGame]) -> None:
    view = await game_views.show(actor, job.work.game)
    report = view.report
    card = game_card(actor, view, Show.PUBLIC)
    waiting: Blocked | None = None
    for copy in report.copies:
        try:
            await posts.edit(client, job, _copy(actor, view), *copy)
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
    return view.report.channel, actor.club.results_channel, view.league.channel


def _copy(actor: Actor, view: game_views.GameView) -> Card:
    return replace(game_card(actor, view), on_sent=partial(game_views.copy_shown, actor, view.game.number))


@does(jobs.RemindOfReport)
async def _remind(client: discord.Client, actor: Actor, job: Job[jobs.RemindOfReport]) -> None:
    view = await game_views.show(actor, job.work.game)
    if view.game.status is Status.PENDING and view.report.dispute is None:
        card = replace(_copy(actor, view), call=Text("A reminder: is this right?"))
        players = [player for player in view.players.values() if player.user in view.confirmers]
        await remind(client, actor, job, card, players, *_channels(actor, view))


@does(jobs.EndSilence)
async def _silence(client: discord.Client, actor: Actor, job: Job[jobs.EndSilence]) -> None:
    await confirmations.after_silence(actor, job.work.game)


@does(jobs.AlertAboutGame)
async def _alert(client: discord.Client, actor: Actor, job: Job[jobs.AlertAboutGame]) -> None:
    view = await game_views.show(actor, job.work.game)
    if view.game.status is Status.PENDING or view.report.dispute is not None:
        card = _copy(actor, view)
        if actor.club.organiser_channel is None and view.report.message is not None:
            # The game's own card is in the same channel, and has the buttons.
            link = Markup(
                f"https://discord.com/channels/{job.club}/{view.report.channel}/{view.report.message}"
            )
            where = Text("[Go to the game]({link}), or use `/game pending`.", link=link)
            card = Card(card.title, [where], card.footer, tone=card.tone)
        await to_organisers(client, actor, job, card, view.report.channel, view.league.channel)


@does(jobs.ClosePeriods)
async def _period_end(client: discord.Client, actor: Actor, job: Job[jobs.ClosePeriods]) -> None:
    await periods.close_ended(actor, job.work.league)


@does(jobs.PostList)
async def _new_list(client: discord.Client, actor: Actor, job: Job[jobs.PostList]) -> None:
    board = await boards.turn(actor, job.work.league, 0, job.work.position)
    await posts.post(
        client, job, new_list_card(board, job.work.event), actor.club.results_channel, board.league.channel
    )


@does(jobs.PostListCorrection)
async def _list_corrected(client: discord.Client, actor: Actor, job: Job[jobs.PostListCorrection]) -> None:
    moves = [Move(*move) for move in job.work.moves]
    async with actor.read() as store:
        league = await store.leagues.get(job.work.league)
        names = await store.players.names(move.player for move in moves)
    if league is not None:
        title = Text("{league}: a correction to the published list", league=league.name)
        card = Card(title, move_lines(moves, names, league.rules), tone=Tone.WAITING)
        await posts.post(client, job, card, actor.club.results_channel, league.channel)


@does(jobs.ExpireDrafts)
async def _expire_drafts(client: discord.Client, actor: Actor, job: Job[jobs.ExpireDrafts]) -> None:
    await drafts.expire(actor)


@does(jobs.AlertAboutList)
async def _list_alert(client: discord.Client, actor: Actor, job: Job[jobs.AlertAboutList]) -> None:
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


@does(jobs.DeleteMessage)
async def _delete_message(client: discord.Client, actor: Actor, job: Job[jobs.DeleteMessage]) -> None:
    await posts.delete(client, job, job.work.channel, job.work.message)


@does(jobs.Scrub)
async def _scrub(client: discord.Client, actor: Actor, job: Job[jobs.Scrub]) -> None:
    await actor.db.scrub()


async def keep_live(
    client: discord.Client, actor: Actor, job: Job[Work], make: Callable[[], Awaitable[Card]]
) -> None:
    """Edit a live message, or post it again if it is gone."""
    follower = await live_updates.begin_update(actor, job.work)
    if follower is not None:
        card = await make()
        card = replace(
            card,
            footer=Joined(" · ", Text("Live"), card.footer),
            on_sent=partial(live_updates.posted, actor, follower),
        )
        try:
            if follower.channel and not await posts.edit(
                client, job, card, follower.channel, follower.message
            ):
                await posts.send(client, job, card, follower.channel)
        except Closed:
            advice = Text(
                "The channel of this live message is deleted or locked. Run `/league board` or `/season board` "
                "in another."
            )
            await to_organisers(client, actor, job, Card(card.title, [advice], tone=Tone.BAD))
            await live_updates.lost(actor, follower)
