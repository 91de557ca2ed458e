"""What each kind of job does."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace
from functools import partial

import discord

from bot.chat.cards.board_cards import new_list_card
from bot.chat.cards.game_cards import game_card
from bot.chat.cards.layout import Card, Show, Tone, custom_id, danger, primary
from bot.chat.cards.preview_cards import move_lines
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
from bot.model.game import Status
from bot.model.job import Chore, Job
from bot.model.player import Notify, Player
from bot.store.tables.identities import NameClaim

Work = Callable[[discord.Client, Actor, Job], Awaitable[None]]
CHORES: dict[Chore, Work] = {}


def chore(*kinds: Chore) -> Callable[[Work], Work]:
    def register(work: Work) -> Work:
        CHORES.update(dict.fromkeys(kinds, work))
        return work

    return register


async def organisers_to_ping(client: discord.Client, actor: Actor) -> list[int]:
    """Some of the organisers that we have met, or else the server's owner."""
    async with actor.read() as store:
        users = sorted(await store.club.organisers())[:5]
    guild = client.get_guild(actor.club.id)
    return users or ([guild.owner_id] if guild and guild.owner_id else [])


async def to_organisers(
    client: discord.Client, actor: Actor, job: Job, card: Card, *channels: int | None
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
    job: Job,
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


@chore(Chore.GAME_CARD)
async def _game_card(client: discord.Client, actor: Actor, job: Job) -> None:
    view = await game_views.show(actor, job.subject)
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
    never_shown = report.message is None and job.detail == game_views.IN_CASE
    if not shown and (never_shown or (view.game.status is Status.PENDING and not report.copies)):
        await posts.post(client, job, card, *_channels(actor, view))
    if waiting:
        raise waiting


def _channels(actor: Actor, view: game_views.GameView) -> tuple[int | None, ...]:
    return view.report.channel, actor.club.results_channel, view.league.channel


def _copy(actor: Actor, view: game_views.GameView) -> Card:
    return replace(game_card(actor, view), on_sent=partial(game_views.copy_shown, actor, view.game.number))


@chore(Chore.REMIND)
async def _remind(client: discord.Client, actor: Actor, job: Job) -> None:
    view = await game_views.show(actor, job.subject)
    if view.game.status is Status.PENDING and view.report.dispute is None:
        card = replace(_copy(actor, view), call=Text("A reminder: is this right?"))
        players = [player for player in view.players.values() if player.user in view.confirmers]
        await remind(client, actor, job, card, players, *_channels(actor, view))


@chore(Chore.UNANSWERED)
async def _silence(client: discord.Client, actor: Actor, job: Job) -> None:
    await confirmations.after_silence(actor, job.subject)


@chore(Chore.ALERT)
async def _alert(client: discord.Client, actor: Actor, job: Job) -> None:
    view = await game_views.show(actor, job.subject)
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


@chore(Chore.PERIOD_END)
async def _period_end(client: discord.Client, actor: Actor, job: Job) -> None:
    await periods.close_ended(actor, job.subject)


@chore(Chore.NEW_LIST)
async def _new_list(client: discord.Client, actor: Actor, job: Job) -> None:
    board = await boards.turn(actor, job.subject, 0, job.detail)
    await posts.post(
        client, job, new_list_card(board, job.body), actor.club.results_channel, board.league.channel
    )


@chore(Chore.LIST_CORRECTED)
async def _list_corrected(client: discord.Client, actor: Actor, job: Job) -> None:
    moves = [Move(*move) for move in job.body]
    async with actor.read() as store:
        league = await store.leagues.get(job.subject)
        names = await store.players.names(move.player for move in moves)
    if league is not None:
        title = Text("{league}: a correction to the published list", league=league.name)
        card = Card(title, move_lines(moves, names, league.rules), tone=Tone.WAITING)
        await posts.post(client, job, card, actor.club.results_channel, league.channel)


@chore(Chore.EXPIRE_DRAFTS)
async def _expire_drafts(client: discord.Client, actor: Actor, job: Job) -> None:
    await drafts.expire(actor)


@chore(Chore.LIST_ALERT)
async def _list_alert(client: discord.Client, actor: Actor, job: Job) -> None:
    waiting = await confirmations.waiting(actor)
    lines = [words for game, _, words in waiting if job.subject <= game.number <= job.detail]
    if lines:
        title = Plural(
            "A list of {n} game waits for approval", "A list of {n} games waits for approval", len(lines)
        )
        confirm = primary(Text("Confirm all"), custom_id("confirm_list", job.subject, job.detail))
        await to_organisers(
            client, actor, job, Card(title, lines, buttons=[confirm], tone=Tone.WAITING), job.body
        )


def claim_line(claim: NameClaim, name: str) -> Text:
    return Text("The member {member} says that they are {name}.", member=claim.name, name=name)


@chore(Chore.CLAIM_ALERT)
async def _claim_alert(client: discord.Client, actor: Actor, job: Job) -> None:
    for claim, name in await identities.open_claims(actor):
        if claim.user == job.subject:
            buttons = [
                primary(Text("Approve"), custom_id("approve_claim", claim.user, claim.player)),
                danger(Text("Refuse"), custom_id("refuse_claim", claim.user, claim.player)),
            ]
            card = Card(claim_line(claim, name), buttons=buttons, tone=Tone.WAITING)
            await to_organisers(client, actor, job, card, claim.channel)


@chore(Chore.DELETE_MESSAGE)
async def _delete_message(client: discord.Client, actor: Actor, job: Job) -> None:
    await posts.delete(client, job, job.subject, job.detail)


@chore(Chore.SCRUB)
async def _scrub(client: discord.Client, actor: Actor, job: Job) -> None:
    await actor.db.scrub()


async def keep_live(
    client: discord.Client, actor: Actor, job: Job, make: Callable[[], Awaitable[Card]]
) -> None:
    """Edit a live message, or post it again if it is gone."""
    follower = await live_updates.begin_update(actor, job.kind, job.subject)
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
