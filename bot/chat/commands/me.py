"""/me: what a member decides about themselves."""

from bot.chat import options
from bot.chat.cards import Card, Show, Tone
from bot.chat.preview_cards import preview_card
from bot.chat.routing import action, command, group, suggests
from bot.club import identities
from bot.club.actor import Actor
from bot.locales import Text, mark

me_group = group("me", mark("Your name, accounts, reminders and data"))


@suggests(name=options.players)
@command(
    mark("Say that a name on the leaderboard is you"),
    me_group,
    name=mark("The name that your games are under"),
)
async def claim(actor: Actor, name: options.Name) -> Card:
    player = await identities.claim(actor, name)
    return Card(
        Text("You claimed {name}", name=player.name), [Text("An organiser has been asked to approve it.")]
    )


@action("approve_claim")
async def approve_claim(actor: Actor, user: int, player: int) -> Card:
    return preview_card(await identities.approve(actor, user, player))


@action("refuse_claim")
async def refuse_claim(actor: Actor, user: int, player: int) -> Card:
    refused = await identities.refuse(actor, user, player)
    return Card(
        None,
        [Text("The claim of {member} was refused.", member=refused.name)],
        tone=Tone.MUTED,
        show=Show.HERE,
    )
