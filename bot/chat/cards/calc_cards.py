"""The calculator's answers. Each is worded once, and shown as a card or printed as a sheet."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from bot.charts import sheet
from bot.charts.calculator import Drawing, rating_path, s_curve, signed
from bot.charts.sheet import Chart, Paragraph, Table
from bot.chat.cards.action import Press
from bot.chat.cards.layout import Button, Card, Show, Upload, picture
from bot.club.views.calculator import Calculation, ClubFacts, write_games
from bot.locales import Joined, Layout, Markup, Plural, Strong, Text, render
from bot.model.points import half_points
from bot.model.rules import Rules
from bot.ratings import calculator, lines
from bot.ratings.calculator import Played, Rated
from bot.ratings.classes import class_of, level
from bot.ratings.registry import kind_of
from bot.ratings.system import shown

_GAPS = (0, 25, 50, 75, 100, 150, 200, 250, 300, 350, 400, 500, 600, 700, 800)


class Answer(NamedTuple):
    title: Text
    above: Sequence[Text | None]
    table: Table
    below: Sequence[Text | None]
    drawing: Drawing
    printed: Table | None = None
    """The table for paper, where there is room for more columns and whole words."""
    footer: Text | None = None


def _code(table: Table) -> list[Markup]:
    """The table as a code block, row by row because a card cuts a line at 1000 characters.

    Nothing in it is escaped, so no cell may hold a user's text.
    """
    rows = [[render(cell) for cell in row] for row in (table.columns, *table.rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    aligned = (zip(row, table.align, widths, strict=True) for row in rows)
    body = [" ".join(f"{cell:{side}{width}}" for cell, side, width in row) for row in aligned]
    return [Markup(line) for line in ("```", *body, "```")]


def card(answer: Answer, pdf: Press) -> Card:
    """Call this in a thread, because drawing would block the event loop."""
    return Card(
        answer.title,
        [*answer.above, *_code(answer.table), *answer.below],
        answer.footer,
        [Button(Layout("PDF"), pdf)],
        files=[picture(answer.drawing.picture())],
    )


def printout(answer: Answer, name: str) -> Card:
    """Call this in a thread, because drawing would block the event loop."""
    blocks: list[sheet.Block] = [
        *(Paragraph(line, isinstance(line, Strong)) for line in answer.above if line),
        answer.printed or answer.table,
        *(Paragraph(line) for line in answer.below if line),
        Chart(answer.drawing.title, answer.drawing.printed, 190),
    ]
    file = Upload(name, sheet.to_pdf(answer.title, blocks, one_page=True))
    return Card(answer.title, files=[file], show=Show.ASIDE)


def _figure(rating: float, decimals: int = 0) -> Markup:
    return Markup(f"{shown(round(rating, 6), decimals):.{decimals}f}".replace("-", "−"))


def _exact(rating: float) -> Markup:
    return Markup(f"{round(rating, 2):g}".replace("-", "−"))


def _decimals(rules: Rules) -> int:
    return 0 if kind_of(rules.system).whole else 1


def _change(rated: Rated, rules: Rules) -> Markup:
    """The rating change. Under FIDE's rules it is shown unrounded, as on FIDE's own lists."""
    whole = kind_of(rules.system).whole
    return Markup(signed(sum(rated.changes) if whole else rated.after.rating - rated.before.rating, 1))


def _share(score: float, rules: Rules) -> str:
    """An expected score. Under FIDE's rules it has two decimals, like FIDE's table."""
    return f"{score:.{2 + _decimals(rules)}f}"


def _who(name: str | None, rating: float) -> Text:
    return (
        Layout("{name} ({rating})", name=name, rating=_exact(rating)) if name else Joined("", _exact(rating))
    )


def _pairing(calculation: Calculation, club_facts: ClubFacts) -> Text:
    own, other = map(_who, club_facts.names, (calculation.state.rating, calculation.opponent))
    return Text("{own} against {other}", own=own, other=other)


def _forecast(calculation: Calculation) -> list[Text | None]:
    rules, own, other = calculation.rules, calculation.state.rating, calculation.opponent
    score = _share(calculator.expected(rules, own, other), rules)
    return [
        Text("Expected score {score} at a gap of {gap}", score=Strong(score), gap=signed(own - other)),
        lines.capped_gap(400 if own > other else -400) if calculator.is_capped(rules, own, other) else None,
    ]


def _standing(calculation: Calculation, club_facts: ClubFacts) -> Text:
    rating = calculation.state.rating
    words = Text("Class at {rating}: {name}", rating=_figure(rating), name=class_of(rating))
    if club_facts.league is None or club_facts.percentile is None:
        return words
    return Text(
        "{words}, above {share}% of {league}",
        words=words,
        share=club_facts.percentile,
        league=club_facts.league.name,
    )


def _why_k(calculation: Calculation, rated: Rated) -> Text:
    return Text("K {k}: as typed", k=f"{calculation.state.k:g}") if calculation.typed_k else rated.why_k


def _rules(calculation: Calculation, club_facts: ClubFacts) -> list[Text | None]:
    rules, league = calculation.rules, club_facts.league
    if rules.system == "fide":
        words = Text("FIDE's tables, with the 400 rule under 2650")
    else:
        words = Text("Elo, with the 400 rule") if rules.cap_400 else Text("Elo, without the 400 rule")
    if league is None or league.rules.system == rules.system or not any(calculation.players):
        return [words]
    label = kind_of(league.rules.system).label
    return [words, Text("{league} uses {system}, so its changes differ.", league=league.name, system=label)]


def _method(rules: Rules) -> Text:
    if rules.system == "fide":
        return Text("Performance is FIDE's: the opponents' mean + dp from its table")
    return Text("Performance is linear: the opponents' mean + 400 × (wins − losses) / games")


def game(calculation: Calculation, club_facts: ClubFacts) -> Answer:
    rules, state = calculation.rules, calculation.state
    rows, notes = [], []
    for words, points in ((Text("Won"), 1.0), (Text("Drawn"), 0.5), (Text("Lost"), 0.0)):
        games = [Played(calculation.opponent, points)]
        rated = calculator.as_period(rules, state, games)
        after, performance = rated.after.rating, calculator.performance(rules, games)
        rows.append([words, _change(rated, rules), _figure(after, _decimals(rules)), _figure(performance)])
        if level(after) != level(state.rating):
            notes.append(Text("{result}: new class {name}", result=words, name=class_of(after)))
        if rules.system != "fide":
            notes += [Layout("{result}: {note}", result=words, note=note) for note in rated.notes]
    if rules.system == "fide":
        notes.append(Text("FIDE rounds a period's change to whole points."))
    columns = [Text("Result"), Text("Change"), Text("New rating"), Text("Performance")]
    return Answer(
        _pairing(calculation, club_facts),
        _forecast(calculation),
        Table(None, ["", "+/−", Text("New"), Text("Perf.")], rows, "<>>>"),
        [
            _standing(calculation, club_facts),
            *notes,
            _why_k(calculation, rated),
            *_rules(calculation, club_facts),
            _method(rules),
        ],
        s_curve(rules, state.rating, calculation.opponent),
        Table(None, columns, rows, "<>>>"),
    )


def _later_ks(path: Sequence[Rated]) -> list[Text]:
    return [
        Text("Game by game, from game {number}: {why}", number=number, why=later.why_k)
        for number, (earlier, later) in enumerate(pairwise(path), 2)
        if earlier.why_k.values["k"] != later.why_k.values["k"]
    ]


def event(calculation: Calculation, club_facts: ClubFacts, games: Sequence[Played]) -> Answer:
    rules, start = calculation.rules, calculation.state.rating
    period = calculator.as_period(rules, calculation.state, games)
    path = calculator.game_by_game(rules, calculation.state, games)
    tally = period.after
    end, last = period.after.rating, path[-1].after.rating
    scores = [calculator.expected(rules, start, one.opponent) for one in games]
    rows = [
        [
            number,
            _figure(one.opponent),
            half_points(one.points),
            _share(score, rules),
            signed(change, 1),
            signed(step.after.rating - step.before.rating, _decimals(rules)),
            _figure(step.after.rating, _decimals(rules)),
        ]
        for number, (one, score, change, step) in enumerate(
            zip(games, scores, period.changes, path, strict=True), 1
        )
    ]
    above = [
        Strong(
            Text("As one period: {change} → {rating}", change=_change(period, rules), rating=_figure(end))
        ),
        Text(
            "Game by game: {change} → {rating}",
            change=signed(last - start, _decimals(rules)),
            rating=_figure(last),
        ),
        Text(
            "{wins} won, {draws} drawn, {losses} lost",
            wins=tally.wins,
            draws=tally.draws,
            losses=tally.losses,
        ),
        Text(
            "Score {points} of {games}, expected {score}",
            points=half_points(sum(one.points for one in games)),
            games=len(games),
            score=f"{sum(scores):.2f}",
        ),
        Text(
            "Performance {rating}, opponents {mean}",
            rating=_figure(calculator.performance(rules, games)),
            mean=_figure(sum(one.opponent for one in games) / len(games)),
        ),
    ]
    below = [
        Text("“Period” is the change as one period; the last two columns go game by game."),
        _standing(calculation, club_facts),
        Text("New class: {name}", name=class_of(end)) if level(end) != level(start) else None,
        _why_k(calculation, period),
        *period.notes,
        *_later_ks(path),
        *_rules(calculation, club_facts),
        _method(rules),
    ]
    changes = [Text("Period"), Text("Game"), Text("Rating")]
    return Answer(
        Plural(
            "{n} game from {who}", "{n} games from {who}", len(games), who=_who(club_facts.names[0], start)
        ),
        above,
        Table(None, [Text("Opp."), "", *changes], [row[1:3] + row[4:] for row in rows], ">>>>>"),
        below,
        rating_path([start, *(step.after.rating for step in path)], end),
        Table(None, ["#", Text("Opponent"), Text("Points"), Text("Expected"), *changes], rows, ">>>>>>>"),
        Joined("", write_games(games)),
    )


def curve(calculation: Calculation, club_facts: ClubFacts, marked: bool, paired: bool) -> Answer:
    rules, own = calculation.rules, calculation.state.rating
    rows = [[gap, *(_share(calculator.curve(rules, side * gap), rules) for side in (1, -1))] for gap in _GAPS]
    capped = calculator.is_capped(rules, own, own - _GAPS[-1])
    return Answer(
        _pairing(calculation, club_facts) if paired else Text("Expected score by rating gap"),
        _forecast(calculation) if marked else [],
        Table(None, [Text("Gap"), Text("Stronger"), Text("Weaker")], rows, ">>>"),
        [
            Text("A draw counts half, so an expected score isn't the chance of winning."),
            *_rules(calculation, club_facts),
            Text("Under that rule, the rows beyond 400 count as 400.") if capped else None,
        ],
        s_curve(rules, own, calculation.opponent if marked else None),
    )
