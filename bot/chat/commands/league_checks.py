"""/league compare and /league health: how well a league's ratings work."""

import asyncio
from dataclasses import replace

from bot.charts.calibration import calibration
from bot.charts.pool import pool_chart
from bot.chat import actions
from bot.chat.cards.layout import Button, Card, Show, picture, primary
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
from bot.locales import Digits, Layout, Plural, Strong, Text, mark
from bot.ratings.compare import Row
from bot.ratings.registry import kind_of


def _row(row: Row, current: Row) -> Text:
    name = Text("{name} (in use)", name=row.label) if row.name == current.name else row.label
    if row.rulebook is None:
        name = Layout("{name} †", name=name)
    return Layout("{scores} {name}", scores=Digits(f"`{row.log_loss:.4f} {row.brier:.3f}`"), name=name)


@suggests(league=options.leagues)
@command(
    mark("Find the rating system that forecasts your games best"),
    league_group,
    None,
    True,
    league=options.LEAGUE,
)
async def compare(actor: Actor, league: options.Name | None = None) -> Card:
    found, comparison, table, switch = await comparing.compare_systems(actor, league)
    buttons = [primary(Text("Preview the switch"), actions.ShowPreview(switch))] if switch else []
    return Card(
        Text("Which system fits {league}?", league=found.name),
        [comparison.verdict],
        buttons=[*buttons, Button(Text("Show the table"), actions.ShowComparison(table))],
    )


@on_press(actions.ShowComparison)
async def comparison_table(actor: Actor, pressed: actions.ShowComparison) -> Card:
    league, table = await comparing.kept_table(actor, pressed.draft)
    rows = {kept.name: kept.row for kept in table.rows}
    current = rows[table.current]
    leader = rows[table.best] if table.best else next(row for row in rows.values() if row.rulebook)
    lines = [
        Text("Forecast errors as log-loss and Brier score; lower is better"),
        *(_row(row, current) for row in rows.values()),
        "",
        Text("† Only a yardstick: it doesn't suit this league."),
        Text("“Tuned” means with settings that were fitted to the first half of the games."),
        *(
            Layout("• {name}: {words}", name=row.label, words=row.settings)
            for row in rows.values()
            if row.settings
        ),
        *table.left_out,
    ]
    drawn = [current] if leader is current else [current, leader]
    return Card(
        Text("The systems in {league} on {day}", league=league.name, day=table.day),
        lines,
        Text("The last {count} games, each forecast from earlier games only", count=table.scored),
        files=[picture(await asyncio.to_thread(calibration, drawn))],
        show=Show.ASIDE,
    )


@on_press(actions.ShowPreview)
async def preview(actor: Actor, pressed: actions.ShowPreview) -> Card:
    proposal = await previews.waiting(actor, pressed.draft, previews.Proposal)
    # The answer stays, since it has the only button for the table.
    return replace(preview_card(await previews.propose(actor, proposal)), show=Show.ASIDE)


def _activity(found: Health) -> list[Text]:
    if not found.active:
        return [
            Text(
                "Nobody is active: every player is retired or has had no game for {days} days.",
                days=found.days,
            )
        ]
    share = round(100 * found.provisional / found.active)
    provisional = Plural(
        "Provisional (few or old games): {count} of {n} active player ({share}%)",
        "Provisional (few or old games): {count} of {n} active players ({share}%)",
        found.active,
        count=found.provisional,
        share=share,
    )
    return [*_drift(found), _leavers(found), provisional]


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
        return Text("Every player is active, so no points have left the pool.")
    points = Digits(f"{abs(found.points_taken):.{kind_of(found.league.rules.system).decimals}f}")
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
        return [] if found.closed_pairs else [Text("Everybody is linked by games.")]
    return [
        Text("{count} groups never meet, so their ratings don't compare:", count=len(found.groups)),
        *(
            Layout("• {names}", names=first_few([found.names[p] for p in group], 3))
            for group in found.groups[:4]
        ),
    ]


def _meetings(found: Health) -> list[object]:
    if not found.groups:
        return []
    closed = [
        Text(
            "{first} and {second} played only each other, {games} times. Their ratings say nothing about anybody else.",
            first=found.names[first],
            second=found.names[second],
            games=games,
        )
        for first, second, games in found.closed_pairs[:3]
    ]
    frequent = [
        Text(
            "{first} and {second} met {games} times; about {expected} would be usual.",
            first=found.names[pair.first],
            second=found.names[pair.second],
            games=pair.games,
            expected=max(1, round(pair.expected)),
        )
        for pair in found.pairs[:3]
    ]
    return [
        "",
        Strong(Text("Who met whom in the last {days} days", days=found.days)),
        *_groups(found),
        *(closed + frequent or [Text("No pair meets unusually often.")]),
    ]


@suggests(league=options.leagues)
@command(
    mark("Check a league for drift, cliques and inactivity"), league_group, None, True, league=options.LEAGUE
)
async def health(actor: Actor, league: options.Name | None = None) -> Card:
    found = await healths.examine(actor, league)
    lines = [*_activity(found), *_meetings(found)]
    files = [picture(await asyncio.to_thread(pool_chart, found.means))] if len(found.means) > 1 else []
    return Card(Text("Health of {league}", league=found.league.name), lines, files=files)
