"""/profile: the figures of one player."""

import asyncio
from dataclasses import replace

import discord

from bot.charts.ratings import Curve, rating_chart
from bot.chat import actions
from bot.chat.cards.forms import Values
from bot.chat.cards.layout import Card, Menu, Option, Show, Upload, picture
from bot.chat.plumbing import options
from bot.chat.plumbing.members import person
from bot.chat.plumbing.routing import command, menu, on_entry, suggests
from bot.club.core import heavy
from bot.club.core.actor import Actor
from bot.club.online import accounts
from bot.club.views import profile_words, profiles
from bot.club.views.profiles import Profile
from bot.club.words import figures
from bot.club.words.one_line import OneLine
from bot.locales import Joined, Layout, Markup, Plural, Strong, Text, mark
from bot.model.league import League
from bot.ratings.registry import kind_of, system_for
from bot.web import addresses

SHOWN_PARTNERS = 4
SHOWN_TITLES = 6


async def chart_of(league: League, *curves: Curve) -> list[Upload]:
    drawn = await asyncio.to_thread(rating_chart, curves, system_for(league.rules), league.resets)
    return [picture(drawn)] if drawn else []


def _titles(found: Profile) -> list[object]:
    rows = [profile_words.title(one) for one in found.titles[:SHOWN_TITLES]]
    more = len(found.titles) - len(rows)
    rest = Plural("… and {n} earlier title", "… and {n} earlier titles", more) if more else None
    return ["", Strong(Text("Titles")), *rows, rest] if rows else []


def _partners(found: Profile) -> list[object]:
    shown = found.partners[:SHOWN_PARTNERS]
    rows = [profile_words.partner(name, score) for name, score in shown]
    more = len(found.partners) - len(shown)
    rest = Plural("… and {n} more partner", "… and {n} more partners", more) if more else None
    names = [name for name, _ in shown]
    return ["", Strong(Text("Partners")), *(OneLine(row, names) for row in rows), rest] if rows else []


def _accounts(found: Profile) -> list[object]:
    lines = [
        Joined(
            " · ",
            Joined(" ", one.site.label, one.name),
            *(f"{speed} {rating}" for speed, rating in one.ratings),
        )
        for one in found.accounts
    ]
    return ["", Strong(Text("On the sites, whose ratings don't compare with ours")), *lines] if lines else []


@heavy.when_large
async def _profile_card(actor: Actor, player: str | int | None, league: str | int | None, show: Show) -> Card:
    """A profile holds all of a player's games, so a worker draws the card too."""
    found = await profiles.profile(actor, player, league)
    await accounts.owe_refresh(actor, found.accounts)
    rating, pending, rank = profile_words.headline(found)
    leagues = [Option(league.name, str(league.id)) for league in found.others]
    return Card(
        Layout("{name}", name=found.player.name),
        [
            Joined(" ", Strong(rating), pending, Markup("·"), rank),
            *profile_words.standing(found),
            Text("Groups: {groups}", groups=[one.name for one in found.groups]) if found.groups else None,
            figures.scale(found.league.rules),
            "",
            *profile_words.record(found),
            *_titles(found),
            *_partners(found),
            *_accounts(found),
        ],
        Joined(" · ", found.league.name, kind_of(found.league.rules.system).label),
        menus=[Menu(Text("Another league"), actions.ChooseProfileLeague(found.player.id), leagues)]
        if leagues
        else [],
        files=await chart_of(found.league, Curve(found.player.name, found.history)),
        show=show,
        page=addresses.PLAYER(found.player.id),
    )


@suggests(player=options.players, league=options.leagues)
@command(mark("Show a player's rating chart and figures"), player=options.PLAYER, league=options.LEAGUE)
async def profile(
    actor: Actor, player: options.Name | None = None, league: options.Name | None = None
) -> Card:
    return await _profile_card(actor, player, league, Show.PUBLIC)


@menu(mark("Rating profile"))
async def profile_menu(actor: Actor, member: discord.User) -> Card:
    actor = replace(actor, mentioned={member.id: person(member)})
    return await _profile_card(actor, f"<@{member.id}>", None, Show.PRIVATE)


@on_entry(actions.ChooseProfileLeague)
async def other_league(actor: Actor, sent: actions.ChooseProfileLeague, values: Values) -> Card:
    return await _profile_card(actor, sent.player, values.id(), Show.PRIVATE)
