"""/challenge"""

import discord

from bot.chat import actions
from bot.chat.cards.layout import Card, Show
from bot.chat.cards.meetup_cards import calling_card, meetup_card
from bot.chat.commands.seasons.ladder import on_a_ladder
from bot.chat.plumbing import options
from bot.chat.plumbing.members import person
from bot.chat.plumbing.routing import command, on_press, suggests
from bot.club.core.actor import Actor
from bot.club.games.meetups import challenges, formed
from bot.locales import mark
from bot.store.tables.meetups import Stage


@suggests(league=options.leagues)
@command(
    mark("Challenge a member, or anyone"),
    opponent=mark("Leave this out for an open challenge"),
    league=options.LEAGUE,
)
async def challenge(
    actor: Actor,
    opponent: discord.User | None = None,
    league: options.Name | None = None,
    *,
    ladder: int | None = None,
) -> Card:
    if opponent and (card := await on_a_ladder(actor, opponent.id, league, ladder)):
        return card
    return meetup_card(
        actor, await challenges.challenge(actor, person(opponent) if opponent else None, league), Show.PUBLIC
    )


@on_press(actions.AcceptChallenge)
async def accept(actor: Actor, pressed: actions.AcceptChallenge) -> Card:
    return calling_card(actor, await challenges.accept(actor, pressed.meetup))


@on_press(actions.DeclineChallenge)
async def decline(actor: Actor, pressed: actions.DeclineChallenge) -> Card:
    return meetup_card(actor, await formed.call_off(actor, pressed.meetup, Stage.CHALLENGE), Show.HERE)
