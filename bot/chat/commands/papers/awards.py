"""/league awards: the organiser sees them first, and can post them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from discord import app_commands

from bot.chat import actions
from bot.chat.cards.layout import Card, Show, Tone, fitted, primary
from bot.chat.commands.league import league_group
from bot.chat.plumbing import options
from bot.chat.plumbing.routing import command, on_press, suggests
from bot.club.awards import judging, occasions
from bot.club.awards.judging import Awards
from bot.club.awards.jury import Award
from bot.club.awards.occasions import Occasion
from bot.club.core.actor import Actor
from bot.club.words.wording import first_few
from bot.locales import Joined, Layout, Plural, Strong, Text, mark

MOST_WINNERS = 8
"""How many of those who share an award are named."""


def _lines(award: Award) -> Iterator[Text]:
    yield Layout("")
    shared = len(award.winners) > 1
    yield Strong(Text("{award} (shared)", award=award.title) if shared else award.title)
    yield from award.winners[:MOST_WINNERS] or [Text("Not awarded. {why}", why=award.why_nobody)]
    if len(award.winners) > MOST_WINNERS:
        yield Text("and {count} more", count=len(award.winners) - MOST_WINNERS)
    yield Layout("*{rule}*", rule=award.rule)


def _group_lines(awards: Sequence[Award]) -> Iterator[Text]:
    """A club can have 50 groups, so each takes one line, and those without a winner share theirs."""
    if not awards:
        return
    yield Layout("")
    yield Strong(Text("Best of each group"))
    unawarded: dict[str, list[Award]] = defaultdict(list)
    for award in awards:
        if not award.winners:
            unawarded[str(award.why_nobody)].append(award)
            continue
        rest = len(award.winners) - MOST_WINNERS
        more = Text("and {count} more", count=rest) if rest > 0 else None
        yield Joined(": ", award.title, Joined(", ", *award.winners[:MOST_WINNERS], more))
    for alike in unawarded.values():
        why = Text("Not awarded. {why}", why=alike[0].why_nobody)
        yield Joined(": ", first_few([award.title for award in alike]), why)
    yield Layout("*{rule}*", rule=awards[0].rule)


def _card(found: Awards) -> Card:
    running = Text("Provisional: {name} isn't over yet.", name=found.name) if found.running else None
    games = Plural("{n} rated game", "{n} rated games", found.games)
    main = [line for award in found.awards for line in _lines(award)]
    lines, files = fitted([*main, *_group_lines(found.of_groups)], most=200, room=3600)
    return Card(
        Text("{league}: the awards of {name}", league=found.league, name=found.name),
        [running, *lines],
        Joined(" · ", games, Text("worked out on {day}", day=found.today)),
        files=files,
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


@on_press(actions.PostAwards, once=True)
async def post_awards(actor: Actor, pressed: actions.PostAwards) -> Card:
    found = await judging.of_occasion(
        actor, Occasion(pressed.league, pressed.year, pressed.season, pressed.reset)
    )
    return replace(_card(found), show=Show.PUBLIC)
