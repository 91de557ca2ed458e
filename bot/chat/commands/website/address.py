"""/league website: publishing the club's site, its address, and shortened names."""

from bot.chat import actions
from bot.chat.cards.layout import Button, Card, Tone
from bot.chat.cards.preview_cards import preview_card
from bot.chat.commands.league import league_group
from bot.chat.plumbing import options
from bot.chat.plumbing.routing import command, on_press, suggests
from bot.club.core import previews
from bot.club.core.actor import Actor
from bot.club.leagues import website as websites
from bot.club.leagues.website import CloseWebsite, ReplaceAddress, Status
from bot.club.players import short_names
from bot.locales import Text, mark
from bot.model.errors import UserError
from bot.model.player import Player, shortened


@suggests(shorten=options.players)
@command(
    mark("Publish the club's website, or change it"),
    league_group,
    name=mark("The club's name there"),
    shorten=mark("A player whose name it shortens"),
)
async def website(
    actor: Actor, name: options.Name | None = None, shorten: options.Name | None = None
) -> Card:
    actor.require_organiser()
    if shorten is not None and name is not None:
        raise UserError("Give either the club's `name` or a player to `shorten`.")
    if shorten is not None:
        return _name_card(await short_names.set_for(actor, shorten, True))
    found = await websites.manage(actor, name)
    return _status_card(found) if isinstance(found, Status) else preview_card(found)


def _status_card(status: Status) -> Card:
    buttons = [
        Button(Text("Replace the address"), actions.ReplaceAddress()),
        Button(Text("Switch off"), actions.CloseWebsite()),
    ]
    return Card(
        Text("The website of {club}", club=status.website.name),
        [*status.lines, *websites.shortened_lines(status)],
        buttons=buttons if status.website.secret else (),
        tone=Tone.GOOD if status.address else Tone.MUTED,
    )


def _name_card(player: Player) -> Card:
    if not player.short_name:
        shorten = Button(Text("Shorten the name"), actions.ShortenName(player.id, True))
        return Card(Text("The website shows the full name of {name}", name=player.name), buttons=[shorten])
    lines = [
        Text("Cards in Discord keep the full name. Exported files change with the next export."),
        Text("Only {name} can bring their full name back, with `/me notify`.", name=player.name)
        if player.user
        else None,
    ]
    undo = Button(Text("Show the full name"), actions.ShortenName(player.id, False))
    title = Text("The website shows {name} as {short}", name=player.name, short=shortened(player.name))
    return Card(title, lines, buttons=() if player.user else [undo], tone=Tone.GOOD)


@on_press(actions.ShortenName)
async def shorten_name(actor: Actor, pressed: actions.ShortenName) -> Card:
    return _name_card(await short_names.set_for(actor, pressed.player, pressed.short))


@on_press(actions.ReplaceAddress)
async def replace_address(actor: Actor, pressed: actions.ReplaceAddress) -> Card:
    return preview_card(await previews.propose(actor, ReplaceAddress()))


@on_press(actions.CloseWebsite)
async def close_website(actor: Actor, pressed: actions.CloseWebsite) -> Card:
    return preview_card(await previews.propose(actor, CloseWebsite()))
