"""/profile: the figures of one player."""

import asyncio
from dataclasses import replace
from itertools import takewhile

import discord

from bot.charts.ratings import Curve, rating_chart
from bot.chat import actions
from bot.chat.cards.forms import Values
from bot.chat.cards.layout import Card, Menu, Option, Show, Upload, picture
from bot.chat.plumbing import options
from bot.chat.plumbing.members import person
from bot.chat.plumbing.routing import command, menu, on_entry, suggests
from bot.club.core.actor import Actor
from bot.club.online import accounts
from bot.club.views import profiles
from bot.club.views.profiles import Profile
from bot.club.words import figures, rankings
from bot.club.words.one_line import OneLine
from bot.locales import Joined, Layout, Markup, Plural, Strong, Text, mark
from bot.model.league import League
from bot.ratings import career, classes
from bot.ratings.career import Score
from bot.ratings.decay import is_decay
from bot.ratings.registry import kind_of, system_for
from bot.ratings.resets import played

SHOWN_PARTNERS = 4
SHOWN_TITLES = 6
_LETTERS = {career.WIN: Text("W"), career.DRAW: Text("D"), career.LOSS: Text("L")}


def _score(score: Score) -> Markup:
    return Markup("/".join(map(str, score)))


async def chart_of(league: League, *curves: Curve) -> list[Upload]:
    drawn = await asyncio.to_thread(rating_chart, curves, system_for(league.rules), league.resets)
    return [picture(drawn)] if drawn else []


def _standing(found: Profile) -> list[object]:
    rules, state = found.league.rules, found.state
    system = system_for(rules)
    unrated = system.unrated and not state.rating
    pending = None
    if found.pending is not None and (found.pending or not system.unrated):
        pending = (
            Text("(first rating {rating} pending)", rating=figures.rating(found.pending, rules))
            if unrated
            else Text("({change} pending)", change=figures.change(state.rating, found.pending, rules))
        )
    least = found.league.least_games()
    rank: Text | None = Text("not on the leaderboard")
    if found.rank:
        rank = Text("rank {rank} of {size}", rank=found.rank, size=found.size)
    elif played(state) < least and not (found.player.suspended or found.player.retired):
        rank = Joined(", ", Text("unranked"), rankings.placement(state, least))
    figure = (
        Text("No rating yet") if unrated else figures.rating(state.rating, rules, system.uncertain(state))
    )
    lines: list[object] = [Joined(" ", Strong(figure), pending, Markup("·"), rank)]
    if system.uncertain(state) and not unrated:
        lines.append(Text("? means provisional: few or old games"))
    began = reset.position if (reset := found.league.last_reset()) else 0
    idle = list(takewhile(lambda e: e.position > began and is_decay(e.position), reversed(found.history)))
    if idle:
        lines.append(
            Text(
                "Decay since the last game: {change}",
                change=figures.change(idle[-1].before, state.rating, rules),
            )
        )
    if found.percentile:
        lines.append(Text("Above {percent}% of this league", percent=found.percentile))
    if classes.apply_to(found.league) and state.rating:
        above = classes.next_class(state.rating)
        to_go = (
            Plural("{n} point to {name}", "{n} points to {name}", above[1], name=above[0]) if above else None
        )
        lines.append(Joined(" · ", classes.class_of(state.rating), to_go))
    return lines


def _by_side(found: Profile) -> list[Text]:
    """The scores by colour in chess, and at home and away where a league knows a home side."""
    league, (first, second) = found.league, career.by_colour(found.games, found.player.id)
    if not sum(first) and not sum(second):
        return []
    if classes.is_chess(league):
        return [
            Text("With White: {score}", score=_score(first)),
            Text("With Black: {score}", score=_score(second)),
        ]
    if league.policy.home_and_away or league.rules.advantage:
        return [Text("At home: {score}", score=_score(first)), Text("Away: {score}", score=_score(second))]
    return []


def _results(found: Profile) -> list[object]:
    rules, results = found.league.rules, career.outcomes(found.games, found.player.id)
    reset = found.league.last_reset()
    if not results and reset:
        return [Text("No rated games since “{name}” ended.", name=reset.name)]
    if not results:
        return [Text("No rated games in {league} yet.", league=found.league.name)]
    rated = found.peak or not kind_of(rules.system).unrated
    latest, length = career.streak(results)
    streak = {
        career.WIN: Text("{count} wins in a row", count=length),
        career.DRAW: Text("{count} draws in a row", count=length),
        career.LOSS: Text("{count} losses in a row", count=length),
    }
    lines: list[object] = [
        Strong(Text("Since “{name}” ended", name=reset.name)) if reset else None,
        Text("Peak: {rating}", rating=figures.rating(found.peak, rules)) if rated else None,
        Text("Won/drawn/lost: {score}", score=_score(career.score(results))),
        Joined(
            " · ",
            Text("Form, newest last: {results}", results=Joined(" ", *(_LETTERS[r] for r in results[-5:]))),
            streak[latest] if length > 1 else None,
        ),
        Text("Most wins in a row: {count}", count=career.most_wins_in_a_row(results)),
        *_by_side(found),
    ]
    if found.best_win:
        name, rating, day = found.best_win
        lines.append(
            Text(
                "Best win: {name} ({rating}), {day}", name=name, rating=figures.rating(rating, rules), day=day
            )
        )
    if found.performance:
        rating, games = found.performance
        lines.append(
            Plural(
                "Performance: {rating} (what {n} game was worth)",
                "Performance: {rating} (what the last {n} games were worth)",
                games,
                rating=figures.rating(rating, rules),
            )
        )
    return lines


def _titles(found: Profile) -> list[object]:
    rows = [
        Joined(
            " ",
            rankings.MEDALS[title.place],
            Text("Place {place} in {name}", place=title.place, name=title.ranking),
            Text("(board corrected)") if title.corrected else None,
        )
        for title in found.titles[:SHOWN_TITLES]
    ]
    more = len(found.titles) - len(rows)
    rest = Plural("… and {n} earlier title", "… and {n} earlier titles", more) if more else None
    return ["", Strong(Text("Titles")), *rows, rest] if rows else []


def _partners(found: Profile) -> list[object]:
    shown = found.partners[:SHOWN_PARTNERS]
    rows = [
        Joined(
            ", ",
            Plural("{name}: {n} game", "{name}: {n} games", sum(score), name=name),
            Text("{count} won", count=score.wins),
            Text("{count} drawn", count=score.draws) if score.draws else None,
            Text("{count} lost", count=score.losses),
        )
        for name, score in shown
    ]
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


async def _profile_card(actor: Actor, found: Profile, show: Show) -> Card:
    await accounts.owe_refresh(actor, found.accounts)
    leagues = [Option(league.name, str(league.id)) for league in found.others]
    return Card(
        Layout("{name}", name=found.player.name),
        [
            *_standing(found),
            figures.scale(found.league.rules),
            "",
            *_results(found),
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
    )


@suggests(player=options.players, league=options.leagues)
@command(mark("Show a player's rating chart and figures"), player=options.PLAYER, league=options.LEAGUE)
async def profile(
    actor: Actor, player: options.Name | None = None, league: options.Name | None = None
) -> Card:
    return await _profile_card(actor, await profiles.profile(actor, player, league), Show.PUBLIC)


@menu(mark("Rating profile"))
async def profile_menu(actor: Actor, member: discord.User) -> Card:
    actor = replace(actor, mentioned={member.id: person(member)})
    return await _profile_card(actor, await profiles.profile(actor, f"<@{member.id}>"), Show.PRIVATE)


@on_entry(actions.ChooseProfileLeague)
async def other_league(actor: Actor, sent: actions.ChooseProfileLeague, values: Values) -> Card:
    return await _profile_card(actor, await profiles.profile(actor, sent.player, values.id()), Show.PRIVATE)
