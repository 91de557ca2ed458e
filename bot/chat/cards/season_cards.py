"""A season's sign-up card and its tables."""

from collections.abc import Sequence
from functools import partial

from bot.chat import actions
from bot.chat.cards.layout import Button, Card, Menu, Option, Show, Tone, page_of, pager, primary
from bot.club.core.actor import Actor
from bot.club.seasons import entry
from bot.club.seasons.tables import DivisionTable
from bot.club.views.boards import paged
from bot.club.views.season_state import SeasonState
from bot.club.words import figures
from bot.club.words.wording import first_few
from bot.locales import Joined, Layout, Markup, Plural, Strong, Text
from bot.model.points import half_points
from bot.model.season import Phase, Standing
from bot.model.season_rules import SeasonRules
from bot.model.setting import settings_of
from bot.ratings.registry import kind_of
from bot.seasons.formats.protocol import Diagram
from bot.seasons.tie_breaks import SHORT

PAGE = 12
DIAGRAMS = {Diagram.CROSSTABLE: Text("Crosstable"), Diagram.BRACKET: Text("Bracket")}
# These options have a line of their own, or the format decides whether they are shown.
_NOT_IN_SUMMARY = ("round_days", "min_rating", "points", "tie_breaks", "seed_wins_draws")


def _rule_lines(state: SeasonState) -> list[object]:
    """The first line sums up the format and the options that differ from their defaults."""
    rules, format = state.rules_in(1), state.format_in(1)
    summary = [
        setting.words(rules)
        for name, setting in settings_of(SeasonRules).items()
        if setting.show and name not in _NOT_IN_SUMMARY and not setting.is_default(rules)
    ]
    return [
        Joined(" · ", format.label, *summary),
        *rules.words("round_days"),
        *format.rule_lines(rules),
        *rules.words("min_rating"),
    ]


def sign_up_card(actor: Actor, state: SeasonState, show: Show = Show.HERE) -> Card:
    season = state.season
    names = [state.name(number) for number, entrant in state.entrants.items() if not entrant.withdrawn]
    join, leave = (
        primary(Text("Join"), actions.JoinSeason(season.id)),
        Button(Text("Leave"), actions.LeaveSeason(season.id)),
    )
    status, buttons = {
        Phase.ENTRY: (Text("Open for entries"), [join, leave]),
        Phase.RUNNING: (Text("Under way"), [Button(Text("My fixtures"), actions.ShowFixtures()), leave]),
        Phase.CLOSED: (Text("Closed"), []),
    }[season.phase]
    if season.on_hold and season.phase is Phase.ENTRY:
        status = Joined(" · ", status, Text("starts once the previous season is closed again"))
    return Card(
        Layout("{name}", name=season.name),
        [
            *_rule_lines(state),
            "",
            Strong(Plural("{n} entrant", "{n} entrants", len(names))),
            first_few(names, 60),
        ],
        Joined(" · ", state.league.name, status),
        buttons,
        tone=Tone.GOOD if season.phase is Phase.ENTRY else Tone.PLAIN,
        show=show,
        on_sent=None if actor.message else partial(entry.card_shown, actor, season.id),
    )


def _headline(table: DivisionTable, row: Standing) -> Text:
    """A row's first line: rank, name, points, and whether it is going up or down."""
    state = table.state
    staying = [one.entrant for one in table.rows if not state.entrants[one.entrant].withdrawn]
    falling = staying[len(staying) - table.down :]
    zone = "▲" if row.entrant in staying[: table.up] else "▼" if row.entrant in falling else None
    return Joined(
        " ",
        Markup(f"`{row.rank:>{len(str(len(table.rows)))}}`"),
        Strong(state.name(row.entrant)),
        Text("(withdrawn)") if state.entrants[row.entrant].withdrawn else None,
        Markup("·"),
        Strong(half_points(row.points)),
        Markup(f"({row.wins}/{row.draws}/{row.losses})"),
        zone,
    )


def _percent(chance: float) -> str:
    """A chance is shown as 0% or 100% only if the simulation never or always saw it happen."""
    return f"{round(100 * chance) if chance in (0, 1) else min(99, max(1, round(100 * chance)))}%"


def _detail(table: DivisionTable, row: Standing) -> list[Text]:
    """The lines under a row: its tie-breaks and its chances."""
    rules, league = table.state.season.rules, table.state.league.rules
    parts = [
        Joined(" ", SHORT[name], half_points(value))
        for name, value in zip(rules.tie_breaks, row.tie_breaks, strict=False)
    ]
    if row.performance is not None and not kind_of(league.system).decimals:
        parts.append(Joined(" ", Text("Perf."), figures.rating(row.performance, league)))
    lines = [parts] if row.wins or row.draws or row.losses else []
    if chance := table.chances.get(row.entrant):
        odds = [
            Joined(" ", label, _percent(value))
            for label, value in (
                (Text("wins it"), chance.win),
                (Text("up"), chance.up),
                (Text("down"), chance.down),
            )
            if value
        ]
        lines.append(odds)
    return [Joined("", Markup("└ "), Joined(" · ", *line)) for line in lines if line]


def _progress(state: SeasonState) -> Text:
    return (
        Text("Final table")
        if state.season.phase is Phase.CLOSED
        else Text("Round {round}", round=state.season.round)
    )


def table_card(table: DivisionTable, page: int, show: Show) -> Card:
    state, season = table.state, table.state.season
    page, pages = paged(len(table.rows), page, PAGE)
    shown = table.rows[page * PAGE : (page + 1) * PAGE]
    picture = DIAGRAMS[state.format_in(season.round).diagram]
    others = [
        Option(state.division_name(number), str(number))
        for number in state.divisions
        if number != table.division
    ]
    return Card(
        Joined(" · ", season.name, state.division_name(table.division)),
        [line for row in shown for line in (_headline(table, row), *_detail(table, row))],
        Joined(
            " · ",
            page_of(page, pages),
            _progress(state),
            Text("won/drawn/lost"),
            Text("chances are simulated from today's ratings") if table.chances else None,
        ),
        [
            *pager(page, pages, lambda page: actions.TurnTable(season.id, table.division, page)),
            Button(picture, actions.ShowPicture(season.id, table.division)),
        ],
        [Menu(Text("Another table"), actions.ChooseDivision(season.id), others)] if others else [],
        show=show,
    )


def live_card(state: SeasonState, tables: Sequence[DivisionTable]) -> Card:
    lines: list[object] = []
    most = max(3, 48 // max(1, len(tables)))
    for table in tables:
        if name := state.division_name(table.division):
            lines += ["", Strong(name)]
        lines += [_headline(table, row) for row in table.rows[:most]]
        if len(table.rows) > most:
            lines.append(Text("and {count} more", count=len(table.rows) - most))
    if not tables:
        return Card(Layout("{name}", name=state.season.name), [Text("The table comes with round 1.")])
    button = Button(Text("My table"), actions.TurnTable(state.season.id, None, 0))
    return Card(Layout("{name}", name=state.season.name), lines, _progress(state), [button])
