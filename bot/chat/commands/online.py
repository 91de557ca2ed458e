"""Lichess and Chess.com: /me link, /player account, /league sites, and their jobs."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.chat import actions
from bot.chat.cards.drawing import draw, draws
from bot.chat.cards.layout import Button, Card, Show, Tone, primary
from bot.chat.commands.league import league_group
from bot.chat.commands.me import me_group
from bot.chat.commands.player import player_group
from bot.chat.commands.report import outcome_card
from bot.chat.jobs.registry import does
from bot.chat.plumbing import options, posts
from bot.chat.plumbing.routing import command, on_press, suggests
from bot.club.core.actor import Actor
from bot.club.games import duplicate_games
from bot.club.games.reported_games import Question
from bot.club.online import accounts, doubts, polling
from bot.club.online.history import parse_speeds
from bot.locales import Joined, Layout, Markup, Plural, Text, mark
from bot.model.errors import UserError
from bot.model.league import Automatic, Policy
from bot.model.setting import Changes
from bot.model.site import GameFilter, Site, Speed
from bot.model.stored import jobs
from bot.model.stored.job import Job
from bot.model.stored.subjects import DoubtCard
from bot.sites import address_of
from bot.store.tables.accounts import Account

_SITES = options.names({site.value: site.label for site in Site})
_SITE = mark("Lichess or Chess.com")
_USERNAME = mark("The name on that site")
_AUTOMATIC = {
    Automatic.OFF: Text("off"),
    Automatic.FIXTURES: Text("only games that fill a fixture"),
    Automatic.ALL: Text("all games between linked members"),
}


def _linked(account: Account) -> Card:
    return Card(
        Text("{account} on {site} is linked", account=account.name, site=account.site.label), tone=Tone.GOOD
    )


def _unlinked(account: Account) -> Card:
    gone = Text(
        "{account} on {site} is no longer linked. Games that were recorded stay.",
        account=account.name,
        site=account.site.label,
    )
    return Card(Text("The link is removed"), [gone])


@app_commands.choices(site=_SITES)
@command(
    mark("Link your Lichess or Chess.com account"),
    me_group,
    site=_SITE,
    username=_USERNAME,
    remove=mark("Remove the link instead"),
)
async def link(actor: Actor, site: str, username: options.Name | None = None, remove: bool = False) -> Card:
    if remove:
        return _unlinked(await accounts.unlink(actor, Site(site)))
    account = await (
        accounts.prove(actor, Site(site)) if username is None else accounts.begin(actor, Site(site), username)
    )
    if account.code is None:
        return _linked(account)
    lichess = account.site is Site.LICHESS
    lines = [
        Text("Put this code in your profile's biography:")
        if lichess
        else Text("Put this code in your profile's location:"),
        Markup(f"`{account.code}`"),
        Text("Then press Check, and take the code out again. An organiser can also vouch for you."),
    ]
    check = primary(Text("Check"), actions.CheckAccount(lichess))
    return Card(
        Text("Show that {account} on {site} is yours", account=account.name, site=account.site.label),
        lines,
        buttons=[check],
        tone=Tone.WAITING,
    )


@on_press(actions.CheckAccount)
async def prove(actor: Actor, pressed: actions.CheckAccount) -> Card:
    return _linked(await accounts.prove(actor, Site.LICHESS if pressed.lichess else Site.CHESSCOM))


@suggests(player=options.players)
@app_commands.choices(site=_SITES)
@command(
    mark("Vouch that a Lichess or Chess.com account is a player's"),
    player_group,
    player=options.PLAYER,
    site=_SITE,
    username=_USERNAME,
    remove=mark("Remove the link instead"),
)
async def account(
    actor: Actor, player: options.Name, site: str, username: options.Name | None = None, remove: bool = False
) -> Card:
    if remove:
        return _unlinked(await accounts.unlink(actor, Site(site), player))
    return _linked(await accounts.vouch(actor, player, Site(site), username))


_START = {
    f"{site}:{speed}": f"{site.label} {speed}"
    for site in Site
    for speed in Speed
    if (site, speed) != (Site.CHESSCOM, Speed.CLASSICAL)
}


@suggests(league=options.leagues)
@app_commands.choices(
    automatic=options.choices({mode.value: label for mode, label in _AUTOMATIC.items()}),
    variant=options.VARIANTS,
    rated=options.RATED,
    start_ratings=[*options.choices({"none": Text("none")}), *options.names(_START)],
)
@command(
    mark("Show or change how a league takes games from Lichess and Chess.com"),
    league_group,
    automatic=mark("Which games are recorded by themselves"),
    speed=options.SPEED,
    variant=options.VARIANT,
    rated=options.RATED_THERE,
    start_ratings=mark("Start linked newcomers at this rating of theirs"),
    league=options.LEAGUE,
)
async def sites(
    actor: Actor,
    automatic: str | None = None,
    speed: options.Name | None = None,
    variant: str | None = None,
    rated: str | None = None,
    start_ratings: str | None = None,
    league: options.Name | None = None,
) -> Card:
    games, wanted = Changes(GameFilter()), Changes(Policy())
    if speed:
        games = games.also(speeds=parse_speeds(speed))
    if variant:
        games = games.also(variant=variant)
    if rated:
        games = games.also(rated=options.is_rated(rated))
    if automatic:
        wanted = wanted.also(automatic=Automatic(automatic))
    if start_ratings:
        site, _, pool = start_ratings.partition(":")
        wanted = wanted.also(start_from=(Site(site), Speed(pool)) if pool else None)
    found, given, founded = await polling.set_up(actor, league, games, wanted)
    policy, taken = found.policy, found.policy.site_games
    kinds = {None: None, True: Text("rated there"), False: Text("casual there")}
    named = {"any": Text("any variant"), "standard": Text("standard chess")}
    played = named.get(taken.variant, taken.variant)
    lines = [
        founded,
        Text("Automatic results: {mode}", mode=_AUTOMATIC[policy.automatic]),
        Text(
            "Games: {filter}",
            filter=Joined(" · ", taken.speeds or Text("any speed"), played, kinds[taken.rated]),
        ),
        Text("Start ratings: {source}", source=_START.get(":".join(policy.start_from or ())) or Text("none")),
        Plural("{n} player got a start rating.", "{n} players got a start rating.", given) if given else None,
    ]
    return Card(
        Text("Online games in {league}", league=found.name),
        lines,
        Text("Members link their accounts with /me link."),
    )


@does(jobs.PollSites)
async def _poll(client: discord.Client, actor: Actor, job: Job[jobs.PollSites]) -> None:
    await (polling.look_for_running(actor) if job.work.only_running else polling.poll(actor))


@does(jobs.RefreshSiteRatings)
async def _site_ratings(client: discord.Client, actor: Actor, job: Job[jobs.RefreshSiteRatings]) -> None:
    await accounts.refresh(actor, job.work.player)


@draws(DoubtCard, actions.SettleDoubt)
async def _doubt_card(actor: Actor, subject: DoubtCard) -> Card:
    try:
        doubt, said, twin, moot = await doubts.about(actor, subject.doubt)
    except UserError as settled:
        return Card(None, [settled.text], tone=Tone.MUTED, final=True)
    same, another = (actions.SettleDoubt(doubt.id, same) for same in (True, False))
    question = duplicate_games.question(twin.game, twin.names)
    buttons = [primary(Text("The same game"), same), Button(Text("Another game"), another)]
    if moot:
        question = Text("It isn't game #{number}, so I'll record it shortly.", number=twin.game.number)
        buttons = [primary(Text("Record it now"), another)]
    return Card(
        Text("A game from the site"),
        [*said, Layout("<{address}>", address=Markup(address_of(doubt.site))), question],
        buttons=buttons,
        tone=Tone.WAITING,
        users=[player.user for player in twin.players.values() if player.user],
        homes=(twin.report.channel, twin.league.channel, actor.club.results_channel),
    )


@does(jobs.AskAboutDoubt)
async def _ask(client: discord.Client, actor: Actor, job: Job[jobs.AskAboutDoubt]) -> None:
    card = await draw(actor, DoubtCard(job.work.doubt))
    if not card.final:
        await posts.post(client, job, card, job.work.channel, *card.homes)


@on_press(actions.SettleDoubt)
async def settle(actor: Actor, pressed: actions.SettleDoubt) -> Card:
    outcome = await doubts.settle(actor, pressed.doubt, pressed.same)
    if isinstance(outcome, Question):
        # That can be cancelled, so the doubt stands until it is answered.
        return outcome_card(actor, outcome)
    number = outcome.view.game.number
    words = (
        Text("The site's game was the same as game #{number}.", number=number)
        if pressed.same
        else Text("The site's game was another one. It is game #{number}.", number=number)
    )
    done = Card(None, [words], tone=Tone.MUTED, show=Show.HERE)
    return done if pressed.same else replace(done, then=outcome_card(actor, outcome))
