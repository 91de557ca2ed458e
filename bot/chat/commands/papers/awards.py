"""/league awards: the organiser sees them first, and can post them."""

from collections.abc import Iterator
from dataclasses import replace

from discord import app_commands

from bot.chat import actions
from bot.chat.cards.layout import Card, Show, Tone, primary
from bot.chat.commands.league import league_group
from bot.chat.plumbing import options
from bot.chat.plumbing.routing import command, on_press, suggests
from bot.club.awards import judging, occasions
from bot.club.awards.judging import Awards
from bot.club.awards.jury import Award
from bot.club.awards.occasions import Occasion
from bot.club.core.actor import Actor
from bot.locales import Joined, Layout, Plural, Strong, Text, mark

MOST_WINNERS = 8
"""How many of those who share an award are named."""


def _lines(award: Award) -> Iterator[object]:
    yield ""
    shared = len(award.winners) > 1
    yield Strong(Text("{award} (shared)", award=award.title) if shared else award.title)
    yield from award.winners[:MOST_WINNERS] or [Text("Not awarded. {why}", why=award.why_nobody)]
    if len(award.winners) > MOST_WINNERS:
        yield Text("and {count} more", count=len(award.winners) - MOST_WINNERS)
    if award.rule:
        yield Layout("-# {rule}", rule=award.rule)


def _card(found: Awards) -> Card:
    running = Text("Provisional: {name} isn't over yet.", name=found.name) if found.running else None
    games = Plural("{n} rated game", "{n} rated games", found.games)
    return Card(
        Text("{league}: the awards of {name}", league=found.league, name=found.name),
        [running, *(line for award in found.awards for line in _lines(award))],
        Joined(" · ", games, Text("worked out on {day}", day=found.today)),
        tone=Tone.WAITING if found.running else Tone.GOOD,
    )


async def _rankings(actor: Actor, typed: str) -> options.Suggestions:
    return [(name, name) for name in await occasions.suggest_rankings(actor, typed)]


@suggests(season=options.seasons, ranking=_rankings, league=options.leagues)
@command(
    mark("Work out the awards of a year or a season"),
    league_group,
    year=mark("That of the latest game, if left out"),
    season=mark("Or a season"),
    ranking=mark("Or a past ranking"),
    league=options.LEAGUE,
)
async def awards(
    actor: Actor,
    year: app_commands.Range[int, 1800, 9999] | None = None,
    season: options.Name | None = None,
    ranking: options.Name | None = None,
    league: options.Name | None = None,
) -> Card:
    found = await judging.named(actor, league, year, season, ranking)
    return replace(
        _card(found), buttons=[primary(Text("Post in this channel"), actions.PostAwards(*found.occasion))]
    )


@on_press(actions.PostAwards)
async def post_awards(actor: Actor, pressed: actions.PostAwards) -> Card:
    found = await judging.of_occasion(
        actor, Occasion(pressed.league, pressed.year, pressed.season, pressed.reset)
    )
    # The preview goes with its button, so that it isn't posted twice.
    return Card(
        None,
        [Text("The awards are posted below.")],
        tone=Tone.GOOD,
        then=replace(_card(found), show=Show.PUBLIC),
    )
