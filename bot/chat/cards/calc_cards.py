"""The calculator's answers. Each is worded once, and shown as a card or printed as a sheet."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from bot.charts import sheet
from bot.charts.calculator import Drawing, rating_path, s_curve, signed
from bot.charts.sheet import Chart, Paragraph, Table
from bot.chat import actions
from bot.chat.cards.action import Press
from bot.chat.cards.forms import Field, Form
from bot.chat.cards.layout import Button, Card, Menu, Option, Show, Upload, picture
from bot.club.views.calculator import Calculation, ClubFacts, Packed
from bot.club.views.calculator_games import MOST_GAMES, write_games
from bot.club.words.odds import favourite
from bot.locales import Joined, Layout, Markup, Plural, Strong, Text, render
from bot.model.league import League
from bot.model.points import half_points
from bot.model.rules import Period, Rules
from bot.ratings import calculator, classes, lines
from bot.ratings.calculator import Played, Rated
from bot.ratings.classes import class_of, level
from bot.ratings.registry import kind_of
from bot.ratings.system import shown

_GAPS = (0, 25, 50, 75, 100, 150, 200, 250, 300, 350, 400, 500, 600, 700, 800)
_MENU = 25
_PHONE = 28
"""The characters of a code block that fit across a phone."""
RESULTS = {1.0: Text("Won"), 0.5: Text("Drawn"), 0.0: Text("Lost")}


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
    space = "  " if sum(widths) + 2 * (len(widths) - 1) <= _PHONE else " "
    body = [space.join(f"{cell:{side}{width}}" for cell, side, width in row) for row in aligned]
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


def place(index: int, games: Sequence[Played]) -> str:
    """What stands for a game in the menu that removes one."""
    return f"{index + 1}/{len(games)}"


def editable(card: Card, calculation: Packed, games: Sequence[Played]) -> Card:
    """An event's card with the controls that add and remove a game. The last game can't be removed."""
    options = [
        Option(
            Layout(
                "{n}. {who}: {result}",
                n=index + 1,
                who=_who(one.name, one.opponent),
                result=RESULTS[one.points],
            ),
            place(index, games),
        )
        for index, one in enumerate(games)
    ]
    menus = [
        Menu(
            Text("Remove a game from {number} on", number=first + 1) if first else Text("Remove a game"),
            actions.RemoveGame(first, calculation),
            options[first : first + _MENU],
        )
        for first in range(0, len(games), _MENU)
    ]
    add = Button(Text("Add a game"), actions.OpenGameForm(calculation), disabled=len(games) >= MOST_GAMES)
    return replace(card, buttons=[add, *card.buttons], menus=menus if len(games) > 1 else [])


def game_form(calculation: Packed) -> Form:
    results = [Option(words, f"{points:g}") for points, words in RESULTS.items()]
    fields = [
        Field("opponent", Text("Opponent"), hint=Text("A rating, like 1600, or a player's name")),
        Field("result", Text("Result"), "choice", options=results),
    ]
    return Form(Text("Add a game"), actions.AddGame(calculation), fields)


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
    if kind_of(rules.system).whole:
        return Markup(signed(sum(rated.changes), 1))
    return _difference(rated.before.rating, rated.after.rating, 1)


def _difference(before: float, after: float, decimals: int) -> Markup:
    """The difference of two ratings as they are shown, so that the three figures add up."""
    return Markup(signed(shown(round(after, 6), decimals) - shown(round(before, 6), decimals), decimals))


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


def _forecast(calculation: Calculation, club_facts: ClubFacts, paired: bool = True) -> list[Text | None]:
    rules, own, other = calculation.rules, calculation.state.rating, calculation.opponent
    score = _share(calculator.expected(rules, own, other), rules)
    first, second = (
        (name or _exact(rating)) if paired else Text("The higher rating")
        for name, rating in zip(club_facts.names, (own, other), strict=True)
    )
    figures = {"score": Strong(score), "gap": signed(own - other)}
    return [
        favourite(first, second, calculator.curve(rules, own - other)),
        Text("Expected score of {name}: {score} at a gap of {gap}", name=first, **figures)
        if paired
        else Text("Expected score {score} at a gap of {gap}", **figures),
        lines.capped_gap(400 if own > other else -400) if calculator.is_capped(rules, own, other) else None,
    ]


def _has_classes(calculation: Calculation, club_facts: ClubFacts) -> bool:
    league = club_facts.league
    return kind_of(calculation.rules.system).chess or (league is not None and classes.apply_to(league))


def _standing(calculation: Calculation, club_facts: ClubFacts) -> list[Text]:
    rating, (league, _, share) = calculation.state.rating, club_facts
    found = []
    if _has_classes(calculation, club_facts):
        found.append(Text("Class at {rating}: {name}", rating=_figure(rating), name=class_of(rating)))
    if league is not None and share is not None:
        found.append(
            Text(
                "{rating} is above {share}% of {league}",
                rating=_figure(rating),
                share=share,
                league=league.name,
            )
        )
    return found


def _why_k(calculation: Calculation, rated: Rated) -> Text:
    return Text("K {k}: as typed", k=f"{calculation.state.k:g}") if calculation.typed_k else rated.why_k


def _rules(calculation: Calculation, club_facts: ClubFacts) -> list[Text | None]:
    rules, league = calculation.rules, club_facts.league
    if rules.system == "fide":
        words = Text("FIDE's tables, with the 400 rule under 2650")
    else:
        words = (
            Text("Worked out with Elo's formula, and no gap over 400")
            if rules.cap_400
            else Text("Worked out with Elo's formula")
        )
    if league is None or league.rules.system == rules.system or not any(calculation.players):
        return [words]
    label = kind_of(league.rules.system).label
    return [words, Text("{league} uses {system}, so its changes differ.", league=league.name, system=label)]


def _performance(rules: Rules, label: Text) -> Text:
    if rules.system == "fide":
        method = Text("the opponents' mean + the difference in FIDE's table 8.1.1")
    else:
        method = Text("the opponents' mean + 400 × (wins − losses) / games")
    return Text("{label} is the rating that the results were worth: {method}.", label=label, method=method)


def game(calculation: Calculation, club_facts: ClubFacts) -> Answer:
    rules, state = calculation.rules, calculation.state
    rows, notes = [], []
    for points, words in RESULTS.items():
        games = [Played(calculation.opponent, points)]
        rated = calculator.as_period(rules, state, games)
        after, performance = rated.after.rating, calculator.performance(rules, games)
        rows.append([words, _change(rated, rules), _figure(after, _decimals(rules)), _figure(performance)])
        if _has_classes(calculation, club_facts) and level(after) != level(state.rating):
            notes.append(Text("{result}: new class {name}", result=words, name=class_of(after)))
        if rules.system != "fide":
            notes += [Layout("{result}: {note}", result=words, note=note) for note in rated.notes]
    if rules.system == "fide":
        notes.append(Text("FIDE rounds a period's change to whole points."))
    columns = [Text("Result"), Text("Change"), Text("New rating"), Text("Performance")]
    return Answer(
        _pairing(calculation, club_facts),
        _forecast(calculation, club_facts),
        Table(None, ["", "+/−", Text("New"), Text("Perf.")], rows, "<>>>"),
        [
            *_standing(calculation, club_facts),
            *notes,
            _why_k(calculation, rated),
            *_rules(calculation, club_facts),
            _performance(rules, Text("Performance (Perf.)")),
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


def _by_game(calculation: Calculation, league: League | None) -> bool:
    """Whether the league rates game by game. Someone who asks for FIDE's tables elsewhere means FIDE's periods."""
    if league is None or (calculation.rules.system == "fide" and league.rules.system != "fide"):
        return False
    return league.rules.period is Period.GAME


def _table_legend(by_game: League | None, start: float) -> Text:
    if by_game:
        return Text("{league} rates game by game. “Rating” is the one after each game.", league=by_game.name)
    return Text(
        "As one period, the games all start from {rating}. Each change is rounded for the table.",
        rating=_exact(start),
    )


def event(calculation: Calculation, club_facts: ClubFacts, games: Sequence[Played]) -> Answer:
    rules, start = calculation.rules, calculation.state.rating
    period = calculator.as_period(rules, calculation.state, games)
    path = calculator.game_by_game(rules, calculation.state, games)
    tally = period.after
    end, last = period.after.rating, path[-1].after.rating
    scores = [calculator.expected(rules, start, one.opponent) for one in games]
    rows: list[list[object]] = [
        [
            number,
            _figure(one.opponent),
            half_points(one.points),
            _share(score, rules),
            signed(change, 1),
            _difference(step.before.rating, step.after.rating, _decimals(rules)),
            _figure(step.after.rating, _decimals(rules)),
        ]
        for number, (one, score, change, step) in enumerate(
            zip(games, scores, period.changes, path, strict=True), 1
        )
    ]
    by_game = _by_game(calculation, club_facts.league)
    together = Text("As one period: {change} → {rating}", change=_change(period, rules), rating=_figure(end))
    singly = Text(
        "Game by game: {change} → {rating}",
        change=_difference(start, last, _decimals(rules)),
        rating=_figure(last),
    )
    above = [
        *((Strong(singly), together) if by_game else (Strong(together), singly)),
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
            "Performance {rating}, opponents' mean {mean}",
            rating=_figure(calculator.performance(rules, games)),
            mean=_figure(sum(one.opponent for one in games) / len(games)),
        ),
    ]
    reached = last if by_game else end
    new_class = _has_classes(calculation, club_facts) and level(reached) != level(start)
    below = [
        _table_legend(club_facts.league if by_game else None, start),
        *_standing(calculation, club_facts),
        Text("New class: {name}", name=class_of(reached)) if new_class else None,
        _why_k(calculation, period),
        *(Text("As one period: {note}", note=note) if by_game else note for note in period.notes),
        *_later_ks(path),
        *_rules(calculation, club_facts),
        _performance(rules, Text("Performance")),
    ]
    return Answer(
        Plural(
            "{n} game from {who}", "{n} games from {who}", len(games), who=_who(club_facts.names[0], start)
        ),
        above,
        _event_table(rows, by_game),
        below,
        rating_path([start, *(step.after.rating for step in path)], end),
        _printed_table(rows, games),
        Joined("\n", Text("Opponents and points:"), write_games(games)),
    )


def _event_table(rows: list[list[object]], by_game: bool) -> Table:
    """A phone has room for one way of rating the games."""
    columns = [Text("Opponent"), Text("Points"), "+/−"]
    if by_game:
        return Table(None, [*columns, Text("Rating")], [row[1:3] + row[5:] for row in rows], ">>>>")
    return Table(None, columns, [row[1:3] + row[4:5] for row in rows], ">>>")


def _printed_table(rows: list[list[object]], games: Sequence[Played]) -> Table:
    changes = [Text("As one period"), Text("Game by game"), Text("Rating")]
    named = [
        [number, Joined(" ", game.name, rating), *rest]
        for (number, rating, *rest), game in zip(rows, games, strict=True)
    ]
    return Table(None, ["#", Text("Opponent"), Text("Points"), Text("Expected"), *changes], named, ">>>>>>>")


def curve(calculation: Calculation, club_facts: ClubFacts, marked: bool, paired: bool) -> Answer:
    rules, own = calculation.rules, calculation.state.rating
    rows = [[gap, *(_share(calculator.curve(rules, side * gap), rules) for side in (1, -1))] for gap in _GAPS]
    capped = calculator.is_capped(rules, own, own - _GAPS[-1])
    return Answer(
        _pairing(calculation, club_facts) if paired else Text("Expected score by rating gap"),
        _forecast(calculation, club_facts, paired) if marked else [],
        Table(None, [Text("Gap"), Text("Stronger"), Text("Weaker")], rows, ">>>"),
        [
            Text("An expected score of 0.75, or 75%, is 3 points from 4 games."),
            Text("A draw counts half, so an expected score isn't the chance of winning."),
            *_rules(calculation, club_facts),
            Text("Under that rule, the rows beyond 400 count as 400.") if capped else None,
        ],
        s_curve(rules, own, calculation.opponent if marked else None),
    )
