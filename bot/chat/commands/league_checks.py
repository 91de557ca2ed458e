"""/league compare and /league health: how well a league's ratings work."""

import asyncio

from bot.charts.calibration import calibration
from bot.charts.pool import pool_chart
from bot.chat import actions
from bot.chat.cards.layout import Card, picture, primary
from bot.chat.cards.preview_cards import preview_card
from bot.chat.commands.league import league_group
from bot.chat.plumbing import options
from bot.chat.plumbing.routing import command, on_press, suggests
from bot.club.core import previews
from bot.club.core.actor import Actor
from bot.club.leagues import comparing
from bot.club.views import health as healths
from bot.club.views.health import Health
from bot.club.words import figures
from bot.club.words.wording import first_few
from bot.locales import Layout, Markup, Plural, Strong, Text, mark
from bot.ratings.compare import Row


def _row(row: Row, current: Row) -> Text:
    name = Text("{name} (now)", name=row.name) if row.name == current.name else row.name
    return Layout("{scores} {name}", scores=Markup(f"`{row.log_loss:.4f} {row.brier:.3f}`"), name=name)


@suggests(league=options.leagues)
@command(
    mark("Find the rating system that forecasts your games best"),
    league_group,
    None,
    True,
    league=options.LEAGUE,
)
async def compare(actor: Actor, league: options.Name | None = None) -> Card:
    found, comparison, switch = await comparing.compare_systems(actor, league)
    rows, current = comparison.rows, comparison.current
    leader = next(row for row in rows if row.rulebook)
    drawn = list({row.name: row for row in (current, comparison.best or leader)}.values())
    lines = [
        comparison.verdict,
        comparison.best.settings if comparison.best else None,
        "",
        Strong(Text("Log-loss and Brier score; lower is better")),
        *(_row(row, current) for row in rows),
        *comparison.left_out,
    ]
    return Card(
        Text("Which system fits {league}?", league=found.name),
        lines,
        Text("The last {count} games, each forecast from earlier games only", count=comparison.scored),
        [primary(Text("Preview the switch"), actions.ShowPreview(switch))] if switch else [],
        files=[picture(await asyncio.to_thread(calibration, drawn))],
    )


@on_press(actions.ShowPreview)
async def preview(actor: Actor, pressed: actions.ShowPreview) -> Card:
    return preview_card(
        await previews.propose(actor, await previews.waiting(actor, pressed.draft, previews.Proposal))
    )


def _drift(found: Health) -> list[Text]:
    if not found.means:
        return []
    rules, first, last = found.league.rules, found.means[0], found.means[-1]
    mean = figures.rating(last.rating, rules)
    if first is last:
        return [Text("Mean of the active players: {mean}", mean=mean)]
    change = figures.change(first.rating, last.rating, rules)
    return [
        Text(
            "Mean of the active players: {mean} ({change} since {day})",
            mean=mean,
            change=change,
            day=first.day,
        )
    ]


def _leavers(found: Health) -> Text:
    if not found.gone:
        return Text("Nobody has left, so no points have.")
    points = figures.rating(abs(found.points_taken), found.league.rules)
    if found.points_taken >= 0:
        return Plural(
            "{n} inactive player took {points} points out of the pool.",
            "{n} inactive players took {points} points out of the pool.",
            found.gone,
            points=points,
        )
    return Plural(
        "{n} inactive player left {points} points in the pool.",
        "{n} inactive players left {points} points in the pool.",
        found.gone,
        points=points,
    )


def _groups(found: Health) -> list[object]:
    if len(found.groups) < 2:
        return [Text("Everybody is linked by games.") if found.groups else Text("No games.")]
    return [
        Text("{count} groups never meet, so their ratings don't compare:", count=len(found.groups)),
        *(
            Layout("• {names}", names=first_few([found.names[p] for p in group], 3))
            for group in found.groups[:4]
        ),
    ]


@suggests(league=options.leagues)
@command(
    mark("Check a league for drift, cliques and inactivity"), league_group, None, True, league=options.LEAGUE
)
async def health(actor: Actor, league: options.Name | None = None) -> Card:
    found = await healths.examine(actor, league)
    share = round(100 * found.provisional / max(1, found.active))
    pairs = [
        Text(
            "{first} and {second} met {games} times; about {expected} would be usual.",
            first=found.names[pair.first],
            second=found.names[pair.second],
            games=pair.games,
            expected=max(1, round(pair.expected)),
        )
        for pair in found.pairs[:3]
    ]
    lines = [
        *_drift(found),
        _leavers(found),
        Text(
            "Provisional: {count} of {active} active players ({share}%)",
            count=found.provisional,
            active=found.active,
            share=share,
        ),
        "",
        Strong(Text("Who met whom in the last {days} days", days=found.days)),
        *_groups(found),
        *(pairs or [Text("No pair meets unusually often.")]),
    ]
    files = [picture(await asyncio.to_thread(pool_chart, found.means))] if len(found.means) > 1 else []
    return Card(Text("Health of {league}", league=found.league.name), lines, files=files)
