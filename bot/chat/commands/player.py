"""/player: the roster."""

import discord
from discord import app_commands

from bot.chat.cards.layout import Card, Show, Tone
from bot.chat.cards.lists.group_cards import GROUPS
from bot.chat.cards.preview_cards import preview_card
from bot.chat.plumbing import options
from bot.chat.plumbing.members import person
from bot.chat.plumbing.routing import command, group, suggests
from bot.club.core import previews
from bot.club.core.actor import Actor
from bot.club.players import identities, merging, roster
from bot.club.players.privacy import Forget
from bot.club.players.roster import Adjust
from bot.locales import Text, mark

player_group = group("player", mark("Organisers: the club's players"))


@suggests(league=options.leagues)
@command(
    mark("Add a player, who needn't be on Discord"),
    player_group,
    name=mark("The player's name"),
    member=mark("Their Discord account, if they have one"),
    rating=mark("Their start rating"),
    league=options.LEAGUE,
)
async def add(
    actor: Actor,
    name: options.Name | None = None,
    member: discord.User | None = None,
    rating: float | None = None,
    league: options.Name | None = None,
) -> Card:
    player, founded = await roster.add(actor, name, person(member) if member else None, rating, league)
    start = None if rating is None else Text("Start rating: {rating}", rating=rating)
    return Card(
        Text("{name} is now a player", name=player.name), [start, founded], tone=Tone.GOOD, show=Show.PUBLIC
    )


@suggests(player=options.players)
@command(mark("Change a player's name"), player_group, player=options.PLAYER, name=mark("A new name"))
async def rename(actor: Actor, player: options.Name, name: options.Name) -> Card:
    old, new = await roster.rename(actor, player, name)
    title = Text("{old} is now called {new}", old=old, new=new)
    return Card(title, [Text("The old name still works in reports.")], show=Show.PUBLIC)


@suggests(player=options.players, league=options.leagues)
@command(
    mark("Set a start rating, or adjust a rating on a date"),
    player_group,
    player=options.PLAYER,
    rating=mark("Set the rating to this"),
    points=mark("Or add these points; negative takes them away"),
    date=mark("A day, or “start” for before all games. Now, if left out"),
    games=mark("How many rated games the player had by then"),
    k=mark("A K of the player's own; 0 for the league's rule"),
    remove=mark("Take back the latest adjustment, or the one of that date"),
    league=options.LEAGUE,
    reason=options.REASON,
)
async def rating(
    actor: Actor,
    player: options.Name,
    rating: float | None = None,
    points: float | None = None,
    date: options.Name | None = None,
    games: app_commands.Range[int, 0, 100_000] | None = None,
    k: float | None = None,
    remove: bool = False,
    league: options.Name | None = None,
    reason: options.Reason | None = None,
) -> Card:
    wanted = Adjust(0, 0, rating, points, games, k, remove=remove, reason=reason)
    return preview_card(await roster.adjust(actor, player, league, date, wanted))


@suggests(player=options.players)
@command(
    mark("Stop a player's games from being reported"),
    player_group,
    player=options.PLAYER,
    undo=mark("Lift the suspension"),
    reason=options.REASON,
)
async def suspend(
    actor: Actor, player: options.Name, undo: bool = False, reason: options.Reason | None = None
) -> Card:
    name = (await roster.suspend(actor, player, not undo, reason)).name
    if undo:
        return Card(Text("{name} may play again", name=name))
    return Card(
        Text("{name} is suspended", name=name),
        [
            Text("They can't report games, and no game of theirs can be reported."),
            Text("They leave the leaderboards, and lose their rating roles."),
            Text("Their rating stays. `/player suspend undo:True` lifts this."),
        ],
    )


@suggests(player=options.players)
@command(
    mark("Take a player off the leaderboards, keeping their games"),
    player_group,
    player=options.PLAYER,
    undo=mark("Bring the player back"),
)
async def retire(actor: Actor, player: options.Name, undo: bool = False) -> Card:
    name = (await roster.retire(actor, player, not undo)).name
    if undo:
        return Card(Text("{name} is back on the leaderboards", name=name))
    return Card(
        Text("{name} has retired", name=name),
        [Text("Their games stay. `/player retire undo:True` brings them back.")],
    )


@suggests(player=options.players)
@command(
    mark("Show, add or remove another spelling of a player's name"),
    player_group,
    player=options.PLAYER,
    name=mark("The other spelling"),
    remove=mark("Remove it instead"),
)
async def alias(
    actor: Actor, player: options.Name, name: options.Name | None = None, remove: bool = False
) -> Card:
    found, aliases = await identities.alias(actor, player, name, remove)
    return Card(
        Text("Aliases of {name}", name=found.name),
        aliases or [Text("None yet. Give a `name` to add another spelling.")],
    )


@suggests(player=options.players)
@command(
    mark("Say which member a player is"),
    player_group,
    player=options.PLAYER,
    member=mark("Their Discord account"),
    undo=mark("Remove the link instead"),
)
async def link(
    actor: Actor, player: options.Name, member: discord.User | None = None, undo: bool = False
) -> Card:
    return preview_card(await identities.link(actor, player, person(member) if member else None, undo))


@suggests(player=options.players, into=options.players)
@command(
    mark("Make two players one, keeping the games of both"),
    player_group,
    player=mark("The player who disappears"),
    into=mark("The player who stays"),
    undo=mark("Bring back the player who disappeared"),
)
async def merge(
    actor: Actor, player: options.Name, into: options.Name | None = None, undo: bool = False
) -> Card:
    return preview_card(await merging.merge(actor, player, into, undo))


@suggests(player=options.players)
@command(
    mark("Show or set a birth year, which only organisers see"),
    player_group,
    player=options.PLAYER,
    year=mark("The year; 0 removes it"),
)
async def born(actor: Actor, player: options.Name, year: int | None = None) -> Card:
    found = await roster.find(actor, player)
    if year is None:
        return Card(
            Text("Birth year of {name}", name=found.name),
            [found.birth_year or Text("None is stored. Give a `year` to set it.")],
            buttons=[GROUPS],
        )
    return preview_card(await previews.propose(actor, roster.SetBirthYear(found.id, year or None)))


@suggests(player=options.players)
@command(mark("Erase a player's name and account, at their request"), player_group, player=options.PLAYER)
async def forget(actor: Actor, player: options.Name) -> Card:
    return preview_card(await previews.propose(actor, Forget((await roster.find(actor, player)).id)))
