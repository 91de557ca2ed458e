"""/profile and /versus: the figures of one player, and of two against each other."""

import asyncio
from collections.abc import Sequence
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
from bot.club.views.profiles import Profile, Versus
from bot.club.words import figures
from bot.club.words.odds import favourite
from bot.club.words.wording import describe_game
from bot.locales import Joined, Layout, Markup, Plural, Strong, Text, mark
from bot.model.league import League
from bot.model.points import half_points
from bot.model.result import Scoring
from bot.model.rules import Rules
from bot.ratings import career, classes
from bot.ratings.career import Score
from bot.ratings.decay import is_decay
from bot.ratings.registry import kind_of, system_for
from bot.ratings.system import Entry

_LETTERS = {career.WIN: Text("W"), career.DRAW: Text("D"), career.LOSS: Text("L")}


def _score(score: Score) -> Markup:
    return Markup("/".join(map(str, score)))


async def _chart(league: League, *curves: Curve) -> list[Upload]:
    drawn = await asyncio.to_thread(rating_chart, curves, system_for(league.rules))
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
    rank = (
        Text("rank {rank} of {size}", rank=found.rank, size=found.size)
        if found.rank
        else Text("not on the leaderboard")
    )
    figure = (
        Text("No rating yet") if unrated else figures.rating(state.rating, rules, system.uncertain(state))
    )
    lines: list[object] = [Joined(" ", Strong(figure), pending, Markup("·"), rank)]
    if system.uncertain(state) and not unrated:
        lines.append(Text("? means provisional: few or old games"))
    idle = list(takewhile(lambda entry: is_decay(entry.position), reversed(found.history)))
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
    if league.policy.scoring is Scoring.GOALS or league.rules.advantage:
        return [Text("At home: {score}", score=_score(first)), Text("Away: {score}", score=_score(second))]
    return []


def _results(found: Profile) -> list[object]:
    rules, results = found.league.rules, career.outcomes(found.games, found.player.id)
    if not results:
        return [Text("No rated games in {league} yet.", league=found.league.name)]
    rated = found.state.peak or not kind_of(rules.system).unrated
    latest, length = career.streak(results)
    streak = {
        career.WIN: Text("{count} wins in a row", count=length),
        career.DRAW: Text("{count} draws in a row", count=length),
        career.LOSS: Text("{count} losses in a row", count=length),
    }
    lines: list[object] = [
        Text("Peak: {rating}", rating=figures.rating(found.state.peak, rules)) if rated else None,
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
        [*_standing(found), figures.scale(found.league.rules), "", *_results(found), *_accounts(found)],
        Joined(" · ", found.league.name, kind_of(found.league.rules.system).label),
        menus=[Menu(Text("Another league"), actions.ChooseProfileLeague(found.player.id), leagues)]
        if leagues
        else [],
        files=await _chart(found.league, Curve(found.player.name, found.history)),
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


def _meetings(found: Versus) -> list[Text | None]:
    if not found.games:
        return [Text("They haven't met in {league} yet.", league=found.league.name)]
    points, (wins, draws, losses) = sum(found.results), career.score(found.results)
    score = Strong(Markup(f"{half_points(points)}–{half_points(len(found.results) - points)}"))
    return [
        Plural("{score} in {n} game", "{score} in {n} games", len(found.results), score=score),
        Text(
            "{name}: {wins} won, {draws} drawn, {losses} lost",
            name=found.players[0].name,
            wins=wins,
            draws=draws,
            losses=losses,
        ),
        Text("The latest three:") if len(found.games) > 3 else None,
        *(
            Layout("{game} · {day}", game=describe_game(game, found.names), day=game.day)
            for game in found.games[:-4:-1]
        ),
    ]


def _forecast(found: Versus) -> list[Text]:
    """Nothing is forecast for someone without a rating."""
    if kind_of(found.league.rules.system).unrated and not all(
        state.rating for state in found.states.values()
    ):
        return []
    one, two = (player.name for player in found.players)
    percent = round(100 * found.expected)
    return [
        favourite(one, two, found.expected),
        Text("Expected score of {name}: {percent}%", name=one, percent=percent),
    ]


def _stakes(name: str, entries: Sequence[Entry], rules: Rules) -> Text:
    """A player's rating, and what their win, draw and loss would do to it."""
    before = entries[0].before
    if kind_of(rules.system).unrated and not before:
        return Text("{name} has no rating yet", name=name)
    win, draw, loss = (
        figures.change(before, entry.state.rating, rules)
        if entry.state.rating or not kind_of(rules.system).unrated
        else Text("unrated again")
        for entry in entries
    )
    return Text(
        "{name} ({rating}): win {win}, draw {draw}, loss {loss}",
        name=name,
        rating=figures.rating(before, rules),
        win=win,
        draw=draw,
        loss=loss,
    )


@suggests(a=options.players, b=options.players, league=options.leagues)
@command(
    mark("Compare two players, with a forecast"),
    a=options.PLAYER,
    b=mark("The other player. You, if left out"),
    league=options.LEAGUE,
)
async def versus(
    actor: Actor, a: options.Name, b: options.Name | None = None, league: options.Name | None = None
) -> Card:
    found = await profiles.versus(actor, a, b, league)
    (one, two), rules = found.players, found.league.rules
    title = Text("{first} against {second}", first=one.name, second=two.name)
    lines = [
        *_meetings(found),
        "",
        Strong(Text("Their next game")),
        *_forecast(found),
        _stakes(one.name, [stake[one.id] for stake in found.stakes], rules),
        _stakes(two.name, [stake[two.id] for stake in reversed(found.stakes)], rules),
        Text("The ratings move when the period ends.") if rules.period.by_calendar else None,
    ]
    files = await _chart(
        found.league, *(Curve(p.name, h) for p, h in zip(found.players, found.histories, strict=True))
    )
    return Card(title, lines, Layout("{league}", league=found.league.name), files=files, show=Show.PUBLIC)
